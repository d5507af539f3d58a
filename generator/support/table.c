#include "support/table.h"

#include <stdint.h>
#include <string.h>

/* Slots hold pointers alone, as most are empty and an arena keeps those that are outgrown. */
struct table_entry {
    const void *value;
    uint64_t hash;
    size_t size;
    unsigned char key[];
};

/* Eight bytes at a time. Each product is folded, because only the low bits choose a slot. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t hash = size;

    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;

        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            for (size_t i = at; i < size; i++)
                word = word << 8 | bytes[i];
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return (hash * 0x9e3779b97f4a7c15u) >> 32;
}

static struct table_entry **find(const struct table *table, const void *key, size_t size, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        struct table_entry **slot = &table->slots[i & (table->capacity - 1)], *entry = *slot;

        if (!entry ||
            (entry->hash == hash && entry->size == size && (!size || !memcmp(entry->key, key, size))))
            return slot;
    }
}

static void grow(struct arena *arena, struct table *table)
{
    struct table old = *table;

    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->slots = NEW_ARRAY(arena, struct table_entry *, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *find(table, old.slots[i]->key, old.slots[i]->size, old.slots[i]->hash) = old.slots[i];
}

void *table_get(const struct table *table, const void *key, size_t size)
{
    const struct table_entry *entry = table->count ? *find(table, key, size, hash_bytes(key, size)) : NULL;

    return entry ? (void *)entry->value : NULL;
}

void table_put(struct arena *arena, struct table *table, const void *key, size_t size, const void *value)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);

    uint64_t hash = hash_bytes(key, size);
    struct table_entry **slot = find(table, key, size, hash);

    if (!*slot) {
        *slot = arena_alloc(arena, 1, sizeof **slot + size);
        (*slot)->hash = hash;
        (*slot)->size = size;
        if (size)
            memcpy((*slot)->key, key, size);
        table->count++;
    }
    (*slot)->value = value;
}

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

/* FNV-1a, folded because only the low bits choose a slot. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325u;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3u;
    return hash ^ (hash >> 32);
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

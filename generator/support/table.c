#include "support/table.h"

#include <stdint.h>
#include <string.h>

struct table_slot {
    const void *key;
    size_t size;
    uint64_t hash;
    const void *value;
};

/* FNV-1a, folded because only the low bits choose a slot. */
static uint64_t hash_bytes(const unsigned char *bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325u;

    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3u;
    return hash ^ (hash >> 32);
}

static struct table_slot *find(const struct table *table, const void *key, size_t size, uint64_t hash)
{
    for (size_t i = (size_t)hash;; i++) {
        struct table_slot *slot = &table->slots[i & (table->capacity - 1)];

        if (!slot->key ||
            (slot->hash == hash && slot->size == size && (!size || !memcmp(slot->key, key, size))))
            return slot;
    }
}

static void grow(struct arena *arena, struct table *table)
{
    struct table old = *table;

    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->slots = NEW_ARRAY(arena, struct table_slot, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *find(table, old.slots[i].key, old.slots[i].size, old.slots[i].hash) = old.slots[i];
}

void *table_get(const struct table *table, const void *key, size_t size)
{
    return table->count ? (void *)find(table, key, size, hash_bytes(key, size))->value : NULL;
}

void table_put(struct arena *arena, struct table *table, const void *key, size_t size, const void *value)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);

    uint64_t hash = hash_bytes(key, size);
    struct table_slot *slot = find(table, key, size, hash);

    if (!slot->key) {
        *slot = (struct table_slot){arena_copy(arena, key, size), size, hash, NULL};
        table->count++;
    }
    slot->value = value;
}

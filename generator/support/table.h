/* A hash table from bytes to a pointer. It cannot be iterated, so its order never reaches any output. */
#ifndef GENERATOR_TABLE_H
#define GENERATOR_TABLE_H

#include <stdbool.h>

#include "support/arena.h"

/* A zeroed table is empty. */
struct table {
    struct table_entry **slots;
    size_t count, capacity;
};

/* NULL if the key is absent. */
void *table_get(const struct table *table, const void *key, size_t size);

/* Copies the key, and replaces any value that it had. */
void table_put(struct arena *arena, struct table *table, const void *key, size_t size, const void *value);

/* For a table that is a set. False if the key was there already. */
static inline bool table_add(struct arena *arena, struct table *set, const void *key, size_t size)
{
    size_t count = set->count;

    table_put(arena, set, key, size, set);
    return set->count > count;
}

#endif

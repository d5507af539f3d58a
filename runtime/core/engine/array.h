/* An array that is being read, for the shortcuts that start on one and for unique.c, which looks it over. */
#ifndef TENON_ENGINE_ARRAY_H
#define TENON_ENGINE_ARRAY_H

#include "engine/walk.h"

/* The items that are stored lie on the scratch below top. */
struct tenon_array_walk {
    struct tenon_spot spot;
    const struct tenon_type *type;
    const struct tenon_array_rules *rules;
    void *place;
    size_t count, stored_count;
    size_t defaults_before;
    unsigned char *top;
};

/*
 * Reads on from an item or the bracket, after so many that a shortcut has taken. With a place, those lie on
 * the scratch. It passes on a NULL.
 */
char *tenon_walk_items(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                       const struct tenon_type *type, void *place, char *at, size_t taken);

/* record.c. Each reads a record that has a table or, given its first item, a list of those that it has
 * entered. */
char *tenon_store_records(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                          const struct tenon_type *type, void *place, char *first_item);
char *tenon_check_records(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                          const struct tenon_type *type, char *first_item);

/* Field by field, since a struct that has just been built is slow to copy. */
TENON_INLINE void tenon_store_list(void *place, const void *items, size_t count)
{
    memcpy(place, (const void *)&items, sizeof items);
    memcpy((char *)place + offsetof(struct tenon_list, count), &count, sizeof count);
}

/* Such items are compared on the scratch, after they have been stored. */
static inline bool tenon_sorts_stored_items(const struct tenon_array_walk *array)
{
    return array->rules->unique && array->stored_count && array->rules->items->storage == TENON_STORE_STRING;
}

#endif

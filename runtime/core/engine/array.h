/* An array that is being read, which unique.c then looks over. */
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

/* Such items are compared on the scratch, after they have been stored. */
static inline bool tenon_sorts_stored_items(const struct tenon_array_walk *array)
{
    return array->rules->unique && array->stored_count && array->rules->items->storage == TENON_STORE_STRING;
}

#endif

#include "tools/lint/places.h"

#include <stdlib.h>
#include <string.h>

#include "load/pointer.h"
#include "load/subschemas.h"

const char *path_below(struct arena *arena, const char *path, struct tenon_string step)
{
    return strlen(path) + step.size < TENON_MAX_PATH_BYTES ? pointer_to_key(arena, path, step) : path;
}

static const char *path_of_child(struct arena *arena, const char *path, const struct schema *child)
{
    if (child->place == PLACE_PROPERTY || child->place == PLACE_PREFIX_ITEM)
        return path_below(arena, path, child->step);
    return child->place == PLACE_ITEMS || child->place == PLACE_ENTRY
               ? path_below(arena, path, string_of("*"))
               : path;
}

static int compare_spans(struct span a, struct span b)
{
    if (a.source != b.source)
        return (uintptr_t)a.source < (uintptr_t)b.source ? -1 : 1;
    return (a.offset > b.offset) - (a.offset < b.offset);
}

/* Of two schemas with the same text, the earlier one comes last, where a search finds it. */
static int compare_places(const void *a, const void *b)
{
    const struct place *first = a, *second = b;
    int order = compare_spans(first->at, second->at);

    return order ? order
                 : (first->schema->index < second->schema->index) -
                       (first->schema->index > second->schema->index);
}

static const struct place *innermost(const struct place *place, struct span at)
{
    while (place && (place->at.source != at.source || at.offset - place->at.offset >= place->at.size))
        place = place->around;
    return place;
}

/* What is said of a property's key is said of the property. */
static void add_keys(struct arena *arena, place_list *places)
{
    for (size_t i = 0, count = places->count; i < count; i++) {
        struct place object = places->items[i];

        for (size_t j = 0; j < object.schema->properties.count; j++) {
            const struct named_schema *property = &object.schema->properties.items[j];

            LIST_PUSH(arena, *places,
                      (struct place){property->schema, property->at,
                                     path_below(arena, object.path, property->name), NULL});
        }
    }
}

place_list find_places(struct arena *arena, const struct definition *definition)
{
    bool *is_seen = NEW_ARRAY(arena, bool, definition->schemas.count);
    place_list places = {0};
    slot_list slots = {0};

    LIST_PUSH(arena, places, (struct place){definition->root, definition->root->at, "", NULL});
    is_seen[definition->root->index] = true;
    for (size_t i = 0; i < places.count; i++) {
        struct place parent = places.items[i];

        slots.count = 0;
        list_same_value_subschemas(arena, (struct schema *)parent.schema, &slots);

        size_t same_value_count = slots.count;

        slots.count = 0;
        list_subschemas(arena, (struct schema *)parent.schema, &slots);
        for (size_t j = 0; j < slots.count; j++) {
            const struct schema *child = *slots.items[j];

            if (!is_seen[child->index])
                LIST_PUSH(arena, places,
                          (struct place){child, child->at,
                                         j < same_value_count ? parent.path
                                                              : path_of_child(arena, parent.path, child),
                                         NULL});
            is_seen[child->index] = true;
        }
    }
    add_keys(arena, &places);
    qsort(places.items, places.count, sizeof *places.items, compare_places);
    for (size_t i = 1; i < places.count; i++)
        places.items[i].around = innermost(&places.items[i - 1], places.items[i].at);
    return places;
}

const char *path_at(const place_list *places, struct span at)
{
    size_t low = 0, high = places->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (compare_spans(places->items[middle].at, at) <= 0)
            low = middle + 1;
        else
            high = middle;
    }

    const struct place *place = low ? innermost(&places->items[low - 1], at) : NULL;

    return place ? place->path : "";
}

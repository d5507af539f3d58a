#include "tools/lint/passages.h"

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
static int compare_passages(const void *a, const void *b)
{
    const struct passage *first = a, *second = b;
    int order = compare_spans(first->at, second->at);

    return order ? order
                 : (first->schema->index < second->schema->index) -
                       (first->schema->index > second->schema->index);
}

static const struct passage *innermost(const struct passage *passage, struct span at)
{
    while (passage && (passage->at.source != at.source || at.offset - passage->at.offset >= passage->at.size))
        passage = passage->around;
    return passage;
}

/* What is said of a property's key is said of the property. */
static void add_keys(struct arena *arena, passage_list *passages)
{
    for (size_t i = 0, count = passages->count; i < count; i++) {
        struct passage object = passages->items[i];

        for (size_t j = 0; j < object.schema->properties.count; j++) {
            const struct named_schema *property = &object.schema->properties.items[j];

            LIST_PUSH(arena, *passages,
                      (struct passage){property->schema, property->at,
                                       path_below(arena, object.path, property->name), NULL});
        }
    }
}

passage_list find_passages(struct arena *arena, const struct definition *definition)
{
    bool *is_seen = NEW_ARRAY(arena, bool, definition->schemas.count);
    passage_list passages = {0};
    slot_list slots = {0};

    LIST_PUSH(arena, passages, (struct passage){definition->root, definition->root->at, "", NULL});
    is_seen[definition->root->index] = true;
    for (size_t i = 0; i < passages.count; i++) {
        struct passage parent = passages.items[i];

        slots.count = 0;
        list_same_value_subschemas(arena, (struct schema *)parent.schema, &slots);

        size_t same_value_count = slots.count;

        slots.count = 0;
        list_subschemas(arena, (struct schema *)parent.schema, &slots);
        for (size_t j = 0; j < slots.count; j++) {
            const struct schema *child = *slots.items[j];

            if (!is_seen[child->index])
                LIST_PUSH(arena, passages,
                          (struct passage){child, child->at,
                                           j < same_value_count ? parent.path
                                                                : path_of_child(arena, parent.path, child),
                                           NULL});
            is_seen[child->index] = true;
        }
    }
    add_keys(arena, &passages);
    qsort(passages.items, passages.count, sizeof *passages.items, compare_passages);
    for (size_t i = 1; i < passages.count; i++)
        passages.items[i].around = innermost(&passages.items[i - 1], passages.items[i].at);
    return passages;
}

const char *path_at(const passage_list *passages, struct span at)
{
    size_t low = 0, high = passages->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (compare_spans(passages->items[middle].at, at) <= 0)
            low = middle + 1;
        else
            high = middle;
    }

    const struct passage *passage = low ? innermost(&passages->items[low - 1], at) : NULL;

    return passage ? passage->path : NULL;
}

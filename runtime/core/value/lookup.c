#include "tenon/gen/lookup.h"

#include <string.h>

#include "json/sort.h"

static bool lookup_matches(const struct tenon_string *string, const char *text, size_t size)
{
    return string->size == size && (size == 0 || memcmp(string->data, text, size) == 0);
}

const char *tenon_enum_to_text(const struct tenon_type *type, size_t value)
{
    return value >= 1 && value <= type->allowed->string_count ? type->allowed->strings[value - 1].data : NULL;
}

size_t tenon_enum_from_text(const struct tenon_type *type, const char *text)
{
    size_t size = text ? strlen(text) : 0;

    for (size_t i = 0; text && i < type->allowed->string_count; i++)
        if (lookup_matches(&type->allowed->strings[i], text, size))
            return i + 1;
    return 0;
}

struct map_entries {
    const char *items;
    size_t count, entry_size;
};

static struct map_entries entries_of(const struct tenon_type *type, const void *object)
{
    struct tenon_list list;

    memcpy(&list, (const char *)object + type->object->entries_offset, sizeof list);

    struct map_entries entries = {(const char *)list.items, list.count, type->object->entry_size};

    return entries;
}

static const struct tenon_string *key_of_entry(const struct map_entries *entries, size_t index)
{
    return (const struct tenon_string *)(const void *)(entries->items + index * entries->entry_size);
}

static const void *value_of_entry(const struct tenon_type *type, const struct map_entries *entries,
                                  size_t index)
{
    return index < entries->count
               ? (const char *)key_of_entry(entries, index) + type->object->entry_value_offset
               : NULL;
}

const void *tenon_find_entry(const struct tenon_type *type, const void *object, const char *key)
{
    struct map_entries entries = entries_of(type, object);
    size_t size = strlen(key), index = 0;

    while (index < entries.count && !lookup_matches(key_of_entry(&entries, index), key, size))
        index++;
    return value_of_entry(type, &entries, index);
}

static int order_of_entries(const void *a, const void *b, void *entries)
{
    return tenon_compare_strings(*key_of_entry((const struct map_entries *)entries, *(const uint32_t *)a),
                                 *key_of_entry((const struct map_entries *)entries, *(const uint32_t *)b));
}

void tenon_index_entries(const struct tenon_type *type, const void *object, uint32_t *index)
{
    struct map_entries entries = entries_of(type, object);

    for (uint32_t i = 0; i < entries.count; i++)
        index[i] = i;
    tenon_sort(index, entries.count, sizeof *index, order_of_entries, &entries);
}

const void *tenon_find_indexed_entry(const struct tenon_type *type, const void *object, const uint32_t *index,
                                     const char *key)
{
    struct map_entries entries = entries_of(type, object);
    struct tenon_string wanted = {key, strlen(key)};

    return value_of_entry(
        type, &entries,
        tenon_search_strings(entries.items, index, (uint32_t)entries.count, entries.entry_size, wanted));
}

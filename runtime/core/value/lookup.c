#include "tenon/gen/lookup.h"

#include <string.h>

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

const void *tenon_find_entry(const struct tenon_type *type, const void *object, const char *key)
{
    const struct tenon_object_rules *rules = type->object;
    struct tenon_list entries;
    size_t size = strlen(key);

    memcpy(&entries, (const char *)object + rules->entries_offset, sizeof entries);
    for (size_t i = 0; i < entries.count; i++) {
        const void *entry = (const char *)entries.items + i * rules->entry_size;

        if (lookup_matches((const struct tenon_string *)entry, key, size))
            return (const char *)entry + rules->entry_value_offset;
    }
    return NULL;
}

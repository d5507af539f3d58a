/*
 * Shortcuts for the commonest values, inline in the loops over objects and arrays. Each takes the usual
 * spelling of a value that is plainly within its bounds, and leaves anything else untouched for the general
 * code, so no rule is decided here. A build for size has none of them.
 */
#ifndef TENON_ENGINE_PLAIN_H
#define TENON_ENGINE_PLAIN_H

#include "engine/rounding.h"
#include "tenon/gen/shape.h"
#include "json/sort.h"

/* The text of a string without escapes. Its data is NULL for anything else. */
TENON_INLINE struct tenon_string tenon_plain_text_at(const struct tenon_reader *reader, char *at)
{
    struct tenon_string text = {at + 1,
                                (size_t)(tenon_next_stop(reader->text, reader->bitmap, at + 1) - at - 1)};

    if (!TENON_LIKELY(*at == '"' && text.data[text.size] == '"'))
        text.data = NULL;
    return text;
}

/* Whether that key stands there, which is one of an object that has plain keys. */
TENON_INLINE bool tenon_is_key_at(const char *at, struct tenon_string key)
{
    return at[1 + key.size] == '"' && *at == '"' && tenon_same_bytes(at + 1, key.data, key.size);
}

/* tenon_advance in an object, which also says whether a key follows. */
TENON_INLINE bool tenon_next_key_follows(struct tenon_reader *reader, char **at)
{
    if (TENON_LIKELY(*at && memcmp(*at, ",\"", 2) == 0)) {
        ++*at;
        return true;
    }
    return (*at = tenon_advance(reader, *at, '}')) && **at != '}';
}

TENON_INLINE uint32_t tenon_index_of_key(const struct tenon_object_rules *rules, struct tenon_string key)
{
    return rules->member_count ? tenon_search_strings(rules->members, rules->member_order,
                                                      rules->member_count, sizeof *rules->members, key)
                               : 0;
}

TENON_INLINE char *tenon_take_string(const struct tenon_walk *walk, char *at,
                                     const struct tenon_string_rules *rules, void *place)
{
    struct tenon_string unwanted;

    return tenon_read_plain_string(walk->reader.text, walk->reader.bitmap, at,
                                   place ? (struct tenon_string *)place : &unwanted, rules->min_length,
                                   rules->max_length, walk->plain_text_bytes);
}

TENON_INLINE char *tenon_take_enum(const struct tenon_walk *walk, char *at, const struct tenon_type *type,
                                   void *place)
{
    const struct tenon_allowed *allowed = type->allowed;
    struct tenon_string text = tenon_plain_text_at(&walk->reader, at);
    uint32_t index;

    if (!TENON_LIKELY(text.data && text.size <= walk->plain_text_bytes))
        return NULL;
    index = tenon_index_of_string(allowed, text);
    if (!TENON_LIKELY(index < allowed->string_count))
        return NULL;
    if (place)
        tenon_store_integer(place, type->size, index + 1);
    return at + text.size + 2;
}

TENON_INLINE char *tenon_take_integer(char *at, const struct tenon_type *type, void *place)
{
    int64_t value = 0;
    char *end = tenon_read_integer(at, &value);

    if (!TENON_LIKELY(end && (value >= 0 || type->storage == TENON_STORE_SIGNED) &&
                      tenon_integer_side(type, (uint64_t)value) == 0))
        return NULL;
    if (place)
        tenon_store_integer(place, type->size, (uint64_t)value);
    return end;
}

TENON_INLINE char *tenon_take_double(const struct tenon_walk *walk, char *at,
                                     const struct tenon_number_rules *rules, void *place)
{
    double value = 0;
    char *end = tenon_read_double_between(at, &value, rules->lowest, rules->highest);

    if (!end || (walk->watchers && !tenon_plainly_keeps_digits((size_t)(end - at), value)))
        return NULL;
    if (place)
        *(double *)place = value;
    return end;
}

TENON_INLINE char *tenon_take_bool(char *at, void *place)
{
    bool value = *at == 't';

    if (!TENON_LIKELY(memcmp(at + !value, value ? "true" : "alse", 4) == 0 && (value || *at == 'f')))
        return NULL;
    if (place)
        *(bool *)place = value;
    return at + 5 - value;
}

/* What follows the value, or NULL if it is no plain scalar. */
TENON_INLINE char *tenon_take_scalar(const struct tenon_walk *walk, char *at, const struct tenon_type *type,
                                     void *place)
{
    if (!type->json_types)
        return NULL;
    if (type->storage == TENON_STORE_STRING)
        return tenon_has_only(type, TENON_HAS_LENGTHS) ? tenon_take_string(walk, at, type->string, place)
                                                       : NULL;
    if (type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED)
        return tenon_has_only(type, TENON_HAS_BOUNDS) ? tenon_take_integer(at, type, place) : NULL;
    if (type->storage > TENON_STORE_ENUM)
        return NULL;
    if (type->storage == TENON_STORE_ENUM)
        return tenon_has_only(type, TENON_HAS_VALUES) ? tenon_take_enum(walk, at, type, place) : NULL;
    if (type->storage == TENON_STORE_BOOL)
        return tenon_has_only(type, 0) ? tenon_take_bool(at, place) : NULL;
    return type->storage == TENON_STORE_DOUBLE && type->json_types == TENON_JSON_NUMBER &&
                   tenon_has_only(type, TENON_HAS_BOUNDS)
               ? tenon_take_double(walk, at, type->number, place)
               : NULL;
}

/* tenon_walk_other_value, but records and lists go straight to their readers. */
TENON_INLINE char *tenon_take_other(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                    const struct tenon_type *type, void *place)
{
    if (TENON_FOR_SPEED && type->json_types && tenon_has_only(type, TENON_HAS_ITEM_COUNTS)) {
        if (type->storage == TENON_STORE_OBJECT && *at == '{' && tenon_comes_as_members(walk->shapes, type))
            return tenon_walk_object(walk, at, path, type, place);
        if (type->storage == TENON_STORE_ARRAY && *at == '[')
            return tenon_walk_array(walk, at, path, type, place);
    }
    return tenon_walk_other_value(walk, at, path, type, place);
}

/* tenon_walk_value, with the shortcuts inline. */
TENON_INLINE char *tenon_take_value(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                    const struct tenon_type *type, void *place)
{
    char *end = TENON_FOR_SPEED ? tenon_take_scalar(walk, at, type, place) : NULL;

    return end ? walk->reader.reach = end : tenon_take_other(walk, at, path, type, place);
}

/* raw.c. What follows a value that may be any JSON, or NULL if something in it is unusual or malformed. */
char *tenon_pass_plain_json(struct tenon_walk *walk, char *at);

#endif

/*
 * Shortcuts for the commonest values, inline in the loops over objects and arrays. Each takes the usual
 * spelling of a value that is plainly within its bounds, and leaves anything else untouched for the general
 * code, so no rule is decided here. A build for size has none of them.
 */
#ifndef TENON_ENGINE_PLAIN_H
#define TENON_ENGINE_PLAIN_H

#include "engine/rounding.h"
#include "tenon/gen/shape.h"
#include "tenon/gen/shortcut.h"
#include "json/sort.h"

/* How many bytes lie between that one and the next quote, backslash or control byte. */
TENON_INLINE size_t tenon_run_after(const struct tenon_reader *reader, const char *at)
{
    size_t index = (size_t)(at + 1 - reader->text);

    return tenon_run_size(reader->bitmap + index / 8, index % 8);
}

/* The text of a string without escapes. Its data is NULL for anything else. */
TENON_INLINE struct tenon_string tenon_plain_text_at(const struct tenon_reader *reader, char *at)
{
    struct tenon_string text = {at + 1, tenon_run_after(reader, at)};

    if (!TENON_LIKELY(*at == '"' && text.data[text.size] == '"'))
        text.data = NULL;
    return text;
}

/* tenon_is_word for a word that is expected there, so that a branch on its size is foreseen too. */
TENON_INLINE bool tenon_is_expected_word(const char *at, const struct tenon_word *word)
{
    uint64_t others = tenon_word_at(at) ^ tenon_word_at(word->text);

    if (word->size <= 8)
        return !(others << (0 - 8 * word->size) % 64);
    return !others && tenon_is_word(at, word);
}

/* 1 + the index of the type's word that is the string there, or 0. */
TENON_INLINE uint32_t tenon_which_word(const struct tenon_type *type, struct tenon_string text)
{
    return tenon_look_up_word(text.data, text.size + 1, &type->table->words);
}

/* The index of the member that has this key without escapes, or the count of members. */
TENON_INLINE uint32_t tenon_index_of_key(const struct tenon_type *type, struct tenon_string key)
{
    const struct tenon_object_rules *rules = type->object;
    uint32_t found;

    if (!TENON_FOR_SPEED || !type->table)
        return rules->member_count ? tenon_search_strings(rules->members, rules->member_order,
                                                          rules->member_count, sizeof *rules->members, key)
                                   : 0;
    found = tenon_which_word(type, key);
    return found ? found - 1 : rules->member_count;
}

/* The rules are NULL for a string of any length. */
TENON_INLINE char *tenon_take_string(const struct tenon_walk *walk, char *at,
                                     const struct tenon_string_rules *rules, void *place)
{
    size_t index = (size_t)(at + 1 - walk->reader.text);
    const unsigned char *stops = walk->reader.bitmap + index / 8;
    size_t size = TENON_LIKELY(!rules || !tenon_expects_prose(rules->max_length))
                      ? tenon_run_size(stops, index % 8)
                      : tenon_long_run_size(stops, index % 8);

    if (!TENON_LIKELY(*at == '"') || !TENON_LIKELY(at[1 + size] == '"') ||
        !TENON_LIKELY(size <= walk->plain_text_bytes) ||
        !TENON_LIKELY(!rules || tenon_needs_no_counting(size, rules->min_length, rules->max_length)))
        return NULL;
    if (place) {
        ((struct tenon_string *)place)->data = at + 1;
        ((struct tenon_string *)place)->size = size;
        at[1 + size] = '\0';
    }
    return at + size + 2;
}

TENON_INLINE char *tenon_take_constant(const struct tenon_walk *walk, char *at, const struct tenon_type *type,
                                       void *place)
{
    const struct tenon_word *word = type->table->words.words;

    if (!TENON_LIKELY(*at == '"' && tenon_is_expected_word(at + 1, word) &&
                      word->size - 1 <= walk->plain_text_bytes))
        return NULL;
    if (place)
        tenon_store_integer(place, type->size, 1);
    return at + 1 + word->size;
}

TENON_INLINE char *tenon_take_enum(const struct tenon_walk *walk, char *at, const struct tenon_type *type,
                                   void *place)
{
    struct tenon_string text = tenon_plain_text_at(&walk->reader, at);
    uint32_t value;

    if (!TENON_LIKELY(text.data && text.size <= walk->plain_text_bytes) ||
        !TENON_LIKELY(value = tenon_which_word(type, text)))
        return NULL;
    if (place)
        tenon_store_integer(place, type->size, value);
    return at + text.size + 2;
}

TENON_INLINE char *tenon_take_integer(char *at, const struct tenon_type *type, void *place)
{
    uint32_t value = 0;
    char *end = tenon_read_short_integer(at, &value);

    if (!TENON_LIKELY(end && tenon_integer_side(type, value) == 0))
        return NULL;
    if (place)
        tenon_store_integer(place, type->size, value);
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

    /* No branch foresees which word comes. */
    if (!TENON_LIKELY(tenon_same_four(at, "true" TENON_WORD_PADDING) +
                      (tenon_first_bytes(at, 5) == tenon_first_bytes("false" TENON_WORD_PADDING, 5))))
        return NULL;
    if (place)
        *(bool *)place = value;
    return at + 5 - value;
}

/* The type may be NULL. */
TENON_INLINE bool tenon_has_plain_scalars(const struct tenon_type *type)
{
    return type && type->shortcut && type->shortcut <= TENON_SHORTCUT_BOOL;
}

/* What follows the value, or NULL if it is no plain scalar. */
TENON_INLINE char *tenon_take_scalar(const struct tenon_walk *walk, char *at, const struct tenon_type *type,
                                     void *place)
{
    unsigned shortcut = type->shortcut;

    if (TENON_LIKELY(shortcut == TENON_SHORTCUT_BOUNDED_TEXT)) {
        TENON_ASSUME(type->string);
        return tenon_take_string(walk, at, type->string, place);
    }
    if (shortcut == TENON_SHORTCUT_TEXT || (!place && shortcut == TENON_SHORTCUT_UNSTORED_TEXT))
        return tenon_take_string(walk, at, NULL, place);
    if (shortcut > TENON_SHORTCUT_BOOL)
        return NULL;
    if (shortcut == TENON_SHORTCUT_INTEGER)
        return tenon_take_integer(at, type, place);
    if (shortcut == TENON_SHORTCUT_DOUBLE)
        return tenon_take_double(walk, at, type->number, place);
    if (shortcut == TENON_SHORTCUT_ENUM)
        return tenon_take_enum(walk, at, type, place);
    if (shortcut == TENON_SHORTCUT_BOOL)
        return tenon_take_bool(at, place);
    return shortcut == TENON_SHORTCUT_CONSTANT ? tenon_take_constant(walk, at, type, place) : NULL;
}

/* tenon_walk_other_value, but records, lists and unions go straight to their readers. */
TENON_INLINE char *tenon_take_other(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                    const struct tenon_type *type, void *place)
{
    unsigned shortcut = TENON_FOR_SPEED ? type->shortcut : 0;

    if (shortcut == TENON_SHORTCUT_OBJECT && *at == '{' && tenon_comes_as_members(walk->shapes, type))
        return tenon_walk_object(walk, at, path, type, place);
    if (shortcut == TENON_SHORTCUT_ARRAY && *at == '[')
        return tenon_walk_array(walk, at, path, type, place);
    if (shortcut == TENON_SHORTCUT_UNION && *at == '{' && type->json_types & TENON_JSON_OBJECT &&
        !walk->shapes)
        return type->walk(walk, at, path, type, place);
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

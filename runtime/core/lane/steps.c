/* The fast lane's steps that are too rare or too large to stand inline. */
#include "tenon/gen/lane.h"

char *tenon_past_mark(char *at, char mark)
{
    at = tenon_skip_space(at);
    return *at == mark ? tenon_skip_space(at + 1) : NULL;
}

char *tenon_past_key(char *at, const char *key, size_t size)
{
    at = tenon_past_mark(at, ',');
    return at && tenon_stands_at(at, key, size - 2) ? tenon_past_mark(at + size - 2, ':') : NULL;
}

uint32_t tenon_lane_find_word(struct tenon_lane *lane, char *at, const struct tenon_words *table)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);

    return *at == '"' ? tenon_look_up_word(at + 1, tenon_lane_run(&in) + 1, table) : 0;
}

char *tenon_lane_any_enum(struct tenon_lane *lane, char *at, void *out, const struct tenon_words *values,
                          const struct tenon_type *type)
{
    uint32_t value = tenon_lane_find_word(lane, at, values);

    if (!value || values->words[value - 1].size - 1 > lane->plain_text_bytes)
        return tenon_lane_unusual(lane, at, out, type);
    tenon_store_integer(out, type->size, value);
    return at + 1 + values->words[value - 1].size;
}

char *tenon_lane_any_bool(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);

    tenon_lane_bool(&in, (bool *)out, type);
    return in.at;
}

char *tenon_lane_any_integer(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);
    const struct tenon_number_rules *rules = type->number;

    if (type->storage == TENON_STORE_UNSIGNED && rules->highest_integer > INT64_MAX)
        return tenon_lane_unusual(lane, at, out, type);
    tenon_lane_integer(&in, out, type->size, (int64_t)rules->lowest_integer, (int64_t)rules->highest_integer,
                       type);
    return in.at;
}

char *tenon_lane_any_double(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);

    tenon_lane_double(&in, (double *)out, type->number->lowest, type->number->highest, type);
    return in.at;
}

char *tenon_lane_any_string(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);
    struct tenon_string *string = (struct tenon_string *)out;

    if (!tenon_lane_plain(&in, string, type->string->min_length, type->string->max_length, false))
        return tenon_lane_text(lane, at, string, type);
    return in.at;
}

char *tenon_lane_any_matching(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    struct tenon_cursor in = tenon_cursor_at(lane, at, 0, TENON_LAYOUT_ANY);

    tenon_lane_matching(&in, (struct tenon_string *)out, type);
    return in.at;
}

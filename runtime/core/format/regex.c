/*
 * The syntax of ECMA-262's regular expressions, as with the u flag. It also takes what browsers read as plain
 * characters without that flag: escaped punctuation, a lone brace or bracket, and a dash beside a class.
 */
#include "format/text.h"
#include "tenon/gen/scan.h"

enum {
    REGEX_MAX_DEPTH = 128,
    REGEX_MAX_NAMES = 64,
    REGEX_LAST_CODE_POINT = 0x10ffff,
    REGEX_CLASS = REGEX_LAST_CODE_POINT + 1, /* in place of a character: \d and the like */
    REGEX_MALFORMED
};

struct regex_name {
    const char *text;
    size_t size;
    bool is_defined;
};

struct regex_reader {
    const char *at, *end;
    size_t depth, group_count, highest_reference, name_count;
    bool is_lookaround[REGEX_MAX_DEPTH];
    struct regex_name names[REGEX_MAX_NAMES];
};

enum regex_term {
    REGEX_FAULT,
    REGEX_REPEATABLE,
    REGEX_NOT_REPEATABLE
};

static bool regex_take(struct regex_reader *reader, const char *text)
{
    size_t size = strlen(text);

    if ((size_t)(reader->end - reader->at) < size || memcmp(reader->at, text, size) != 0)
        return false;
    reader->at += size;
    return true;
}

static bool regex_take_among(struct regex_reader *reader, const char *list)
{
    bool is_there = reader->at < reader->end && format_is_among(*reader->at, list);

    reader->at += is_there;
    return is_there;
}

static bool regex_sees_digit(const struct regex_reader *reader)
{
    return reader->at < reader->end && format_is_digit(*reader->at);
}

/* Counts that are too large to matter are all the same. */
static size_t regex_read_count(struct regex_reader *reader)
{
    size_t count = 0;

    while (regex_sees_digit(reader)) {
        size_t digit = (size_t)(*reader->at++ - '0');

        count = count < INT32_MAX / 10 ? count * 10 + digit : INT32_MAX;
    }
    return count;
}

static uint32_t regex_read_hex(struct regex_reader *reader, size_t least, size_t most)
{
    uint32_t value = 0;
    size_t count = 0;

    for (; count < most && reader->at < reader->end && format_is_hex(*reader->at); count++) {
        char digit = *reader->at++;

        value = value * 16 + (uint32_t)(format_is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
        if (value > REGEX_LAST_CODE_POINT)
            return REGEX_MALFORMED;
    }
    return count < least ? (uint32_t)REGEX_MALFORMED : value;
}

/* What follows \u. Two escapes that form a surrogate pair are one character. */
static uint32_t regex_read_code_point(struct regex_reader *reader)
{
    if (regex_take(reader, "{")) {
        uint32_t value = regex_read_hex(reader, 1, SIZE_MAX);

        return regex_take(reader, "}") ? value : (uint32_t)REGEX_MALFORMED;
    }

    uint32_t high = regex_read_hex(reader, 4, 4), low;
    const char *after_high = reader->at;

    if (high >> 10 == 0x36 && regex_take(reader, "\\u") && (low = regex_read_hex(reader, 4, 4)) >> 10 == 0x37)
        return 0x10000 + ((high & 0x3ff) << 10) + (low & 0x3ff);
    reader->at = after_high;
    return high;
}

/* The size of a word of letters, digits and the other characters. */
static size_t regex_skip_word(struct regex_reader *reader, const char *others)
{
    const char *word = reader->at;

    while (reader->at < reader->end &&
           (format_is_alphanumeric(*reader->at) || format_is_among(*reader->at, others)))
        reader->at++;
    return (size_t)(reader->at - word);
}

/* What follows a backslash, and stands for one character or a class. */
static uint32_t regex_read_escape(struct regex_reader *reader)
{
    static const char controls[] = "btnvfr";

    if (reader->at == reader->end)
        return REGEX_MALFORMED;
    if (regex_take_among(reader, "dDsSwW"))
        return REGEX_CLASS;
    if (regex_take_among(reader, "pP"))
        return regex_take(reader, "{") && !regex_sees_digit(reader) && regex_skip_word(reader, "_=") &&
                       regex_take(reader, "}")
                   ? REGEX_CLASS
                   : REGEX_MALFORMED;
    if (regex_take_among(reader, controls))
        return '\b' + (uint32_t)(strchr(controls, reader->at[-1]) - controls);
    if (regex_take(reader, "x"))
        return regex_read_hex(reader, 2, 2);
    if (regex_take(reader, "u"))
        return regex_read_code_point(reader);
    if (regex_take(reader, "0"))
        return regex_sees_digit(reader) ? REGEX_MALFORMED : 0;
    if (regex_take(reader, "c"))
        return reader->at < reader->end && format_is_letter(*reader->at) ? *reader->at++ & 31
                                                                         : REGEX_MALFORMED;
    return format_is_alphanumeric(*reader->at) ? (uint32_t)REGEX_MALFORMED : tenon_utf8_decode(&reader->at);
}

static uint32_t regex_read_character(struct regex_reader *reader)
{
    return regex_take(reader, "\\") ? regex_read_escape(reader) : tenon_utf8_decode(&reader->at);
}

static bool regex_read_set(struct regex_reader *reader)
{
    regex_take(reader, "^");
    while (reader->at < reader->end && *reader->at != ']') {
        uint32_t first = regex_read_character(reader), last = first;

        if (reader->end - reader->at >= 2 && reader->at[1] != ']' && regex_take(reader, "-"))
            last = regex_read_character(reader);
        if (first == REGEX_MALFORMED || last == REGEX_MALFORMED || (first > last && first != REGEX_CLASS))
            return false;
    }
    return regex_take(reader, "]");
}

/* What follows "<". A name may be referred to before its group. */
static bool regex_read_name(struct regex_reader *reader, bool defines)
{
    struct regex_name name = {reader->at, 0, false}, *known = reader->names;

    name.size = regex_sees_digit(reader) ? 0 : regex_skip_word(reader, "_$");
    if (!name.size || !regex_take(reader, ">"))
        return false;
    while (known < reader->names + reader->name_count &&
           (known->size != name.size || memcmp(known->text, name.text, name.size) != 0))
        known++;
    if (known == reader->names + REGEX_MAX_NAMES)
        return false;
    if (known == reader->names + reader->name_count)
        reader->names[reader->name_count++] = name;
    if (defines && known->is_defined)
        return false;
    known->is_defined |= defines;
    return true;
}

/* What follows "(?" in (?:...) and (?i-s:...). */
static bool regex_read_modifiers(struct regex_reader *reader)
{
    const char *first = reader->at;

    while (regex_take_among(reader, "ims-"))
        if (format_find(first, reader->at, reader->at[-1]) != reader->at - 1)
            return false;
    return (reader->at - first != 1 || *first != '-') && regex_take(reader, ":");
}

static bool regex_open_group(struct regex_reader *reader)
{
    bool is_lookaround = regex_take(reader, "?=") || regex_take(reader, "?!") || regex_take(reader, "?<=") ||
                         regex_take(reader, "?<!");

    if (reader->depth == REGEX_MAX_DEPTH)
        return false;
    reader->is_lookaround[reader->depth++] = is_lookaround;
    if (is_lookaround)
        return true;
    if (regex_take(reader, "?<"))
        return ++reader->group_count && regex_read_name(reader, true);
    return regex_take(reader, "?") ? regex_read_modifiers(reader) : ++reader->group_count;
}

/* False, with nothing read, if no quantifier stands here. */
static bool regex_take_quantifier(struct regex_reader *reader, bool *is_in_order)
{
    const char *start = reader->at;

    *is_in_order = true;
    if (regex_take_among(reader, "*+?"))
        return true;
    if (regex_take(reader, "{") && regex_sees_digit(reader)) {
        size_t least = regex_read_count(reader);

        if (regex_take(reader, ",") && regex_sees_digit(reader))
            *is_in_order = least <= regex_read_count(reader);
        if (regex_take(reader, "}"))
            return true;
    }
    reader->at = start;
    return false;
}

static bool regex_read_atom(struct regex_reader *reader)
{
    if (regex_take(reader, "["))
        return regex_read_set(reader);
    if (regex_take(reader, "\\k<"))
        return regex_read_name(reader, false);
    if (reader->end - reader->at >= 2 && reader->at[1] >= '1' && reader->at[1] <= '9' &&
        regex_take(reader, "\\")) {
        size_t group = regex_read_count(reader);

        if (group > reader->highest_reference)
            reader->highest_reference = group;
        return true;
    }
    return regex_read_character(reader) != REGEX_MALFORMED;
}

static enum regex_term regex_read_term(struct regex_reader *reader, enum regex_term last)
{
    bool is_in_order;

    if (regex_take_quantifier(reader, &is_in_order)) {
        regex_take(reader, "?");
        return last == REGEX_REPEATABLE && is_in_order ? REGEX_NOT_REPEATABLE : REGEX_FAULT;
    }
    if (regex_take_among(reader, "^$|") || regex_take(reader, "\\b") || regex_take(reader, "\\B"))
        return REGEX_NOT_REPEATABLE;
    if (regex_take(reader, "("))
        return regex_open_group(reader) ? REGEX_NOT_REPEATABLE : REGEX_FAULT;
    if (!regex_take(reader, ")"))
        return regex_read_atom(reader) ? REGEX_REPEATABLE : REGEX_FAULT;
    if (reader->depth == 0)
        return REGEX_FAULT;
    return reader->is_lookaround[--reader->depth] ? REGEX_NOT_REPEATABLE : REGEX_REPEATABLE;
}

static bool format_is_regex(const char *text, size_t size)
{
    struct regex_reader reader;
    enum regex_term last = REGEX_NOT_REPEATABLE;

    reader.at = text;
    reader.end = text + size;
    reader.depth = reader.group_count = reader.highest_reference = reader.name_count = 0;
    while (last != REGEX_FAULT && reader.at < reader.end)
        last = regex_read_term(&reader, last);
    for (size_t i = 0; i < reader.name_count; i++)
        if (!reader.names[i].is_defined)
            return false;
    return last != REGEX_FAULT && reader.depth == 0 && reader.highest_reference <= reader.group_count;
}

const struct tenon_format tenon_format_regex = TENON_FORMAT(
    "regex", format_is_regex, "^[a-z]+$",
    "JavaScript's syntax: closed groups and classes, ranges in order, and something before each repeat");

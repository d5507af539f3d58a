/* The parts of a pattern that match one character. What dialects read in different ways is refused. */
#include <stdlib.h>

#include "pattern/cursor.h"
#include "pattern/unicode.h"

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    MAX_UNICODE_RANGES = 1 << 18,
    LONG_S = 0x17f,
    KELVIN_SIGN = 0x212a
};

static const struct code_range spaces[] = {
    {'\t', '\r'},     {' ', ' '},       {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a},
    {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}, {0xfeff, 0xfeff}};
static const struct code_range line_ends[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
static const struct code_range word[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};

static charset set_from(struct arena *arena, const struct code_range *ranges, size_t count)
{
    return (charset){arena_copy(arena, ranges, count * sizeof *ranges), count, count};
}

static bool is_one_of(char character, const char *list)
{
    return character && strchr(list, character);
}

/* Two letters outside ASCII fold into it. */
static void add_other_cases(struct arena *arena, charset *set)
{
    charset before = *set;

    for (uint32_t small = 'a'; small <= 'z'; small++) {
        uint32_t cases[] = {small, small - 'a' + 'A',
                            small == 'k'   ? KELVIN_SIGN
                            : small == 's' ? LONG_S
                                           : small};

        if (charset_has(&before, cases[0]) || charset_has(&before, cases[1]))
            for (size_t i = 0; i < COUNT_OF(cases); i++)
                charset_add(arena, set, cases[i], cases[i]);
    }
    charset_tidy(set);
}

static void refuse_wide_cases(struct cursor *cursor)
{
    cursor_unsupported(cursor, "case can only be ignored for ASCII letters",
                       "remove the i flag and list both cases, as in [Aa]");
}

static charset literal_range(struct cursor *cursor, uint32_t first, uint32_t last)
{
    charset set = charset_of(cursor->arena, first, last);

    if (cursor->flags.ignore_case && last >= 0x80)
        refuse_wide_cases(cursor);
    else if (cursor->flags.ignore_case)
        add_other_cases(cursor->arena, &set);
    return set;
}

charset word_characters(struct cursor *cursor)
{
    charset set = set_from(cursor->arena, word, COUNT_OF(word));

    if (cursor->flags.ignore_case)
        add_other_cases(cursor->arena, &set);
    return set;
}

static charset read_property(struct cursor *cursor)
{
    bool braced = cursor_takes(cursor, "{");
    size_t size = braced ? strspn(cursor->at, LETTERS "0123456789_=") : is_one_of(*cursor->at, LETTERS);
    const char *name = arena_copy(cursor->arena, cursor->at, size);
    charset set = {0};

    cursor->at += size;
    cursor->facts->has_unicode_class = true;
    if ((braced && !cursor_takes(cursor, "}")) || !unicode_property(cursor->arena, name, &set))
        cursor_unsupported(cursor, arena_printf(cursor->arena, "'%.40s' is not a known Unicode class", name),
                           "name a category, script or property exactly, as in \\p{Lu}, \\p{Script=Greek} or "
                           "\\p{Alphabetic}");
    if (cursor->flags.ignore_case)
        refuse_wide_cases(cursor);
    cursor->range_count += set.count;
    if (cursor->range_count > MAX_UNICODE_RANGES)
        cursor_fail(cursor, "pattern-too-large", "it has too many Unicode classes", "repeat one with {n}");
    return set;
}

/* False if no escape for a class stands here. */
static bool read_class_escape(struct cursor *cursor, charset *set)
{
    if (cursor->at[0] != '\\' || !is_one_of(cursor->at[1], "dswpDSWP"))
        return false;

    char letter = cursor->at[1], small = (char)(letter | 0x20);

    cursor->at += 2;
    *set = small == 'd'   ? charset_of(cursor->arena, '0', '9')
           : small == 's' ? set_from(cursor->arena, spaces, COUNT_OF(spaces))
           : small == 'w' ? word_characters(cursor)
                          : read_property(cursor);
    if (letter != small)
        *set = charset_complement(cursor->arena, set);
    return true;
}

/* A count of 0 reads any number of digits between braces. */
static uint32_t read_hex(struct cursor *cursor, size_t count)
{
    size_t size = 0;

    while ((!count || size < count) && is_one_of(cursor->at[size], HEX_DIGITS))
        size++;

    unsigned long value = strtoul(arena_copy(cursor->arena, cursor->at, size), NULL, 16);

    cursor->at += size;
    cursor->facts->has_unusual_syntax |= !count;
    if (size && value <= LAST_CODE_POINT && (count ? size == count : cursor_takes(cursor, "}")))
        return (uint32_t)value;
    cursor_invalid(cursor, "an escape does not give a code point", "write it as \\x41, \\u0041 or \\u{41}");
    return 0;
}

static uint32_t read_utf16(struct cursor *cursor)
{
    uint32_t high = read_hex(cursor, 4);
    const char *next = cursor->at;

    if (high >> 10 != FIRST_SURROGATE >> 10 || !cursor_sees(cursor, "\\u") || !is_one_of(next[2], "dD") ||
        !is_one_of(next[3], "cdefCDEF"))
        return high;
    cursor->at += 2;
    return 0x10000 + ((high & 0x3ff) << 10) + (read_hex(cursor, 4) & 0x3ff);
}

static void refuse_escape(struct cursor *cursor, char letter)
{
    if (letter == '0')
        cursor_unsupported(cursor, "octal escapes are not supported",
                           "write the character in hex, as in \\x0A");
    else if (is_one_of(letter, "123456789k"))
        cursor_unsupported(cursor, "a backreference cannot be matched in linear time",
                           "write out the alternatives, or compare the parts in a hook");
    else if (letter == 'Z')
        cursor_unsupported(cursor, "dialects disagree on whether \\Z allows a final line end",
                           "write $ for the very end, or \\n?$");
    else
        cursor_unsupported(cursor, arena_printf(cursor->arena, "ECMA-262 has no escape \\%c here", letter),
                           "spell out the characters that you mean, or write \\\\ for a backslash");
}

static uint32_t read_letter_escape(struct cursor *cursor, char letter)
{
    static const char controls[] = "btnvfr"; /* from U+0008; \b is only read here inside a class */

    if (is_one_of(letter, controls))
        return 8 + (uint32_t)(strchr(controls, letter) - controls);
    if (letter == 'x' || letter == 'u')
        return cursor_takes(cursor, "{") ? read_hex(cursor, 0)
               : letter == 'x'           ? read_hex(cursor, 2)
                                         : read_utf16(cursor);
    cursor->facts->has_unusual_syntax = true;
    if (letter == 'c' && is_one_of(*cursor->at, LETTERS))
        return (uint32_t)*cursor->at++ % 32;
    if (letter != '0' || is_one_of(*cursor->at, "0123456789"))
        refuse_escape(cursor, letter);
    return 0;
}

static uint32_t read_character(struct cursor *cursor)
{
    bool escaped = cursor_takes(cursor, "\\");

    if (cursor->at == cursor->end) {
        cursor_invalid(cursor, "it ends in a backslash", "write \\\\ for a backslash");
        return 0;
    }
    if (escaped && is_one_of(*cursor->at, LETTERS "0123456789"))
        return read_letter_escape(cursor, *cursor->at++);
    return tenon_utf8_decode(&cursor->at);
}

static void refuse_foreign_classes(struct cursor *cursor)
{
    size_t name_size = cursor_sees(cursor, "[:") ? strspn(cursor->at + 2, LETTERS "^") : 0;

    if (name_size && !strncmp(cursor->at + 2 + name_size, ":]", 2))
        cursor_unsupported(cursor, "dialects disagree on POSIX classes such as [:alpha:]",
                           "list the characters, as in [A-Za-z], or use \\p{L}");
    else if (cursor_sees(cursor, "&&["))
        cursor_unsupported(cursor, "dialects disagree on && between classes",
                           "list the characters, or exclude some with a lookahead, as in (?![aeiou])[a-z]");
}

/* A dash beside a class escape, as in [\w-.], is itself. */
static charset read_class_item(struct cursor *cursor)
{
    charset set;

    if (read_class_escape(cursor, &set)) {
        if (cursor_takes(cursor, "-"))
            charset_add(cursor->arena, &set, '-', '-');
        return set;
    }

    uint32_t first = read_character(cursor), last = first;

    if (!cursor_sees(cursor, "-]") && cursor->end - cursor->at > 1 && cursor_takes(cursor, "-")) {
        if (read_class_escape(cursor, &set)) {
            charset one = literal_range(cursor, first, first);

            charset_add_all(cursor->arena, &set, &one);
            charset_add(cursor->arena, &set, '-', '-');
            return set;
        }
        last = read_character(cursor);
    }
    if (last >= first)
        return literal_range(cursor, first, last);
    cursor_invalid(cursor, "a range runs backwards",
                   "put the lower character first, or write \\- for a dash");
    return (charset){0};
}

static charset read_class(struct cursor *cursor)
{
    bool negated = cursor_takes(cursor, "^");
    charset set = {0};

    if (cursor_sees(cursor, "]"))
        cursor->saw_empty_class = cursor->facts->has_unusual_syntax = true;
    while (!cursor_takes(cursor, "]")) {
        refuse_foreign_classes(cursor);
        if (cursor->at == cursor->end) {
            cursor_invalid(cursor, "a class is not closed", "add ], or write \\[ for a bracket");
            break;
        }

        charset item = read_class_item(cursor);

        charset_add_all(cursor->arena, &set, &item);
    }
    charset_tidy(&set);
    return negated ? charset_complement(cursor->arena, &set) : set;
}

charset read_set(struct cursor *cursor)
{
    charset set;

    if (cursor_takes(cursor, "["))
        return read_class(cursor);
    if (read_class_escape(cursor, &set))
        return set;
    if (cursor_takes(cursor, ".")) {
        set = set_from(cursor->arena, line_ends, cursor->flags.dot_all ? 0 : COUNT_OF(line_ends));
        return charset_complement(cursor->arena, &set);
    }
    cursor->facts->has_unusual_syntax |= is_one_of(*cursor->at, "]{}");
    if (cursor->saw_empty_class && cursor_takes(cursor, "]")) {
        cursor_unsupported(cursor, "dialects disagree on a ] that comes first in a class", "write it as \\]");
        return (charset){0};
    }

    uint32_t character = read_character(cursor);

    return literal_range(cursor, character, character);
}

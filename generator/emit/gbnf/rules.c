#include "emit/gbnf/rules.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "tenon/gen/scan.h"

static bool is_alphanumeric(uint32_t code)
{
    return code - '0' < 10 || (code | 0x20) - 'a' < 26;
}

const char *gbnf_new_name(struct grammar *grammar, const char *hint)
{
    char *stem = arena_printf(grammar->arena, "%.60s", hint), *name = stem;

    for (char *at = stem; *at; at++)
        if (!is_alphanumeric((unsigned char)*at))
            *at = '-';

    size_t *last_number = table_get(&grammar->names, stem, strlen(stem));

    while (last_number && table_get(&grammar->names, name, strlen(name)))
        name = arena_printf(grammar->arena, "%s-%zu", stem, ++*last_number + 1);
    table_put(grammar->arena, &grammar->names, name, strlen(name), NEW(grammar->arena, size_t));
    return name;
}

void gbnf_define(struct text *section, const char *name, const char *expression, const char *remark)
{
    if (remark)
        text_printf(section, "# %s: %s\n", name, remark);
    text_printf(section, "%s ::= %s\n", name, expression);
}

const char *gbnf_share(struct grammar *grammar, const char *hint, const char *expression, const char *remark)
{
    const char *key = remark ? arena_printf(grammar->arena, "%s #%s", expression, remark) : expression;
    const char *name = table_get(&grammar->shared, key, strlen(key));

    if (!name) {
        name = gbnf_new_name(grammar, hint);
        table_put(grammar->arena, &grammar->shared, key, strlen(key), name);
        gbnf_define(&grammar->leaves, name, expression, remark);
    }
    return name;
}

void gbnf_add_choice(struct text *choices, const char *format, ...)
{
    va_list arguments;

    text_add(choices, choices->size ? " | " : "");
    va_start(arguments, format);
    text_vprintf(choices, format, arguments);
    va_end(arguments);
}

static bool ends_in_short_escape(const struct text *text)
{
    size_t backslashes = 0;

    if (text->size < 4 || text->data[text->size - 3] != 'x')
        return false;
    while (backslashes < text->size - 3 && text->data[text->size - 4 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2 == 1;
}

/*
 * The special characters are those that would end, escape or change what holds them. The spelling suits every
 * reader: XGrammar lets \x take all the hex digits that follow, and llguidance fails on \u0... and \U0....
 */
static void add_character(struct text *text, uint32_t code, const char *special)
{
    char bytes[4];

    if (code >= 0x1000 && code <= 0xffff)
        text_printf(text, "\\u%04" PRIX32, code);
    else if (code > 0xa0)
        text_append(text, bytes, tenon_utf8_encode(code, bytes));
    else if (code == '"' || code == '\\')
        text_printf(text, "\\%c", (char)code);
    else if (code < ' ' || code >= 0x7f || strchr(special, (int)code) ||
             (isxdigit((int)code) && ends_in_short_escape(text)))
        text_printf(text, "\\x%02" PRIX32, code);
    else
        text_add_char(text, (char)code);
}

const char *gbnf_literal(struct grammar *grammar, struct tenon_string string)
{
    struct text text = text_new(grammar->arena);

    text_add_char(&text, '"');
    for (const char *at = string.data; at < string.data + string.size;)
        add_character(&text, tenon_utf8_decode(&at), "");
    text_add_char(&text, '"');
    return text.data;
}

const char *gbnf_class(struct grammar *grammar, const charset *set)
{
    bool is_single = set->count == 1 && set->items->first == set->items->last;
    const char *special = is_single ? "" : "-[]^";
    struct text text = text_new(grammar->arena);

    text_add_char(&text, is_single ? '"' : '[');
    for (const struct code_range *range = set->items; range < set->items + set->count; range++) {
        add_character(&text, range->first, special);
        if (range->last > range->first + 1)
            text_add_char(&text, '-');
        if (range->last > range->first)
            add_character(&text, range->last, special);
    }
    text_add_char(&text, is_single ? '"' : ']');
    return text.data;
}

bool gbnf_repeat_fits(uint64_t min, uint64_t max)
{
    return min <= GBNF_MAX_REPEAT && (max <= GBNF_MAX_REPEAT || max == UNBOUNDED);
}

const char *gbnf_repeat(struct grammar *grammar, const char *term, uint64_t min, uint64_t max)
{
    unsigned least = (unsigned)(min < GBNF_MAX_REPEAT ? min : GBNF_MAX_REPEAT);

    if (max > GBNF_MAX_REPEAT)
        return least > 1 ? arena_printf(grammar->arena, " %s{%u,}", term, least)
                         : arena_printf(grammar->arena, " %s%c", term, least ? '+' : '*');
    if (max <= 1)
        return max ? arena_printf(grammar->arena, " %s%s", term, least ? "" : "?") : "";
    if (min >= max)
        return arena_printf(grammar->arena, " %s{%u}", term, (unsigned)max);
    return arena_printf(grammar->arena, " %s{%u,%u}", term, least, (unsigned)max);
}

#include "emit/gbnf/grammar.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "names/spelling.h"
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

const char *gbnf_name_for(struct grammar *grammar, const char *hint, struct tenon_string content)
{
    if (!grammar->names_by_content)
        return gbnf_new_name(grammar, hint);

    const char *wanted = arena_printf(grammar->arena, "%.32s-%08" PRIx32, hint, hash_spelling(content));
    const char *name = gbnf_new_name(grammar, wanted);

    if (strlen(name) > strlen(wanted))
        table_add(grammar->arena, &grammar->numbered, name, strlen(name));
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

    if (grammar->names_by_content)
        key = arena_printf(grammar->arena, "%s %s", hint, key);

    const char *name = table_get(&grammar->shared, key, strlen(key));

    if (!name) {
        name = gbnf_name_for(grammar, hint, string_of(key));
        table_put(grammar->arena, &grammar->shared, key, strlen(key), name);
        gbnf_define(&grammar->leaves, name, expression, remark);
    }
    return name;
}

void gbnf_add_choice(struct grammar *grammar, alternatives *choices, const char *format, ...)
{
    struct text choice = text_new(grammar->arena);
    va_list arguments;

    va_start(arguments, format);
    text_vprintf(&choice, format, arguments);
    va_end(arguments);
    LIST_PUSH(grammar->arena, *choices, choice.data);
}

const char *gbnf_any_of(struct grammar *grammar, const alternatives *choices)
{
    struct text text = text_new(grammar->arena);

    for (size_t i = 0; i < choices->count; i++)
        text_printf(&text, "%s%s", i ? " | " : "", choices->items[i]);
    return choices->count ? text.data : NULL;
}

/* A literal or a class, while it is spelt. */
struct terminal {
    struct text text;
    const char *special; /* the characters that would end, escape or change it */
    bool ends_in_hex_escape;
};

static struct terminal open_terminal(struct grammar *grammar, char opening, const char *special)
{
    struct terminal terminal = {text_new(grammar->arena), special, false};

    text_add_char(&terminal.text, opening);
    return terminal;
}

/* Suits every reader: XGrammar lets \x take all the hex digits that follow, and llguidance fails on \u0... */
static void add_character(struct terminal *terminal, uint32_t code)
{
    bool is_hex_escape =
        code <= 0xa0 && (code < ' ' || code >= 0x7f || strchr(terminal->special, (int)code) ||
                         (terminal->ends_in_hex_escape && isxdigit((int)code)));
    char bytes[4];

    if (is_hex_escape)
        text_printf(&terminal->text, "\\x%02" PRIX32, code);
    else if (code >= 0x1000 && code <= 0xffff)
        text_printf(&terminal->text, "\\u%04" PRIX32, code);
    else if (code == '"' || code == '\\')
        text_printf(&terminal->text, "\\%c", (char)code);
    else
        text_append(&terminal->text, bytes, tenon_utf8_encode(code, bytes));
    terminal->ends_in_hex_escape = is_hex_escape;
}

static void add_syntax(struct terminal *terminal, char character)
{
    text_add_char(&terminal->text, character);
    terminal->ends_in_hex_escape = false;
}

const char *gbnf_literal(struct grammar *grammar, struct tenon_string string)
{
    struct terminal literal = open_terminal(grammar, '"', "");

    for (const char *at = string.data; at < string.data + string.size;)
        add_character(&literal, tenon_utf8_decode(&at));
    add_syntax(&literal, '"');
    return literal.text.data;
}

const char *gbnf_class(struct grammar *grammar, const charset *set)
{
    bool is_single = set->count == 1 && set->items->first == set->items->last;
    struct terminal class = is_single ? open_terminal(grammar, '"', "") : open_terminal(grammar, '[', "-[]^");

    for (const struct code_range *range = set->items; range < set->items + set->count; range++) {
        add_character(&class, range->first);
        if (range->last > range->first + 1)
            add_syntax(&class, '-');
        if (range->last > range->first)
            add_character(&class, range->last);
    }
    add_syntax(&class, is_single ? '"' : ']');
    return class.text.data;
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

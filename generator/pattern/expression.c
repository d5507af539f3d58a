/* Reads the structure of a pattern: alternatives, groups, repeats and assertions. */
#include "pattern/expression.h"

#include "pattern/cursor.h"

#define DIGITS "0123456789"

enum {
    MAX_SOURCE_SIZE = 64 * 1024,
    MAX_GROUP_DEPTH = 100
};

static const struct expression *read_choice(struct cursor *cursor);

static struct expression *new_expression(struct cursor *cursor, struct expression expression)
{
    return arena_copy(cursor->arena, &expression, sizeof expression);
}

static struct expression *new_set(struct cursor *cursor, charset set)
{
    return new_expression(cursor, (struct expression){EXPRESSION_SET, .set = set});
}

static struct expression *new_look(struct cursor *cursor, enum expression_kind kind, bool negated,
                                   const struct expression *body)
{
    return new_expression(cursor, (struct expression){kind, .body = body, .negated = negated});
}

static const struct expression *new_pair(struct cursor *cursor, enum expression_kind kind,
                                         const struct expression *first, const struct expression *second)
{
    struct expression *pair = new_expression(cursor, (struct expression){.kind = kind});

    LIST_PUSH(cursor->arena, pair->parts, first);
    LIST_PUSH(cursor->arena, pair->parts, second);
    return pair;
}

static const struct expression *new_anchor(struct cursor *cursor, enum anchor anchor)
{
    struct expression *look =
        new_look(cursor, anchor == ANCHOR_START ? EXPRESSION_LOOKBEHIND : EXPRESSION_LOOKAHEAD, true,
                 new_set(cursor, charset_of(cursor->arena, 0, LAST_CODE_POINT)));

    look->anchor = anchor;
    return look;
}

static const struct expression *new_word_boundary(struct cursor *cursor, bool is_boundary)
{
    const struct expression *word = new_set(cursor, word_characters(cursor)), *sides[2];

    cursor->facts->has_word_boundary = true;
    for (int after_word = 0; after_word < 2; after_word++)
        sides[after_word] =
            new_pair(cursor, EXPRESSION_SEQUENCE, new_look(cursor, EXPRESSION_LOOKBEHIND, !after_word, word),
                     new_look(cursor, EXPRESSION_LOOKAHEAD, after_word == is_boundary, word));
    return new_pair(cursor, EXPRESSION_CHOICE, sides[0], sides[1]);
}

/* NULL if none stands here. */
static const struct expression *read_assertion(struct cursor *cursor)
{
    cursor->facts->has_unusual_syntax |= cursor_sees(cursor, "\\A") || cursor_sees(cursor, "\\z");
    if (cursor_takes(cursor, "^") || cursor_takes(cursor, "\\A"))
        return new_anchor(cursor, ANCHOR_START);
    if (cursor_takes(cursor, "$") || cursor_takes(cursor, "\\z"))
        return new_anchor(cursor, ANCHOR_END);
    if (cursor_takes(cursor, "\\b"))
        return new_word_boundary(cursor, true);
    return cursor_takes(cursor, "\\B") ? new_word_boundary(cursor, false) : NULL;
}

static void read_flags(struct cursor *cursor)
{
    for (bool on = true;; cursor->at++)
        if (*cursor->at == 'i')
            cursor->flags.ignore_case = on;
        else if (*cursor->at == 's')
            cursor->flags.dot_all = on;
        else if (*cursor->at == '-' && on)
            on = false;
        else
            break;
}

/* Dialects that allow (?i) agree on it only at the very start. */
static void read_leading_flags(struct cursor *cursor)
{
    size_t size = cursor_sees(cursor, "(?") ? strspn(cursor->at + 2, "is") : 0;

    if (!size || cursor->at[2 + size] != ')')
        return;
    cursor->facts->has_unusual_syntax = true;
    cursor->at += 2;
    read_flags(cursor);
    cursor->at++;
}

static void read_group_name(struct cursor *cursor)
{
    size_t size = strcspn(cursor->at, ">()[]|\\ ");

    cursor->at += size;
    if (!size || !cursor_takes(cursor, ">"))
        cursor_invalid(cursor, "a group's name is not closed", "write it as (?<name>...)");
}

/* After "(?", in a group that is no lookaround. */
static void read_group_options(struct cursor *cursor)
{
    if (cursor_takes(cursor, ":"))
        return;
    cursor->facts->has_unusual_syntax = true;
    if (cursor_takes(cursor, "<") || cursor_takes(cursor, "P<")) {
        read_group_name(cursor);
        return;
    }
    read_flags(cursor);
    if (!cursor_takes(cursor, ":"))
        cursor_unsupported(cursor, "this kind of group or flag is not supported",
                           "use (?:...), a named group, a lookaround, or the flags i and s as in (?i:...)");
}

static const struct expression *read_group(struct cursor *cursor)
{
    struct pattern_flags outer_flags = cursor->flags;
    bool behind = cursor_takes(cursor, "?<=") || cursor_takes(cursor, "?<!");
    bool is_look = behind || cursor_takes(cursor, "?=") || cursor_takes(cursor, "?!");
    bool negated = cursor->at[-1] == '!';

    if (!is_look && cursor_takes(cursor, "?"))
        read_group_options(cursor);
    if (++cursor->depth > MAX_GROUP_DEPTH)
        cursor_fail(cursor, "pattern-too-large", "groups nest more than 100 deep", "flatten them");

    const struct expression *body = read_choice(cursor);

    if (!cursor_takes(cursor, ")"))
        cursor_invalid(cursor, "a group is not closed", "add ), or write \\( for a parenthesis");
    cursor->depth--;
    cursor->flags = outer_flags;
    cursor->facts->has_lookaround |= is_look;
    return is_look ? new_look(cursor, behind ? EXPRESSION_LOOKBEHIND : EXPRESSION_LOOKAHEAD, negated, body)
                   : body;
}

/* No string is as long as the largest count, so larger ones need not be told apart. */
static uint32_t read_count(struct cursor *cursor)
{
    uint64_t count = 0;

    for (; *cursor->at >= '0' && *cursor->at <= '9'; cursor->at++) {
        count = count * 10 + (uint64_t)(*cursor->at - '0');
        count = count < REPEAT_FOREVER ? count : REPEAT_FOREVER - 1;
    }
    if (count > cursor->facts->largest_repeat)
        cursor->facts->largest_repeat = (uint32_t)count;
    return (uint32_t)count;
}

/* A brace that starts no count is itself. */
static bool read_braces(struct cursor *cursor, struct expression *repeat)
{
    if (*cursor->at != '{')
        return false;

    size_t min_size = strspn(cursor->at + 1, DIGITS);
    const char *comma = cursor->at + 1 + min_size;
    const char *close = *comma == ',' ? comma + 1 + strspn(comma + 1, DIGITS) : comma;

    if (*close != '}' || (!min_size && close <= comma + 1))
        return false;
    cursor->at++;
    repeat->min = repeat->max = read_count(cursor);
    if (cursor_takes(cursor, ","))
        repeat->max = cursor->at == close ? REPEAT_FOREVER : read_count(cursor);
    cursor->at++;
    if (!min_size)
        cursor_unsupported(cursor, "dialects disagree on {,n}", "write {0,n}, or \\{ for a brace");
    else if (repeat->min > repeat->max)
        cursor_invalid(cursor, "a repeat's minimum is above its maximum", "put the smaller count first");
    return true;
}

static bool read_quantifier(struct cursor *cursor, struct expression *repeat)
{
    *repeat = (struct expression){EXPRESSION_REPEAT, .max = REPEAT_FOREVER};
    if (cursor_takes(cursor, "+"))
        repeat->min = 1;
    else if (cursor_takes(cursor, "?"))
        repeat->max = 1;
    else if (!cursor_takes(cursor, "*") && !read_braces(cursor, repeat))
        return false;
    /* A lazy repeat matches the same strings. */
    if (!cursor_takes(cursor, "?") && cursor_takes(cursor, "+"))
        cursor_unsupported(cursor, "possessive repeats are not supported", "remove the last +");
    return true;
}

static const struct expression *read_term(struct cursor *cursor)
{
    const struct expression *term = read_assertion(cursor);
    struct expression repeat;

    if (term)
        return term;
    if (read_quantifier(cursor, &repeat))
        cursor_invalid(cursor, "there is nothing to repeat",
                       "write .* for any text, or put a backslash before the character to match it");
    term = cursor_takes(cursor, "(") ? read_group(cursor) : new_set(cursor, read_set(cursor));
    if (!read_quantifier(cursor, &repeat))
        return term;
    repeat.body = term;
    return new_expression(cursor, repeat);
}

static const struct expression *read_sequence(struct cursor *cursor)
{
    struct expression sequence = {.kind = EXPRESSION_SEQUENCE};

    while (cursor->at < cursor->end && *cursor->at != '|' && *cursor->at != ')') {
        const struct expression *term = read_term(cursor);

        if (term->kind != EXPRESSION_SEQUENCE)
            LIST_PUSH(cursor->arena, sequence.parts, term);
        else
            for (size_t i = 0; i < term->parts.count; i++)
                LIST_PUSH(cursor->arena, sequence.parts, term->parts.items[i]);
    }
    return sequence.parts.count == 1 ? sequence.parts.items[0] : new_expression(cursor, sequence);
}

static const struct expression *read_choice(struct cursor *cursor)
{
    struct expression choice = {.kind = EXPRESSION_CHOICE};

    do
        LIST_PUSH(cursor->arena, choice.parts, read_sequence(cursor));
    while (cursor_takes(cursor, "|"));
    return choice.parts.count == 1 ? choice.parts.items[0] : new_expression(cursor, choice);
}

const struct expression *parse_expression(struct arena *arena, struct tenon_string source,
                                          struct pattern_facts *facts, struct pattern_fault *fault)
{
    const char *text = arena_copy(arena, source.data, source.size);
    struct cursor cursor = {arena, text, text, text + source.size, .facts = facts, .fault = fault};

    *fault = (struct pattern_fault){0};
    if (source.size > MAX_SOURCE_SIZE)
        cursor_fail(&cursor, "pattern-too-large", "it is longer than 64 KiB",
                    "use an enum, or split it with anyOf");
    read_leading_flags(&cursor);

    const struct expression *expression = read_choice(&cursor);

    if (cursor_takes(&cursor, ")"))
        cursor_invalid(&cursor, "a ) closes no group", "remove it, or write \\) for a parenthesis");
    return fault->name ? NULL : expression;
}

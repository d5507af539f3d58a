/* Respells a pattern for readers that know only literals, classes, groups and repeats, between ^ and $. */
#include <string.h>

#include "pattern/expression.h"
#include "tenon/gen/scan.h"

enum {
    MAX_PLAIN_SIZE = 4096
};

/* What lies to one side of an expression. */
enum side {
    SIDE_ANY_TEXT,
    SIDE_NOTHING, /* an anchor has been passed */
    SIDE_PATTERN
};

static bool spell(struct text *text, const struct expression *expression, enum side left, enum side right);

static bool is_among(uint32_t code_point, const char *list)
{
    return code_point && code_point < 0x80 && strchr(list, (int)code_point);
}

static void spell_class_member(struct text *text, uint32_t code_point)
{
    char bytes[4];

    if (code_point > 0xffff)
        text_append(text, bytes, tenon_utf8_encode(code_point, bytes));
    else if (code_point > 0x7f)
        text_printf(text, "\\u%04X", (unsigned)code_point);
    else if (code_point < ' ' || is_among(code_point, "\"&-[\\]^~\x7f"))
        text_printf(text, "\\x%02X", (unsigned)code_point);
    else
        text_add_char(text, (char)code_point);
}

static void spell_class(struct text *text, const charset *set)
{
    charset possible = charset_of_text(text->arena),
            listed = charset_intersection(text->arena, set, &possible);
    bool negated = !listed.count || charset_has(set, LAST_CODE_POINT);

    if (negated) {
        listed = charset_complement(text->arena, set);
        listed = charset_intersection(text->arena, &listed, &possible);
    }
    text_add(text, negated ? "[^" : "[");
    if (!listed.count)
        spell_class_member(text, 0);
    for (size_t i = 0; i < listed.count; i++) {
        spell_class_member(text, listed.items[i].first);
        if (listed.items[i].last > listed.items[i].first + 1)
            text_add_char(text, '-');
        if (listed.items[i].last > listed.items[i].first)
            spell_class_member(text, listed.items[i].last);
    }
    text_add_char(text, ']');
}

static void spell_set(struct text *text, const charset *set)
{
    uint32_t only = set->count == 1 && set->items->first == set->items->last ? set->items->first : 0;

    if (only >= ' ' && only < 0x7f && !is_among(only, "\"$()*+.?[\\]^{|}"))
        text_add_char(text, (char)only);
    else
        spell_class(text, set);
}

static void spell_side(struct text *text, enum side side)
{
    if (side == SIDE_ANY_TEXT)
        text_add(text, "[^\\x00]*");
}

static bool spell_repeat(struct text *text, const struct expression *repeat)
{
    bool grouped = repeat->body->kind != EXPRESSION_SET && repeat->body->kind != EXPRESSION_CHOICE;
    unsigned min = repeat->min, max = repeat->max;

    text_add(text, grouped ? "(" : "");
    if (!spell(text, repeat->body, SIDE_PATTERN, SIDE_PATTERN))
        return false;
    text_add(text, grouped ? ")" : "");
    if (max == REPEAT_FOREVER && min <= 1)
        text_add_char(text, min ? '+' : '*');
    else if (max == REPEAT_FOREVER)
        text_printf(text, "{%u,}", min);
    else if (min == max)
        text_printf(text, "{%u}", min);
    else if (max == 1)
        text_add_char(text, '?');
    else
        text_printf(text, "{%u,%u}", min, max);
    return true;
}

static bool spell_sequence(struct text *text, const struct expression *const *parts, size_t count,
                           enum side left, enum side right)
{
    for (; count && left != SIDE_PATTERN && parts[0]->anchor == ANCHOR_START; parts++, count--)
        left = SIDE_NOTHING;
    for (; count && right != SIDE_PATTERN && parts[count - 1]->anchor == ANCHOR_END; count--)
        right = SIDE_NOTHING;
    if (!count)
        spell_side(text, left == SIDE_ANY_TEXT ? left : right);
    for (size_t i = 0; i < count; i++)
        if (parts[i]->anchor ||
            !spell(text, parts[i], i ? SIDE_PATTERN : left, i + 1 < count ? SIDE_PATTERN : right))
            return false;
    return true;
}

static bool spell_choice(struct text *text, const expression_list *parts, enum side left, enum side right)
{
    for (size_t i = 0; i < parts->count; i++) {
        text_add_char(text, i ? '|' : '(');
        if (!spell(text, parts->items[i], left, right))
            return false;
    }
    text_add_char(text, ')');
    return true;
}

static bool spell(struct text *text, const struct expression *expression, enum side left, enum side right)
{
    if (expression->anchor)
        return spell_sequence(text, &expression, 1, left, right);
    if (expression->kind == EXPRESSION_SEQUENCE)
        return spell_sequence(text, expression->parts.items, expression->parts.count, left, right);
    if (expression->kind == EXPRESSION_CHOICE)
        return spell_choice(text, &expression->parts, left, right);
    spell_side(text, left);
    if (expression->kind == EXPRESSION_SET)
        spell_set(text, &expression->set);
    else if (expression->kind != EXPRESSION_REPEAT || !spell_repeat(text, expression))
        return false;
    spell_side(text, right);
    return text->size <= MAX_PLAIN_SIZE;
}

const char *plain_pattern(struct arena *arena, const struct pattern *pattern)
{
    struct text text = text_new(arena);

    text_add_char(&text, '^');
    if (!spell(&text, pattern->expression, SIDE_ANY_TEXT, SIDE_ANY_TEXT))
        return NULL;
    text_add_char(&text, '$');
    return text.data;
}

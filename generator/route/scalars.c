/* The bounds of numbers and strings, and counts of any kind. */
#include <math.h>
#include <string.h>

#include "route/lowering.h"
#include "tenon/gen/number.h"

/* Providers read numbers as doubles, which hold every integer up to this. */
#define LARGEST_SAFE_NUMBER 9007199254740991.0

struct side {
    const char *inclusive, *exclusive;
    const char *inclusive_words, *exclusive_words;
};

static const struct node *number_of(const struct draft *draft, const char *text)
{
    return plain_value(draft->arena, node_number(draft->arena, text));
}

static bool is_safe_number(const char *text)
{
    return fabs(tenon_number_to_double(text, strlen(text))) <= LARGEST_SAFE_NUMBER;
}

static void put_bound(struct draft *draft, const struct bound *bound, const struct side *side)
{
    if (!bound->text)
        return;

    const struct node *number = number_of(draft, bound->text);
    const char *keyword = bound->exclusive ? side->exclusive : side->inclusive;
    bool is_sent = can(draft, draft->type->kind == TYPE_INTEGER ? CAN_BOUND_INTEGERS : CAN_BOUND_NUMBERS) &&
                   (can(draft, CAN_ALL_KEYWORDS) || is_safe_number(bound->text));
    bool is_exact = is_sent && (!bound->exclusive || can(draft, CAN_EXCLUDE_BOUNDS));

    if (is_sent)
        put(draft, is_exact ? keyword : side->inclusive, number);
    if (!is_exact && bound->at.source)
        restate(draft, keyword, bound->at, "Must be %s %s.",
                bound->exclusive ? side->exclusive_words : side->inclusive_words, number->text.data);
}

static void put_predicate(struct draft *draft, const struct tenon_predicate *predicate)
{
    const struct tenon_constraint_row *row = predicate->row;
    const struct node *argument = number_of(draft, predicate->argument);
    bool is_first_divisor =
        predicate->constraint == TENON_CONSTRAINT_MULTIPLE_OF && !node_get(draft->body, row->keyword);

    if (can(draft, is_first_divisor ? CAN_DIVIDE : CAN_ALL_KEYWORDS))
        put(draft, row->keyword, argument);
    else
        restate(draft, row->keyword, draft->type->origin->at, "Must be %s%s.", row->expectation,
                argument->text.data);
}

void put_number_facet(struct draft *draft)
{
    static const struct side lower = {"minimum", "exclusiveMinimum", "at least", "greater than"};
    static const struct side upper = {"maximum", "exclusiveMaximum", "at most", "less than"};
    const struct number_facet *facet = &draft->type->number;

    put_bound(draft, &facet->minimum, &lower);
    put_bound(draft, &facet->maximum, &upper);
    for (size_t i = 0; i < facet->predicates.count; i++)
        put_predicate(draft, &facet->predicates.items[i]);
}

static bool can_repeat(const struct draft *draft, uint64_t count)
{
    uint64_t largest = draft->lowering->capabilities->largest_repeat;

    return can(draft, CAN_ALL_KEYWORDS) || count <= (largest ? largest : INT32_MAX);
}

static void put_count(struct draft *draft, const char *keyword, uint64_t count, struct span at,
                      bool is_supported, const char *words, const char *unit)
{
    if (is_supported && can_repeat(draft, count))
        put(draft, keyword, node_count(draft->arena, count));
    else
        restate(draft, keyword, at, "%s %" PRIu64 " %s%s.", words, count, unit, count == 1 ? "" : "s");
}

void put_counts(struct draft *draft, struct count_range range, bool is_supported, const char *noun,
                const char *unit)
{
    if (range.min > 0)
        put_count(draft, arena_printf(draft->arena, "min%s", noun), range.min, range.min_at, is_supported,
                  "At least", unit);
    if (range.max != UNBOUNDED)
        put_count(draft, arena_printf(draft->arena, "max%s", noun), range.max, range.max_at, is_supported,
                  "At most", unit);
}

/* NULL if the route cannot be sent it. */
static const struct node *spell_pattern(const struct draft *draft, const struct pattern *pattern)
{
    const struct pattern_facts *facts = &pattern->facts;
    enum pattern_support support = draft->lowering->capabilities->patterns;
    bool is_simple = !facts->has_lookaround && !facts->has_word_boundary && !facts->has_unicode_class &&
                     can_repeat(draft, facts->largest_repeat);

    if (support == PATTERNS_ALL || (support == PATTERNS_SIMPLE && is_simple && !facts->has_unusual_syntax))
        return node_string(draft->arena, pattern->source);
    if (support != PATTERNS_PLAIN || !is_simple || facts->admits_escapes)
        return NULL;

    const char *plain = plain_pattern(draft->arena, pattern);

    return plain ? node_text(draft->arena, plain) : NULL;
}

/* Decoders honour one of pattern, format and length, so a dialect sends only the first that it can. */
static bool has_room(const struct draft *draft)
{
    return can(draft, CAN_ALL_KEYWORDS) ||
           (!node_get(draft->body, "pattern") && !node_get(draft->body, "format"));
}

static void put_pattern(struct draft *draft, const struct pattern *pattern)
{
    const struct node *spelling = has_room(draft) ? spell_pattern(draft, pattern) : NULL;

    draft->lowering->size += pattern->source.size;
    if (spelling)
        put(draft, "pattern", spelling);
    else
        restate(draft, "pattern", pattern->at, "Must match the regular expression /%s/.",
                pattern->source.data);
}

static void put_format(struct draft *draft, const struct tenon_format *format)
{
    const char *formats = draft->lowering->capabilities->formats, *name = format->name;

    if (can(draft, CAN_ALL_KEYWORDS) ||
        (has_room(draft) && strstr(formats, arena_printf(draft->arena, " %s ", name))))
        put(draft, "format", node_text(draft->arena, name));
    else
        restate(draft, "format", draft->type->origin->at, "Format: %s, such as %s.", name,
                node_compact(draft->arena, node_text(draft->arena, format->example)).data);
}

void put_string_facet(struct draft *draft)
{
    const struct string_facet *facet = &draft->type->string;

    for (size_t i = 0; i < facet->patterns.count; i++)
        put_pattern(draft, facet->patterns.items[i]);
    for (size_t i = 0; i < facet->formats.count; i++)
        put_format(draft, facet->formats.items[i]);
    put_counts(draft, facet->length, can(draft, CAN_BOUND_LENGTH) && has_room(draft), "Length", "character");
}

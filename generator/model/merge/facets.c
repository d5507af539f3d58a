#include "model/merge/facets.h"

#include <string.h>

#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"

bool meets_bound(const char *number, const struct bound *bound, int direction)
{
    int order = bound->text ? direction * compare_numbers(number, bound->text) : 1;

    return order > 0 || (order == 0 && !bound->exclusive);
}

static void tighten_bound(struct bound *bound, const struct bound *other, int direction)
{
    if (other->text && (!bound->text || !meets_bound(bound->text, other, direction)))
        *bound = *other;
}

static void tighten_range(struct count_range *range, const struct count_range *other)
{
    if (other->min > range->min) {
        range->min = other->min;
        range->min_at = other->min_at;
    }
    if (other->max < range->max) {
        range->max = other->max;
        range->max_at = other->max_at;
    }
}

static void merge_string(struct arena *arena, struct string_facet *string, const struct schema *schema)
{
    bool has_pattern = !schema->pattern, has_format = !schema->format;

    tighten_range(&string->length, &schema->length);
    for (size_t i = 0; i < string->patterns.count; i++)
        has_pattern |= string->patterns.items[i] == schema->pattern;
    for (size_t i = 0; i < string->formats.count; i++)
        has_format |= string->formats.items[i] == schema->format;
    if (!has_pattern)
        LIST_PUSH(arena, string->patterns, schema->pattern);
    if (!has_format)
        LIST_PUSH(arena, string->formats, schema->format);
}

static void merge_number(struct arena *arena, struct number_facet *number, const struct schema *schema)
{
    tighten_bound(&number->minimum, &schema->minimum, 1);
    tighten_bound(&number->maximum, &schema->maximum, -1);
    for (enum tenon_constraint i = 0; i < TENON_PREDICATE_COUNT; i++)
        if (schema->predicates[i])
            LIST_PUSH(arena, number->predicates,
                      (struct tenon_predicate){i, schema->predicates[i]->text.data, tenon_predicate_tests[i],
                                               &tenon_constraints[i]});
}

void merge_facets(struct arena *arena, struct type *type, const struct schema *schema, unsigned json_types)
{
    if (json_types & TENON_JSON_STRING)
        merge_string(arena, &type->string, schema);
    if (json_types & TENON_JSON_NUMBER)
        merge_number(arena, &type->number, schema);
    if (json_types & TENON_JSON_OBJECT)
        tighten_range(&type->object.count, &schema->property_count);
    if (json_types & TENON_JSON_ARRAY) {
        tighten_range(&type->array.count, &schema->item_count);
        type->array.unique |= schema->unique_items;
    }
}

static bool needs_unsigned(const struct type *type)
{
    static const char int64_max[] = "9223372036854775807";
    /* As tools that print numbers through a double round the two maxima. */
    static const char rounded_int64_max[] = "9223372036854776000",
                      rounded_uint64_max[] = "18446744073709552000";
    const struct number_facet *number = &type->number;
    const char *highest = number->maximum.text ? number->maximum.text : number->minimum.text;
    bool wants_negatives = number->minimum.text && meets_bound("-1", &number->minimum, 1);

    for (size_t i = 0; type->values && i < type->values->children.count; i++) {
        const char *value = type->values->children.items[i].value->text.data;

        wants_negatives |= compare_numbers(value, "0") < 0;
        highest = i == 0 || compare_numbers(value, highest) > 0 ? value : highest;
    }
    if (wants_negatives || !highest || compare_numbers(highest, int64_max) <= 0)
        return false;
    return number->minimum.text || type->values ||
           (compare_numbers(highest, rounded_int64_max) > 0 &&
            compare_numbers(highest, rounded_uint64_max) <= 0);
}

static void choose_integer_type(struct type *type)
{
    static const struct {
        const char *format;
        unsigned bits;
    } widths[] = {{"int8", 8}, {"int16", 16}, {"int32", 32}, {"int64", 64}, {"int", 64}};
    const char *format = type->annotations.format ? type->annotations.format->text.data : "";
    bool says_unsigned = format[0] == 'u';

    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        if (strcmp(format + says_unsigned, widths[i].format) == 0) {
            type->number.bits = widths[i].bits;
            type->number.is_unsigned = says_unsigned;
            return;
        }
    }
    type->number.bits = 64;
    type->number.is_unsigned = needs_unsigned(type);
}

/* The integer that stands this many steps above the lowest of the C type. */
static const char *spell_integer(const struct number_facet *number, uint64_t steps, char *text)
{
    uint64_t zero = number->is_unsigned ? 0 : UINT64_C(1) << (number->bits - 1);

    text[tenon_integer_to_text(steps < zero ? zero - steps : steps - zero, steps < zero, text)] = '\0';
    return text;
}

/* Moves the bound in to the nearest integer that meets it, by bisection: its text may be any decimal. */
static bool round_bound(struct arena *arena, const struct number_facet *number, struct bound *bound,
                        int direction)
{
    uint64_t last = UINT64_MAX >> (64 - number->bits), low = 0, high = bound->text ? last : 0;
    char text[TENON_NUMBER_TEXT_MAX];

    while (low < high) {
        uint64_t middle = low + (high - low) / 2;

        if (meets_bound(spell_integer(number, direction > 0 ? middle : last - middle, text), bound,
                        direction))
            high = middle;
        else
            low = middle + 1;
    }
    if (!meets_bound(spell_integer(number, direction > 0 ? low : last - low, text), bound, direction))
        return false;
    *bound = (struct bound){arena_copy(arena, text, strlen(text)), false, bound->at};
    return true;
}

/* The bound as written, unless it is the C type's range that binds. */
static struct bound stated_bound(const struct number_facet *number, struct bound written,
                                 struct bound rounded, int direction)
{
    char text[TENON_NUMBER_TEXT_MAX];

    spell_integer(number, direction > 0 ? 0 : UINT64_MAX >> (64 - number->bits), text);
    return meets_bound(text, &written, direction) ? rounded : written;
}

bool settle_integer(struct arena *arena, struct type *type)
{
    struct number_facet *number = &type->number;
    struct bound minimum = number->minimum, maximum = number->maximum;

    choose_integer_type(type);
    if (!round_bound(arena, number, &minimum, 1) || !round_bound(arena, number, &maximum, -1))
        return false;
    number->stated_minimum = stated_bound(number, number->minimum, minimum, 1);
    number->stated_maximum = stated_bound(number, number->maximum, maximum, -1);
    number->minimum = minimum;
    number->maximum = maximum;
    return compare_numbers(minimum.text, maximum.text) <= 0;
}

static bool string_fits(const struct string_facet *string, struct tenon_string text)
{
    size_t length = tenon_utf8_length(text.data, text.size);
    bool fits =
        length >= string->length.min && length <= string->length.max && strlen(text.data) == text.size;

    for (size_t i = 0; fits && i < string->patterns.count; i++)
        fits = pattern_matches(string->patterns.items[i], text);
    for (size_t i = 0; fits && i < string->formats.count; i++)
        fits = string->formats.items[i]->matches(text.data, text.size);
    return fits;
}

static bool number_fits(const struct number_facet *number, struct tenon_string text)
{
    bool fits = meets_bound(text.data, &number->minimum, 1) && meets_bound(text.data, &number->maximum, -1);

    for (size_t i = 0; fits && i < number->predicates.count; i++)
        fits = meets_predicate(text.data, &number->predicates.items[i]);
    return fits;
}

void filter_values(struct arena *arena, struct type *type)
{
    struct node *kept = node_array(arena);

    for (size_t i = 0; i < type->values->children.count; i++) {
        const struct node *value = type->values->children.items[i].value;

        if (value->kind == NODE_STRING
                ? string_fits(&type->string, value->text)
                : value->kind != NODE_NUMBER || number_fits(&type->number, value->text))
            node_push(arena, kept, value);
    }
    kept->at = type->values->at;
    type->values = kept;
}

static bool report_empty_count(struct diagnostics *diagnostics, const struct count_range *range,
                               const char *what)
{
    if (range->min <= range->max)
        return false;
    report_warning(diagnostics, range->max_at, "empty-range",
                   "no value fits: max%s %" PRIu64 " is below min%s %" PRIu64, what, range->max, what,
                   range->min);
    report_note(diagnostics, range->min_at, "min%s is set here; change one of the two", what);
    return true;
}

bool report_empty_range(struct diagnostics *diagnostics, const struct type *type)
{
    const struct bound *minimum = &type->number.minimum, *maximum = &type->number.maximum;

    if (minimum->text && maximum->text &&
        !(meets_bound(maximum->text, minimum, 1) && meets_bound(minimum->text, maximum, -1))) {
        report_warning(diagnostics, maximum->at, "empty-range",
                       "no value fits: %s %s leaves nothing above %s %s",
                       maximum->exclusive ? "exclusiveMaximum" : "maximum", maximum->text,
                       minimum->exclusive ? "exclusiveMinimum" : "minimum", minimum->text);
        report_note(diagnostics, minimum->at, "the minimum is set here; change one of the two");
        return true;
    }
    return report_empty_count(diagnostics, &type->string.length, "Length") ||
           report_empty_count(diagnostics, &type->array.count, "Items") ||
           report_empty_count(diagnostics, &type->object.count, "Properties");
}

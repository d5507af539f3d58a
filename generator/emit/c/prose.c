#include "emit/c/prose.h"

#include "tenon/gen/scan.h"

enum {
    LONGEST_QUOTATION = 80,
    LONGEST_REPEATED_DESCRIPTION = 2000
};

static const char *brief(struct arena *arena, struct tenon_string text)
{
    if (text.size <= LONGEST_QUOTATION)
        return text.data;
    return arena_printf(arena, "%.*s...", (int)tenon_utf8_valid_size(text.data, LONGEST_QUOTATION),
                        text.data);
}

const char *brief_json(struct arena *arena, const struct node *value)
{
    return brief(arena, node_compact(arena, value));
}

/* Facts make one sentence, with semicolons between them. */
PRINTF_LIKE(2, 3) static void add_fact(struct text *facts, const char *format, ...)
{
    va_list arguments;

    text_add(facts, facts->size ? "; " : "");
    va_start(arguments, format);
    text_vprintf(facts, format, arguments);
    va_end(arguments);
}

static void add_count_fact(struct text *facts, const char *lead, struct count_range range, const char *unit)
{
    const char *plural = (range.max == UNBOUNDED ? range.min : range.max) == 1 ? "" : "s";

    if (range.min == range.max)
        add_fact(facts, "%sexactly %" PRIu64 " %s%s", lead, range.min, unit, plural);
    else if (range.min && range.max != UNBOUNDED)
        add_fact(facts, "%s%" PRIu64 " to %" PRIu64 " %s%s", lead, range.min, range.max, unit, plural);
    else if (range.min)
        add_fact(facts, "%sat least %" PRIu64 " %s%s", lead, range.min, unit, plural);
    else if (range.max != UNBOUNDED)
        add_fact(facts, "%sat most %" PRIu64 " %s%s", lead, range.max, unit, plural);
}

static void add_number_facts(struct text *facts, const char *lead, const struct number_facet *number)
{
    const struct bound *low = &number->minimum, *high = &number->maximum;
    bool is_closed_range = low->at.source && high->at.source && !low->exclusive && !high->exclusive;

    if (is_closed_range && compare_numbers(low->text, high->text) == 0) {
        add_fact(facts, "%salways %s", lead, low->text);
    } else if (is_closed_range) {
        add_fact(facts, "%sfrom %s to %s", lead, low->text, high->text);
    } else {
        if (low->at.source)
            add_fact(facts, "%s%s %s", lead, low->exclusive ? "above" : "at least", low->text);
        if (high->at.source)
            add_fact(facts, "%s%s %s", lead, high->exclusive ? "below" : "at most", high->text);
    }
    for (size_t i = 0; i < number->predicates.count; i++)
        add_fact(facts, "%s%s%s", lead, number->predicates.items[i].row->expectation,
                 number->predicates.items[i].argument);
}

static void add_string_facts(struct text *facts, const char *lead, const struct string_facet *string)
{
    add_count_fact(facts, lead, string->length, "code point");
    for (size_t i = 0; i < string->formats.count; i++)
        add_fact(facts, "%sin the format %s", lead, string->formats.items[i]->name);
    for (size_t i = 0; i < string->patterns.count; i++)
        add_fact(facts, "%smatches \"%s\"", lead, brief(facts->arena, string->patterns.items[i]->source));
}

static void add_scalar_facts(struct text *facts, const char *lead, const struct type *type)
{
    const struct node *values = type->values;

    if (type->kind == TYPE_NEVER || type->kind == TYPE_NULL)
        add_fact(facts, "%s%s", lead, type->kind == TYPE_NULL ? "always null" : "no value fits");
    else if (values && type->kind != TYPE_ENUM && values->children.count == 1)
        add_fact(facts, "%salways %s", lead, brief_json(facts->arena, values->children.items[0].value));
    else if (values && type->kind != TYPE_ENUM)
        add_fact(facts, "%sone of %s", lead, brief_json(facts->arena, values));
    else if (type->kind == TYPE_STRING)
        add_string_facts(facts, lead, &type->string);
    else if (type->kind == TYPE_INTEGER || type->kind == TYPE_NUMBER)
        add_number_facts(facts, lead, &type->number);
    else if (type->kind == TYPE_RAW && type->json_types == TENON_JSON_OBJECT)
        add_fact(facts, "%san object, as JSON text", lead);
}

/* Lists and maps can share a struct, so their constraints are told where they are used. */
static void add_value_facts(struct text *facts, const struct type *type)
{
    add_scalar_facts(facts, "", type);
    if (type->kind == TYPE_ARRAY) {
        add_count_fact(facts, "", type->array.count, type->array.unique ? "distinct item" : "item");
        if (type->array.unique && !is_limited(type->array.count))
            add_fact(facts, "no two items are equal");
        add_scalar_facts(facts, "each: ", type->array.items);
    }
}

static struct tenon_string compose(const struct node *description, struct text *facts)
{
    struct text prose = text_new(facts->arena);

    if (description)
        text_append(&prose, description->text.data, description->text.size);
    if (facts->data[0] >= 'a' && facts->data[0] <= 'z')
        facts->data[0] = (char)(facts->data[0] - 'a' + 'A');
    if (facts->size)
        text_printf(&prose, "%s%s.",
                    !prose.size                         ? ""
                    : prose.data[prose.size - 1] == '.' ? " "
                                                        : "\n",
                    facts->data);
    return text_string(&prose);
}

static bool declares_own_comment(const struct type *type)
{
    return type->c_name && type->kind != TYPE_ARRAY && type->kind != TYPE_NULLABLE;
}

struct tenon_string member_prose(struct arena *arena, const struct member *member)
{
    const struct type *type = member_value_type(member);
    const struct node *description = member->annotations.description;
    struct text facts = text_new(arena);

    if (member->annotations.deprecated)
        add_fact(&facts, "deprecated");
    if (member->key.data && !string_is(member->key, member->c_name))
        add_fact(&facts, "the key is %s", brief_json(arena, node_string(arena, member->key)));
    add_value_facts(&facts, type);
    if (member->fallback)
        add_fact(&facts, "%s%s if absent", facts.size ? "" : "holds ",
                 brief_json(arena, member->annotations.fallback));
    if (member->required && type != member->type && member->key.data)
        add_fact(&facts, "null unless %s", member->c_flag);
    if (declares_own_comment(type) && description == type->annotations.description)
        description = NULL;
    else if (description && description->text.size > LONGEST_REPEATED_DESCRIPTION && type->use_count > 1 &&
             description == type->annotations.description)
        description = node_text(arena, brief(arena, description->text));
    return compose(description, &facts);
}

struct tenon_string type_prose(struct arena *arena, const struct type *type)
{
    struct text facts = text_new(arena);

    add_value_facts(&facts, type);
    if (type->kind == TYPE_OBJECT)
        add_count_fact(&facts, "", type->object.count, "key");
    if (type->kind == TYPE_OBJECT && type->object.entry_value)
        add_scalar_facts(&facts, "each entry's value: ", type->object.entry_value);
    if (type->choice.discriminator.data)
        add_fact(&facts, "the key %s picks the branch",
                 brief_json(arena, node_string(arena, type->choice.discriminator)));
    return compose(type->annotations.description, &facts);
}

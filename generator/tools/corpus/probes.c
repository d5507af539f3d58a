#include "tools/corpus/probes.h"

#include <string.h>

#include "model/constraints.h"
#include "model/merge/survey.h"
#include "tools/corpus/scalars.h"

enum {
    VALUES_PER_PROBE = 4,
    PATTERN_DRAWS = 8,
    FORMAT_DRAWS = 64,
    FEWEST_ASSERTION_DRAWS = 16,
    MOST_ASSERTION_DRAWS = 48,
    MAX_CHECK_DEPTH = 2
};

struct prober {
    struct sampler *sampler;
    struct arena *arena;
    const struct type *type;
    unsigned json_types; /* that are worth probing: a key is only ever a string */
    unsigned depth;      /* in checks */
    probe_list probes;
};

static probe_list probe_at_depth(struct sampler *sampler, const struct type *type, unsigned json_types,
                                 unsigned depth);

static void add_value(struct arena *arena, node_list *list, const struct node *value)
{
    if (value)
        LIST_PUSH(arena, *list, value);
}

static node_list only(struct arena *arena, const struct node *value)
{
    node_list list = {0};

    add_value(arena, &list, value);
    return list;
}

static void add_valid(struct prober *prober, const char *about, node_list candidates)
{
    struct probe probe = {about, true, {0}};

    for (size_t i = 0; i < candidates.count && probe.values.count < VALUES_PER_PROBE; i++)
        if (fits(prober->sampler->auditor, prober->type, candidates.items[i]))
            add_value(prober->arena, &probe.values, candidates.items[i]);
    LIST_PUSH(prober->arena, prober->probes, probe);
}

static void add_edge(struct prober *prober, const char *keyword, node_list candidates)
{
    add_valid(prober, arena_printf(prober->arena, "%s: just within", keyword), candidates);
}

/* Keeps the candidates that break this keyword, or this cause if there is one, and nothing else. */
static void add_breaking(struct prober *prober, const char *keyword, const void *cause, const char *about,
                         node_list candidates)
{
    struct probe probe = {about ? about : keyword, false, {0}};

    for (size_t i = 0; i < candidates.count && probe.values.count < VALUES_PER_PROBE; i++) {
        struct audit audit = audit_value(prober->sampler->auditor, prober->type, candidates.items[i]);

        if (audit.count == VIOLATIONS_ONE &&
            (cause ? audit.first.cause == cause : strcmp(audit.first.keyword, keyword) == 0))
            add_value(prober->arena, &probe.values, candidates.items[i]);
    }
    LIST_PUSH(prober->arena, prober->probes, probe);
}

static void probe_values(struct prober *prober)
{
    const struct node *values = prober->type->values;
    node_list misses = {0};

    for (size_t i = 0; i < values->children.count; i++) {
        const struct node *value = values->children.items[i].value;
        node_list near =
            i < 8 || i + 1 == values->children.count ? near_misses(prober->arena, value) : (node_list){0};

        add_valid(prober, "enum: each value", only(prober->arena, value));
        for (size_t j = 0; j < near.count; j++)
            add_value(prober->arena, &misses, near.items[j]);
    }
    for (unsigned json_type = 1; json_type & TENON_JSON_ANY; json_type <<= 1)
        add_value(prober->arena, &misses, example_of_type(prober->arena, json_type));
    /* Two booleans, or null, leave nothing out. */
    if (prober->type->kind != TYPE_BOOLEAN || values->children.count < 2)
        add_breaking(prober, "enum", NULL, NULL, misses);
}

static node_list strings(struct prober *prober, uint64_t min, uint64_t max, const struct pattern *failing,
                         size_t draws)
{
    struct text_wish wish = {{.min = min, .max = max}, failing, draws};

    return string_candidates(prober->arena, &prober->type->string, wish, &prober->sampler->random);
}

static void probe_string(struct prober *prober)
{
    const struct string_facet *string = &prober->type->string;
    uint64_t min = string->length.min, max = string->length.max;

    if (min > 0) {
        add_edge(prober, "minLength", strings(prober, min, min, NULL, 2));
        add_breaking(prober, "minLength", NULL, NULL, strings(prober, min - 1, min - 1, NULL, 2));
    }
    if (max != UNBOUNDED) {
        add_edge(prober, "maxLength", strings(prober, max, max, NULL, 2));
        add_breaking(prober, "maxLength", NULL, NULL, strings(prober, max + 1, UNBOUNDED, NULL, 2));
    }
    for (size_t i = 0; i < string->patterns.count; i++) {
        const struct pattern *pattern = string->patterns.items[i];

        add_valid(prober, "pattern: a match",
                  strings(prober, min < max ? min + 1 : min, max, NULL, PATTERN_DRAWS));
        add_breaking(prober, "pattern", pattern, NULL, strings(prober, min, max, pattern, PATTERN_DRAWS));
        /* One that is not empty shows more of what the pattern is for. */
        if (min == 0 && max > 0 && prober->probes.items[prober->probes.count - 1].values.count)
            add_breaking(prober, "pattern", pattern, NULL, strings(prober, 1, max, pattern, PATTERN_DRAWS));
    }
    for (size_t i = 0; i < string->formats.count; i++)
        add_breaking(prober, "format", string->formats.items[i], NULL,
                     strings(prober, min, max, NULL, FORMAT_DRAWS));
}

static void probe_bound(struct prober *prober, const char *keyword, const struct bound *bound, int inward)
{
    if (!bound->text || (prober->type->values && !bound->at.source))
        return;
    add_edge(prober, keyword, numbers_near(prober->arena, prober->type, bound, inward));
    add_breaking(prober, keyword, NULL, NULL, numbers_near(prober->arena, prober->type, bound, -inward));
}

static void probe_number(struct prober *prober)
{
    const struct number_facet *number = &prober->type->number;
    node_list candidates = number_candidates(prober->arena, prober->type);

    probe_bound(prober, "minimum", &number->minimum, 1);
    probe_bound(prober, "maximum", &number->maximum, -1);
    for (size_t i = 0; i < number->predicates.count; i++)
        add_breaking(prober, keyword_of(number->predicates.items[i].constraint),
                     number->predicates.items[i].argument, NULL, candidates);
    if (prober->type->kind != TYPE_NUMBER)
        return;

    node_list fractions = only(prober->arena, example_of_type(prober->arena, TENON_JSON_FRACTION));

    for (size_t i = 0; i < candidates.count; i++)
        if (node_json_type(candidates.items[i]) == TENON_JSON_FRACTION)
            add_value(prober->arena, &fractions, candidates.items[i]);
    add_valid(prober, "type: a fraction", fractions);
}

/* Values of one kind to vary: the smallest, the fullest, and others where assertions interfere. */
static node_list starting_points(struct prober *prober, enum node_kind kind)
{
    const struct auditor *auditor = prober->sampler->auditor;
    size_t start = auditor->work_left;
    node_list points = {0};

    for (unsigned i = 0; i < (prober->type->assertions.count ? 8u : 2u) && is_within_share(auditor, start);
         i++) {
        const struct node *value = sample(prober->sampler, prober->type,
                                          i == 0   ? SAMPLE_SMALLEST
                                          : i == 1 ? SAMPLE_FULLEST
                                                   : SAMPLE_RANDOM);

        add_value(prober->arena, &points, value && value->kind == kind ? value : NULL);
    }
    return points;
}

static node_list resized_to(struct prober *prober, node_list points, uint64_t count)
{
    node_list list = {0};

    for (size_t i = 0; i < points.count; i++)
        add_value(prober->arena, &list, resized(prober->sampler, prober->type, points.items[i], count));
    return list;
}

/* Each point with that many children and one more, whatever the type says of it. */
static node_list with_extra_item(struct prober *prober, node_list points, size_t count)
{
    node_list full = resized_to(prober, points, count);

    for (size_t i = 0; i < full.count; i++)
        full.items[i] = with_child(prober->arena, full.items[i], count,
                                   example_of_type(prober->arena, TENON_JSON_INTEGER));
    return full;
}

static void probe_count(struct prober *prober, node_list points, struct count_range count,
                        const char *min_keyword, const char *max_keyword)
{
    const struct array_facet *array = &prober->type->array;

    if (count.min > 0) {
        add_edge(prober, min_keyword, resized_to(prober, points, count.min));
        add_breaking(prober, min_keyword, NULL, NULL, resized_to(prober, points, count.min - 1));
    }
    if (count.max != UNBOUNDED) {
        bool is_full_tuple =
            prober->type->kind == TYPE_TUPLE && !array->items && count.max == array->prefix.count;

        add_edge(prober, max_keyword, resized_to(prober, points, count.max));
        add_breaking(prober, max_keyword, NULL, NULL,
                     is_full_tuple ? with_extra_item(prober, points, array->prefix.count)
                                   : resized_to(prober, points, count.max + 1));
    }
}

static void probe_array(struct prober *prober)
{
    const struct array_facet *array = &prober->type->array;
    node_list points = starting_points(prober, NODE_ARRAY);

    probe_count(prober, points, array->count, "minItems", "maxItems");
    if (!array->items && array->count.max > array->prefix.count)
        add_breaking(prober, "items", NULL, NULL, with_extra_item(prober, points, array->prefix.count));
    if (array->unique && array->count.max > 1) {
        size_t count = array->count.min > 2 ? (size_t)array->count.min : 2;
        node_list repeats = resized_to(prober, points, count - 1);

        for (size_t i = 0; i < repeats.count; i++)
            repeats.items[i] = with_child(prober->arena, repeats.items[i], count - 1,
                                          repeats.items[i]->children.items[0].value);
        add_breaking(prober, "uniqueItems", NULL, NULL, repeats);
    }
}

static node_list with_each_key(struct prober *prober, node_list points, node_list keys)
{
    node_list list = {0};

    for (size_t i = 0; i < keys.count; i++) {
        const struct key_class *class =
            keys.items[i]->kind == NODE_STRING ? class_of_key(prober->type, keys.items[i]->text) : NULL;
        const struct node *value = class ? sample(prober->sampler, class->type, SAMPLE_SMALLEST)
                                         : example_of_type(prober->arena, TENON_JSON_INTEGER);

        for (size_t j = 0; value && keys.items[i]->kind == NODE_STRING && j < points.count; j++)
            add_value(prober->arena, &list,
                      with_key(prober->arena, points.items[j], keys.items[i]->text, value));
    }
    return list;
}

static void probe_keys(struct prober *prober, node_list points)
{
    static const char *const strangers[] = {"unexpected", "Unexpected key!", "0", ""};
    const struct object_facet *object = &prober->type->object;
    node_list keys = {0};

    for (size_t i = 0; i < COUNT_OF(strangers); i++)
        add_value(prober->arena, &keys, node_text(prober->arena, strangers[i]));
    if (!object->classes.count || object->classes.items[object->classes.count - 1].pattern)
        add_breaking(prober, "additionalProperties", NULL, NULL, with_each_key(prober, points, keys));

    probe_list names =
        object->names ? probe_at_depth(prober->sampler, object->names, TENON_JSON_STRING, MAX_CHECK_DEPTH)
                      : (probe_list){0};

    for (size_t i = 0; i < names.count; i++) {
        node_list candidates = with_each_key(prober, points, names.items[i].values);
        const char *about = arena_printf(prober->arena, "propertyNames: %s", names.items[i].about);

        if (names.items[i].is_valid)
            add_valid(prober, about, candidates);
        else
            add_breaking(prober, "propertyNames", NULL, about, candidates);
    }
}

static void probe_object(struct prober *prober)
{
    const struct object_facet *object = &prober->type->object;
    node_list points = starting_points(prober, NODE_OBJECT);

    for (size_t i = 0; i < object->members.count && prober->sampler->auditor->work_left; i++) {
        const struct member *member = &object->members.items[i];
        node_list lacking = {0};

        for (size_t j = 0; member->required && j < points.count; j++)
            add_value(
                prober->arena, &lacking,
                without_child(prober->arena, points.items[j], position_of_key(points.items[j], member->key)));
        if (member->required)
            add_breaking(prober, "required", NULL,
                         arena_printf(prober->arena, "required: %s", member->key.data), lacking);
    }
    probe_keys(prober, points);
    probe_count(prober, points, object->count, "minProperties", "maxProperties");
}

/* Raw JSON is described by checks alone, so their constraints are probed as if they were its own. */
static void probe_operand(struct prober *prober, const struct assertion *assertion,
                          const struct type *operand)
{
    probe_list inner = probe_at_depth(prober->sampler, operand, prober->json_types, prober->depth + 1);

    for (size_t i = 0; i < inner.count; i++) {
        if (inner.items[i].is_valid)
            add_valid(prober, inner.items[i].about, inner.items[i].values);
        else
            add_breaking(prober, assertion_keyword(assertion->kind), assertion, inner.items[i].about,
                         inner.items[i].values);
    }
}

/* Every other one is drawn towards the first operand: what not forbids, or what makes an if hold. */
static const struct node *draw_near(struct prober *prober, const struct assertion *assertion, unsigned turn)
{
    struct sampler *sampler = prober->sampler;
    bool is_small = turn < 2;
    const struct node *own =
        is_small ? sample(sampler, prober->type, SAMPLE_SMALLEST) : sample_unchecked(sampler, prober->type);

    return turn % 2 ? own
                    : overlay(sampler, prober->type, own,
                              sample(sampler, assertion->operands.items[0],
                                     is_small ? SAMPLE_SMALLEST : SAMPLE_RANDOM));
}

/* Values that meet the assertion or break it alone. It stops early once it has both. */
static node_list draw_around(struct prober *prober, const struct assertion *assertion)
{
    struct auditor *auditor = prober->sampler->auditor;
    size_t start = auditor->work_left;
    node_list candidates = {0};
    bool is_met = false, is_broken = false;

    for (unsigned i = 0; i < (is_met && is_broken ? FEWEST_ASSERTION_DRAWS : MOST_ASSERTION_DRAWS) &&
                         is_within_share(auditor, start);
         i++) {
        const struct node *value = draw_near(prober, assertion, i);

        if (!value)
            continue;

        struct audit audit = audit_value(auditor, prober->type, value);
        bool breaks_it = audit.count == VIOLATIONS_ONE && audit.first.cause == assertion;

        is_met |= audit.count == VIOLATIONS_NONE;
        is_broken |= breaks_it;
        if (breaks_it || audit.count == VIOLATIONS_NONE)
            add_value(prober->arena, &candidates, value);
    }
    return candidates;
}

static void probe_assertion(struct prober *prober, const struct assertion *assertion)
{
    const char *keyword = assertion_keyword(assertion->kind);

    if (assertion->kind == TENON_ASSERT_ALL_OF &&
        (prober->type->kind == TYPE_RAW || prober->type->kind == TYPE_CHECK) &&
        prober->depth < MAX_CHECK_DEPTH) {
        probe_operand(prober, assertion, assertion->operands.items[0]);
        return;
    }

    node_list candidates = draw_around(prober, assertion);

    add_valid(prober, arena_printf(prober->arena, "%s: met", keyword), candidates);
    add_breaking(prober, keyword, assertion, NULL, candidates);
}

static probe_list probe_at_depth(struct sampler *sampler, const struct type *type, unsigned json_types,
                                 unsigned depth)
{
    struct prober prober = {sampler, sampler->arena, type, json_types, depth, {0}};
    unsigned described = type->kind == TYPE_CHECK ? type->json_types & locally_constrained_types(type->origin)
                                                  : type->json_types;

    described &= json_types;
    if (type->values)
        probe_values(&prober);
    if (type->values || type->kind == TYPE_RAW || type->choice.branches.count)
        described = 0;
    if (described & TENON_JSON_STRING)
        probe_string(&prober);
    if (described & TENON_JSON_NUMBER)
        probe_number(&prober);
    if (described & TENON_JSON_ARRAY)
        probe_array(&prober);
    if (described & TENON_JSON_OBJECT)
        probe_object(&prober);
    if (type->kind == TYPE_BOOLEAN && !type->values)
        add_valid(&prober, "type: true", only(sampler->arena, node_boolean(sampler->arena, true)));
    for (size_t i = 0; i < type->assertions.count && sampler->auditor->work_left; i++)
        probe_assertion(&prober, &type->assertions.items[i]);
    return prober.probes;
}

probe_list probe_constraints(struct sampler *sampler, const struct type *type)
{
    return probe_at_depth(sampler, type, TENON_JSON_ANY, 0);
}

/* A fraction beside a valid integer breaks no bound, so it shows the type alone. */
static const struct node *fraction_within(struct sampler *sampler, const struct type *type)
{
    const struct node *valid =
        sample(sampler, type->kind == TYPE_NULLABLE ? type->inner : type, SAMPLE_SMALLEST);
    node_list near =
        valid && valid->kind == NODE_NUMBER ? near_misses(sampler->arena, valid) : (node_list){0};

    return near.count && node_json_type(near.items[near.count - 1]) == TENON_JSON_FRACTION
               ? near.items[near.count - 1]
               : example_of_type(sampler->arena, TENON_JSON_FRACTION);
}

probe_list probe_json_types(struct sampler *sampler, const struct type *type)
{
    probe_list probes = {0};

    for (unsigned json_type = 1; json_type & TENON_JSON_ANY; json_type <<= 1) {
        bool is_fraction = json_type == TENON_JSON_FRACTION;

        if ((type->json_types & json_type) || (is_fraction && !(type->json_types & TENON_JSON_INTEGER)))
            continue;

        const struct node *value =
            is_fraction ? fraction_within(sampler, type) : example_of_type(sampler->arena, json_type);
        struct probe probe = {arena_printf(sampler->arena, "type: %s",
                                           is_fraction ? "a fraction" : node_kind_name(value->kind)),
                              false, only(sampler->arena, value)};

        LIST_PUSH(sampler->arena, probes, probe);
    }
    return probes;
}

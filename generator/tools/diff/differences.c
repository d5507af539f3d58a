/* How two types differ in their own keywords. */
#include "tools/diff/comparison.h"

#include "model/constraints.h"
#include "model/merge/facets.h"
#include "model/values.h"
#include "pattern/draw.h"

struct lister {
    struct comparison *comparison;
    struct arena *arena;
    const struct type *const *types;
    difference_list list;
};

static struct difference *add(struct lister *lister, const char *code, bool older_more, bool newer_more,
                              const char *message)
{
    LIST_PUSH(
        lister->arena, lister->list,
        (struct difference){.message = message, .code = code, .may_accept_more = {older_more, newer_more}});
    return &lister->list.items[lister->list.count - 1];
}

/* Something that only one side has. A constraint makes that side accept less, and a permission more. */
static struct difference *add_one_sided(struct lister *lister, enum age has_it, bool constrains,
                                        const char *code, const char *what)
{
    const char *message =
        arena_printf(lister->arena, "%s was %s", what, has_it == OLDER ? "removed" : "added");

    return add(lister, code, (has_it == OLDER) != constrains, (has_it == NEWER) != constrains, message);
}

/* The argument is NULL for a keyword that needs none. */
static void add_constraint(struct lister *lister, enum age has_it, enum tenon_constraint constraint,
                           const char *argument)
{
    const struct tenon_constraint_row *row = &tenon_constraints[constraint];

    add_one_sided(lister, has_it, true, row->code,
                  argument ? arena_printf(lister->arena, "%s %s", row->keyword, argument) : row->keyword);
}

static void add_limit(struct lister *lister, enum tenon_constraint limit, const char *older,
                      const char *newer, bool older_more)
{
    if (!older || !newer)
        add_constraint(lister, older ? OLDER : NEWER, limit, older ? older : newer);
    else
        add(lister, tenon_constraints[limit].code, older_more, !older_more,
            arena_printf(lister->arena, "%s went from %s to %s", keyword_of(limit), older, newer));
}

static const char *spell_count(struct arena *arena, uint64_t count, uint64_t none)
{
    return count == none ? NULL : arena_printf(arena, "%" PRIu64, count);
}

static void compare_counts(struct lister *lister, struct count_range older, struct count_range newer,
                           enum tenon_constraint min, enum tenon_constraint max)
{
    struct arena *arena = lister->arena;

    if (older.min != newer.min)
        add_limit(lister, min, spell_count(arena, older.min, 0), spell_count(arena, newer.min, 0),
                  older.min < newer.min);
    if (older.max != newer.max)
        add_limit(lister, max, spell_count(arena, older.max, UNBOUNDED),
                  spell_count(arena, newer.max, UNBOUNDED), older.max > newer.max);
}

/* Whether no string of this facet can fail the pattern. */
static bool implies_pattern(struct arena *arena, const struct string_facet *string,
                            const struct pattern *pattern)
{
    struct string_wish wish = {string->patterns.items, string->patterns.count, pattern, string->length.min,
                               string->length.max};
    struct tenon_string found;
    uint64_t random = 0;

    for (size_t i = 0; i < string->patterns.count; i++)
        if (string_equal(string->patterns.items[i]->source, pattern->source))
            return true;
    return draw_string(arena, &wish, &random, &found) == DRAW_IMPOSSIBLE;
}

static void compare_string(struct lister *lister, enum age age)
{
    const struct string_facet *own = &lister->types[age]->string,
                              *other = &lister->types[other_age(age)]->string;

    for (size_t i = 0; i < own->patterns.count; i++)
        if (!implies_pattern(lister->arena, other, own->patterns.items[i]))
            add_constraint(lister, age, TENON_CONSTRAINT_PATTERN, own->patterns.items[i]->source.data);
    for (size_t i = 0; i < own->formats.count; i++) {
        bool is_shared = false;

        for (size_t j = 0; j < other->formats.count; j++)
            is_shared |= own->formats.items[i] == other->formats.items[j];
        if (!is_shared)
            add_constraint(lister, age, TENON_CONSTRAINT_FORMAT, own->formats.items[i]->name);
    }
}

/* Whether no number of this type can fail the predicate. */
static bool implies_predicate(const struct type *type, const struct tenon_predicate *predicate)
{
    bool is_implied = type->kind == TYPE_INTEGER && meets_predicate("1", predicate);

    for (size_t i = 0; i < type->number.predicates.count; i++)
        is_implied |= type->number.predicates.items[i].constraint == predicate->constraint &&
                      meets_predicate(type->number.predicates.items[i].argument, predicate);
    return is_implied && predicate->constraint == TENON_CONSTRAINT_MULTIPLE_OF;
}

static void compare_predicates(struct lister *lister, enum age age)
{
    const struct number_facet *own = &lister->types[age]->number;

    for (size_t i = 0; i < own->predicates.count; i++) {
        const struct tenon_predicate *predicate = &own->predicates.items[i];

        if (TENON_SET_OF(predicate->constraint) & DIFF_HANDLES &&
            !implies_predicate(lister->types[other_age(age)], predicate))
            add_constraint(lister, age, predicate->constraint, predicate->argument);
    }
}

static const char *spell_bound(struct arena *arena, const struct bound *bound)
{
    return bound->exclusive ? arena_printf(arena, "%s (exclusive)", bound->text) : bound->text;
}

static bool is_looser(const struct bound *bound, const struct bound *other, int direction)
{
    struct bound limit = {.text = other->text, .exclusive = other->exclusive && !bound->exclusive};

    return other->text && (!bound->text || !meets_bound(bound->text, &limit, direction));
}

static void compare_bound(struct lister *lister, enum tenon_constraint limit, const struct bound *older,
                          const struct bound *newer, int direction)
{
    /* Between an integer and a number, the range of the C type is part of the change of type. */
    if (lister->types[OLDER]->kind != lister->types[NEWER]->kind && !older->at.source && !newer->at.source)
        return;
    if (is_looser(older, newer, direction) || is_looser(newer, older, direction))
        add_limit(lister, limit, spell_bound(lister->arena, older), spell_bound(lister->arena, newer),
                  is_looser(older, newer, direction));
}

static void compare_members(struct lister *lister, enum age age)
{
    const struct type *own = lister->types[age], *other = lister->types[other_age(age)];
    struct auditor *auditor = lister->comparison->sides[other_age(age)].sampler->auditor;

    for (size_t i = 0; i < own->object.members.count; i++) {
        const struct member *member = &own->object.members.items[i],
                            *twin = member_named(auditor, other, member->key);

        if (member->required && !(twin && twin->required))
            add(lister, tenon_schema_mismatch, age == NEWER, age == OLDER,
                age == NEWER ? "the member is now required" : "the member is no longer required")
                ->key = member->key;
        if (!twin && member->type && !member->type->is_empty && !class_of_key(other, member->key))
            add_one_sided(lister, age, false, tenon_schema_mismatch, "the member")->key = member->key;
    }
}

const struct key_class *matching_class(const struct type *other, const struct key_class *class)
{
    for (size_t i = 0; i < other->object.classes.count; i++) {
        const struct key_class *twin = &other->object.classes.items[i];

        if (twin->pattern && class->pattern ? string_equal(twin->pattern->source, class->pattern->source)
                                            : twin->pattern == class->pattern)
            return twin;
    }
    return NULL;
}

static void compare_classes(struct lister *lister, enum age age)
{
    const struct type *own = lister->types[age], *other = lister->types[other_age(age)];

    for (size_t i = 0; i < own->object.classes.count; i++) {
        const struct key_class *class = &own->object.classes.items[i];

        if (matching_class(other, class))
            continue;

        const char *what =
            class->pattern ? arena_printf(lister->arena, "patternProperties %s", class->pattern->source.data)
                           : "room for undeclared keys";

        /* A pattern also constrains keys that the other side takes in some other way. */
        add_one_sided(lister, age, false, NULL, what)->may_accept_more[other_age(age)] =
            class->pattern && (other->object.classes.count || other->object.members.count);
    }
}

static void compare_object(struct lister *lister)
{
    const struct object_facet *older = &lister->types[OLDER]->object, *newer = &lister->types[NEWER]->object;

    for (enum age age = OLDER; age <= NEWER; age++) {
        compare_members(lister, age);
        compare_classes(lister, age);
    }
    compare_counts(lister, older->count, newer->count, TENON_CONSTRAINT_MIN_PROPERTIES,
                   TENON_CONSTRAINT_MAX_PROPERTIES);
    if (!older->names != !newer->names)
        add_one_sided(lister, older->names ? OLDER : NEWER, true, NULL, "propertyNames");
    else if (older->names && !are_alike(lister->comparison, older->names, newer->names))
        add(lister, NULL, true, true, "propertyNames changed");
}

static uint64_t most_items(const struct array_facet *array)
{
    return array->items || array->count.max < array->prefix.count ? array->count.max : array->prefix.count;
}

static void compare_array(struct lister *lister)
{
    const struct array_facet *older = &lister->types[OLDER]->array, *newer = &lister->types[NEWER]->array;
    struct count_range counts[] = {{.min = older->count.min, .max = most_items(older)},
                                   {.min = newer->count.min, .max = most_items(newer)}};

    compare_counts(lister, counts[OLDER], counts[NEWER], TENON_CONSTRAINT_MIN_ITEMS,
                   TENON_CONSTRAINT_MAX_ITEMS);
    if (older->unique != newer->unique)
        add_constraint(lister, older->unique ? OLDER : NEWER, TENON_CONSTRAINT_UNIQUE_ITEMS, NULL);
}

static bool are_alike_assertions(struct comparison *comparison, const struct assertion *older,
                                 const struct assertion *newer)
{
    bool are_same = older->kind == newer->kind && string_equal(older->key, newer->key) &&
                    older->count.min == newer->count.min && older->count.max == newer->count.max &&
                    older->operands.count == newer->operands.count;

    for (size_t i = 0; are_same && i < older->operands.count; i++)
        are_same = are_alike(comparison, older->operands.items[i], newer->operands.items[i]);
    return are_same;
}

static void compare_assertions(struct lister *lister, enum age age)
{
    const struct type *own = lister->types[age], *other = lister->types[other_age(age)];

    for (size_t i = 0; i < own->assertions.count; i++) {
        const struct assertion *assertion = &own->assertions.items[i];
        bool is_shared = false;

        for (size_t j = 0; j < other->assertions.count && !is_shared; j++) {
            const struct assertion *twin = &other->assertions.items[(i + j) % other->assertions.count];

            is_shared = are_alike_assertions(lister->comparison, age == OLDER ? assertion : twin,
                                             age == OLDER ? twin : assertion);
        }
        if (!is_shared)
            add(lister, NULL, age == NEWER, age == OLDER,
                arena_printf(lister->arena, "%s %s check differs", age == OLDER ? "the old" : "the new",
                             assertion_keyword(assertion->kind)));
    }
}

/* Where a side lists its values, each can simply be tried on the other. */
static void compare_listed_values(struct lister *lister, enum age age)
{
    const struct type *own = lister->types[age], *other = lister->types[other_age(age)];
    struct table set = {0};

    if (!own->values) {
        add_one_sided(lister, other_age(age), true, NULL, "the list of allowed values");
        return;
    }
    for (size_t i = 0; other->values && i < other->values->children.count; i++)
        add_to_set(lister->arena, &set, other->values->children.items[i].value);
    for (size_t i = 0; i < own->values->children.count; i++) {
        const struct node *value = own->values->children.items[i].value;

        if (other->values ? !is_in_set(lister->arena, &set, value)
                          : !fits(lister->comparison->sides[other_age(age)].sampler->auditor, other, value))
            add_one_sided(
                lister, age, false, NULL,
                arena_printf(lister->arena, "the value %s", node_compact(lister->arena, value).data))
                ->value = value;
    }
}

bool takes_everything(const struct type *type)
{
    return type->kind == TYPE_RAW && !type->values && type->assertions.count == 0;
}

static void compare_facets(struct lister *lister)
{
    const struct type *older = lister->types[OLDER], *newer = lister->types[NEWER];
    unsigned shared = older->json_types & newer->json_types;

    if ((older->kind == TYPE_RAW) != (newer->kind == TYPE_RAW)) {
        add(lister, NULL, !takes_everything(newer), !takes_everything(older),
            older->kind == TYPE_RAW ? "raw JSON became a typed value" : "a typed value became raw JSON");
        return;
    }
    if (older->kind == TYPE_RAW)
        return;
    compare_counts(lister, older->string.length, newer->string.length, TENON_CONSTRAINT_MIN_LENGTH,
                   TENON_CONSTRAINT_MAX_LENGTH);
    compare_bound(lister, TENON_CONSTRAINT_MINIMUM, &older->number.minimum, &newer->number.minimum, 1);
    compare_bound(lister, TENON_CONSTRAINT_MAXIMUM, &older->number.maximum, &newer->number.maximum, -1);
    for (enum age age = OLDER; age <= NEWER; age++) {
        compare_string(lister, age);
        compare_predicates(lister, age);
    }
    if (shared & TENON_JSON_OBJECT)
        compare_object(lister);
    if (shared & TENON_JSON_ARRAY)
        compare_array(lister);
}

static void compare_unhandled(struct lister *lister)
{
    tenon_constraint_set older = lister->types[OLDER]->constraints & ~DIFF_HANDLES,
                         newer = lister->types[NEWER]->constraints & ~DIFF_HANDLES, either = older | newer;

    for (const char *keyword; (keyword = take_keyword(&either));)
        add(lister, NULL, newer != 0, older != 0,
            arena_printf(lister->arena, "%s cannot be compared", keyword));
}

difference_list list_assertion_differences(struct comparison *comparison, const struct type *const types[2])
{
    struct lister lister = {comparison, comparison->arena, types, {0}};

    compare_assertions(&lister, OLDER);
    compare_assertions(&lister, NEWER);
    return lister.list;
}

difference_list list_differences(struct comparison *comparison, const struct type *const types[2])
{
    struct lister lister = {comparison, comparison->arena, types,
                            list_assertion_differences(comparison, types)};
    bool has_values = types[OLDER]->values || types[NEWER]->values;

    compare_unhandled(&lister);
    if (has_values) {
        compare_listed_values(&lister, OLDER);
        compare_listed_values(&lister, NEWER);
    }
    /* The values of a stored type have been sifted by its facets already. */
    if (!has_values || types[OLDER]->kind == TYPE_CHECK)
        compare_facets(&lister);
    return lister.list;
}

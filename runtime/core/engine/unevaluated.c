/*
 * unevaluatedProperties and unevaluatedItems. Instead of every walk keeping annotations, the checks that
 * apply to the value are collected here, and each key or item is then held against them.
 */
#include "engine/trial.h"
#include "engine/violation.h"
#include "tenon/gen/pattern.h"

/* A slot on the scratch. */
union applied_check {
    const struct tenon_type *type;
    unsigned char size[TENON_ALIGNMENT];
};

struct applied_checks {
    const struct tenon_assertion *assertion; /* the one that asks */
    char *at;
    const union applied_check *checks; /* the latest first */
    size_t count;
    bool evaluate_all; /* one of them has the same keyword */
};

static bool collect_check(struct tenon_walk *walk, struct applied_checks *applied,
                          const struct tenon_type *type);

static bool collect_if_passing(struct tenon_walk *walk, struct applied_checks *applied,
                               const struct tenon_type *type, bool *passes)
{
    enum tenon_fit fit = tenon_try(walk, applied->at, type);

    *passes = fit == TENON_FIT_WHOLE;
    return *passes ? collect_check(walk, applied, type) : fit != TENON_FIT_UNKNOWN;
}

static bool collect_operands(struct tenon_walk *walk, struct applied_checks *applied,
                             const struct tenon_assertion *assertion)
{
    const struct tenon_type *const *operands = assertion->operands;
    bool goes_on = true, passes;
    char *value = NULL;

    switch (assertion->kind) {
    case TENON_ASSERT_ALL_OF:
        for (uint32_t i = 0; goes_on && i < assertion->operand_count; i++)
            goes_on = collect_check(walk, applied, operands[i]);
        return goes_on;
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_ONE_OF:
        for (uint32_t i = 0; goes_on && i < assertion->operand_count; i++)
            goes_on = collect_if_passing(walk, applied, operands[i], &passes);
        return goes_on;
    case TENON_ASSERT_IF:
        return collect_if_passing(walk, applied, operands[0], &passes) &&
               collect_check(walk, applied, operands[passes ? 1 : 2]);
    case TENON_ASSERT_DEPENDENT:
        if (*applied->at == '{' && !tenon_find_value(walk, applied->at, assertion->key, &value))
            return false;
        return !value || collect_check(walk, applied, operands[0]);
    default:
        applied->evaluate_all |=
            assertion != applied->assertion && assertion->kind == applied->assertion->kind;
        return true;
    }
}

static bool collect_check(struct tenon_walk *walk, struct applied_checks *applied,
                          const struct tenon_type *type)
{
    union applied_check *slot;

    if (!tenon_spend_work(walk->judgement, applied->count))
        return false;
    for (size_t i = 0; i < applied->count; i++)
        if (applied->checks[i].type == type)
            return true;
    if (!(slot = (union applied_check *)tenon_push_zeroed(walk, sizeof *slot)))
        return false;
    slot->type = type;
    applied->checks = slot;
    applied->count++;
    for (uint32_t i = 0; i < type->assertion_count; i++)
        if (!collect_operands(walk, applied, &type->assertions[i]))
            return false;
    return true;
}

static bool evaluates_key(const struct tenon_type *type, struct tenon_string key)
{
    const struct tenon_object_rules *rules = type->object;
    const struct tenon_member *member = rules ? tenon_find_member(rules, key) : NULL;

    if (member && member->type)
        return true;
    for (uint32_t i = 0; rules && i < rules->class_count; i++)
        if (rules->classes[i].pattern ? tenon_pattern_matches(rules->classes[i].pattern, key.data, key.size)
                                      : !type->implicit_properties)
            return true;
    return false;
}

/* False, too, if the walk has been halted. */
static bool evaluates_item(struct tenon_walk *walk, const struct tenon_type *type, struct tenon_spot item)
{
    if (type->array && (item.path->size < type->array->prefix_count || !type->implicit_items))
        return true;
    for (uint32_t i = 0; i < type->assertion_count && !tenon_is_halted(walk); i++)
        if (type->assertions[i].kind == TENON_ASSERT_CONTAINS &&
            tenon_try(walk, item.at, type->assertions[i].operands[0]) == TENON_FIT_WHOLE)
            return true;
    return false;
}

/* Takes a member's value or an item. */
static char *walk_unless_evaluated(struct tenon_walk *walk, const struct applied_checks *applied,
                                   struct tenon_spot spot)
{
    const struct tenon_type *operand = applied->assertion->operands[0];
    struct tenon_string key = {spot.path->key, spot.path->size};
    bool evaluated = false;

    for (size_t i = 0; i < applied->count && !evaluated; i++)
        evaluated = key.data ? evaluates_key(applied->checks[i].type, key)
                             : evaluates_item(walk, applied->checks[i].type, spot);
    if (tenon_is_halted(walk))
        return NULL;
    if (evaluated)
        return tenon_skip_value(&walk->reader, spot.at);
    if (operand->json_types)
        return tenon_walk_value(walk, spot, operand, NULL);
    return key.data ? tenon_skip_mismatch(walk, spot, "unevaluatedProperties",
                                          "expected only keys that the schema declares")
                    : tenon_skip_mismatch(walk, spot, "unevaluatedItems", TENON_NO_ITEM_MESSAGE);
}

static bool check_the_rest(struct tenon_walk *walk, const struct applied_checks *applied,
                           struct tenon_spot spot)
{
    struct tenon_reader *reader = &walk->reader;
    char close = *spot.at == '{' ? '}' : ']', *at = tenon_enter(reader, spot.at);

    for (size_t index = 0; at && *at != close; index++) {
        struct tenon_string key = {NULL, index};

        if (close == '}' && !(at = tenon_read_key(reader, at, &key)))
            return false;

        struct tenon_path path = {spot.path, key.data, key.size, true};

        at = tenon_advance(reader, walk_unless_evaluated(walk, applied, tenon_spot_at(at, &path)), close);
    }
    return tenon_leave(reader, at) && tenon_rewind(walk, spot.at);
}

bool tenon_check_unevaluated(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *owner,
                             const struct tenon_assertion *assertion)
{
    struct applied_checks applied = {assertion, spot.at, NULL, 0, false};
    unsigned char *high = walk->judgement->memory.high;

    if (*spot.at != (assertion->kind == TENON_ASSERT_UNEVALUATED_PROPERTIES ? '{' : '['))
        return true;
    if (!collect_check(walk, &applied, owner) ||
        (!applied.evaluate_all && !check_the_rest(walk, &applied, spot)))
        return false;
    walk->judgement->memory.high = high;
    return true;
}

/* The keywords that check a value's text and store nothing. */
#include "engine/trial.h"
#include "engine/violation.h"

static bool check_all_of(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_assertion *all)
{
    for (uint32_t i = 0; i < all->operand_count; i++)
        if (!tenon_recheck(walk, spot, all->operands[i]))
            return false;
    return true;
}

/* How the alternatives of an anyOf or oneOf fared, and the last of those that were candidates or well formed.
 */
struct alternatives_tally {
    uint32_t candidate_count, formed_count, passed_count;
    const struct tenon_type *candidate, *formed;
};

static bool may_fit(struct tenon_walk *walk, char *at, const struct tenon_type *operand)
{
    return operand->json_types & tenon_json_types_of(*at) && !tenon_has_wrong_tag(walk, at, operand);
}

/* Listing an object's keys pays only if tags leave two alternatives to choose from. */
static uint64_t keys_if_they_help(struct tenon_walk *walk, char *at, const struct tenon_assertion *assertion)
{
    uint32_t count = 0;

    for (uint32_t i = 0; *at == '{' && i < assertion->operand_count && count < 2; i++)
        count += may_fit(walk, at, assertion->operands[i]);
    return count == 2 ? tenon_key_bits(walk, at) : TENON_UNKNOWN_KEYS;
}

static bool try_alternatives(struct tenon_walk *walk, char *at, const struct tenon_assertion *assertion,
                             struct alternatives_tally *tally)
{
    uint32_t enough = assertion->kind == TENON_ASSERT_ONE_OF ? 2 : 1;
    uint64_t keys = keys_if_they_help(walk, at, assertion);

    for (uint32_t i = 0; i < assertion->operand_count && tally->passed_count < enough; i++) {
        const struct tenon_type *operand = assertion->operands[i];
        enum tenon_fit fit;

        if (!(operand->json_types & tenon_json_types_of(*at)))
            continue;
        fit = tenon_has_wrong_keys(keys, operand) ? TENON_FIT_NONE : tenon_try(walk, at, operand);
        if (fit == TENON_FIT_UNKNOWN)
            return false;
        tally->candidate = operand;
        tally->candidate_count++;
        tally->passed_count += fit == TENON_FIT_WHOLE;
        if (fit == TENON_FIT_STRUCTURE) {
            tally->formed = operand;
            tally->formed_count++;
        }
    }
    return true;
}

static bool report_overlap(struct tenon_walk *walk, struct tenon_spot spot)
{
    return tenon_mismatch(walk, spot, "oneOf", "expected a value that fits only one of the alternatives");
}

/* The union will see to it that one alternative fits. So the last that may is tried only if another does. */
static bool check_overlap(struct tenon_walk *walk, struct tenon_spot spot,
                          const struct tenon_assertion *one_of)
{
    uint64_t keys = keys_if_they_help(walk, spot.at, one_of);
    const struct tenon_type *waiting = NULL;
    uint32_t passed_count = 0;

    for (uint32_t i = 0; i < one_of->operand_count && passed_count < 2; i++) {
        if (tenon_has_wrong_keys(keys, one_of->operands[i]) || !may_fit(walk, spot.at, one_of->operands[i]))
            continue;
        passed_count += waiting && tenon_try(walk, spot.at, waiting) == TENON_FIT_WHOLE;
        waiting = one_of->operands[i];
    }
    if (passed_count == 1)
        passed_count += tenon_try(walk, spot.at, waiting) == TENON_FIT_WHOLE;
    return !tenon_is_halted(walk) && (passed_count < 2 || report_overlap(walk, spot));
}

static bool check_alternatives(struct tenon_walk *walk, struct tenon_spot spot,
                               const struct tenon_assertion *assertion, const char **unmet)
{
    const char *keyword = assertion->kind == TENON_ASSERT_ONE_OF ? "oneOf" : "anyOf";
    struct alternatives_tally tally = {0, 0, 0, NULL, NULL};

    if (assertion->is_distributed && !tenon_is_edition_1(walk->judgement))
        return check_overlap(walk, spot, assertion);
    if (!try_alternatives(walk, spot.at, assertion, &tally) || tenon_is_halted(walk))
        return false;
    if (tally.passed_count)
        return tally.passed_count == 1 || report_overlap(walk, spot);
    if (unmet) {
        *unmet = keyword;
        return true;
    }
    if (walk->quiet && tally.formed_count == 1) {
        walk->violations++;
        return true;
    }
    if (!walk->quiet && (tally.formed_count == 1 || tally.candidate_count == 1))
        return tenon_recheck(walk, spot, tally.formed ? tally.formed : tally.candidate);
    return tenon_mismatch(walk, spot, keyword, TENON_NO_BRANCH_MESSAGE);
}

static bool check_not(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *operand)
{
    enum tenon_fit fit = tenon_try(walk, spot.at, operand);

    if (fit == TENON_FIT_WHOLE)
        return tenon_mismatch(walk, spot, "not", "expected a value that \"not\" does not rule out");
    return fit != TENON_FIT_UNKNOWN;
}

static bool check_if(struct tenon_walk *walk, struct tenon_spot spot,
                     const struct tenon_type *const *operands)
{
    enum tenon_fit fit = tenon_try(walk, spot.at, operands[0]);

    return fit != TENON_FIT_UNKNOWN && tenon_recheck(walk, spot, operands[fit == TENON_FIT_WHOLE ? 1 : 2]);
}

static bool only_requires_keys(const struct tenon_type *type)
{
    if (!type->object || type->assertion_count || type->object->class_count != 1 ||
        !type->implicit_properties)
        return false;
    for (uint32_t i = 0; i < type->object->member_count; i++)
        if (type->object->members[i].type)
            return false;
    return true;
}

static bool check_dependent(struct tenon_walk *walk, struct tenon_spot spot,
                            const struct tenon_assertion *dependent)
{
    const struct tenon_type *operand = dependent->operands[0];
    char *value = NULL;
    bool goes_on;

    if (*spot.at == '{' && !tenon_find_value(walk, spot.at, dependent->key, &value))
        return false;
    if (!value)
        return true;
    if (!(operand->json_types & TENON_JSON_OBJECT))
        return tenon_mismatch(walk, spot, "dependentSchemas",
                              "expected no key that \"dependentSchemas\" rules out");
    walk->required_keyword = only_requires_keys(operand) ? "dependentRequired" : NULL;
    goes_on = tenon_recheck(walk, spot, operand);
    walk->required_keyword = NULL;
    return goes_on;
}

static bool check_contains(struct tenon_walk *walk, struct tenon_spot spot,
                           const struct tenon_assertion *contains)
{
    struct tenon_reader *reader = &walk->reader;
    size_t count = 0;
    char *at;

    if (*spot.at != '[')
        return true;
    for (at = tenon_enter(reader, spot.at); at && *at != ']';) {
        enum tenon_fit fit = tenon_try(walk, at, contains->operands[0]);

        count += fit == TENON_FIT_WHOLE;
        at = fit == TENON_FIT_UNKNOWN ? NULL : tenon_advance(reader, tenon_skip_value(reader, at), ']');
    }
    if (!tenon_leave(reader, at) || !tenon_rewind(walk, spot.at))
        return false;
    if (count < contains->min_count && contains->min_count == 1)
        tenon_violate(walk, spot, TENON_ROW_OF(CONTAINS), "");
    else if (count < contains->min_count)
        tenon_violate_count(walk, spot, TENON_ROW_OF(MIN_CONTAINS), contains->min_count);
    if (count > contains->max_count)
        tenon_violate_count(walk, spot, TENON_ROW_OF(MAX_CONTAINS), contains->max_count);
    return true;
}

static bool check_assertion(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            const struct tenon_assertion *assertion, const char **unmet)
{
    switch (assertion->kind) {
    case TENON_ASSERT_ALL_OF:
        return check_all_of(walk, spot, assertion);
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_ONE_OF:
        return check_alternatives(walk, spot, assertion, type->storage == TENON_STORE_UNION ? unmet : NULL);
    case TENON_ASSERT_NOT:
        return check_not(walk, spot, assertion->operands[0]);
    case TENON_ASSERT_IF:
        return check_if(walk, spot, assertion->operands);
    case TENON_ASSERT_DEPENDENT:
        return check_dependent(walk, spot, assertion);
    case TENON_ASSERT_CONTAINS:
        return check_contains(walk, spot, assertion);
    default:
        return tenon_check_unevaluated(walk, spot, type, assertion);
    }
}

bool tenon_check_assertions(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            const char **unmet)
{
    for (uint32_t i = 0; i < type->assertion_count; i++)
        if (!check_assertion(walk, spot, type, &type->assertions[i], unmet))
            return false;
    return true;
}

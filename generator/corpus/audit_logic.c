/* Audits unions and assertions, blaming what the documented order of violations blames. */
#include "corpus/audit_steps.h"

struct tally {
    size_t candidates, flawed, passed;
    const struct type *candidate, *flawed_one;
};

static void add_to_tally(struct auditor *auditor, struct tally *tally, const struct type *type,
                         const struct trail *at)
{
    if (!takes_kind(type, at->node))
        return;

    enum trial_result result = try_at(auditor, type, at);

    tally->candidates++;
    tally->candidate = type;
    tally->passed += result == TRIAL_PASSED;
    tally->flawed += result == TRIAL_FLAWED;
    if (result == TRIAL_FLAWED)
        tally->flawed_one = type;
}

/* No alternative passed: the only one of the right shape, or of the right kind, takes the blame. */
static void blame(struct auditor *auditor, const struct tally *tally, const struct trail *at,
                  const char *keyword)
{
    if (tally->flawed != 1 && (tally->candidates != 1 || auditor->is_trial))
        note_misfit(auditor, at, NO_KEY, keyword);
    else if (auditor->is_trial)
        note_flaw(auditor, at, "", keyword, NULL);
    else
        audit_at(auditor, tally->flawed ? tally->flawed_one : tally->candidate, at);
}

static void audit_tagged(struct auditor *auditor, const struct union_facet *choice, const struct node *tag,
                         const struct trail *at)
{
    for (size_t i = 0; tag->kind == NODE_STRING && i < choice->tags.count; i++) {
        if (string_equal(choice->tags.items[i].value, tag->text)) {
            audit_at(auditor, choice->branches.items[choice->tags.items[i].branch].type, at);
            return;
        }
    }
    note_misfit(auditor, at, choice->discriminator, choice->keyword);
}

static void audit_branches(struct auditor *auditor, const struct union_facet *choice, const struct trail *at)
{
    bool is_tagged = choice->discriminator.data && at->node->kind == NODE_OBJECT;
    const struct node_child *tag = is_tagged ? node_find(at->node, choice->discriminator) : NULL;
    struct tally tally = {0};

    glance_at(auditor, choice->branches.count);
    if (tag) {
        audit_tagged(auditor, choice, tag->value, at);
        return;
    }
    for (size_t i = 0; i < choice->branches.count && !tally.passed; i++) {
        const struct type *branch = choice->branches.items[i].type;
        const struct member *member = is_tagged ? member_named(auditor, branch, choice->discriminator) : NULL;

        if (!member || !member->required)
            add_to_tally(auditor, &tally, branch, at);
    }
    if (is_tagged && tally.candidates == 0)
        note_misfit(auditor, at, choice->discriminator, "required");
    else if (!tally.passed)
        blame(auditor, &tally, at, choice->keyword);
}

static struct tally tally_operands(struct auditor *auditor, const struct assertion *assertion,
                                   const struct trail *at)
{
    struct tally tally = {0};

    for (size_t i = 0; i < assertion->operands.count; i++)
        add_to_tally(auditor, &tally, assertion->operands.items[i], at);
    return tally;
}

/* A union's only assertion is its oneOf, which speaks just where the branches have not. */
void audit_union(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    const struct assertion *outer = auditor->assertion;
    enum breach_count before = auditor->audit.count;

    audit_branches(auditor, &type->choice, at);
    for (size_t i = 0; i < type->assertions.count; i++) {
        size_t passed = tally_operands(auditor, &type->assertions.items[i], at).passed;

        auditor->assertion = outer ? outer : &type->assertions.items[i];
        if (passed > 1 || (passed == 0 && before == BREACHES_NONE && auditor->audit.count == BREACHES_NONE))
            note_misfit(auditor, at, NO_KEY, "oneOf");
    }
    auditor->assertion = outer;
}

static bool passes(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    return try_at(auditor, type, at) == TRIAL_PASSED;
}

static bool evaluates_locally(struct auditor *auditor, const struct type *check, const struct trail *child)
{
    const struct node *holder = child->parent->node;

    if (holder->kind == NODE_ARRAY)
        return child->position < check->array.prefix.count || !check->array.implicit_items;

    struct tenon_string key = holder->children.items[child->position].key;
    const struct member *member = member_named(auditor, check, key);
    const struct key_class *class = class_of_key(check, key);

    return (member && member->type) || (class && !class->implicit);
}

static bool evaluates(struct auditor *auditor, const struct type *check, const struct trail *child,
                      const struct assertion *asking);

static bool assertion_evaluates(struct auditor *auditor, const struct assertion *assertion,
                                const struct trail *child)
{
    const struct trail *at = child->parent;
    struct type *const *operands = assertion->operands.items;

    switch (assertion->kind) {
    case TENON_ASSERT_NOT:
        return false;
    case TENON_ASSERT_IF:
        return passes(auditor, operands[0], at) ? evaluates(auditor, operands[0], child, NULL) ||
                                                      evaluates(auditor, operands[1], child, NULL)
                                                : evaluates(auditor, operands[2], child, NULL);
    case TENON_ASSERT_DEPENDENT:
        return node_find(at->node, assertion->key) && evaluates(auditor, operands[0], child, NULL);
    case TENON_ASSERT_CONTAINS:
        return at->node->kind == NODE_ARRAY && passes(auditor, operands[0], child);
    case TENON_ASSERT_UNEVALUATED_PROPERTIES:
    case TENON_ASSERT_UNEVALUATED_ITEMS:
        return (at->node->kind == NODE_ARRAY) == (assertion->kind == TENON_ASSERT_UNEVALUATED_ITEMS);
    default:
        for (size_t i = 0; i < assertion->operands.count; i++)
            if ((assertion->kind == TENON_ASSERT_ALL_OF || passes(auditor, operands[i], at)) &&
                evaluates(auditor, operands[i], child, NULL))
                return true;
        return false;
    }
}

static bool evaluates(struct auditor *auditor, const struct type *check, const struct trail *child,
                      const struct assertion *asking)
{
    auditor->gave_up |= auditor->steps_left == 0;
    if (auditor->gave_up || evaluates_locally(auditor, check, child))
        return true;
    auditor->steps_left--;
    for (size_t i = 0; i < check->assertions.count; i++)
        if (&check->assertions.items[i] != asking &&
            assertion_evaluates(auditor, &check->assertions.items[i], child))
            return true;
    return false;
}

static void audit_unevaluated(struct auditor *auditor, const struct type *check,
                              const struct assertion *assertion, const struct trail *at)
{
    if (at->node->kind != (assertion->kind == TENON_ASSERT_UNEVALUATED_ITEMS ? NODE_ARRAY : NODE_OBJECT))
        return;
    for (size_t i = 0; i < at->node->children.count; i++) {
        struct trail child = trail_to_child(at, i);

        if (!evaluates(auditor, check, &child, assertion))
            audit_at(auditor, assertion->operands.items[0], &child);
    }
}

static void audit_contains(struct auditor *auditor, const struct assertion *contains, const struct trail *at)
{
    size_t count = 0;

    if (at->node->kind != NODE_ARRAY)
        return;
    for (size_t i = 0; i < at->node->children.count; i++) {
        struct trail item = trail_to_child(at, i);

        count += passes(auditor, contains->operands.items[0], &item);
    }
    if (count < contains->count.min)
        note_flaw(auditor, at, "too_few_matches", "contains", NULL);
    if (count > contains->count.max)
        note_flaw(auditor, at, "too_many_matches", "maxContains", NULL);
}

static void audit_alternatives(struct auditor *auditor, const struct assertion *assertion,
                               const struct trail *at)
{
    const char *keyword = assertion->kind == TENON_ASSERT_ONE_OF ? "oneOf" : "anyOf";
    struct tally tally = tally_operands(auditor, assertion, at);

    if (tally.passed == 0)
        blame(auditor, &tally, at, keyword);
    else if (tally.passed > 1 && assertion->kind == TENON_ASSERT_ONE_OF)
        note_misfit(auditor, at, NO_KEY, keyword);
}

static void audit_assertion(struct auditor *auditor, const struct type *type,
                            const struct assertion *assertion, const struct trail *at)
{
    struct type *const *operands = assertion->operands.items;

    switch (assertion->kind) {
    case TENON_ASSERT_ALL_OF:
        for (size_t i = 0; i < assertion->operands.count; i++)
            audit_at(auditor, operands[i], at);
        break;
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_ONE_OF:
        audit_alternatives(auditor, assertion, at);
        break;
    case TENON_ASSERT_NOT:
        if (passes(auditor, operands[0], at))
            note_misfit(auditor, at, NO_KEY, "not");
        break;
    case TENON_ASSERT_IF:
        audit_at(auditor, operands[passes(auditor, operands[0], at) ? 1 : 2], at);
        break;
    case TENON_ASSERT_DEPENDENT:
        if (node_find(at->node, assertion->key))
            audit_at(auditor, operands[0], at);
        break;
    case TENON_ASSERT_CONTAINS:
        audit_contains(auditor, assertion, at);
        break;
    case TENON_ASSERT_UNEVALUATED_PROPERTIES:
    case TENON_ASSERT_UNEVALUATED_ITEMS:
        audit_unevaluated(auditor, type, assertion, at);
        break;
    }
}

void audit_assertions(struct auditor *auditor, const struct type *type, const struct trail *at)
{
    const struct assertion *outer = auditor->assertion;

    for (size_t i = 0; i < type->assertions.count; i++) {
        auditor->assertion = outer ? outer : &type->assertions.items[i];
        audit_assertion(auditor, type, &type->assertions.items[i], at);
    }
    auditor->assertion = outer;
}

/* Audits unions and assertions, blaming what the documented order of violations blames. */
#include "tools/corpus/audit_steps.h"

struct tally {
    size_t candidates, well_shaped, passed;
    const struct type *candidate, *well_shaped_one;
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
    tally->well_shaped += result == TRIAL_WELL_SHAPED;
    if (result == TRIAL_WELL_SHAPED)
        tally->well_shaped_one = type;
}

/* No alternative passed: the only one of the right shape, or of the right kind, takes the blame. */
static void blame(struct auditor *auditor, const struct tally *tally, const struct trail *at,
                  const char *keyword)
{
    if (tally->well_shaped != 1 && (tally->candidates != 1 || auditor->is_trial))
        note_mismatch(auditor, at, NO_KEY, keyword);
    else if (auditor->is_trial)
        note_unmet(auditor, at, TENON_CONSTRAINT_ANY_OF, NULL); /* a trial minds only the stage */
    else
        audit_at(auditor, tally->well_shaped ? tally->well_shaped_one : tally->candidate, at);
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
    note_mismatch(auditor, at, choice->discriminator, choice->keyword);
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
        note_mismatch(auditor, at, choice->discriminator, "required");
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
    enum violation_count before = auditor->audit.count;

    audit_branches(auditor, &type->choice, at);
    for (size_t i = 0; i < type->assertions.count && !is_settled(auditor); i++) {
        size_t passed = tally_operands(auditor, &type->assertions.items[i], at).passed;

        auditor->assertion = outer ? outer : &type->assertions.items[i];
        if (passed > 1 ||
            (passed == 0 && before == VIOLATIONS_NONE && auditor->audit.count == VIOLATIONS_NONE))
            note_mismatch(auditor, at, NO_KEY, "oneOf");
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

/* Up to 64 children of a value, so that one pass over the checks settles them all. */
struct batch {
    const struct trail *holder;
    size_t first, count;
    uint64_t pending; /* a bit for each that nothing has evaluated yet */
};

typedef bool child_test(struct auditor *auditor, const struct type *check, const struct trail *child);

static void strike_if(struct auditor *auditor, struct batch *batch, child_test *test,
                      const struct type *check)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct trail child = trail_to_child(batch->holder, batch->first + i);

        if ((batch->pending >> i & 1) && test(auditor, check, &child))
            batch->pending &= ~(UINT64_C(1) << i);
    }
}

static void strike_evaluated(struct auditor *auditor, struct batch *batch, const struct type *check,
                             const struct assertion *asking);

static bool applies_to_unevaluated(const struct assertion *assertion, const struct node *value)
{
    return value->kind == (assertion->kind == TENON_ASSERT_UNEVALUATED_ITEMS ? NODE_ARRAY : NODE_OBJECT);
}

static void strike_by_assertion(struct auditor *auditor, struct batch *batch,
                                const struct assertion *assertion)
{
    const struct trail *at = batch->holder;
    struct type *const *operands = assertion->operands.items;

    switch (assertion->kind) {
    case TENON_ASSERT_NOT:
        break;
    case TENON_ASSERT_IF:
        if (passes(auditor, operands[0], at)) {
            strike_evaluated(auditor, batch, operands[0], NULL);
            strike_evaluated(auditor, batch, operands[1], NULL);
        } else {
            strike_evaluated(auditor, batch, operands[2], NULL);
        }
        break;
    case TENON_ASSERT_DEPENDENT:
        if (node_find(at->node, assertion->key))
            strike_evaluated(auditor, batch, operands[0], NULL);
        break;
    case TENON_ASSERT_CONTAINS:
        if (at->node->kind == NODE_ARRAY)
            strike_if(auditor, batch, passes, operands[0]);
        break;
    case TENON_ASSERT_UNEVALUATED_PROPERTIES:
    case TENON_ASSERT_UNEVALUATED_ITEMS:
        if (applies_to_unevaluated(assertion, at->node))
            batch->pending = 0;
        break;
    default:
        for (size_t i = 0; i < assertion->operands.count && batch->pending; i++)
            if (assertion->kind == TENON_ASSERT_ALL_OF || passes(auditor, operands[i], at))
                strike_evaluated(auditor, batch, operands[i], NULL);
    }
}

static void strike_evaluated(struct auditor *auditor, struct batch *batch, const struct type *check,
                             const struct assertion *asking)
{
    look_at(auditor, batch->count);
    strike_if(auditor, batch, evaluates_locally, check);
    for (size_t i = 0; i < check->assertions.count && batch->pending && !auditor->gave_up; i++)
        if (&check->assertions.items[i] != asking)
            strike_by_assertion(auditor, batch, &check->assertions.items[i]);
}

static void audit_unevaluated(struct auditor *auditor, const struct type *check,
                              const struct assertion *assertion, const struct trail *at)
{
    size_t count = applies_to_unevaluated(assertion, at->node) ? at->node->children.count : 0;

    for (size_t first = 0; first < count && !is_settled(auditor); first += 64) {
        struct batch batch = {at, first, count - first < 64 ? count - first : 64, 0};

        batch.pending = UINT64_MAX >> (64 - batch.count);
        strike_evaluated(auditor, &batch, check, assertion);
        for (size_t i = 0; i < batch.count; i++) {
            struct trail child = trail_to_child(at, first + i);

            if (batch.pending >> i & 1)
                audit_at(auditor, assertion->operands.items[0], &child);
        }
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
        note_unmet(auditor, at, TENON_CONSTRAINT_CONTAINS, NULL);
    if (count > contains->count.max)
        note_unmet(auditor, at, TENON_CONSTRAINT_MAX_CONTAINS, NULL);
}

static void audit_alternatives(struct auditor *auditor, const struct assertion *assertion,
                               const struct trail *at)
{
    const char *keyword = assertion->kind == TENON_ASSERT_ONE_OF ? "oneOf" : "anyOf";
    struct tally tally = tally_operands(auditor, assertion, at);

    if (tally.passed == 0)
        blame(auditor, &tally, at, keyword);
    else if (tally.passed > 1 && assertion->kind == TENON_ASSERT_ONE_OF)
        note_mismatch(auditor, at, NO_KEY, keyword);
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
            note_mismatch(auditor, at, NO_KEY, "not");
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

    for (size_t i = 0; i < type->assertions.count && !is_settled(auditor); i++) {
        auditor->assertion = outer ? outer : &type->assertions.items[i];
        audit_assertion(auditor, type, &type->assertions.items[i], at);
    }
    auditor->assertion = outer;
}

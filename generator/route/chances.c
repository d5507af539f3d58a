/* Whether the values that a dialect offers for a type can meet its checks. In doubt, they may. */
#include "route/chances.h"

#include "tenon/gen/shape.h"

enum {
    MAX_STEPS = 512 /* for one type's assertions, which may be recursive */
};

struct trial {
    const struct draft *draft;
    size_t steps;
};

static enum chance chance_of_check(struct trial *trial, const struct type *subject, const struct type *check);

static enum chance worse(enum chance a, enum chance b)
{
    return a < b ? a : b;
}

static enum chance better(enum chance a, enum chance b)
{
    return a > b ? a : b;
}

bool offers_other_keys(const struct draft *draft, const struct type *object)
{
    return has_entries(&object->object) &&
           (can(draft, CAN_ANY_VALUE) || is_paired(draft, object) || spills(draft, object));
}

enum chance chance_of_member(const struct draft *draft, const struct type *object, size_t index)
{
    const struct member *member = &object->object.members.items[index];
    const struct tenon_type *descriptor = descriptor_of(draft->lowering->entry->model, object);

    if (member->required)
        return ALWAYS;
    if (member->type->is_empty)
        return NEVER;
    return (draft->lowering->shapes & TENON_SHAPE_NULLS) &&
                   !tenon_null_is_absence(&descriptor->object->members[index])
               ? ALWAYS
               : MAYBE;
}

static enum chance chance_of_key(const struct trial *trial, const struct type *object,
                                 struct tenon_string key)
{
    for (size_t i = 0; i < object->object.members.count; i++)
        if (string_equal(object->object.members.items[i].key, key))
            return chance_of_member(trial->draft, object, i);
    return offers_other_keys(trial->draft, object) ? MAYBE : NEVER;
}

/* Only which keys are there is followed, not what they hold. */
static enum chance chance_of_keys(struct trial *trial, const struct type *object,
                                  const struct object_facet *check)
{
    bool is_open = check->classes.count == 1 && check->classes.items[0].implicit;
    enum chance chance = is_open && !check->names && !is_limited(check->count) ? ALWAYS : MAYBE;

    for (size_t i = 0; i < check->members.count; i++) {
        const struct member *member = &check->members.items[i];

        if (++trial->steps > MAX_STEPS)
            return worse(chance, MAYBE);

        enum chance presence = chance_of_key(trial, object, member->key);

        if (member->required)
            chance = worse(chance, presence);
        if (member->type && presence != NEVER)
            chance = worse(chance, presence == ALWAYS && !member->type->json_types ? NEVER : MAYBE);
    }
    return chance;
}

static unsigned offered_json_types(const struct draft *draft, const struct type *type)
{
    bool is_shallow =
        type->kind == TYPE_RAW && !type->values && !can(draft, CAN_ANY_VALUE) && !is_paired(draft, type);

    return is_shallow ? type->json_types & ~(unsigned)TENON_JSON_OBJECT : type->json_types;
}

static enum chance chance_of_operands(struct trial *trial, const struct type *subject,
                                      const struct assertion *assertion)
{
    size_t counts[ALWAYS + 1] = {0};

    for (size_t i = 0; i < assertion->operands.count; i++)
        counts[chance_of_check(trial, subject, assertion->operands.items[i])]++;
    if (assertion->kind == TENON_ASSERT_ALL_OF)
        return counts[NEVER] ? NEVER : counts[MAYBE] ? MAYBE : ALWAYS;
    if (assertion->kind == TENON_ASSERT_ANY_OF)
        return counts[ALWAYS] ? ALWAYS : counts[MAYBE] ? MAYBE : NEVER;
    return counts[ALWAYS] > 1 || counts[ALWAYS] + counts[MAYBE] == 0 ? NEVER : MAYBE;
}

static enum chance chance_of_outcome(struct trial *trial, const struct type *subject,
                                     struct type *const *operands)
{
    enum chance condition = chance_of_check(trial, subject, operands[0]);
    enum chance then = condition == NEVER ? NEVER : chance_of_check(trial, subject, operands[1]);
    enum chance otherwise = condition == ALWAYS ? NEVER : chance_of_check(trial, subject, operands[2]);

    return worse(better(then, otherwise), MAYBE);
}

static enum chance chance_of_assertion(struct trial *trial, const struct type *subject,
                                       const struct assertion *assertion)
{
    struct type *const *operands = assertion->operands.items;

    switch (assertion->kind) {
    case TENON_ASSERT_ALL_OF:
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_ONE_OF:
        return chance_of_operands(trial, subject, assertion);
    case TENON_ASSERT_NOT:
        return (enum chance)(ALWAYS - chance_of_check(trial, subject, operands[0]));
    case TENON_ASSERT_IF:
        return chance_of_outcome(trial, subject, operands);
    case TENON_ASSERT_DEPENDENT:
        return subject->kind == TYPE_OBJECT && chance_of_key(trial, subject, assertion->key) == ALWAYS
                   ? chance_of_check(trial, subject, operands[0])
                   : MAYBE;
    case TENON_ASSERT_CONTAINS:
        return subject->kind == TYPE_ARRAY && assertion->count.min > 0
                   ? worse(chance_of_check(trial, subject->array.items, operands[0]), MAYBE)
                   : MAYBE;
    default:
        return MAYBE;
    }
}

static enum chance chance_of_check(struct trial *trial, const struct type *subject, const struct type *check)
{
    const struct tenon_type *rules = descriptor_of(trial->draft->lowering->entry->model, check);
    unsigned offered = offered_json_types(trial->draft, subject);
    enum chance chance = offered & ~check->json_types ? MAYBE : ALWAYS;

    if (!(offered & check->json_types))
        return NEVER;
    if (++trial->steps > MAX_STEPS)
        return MAYBE;
    if (rules->allowed || rules->string || rules->number || rules->array || rules->choice)
        chance = MAYBE;
    if (rules->object)
        chance = worse(chance,
                       subject->kind == TYPE_OBJECT ? chance_of_keys(trial, subject, &check->object) : MAYBE);
    for (size_t i = 0; i < check->assertions.count; i++)
        chance = worse(chance, chance_of_assertion(trial, subject, &check->assertions.items[i]));
    return chance;
}

const struct assertion *hopeless_assertion(const struct draft *draft, const struct type *subject,
                                           const struct type *owner)
{
    struct trial trial = {draft, 0};

    for (size_t i = 0; i < owner->assertions.count; i++)
        if (chance_of_assertion(&trial, subject, &owner->assertions.items[i]) == NEVER)
            return &owner->assertions.items[i];
    return NULL;
}

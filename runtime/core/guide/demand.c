/* How much memory the guide's levels can take, worked out from the descriptors. */
#include "guide/guide.h"
#include "guide/trace.h"

#define ANY_DEPTH UINT32_MAX
#define HOLDERS (TENON_JSON_OBJECT | TENON_JSON_ARRAY)

enum {
    /* Types are shared, so a walk could take long and go deep. Past these it assumes the worst. */
    MOST_VISITS = 1 << 14,
    MOST_NESTING = 64
};

/* The most that a value, with all that it holds, asks of the guide. */
struct demand {
    uint32_t depth;    /* of brackets */
    uint32_t readings; /* on one level */
    uint32_t members;  /* of one record */
    bool recurs;
};

struct ancestor {
    const struct tenon_type *type;
    const struct ancestor *outer;
    uint32_t nesting;
    uint32_t *visits;
};

static struct demand demand_of(const struct tenon_type *type, const struct ancestor *outer);

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static void cover(struct demand *demand, struct demand other)
{
    demand->depth = larger(demand->depth, other.depth);
    demand->readings = larger(demand->readings, other.readings);
    demand->members = larger(demand->members, other.members);
    demand->recurs |= other.recurs;
}

/* Branches are read side by side. If one of several holders recurs, each level may add to their number. */
static struct demand demand_of_choice(const struct ancestor *self)
{
    const struct tenon_choice *choice = self->type->choice;
    struct demand demand = {0, 1, 0, false};
    uint32_t readings = 0, holders = 0;

    for (uint32_t i = 0; i < choice->branch_count; i++) {
        struct demand branch = demand_of(choice->branches[i].type, self);

        cover(&demand, branch);
        readings += branch.readings;
        holders += branch.depth > 0;
    }
    demand.readings = larger(demand.readings, readings);
    if (readings >= TENON_MOST_READINGS || (demand.recurs && holders > 1)) {
        demand.readings = TENON_MOST_READINGS;
        demand.depth = ANY_DEPTH; /* the one reading that replaces too many takes anything */
    }
    return demand;
}

/* In a dialect's pair the value may come before its key, and is then read as anything. */
static struct demand demand_within_object(const struct ancestor *self)
{
    const struct tenon_object_rules *rules = self->type->object;
    struct demand demand = {rules->class_count ? ANY_DEPTH : 0, 1 + rules->class_count, rules->member_count,
                            false};

    for (uint32_t i = 0; i < rules->member_count; i++)
        cover(&demand, demand_of(rules->members[i].type, self));
    for (uint32_t i = 0; i < rules->class_count; i++)
        cover(&demand, demand_of(rules->classes[i].type, self));
    return demand;
}

static struct demand demand_within_array(const struct ancestor *self)
{
    const struct tenon_array_rules *rules = self->type->array;
    struct demand demand = {0, 1, 0, false};

    for (uint32_t i = 0; i < rules->prefix_count; i++)
        cover(&demand, demand_of(rules->prefix[i].type, self));
    if (rules->items)
        cover(&demand, demand_of(rules->items, self));
    return demand;
}

static bool is_among(const struct tenon_type *type, const struct ancestor *ancestor)
{
    while (ancestor && ancestor->type != type)
        ancestor = ancestor->outer;
    return ancestor != NULL;
}

static struct demand demand_of(const struct tenon_type *type, const struct ancestor *outer)
{
    /* Any object's key has two readings: a member's, and another's. */
    static const struct demand scalar = {0, 1, 0, false}, anything = {ANY_DEPTH, 2, 0, false},
                               again = {ANY_DEPTH, 1, 0, true},
                               worst = {ANY_DEPTH, TENON_MOST_READINGS, 0, false};
    struct ancestor self = {type, outer, outer->nesting + 1, outer->visits};
    struct demand demand;

    if (++*self.visits > MOST_VISITS || self.nesting > MOST_NESTING)
        return worst;
    if (is_among(type, outer))
        return again;
    switch (type->storage) {
    case TENON_STORE_UNION:
    case TENON_STORE_NULLABLE:
        return demand_of_choice(&self);
    case TENON_STORE_OBJECT:
        demand = demand_within_object(&self);
        break;
    case TENON_STORE_ARRAY:
    case TENON_STORE_TUPLE:
        demand = demand_within_array(&self);
        break;
    default:
        return type->json_types & HOLDERS ? anything : scalar;
    }
    demand.depth += demand.depth < ANY_DEPTH;
    return demand;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

size_t tenon_guide_memory_bound(const struct tenon_definition *definition, size_t size)
{
    uint32_t visits = 0;
    struct ancestor document = {NULL, NULL, 0, &visits};
    struct demand demand = demand_of(definition->root, &document);
    size_t brackets = smaller(smaller(size, demand.depth), TENON_DEEPEST_IN_A_DIALECT(definition->max_depth));
    size_t levels = brackets + 3; /* with the document, a dialect's wrapper, and a key or a scalar */
    size_t reading = sizeof(struct tenon_reading) + sizeof(uint64_t) * (demand.members / 64 + 1);

    return levels * (sizeof(struct tenon_level) + sizeof(struct tenon_open_value) +
                     smaller(demand.readings, TENON_MOST_READINGS) * reading);
}

/* Each expression is built after what follows it, so no node needs patching but a loop's. */
#include "pattern/nfa.h"

#include "support/table.h"

enum {
    MAX_NODES = 1 << 18
};

struct nfa_builder {
    struct arena *arena;
    struct budget *budget;
    struct nfa *nfa;
    struct table operands; /* by the address of a set's or a lookaround's expression */
    struct table sets;     /* by their ranges */
    struct table
        lookarounds; /* by their kind and body; a lone set by its index, so that anchors are shared */
};

static uint32_t build(struct nfa_builder *builder, const struct expression *expression, uint32_t next);

static uint32_t add_node(struct nfa_builder *builder, enum nfa_kind kind, uint32_t operand, uint32_t next)
{
    uint32_t index = (uint32_t)builder->nfa->nodes.count;

    if (index >= MAX_NODES)
        builder->budget->left = 0;
    LIST_PUSH(builder->arena, builder->nfa->nodes,
              (struct nfa_node){kind, false, operand, next, index, 1, 0});
    return index;
}

static uint32_t remember(struct nfa_builder *builder, struct table *table, const void *key, size_t size,
                         size_t index)
{
    uint32_t value = (uint32_t)index;

    table_put(builder->arena, table, key, size, arena_copy(builder->arena, &value, sizeof value));
    return value;
}

static uint32_t add_set(struct nfa_builder *builder, const charset *set)
{
    size_t size = set->count * sizeof *set->items;
    const uint32_t *known = table_get(&builder->sets, set->items, size);

    if (known)
        return *known;
    LIST_PUSH(builder->arena, builder->nfa->sets, *set);
    return remember(builder, &builder->sets, set->items, size, builder->nfa->sets.count - 1);
}

/* Skips any text first. */
static uint32_t build_search(struct nfa_builder *builder, const struct expression *expression, uint32_t next)
{
    charset any = charset_of(builder->arena, 0, LAST_CODE_POINT);
    uint32_t fork = add_node(builder, NFA_FORK, 0, build(builder, expression, next));
    uint32_t skip = add_node(builder, NFA_CONSUME, add_set(builder, &any), fork);

    builder->nfa->nodes.items[fork].operand = skip;
    return fork;
}

static uint32_t add_lookaround(struct nfa_builder *builder, const struct expression *look)
{
    struct nfa *nfa = builder->nfa;
    bool is_set = look->body->kind == EXPRESSION_SET;
    uintptr_t key[] = {look->kind, is_set,
                       is_set ? add_set(builder, &look->body->set) : (uintptr_t)look->body};
    const uint32_t *known = table_get(&builder->lookarounds, key, sizeof key);

    if (known)
        return *known;
    if (look->kind == EXPRESSION_LOOKAHEAD) {
        uint32_t start = build(builder, look->body, NFA_FOUND);

        LIST_PUSH(builder->arena, nfa->lookaheads, start);
        return remember(builder, &builder->lookarounds, key, sizeof key, nfa->lookaheads.count - 1);
    }

    uint32_t start = build_search(builder, look->body, NFA_ARRIVED);

    LIST_PUSH(builder->arena, nfa->lookbehinds, start);
    return remember(builder, &builder->lookarounds, key, sizeof key, nfa->lookbehinds.count - 1);
}

/* Builds every lookaround once and beforehand, so that all copies of a repeat have the same nodes. */
static void prepare_operands(struct nfa_builder *builder, const struct expression *expression)
{
    for (size_t i = 0; i < expression->parts.count; i++)
        prepare_operands(builder, expression->parts.items[i]);
    if (expression->body)
        prepare_operands(builder, expression->body);
    if (expression->kind == EXPRESSION_SET)
        remember(builder, &builder->operands, &expression, sizeof expression,
                 add_set(builder, &expression->set));
    else if (expression->body && expression->kind != EXPRESSION_REPEAT)
        remember(builder, &builder->operands, &expression, sizeof expression,
                 add_lookaround(builder, expression));
}

/* Where repeats nest, the one with the most copies names the families. */
static void join_families(struct nfa *nfa, size_t first, uint32_t copies, int32_t direction)
{
    size_t size = nfa->nodes.count - first;

    for (size_t i = 0; copies > 1 && i < size; i++) {
        struct nfa_node *node = &nfa->nodes.items[first + i];

        if (node->family_size < copies) {
            node->family = (uint32_t)(first + i % (size / copies));
            node->family_size = copies;
            node->rank = direction * (int32_t)i;
        }
    }
}

static uint32_t build_optional_copies(struct nfa_builder *builder, const struct expression *body,
                                      uint32_t copies, uint32_t next)
{
    size_t first = builder->nfa->nodes.count;
    uint32_t start = next;

    for (uint32_t i = 0; i < copies && builder->budget->left; i++)
        start = add_node(builder, NFA_FORK, build(builder, body, start), next);
    if (spend(builder->budget, builder->nfa->nodes.count - first))
        join_families(builder->nfa, first, copies, 1); /* more copies left allow more */
    return start;
}

static uint32_t build_repeat(struct nfa_builder *builder, const struct expression *repeat, uint32_t next)
{
    uint32_t required = repeat->min, start = next;
    bool is_last = next == NFA_FOUND; /* any text may follow, so optional copies change nothing */

    if (!is_last && repeat->max == REPEAT_FOREVER) {
        uint32_t fork = add_node(builder, NFA_FORK, 0, next), body = build(builder, repeat->body, fork);

        builder->nfa->nodes.items[fork].operand = body;
        start = required ? body : fork;
        required -= required > 0;
    } else if (!is_last) {
        start = build_optional_copies(builder, repeat->body, repeat->max - repeat->min, next);
    }

    size_t first = builder->nfa->nodes.count;

    for (uint32_t i = 0; i < required && builder->budget->left; i++)
        start = build(builder, repeat->body, start);
    if (builder->budget->left && repeat->body->kind == EXPRESSION_SET &&
        (is_last || repeat->max == REPEAT_FOREVER))
        join_families(builder->nfa, first, required, -1); /* fewer copies left demand less */
    return start;
}

static uint32_t build_choice(struct nfa_builder *builder, const expression_list *parts, uint32_t next)
{
    uint32_t start = build(builder, parts->items[0], next);

    for (size_t i = 1; i < parts->count; i++)
        start = add_node(builder, NFA_FORK, build(builder, parts->items[i], next), start);
    return start;
}

static uint32_t build_leaf(struct nfa_builder *builder, enum nfa_kind kind,
                           const struct expression *expression, uint32_t next)
{
    const uint32_t *operand = table_get(&builder->operands, &expression, sizeof expression);
    uint32_t node = add_node(builder, kind, *operand, next);

    builder->nfa->nodes.items[node].negated = expression->negated;
    return node;
}

static uint32_t build(struct nfa_builder *builder, const struct expression *expression, uint32_t next)
{
    if (!spend(builder->budget, 1))
        return next;
    switch (expression->kind) {
    case EXPRESSION_SET:
        return build_leaf(builder, NFA_CONSUME, expression, next);
    case EXPRESSION_LOOKAHEAD:
        return build_leaf(builder, NFA_AHEAD, expression, next);
    case EXPRESSION_LOOKBEHIND:
        return build_leaf(builder, NFA_BEHIND, expression, next);
    case EXPRESSION_CHOICE:
        return build_choice(builder, &expression->parts, next);
    case EXPRESSION_REPEAT:
        return build_repeat(builder, expression, next);
    case EXPRESSION_SEQUENCE:
        break;
    }
    for (size_t i = expression->parts.count; i-- > 0;)
        next = build(builder, expression->parts.items[i], next);
    return next;
}

bool build_nfa(struct arena *arena, const struct expression *expression, struct budget *budget,
               struct nfa *nfa)
{
    struct nfa_builder builder = {arena, budget, .nfa = nfa};

    *nfa = (struct nfa){0};
    add_node(&builder, NFA_FOUND, 0, 0);
    add_node(&builder, NFA_ARRIVED, 0, 0);
    prepare_operands(&builder, expression);
    nfa->start = build_search(&builder, expression, NFA_FOUND);
    return budget->left > 0;
}

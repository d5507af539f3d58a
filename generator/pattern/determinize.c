/*
 * The subset construction, extended to lookaround.
 *
 * A future is a claim about the rest of the text: that one of its threads succeeds. A thread is a node of the
 * NFA, with the conditions that it picked up on the way: other futures that must hold, or must not. A
 * lookahead adds its own future as a condition. Each lookbehind is searched for from the start of the text,
 * and adds the future of those of its threads that arrive at this place. A state is the future of each such
 * search, and of the pattern's. Futures and lists of conditions are interned, so that equal ones have one
 * number.
 */
#include <stdlib.h>

#include "pattern/dfa.h"
#include "support/table.h"

enum {
    NEVER,  /* the future with no threads */
    ALWAYS, /* the future that has been found, with no conditions */
    NO_CONDITIONS = 0,
    CONTRADICTION = INT32_MAX,
    INTERNING_STEPS = 16,
    MAX_COMPARED_THREADS = 48
};

/* A thread is its conditions << 32 | its node. A condition is a future << 1 | whether it must not hold. */
typedef LIST(uint64_t) word_list;

struct interned {
    const uint64_t *words;
    size_t count;
    uint32_t number;
    uint32_t stepped, step; /* what it became, in that step */
    bool holds_at_end;
};

struct pool {
    struct table table;
    LIST(struct interned *) all;
};

/* A result that is good for one step, or a mark that is good for one closure. */
struct memo {
    uint32_t time, value;
};

struct subsets {
    struct arena *arena;
    struct budget *budget;
    const struct nfa *nfa;
    size_t class_count;
    bool *holds; /* holds[set * class_count + class] */
    struct pool futures, conditions, states;
    word_list stack; /* each call builds its list on top, and pops it */

    uint32_t step, closure;
    size_t class_index;
    struct memo *lookaheads; /* the future of each at this place */
    uint32_t *arrivals;      /* the future of each lookbehind at this place */
    struct memo *visits;     /* the conditions with which a node was last reached */
    struct memo *families;   /* where a family's best thread so far stands on the stack */
};

static uint64_t thread_of(uint32_t node, uint32_t conditions)
{
    return (uint64_t)conditions << 32 | node;
}

static const struct nfa_node *node_of(const struct subsets *s, uint64_t thread)
{
    return &s->nfa->nodes.items[(uint32_t)thread];
}

static void push(struct subsets *s, uint64_t word)
{
    LIST_PUSH(s->arena, s->stack, word);
}

/* Pops the words from base on. */
static struct interned *intern(struct subsets *s, struct pool *pool, size_t base)
{
    const uint64_t *words = s->stack.items + base;
    size_t count = s->stack.count - base, size = count * sizeof *words;
    struct interned *entry = table_get(&pool->table, words, size);

    s->stack.count = base;
    spend(s->budget, count + 1);
    if (entry)
        return entry;
    spend(s->budget, count + INTERNING_STEPS);
    entry = NEW(s->arena, struct interned);
    *entry = (struct interned){arena_copy(s->arena, words, size), count, .number = (uint32_t)pool->all.count};
    table_put(s->arena, &pool->table, words, size, entry);
    LIST_PUSH(s->arena, pool->all, entry);
    return entry;
}

static int compare_descending(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;

    return (a < b) - (a > b);
}

static void sort_from(struct subsets *s, size_t base)
{
    if (s->stack.count - base > 1)
        qsort(s->stack.items + base, s->stack.count - base, sizeof *s->stack.items, compare_descending);
}

static uint32_t pop_conditions(struct subsets *s, size_t base)
{
    uint64_t *words = s->stack.items;
    size_t kept = base;
    bool at_end = true;

    sort_from(s, base);
    for (size_t i = base; i < s->stack.count; i++) {
        bool repeats = kept > base && words[kept - 1] >> 1 == words[i] >> 1;

        if (words[i] == NEVER << 1 || words[i] == (ALWAYS << 1 | 1) ||
            (repeats && words[kept - 1] != words[i])) {
            s->stack.count = base;
            return CONTRADICTION;
        }
        at_end &= s->futures.all.items[words[i] >> 1]->holds_at_end != (words[i] & 1);
        if (!repeats && words[i] >> 1 > ALWAYS)
            words[kept++] = words[i];
    }
    s->stack.count = kept;

    struct interned *conditions = intern(s, &s->conditions, base);

    conditions->holds_at_end = at_end;
    return conditions->number;
}

static bool has_all_conditions(const struct subsets *s, uint64_t thread, uint64_t other)
{
    const struct interned *own = s->conditions.all.items[thread >> 32],
                          *others = s->conditions.all.items[other >> 32];
    size_t found = 0;

    for (size_t i = 0; i < own->count && found < others->count; i++)
        found += own->words[i] == others->words[found];
    return found == others->count;
}

/* Whether the first thread succeeds wherever the second does. */
static bool covers(const struct subsets *s, uint64_t first, uint64_t second)
{
    const struct nfa_node *a = node_of(s, first), *b = node_of(s, second);

    return (a->kind == NFA_FOUND || (a->family == b->family && a->rank >= b->rank)) &&
           has_all_conditions(s, second, first);
}

/* Of the sorted threads with equal conditions, keeps the best of each family. */
static void drop_outranked(struct subsets *s, size_t base)
{
    uint64_t *threads = s->stack.items;
    size_t kept = base;
    bool moved = false;

    s->closure++;
    for (size_t i = base; i < s->stack.count; i++) {
        struct memo *best = &s->families[node_of(s, threads[i])->family];

        if (best->time != s->closure || threads[best->value] >> 32 != threads[i] >> 32) {
            *best = (struct memo){s->closure, (uint32_t)kept};
            threads[kept++] = threads[i];
        } else if (!covers(s, threads[best->value], threads[i])) {
            threads[best->value] = threads[i];
            moved = true;
        }
    }
    s->stack.count = kept;
    if (moved)
        sort_from(s, base);
}

/* Compares every pair, so it is only done for a few threads, where some have conditions. */
static void drop_covered(struct subsets *s, size_t base)
{
    uint64_t *threads = s->stack.items;
    size_t count = s->stack.count - base, kept = base;

    if (count < 2 || count > MAX_COMPARED_THREADS || threads[base] >> 32 == NO_CONDITIONS)
        return;
    spend(s->budget, count * count / 8);
    for (size_t i = base; i < s->stack.count; i++) {
        bool covered = false;

        for (size_t j = base; !covered && j < s->stack.count; j++)
            covered = (j < kept || j > i) && covers(s, threads[j], threads[i]);
        if (!covered)
            threads[kept++] = threads[i];
    }
    s->stack.count = kept;
}

static uint32_t pop_future(struct subsets *s, size_t base)
{
    bool at_end = false;

    sort_from(s, base);
    if (s->stack.count > base && s->stack.items[s->stack.count - 1] == thread_of(NFA_FOUND, NO_CONDITIONS)) {
        s->stack.count = base;
        push(s, thread_of(NFA_FOUND, NO_CONDITIONS));
    }
    drop_outranked(s, base);
    drop_covered(s, base);
    for (size_t i = base; i < s->stack.count; i++)
        at_end |= node_of(s, s->stack.items[i])->kind == NFA_FOUND &&
                  s->conditions.all.items[s->stack.items[i] >> 32]->holds_at_end;

    struct interned *future = intern(s, &s->futures, base);

    future->holds_at_end = at_end;
    return future->number;
}

static uint32_t add_condition(struct subsets *s, uint32_t conditions, uint32_t future, bool negated)
{
    const struct interned *before = s->conditions.all.items[conditions];
    size_t base = s->stack.count;

    if (future <= ALWAYS)
        return (future == ALWAYS) != negated ? conditions : CONTRADICTION;
    for (size_t i = 0; i < before->count; i++)
        push(s, before->words[i]);
    push(s, (uint64_t)future << 1 | negated);
    return pop_conditions(s, base);
}

static uint32_t pop_closure(struct subsets *s, size_t base);

static uint32_t future_from(struct subsets *s, uint32_t node)
{
    push(s, thread_of(node, NO_CONDITIONS));
    return pop_closure(s, s->stack.count - 1);
}

static uint32_t lookaround_future(struct subsets *s, const struct nfa_node *node)
{
    if (node->kind == NFA_BEHIND)
        return s->arrivals[node->operand];

    struct memo *memo = &s->lookaheads[node->operand];

    if (memo->time != s->step)
        *memo = (struct memo){s->step, future_from(s, s->nfa->lookaheads.items[node->operand])};
    return memo->value;
}

/* Pushes the thread unless the closure, from base on, has it. Most nodes are reached in one way only. */
static void visit(struct subsets *s, size_t base, uint32_t closure, uint64_t thread)
{
    struct memo *last = &s->visits[(uint32_t)thread];
    uint32_t conditions = (uint32_t)(thread >> 32);

    if (conditions == CONTRADICTION || !spend(s->budget, 1))
        return;
    if (last->time >= closure) {
        if (last->time == closure && (last->value == conditions || last->value == NO_CONDITIONS))
            return;
        spend(s->budget, (s->stack.count - base) / 8);
        for (size_t i = base; i < s->stack.count; i++)
            if (s->stack.items[i] == thread)
                return;
    }
    *last = (struct memo){closure, conditions};
    push(s, thread);
}

/* Takes the threads from base on as far as they go without consuming. */
static uint32_t pop_closure(struct subsets *s, size_t base)
{
    size_t reached = s->stack.count, kept = base;
    uint32_t closure = ++s->closure;

    for (size_t i = base; i < reached; i++)
        visit(s, reached, closure, s->stack.items[i]);
    for (size_t i = reached; i < s->stack.count; i++) {
        const struct nfa_node *node = node_of(s, s->stack.items[i]);
        uint32_t conditions = (uint32_t)(s->stack.items[i] >> 32);

        if (node->kind == NFA_FORK)
            visit(s, reached, closure, thread_of(node->operand, conditions));
        else if (node->kind > NFA_FORK)
            conditions = add_condition(s, conditions, lookaround_future(s, node), node->negated);
        if (node->kind >= NFA_FORK)
            visit(s, reached, closure, thread_of(node->next, conditions));
    }
    for (size_t i = reached; i < s->stack.count; i++)
        if (node_of(s, s->stack.items[i])->kind < NFA_FORK)
            s->stack.items[kept++] = s->stack.items[i];
    s->stack.count = kept;
    return pop_future(s, base);
}

static uint32_t step_future(struct subsets *s, uint32_t number);

static uint32_t step_conditions(struct subsets *s, uint32_t number)
{
    struct interned *conditions = s->conditions.all.items[number];
    size_t base = s->stack.count;

    if (number == NO_CONDITIONS)
        return number;
    if (conditions->step != s->step) {
        for (size_t i = 0; i < conditions->count; i++)
            push(s, (uint64_t)step_future(s, (uint32_t)(conditions->words[i] >> 1)) << 1 |
                        (conditions->words[i] & 1));
        conditions->stepped = pop_conditions(s, base);
        conditions->step = s->step;
    }
    return conditions->stepped;
}

static uint32_t step_future(struct subsets *s, uint32_t number)
{
    struct interned *future = s->futures.all.items[number];
    size_t base = s->stack.count;

    if (future->step == s->step)
        return future->stepped;
    spend(s->budget, future->count);
    for (size_t i = 0; i < future->count; i++) {
        const struct nfa_node *node = node_of(s, future->words[i]);

        if (node->kind == NFA_FOUND ||
            (node->kind == NFA_CONSUME && s->holds[node->operand * s->class_count + s->class_index]))
            push(s, thread_of(node->next, step_conditions(s, (uint32_t)(future->words[i] >> 32))));
    }
    future->stepped = pop_closure(s, base);
    future->step = s->step;
    return future->stepped;
}

static uint32_t arrivals_of(struct subsets *s, uint32_t search)
{
    const struct interned *future = s->futures.all.items[search];
    size_t base = s->stack.count;

    for (size_t i = 0; i < future->count; i++)
        if ((uint32_t)future->words[i] == NFA_ARRIVED)
            push(s, thread_of(NFA_FOUND, (uint32_t)(future->words[i] >> 32)));
    return s->stack.count > base ? pop_future(s, base) : NEVER;
}

/* The state after this one and the current class, or with none, the first state. */
static uint32_t step_state(struct subsets *s, const struct interned *state)
{
    size_t count = s->nfa->lookbehinds.count;

    s->step++;
    for (size_t i = 0; i < count; i++) {
        uint32_t search =
            state ? step_future(s, (uint32_t)state->words[i]) : future_from(s, s->nfa->lookbehinds.items[i]);

        s->arrivals[i] = arrivals_of(s, search);
        push(s, search);
    }

    uint32_t future = state ? step_future(s, (uint32_t)state->words[count]) : future_from(s, s->nfa->start);

    if (future <= ALWAYS)
        s->stack.count = 0;
    push(s, future);
    return intern(s, &s->states, 0)->number;
}

static void start_subsets(struct subsets *s, const struct alphabet *alphabet)
{
    const struct nfa *nfa = s->nfa;

    s->holds = NEW_ARRAY(s->arena, bool, nfa->sets.count * s->class_count);
    for (size_t i = 0; i < nfa->sets.count; i++)
        mark_classes(alphabet, &nfa->sets.items[i], s->holds + i * s->class_count);
    s->lookaheads = NEW_ARRAY(s->arena, struct memo, nfa->lookaheads.count);
    s->arrivals = NEW_ARRAY(s->arena, uint32_t, nfa->lookbehinds.count);
    s->visits = NEW_ARRAY(s->arena, struct memo, nfa->nodes.count);
    s->families = NEW_ARRAY(s->arena, struct memo, nfa->nodes.count);
    for (uint64_t future = NEVER; future <= ALWAYS; future++) {
        push(s, future);
        intern(s, &s->states, 0);
    }
    pop_conditions(s, 0);
    pop_future(s, 0);
    push(s, thread_of(NFA_FOUND, NO_CONDITIONS));
    pop_future(s, 0);
}

bool determinize(struct arena *arena, const struct nfa *nfa, size_t max_states, struct budget *budget,
                 struct dfa *dfa)
{
    *dfa = (struct dfa){0};
    if (!build_alphabet(arena, nfa->sets.items, nfa->sets.count, budget, &dfa->alphabet))
        return false;
    dfa->class_count = dfa->alphabet.lowest.count;
    if (dfa->class_count > MAX_CLASSES || !spend(budget, nfa->sets.count * dfa->class_count))
        return false;

    struct subsets s = {arena, budget, nfa, .class_count = dfa->class_count};

    start_subsets(&s, &dfa->alphabet);
    dfa->start = step_state(&s, NULL);
    for (uint32_t i = 0; i < s.states.all.count && s.states.all.count <= max_states && budget->left; i++) {
        const struct interned *state = s.states.all.items[i];

        LIST_PUSH(arena, dfa->accepts, s.futures.all.items[state->words[state->count - 1]]->holds_at_end);
        for (s.class_index = 0; s.class_index < s.class_count; s.class_index++)
            LIST_PUSH(arena, dfa->next, i <= TENON_PATTERN_MATCHED ? i : step_state(&s, state));
    }
    return s.states.all.count <= max_states && budget->left;
}

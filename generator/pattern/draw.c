/*
 * Runs all the automata together, breadth first, one layer for each length. Each state in a layer keeps one
 * of the ways that reached it, chosen at random, so walking back from an accepting state spells a string.
 */
#include "pattern/draw.h"

#include "pattern/alphabet.h"
#include "pattern/automaton.h"
#include "support/random.h"
#include "support/table.h"
#include "tenon/gen/scan.h"

enum {
    MAX_STEPS = 16 * 1000 * 1000,
    VISIT_STEPS = 8,  /* what a visit's memory costs */
    LENGTH_SPREAD = 8 /* how far past the shortest a string may run */
};

/* Code points that no automaton tells apart. */
struct letter {
    charset choices;
    bool is_odd;       /* not printable ASCII */
    uint32_t *classes; /* in each automaton */
};

struct joint_state {
    const uint32_t *states;
    struct joint_state **next; /* for each letter, NULL where it fails; made when first needed */
    bool accepts;
    struct visit *latest;
};

struct visit {
    struct joint_state *state;
    const struct visit *before;
    struct visit *beside; /* in the same layer */
    uint32_t letter, length, odd_count, ways;
};

struct search {
    struct arena *arena;
    uint64_t *random;
    struct budget *budget;
    LIST(const struct tenon_pattern *) automata;
    const struct tenon_pattern *failing; /* the last of automata, or NULL */
    uint64_t min_length, max_length;
    LIST(struct letter) letters;
    struct table states;
};

static void add_letter(struct search *search, charset *const *classes, const charset *members)
{
    static const struct code_range preferred[] = {{' ', '~'}, {0xa1, 0xd7ff}, {0, LAST_CODE_POINT}};
    struct letter letter = {.classes = NEW_ARRAY(search->arena, uint32_t, search->automata.count)};
    charset text = charset_of_text(search->arena),
            possible = charset_intersection(search->arena, members, &text);

    if (!possible.count)
        return;
    for (size_t i = 0; !letter.choices.count; i++) {
        charset range = charset_of(search->arena, preferred[i].first, preferred[i].last);

        letter.choices = charset_intersection(search->arena, &possible, &range);
        letter.is_odd = i > 0;
    }
    for (size_t i = 0; i < search->automata.count; i++)
        while (!charset_has(&classes[i][letter.classes[i]], possible.items->first))
            letter.classes[i]++;
    LIST_PUSH(search->arena, search->letters, letter);
}

static bool find_letters(struct search *search)
{
    charset **classes = NEW_ARRAY(search->arena, charset *, search->automata.count);
    LIST(charset) sets = {0};
    charset text = charset_of_text(search->arena);
    struct alphabet alphabet;

    /* Small letters get classes of their own, so that free text reads more like text. */
    LIST_PUSH(search->arena, sets, charset_of(search->arena, 'a', 'z'));
    for (size_t i = 0; i < search->automata.count; i++) {
        classes[i] = list_classes(search->arena, search->automata.items[i], &text);
        for (size_t j = 0; j < search->automata.items[i]->class_count; j++)
            LIST_PUSH(search->arena, sets, classes[i][j]);
    }
    if (!build_alphabet(search->arena, sets.items, sets.count, search->budget, &alphabet))
        return false;

    charset *members = NEW_ARRAY(search->arena, charset, alphabet.lowest.count);
    const struct interval *end = alphabet.intervals.items + alphabet.intervals.count;

    for (const struct interval *at = alphabet.intervals.items; at < end; at++)
        charset_add(search->arena, &members[at->class_index], at->first,
                    at + 1 < end ? at[1].first - 1 : LAST_CODE_POINT);
    for (size_t i = 0; i < alphabet.lowest.count; i++)
        add_letter(search, classes, &members[i]);
    return true;
}

/* NULL if no string can be drawn from here. */
static struct joint_state *join_states(struct search *search, const uint32_t *states)
{
    size_t size = search->automata.count * sizeof *states;
    struct joint_state *joint = table_get(&search->states, states, size);
    bool accepts = true;

    if (joint)
        return joint;
    for (size_t i = 0; i < search->automata.count; i++) {
        bool must_fail = search->failing && i + 1 == search->automata.count;

        if (states[i] == (must_fail ? TENON_PATTERN_MATCHED : TENON_PATTERN_FAILED))
            return NULL;
        accepts &= state_accepts(search->automata.items[i], states[i]) != must_fail;
    }
    joint = NEW(search->arena, struct joint_state);
    *joint = (struct joint_state){arena_copy(search->arena, states, size), .accepts = accepts};
    table_put(search->arena, &search->states, states, size, joint);
    return joint;
}

static void explore(struct search *search, struct joint_state *from)
{
    uint32_t *states = NEW_ARRAY(search->arena, uint32_t, search->automata.count);

    spend(search->budget, search->letters.count * (search->automata.count + VISIT_STEPS));
    from->next = NEW_ARRAY(search->arena, struct joint_state *, search->letters.count);
    for (size_t letter = 0; letter < search->letters.count; letter++) {
        for (size_t i = 0; i < search->automata.count; i++)
            states[i] = next_state(search->automata.items[i], from->states[i],
                                   search->letters.items[letter].classes[i]);
        from->next[letter] = join_states(search, states);
    }
}

/* Whether one more candidate replaces the chosen one: the least odd wins, and equals have equal chances. */
static bool wins(struct search *search, uint32_t odd_count, uint32_t best_odd_count, uint32_t *ways)
{
    if (odd_count < best_odd_count)
        *ways = 0;
    return odd_count <= best_odd_count && random_below(search->random, ++*ways) == 0;
}

static struct visit *extend(struct search *search, const struct visit *from, uint32_t letter,
                            struct visit *layer)
{
    struct joint_state *to = from->state->next[letter];
    uint32_t odd_count = from->odd_count + search->letters.items[letter].is_odd;

    if (!to->latest || to->latest->length != from->length + 1) {
        spend(search->budget, VISIT_STEPS);
        to->latest = NEW(search->arena, struct visit);
        *to->latest =
            (struct visit){to, .beside = layer, .length = from->length + 1, .odd_count = UINT32_MAX};
        layer = to->latest;
    }
    if (wins(search, odd_count, to->latest->odd_count, &to->latest->ways)) {
        to->latest->before = from;
        to->latest->letter = letter;
        to->latest->odd_count = odd_count;
    }
    return layer;
}

static struct visit *next_layer(struct search *search, const struct visit *from)
{
    struct visit *layer = NULL;

    for (; from && spend(search->budget, search->letters.count); from = from->beside) {
        if (!from->state->next)
            explore(search, from->state);
        for (uint32_t letter = 0; letter < search->letters.count; letter++)
            if (from->state->next[letter])
                layer = extend(search, from, letter, layer);
    }
    return layer;
}

static const struct visit *find_ending(struct search *search)
{
    uint32_t *starts = NEW_ARRAY(search->arena, uint32_t, search->automata.count), ways = 0;
    struct visit *layer = NEW(search->arena, struct visit);
    const struct visit *best = NULL;
    uint64_t last = search->max_length;

    for (size_t i = 0; i < search->automata.count; i++)
        starts[i] = search->automata.items[i]->start;
    layer->state = join_states(search, starts);
    for (; layer && layer->state && layer->length <= last; layer = next_layer(search, layer)) {
        if (layer->length < search->min_length)
            continue;
        /* Past the least length, the shortest string that fits passes no state twice. */
        if (!best && layer->length - search->min_length >= search->states.count)
            break;
        for (const struct visit *visit = layer; visit; visit = visit->beside) {
            if (!visit->state->accepts ||
                !wins(search, visit->odd_count, best ? best->odd_count : UINT32_MAX, &ways))
                continue;
            last = best || last - layer->length < LENGTH_SPREAD ? last : layer->length + LENGTH_SPREAD;
            best = visit;
        }
    }
    return best;
}

static struct tenon_string spell_visits(struct arena *arena, struct search *search, const struct visit *visit)
{
    size_t length = visit->length;
    uint32_t *letters = NEW_ARRAY(search->arena, uint32_t, length);
    struct text text = text_new(arena);

    for (; visit->before; visit = visit->before)
        letters[visit->length - 1] = visit->letter;
    for (size_t i = 0; i < length; i++) {
        const charset *choices = &search->letters.items[letters[i]].choices;
        struct code_range range = choices->items[random_below(search->random, choices->count)];
        uint32_t code_point =
            range.first + (uint32_t)random_below(search->random, range.last - range.first + 1);
        char bytes[4];

        text_append(&text, bytes, tenon_utf8_encode(code_point, bytes));
    }
    return text_string(&text);
}

/* The search gives its random numbers, budget, lengths and the automaton that must fail. */
static bool draw_one_way(struct arena *arena, const struct string_wish *wish, struct search search,
                         struct tenon_string *string)
{
    struct arena scratch = {0};

    search.arena = &scratch;
    search.min_length = search.min_length > wish->min_length ? search.min_length : wish->min_length;
    search.max_length = search.max_length < wish->max_length ? search.max_length : wish->max_length;
    for (size_t i = 0; i < wish->matching_count; i++)
        for (const struct tenon_pattern *part = &wish->matching[i]->automaton; part; part = part->also) {
            if (!part->places)
                LIST_PUSH(&scratch, search.automata, part);
            if (part->min_length > search.min_length)
                search.min_length = part->min_length;
            if (part->max_length && part->max_length < search.max_length)
                search.max_length = part->max_length;
        }
    if (search.failing)
        LIST_PUSH(&scratch, search.automata, search.failing);

    const struct visit *ending =
        search.min_length <= search.max_length && find_letters(&search) ? find_ending(&search) : NULL;

    if (ending)
        *string = spell_visits(arena, &search, ending);
    arena_free(&scratch);
    return ending != NULL;
}

/* A pattern fails where one of its automata does, or one of their bounds on the length. */
static bool draw_failing(struct arena *arena, const struct string_wish *wish, struct search search,
                         struct tenon_string *string)
{
    for (const struct tenon_pattern *part = &wish->failing->automaton; part; part = part->also) {
        struct search rejected = search, too_short = search, too_long = search;

        rejected.failing = part;
        too_short.max_length = (uint64_t)part->min_length - 1;
        too_long.min_length = (uint64_t)part->max_length + 1;
        if ((!part->places && draw_one_way(arena, wish, rejected, string)) ||
            (part->min_length && draw_one_way(arena, wish, too_short, string)) ||
            (part->max_length && draw_one_way(arena, wish, too_long, string)))
            return true;
    }
    return false;
}

static bool has_places(const struct pattern *pattern)
{
    const struct tenon_pattern *part = &pattern->automaton;

    while (part && !part->places)
        part = part->also;
    return part != NULL;
}

/* The search leaves places out, so it may find a string that they refuse. */
static bool matches_all(const struct string_wish *wish, struct tenon_string string)
{
    for (size_t i = 0; i < wish->matching_count; i++)
        if (!tenon_pattern_matches(&wish->matching[i]->automaton, string.data, string.size))
            return false;
    return true;
}

enum draw_result draw_string(struct arena *arena, const struct string_wish *wish, uint64_t *random,
                             struct tenon_string *string)
{
    struct budget budget = {MAX_STEPS};
    struct search search = {.random = random, .budget = &budget, .max_length = UINT64_MAX};

    if (wish->failing ? draw_failing(arena, wish, search, string) : draw_one_way(arena, wish, search, string))
        return matches_all(wish, *string) ? DRAW_FOUND : DRAW_GAVE_UP;
    return budget.left && !(wish->failing && has_places(wish->failing)) ? DRAW_IMPOSSIBLE : DRAW_GAVE_UP;
}

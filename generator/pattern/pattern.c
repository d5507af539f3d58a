/* Takes a pattern through the stages: expression, NFA, DFA, tables. Two rewrites keep common tables small. */
#include "pattern/pattern.h"

#include <string.h>

#include "pattern/automaton.h"
#include "pattern/claims.h"
#include "pattern/dfa.h"
#include "pattern/places.h"
#include "tenon/gen/scan.h"

enum {
    MAX_STATES = UINT16_MAX,
    SMALL_STATE_COUNT = 512, /* past this, patterns and leading lookaheads are kept apart */
    SMALL_STEP_COUNT = PATTERN_MAX_STEPS / 32,
    PLACES_STEP_COUNT = PATTERN_MAX_STEPS / 8,
    SMALL_REPEAT = 64, /* past this, ^x{m,n}$ is a loop and a bound on the length */
    MAX_QUOTED_SIZE = 120
};

static const struct expression *sequence_of(struct arena *arena, const struct expression *first,
                                            const struct expression *const *rest, size_t rest_count)
{
    struct expression *sequence = NEW(arena, struct expression);

    sequence->kind = EXPRESSION_SEQUENCE;
    LIST_PUSH(arena, sequence->parts, first);
    for (size_t i = 0; i < rest_count; i++)
        LIST_PUSH(arena, sequence->parts, rest[i]);
    return sequence;
}

static bool starts_anchored(const struct expression *expression)
{
    return expression->kind == EXPRESSION_SEQUENCE && expression->parts.count > 1 &&
           expression->parts.items[0]->anchor == ANCHOR_START;
}

static const struct expression *count_by_length(struct arena *arena, const struct expression *expression,
                                                struct tenon_pattern *automaton)
{
    const struct expression *const *parts = expression->parts.items;

    if (!starts_anchored(expression) || expression->parts.count != 3 || parts[2]->anchor != ANCHOR_END ||
        parts[1]->kind != EXPRESSION_REPEAT || parts[1]->body->kind != EXPRESSION_SET)
        return expression;

    struct expression *loop = arena_copy(arena, parts[1], sizeof *loop);

    if ((loop->max == REPEAT_FOREVER ? loop->min : loop->max) <= SMALL_REPEAT)
        return expression;
    automaton->min_length = loop->min;
    automaton->max_length = loop->max == REPEAT_FOREVER ? 0 : loop->max;
    loop->min = 0;
    loop->max = REPEAT_FOREVER;
    return sequence_of(arena, parts[0], (const struct expression *[]){loop, parts[2]}, 2);
}

static bool build_automaton(struct arena *arena, const struct expression *expression, size_t max_states,
                            struct budget *budget, struct tenon_pattern *automaton)
{
    struct arena scratch = {0};
    struct nfa nfa;
    struct dfa dfa;
    bool fits = build_nfa(&scratch, count_by_length(&scratch, expression, automaton), budget, &nfa) &&
                determinize(&scratch, &nfa, max_states, budget, &dfa);

    if (fits)
        pack_automaton(arena, &scratch, &dfa, automaton);
    arena_free(&scratch);
    return fits;
}

typedef bool part_builder(struct arena *arena, const struct expression *expression, struct budget *budget,
                          struct tenon_pattern *automaton);

static bool build_with_states(struct arena *arena, const struct expression *expression, struct budget *budget,
                              struct tenon_pattern *automaton)
{
    return build_automaton(arena, expression, MAX_STATES, budget, automaton);
}

/* The places decide. Before them goes a looser, quicker automaton, from which strings are drawn. */
static bool build_with_places(struct arena *arena, const struct expression *expression, struct budget *budget,
                              struct tenon_pattern *automaton)
{
    struct tenon_pattern *exact = NEW(arena, struct tenon_pattern);

    if (build_automaton(arena, expression, SMALL_STATE_COUNT, budget, automaton))
        return true;
    *automaton = (struct tenon_pattern){.source = automaton->source, .also = exact};
    return build_places(arena, expression, budget, exact) &&
           build_with_states(arena, without_upper_counts(arena, expression), budget, automaton);
}

static size_t count_leading_lookaheads(const struct expression *expression)
{
    size_t count = 0;

    while (starts_anchored(expression) && count + 1 < expression->parts.count &&
           expression->parts.items[count + 1]->kind == EXPRESSION_LOOKAHEAD)
        count++;
    return count;
}

/* ^(?=a)(?!b)c matches where ^c, ^a and ^(?!b) all do. Their states then add up, instead of multiplying. */
static bool build_apart(struct arena *arena, const expression_list *parts, size_t lookahead_count,
                        part_builder *build_part, struct budget *budget, struct tenon_pattern *automaton)
{
    const struct expression *start = parts->items[0], *const *rest = parts->items + 1 + lookahead_count;
    struct tenon_pattern *last = automaton;
    bool fits = build_part(arena, sequence_of(arena, start, rest, parts->count - 1 - lookahead_count), budget,
                           automaton);
    const struct tenon_pattern *slowest = automaton->also;

    for (size_t i = 1; fits && i <= lookahead_count; i++) {
        const struct expression *claim = parts->items[i]->negated ? parts->items[i] : parts->items[i]->body;
        struct tenon_pattern *also = NEW(arena, struct tenon_pattern);

        claim = claim->kind == EXPRESSION_SEQUENCE
                    ? sequence_of(arena, start, claim->parts.items, claim->parts.count)
                    : sequence_of(arena, start, &claim, 1);
        fits = build_with_states(arena, claim, budget, also);
        also->also = slowest;
        last->also = also;
        last = also;
    }
    return fits;
}

static bool build_parts(struct arena *arena, struct pattern *pattern, part_builder *build_part, size_t steps)
{
    const struct expression *expression = pattern->expression;
    struct tenon_pattern *automaton = &pattern->automaton;
    struct budget budget = {steps}, trial = {SMALL_STEP_COUNT};
    size_t lookahead_count = count_leading_lookaheads(expression);

    *automaton = (struct tenon_pattern){.source = automaton->source};

    bool fits = lookahead_count ? build_automaton(arena, expression, SMALL_STATE_COUNT, &trial, automaton) ||
                                      build_apart(arena, &expression->parts, lookahead_count, build_part,
                                                  &budget, automaton)
                                : build_part(arena, expression, &budget, automaton);

    pattern->steps += steps + SMALL_STEP_COUNT - budget.left - trial.left;
    return fits;
}

static bool admits_escapes(const struct tenon_pattern *automaton)
{
    bool escaped[1 << TENON_PATTERN_CLASS_BITS] = {false};

    for (unsigned code = 1; code < 0x80; code++)
        escaped[automaton->ascii_classes[code]] |= code < ' ' || code == '"' || code == '\\';
    for (size_t i = 0; i + 1 < automaton->class_count; i++)
        for (uint32_t state = TENON_PATTERN_MATCHED + 1; state < automaton->state_count; state++) {
            uint32_t next = next_state(automaton, state, i);

            if (next == TENON_PATTERN_MATCHED || (escaped[i] && next != TENON_PATTERN_FAILED))
                return true;
        }
    return automaton->start == TENON_PATTERN_MATCHED;
}

static const char *shortened(struct arena *arena, struct tenon_string source)
{
    size_t size = tenon_utf8_valid_size(
        source.data, strnlen(source.data, source.size < MAX_QUOTED_SIZE ? source.size : MAX_QUOTED_SIZE));

    return arena_printf(arena, "%.*s%s", (int)size, source.data, size < source.size ? "..." : "");
}

const struct pattern *compile_pattern(struct diagnostics *diagnostics, struct tenon_string source,
                                      struct span at)
{
    struct arena *arena = diagnostics->arena;
    struct pattern *pattern = NEW(arena, struct pattern);
    struct pattern_fault fault;

    *pattern = (struct pattern){source, at, .automaton.source = shortened(arena, source)};
    pattern->expression = parse_expression(arena, source, &pattern->facts, &fault);
    if (!pattern->expression) {
        report_error(diagnostics, at, fault.name, "pattern '%s', at character %zu: %s",
                     pattern->automaton.source, fault.position, fault.problem);
        report_note(diagnostics, at, "%s", fault.remedy);
        return NULL;
    }
    if (!build_parts(arena, pattern, build_with_states, PATTERN_MAX_STEPS) &&
        !build_parts(arena, pattern, build_with_places, PLACES_STEP_COUNT)) {
        report_error(
            diagnostics, at, "pattern-too-large",
            "pattern '%s' needs too large an automaton: the limits are %d states and %d million steps",
            pattern->automaton.source, MAX_STATES, PATTERN_MAX_STEPS / 1000000);
        report_note(diagnostics, at,
                    "anchor it with ^, state lengths with minLength and maxLength, or split it with allOf");
        return NULL;
    }
    pattern->facts.admits_escapes = admits_escapes(&pattern->automaton);
    return pattern;
}

struct claim claim_of(struct arena *arena, const char *source, bool negated)
{
    struct pattern_facts facts = {0};
    struct pattern_fault fault;

    return (struct claim){parse_expression(arena, string_of(source), &facts, &fault), negated};
}

struct claim claim_of_length(struct arena *arena, uint64_t min, uint64_t max)
{
    const uint64_t most_counted = 500; /* each character takes a state */
    const char *upper = max == UINT64_MAX ? "" : arena_printf(arena, "%" PRIu64, max);

    if ((max == UINT64_MAX ? min : max) > most_counted)
        return (struct claim){0};
    return claim_of(arena, arena_printf(arena, "^[^]{%" PRIu64 ",%s}$", min, upper), false);
}

bool compile_claims(struct arena *arena, const claim_list *claims, struct tenon_pattern *automaton)
{
    const struct expression *any_text = claim_of(arena, "[^]*", false).expression;
    struct budget budget = {SMALL_STEP_COUNT};
    expression_list looks = {0};

    for (size_t i = 0; i < claims->count; i++) {
        const struct claim *claim = &claims->items[i];
        struct expression look = {EXPRESSION_LOOKAHEAD, .negated = claim->negated};

        if (!claim->expression)
            return false;
        look.body = sequence_of(arena, any_text, &claim->expression, 1);
        LIST_PUSH(arena, looks, arena_copy(arena, &look, sizeof look));
    }
    *automaton = (struct tenon_pattern){0};
    return build_automaton(
        arena, sequence_of(arena, claim_of(arena, "^", false).expression, looks.items, looks.count),
        SMALL_STATE_COUNT, &budget, automaton);
}

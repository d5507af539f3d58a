/* Merges equal states and classes, and lays out the tables that the runtime reads. */
#include "pattern/automaton.h"
#include "pattern/dfa.h"
#include "support/table.h"

struct numbering {
    const uint32_t *groups;  /* of equal states */
    uint32_t *ordinals;      /* for each group, its new state plus one */
    LIST(uint32_t) examples; /* for each new state, an old one */
};

static uint16_t renumber(struct arena *scratch, struct numbering *numbering, uint32_t state)
{
    uint32_t *ordinal = &numbering->ordinals[numbering->groups[state]];

    if (!*ordinal) {
        LIST_PUSH(scratch, numbering->examples, state);
        *ordinal = (uint32_t)numbering->examples.count;
    }
    return (uint16_t)(*ordinal - 1);
}

/* Breadth first, so that a straight run of states is numbered in order. */
static struct numbering number_states(struct arena *scratch, const struct dfa *dfa)
{
    struct numbering numbering = {find_equal_states(scratch, dfa),
                                  .ordinals = NEW_ARRAY(scratch, uint32_t, dfa->accepts.count)};

    renumber(scratch, &numbering, TENON_PATTERN_FAILED);
    renumber(scratch, &numbering, TENON_PATTERN_MATCHED);
    renumber(scratch, &numbering, dfa->start);
    for (size_t i = 0; i < numbering.examples.count; i++)
        for (size_t j = 0; j < dfa->class_count; j++)
            renumber(scratch, &numbering,
                     dfa->next.items[numbering.examples.items[i] * dfa->class_count + j]);
    return numbering;
}

/* Returns the new class of each old one. */
static const uint32_t *pack_columns(struct arena *arena, struct arena *scratch, const struct dfa *dfa,
                                    struct numbering *numbering, struct tenon_pattern *automaton)
{
    size_t count = automaton->state_count;
    uint16_t *next = NEW_ARRAY(scratch, uint16_t, (dfa->class_count + 1) * count), *column = next;
    uint32_t *classes = NEW_ARRAY(scratch, uint32_t, dfa->class_count);
    struct table seen = {0};

    for (size_t old = 0; old < dfa->class_count; old++) {
        for (size_t i = 0; i < count; i++)
            column[i] = renumber(scratch, numbering,
                                 dfa->next.items[numbering->examples.items[i] * dfa->class_count + old]);

        const uint32_t *same = table_get(&seen, column, count * sizeof *column);

        classes[old] = same ? *same : automaton->class_count++;
        if (!same) {
            table_put(scratch, &seen, column, count * sizeof *column, &classes[old]);
            column += count;
        }
    }
    for (size_t i = 0; i < count; i++)
        column[i] =
            dfa->accepts.items[numbering->examples.items[i]] ? TENON_PATTERN_MATCHED : TENON_PATTERN_FAILED;
    automaton->next = arena_copy(arena, next, ++automaton->class_count * count * sizeof *next);
    return classes;
}

void pack_classes(struct arena *arena, const struct alphabet *alphabet, const uint32_t *classes,
                  struct tenon_pattern *automaton)
{
    uint8_t *ascii = NEW_ARRAY(arena, uint8_t, 0x80);
    LIST(uint32_t) wide = {0};
    uint32_t last_wide = UINT32_MAX;

    for (size_t i = 0; i < alphabet->intervals.count; i++) {
        const struct interval *interval = &alphabet->intervals.items[i];
        uint32_t end = i + 1 < alphabet->intervals.count ? interval[1].first : LAST_CODE_POINT + 1;
        uint32_t code_point = interval->first;
        uint32_t class_index = classes ? classes[interval->class_index] : interval->class_index;

        for (; code_point < end && code_point < 0x80; code_point++)
            ascii[code_point] = (uint8_t)class_index;
        if (code_point < end && class_index != last_wide) {
            LIST_PUSH(arena, wide, code_point << TENON_PATTERN_CLASS_BITS | class_index);
            last_wide = class_index;
        }
    }
    automaton->ascii_classes = ascii;
    automaton->wide_classes = wide.items;
    automaton->wide_count = (uint32_t)wide.count;
}

static bool is_straight(const struct tenon_pattern *automaton, uint32_t state)
{
    for (size_t i = 0; i + 1 < automaton->class_count; i++)
        if (next_state(automaton, state, i) != TENON_PATTERN_FAILED &&
            next_state(automaton, state, i) != state + 1)
            return false;
    return state + 1 < automaton->state_count;
}

static const uint64_t *columns_as_words(struct arena *arena, const struct tenon_pattern *automaton)
{
    uint64_t *columns = NEW_ARRAY(arena, uint64_t, automaton->class_count);

    for (size_t i = 0; i < automaton->class_count; i++)
        for (uint32_t state = 0; state < automaton->state_count; state++)
            columns[i] |= (uint64_t)next_state(automaton, state, i) << 4 * state;
    return columns;
}

void pack_automaton(struct arena *arena, struct arena *scratch, const struct dfa *dfa,
                    struct tenon_pattern *automaton)
{
    struct numbering numbering = number_states(scratch, dfa);

    automaton->state_count = (uint32_t)numbering.examples.count;
    automaton->start = renumber(scratch, &numbering, dfa->start);
    pack_classes(arena, &dfa->alphabet, pack_columns(arena, scratch, dfa, &numbering, automaton), automaton);
    while (automaton->start > TENON_PATTERN_MATCHED &&
           is_straight(automaton, automaton->start + automaton->straight_count))
        automaton->straight_count++;
    if (automaton->state_count <= TENON_PATTERN_FEW_STATES)
        automaton->columns = columns_as_words(arena, automaton);
}

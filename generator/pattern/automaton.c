#include "pattern/automaton.h"

/* Joins a range to the one before it where they touch, so that ascending ranges stay tidy. */
static void extend(struct arena *arena, charset *set, uint32_t first, uint32_t last)
{
    if (set->count && set->items[set->count - 1].last + 1 == first)
        set->items[set->count - 1].last = last;
    else
        charset_add(arena, set, first, last);
}

charset *list_classes(struct arena *arena, const struct tenon_pattern *automaton, const charset *within)
{
    charset *classes = NEW_ARRAY(arena, charset, automaton->class_count);
    const uint32_t *wide = automaton->wide_classes;

    for (uint32_t code_point = 0; code_point < 0x80; code_point++)
        extend(arena, &classes[automaton->ascii_classes[code_point]], code_point, code_point);
    for (size_t i = 0; i < automaton->wide_count; i++)
        extend(arena, &classes[wide[i] & ((1u << TENON_PATTERN_CLASS_BITS) - 1)],
               wide[i] >> TENON_PATTERN_CLASS_BITS,
               i + 1 < automaton->wide_count ? (wide[i + 1] >> TENON_PATTERN_CLASS_BITS) - 1
                                             : LAST_CODE_POINT);
    for (size_t i = 0; i < automaton->class_count; i++)
        classes[i] = charset_intersection(arena, &classes[i], within);
    return classes;
}

transition_list list_transitions(struct arena *arena, const struct tenon_pattern *automaton,
                                 const charset *classes, uint32_t state)
{
    transition_list transitions = {0};

    for (size_t i = 0; i + 1 < automaton->class_count; i++) {
        uint32_t to = next_state(automaton, state, i);
        size_t same = 0;

        if (to == TENON_PATTERN_FAILED || !classes[i].count)
            continue;
        while (same < transitions.count && transitions.items[same].to != to)
            same++;
        if (same == transitions.count)
            LIST_PUSH(arena, transitions, (struct transition){.to = to});
        charset_add_all(arena, &transitions.items[same].on, &classes[i]);
    }
    for (size_t i = 0; i < transitions.count; i++)
        charset_tidy(&transitions.items[i].on);
    return transitions;
}

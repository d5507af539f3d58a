/* A state is a rule that ends with the closing quote. States in a row share a rule, and their repeats a
 * count. */
#include "emit/gbnf/grammar.h"

#include <string.h>

#include "pattern/automaton.h"

enum {
    LONGEST_UNNAMED_CLASS = 24
};

struct exit {
    const char *term;
    struct state *to;
};

struct state {
    const char *loop; /* a term, or NULL */
    LIST(struct exit) exits;
    size_t entrances;
    bool accepts;
    const char *name;
};

struct state_writer {
    struct grammar *grammar;
    const char *name;
    LIST(struct state *) named;
};

static void add_control_escapes(struct grammar *grammar, alternatives *choices, const charset *set)
{
    static const char hex[] = "0123456789abcdef";

    for (uint32_t high = 0; high < 2; high++) {
        charset digits = {0};

        for (uint32_t low = 0; low < 16; low++)
            if (charset_has(set, high * 16 + low))
                charset_add(grammar->arena, &digits, (uint32_t)hex[low], (uint32_t)hex[low]);
        charset_tidy(&digits);
        if (digits.count)
            gbnf_add_choice(grammar, choices, "\"\\\\u00%c\" %s", hex[high], gbnf_class(grammar, &digits));
    }
}

const char *gbnf_characters(struct grammar *grammar, const charset *set)
{
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    charset escapes = charset_of_escapes(grammar->arena),
            others = charset_complement(grammar->arena, &escapes);
    charset plain = charset_intersection(grammar->arena, set, &others), short_escapes = {0};
    alternatives choices = {0};

    if (plain.count)
        gbnf_add_choice(grammar, &choices, "%s", gbnf_class(grammar, &plain));
    for (size_t i = 0; escaped[i]; i++)
        if (charset_has(set, (uint32_t)escaped[i]))
            charset_add(grammar->arena, &short_escapes, (uint32_t)letters[i], (uint32_t)letters[i]);
    if (short_escapes.count)
        gbnf_add_choice(grammar, &choices, "\"\\\\\" %s", gbnf_class(grammar, &short_escapes));
    add_control_escapes(grammar, &choices, set);
    if (plain.count && choices.count == 1 && strlen(choices.items[0]) <= LONGEST_UNNAMED_CLASS)
        return choices.items[0];
    return gbnf_share(grammar, "class", gbnf_any_of(grammar, &choices), NULL);
}

/* A state is dead if it could only get to a match through characters that no string holds. */
static bool *find_live_states(struct arena *arena, const struct tenon_pattern *automaton,
                              const charset *classes)
{
    bool *live = NEW_ARRAY(arena, bool, automaton->state_count);

    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t state = automaton->state_count; state-- > 0;)
            for (size_t i = 0; !live[state] && i < automaton->class_count; i++) {
                live[state] = state_accepts(automaton, state) ||
                              (classes[i].count && live[next_state(automaton, state, i)]);
                changed |= live[state];
            }
    }
    return live;
}

/* NULL if the start is dead. */
static struct state *read_states(struct grammar *grammar, const struct tenon_pattern *automaton)
{
    const charset *classes = list_classes(grammar->arena, automaton, &grammar->characters);
    const bool *live = find_live_states(grammar->arena, automaton, classes);
    struct state *states = NEW_ARRAY(grammar->arena, struct state, automaton->state_count);
    LIST(uint32_t) reached = {0};

    LIST_PUSH(grammar->arena, reached, automaton->start);
    states[automaton->start].entrances = 1;
    for (size_t i = 0; i < reached.count; i++) {
        uint32_t from = reached.items[i];
        transition_list transitions = list_transitions(grammar->arena, automaton, classes, from);

        states[from].accepts = state_accepts(automaton, from);
        for (size_t j = 0; j < transitions.count; j++) {
            uint32_t to = transitions.items[j].to;

            if (!live[to])
                continue;

            const char *term = gbnf_characters(grammar, &transitions.items[j].on);

            if (to == from) {
                states[from].loop = term;
                continue;
            }
            LIST_PUSH(grammar->arena, states[from].exits, (struct exit){term, &states[to]});
            if (!states[to].entrances++)
                LIST_PUSH(grammar->arena, reached, to);
        }
    }
    return live[automaton->start] ? &states[automaton->start] : NULL;
}

static bool is_end(const struct state *state)
{
    return !state->loop && !state->exits.count;
}

static bool only_repeats(const struct state *state, const char *term)
{
    return state->entrances == 1 && !state->loop && state->exits.count == 1 &&
           !strcmp(state->exits.items->term, term);
}

/* Follows an exit for as long as its term repeats, and returns the state that it comes to. */
static struct state *write_run(struct state_writer *writer, struct text *text, struct exit exit)
{
    struct state *state = exit.to, *after;
    uint64_t min = 1, max;

    for (; only_repeats(state, exit.term) && !state->accepts; state = state->exits.items->to)
        min++;
    for (max = min, after = state; only_repeats(after, exit.term) && after->accepts;
         after = after->exits.items->to)
        max++;
    text_add(text, gbnf_repeat(writer->grammar, exit.term, min, is_end(after) ? max : min));
    return is_end(after) ? after : state;
}

static void write_onward(struct state_writer *writer, struct text *text, struct state *state)
{
    while (state->entrances == 1 && state->exits.count == 1 && !state->accepts) {
        if (state->loop)
            text_printf(text, " %s*", state->loop);
        state = write_run(writer, text, state->exits.items[0]);
    }
    if (!state->exits.count) {
        text_printf(text, "%s \"\\\"\"",
                    state->loop ? gbnf_repeat(writer->grammar, state->loop, 0, UNBOUNDED) : "");
        return;
    }
    if (!state->name) {
        state->name = gbnf_new_name(writer->grammar, writer->name);
        LIST_PUSH(writer->grammar->arena, writer->named, state);
    }
    text_printf(text, " %s", state->name);
}

static void define_state(struct state_writer *writer, const struct state *state)
{
    struct arena *arena = writer->grammar->arena;
    alternatives choices = {0};

    for (size_t i = 0; i < state->exits.count; i++) {
        struct text way = text_new(arena);

        write_onward(writer, &way, write_run(writer, &way, state->exits.items[i]));
        gbnf_add_choice(writer->grammar, &choices, "%s", way.data + 1);
    }
    if (state->accepts)
        gbnf_add_choice(writer->grammar, &choices, "\"\\\"\"");
    gbnf_define(&writer->grammar->leaves, state->name,
                state->loop
                    ? arena_printf(arena, "%s* (%s)", state->loop, gbnf_any_of(writer->grammar, &choices))
                    : gbnf_any_of(writer->grammar, &choices),
                NULL);
}

const char *gbnf_automaton(struct grammar *grammar, const struct tenon_pattern *automaton, const char *hint,
                           struct tenon_string content, const char *remark)
{
    struct state *start = read_states(grammar, automaton);

    if (!start)
        return NULL;

    const char *name = gbnf_name_for(grammar, hint, content);
    struct state_writer writer = {grammar, .name = arena_printf(grammar->arena, "%s-state", name)};
    struct text text = text_new(grammar->arena);

    text_add(&text, "\"\\\"\"");
    write_onward(&writer, &text, start);
    gbnf_define(&grammar->leaves, name, text.data, remark);
    for (size_t i = 0; i < writer.named.count; i++)
        define_state(&writer, writer.named.items[i]);
    return name;
}

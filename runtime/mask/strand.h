/* What one type asks of a string that is not chosen from a list: lengths, patterns and formats. */
#ifndef TENON_MASK_STRAND_H
#define TENON_MASK_STRAND_H

#include "facts.h"

#define MOST_AUTOMATA 3
#define PLENTY_OF_CHARACTERS 8 /* make more strings than any answer has */

struct strand {
    const struct automaton *automata[MOST_AUTOMATA]; /* at least one; each is followed on its own */
    const struct tenon_type *value;                  /* for a key: of its class */
    uint32_t *endings; /* NULL, or what must follow the string, or each member's key: 1 + its bytes, or 0 */
    uint32_t min_length, max_length;
    uint8_t count, first_state; /* where its states are among the cursor's */
    bool was_near_limit;        /* when it opened; only then do the endings hold */
    bool is_free;               /* its one automaton matches any text, and keeps no state */
    bool is_listed;             /* then only the words count */
    bool needs_engine;          /* its automata may match what the engine rejects */
};

/* The pattern is that of a key's class, or NULL. False without memory. */
bool tenon_make_strand(struct ground *ground, struct strand *strand, const struct tenon_type *type,
                       const struct tenon_pattern *pattern);

/* Leaves its patterns and formats to the engine. */
bool tenon_free_strand(struct ground *ground, struct strand *strand);

/* After a start of so many code points, and bytes once decoded. */
struct room tenon_room_in(const struct ground *ground, const struct strand *strand, uint32_t length,
                          uint32_t size, uint32_t bytes);

/* A string under way. */
struct spelt {
    const struct strand *strand;
    uint32_t states[MOST_AUTOMATA];
    struct room room;
};

struct spelt tenon_begin_spelt(const struct ground *ground, const struct strand *strand);

/* Whether it can be finished after the character, which it passes if that is whole. */
bool tenon_extend_spelt(struct spelt *spelt, const struct character *character);

bool tenon_spelt_can_end(const struct spelt *spelt);
bool tenon_spelt_is_whole(const struct spelt *spelt);

/* Those of a site, unless there is a shortlist. */
struct taken_words {
    const struct cursor *cursor;
    const struct site *site;
    const struct shortlist *shortlist;
};

/* Whether it can end as a word that is not taken. Sets *has_taken if any that is may begin with the start. */
bool tenon_spelt_can_be_fresh(const struct taken_words *taken, const struct spelt *spelt,
                              struct tenon_string start, bool *has_taken);

static inline bool begins_with(struct word word, struct tenon_string start)
{
    return word.kind == '"' && word.text.size >= start.size &&
           (!start.size ||
            (*word.text.data == *start.data && !memcmp(word.text.data, start.data, start.size)));
}

#endif

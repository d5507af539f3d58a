/* A pattern's automaton, with how far each state is from a match, so that no length makes a dead end. */
#ifndef TENON_MASK_AUTOMATON_H
#define TENON_MASK_AUTOMATON_H

#include "character.h"
#include "tenon/gen/pattern.h"

/* What is left to a string. */
struct room {
    uint32_t min_length, max_length; /* in code points */
    uint32_t size;                   /* in bytes, once decoded */
    uint32_t bytes;                  /* of text, before the closing quote */
};

/* Of the ways from a state to a match. */
struct distance {
    uint64_t lengths;             /* bit n: one has n code points; the last stands for any more too */
    uint32_t length, size, bytes; /* the least of each */
};

struct character_class {
    uint32_t count;       /* of the sayable code points */
    uint32_t size, bytes; /* of the cheapest */
    bool has_wide;        /* an ordinary one */
};

struct automaton {
    const struct tenon_pattern *pattern;
    unsigned bans;
    uint32_t farthest; /* the greatest of the lengths, sizes and bytes that are not NEVER */
    struct character_class *classes;
    struct distance distances[];
};

/* Matches every string. */
extern const struct tenon_pattern tenon_any_text;

/* One block from malloc, or NULL. The pattern has states; its length bounds and `also` are not looked at. */
struct automaton *tenon_measure_pattern(const struct tenon_pattern *pattern, unsigned bans);

static inline uint32_t state_after(const struct automaton *a, uint32_t state, size_t class_index)
{
    return a->pattern->next[class_index * a->pattern->state_count + state];
}

static inline bool can_match(const struct automaton *a, uint32_t state, const struct room *room)
{
    const struct distance *d = &a->distances[state];
    uint64_t lengths = d->lengths >> (room->min_length < 63 ? room->min_length : 63);
    uint32_t least = room->min_length, spare = room->max_length - least;

    return d->length <= room->max_length && d->size <= room->size && d->bytes <= room->bytes &&
           (least <= d->length || (least <= room->max_length && least <= room->size && least <= room->bytes &&
                                   (spare < 63 ? lengths << (63 - spare) : lengths)));
}

/* For a state that can match: how many bytes the room could lose, of both kinds. */
static inline uint32_t spare_bytes(const struct automaton *a, uint32_t state, const struct room *room)
{
    const struct distance *d = &a->distances[state];
    uint32_t size = room->size - (room->min_length > d->size ? room->min_length : d->size);
    uint32_t bytes = room->bytes - (room->min_length > d->bytes ? room->min_length : d->bytes);

    return size < bytes ? size : bytes;
}

static inline bool is_match(const struct automaton *a, uint32_t state, const struct room *room)
{
    return !a->distances[state].length && !room->min_length;
}

/* Pays for one character. False if there is no room for it. */
static inline bool spend(struct room *room, uint32_t size, uint32_t bytes)
{
    if (!room->max_length || room->size < size || room->bytes < bytes)
        return false;
    *room = (struct room){room->min_length - (room->min_length > 0), room->max_length - 1, room->size - size,
                          room->bytes - bytes};
    return true;
}

/* Whether a match can follow the character. If it is whole, the state and the room move past it. */
bool tenon_pass_character(const struct automaton *a, uint32_t *state, struct room *room,
                          const struct character *character);

/* How many strings lead to a match, counted no further than enough. */
uint32_t tenon_count_matches(const struct automaton *a, uint32_t state, struct room room, uint32_t enough);

/* The fewest bytes of text that lead to a match, or NEVER. */
uint32_t tenon_bytes_to_match(const struct automaton *a, uint32_t state, const struct room *room);

#endif

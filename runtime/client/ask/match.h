/* Tells which member or item of a repair stands for which one of the rejected answer. */
#ifndef TENON_CLIENT_MATCH_H
#define TENON_CLIENT_MATCH_H

#include "ask/blame.h"

/* A member, an item, or a pair that stands for a member. */
struct tenon_entry {
    const struct tenon_span *key;     /* NULL for an item */
    const struct tenon_span *span;    /* the member's value, the item or the whole pair */
    const struct tenon_span *content; /* the same, but of a pair its value */
    struct tenon_entry *mate;         /* on the other side; NULL if there is none */

    /* The matcher's own: what is most like it on the other side, or NULL for a tie. */
    struct tenon_entry *favourite;
    size_t likeness;
};

struct tenon_entries {
    struct tenon_entry *items;
    size_t count;
};

/* The entries of one container, on both sides. */
struct tenon_match {
    struct tenon_entries answer, reply;
    bool has_keys;
};

/* What all the matches of one merge share. */
struct tenon_matcher {
    const struct tenon_blame *blame;
    size_t steps_left; /* of comparing, which is quadratic where no item stayed as it was */
    struct tenon_bytes scratch;
    bool out_of_memory;
};

/*
 * Matches members by key, and items by their unblamed content. False if that cannot be done, as when the
 * containers are of different types. Free the match either way.
 */
bool tenon_match_entries(struct tenon_matcher *matcher, struct tenon_match *match,
                         const struct tenon_span *answer, const struct tenon_span *reply);

/* Matches the items that are left by their position, where that leaves no doubt. */
void tenon_match_positions(const struct tenon_matcher *matcher, struct tenon_match *match);

void tenon_match_free(struct tenon_match *match);

size_t tenon_count_unmatched(struct tenon_entries entries);

/* Whether they are the same JSON value. The first lies in the answer. */
bool tenon_is_same_value(struct tenon_matcher *matcher, const struct tenon_span *answer,
                         const struct tenon_span *reply);

#endif

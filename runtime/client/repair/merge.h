/* Mends a rejected answer with just the blamed values of its repair. */
#ifndef TENON_CLIENT_MERGE_H
#define TENON_CLIENT_MERGE_H

#include "repair/blame.h"

/* merge.c */

/* Zeroed, it is ready. */
struct tenon_merge {
    struct tenon_bytes text; /* compact JSON, in the route's dialect */
    bool is_reply;           /* it is what the reply says anyway */
    bool lost_content;       /* a violation stays, since the reply dropped or moved something valid with it */
};

/* Both payloads must have passed the syntax stage. False for lack of memory. */
bool tenon_merge(struct tenon_merge *merge, const struct tenon_receipt *answer,
                 const struct tenon_receipt *reply);

/* match.c */

/* A member, an item, or a pair that stands for a member. */
struct tenon_element {
    const struct tenon_span *key;     /* NULL for an item */
    const struct tenon_span *span;    /* the member's value, the item or the whole pair */
    const struct tenon_span *content; /* the same, but of a pair its value */
    struct tenon_element *mate;       /* on the other side; NULL if there is none */

    /* The matcher's own: what is most like it on the other side, or NULL for a tie. */
    struct tenon_element *favourite;
    size_t likeness;
};

struct tenon_elements {
    struct tenon_element *items;
    size_t count;
};

/* The elements of one container, on both sides. */
struct tenon_match {
    struct tenon_elements answer, reply;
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
bool tenon_match_elements(struct tenon_matcher *matcher, struct tenon_match *match,
                          const struct tenon_span *answer, const struct tenon_span *reply);

/* Matches the items that are left by their position, where that leaves no doubt. */
void tenon_match_positions(const struct tenon_matcher *matcher, struct tenon_match *match);

void tenon_match_free(struct tenon_match *match);

size_t tenon_count_unmatched(struct tenon_elements elements);

/* Whether they are the same JSON value. The first lies in the answer. */
bool tenon_is_same_value(struct tenon_matcher *matcher, const struct tenon_span *answer,
                         const struct tenon_span *reply);

#endif

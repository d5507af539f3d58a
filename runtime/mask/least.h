/*
 * The fewest bytes in which a value, or what is left of a holder, can be written; NEVER if it cannot be. Far
 * from the limit only that matters, and a size may then be any that is possible.
 */
#ifndef TENON_MASK_LEAST_H
#define TENON_MASK_LEAST_H

#include "facts.h"

#define NO_MEMBER UINT32_MAX

/* What a holder's current child is to a not_all_empty rule. */
enum child_stage {
    CHILD_NONE,
    CHILD_UNOPENED,
    CHILD_EMPTY, /* so far: a bracket alone */
    CHILD_FILLED
};

/* A record or list, open or only thought of. */
struct holder {
    const struct cursor *cursor;
    const struct tenon_type *type;
    const struct tenon_object_rules *record; /* NULL for a list */
    struct site site;
    uint32_t depth_left; /* for its children */
    uint32_t count;      /* of its children, the current one included */
    uint32_t next;       /* no earlier member can come */
    uint32_t current;    /* the member that is being read, or NO_MEMBER */
    enum child_stage child;
    bool wants_content;

    const struct tenon_level *level; /* these two are NULL unless it is open */
    const struct tenon_reading *reading;
};

/* Of a value alone. */
uint32_t tenon_least_value(const struct cursor *cursor, const struct tenon_type *type,
                           const struct site *site, uint32_t depth_left);
uint32_t tenon_least_member(const struct holder *record, uint32_t member);
uint32_t tenon_least_item(const struct holder *list, uint32_t index);

/* Of a key of that class, with its quotes. */
uint32_t tenon_least_key(const struct holder *record, const struct tenon_key_class *class);

/* Of the children that must still come, each with its comma, and the closing bracket. */
uint32_t tenon_least_tail(const struct holder *holder);

bool tenon_member_can_come(const struct holder *record, uint32_t member);

/* The record once it has one more key: a member, or with NO_MEMBER another. */
struct holder tenon_with_key(const struct holder *record, uint32_t member);

#endif

/* The values that are open, from the document inwards, with what is decided about each. */
#ifndef TENON_TRACE_H
#define TENON_TRACE_H

#include "guide/guide.h"
#include "report/report.h"

struct tenon_open_value {
    const struct tenon_level *level;
    const struct tenon_reading *reading; /* NULL if several are left; nothing below has a meaning then */
    struct tenon_open_value *inner;      /* NULL for the innermost. A key is no value. */
    const struct tenon_path *path;
    const struct tenon_path *child_path; /* its own while the child has no step, as in a dialect's holder */
    struct tenon_path step;
    bool has_rival; /* once a dialect's shape is undone, an earlier branch of its union may take the value */
};

/* Returns the document, or NULL without memory. */
const struct tenon_open_value *tenon_trace(const struct tenon_guide *guide, struct tenon_memory *memory);

/* The branch of a union or nullable that is the type, or leads to it; else NULL. */
const struct tenon_member *tenon_branch_towards(const struct tenon_type *from, const struct tenon_type *type);

/* The latest child of a value, found through any holders that a dialect has put between them. */
struct tenon_latest_child {
    const struct tenon_open_value *holder; /* the innermost of those, whose slot and child_path describe it */
    const struct tenon_open_value *open;   /* NULL if it has closed */
    struct tenon_span closed;
    bool is_spilt;
};

/* False if there is none, or if it is not yet known where it belongs. */
bool tenon_find_latest_child(const struct tenon_guide *guide, const struct tenon_open_value *value,
                             struct tenon_latest_child *child);

/* For the member of a record, or the item of a tuple, that has this index. */
bool tenon_member_has_closed(const struct tenon_open_value *value, uint32_t index);

#endif

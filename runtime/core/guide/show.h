/* What has arrived, as C values. The engine stores all that has closed; only the open values are built here.
 */
#ifndef TENON_SHOW_H
#define TENON_SHOW_H

#include "guide/trace.h"

enum tenon_extent {
    TENON_SHOW_ALL,
    TENON_SHOW_LATEST /* only the value that has just closed, and the way to it */
};

enum tenon_showing {
    TENON_SHOWN,
    TENON_NOTHING_TO_SHOW,
    TENON_SHOWING_LACKS_MEMORY
};

/* Fills a whole output, which points into the low end of the memory. The trace must live as long. */
enum tenon_showing tenon_show(const struct tenon_guide *guide, const struct tenon_open_value *document,
                              enum tenon_extent extent, struct tenon_memory *memory, void *out);

/* Whether the value is a record, map or list that shows what it holds while it is open. */
bool tenon_shows_children(const struct tenon_open_value *value);

/* Whether an entry with that key has closed in such a value. */
bool tenon_shows_entry(const struct tenon_guide *guide, const struct tenon_open_value *value,
                       struct tenon_memory memory, const char *key);

#endif

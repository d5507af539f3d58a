/* The declared rules that one value can break on its own: cites for its id, allowed and max_items. */
#ifndef TENON_WATCH_H
#define TENON_WATCH_H

#include "guide/guide.h"

/* Those that the course's evidence and settings bring into force. */
uint32_t tenon_root_watches(const struct tenon_course *course);

/* Those of a holder whose path goes on to its current child, which has that index if it is an item. */
uint32_t tenon_child_watches(const struct tenon_course *course, const struct tenon_reading *holder,
                             uint32_t index);

/* The first rule that lists the strings allowed for this reading, or NULL. */
const struct tenon_rule *tenon_listing_rule(const struct tenon_course *course,
                                            const struct tenon_reading *reading);

/* A rule that allows this list no item with that index, or NULL. */
const struct tenon_rule *tenon_limiting_rule(const struct tenon_course *course,
                                             const struct tenon_reading *list, uint32_t index);

#endif

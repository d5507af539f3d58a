/* What the readers of integers and of other numbers share. */
#ifndef TENON_ENGINE_BOUNDS_H
#define TENON_ENGINE_BOUNDS_H

#include "engine/violation.h"

enum tenon_bound_side {
    TENON_LOWER_BOUND = -1,
    TENON_UPPER_BOUND = 1
};

static inline void tenon_violate_bound(struct tenon_walk *walk, struct tenon_spot spot,
                                       struct tenon_bound bound, enum tenon_bound_side side)
{
    if (side == TENON_LOWER_BOUND)
        tenon_violate(walk, spot, bound.exclusive ? TENON_ROW_OF(EXCLUSIVE_MINIMUM) : TENON_ROW_OF(MINIMUM),
                      bound.text);
    else
        tenon_violate(walk, spot, bound.exclusive ? TENON_ROW_OF(EXCLUSIVE_MAXIMUM) : TENON_ROW_OF(MAXIMUM),
                      bound.text);
}

static inline void tenon_check_predicates(struct tenon_walk *walk, struct tenon_spot spot,
                                          const struct tenon_number_rules *rules, struct tenon_string number)
{
    for (uint32_t i = 0; i < rules->predicate_count; i++) {
        const struct tenon_predicate *predicate = &rules->predicates[i];

        if (!predicate->test(number.data, number.size, predicate->argument))
            tenon_violate(walk, spot, predicate->row, predicate->argument);
    }
}

#endif

/* Compares stored values as JSON values, whatever their C types. */
#ifndef TENON_ORDER_H
#define TENON_ORDER_H

#include "value/value.h"

/*
 * Negative, zero or positive. Containers are equal only if they have one type, maps if their keys also stand
 * in one order, and raw JSON if it is spelt alike. Without a judgement, no default counts.
 */
int tenon_order_values(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b);

/*
 * Whether two of the first children have one key or, in a list, one value. It sorts so many indexes there, or
 * with NULL compares every pair.
 */
#define TENON_INDEX_SIZE sizeof(uint32_t)
bool tenon_children_repeat(struct tenon_judgement *judgement, const struct tenon_children *children,
                           size_t count, void *indexes);

/* Whether an array or tuple repeats one of its first items. Sets out_of_memory if it cannot tell. */
bool tenon_holds_repeat(struct tenon_judgement *judgement, struct tenon_value array, size_t count);

#endif

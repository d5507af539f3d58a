/* Compares stored values as JSON values, whatever their C types. */
#ifndef TENON_ORDER_H
#define TENON_ORDER_H

#include "value/value.h"

/*
 * Negative, zero or positive. Containers are equal only if they have one type, maps if their keys also stand
 * in one order, and raw JSON if it is spelt alike.
 */
int tenon_order_values(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b);

/* Whether an array or tuple repeats one of its first items. Sets out_of_memory if it cannot tell. */
bool tenon_holds_repeat(struct tenon_judgement *judgement, struct tenon_value array, size_t count);

#endif

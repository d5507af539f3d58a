/*
 * Sizes and offsets, as on a 64-bit target. They place values that are parsed in this process and bound
 * memory on every target; generated descriptors use offsetof instead.
 */
#ifndef GENERATOR_LAYOUT_H
#define GENERATOR_LAYOUT_H

#include "model/type.h"

/* The types are in the order of order_types. */
void lay_out(struct diagnostics *diagnostics, const type_list *types);

#endif

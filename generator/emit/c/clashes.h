/*
 * Under the name "order", a member "item" gives struct order_item, and so does the name "order_item". A
 * compiler would report that in its own words, or only warn of a macro, so each header looks for itself.
 */
#ifndef GENERATOR_EMIT_C_CLASHES_H
#define GENERATOR_EMIT_C_CLASHES_H

#include "emit/writer.h"
#include "model/model.h"

/* The check goes before the header's declarations, and the marks that later headers look for go after them.
 */
void emit_clash_check(struct writer *w, const struct model *model);
void emit_tag_marks(struct writer *w, const struct model *model);

#endif

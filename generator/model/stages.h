/* The stages that follow merging, in the order in which they run. */
#ifndef GENERATOR_MODEL_STAGES_H
#define GENERATOR_MODEL_STAGES_H

#include "model/model.h"
#include "model/type.h"
#include "support/table.h"

/* graph.c */

/* Lists and numbers all that the entries reach, counts uses, and breaks cycles of values with pointers. */
type_list order_types(struct arena *arena, const entry_list *entries);

/* Gives each entry the types that it reaches, once they are in order. */
void find_reaches(const struct model *model);

/* Sets is_empty on the types that have no finite value. */
void find_empty_types(const type_list *types);

/* layout.c */

/* The types are in the order of order_types. */
void lay_out(struct diagnostics *diagnostics, const type_list *types);

/* stack_needs.c: the entries have the same limits. */
void check_stack_needs(struct diagnostics *diagnostics, const struct model *model);

/* default_conflicts.c */

/* Maps the address of each member whose default could change what a check finds to that check.
 */
struct table find_default_conflicts(const struct entry *entry);

/* defaults.c */
void settle_defaults(struct diagnostics *diagnostics, const struct entry *entry);

/* Gives the descriptor of an object's member the fallback that the member has, if any. */
void attach_default(const struct model *model, const struct type *type, size_t index);

#endif

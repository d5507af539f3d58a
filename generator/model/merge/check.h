/* Checks: source schemas as written, for the keywords that get no C type of their own. */
#ifndef GENERATOR_CHECK_H
#define GENERATOR_CHECK_H

#include "model/merge/builder.h"

struct type *check_for(struct builder *builder, const struct schema *schema);

/* Completes a check from the queue. */
void fill_check(struct builder *builder, struct type *check);

/* The value must fit the whole schema. */
void assert_schema(struct builder *builder, struct type *type, const struct schema *schema);

void assert_branches(struct builder *builder, struct type *type, enum tenon_assertion_kind kind,
                     const schema_list *branches);

/* The part's unsettled unions, and its not, if, dependents and contains. */
void assert_conditions(struct builder *builder, struct type *type, const struct part *part);

#endif

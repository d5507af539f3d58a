/* The parts from which files.c makes the generated files. */
#ifndef GENERATOR_EMIT_C_PARTS_H
#define GENERATOR_EMIT_C_PARTS_H

#include "emit/writer.h"
#include "model/model.h"
#include "model/type.h"
#include "support/table.h"

/* clashes.c */

/* The check goes before the header's declarations, and the marks that later headers look for go after them.
 */
void emit_clash_check(struct writer *w, const struct model *model);
void emit_tag_marks(struct writer *w, const struct model *model);

/* macros.c */

/* Types may share a macro, so those in the set are left out, and the others join it. */
void emit_macros(struct writer *w, struct table *defined, const struct type *type);

/* types.c */
void emit_types(struct writer *w, const struct model *model);

/* functions.c */

/* Wrapped, if it is long, with the parameters under one another's start. */
const char *c_signature(struct arena *arena, const char *head, const char *parameters);

void emit_prototypes(struct writer *w, const struct entry *entry);

/* Goes after the entry's definition. */
void emit_functions(struct writer *w, const struct entry *entry, bool has_lane, const char *own_writer);

/* The same for the functions that belong to types: those of enums and maps. */
void emit_helper_prototypes(struct writer *w, const struct model *model);
void emit_helpers(struct writer *w, const struct model *model);

/* rules.c */

/* Expressions for those fields of struct tenon_definition. */
struct rule_fields {
    const char *rules, *check;
};

/* Goes after the descriptors. All that it defines is static. */
struct rule_fields emit_rules(struct writer *w, const struct entry *entry);

/* calls.c */

/* For NAME.h, after the types. */
void emit_call_declarations(struct writer *w, const struct model *model);

/* For NAME.c, after the definitions. */
void emit_call_parser(struct writer *w, const struct model *model);

/* For NAME_routes.c, after the protocols. */
void emit_toolset(struct writer *w, const struct model *model);

#endif

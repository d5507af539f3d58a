/* The names that a contract chooses with c_name. They are never adjusted. */
#ifndef GENERATOR_NAMES_CHOSEN_H
#define GENERATOR_NAMES_CHOSEN_H

#include "model/type.h"
#include "names/scope.h"

/* The word chosen for the type's tag, or NULL. */
const struct node *chosen_tag(const struct type *type);

/* What is chosen for its "values" or its "branches", as one object. */
const struct node *chosen_parts(struct arena *arena, const struct type *type, const char *parts);

/* Seizes the claim's name, or reports an error at the choice. Returns the name. */
const char *take_chosen(struct diagnostics *diagnostics, struct scope *scope, struct claim claim,
                        const struct node *choice);

/* The same for a member or a branch, which must not be spelt like a macro with that prefix. */
const char *take_chosen_member(struct diagnostics *diagnostics, struct scope *scope,
                               const struct node *choice, const char *macro_prefix);

#endif

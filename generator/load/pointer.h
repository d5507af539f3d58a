/* JSON Pointers (RFC 6901), and the nodes that they lead to. */
#ifndef GENERATOR_POINTER_H
#define GENERATOR_POINTER_H

#include "support/node.h"

typedef LIST(struct tenon_string) step_list;

/* Appends the decoded steps. False if the text is no pointer. */
bool split_pointer(struct arena *arena, struct tenon_string pointer, step_list *steps);

/* Appends a slash and the escaped step. */
void text_add_step(struct text *text, struct tenon_string step);

const char *pointer_to_key(struct arena *arena, const char *pointer, struct tenon_string key);

/* SIZE_MAX if the step is no array index. */
size_t step_index(struct tenon_string step);

/* The member or item, or NULL. The keys of a large object are indexed once, in a table that starts zeroed. */
const struct node *node_step(struct arena *arena, struct table *indexes, const struct node *node,
                             struct tenon_string step);

#endif

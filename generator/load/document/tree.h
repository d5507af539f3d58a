/* What the JSON and YAML readers share: the limits on a document, and objects without duplicate keys. */
#ifndef GENERATOR_TREE_H
#define GENERATOR_TREE_H

#include "load/document/document.h"

struct tree {
    struct diagnostics *diagnostics;
    struct arena *arena;
    const struct source *source;
    size_t value_count;
};

/* NULL after an error: the document is too deep or has too many values. The root is at depth 0. */
struct node *new_tree_node(struct tree *tree, enum node_kind kind, struct span at, int depth);

/* Reports each key that the object has twice. */
void check_unique_keys(struct tree *tree, const struct node *object);

/* These stop at the first error of syntax, and then return NULL. The text is UTF-8. */
const struct node *read_json_tree(struct tree *tree);
const struct node *read_yaml_tree(struct tree *tree);

#endif

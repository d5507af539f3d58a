#include "load/document/tree.h"

enum {
    FEW_KEYS = 16 /* are compared pairwise */
};

struct node *new_tree_node(struct tree *tree, enum node_kind kind, struct span at, int depth)
{
    if (depth >= DOCUMENT_MAX_DEPTH && (kind == NODE_ARRAY || kind == NODE_OBJECT)) {
        report_error(tree->diagnostics, at, "too-deep", "nesting is over the limit of %d levels",
                     DOCUMENT_MAX_DEPTH);
        return NULL;
    }
    if (++tree->value_count > DOCUMENT_MAX_VALUES) {
        report_error(tree->diagnostics, at, "too-many-values", "the document is over the limit of %d values",
                     DOCUMENT_MAX_VALUES);
        return NULL;
    }

    struct node *node = node_null(tree->arena);

    node->kind = kind;
    node->at = at;
    return node;
}

void check_unique_keys(struct tree *tree, const struct node *object)
{
    struct arena scratch = {0};
    struct table seen = {0};

    for (size_t i = 0; i < object->children.count; i++) {
        const struct node_child *child = &object->children.items[i];
        const struct node_child *first = object->children.count <= FEW_KEYS
                                             ? node_find(object, child->key)
                                             : table_get(&seen, child->key.data, child->key.size);

        if (!first)
            table_put(&scratch, &seen, child->key.data, child->key.size, child);
        else if (first != child) {
            report_error(tree->diagnostics, child->key_at, "duplicate-key", "duplicate key '%s'",
                         child->key.data);
            report_note(tree->diagnostics, first->key_at, "it first stands here; keep one of the two");
        }
    }
    arena_free(&scratch);
}

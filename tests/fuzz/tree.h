/* Mutations that keep a JSON text well formed, so that the fuzzer spends its time past the syntax. */
#ifndef FUZZ_TREE_H
#define FUZZ_TREE_H

#include "fuzz.h"
#include "support/node.h"

/* Drawn into payloads. No definition and no message has them, so a message that does quotes its payload. */
#define MARKED_WORD "qzjx"
#define MARKED_NUMBER "73573"

/* NULL unless the text is JSON or YAML. */
const struct node *tree_of(struct arena *arena, struct tenon_string text);

/* Makes one change, at a random place. The graft, unless it is NULL, is offered as new material. */
const struct node *vary_tree(struct arena *arena, uint64_t *random, const struct node *root,
                             const struct node *graft);

/* The same for text, which is returned as it is unless it is well formed. */
struct tenon_string vary_json(struct arena *arena, uint64_t *random, struct tenon_string json);

/* The same with one item or entry repeated many times, so that what grows with a payload outweighs the rest.
 */
struct tenon_string inflate_json(struct arena *arena, uint64_t *random, struct tenon_string json);

/* As YAML in block style, with anchors and aliases for what the tree shares. */
struct tenon_string tree_as_yaml(struct arena *arena, const struct node *root);

#endif

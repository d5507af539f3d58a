/* The place in the payload that each part of a definition's text describes. */
#ifndef GENERATOR_TOOLS_LINT_PASSAGES_H
#define GENERATOR_TOOLS_LINT_PASSAGES_H

#include "load/definition.h"

struct passage {
    const struct schema *schema;
    struct span at;
    const char *path;
    const struct passage *around; /* the nearest schema whose text holds this one's */
};

/* In the order of their text. */
typedef LIST(struct passage) passage_list;

passage_list find_passages(struct arena *arena, const struct definition *definition);

/* The path of the innermost schema at that position, or NULL. */
const char *path_at(const passage_list *passages, struct span at);

/* A path that would pass TENON_MAX_PATH_BYTES stays that of its ancestor. */
const char *path_below(struct arena *arena, const char *path, struct tenon_string step);

#endif

/* The schemas that a document holds under keys: its named schemas, or those of its tools. */
#ifndef GENERATOR_LOAD_HOLDINGS_H
#define GENERATOR_LOAD_HOLDINGS_H

#include "load/loader.h"

struct holding {
    const char *key;
    const struct node *schema;
    const struct tool *tool; /* NULL for a named schema */
    bool is_output;          /* of that tool */
};

typedef LIST(struct holding) holding_list;

/* In the order written. A tool that cannot be made out is reported. */
holding_list list_holdings(struct diagnostics *diagnostics, const struct node *document);

/* Whether it is no schema itself, but a tools list, an OpenAPI document or a file of definitions. */
bool only_holds_schemas(struct arena *arena, const struct node *document);

/* The definition of a holding, under the limits and the routes of the one that has it for its root. */
struct definition *hold_definition(struct diagnostics *diagnostics, const struct definition *holder,
                                   const struct holding *holding);

#endif

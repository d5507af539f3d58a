/* The one resolved form of a definition, which every back end only reads. */
#ifndef GENERATOR_MODEL_H
#define GENERATOR_MODEL_H

#include "load/definition.h"
#include "model/type.h"

struct model {
    struct arena *arena;
    const struct definition *definition;
    const char *name; /* an identifier: NAME */
    bool open;

    struct type *root;
    type_list types; /* all that the root reaches; what a struct holds by value comes before it */

    const struct tenon_type *descriptors; /* one for each of types, at the same index */
    struct tenon_definition *parser;      /* runs in this process, with no hooks and no fast lane */
    const struct rule_set *rules;         /* NULL if none are declared */
};

static inline const struct tenon_type *descriptor_of(const struct model *model, const struct type *type)
{
    return &model->descriptors[type->index];
}

/* The name is NULL for the definition's own. NULL if any error was reported. */
struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition,
                          const char *name);

/* Resets the parser and parses, giving it more memory from the arena until that is enough. */
enum tenon_status parse_growing(struct arena *arena, const struct tenon_definition *definition,
                                struct tenon_parser *parser, struct tenon_string json, void *value);

/* Parses with the schema alone, in memory from the arena. The parser then holds any violations. */
enum tenon_status parse_as(struct arena *arena, const struct model *model, const struct type *type,
                           struct tenon_string json, struct tenon_parser *parser, void **value);

#endif

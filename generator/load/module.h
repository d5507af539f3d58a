/* The definitions that make up a module: one for each of its entries. */
#ifndef GENERATOR_LOAD_MODULE_H
#define GENERATOR_LOAD_MODULE_H

#include "load/definition.h"

typedef LIST(const char *) word_list;

struct module_options {
    struct load_options load;
    const char *name;   /* or NULL for that of the only operand */
    bool all;           /* a schema's named schemas are entries too */
    bool is_joined;     /* even one operand is taken as one of several files */
    bool by_the_letter; /* with --open, a file of $schema and $defs is a schema, which accepts everything */
    word_list keys;     /* of the entries that are wanted; none for all */
};

struct module {
    const struct definition *head; /* names the module, its hooks and all its sources; it may have no root */
    definition_list definitions;   /* in the order written; read_definition completes each */
};

/* Just one schema's root, named as the module is. */
static inline bool is_lone_root(const struct module *module)
{
    return module->definitions.count == 1 && module->definitions.items[0] == module->head;
}

/* Each operand is DEF as the user wrote it. With names_only, there are no definitions. NULL after an error.
 */
const struct module *open_module(struct diagnostics *diagnostics, word_list operands,
                                 const struct module_options *options);

/* The whole module, with --all, of which the definition was picked as DEF#KEY. NULL after an error. */
const struct module *reopen_module(struct diagnostics *diagnostics, const struct definition *picked);

#endif

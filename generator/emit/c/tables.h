/* What descriptors.c prints its tables with. */
#ifndef GENERATOR_EMIT_C_TABLES_H
#define GENERATOR_EMIT_C_TABLES_H

#include "emit/c/initialiser.h"
#include "model/model.h"

/* default.c */
/* Set constants and leave the rest zero. */
struct default_printer {
    struct constants *constants;
    struct table printed; /* defaults point at one another, so what is shared in memory is printed once */
};

/* An expression that points at the bytes which an absent member gets, or NULL if it has no default. */
const char *declare_default(struct default_printer *printer, const struct member *member);

/* pattern.c */
/* Returns an expression that points at it. */
const char *declare_automata(struct constants *constants, const struct pattern *pattern);

/* descriptor_uses.c */
struct descriptor_use {
    bool is_root;
    bool is_reached; /* from some entry's root */
    bool is_early;   /* something points at it before it is defined, in the order of the types */
};

/* One for each of the model's types. */
const struct descriptor_use *find_descriptor_uses(const struct model *model);

#endif

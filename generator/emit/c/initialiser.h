/* Constant data as C: braced lists, numbers, and the static objects that they point at. */
#ifndef GENERATOR_C_INITIALISER_H
#define GENERATOR_C_INITIALISER_H

#include "emit/writer.h"
#include "support/table.h"

/* The items between a pair of braces. Set arena and leave the rest zero. */
struct initialiser {
    struct arena *arena;
    LIST(const char *) items;
};

void add_item(struct initialiser *list, const char *item);

/* ".name = value". These add nothing for NULL, 0 or false, which is what C leaves there. */
void add_field(struct initialiser *list, const char *name, const char *value);
void add_count(struct initialiser *list, const char *name, size_t count);
void add_flag(struct initialiser *list, const char *name, bool flag);

/* On one line if that fits, else with an item to a line. */
const char *braced(const struct initialiser *list);

/* The same, with as many items to a line as fit. */
const char *braced_densely(const struct initialiser *list);

const char *c_signed(struct arena *arena, int64_t value);
const char *c_unsigned(struct arena *arena, uint64_t value);
const char *c_double(struct arena *arena, double value);

/* NULL for NULL. */
const char *c_text(struct writer *w, const char *text);

/* The constants of one source file. Equal ones are written once. */
struct constants {
    struct writer *w;
    const char *stem;    /* of the type that they are declared for */
    struct table names;  /* by type and value */
    struct table counts; /* how many have wanted each name */
};

/* NOUN_of_STEM, with a number before "_of_" for each but the first. */
const char *new_constant_name(struct constants *constants, const char *noun);

/* Each returns an expression that points at the constant. */
const char *declare_constant(struct constants *constants, const char *type, const char *noun,
                             const char *value);

/* NULL if there are no items. */
const char *declare_array(struct constants *constants, const char *type, const char *noun,
                          const struct initialiser *items);

#endif

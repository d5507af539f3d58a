/* A member's default as constant C. */
#ifndef GENERATOR_C_DEFAULT_H
#define GENERATOR_C_DEFAULT_H

#include "emit/c/initialiser.h"
#include "model/type.h"

/* Set constants and leave the rest zero. */
struct default_printer {
    struct constants *constants;
    struct table printed; /* defaults point at one another, so what is shared in memory is printed once */
};

/* An expression that points at the bytes which an absent member gets, or NULL if it has no default. */
const char *declare_default(struct default_printer *printer, const struct member *member);

#endif

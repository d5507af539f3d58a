/* Takes a string's escapes many at a step, for text that is full of them, such as source code or JSON. */
#ifndef TENON_ESCAPES_H
#define TENON_ESCAPES_H

#include "tenon.h"

/* So many bytes must follow a NUL that ends the text. They may be read and written, but keep their values. */
#define TENON_ESCAPES_PADDING 32

/* Whether this build and this processor have the function below for that kernel. */
bool tenon_takes_escapes(enum tenon_kernel kernel);

/*
 * Decodes from a place in a string that is not within an escape, and moves the bytes down to *decoded; with a
 * NULL, it only checks them. Returns the first byte that it leaves to the caller: a quote, a control byte, or
 * an escape that is rare or malformed. Nothing from there on is changed.
 */
char *tenon_take_escapes(char *at, char **decoded);

#endif

/* JSON for a program or a person. */
#ifndef GENERATOR_PRINT_JSON_H
#define GENERATOR_PRINT_JSON_H

#include <stdbool.h>
#include <stdio.h>

/*
 * Writes the text as it is, and a final line feed if it has none. A terminal gets the same value, with
 * escapes for what it would obey or hide. False if writing fails.
 */
bool print_json(FILE *stream, const char *json);

#endif

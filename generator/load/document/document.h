/* A JSON or YAML document, read into nodes that keep their positions and exact numbers. */
#ifndef GENERATOR_DOCUMENT_H
#define GENERATOR_DOCUMENT_H

#include "support/node.h"

#define DOCUMENT_MAX_BYTES ((size_t)16 << 20)
#define DOCUMENT_MAX_DEPTH 256
#define DOCUMENT_MAX_VALUES 1000000

/* All return NULL after an error. A node's at.source is the file that it came from. */

/* The path may be "-". An error in opening the file points at wanted_at. */
const struct node *read_document(struct diagnostics *diagnostics, const char *path, struct span wanted_at);

/* JSON or YAML by the extension of the source's path; without either, JSON if it starts with { or [. */
const struct node *parse_document(struct diagnostics *diagnostics, const struct source *source);

/*
 * A definition may hold Infinity, -Infinity and NaN, as Python and YAML write them. Each is read as a null
 * that has that text. This finds the first in a value, or returns NULL.
 */
const struct node *find_non_finite(const struct node *value);
void refuse_non_finite(struct diagnostics *diagnostics, const struct node *number);

/* Strict RFC 8259, without duplicate keys. */
const struct node *parse_json(struct diagnostics *diagnostics, const struct source *source);

#endif

/* As much of RFC 3986 as $id and $ref need. Nothing here opens anything. */
#ifndef GENERATOR_URI_H
#define GENERATOR_URI_H

#include "support/text.h"

/* Whether it starts with a scheme or names a host. */
bool uri_is_absolute(const char *uri);

/* Neither has a fragment, and the base has a scheme. */
const char *uri_resolve(struct arena *arena, const char *base, const char *reference);

/* A % without two hexadecimal digits stands for itself. */
struct tenon_string uri_decode(struct arena *arena, const char *text);

/* The size of a path or URI up to and with its last slash. */
size_t folder_size(const char *path);

/* The path of a file that is named from within another. It is never "-". */
const char *path_beside(struct arena *arena, const char *path, const char *name);

#endif

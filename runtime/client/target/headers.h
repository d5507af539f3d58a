/* The headers of a request, and the secrets among them. No error quotes a value. */
#ifndef TENON_CLIENT_HEADERS_H
#define TENON_CLIENT_HEADERS_H

#include "buffer.h"

/* Zeroed, it is empty. Both buffers hold strings, each with its NUL; an empty one ends the list. */
struct tenon_headers {
    struct tenon_bytes lines, secrets;
    size_t count;
};

/* Checks and adds a caller's "name: value". */
bool tenon_headers_add(struct tenon_headers *headers, const char *header, bool is_secret,
                       struct tenon_error *error);

/* Adds one of tenon's own, unless the caller has given one of that name. */
void tenon_headers_add_default(struct tenon_headers *headers, const char *header);

/* Adds "name: SCHEMEKEY", or nothing if the key is blank. */
bool tenon_headers_add_key(struct tenon_headers *headers, const char *name, const char *scheme,
                           const char *key, struct tenon_error *error);

/* Notes the values of any credentials in the URL's query as secrets. */
void tenon_headers_note_query(struct tenon_headers *headers, const char *url);

/* The name may go on with a colon and a value. */
bool tenon_headers_have(const struct tenon_headers *headers, const char *name);

void tenon_headers_free(struct tenon_headers *headers);

#endif

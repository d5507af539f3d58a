/* The base URL that a caller or the environment gives. No error quotes it, since it may hold a key. */
#ifndef TENON_CLIENT_BASE_H
#define TENON_CLIENT_BASE_H

#include "address.h"
#include "buffer.h"

/* Leaves the base empty if neither gives one. The caller's may be NULL. */
bool tenon_find_base(struct tenon_bytes *base, const struct tenon_address *address, const char *given,
                     struct tenon_error *error);

/* Whether the URL's host is this machine. */
bool tenon_url_is_loopback(const char *url);

/* Whether others on the network could read what is sent to it. */
bool tenon_url_is_exposed(const char *url);

#endif

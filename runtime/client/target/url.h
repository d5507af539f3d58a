/* The URL of a request. No error quotes one, since it may hold a key. */
#ifndef TENON_CLIENT_URL_H
#define TENON_CLIENT_URL_H

#include "address.h"
#include "buffer.h"
#include "request/request.h"

/* base.c: the base that a caller or the environment gives. */

/* Leaves the base empty if neither gives one. The caller's may be NULL. */
bool tenon_find_base(struct tenon_bytes *base, const struct tenon_address *address, const char *given,
                     struct tenon_error *error);

/* Whether the URL's host is this machine. */
bool tenon_url_is_loopback(const char *url);

/* Whether others on the network could read what is sent to it. */
bool tenon_url_is_exposed(const char *url);

/* url.c: completes a base, in any form that people are given one. An empty one stands for the route's own. */
bool tenon_write_url(struct tenon_bytes *url, const struct tenon_address *address, const char *base,
                     const struct tenon_question *question, struct tenon_error *error);

#endif

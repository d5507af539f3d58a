/* Completes a base, in any form that people are given one, to the URL of a request. */
#ifndef TENON_CLIENT_URL_H
#define TENON_CLIENT_URL_H

#include "address.h"
#include "buffer.h"
#include "request/request.h"

/* An empty base stands for the route's own. */
bool tenon_write_url(struct tenon_bytes *url, const struct tenon_address *address, const char *base,
                     const struct tenon_question *question, struct tenon_error *error);

#endif

/* Where a request goes, and with which key. */
#ifndef TENON_CLIENT_TARGET_H
#define TENON_CLIENT_TARGET_H

#include "buffer.h"
#include "request/request.h"

struct tenon_target {
    struct tenon_bytes url, key_header;
    const char *key; /* within key_header; NULL if none is sent */
    const char *headers[5];
};

/* Free the target even after a failure. No error holds the key or the URL. */
bool tenon_target_find(struct tenon_target *target, const struct tenon_client *client,
                       const struct tenon_question *question, struct tenon_error *error);
void tenon_target_free(struct tenon_target *target);

/* Whether the URL's host is this machine. */
bool tenon_url_is_loopback(const char *url);

#endif

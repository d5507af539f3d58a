/* Where a request goes, and with which headers. */
#ifndef TENON_CLIENT_TARGET_H
#define TENON_CLIENT_TARGET_H

#include "request/request.h"
#include "target/headers.h"

struct tenon_target {
    struct tenon_bytes url;
    struct tenon_headers headers;
    const char **header_list; /* up to a NULL */
};

/* Free the target even after a failure. No error holds the key or the URL. */
bool tenon_target_find(struct tenon_target *target, const struct tenon_client *client,
                       const struct tenon_question *question, struct tenon_error *error);
void tenon_target_free(struct tenon_target *target);

#endif

/* Requests as the rest of the client needs them. */
#ifndef TENON_CLIENT_REQUEST_H
#define TENON_CLIENT_REQUEST_H

#include "tenon/client.h"

/* Everything in one call of a model. */
struct tenon_question {
    const struct tenon_protocol *protocol;
    enum tenon_route route;
    const char *model, *prompt;
    struct tenon_request_options options;
    const struct tenon_contract *contract; /* may be NULL */
    const char *candidate, *correction;    /* two further turns for a repair, or NULL */
};

struct tenon_request *tenon_request_for(const struct tenon_question *question, struct tenon_error *error);

#endif

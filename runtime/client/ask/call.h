/* Gets one generation: sends a request, and sends it again while that may help. */
#ifndef TENON_CLIENT_CALL_H
#define TENON_CLIENT_CALL_H

#include "target/target.h"

/* What the calls of one NAME_ask share. */
struct tenon_call {
    const struct tenon_client *client;
    const struct tenon_question *question;
    const struct tenon_target *target;
    tenon_transport *transport;
    void *transport_context;
    uint64_t started_ns;
    bool cancelled, timed_out;

    /* The call's own. */
    struct tenon_progress progress;
    uint64_t watched_ns, heard_ns;
};

uint64_t tenon_now_ns(void);

/* UINT64_MAX if there is no deadline. */
uint64_t tenon_call_ms_left(const struct tenon_call *call);

/* False once the call is cancelled or out of time. */
bool tenon_call_goes_on(struct tenon_call *call);

/* Fills in the attempt's generation, retries, sizes and call_ns. False only for lack of memory. */
bool tenon_call_model(struct tenon_call *call, const struct tenon_request *request,
                      struct tenon_attempt *attempt, struct tenon_error *error);

#endif

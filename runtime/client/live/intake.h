/*
 * Finds the payload in a text that is still arriving. It clears only what the decoder would keep as payload:
 * no reasoning, no fence, and no byte that a secret may yet turn out to start with.
 */
#ifndef TENON_CLIENT_INTAKE_H
#define TENON_CLIENT_INTAKE_H

#include "envelope/arrivals.h"

/* Zeroed, it is ready for a text that is all payload. */
struct tenon_intake {
    enum {
        TENON_INTAKE_PAYLOAD,
        TENON_INTAKE_OPENING, /* of an answer, which may start with reasoning or a fence */
        TENON_INTAKE_REASONING,
        TENON_INTAKE_AFTER_REASONING,
        TENON_INTAKE_SPOILT /* it quotes a secret, or memory ran out */
    } part;
    bool may_be_fenced, is_fenced;

    size_t taken;            /* of the arrival's text */
    struct tenon_bytes text; /* that much, decoded */

    /* Offsets into the text. */
    size_t seen;
    size_t start, end; /* of the payload that is cleared */
};

/* Takes what the arrival has gained. Each byte is looked at a bounded number of times. */
void tenon_take_in(struct tenon_intake *intake, const struct tenon_arrival *arrival, const char *secrets);

static inline struct tenon_string tenon_cleared_payload(const struct tenon_intake *intake)
{
    return (struct tenon_string){tenon_bytes_text(&intake->text) + intake->start,
                                 intake->end - intake->start};
}

#endif

/* What the onlooker may ask of a decoder while a response is still arriving. */
#ifndef TENON_CLIENT_ARRIVALS_H
#define TENON_CLIENT_ARRIVALS_H

#include "envelope/findings.h"

/* An answer or a call's arguments so far. The text only grows while the serial stays the same. */
struct tenon_arrival {
    const char *name; /* of the tool, as the model gave it */
    struct tenon_string text;
    bool is_escaped; /* the text is the inside of a string */
    size_t serial;
};

struct tenon_arrival tenon_arriving_answer(const struct tenon_decoder *decoder);

/* Those of the caller's tools, in the envelope's order, up to one without a name. The cursor starts at 0. */
bool tenon_next_arriving_call(const struct tenon_decoder *decoder, size_t *cursor,
                              struct tenon_arrival *arrival);

/* Whether it is plain already that the response will give neither an answer nor a call. */
bool tenon_decoder_has_failed(const struct tenon_decoder *decoder);

/* Whether the model is still writing what stands as its answer. */
bool tenon_decoder_may_stop(const struct tenon_decoder *decoder);

/* Takes nothing more, and ends the response with that start of its answer. */
void tenon_decoder_stop(struct tenon_decoder *decoder, struct tenon_string answer);

#endif

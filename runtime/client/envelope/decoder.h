/*
 * A response on its way to becoming a generation. The framing cuts a body into JSON documents, the route's
 * family says what each one holds, and the decoder weighs all that was seen.
 */
#ifndef TENON_CLIENT_DECODER_H
#define TENON_CLIENT_DECODER_H

#include "envelope/findings.h"

/* tenon_decoder_new, for a request that has been read already, unless sent is NULL. */
struct tenon_decoder *tenon_decoder_for(const struct tenon_exchange *exchange, const struct tenon_sent *sent,
                                        struct tenon_error *error);

/* Whether a stream has reached its end mark, so that the connection's fate no longer matters. */
bool tenon_decoder_has_all(const struct tenon_decoder *decoder);

/* What tenon_decoder_finish records. It lives in the decoder, and is NULL for lack of memory. */
const struct tenon_envelope *tenon_decoder_conclude(struct tenon_decoder *decoder, struct tenon_error *error);

#endif

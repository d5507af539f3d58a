/* Turns a model's reply to a repair into the generation that is judged. */
#ifndef TENON_CLIENT_MEND_H
#define TENON_CLIENT_MEND_H

#include "tenon/contract.h"

/* How the violations of one answer compare with those of the answer that it repairs. */
enum tenon_change {
    TENON_CHANGE_BETTER, /* some have gone, and any new one is of a later stage */
    TENON_CHANGE_NONE,
    TENON_CHANGE_WORSE
};

static inline bool tenon_was_stopped_early(const struct tenon_receipt *receipt)
{
    return receipt->generation->envelope.finish_reason == TENON_FINISH_STOPPED_EARLY;
}

/* Whether the payload is such that a reply can be merged into it, or taken from. */
bool tenon_is_whole_json(const struct tenon_receipt *receipt);

/* Both must be rejections. */
enum tenon_change tenon_change_between(const struct tenon_receipt *before, const struct tenon_receipt *after);

/*
 * Replaces the reply, unless it differs from the rejected answer only where that was blamed, or one of them
 * is not JSON. False for lack of memory, and the reply then stays.
 */
bool tenon_mend(const struct tenon_receipt *rejected, struct tenon_generation **reply, bool *lost_content,
                struct tenon_error *error);

#endif

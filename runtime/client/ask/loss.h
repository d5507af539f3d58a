/* Tells whether a repair passed by leaving out what was right. */
#ifndef TENON_CLIENT_LOSS_H
#define TENON_CLIENT_LOSS_H

#include "tenon/client.h"

enum tenon_loss {
    TENON_LOSS_NONE,
    TENON_LOSS_FOUND,
    TENON_LOSS_UNKNOWN /* for lack of memory */
};

/* Whether a member or item that no violation of the first answer blames is absent or null in the second. */
enum tenon_loss tenon_find_loss(const struct tenon_receipt *before, const struct tenon_receipt *after);

#endif

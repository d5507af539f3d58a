/* Holds a caller's body to the route's own family, since providers pass over what they do not know. */
#ifndef TENON_CLIENT_STYLE_H
#define TENON_CLIENT_STYLE_H

#include "request/draft.h"

/* Fails the draft if a part of it belongs to another family, and gives other spellings their usual one. */
void tenon_settle_style(struct tenon_draft *draft, const struct tenon_wording *wording);

#endif

/* Adds the instructions and the turns to whatever conversation a body already has. */
#ifndef TENON_CLIENT_CONVERSATION_H
#define TENON_CLIENT_CONVERSATION_H

#include "request/draft.h"

/* Both pass over text that is NULL or empty. */
void tenon_add_instructions(struct tenon_draft *draft, const struct tenon_wording *wording, const char *text);
void tenon_add_turn(struct tenon_draft *draft, const struct tenon_wording *wording, const char *role,
                    const char *text);

#endif

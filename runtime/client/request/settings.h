/* The token cap, streaming, and what a route must be told in order to behave. */
#ifndef TENON_CLIENT_SETTINGS_H
#define TENON_CLIENT_SETTINGS_H

#include "request/draft.h"

/* The default cap is used only where a request must state one. */
void tenon_write_settings(struct tenon_draft *draft, const struct tenon_wording *wording,
                          const struct tenon_request_options *options, uint32_t default_max_tokens);

#endif

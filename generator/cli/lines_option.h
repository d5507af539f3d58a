/* --lines, by which ask, request and decode take many at once. */
#ifndef GENERATOR_LINES_OPTION_H
#define GENERATOR_LINES_OPTION_H

#include "cli/command.h"
#include "tools/many/journal.h"

#define LINES_OPTION                                                         \
    {                                                                        \
        .name = "--lines", .value = "FILE",                                  \
        .help = "in place of a prompt, a line {\"id\", \"prompt\"} for each" \
    }

/* lines_option.c */

/* False after a usage error: --lines beside a prompt or a conversation's options, or --jobs without it. */
bool check_lines_option(struct invocation *invocation, bool has_prompt);

/* These heed --model and --system. */
enum exit_status ask_lines(struct invocation *invocation, const struct tenon_protocol *protocol,
                           struct tenon_client *client, enum tenon_route route);
enum exit_status request_lines(struct invocation *invocation, const struct tenon_protocol *protocol,
                               struct tenon_client *client, enum tenon_route route);

/* With the default terms. NULL after an error. */
struct tenon_contract *bind_by_default(struct invocation *invocation, const struct tenon_protocol *protocol);

/* Warns of what was not accepted. */
enum exit_status status_of_outcomes(const struct outcomes *outcomes);

/* decode_lines.c: the exchange has no request and no contract yet. */
enum exit_status decode_lines(struct invocation *invocation, struct tenon_exchange exchange);

#endif

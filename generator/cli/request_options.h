/* The options that request, decode and ask share. */
#ifndef GENERATOR_REQUEST_OPTIONS_H
#define GENERATOR_REQUEST_OPTIONS_H

#include "cli/command.h"
#include "tenon/client.h"

/* clang-format off */
#define REQUEST_OPTIONS \
    {.name = "--route", .value = "R", .help = "whose API is called, such as openai-chat", .required = true}, \
    {.name = "--model", .value = "M", .help = "the model's id", .required = true}, \
    {.name = "--contract", .value = "FILE", .help = "a contract from tenon bind, which the request must meet"}, \
    {.name = "--system", .value = "TEXT", .help = "instructions for the model"}, \
    {.name = "--body", .value = "FILE", .help = "a request body of your own to merge into"}, \
    {.name = "--max-tokens", .value = "N", .help = "cap the answer's length"}, \
    {.name = "--method", .value = "HOW", .help = "schema, grammar, tool, strict-tool, json or prompt"}, \
    {.name = "--stream", .help = "ask for the response as a stream"}
#define RESPONSE_LIMIT_OPTION \
    {.name = "--max-response", .value = "BYTES", .help = "give up on a larger response (default 64 MiB)"}
/* clang-format on */

/* These return false after an error. */
bool read_response_limit(struct invocation *invocation, size_t *limit);
bool read_request_options(struct invocation *invocation, struct tenon_request_options *options);

/* NULL after an error. */
const char *read_text_file(struct invocation *invocation, const char *path, size_t limit);

/* Replaces a prompt of "-" with standard input. False after an error. */
bool read_prompt(struct invocation *invocation, const char **prompt);

/* Tells the user what the library said. The notice may be NULL. */
void report_notice(struct invocation *invocation, const char *notice);
enum exit_status report_failure(struct invocation *invocation, const char *name,
                                const struct tenon_error *error);

#endif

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
    {.name = "--attach", .value = "FILE", .help = "an image or a PDF to send with the prompt", .repeats = true}, \
    {.name = "--body", .value = "FILE", .help = "a request body of your own to merge into"}, \
    {.name = "--max-tokens", .value = "N", .help = "cap the answer's length"}, \
    {.name = "--temperature", .value = "T", .help = "from 0 to 2, or to 1 on Anthropic's routes and bedrock"}, \
    {.name = "--tools", .value = "FILE", .help = "a list of tools that the model may call"}, \
    {.name = "--tool-choice", .value = "HOW", .help = "auto, required, none, or the tool to call first"}, \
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

/* An accepted value in the canonical schema's shape. NULL after an error. */
const char *json_of_value(struct invocation *invocation, const struct tenon_type *type, const void *value);

/* Tells the user what the library said. The notice may be NULL. */
void report_notice(struct invocation *invocation, const char *notice);
enum exit_status report_failure(struct invocation *invocation, const char *name,
                                const struct tenon_error *error);

#endif

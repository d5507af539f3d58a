#include "cli/commands.h"

extern const struct command gen_command, validate_command, lint_command, corpus_command, test_command,
    diff_command, bind_command, request_command, decode_command, receipt_command, verify_command, ask_command,
    stats_command, runtime_command;

const struct command *const commands[] = {
    &gen_command,    &validate_command, &lint_command,    &corpus_command,  &test_command,
    &diff_command,   &bind_command,     &request_command, &decode_command,  &receipt_command,
    &verify_command, &ask_command,      &stats_command,   &runtime_command, NULL};

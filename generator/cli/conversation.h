/* The conversation that the options of request and ask describe, and the program that runs its tools. */
#ifndef GENERATOR_CLI_CONVERSATION_H
#define GENERATOR_CLI_CONVERSATION_H

#include "cli/command.h"
#include "cli/waiting.h"

struct conversation {
    struct tenon_chat *chat;
    const struct tenon_toolset *tools; /* NULL without --tools */
    struct waiting waiting;
    bool has_run_tools;
};

/* conversation.c */

/*
 * Heeds --conversation, --system, --attach, --tools and --tool-choice. The prompt may be NULL or "-". False
 * after an error; free the chat either way.
 */
bool open_conversation(struct invocation *invocation, struct conversation *conversation,
                       struct tenon_client *client, enum tenon_route route, const char *prompt);

/* Replaces the file that --conversation names, if there is one. False after an error. */
bool save_conversation(struct invocation *invocation, const struct conversation *conversation);

/* tool_program.c */

/* False after an error: --run gives a path at which there is no program. It is known before any request. */
bool check_tool_program(struct invocation *invocation);

/*
 * Gives each waiting call to the program that --run names, for that long in all. Past that, or at Ctrl-C, the
 * program is ended and the chat's next step says so. False after an error: the program cannot be started.
 */
bool run_calls(struct invocation *invocation, struct conversation *conversation, uint64_t most_ms,
               size_t max_result_bytes);

#endif

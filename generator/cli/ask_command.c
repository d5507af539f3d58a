#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/contract_option.h"
#include "cli/conversation.h"
#include "cli/header_option.h"
#include "cli/lines_option.h"
#include "cli/request_options.h"
#include "support/file_lock.h"
#include "support/path.h"
#include "support/print_json.h"

enum {
    SHOWN_PAYLOAD_BYTES = 2000
};

static bool read_limits(struct invocation *invocation, struct tenon_client *client)
{
    uint64_t seconds = client->timeout_ms / 1000, retries = client->max_retries,
             repairs = client->max_repairs, repair_bytes = client->max_repair_bytes;
    bool read = option_number(invocation, "--timeout", 0, UINT32_MAX, &seconds) &&
                option_number(invocation, "--retries", 0, 100, &retries) &&
                option_number(invocation, "--repairs", 0, 100, &repairs) &&
                option_number(invocation, "--repair-bytes", 0, INT32_MAX, &repair_bytes) &&
                read_response_limit(invocation, &client->max_response_bytes);

    client->timeout_ms = seconds * 1000;
    client->max_retries = (unsigned)retries;
    client->max_repairs = (unsigned)repairs;
    client->max_repair_bytes = (size_t)repair_bytes;
    client->repair_evidence = has_option(invocation, "--repair-evidence");
    return read;
}

static bool read_tool_options(struct invocation *invocation, struct tenon_client *client)
{
    uint64_t turns = client->max_turns, bytes = client->max_tool_bytes;
    bool read = option_number(invocation, "--turns", 0, 100000, &turns) &&
                option_number(invocation, "--tool-bytes", 0, INT32_MAX, &bytes);

    client->max_turns = (unsigned)turns;
    client->max_tool_bytes = (size_t)bytes;
    if (!read || has_option(invocation, "--tools") == has_option(invocation, "--run"))
        return read && check_tool_program(invocation);
    usage_error(invocation,
                "--tools and --run go together: the list of tools, and the program that runs them");
    return false;
}

/* A log is only appended to, which would spoil any other file of the command. Devices may be shared. */
static bool check_log_option(struct invocation *invocation, const struct definition *definition)
{
    const char *log = option_value(invocation, "--log");

    if (!log || (access(log, F_OK) == 0 && !is_regular_file(log)))
        return true;
    for (size_t i = 0; i < definition->sources.count; i++)
        if (is_same_file(log, definition->sources.items[i]->path))
            usage_error(invocation, "--log would write into the definition: name another file");
    for (size_t i = 0; i < invocation->options.count; i++) {
        const struct given_option *given = &invocation->options.items[i];
        bool names_file = given->option->value && strcmp(given->option->value, "FILE") == 0;

        if (names_file && strcmp(given->option->name, "--log") != 0 && is_same_file(log, given->value))
            usage_error(invocation, "--log would write into the file of %s: name another",
                        given->option->name);
    }
    return invocation->diagnostics->error_count == 0;
}

static void show_answer(struct invocation *invocation, const struct tenon_envelope *envelope)
{
    struct tenon_string payload = envelope->payload;

    if (payload.size > 0)
        report_note(invocation->diagnostics, (struct span){0}, "the answer%s was: %.*s%s",
                    envelope->merge.reply ? ", merged with its repair," : "", SHOWN_PAYLOAD_BYTES,
                    payload.data, payload.size > SHOWN_PAYLOAD_BYTES ? "... (--log keeps it whole)" : "");
}

static void report_rejection(struct invocation *invocation, const struct tenon_client *client)
{
    const struct tenon_receipt *receipt = &client->attempts[client->attempt_count - 1].receipt;
    struct tenon_parser verdict = {.violations = receipt->violations,
                                   .violation_count = receipt->violation_count,
                                   .more_violations = receipt->more_violations};

    tenon_print_violations(&verdict, stderr);
    show_answer(invocation, &receipt->generation->envelope);
    if (receipt->generation->envelope.finish_reason == TENON_FINISH_LENGTH)
        report_note(invocation->diagnostics, (struct span){0}, "it was cut off: raise --max-tokens");
    if (receipt->generation->envelope.finish_reason == TENON_FINISH_STOPPED_EARLY)
        report_note(invocation->diagnostics, (struct span){0}, "it was stopped there, by --stop-early");
}

static enum exit_status print_value(struct invocation *invocation, const struct tenon_type *type,
                                    const void *value)
{
    const char *json = json_of_value(invocation, type, value);

    return json && print_json(stdout, json) ? EXIT_YES : EXIT_NO_ANSWER;
}

static enum exit_status report_status(struct invocation *invocation, const struct tenon_client *client,
                                      enum tenon_status status)
{
    report_failure(invocation, status == TENON_MISUSE ? "cannot-request" : tenon_status_name(status),
                   &client->error);
    if (status == TENON_REJECTED)
        report_rejection(invocation, client);
    if (client->repair_stop == TENON_REPAIR_OUT_OF_TURNS ||
        client->repair_stop == TENON_REPAIR_OUT_OF_TOOL_BYTES)
        report_note(invocation->diagnostics, (struct span){0}, "to allow more, raise %s",
                    client->repair_stop == TENON_REPAIR_OUT_OF_TURNS ? "--turns" : "--tool-bytes");
    if (status == TENON_OUT_OF_MEMORY && client->attempt_count > 0)
        show_answer(invocation, &client->attempts[client->attempt_count - 1].generation->envelope);
    return status == TENON_REJECTED || status == TENON_REFUSED ? EXIT_NO : EXIT_NO_ANSWER;
}

/* TENON_CALLED, after an error, if the calls cannot be run. */
static enum tenon_status converse(struct invocation *invocation, struct conversation *conversation,
                                  const struct tenon_protocol *protocol, struct tenon_client *client,
                                  void *value)
{
    enum tenon_status status;

    start_waiting(&conversation->waiting, client);
    if (client->request.stream)
        draw_while_waiting(&conversation->waiting, client, invocation->arena);
    while ((status = tenon_chat_next(protocol, conversation->chat, value)) == TENON_CALLED &&
           run_calls(invocation, conversation, tenon_chat_report(conversation->chat)->ms_left,
                     client->max_tool_bytes))
        continue;
    stop_waiting(&conversation->waiting);
    return status;
}

static enum exit_status report_ending(struct invocation *invocation, const struct tenon_protocol *protocol,
                                      const struct tenon_client *client, enum tenon_status status,
                                      const void *value)
{
    report_notice(invocation, client->notice);

    enum exit_status exit_status = status == TENON_ACCEPTED
                                       ? print_value(invocation, protocol->definition->root, value)
                                   : status == TENON_CALLED ? EXIT_NO_ANSWER
                                                            : report_status(invocation, client, status);

    return client->log_error.message[0] ? report_failure(invocation, "cannot-log", &client->log_error)
                                        : exit_status;
}

static enum exit_status ask(struct invocation *invocation, const struct tenon_protocol *protocol,
                            struct tenon_client *client, enum tenon_route route)
{
    void *value = arena_alloc(invocation->arena, protocol->definition->size, 1);
    struct conversation conversation;
    enum exit_status exit_status = EXIT_NO_ANSWER;

    if (open_conversation(invocation, &conversation, client, route, invocation->operands.items[1])) {
        enum tenon_status status = converse(invocation, &conversation, protocol, client, value);
        /* What a tool has done must not be forgotten, even without an answer. */
        bool is_kept = (status != TENON_ACCEPTED && !conversation.has_run_tools) ||
                       save_conversation(invocation, &conversation);

        exit_status = report_ending(invocation, protocol, client, status, value);
        exit_status = is_kept ? exit_status : EXIT_NO_ANSWER;
    }
    tenon_chat_free(conversation.chat);
    return exit_status;
}

/* Two runs on one conversation take turns. A new file is private, since it holds prompts. */
static enum exit_status ask_in_turn(struct invocation *invocation, const struct tenon_protocol *protocol,
                                    struct tenon_client *client, enum tenon_route route)
{
    const char *path = option_value(invocation, "--conversation");
    struct file_lock lock;

    if (!path)
        return ask(invocation, protocol, client, route);

    mode_t mask = umask(S_IRWXG | S_IRWXO);
    bool is_locked = lock_file(invocation->diagnostics, path, &lock);

    umask(mask);
    if (!is_locked)
        return EXIT_NO_ANSWER;

    enum exit_status status = ask(invocation, protocol, client, route);

    unlock_file(&lock);
    return status;
}

static enum exit_status ask_under_contract(struct invocation *invocation,
                                           const struct tenon_protocol *protocol, struct tenon_client *client,
                                           enum tenon_route route)
{
    struct tenon_contract *contract;
    bool is_read = read_fitting_contract(invocation, protocol->definition, &contract);

    client->contract = contract;

    enum exit_status status = !is_read ? EXIT_NO_ANSWER
                              : has_option(invocation, "--lines")
                                  ? ask_lines(invocation, protocol, client, route)
                                  : ask_in_turn(invocation, protocol, client, route);

    tenon_client_free(client);
    tenon_contract_free(contract);
    return status;
}

static enum exit_status run_ask(struct invocation *invocation)
{
    enum tenon_route route = TENON_ROUTE_NONE;
    struct tenon_client client;
    struct judge judge;

    signal(SIGXFSZ, SIG_IGN); /* a log at the limit on file size must not take the answer with it */
    tenon_client_init(&client);
    client.url = option_value(invocation, "--url");
    client.log_path = option_value(invocation, "--log");
    if (invocation->operands.count < 2 && !has_option(invocation, "--lines"))
        return usage_error(invocation, "missing PROMPT: give one, or --lines FILE for many");
    if (!check_lines_option(invocation, invocation->operands.count > 1) ||
        !option_route(invocation, &route) || !read_request_options(invocation, &client.request) ||
        !read_limits(invocation, &client) || !read_tool_options(invocation, &client) ||
        !read_header_options(invocation, &client) || !open_operand_judge(invocation, &judge))
        return EXIT_NO_ANSWER;
    client.stop_early = has_option(invocation, "--stop-early");
    client.request.stream = client.request.stream || client.stop_early;

    const struct tenon_protocol *protocol = check_log_option(invocation, judge.entry->definition)
                                                ? judge_protocol(invocation->diagnostics, &judge, route)
                                                : NULL;
    enum exit_status status =
        protocol ? ask_under_contract(invocation, protocol, &client, route) : EXIT_NO_ANSWER;

    close_judge(&judge);
    return status;
}

static const struct option options[] = {
    REQUEST_OPTIONS,
    {.name = "--run",
     .value = "PROGRAM",
     .help = "run PROGRAM TOOL for each call: arguments in, result out",
     .dash = DASH_REFUSED},
    {.name = "--turns", .value = "N", .help = "responses with calls before giving up (default 20)"},
    {.name = "--tool-bytes", .value = "N", .help = "what calls and results may add up to (default 8 MiB)"},
    {.name = "--conversation",
     .value = "FILE",
     .help = "go on from the turns in this file, and save them there",
     .dash = DASH_REFUSED},
    LINES_OPTION,
    {.name = "--jobs", .value = "N", .help = "with --lines, how many to ask at once (default 1)"},
    {.name = "--url", .value = "BASE", .help = "a base URL in place of the provider's"},
    HEADER_OPTION,
    {.name = "--log",
     .value = "FILE",
     .help = "append a line of JSON for each attempt",
     .dash = DASH_REFUSED},
    {.name = "--timeout",
     .value = "SECONDS",
     .help = "the deadline for everything; 0 for none (default 600)"},
    {.name = "--retries", .value = "N", .help = "further tries after a temporary failure (default 2)"},
    {.name = "--repairs", .value = "N", .help = "further calls to repair a rejected answer (default 1)"},
    {.name = "--repair-bytes", .value = "N", .help = "what repairs may add to the prompt (default 262144)"},
    {.name = "--repair-evidence", .help = "repair citations too"},
    {.name = "--stop-early", .help = "stream, and hang up once the answer is certain to be rejected"},
    RESPONSE_LIMIT_OPTION,
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    LOAD_OPTIONS,
    NAME_OPTION,
    {0},
};

const struct command ask_command = {
    .name = "ask",
    .operands = "DEF [PROMPT]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "ask a model, and print its answer if it is accepted",
    .details =
        "The key comes from the provider's usual variable, such as OPENAI_API_KEY. A PROMPT of - is\n"
        "standard input. Exit status: 0 accepted, 1 rejected or refused, 2 an error.\n"
        "--stream draws the answer as it comes, if standard error is a terminal.\n"
        "--lines prints {\"id\", \"outcome\", \"value\"} as each ends, and exits with the worst status. Run\n"
        "again with the same --log, it asks only what is not finished there.",
    .options = options,
    .examples =
        "tenon ask invoice.json 'Acme owes $12' --route openai-chat --model gpt-5\n"
        "tenon ask invoice.json - --route llama-cpp --model local --url http://127.0.0.1:8080 < mail.txt\n"
        "tenon ask invoice.json --lines mails.jsonl --jobs 16 --route gemini --model M --log run.jsonl\n"
        "tenon ask reply.json 'Dim the hall' --route ollama --model qwen3 --tools home.json --run ./home",
    .run = run_ask,
};

#include "cli/conversation.h"
#include "cli/definition_operand.h"
#include "cli/lines_option.h"
#include "cli/records.h"
#include "cli/request_options.h"
#include "support/print_json.h"

static enum exit_status print_request(struct invocation *invocation, struct tenon_chat *chat,
                                      const struct tenon_protocol *protocol)
{
    struct tenon_error error;
    struct tenon_request *request = tenon_chat_request(chat, protocol, &error);

    if (!request)
        return report_failure(invocation, "cannot-request", &error);
    report_notice(invocation, request->notice);
    print_json(stdout, request->body.data);
    tenon_request_free(request);
    return EXIT_YES;
}

static enum exit_status request_under(struct invocation *invocation, const struct tenon_protocol *protocol,
                                      enum tenon_route route, const struct tenon_contract *contract)
{
    struct conversation conversation = {0};
    struct tenon_client client;

    tenon_client_init(&client);
    client.contract = contract;

    if (!check_lines_option(invocation, has_option(invocation, "--prompt")) ||
        !read_request_options(invocation, &client.request))
        return EXIT_NO_ANSWER;
    if (has_option(invocation, "--lines"))
        return request_lines(invocation, protocol, &client, route);

    bool is_open =
        open_conversation(invocation, &conversation, &client, route, option_value(invocation, "--prompt"));
    enum exit_status status =
        is_open ? print_request(invocation, conversation.chat, protocol) : EXIT_NO_ANSWER;

    tenon_chat_free(conversation.chat);
    tenon_client_free(&client);
    return status;
}

static enum exit_status run_request(struct invocation *invocation)
{
    enum tenon_route route = TENON_ROUTE_NONE;
    const struct entry *entry = option_route(invocation, &route) ? compile_operand(invocation) : NULL;
    const struct tenon_protocol *protocol =
        entry ? compile_protocol(invocation->diagnostics, entry, route) : NULL;
    struct tenon_contract *contract;

    if (!protocol || !read_contract_option(invocation, &contract))
        return EXIT_NO_ANSWER;

    enum exit_status status = request_under(invocation, protocol, route, contract);

    tenon_contract_free(contract);
    return status;
}

static const struct option options[] = {
    REQUEST_OPTIONS,
    {.name = "--prompt",
     .value = "TEXT",
     .help = "what to ask, or - for standard input; optional with --body"},
    {.name = "--conversation", .value = "FILE", .help = "go on from the turns that tenon ask saved"},
    LINES_OPTION,
    LOAD_OPTIONS,
    NAME_OPTION,
    {0},
};

const struct command request_command = {
    .name = "request",
    .operands = "DEF",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print the request body that holds a model to a definition",
    .details = "For programs with their own HTTP stack. Keep the body: tenon decode reads from it how the\n"
               "answer was constrained. With --lines it prints the input of the provider's batch job.",
    .options = options,
    .examples = "tenon request invoice.json --route openai-chat --model gpt-5 --prompt 'Acme owes $12'\n"
                "tenon request invoice.json --route anthropic --model claude-sonnet-4-5 --body mine.json",
    .run = run_request,
};

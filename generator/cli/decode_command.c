#include "cli/records.h"
#include "cli/request_options.h"
#include "support/file.h"
#include "support/print_json.h"

static bool read_request(struct invocation *invocation, struct tenon_string *request)
{
    const char *path = option_value(invocation, "--request");
    const struct source *source =
        path ? read_file(invocation->diagnostics, path, (struct read_options){.limit = INT32_MAX}) : NULL;

    if (source)
        *request = source->text;
    return source || !path;
}

static enum exit_status print_generation(struct invocation *invocation, const struct tenon_exchange *exchange,
                                         unsigned status)
{
    struct read_options bytes = {.limit = exchange->max_response_bytes, .raw = true, .cuts = true};
    const struct source *response = read_file(invocation->diagnostics, invocation->operands.items[0], bytes);
    struct tenon_error error;

    if (!response)
        return EXIT_NO_ANSWER;

    struct tenon_decoder *decoder = tenon_decoder_new(exchange, &error);

    if (!decoder)
        return report_failure(invocation, "bad-request", &error);
    tenon_decoder_status(decoder, status);
    tenon_decoder_feed(decoder, response->text.data, response->text.size);

    struct tenon_generation *generation = tenon_decoder_finish(decoder, &error);

    tenon_decoder_free(decoder);
    if (!generation)
        return report_failure(invocation, "cannot-decode", &error);
    print_json(stdout, generation->record.json.data);
    tenon_generation_free(generation);
    return EXIT_YES;
}

static enum exit_status run_decode(struct invocation *invocation)
{
    struct tenon_exchange exchange = {.model = option_value(invocation, "--model"),
                                      .stream = has_option(invocation, "--stream")};
    uint64_t http_status = 200;

    if (!option_route(invocation, &exchange.route) ||
        !option_number(invocation, "--status", 100, 599, &http_status) ||
        !read_response_limit(invocation, &exchange.max_response_bytes) ||
        !read_request(invocation, &exchange.request))
        return EXIT_NO_ANSWER;

    struct tenon_contract *contract;

    if (!read_contract_option(invocation, &contract))
        return EXIT_NO_ANSWER;
    exchange.contract = contract;

    enum exit_status status = print_generation(invocation, &exchange, (unsigned)http_status);

    tenon_contract_free(contract);
    return status;
}

static const struct option options[] = {
    {.name = "--route", .value = "R", .help = "whose API answered", .required = true},
    {.name = "--request", .value = "FILE", .help = "the request body that was sent"},
    {.name = "--contract", .value = "FILE", .help = "the contract that it was sent under"},
    {.name = "--status", .value = "N", .help = "the response's HTTP status (default 200)"},
    {.name = "--stream", .help = "the response is a stream"},
    {.name = "--model", .value = "M", .help = "the model to record if the response names none"},
    RESPONSE_LIMIT_OPTION,
    {0},
};

const struct command decode_command = {
    .name = "decode",
    .operands = "RESPONSE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "turn a provider's response into a generation",
    .details =
        "Any response gives a generation and exit status 0: its finish_reason says what happened, and\n"
        "tenon receipt judges it. Without --request, the decoding mode is unconstrained.",
    .options = options,
    .examples =
        "tenon decode response.json --route openai-chat --request request.json --contract contract.json\n"
        "tenon decode events.txt --route anthropic --stream",
    .run = run_decode,
};

#include <string.h>

#include "cli/lines_option.h"
#include "cli/records.h"
#include "cli/request_options.h"
#include "sent.h"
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

struct decoding {
    struct invocation *invocation;
    const struct tenon_exchange *exchange;
    unsigned http_status;
};

struct decoded {
    struct tenon_generation *generation; /* NULL after an error */
    bool is_batch_line, is_wanted;
};

static struct decoded decode(const struct decoding *decoding, struct tenon_string response)
{
    const char *wanted_id = option_value(decoding->invocation, "--id");
    struct tenon_error error;
    struct tenon_decoder *decoder = tenon_decoder_new(decoding->exchange, &error);

    if (!decoder) {
        report_failure(decoding->invocation, "bad-request", &error);
        return (struct decoded){0};
    }
    tenon_decoder_status(decoder, decoding->http_status);
    tenon_decoder_feed(decoder, response.data, response.size);

    struct tenon_generation *generation = tenon_decoder_finish(decoder, &error);
    const char *id = tenon_decoder_batch_id(decoder);
    struct decoded decoded = {generation, id != NULL, !wanted_id || (id && strcmp(id, wanted_id) == 0)};

    tenon_decoder_free(decoder);
    if (!generation)
        report_failure(decoding->invocation, "cannot-decode", &error);
    return decoded;
}

/* Takes the next line that is not blank off the text, which a NUL follows. Empty if there is none. */
static struct tenon_string take_line(struct tenon_string *text)
{
    const char *start = text->data + strspn(text->data, " \t\r\n"), *end = text->data + text->size;
    const char *feed = memchr(start, '\n', (size_t)(end - start)), *stop = feed ? feed : end;

    *text = (struct tenon_string){stop, (size_t)(end - stop)};
    return (struct tenon_string){start, (size_t)(stop - start)};
}

/* Whether the text has several lines, and starts as a batch's results do. False after an error. */
static bool find_if_batch(const struct decoding *decoding, struct tenon_string text, bool *is_batch)
{
    struct tenon_string first = take_line(&text);

    *is_batch = false;
    if (take_line(&text).size == 0)
        return true;

    struct decoded decoded = decode(decoding, first);
    bool is_decoded = decoded.generation != NULL;

    *is_batch = decoded.is_batch_line;
    tenon_generation_free(decoded.generation);
    return is_decoded;
}

/* A tool may have been sent another route's dialect, or as a hint a schema that is none. */
static void find_dialect(struct tenon_envelope *response, struct tenon_offer *offer)
{
    enum tenon_decoding_mode mode = TENON_DECODING_STRICT_SCHEMA;

    if (!offer->contract ||
        tenon_contract_has_route(offer->contract, response->route, mode, offer->schema_sha256))
        return;
    for (enum tenon_route route = TENON_ROUTE_NONE; route < TENON_ROUTE_COUNT; route++) {
        if (tenon_contract_has_route(offer->contract, route, mode, offer->schema_sha256)) {
            response->route = route;
            return;
        }
    }
    if (!offer->is_strict) {
        response->route = TENON_ROUTE_NONE;
        offer->schema_sha256 = NULL;
    }
}

static struct tenon_generation *generation_of_call(const struct tenon_exchange *exchange,
                                                   struct tenon_generation response, const char *id,
                                                   struct tenon_error *error)
{
    const struct tenon_tool_call *calls = response.envelope.calls;
    char digest[TENON_SHA256_TEXT_SIZE] = "";
    struct tenon_offer offer = {.contract = exchange->contract};
    size_t index = 0;

    while (index < response.envelope.call_count && strcmp(calls[index].id, id) != 0)
        index++;
    if (index < response.envelope.call_count && exchange->request.data &&
        !tenon_sent_tool(exchange->route, exchange->request, calls[index].name, digest, &offer.is_strict,
                         error))
        return NULL;
    offer.schema_sha256 = digest[0] ? digest : NULL;
    find_dialect(&response.envelope, &offer);
    return tenon_generation_of_call(&response, index, &offer, error);
}

static bool print_call(const struct decoding *decoding, const struct tenon_generation *response,
                       const char *id)
{
    struct tenon_error error;
    struct tenon_generation *call = generation_of_call(decoding->exchange, *response, id, &error);
    bool printed = call && print_json(stdout, call->record.json.data);

    if (!call)
        report_failure(decoding->invocation, "no-call", &error);
    tenon_generation_free(call);
    return printed;
}

/* Counts what it prints. False after an error. */
static bool print_generation(const struct decoding *decoding, struct tenon_string response, size_t *count)
{
    struct decoded decoded = decode(decoding, response);

    if (!decoded.generation)
        return false;

    const char *call_id = option_value(decoding->invocation, "--call");
    bool printed = !decoded.is_wanted || (call_id ? print_call(decoding, decoded.generation, call_id)
                                                  : print_json(stdout, decoded.generation->record.json.data));

    *count += decoded.is_wanted;
    tenon_generation_free(decoded.generation);
    return printed;
}

static enum exit_status print_generations(const struct decoding *decoding)
{
    struct invocation *invocation = decoding->invocation;
    struct read_options bytes = {.limit = decoding->exchange->max_response_bytes, .raw = true, .cuts = true};
    const struct source *file = read_file(invocation->diagnostics, invocation->operands.items[0], bytes);
    size_t count = 0;
    bool is_batch;

    if (!file || !find_if_batch(decoding, file->text, &is_batch))
        return EXIT_NO_ANSWER;
    if (is_batch && file->text.size > bytes.limit)
        return usage_error(
            invocation, "the batch is larger than %zu bytes: split it, or raise --max-response", bytes.limit);
    if (!is_batch && !print_generation(decoding, file->text, &count))
        return EXIT_NO_ANSWER;
    for (struct tenon_string rest = file->text, line; is_batch && (line = take_line(&rest)).size > 0;)
        if (!print_generation(decoding, line, &count))
            return EXIT_NO_ANSWER;
    return count > 0 ? EXIT_YES
                     : usage_error(invocation, "no line of a batch's results has the id '%s'",
                                   option_value(invocation, "--id"));
}

static bool check_options(struct invocation *invocation)
{
    static const char *const single[] = {"--status", "--stream", "--id", "--call"};
    bool has_lines = has_option(invocation, "--lines");

    for (size_t i = 0; has_lines && i < COUNT_OF(single); i++)
        if (has_option(invocation, single[i]))
            usage_error(invocation, "%s is for one response, and does not go with --lines", single[i]);
    if (!has_lines && has_option(invocation, "--judge"))
        usage_error(invocation, "--judge needs --lines; for one response, use tenon receipt");
    return invocation->diagnostics->error_count == 0;
}

static enum exit_status run_decode(struct invocation *invocation)
{
    struct tenon_exchange exchange = {.model = option_value(invocation, "--model"),
                                      .stream = has_option(invocation, "--stream")};
    uint64_t http_status = 200;

    if (!option_route(invocation, &exchange.route) ||
        !option_number(invocation, "--status", 100, 599, &http_status) ||
        !read_response_limit(invocation, &exchange.max_response_bytes) || !check_options(invocation))
        return EXIT_NO_ANSWER;
    if (has_option(invocation, "--lines"))
        return decode_lines(invocation, exchange);

    struct tenon_contract *contract;

    if (!read_request(invocation, &exchange.request) || !read_contract_option(invocation, &contract))
        return EXIT_NO_ANSWER;
    exchange.contract = contract;

    enum exit_status status =
        print_generations(&(struct decoding){invocation, &exchange, (unsigned)http_status});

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
    {.name = "--id", .value = "ID", .help = "of a batch's results, only the line with this custom_id or key"},
    {.name = "--call", .value = "ID", .help = "the generation of this call; --contract is then its tool's"},
    {.name = "--lines", .help = "RESPONSE is a batch's results, and --request its requests"},
    {.name = "--judge", .value = "DEF", .help = "with --lines, print outcomes and values as tenon ask does"},
    RESPONSE_LIMIT_OPTION,
    HOOKS_OPTION,
    SCHEMA_ONLY_OPTION,
    LOAD_OPTIONS,
    NAME_OPTION,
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
        "tenon receipt judges it. Without --request, the decoding mode is unconstrained. A file of a\n"
        "batch's results gives a generation for each line, in the file's order, or with --lines\n"
        "{\"id\", \"generation\"}. A generation lists the calls of your tools.",
    .options = options,
    .examples =
        "tenon decode response.json --route openai-chat --request request.json --contract contract.json\n"
        "tenon decode events.txt --route anthropic --stream\n"
        "tenon decode results.jsonl --route openai-chat --id invoice-7\n"
        "tenon decode --lines results.jsonl --route openai-chat --request batch.jsonl --judge invoice.json",
    .run = run_decode,
};

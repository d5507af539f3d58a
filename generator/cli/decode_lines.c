/* decode --lines: a batch's results, each matched to its request by id. */
#include <unistd.h>

#include "cli/contract_option.h"
#include "cli/lines_option.h"
#include "cli/request_options.h"
#include "support/file.h"
#include "support/print_json.h"
#include "tools/many/batch.h"

enum {
    MAX_BAD_LINES = 20
};

struct results {
    struct invocation *invocation;
    struct tenon_exchange exchange;
    const struct tenon_protocol *protocol; /* NULL without --judge */
    struct shelf requests;                 /* not open without --request */
    struct outcomes outcomes;
    uint64_t count;
};

/* The id is NULL unless the text is a line of a batch's results. */
static struct tenon_generation *decode_result(struct results *results, struct tenon_string text,
                                              struct tenon_string request, struct arena *arena,
                                              const char **id)
{
    struct tenon_error error;

    results->exchange.request = request;

    struct tenon_decoder *decoder = tenon_decoder_new(&results->exchange, &error);
    struct tenon_generation *generation = NULL;

    if (decoder) {
        tenon_decoder_status(decoder, 200);
        tenon_decoder_feed(decoder, text.data, text.size);
        generation = tenon_decoder_finish(decoder, &error);
    }
    if (!generation)
        report_failure(results->invocation, "cannot-decode", &error);
    *id = generation && tenon_decoder_batch_id(decoder)
              ? arena_printf(arena, "%s", tenon_decoder_batch_id(decoder))
              : NULL;
    tenon_decoder_free(decoder);
    return generation;
}

static void print_result(struct results *results, struct arena *arena, const char *id,
                         const struct tenon_generation *generation)
{
    struct tenon_string id_json = node_compact(arena, node_text(arena, id));
    struct tenon_error error;
    struct tenon_verdict *verdict =
        results->protocol
            ? tenon_verdict_new(results->protocol, results->exchange.contract, generation, NULL, &error)
            : NULL;

    if (verdict)
        print_outcome(&results->outcomes, id_json, verdict, NULL);
    else if (results->protocol)
        report_failure(results->invocation, "no-verdict", &error);
    else
        print_json(stdout, arena_printf(arena, "{\"id\":%s,\"generation\":%s}", id_json.data,
                                        generation->record.json.data));
    results->count++;
    tenon_verdict_free(verdict);
}

static void report_line(struct results *results, const struct line *line, const char *trouble)
{
    report_error(results->invocation->diagnostics, (struct span){0}, "bad-line", "%s:%" PRIu64 ": %s",
                 file_label(results->invocation->operands.items[0]), line->number, trouble);
}

/* The id says which request a result is to be read with, so that takes a first reading without one. */
static void take_result(struct results *results, const struct line *line)
{
    struct arena arena = {0};
    struct shelved request;
    const char *id;
    struct tenon_generation *generation =
        decode_result(results, line->text, (struct tenon_string){0}, &arena, &id);

    if (!id) {
        report_line(results, line,
                    line->too_long ? "longer than --max-response" : "not a line of a batch's results");
    } else if (results->requests.records && !find_shelved(&results->requests, string_of(id), &request)) {
        report_line(results, line, arena_printf(&arena, "no request in --request has the id '%.256s'", id));
    } else {
        if (results->requests.records) {
            tenon_generation_free(generation);
            generation = decode_result(results, line->text, request.parts[1], &arena, &id);
        }
        if (id)
            print_result(results, &arena, id, generation);
    }
    tenon_generation_free(generation);
    arena_free(&arena);
}

static enum exit_status take_results(struct results *results)
{
    struct invocation *invocation = results->invocation;
    struct diagnostics *diagnostics = invocation->diagnostics;
    const char *requests = option_value(invocation, "--request");
    struct line_reader *reader =
        !requests || read_batch(diagnostics, requests, &results->requests)
            ? open_lines(diagnostics, invocation->operands.items[0], results->exchange.max_response_bytes)
            : NULL;

    for (struct line line; reader && diagnostics->error_count < MAX_BAD_LINES && read_line(reader, &line);)
        take_result(results, &line);
    if (reader && close_lines(reader) && results->count < results->requests.count) {
        report_warning(diagnostics, (struct span){0}, "missing-results",
                       "there are results for %" PRIu64 " of %" PRIu64
                       " requests; OpenAI puts failures in a second file",
                       results->count, results->requests.count);
        results->outcomes.unanswered += results->protocol ? results->requests.count - results->count : 0;
    }
    close_shelf(&results->requests);
    return status_of_outcomes(&results->outcomes);
}

static enum exit_status judge_results(struct results *results)
{
    const char *path = option_value(results->invocation, "--judge");
    struct invocation judging = *results->invocation;
    struct tenon_contract *contract = NULL;
    enum exit_status status = EXIT_NO_ANSWER;
    struct judge judge;

    if (!has_option(&judging, "--request"))
        return usage_error(&judging, "--judge needs --request, which says how each answer was constrained");
    judging.operands = (word_list){.items = &path, .count = 1};
    if (!open_operand_judge(&judging, &judge))
        return EXIT_NO_ANSWER;
    results->protocol = judge_protocol(judging.diagnostics, &judge, results->exchange.route);
    if (results->protocol && read_fitting_contract(&judging, judge.definition, &contract) &&
        (contract || (contract = bind_by_default(&judging, results->protocol)))) {
        results->exchange.contract = contract;
        status = take_results(results);
    }
    tenon_contract_free(contract);
    close_judge(&judge);
    return status;
}

enum exit_status decode_lines(struct invocation *invocation, struct tenon_exchange exchange)
{
    struct results results = {invocation, exchange,
                              .outcomes = {invocation->diagnostics, .on_terminal = isatty(STDOUT_FILENO)}};
    struct tenon_contract *contract;

    if (has_option(invocation, "--judge"))
        return judge_results(&results);
    if (!read_contract_option(invocation, &contract))
        return EXIT_NO_ANSWER;
    results.exchange.contract = contract;

    enum exit_status status = take_results(&results);

    tenon_contract_free(contract);
    return status;
}

#include "tools/many/journal.h"

#include <sys/stat.h>

#include "ask/services.h"
#include "support/digest.h"
#include "support/file.h"
#include "tools/stats/log_file.h"

/* Of texts that hold no NUL, up to a NULL. */
static const char *digest_of(struct arena *arena, const char *const *texts)
{
    struct text all = text_new(arena);

    for (; *texts; texts++)
        text_append(&all, *texts, strlen(*texts) + 1);
    return sha256_of(arena, text_string(&all));
}

/* Where a request goes, how long it may take and whether it is streamed do not change an answer. */
static void digest_setup(struct arena *arena, struct journal *journal)
{
    const struct setup *setup = journal->setup;
    const struct tenon_request_options *options = &setup->client->request;
    const char *instructions = digest_of(arena, (const char *[]){options->system ? options->system : "",
                                                                 options->body ? options->body : "", NULL});
    const char *sampling = arena_printf(arena, "%d %.17g", (int)options->method,
                                        options->has_temperature ? options->temperature : -1);

    journal->instructions_sha256 = options->system || options->body ? instructions : NULL;
    journal->setup_sha256 = digest_of(arena, (const char *[]){tenon_route_name(setup->route), setup->model,
                                                              setup->client->contract->record.sha256,
                                                              instructions, sampling, NULL});
}

static struct tenon_string digest_task(struct arena *arena, const struct journal *journal,
                                       const struct task *task)
{
    return string_of(
        digest_of(arena, (const char *[]){journal->setup_sha256, task->id.data, task->prompt.data, NULL}));
}

/* Whether the ask ended with this attempt, and by what the model did. */
static bool is_finished(const struct tenon_log_line *line)
{
    return line->has_repair_stop && !string_is(line->outcome, tenon_status_name(TENON_PROVIDER_ERROR)) &&
           !string_is(line->repair_stop, tenon_repair_stop_name(TENON_REPAIR_CANCELLED)) &&
           !string_is(line->repair_stop, tenon_repair_stop_name(TENON_REPAIR_OUT_OF_TIME));
}

static void shelve_if_finished(const struct tenon_log_line *line, struct tenon_string text, void *finished)
{
    if (line->has_task && is_finished(line))
        shelve(finished, &(struct shelved){.parts = {line->task.sha256, text}});
}

bool open_journal(struct diagnostics *diagnostics, const struct setup *setup, struct journal *journal)
{
    const char *path = setup->client->log_path;
    struct stat status;
    struct repeat repeat;

    *journal = (struct journal){.diagnostics = diagnostics, .setup = setup};
    digest_setup(diagnostics->arena, journal);
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    return open_shelf(diagnostics, &journal->finished) &&
           read_log(diagnostics, path,
                    &(struct log_visitor){.visit = shelve_if_finished, .context = &journal->finished}) &&
           index_shelf(&journal->finished, &repeat);
}

void close_journal(struct journal *journal)
{
    close_shelf(&journal->finished);
}

void annotate_line(struct arena *arena, const struct journal *journal, const struct task *task,
                   const struct tenon_attempt *attempt, struct tenon_log_line *line)
{
    uint32_t max_tokens = journal->setup->client->request.max_tokens;

    line->has_task = true;
    line->task =
        (struct tenon_log_line_task){.id = task->id,
                                     .sha256 = digest_task(arena, journal, task),
                                     .instructions_sha256 = tenon_whole_text(journal->instructions_sha256),
                                     .has_instructions_sha256 = journal->instructions_sha256 != NULL,
                                     .max_tokens = max_tokens,
                                     .has_max_tokens = max_tokens > 0};
    line->has_score = is_finished(line) && attempt->verdict &&
                      score_answer(arena, task->expectation, attempt->verdict, &line->score);
}

static void replace_line(struct tenon_log_line *line, const struct tenon_attempt *attempt, void *replacement)
{
    struct tenon_json contract = line->contract;

    (void)attempt;
    *line = *(const struct tenon_log_line *)replacement;
    line->contract = contract;
}

static void log_again(struct journal *journal, struct tenon_verdict *verdict, struct tenon_log_line *line)
{
    struct tenon_client *client = journal->setup->client;
    struct tenon_attempt attempt = {(struct tenon_generation *)verdict->receipt.generation, verdict->receipt,
                                    .verdict = verdict};
    struct tenon_log_entry entry = {
        .ask_id = "", .model = "", .attempt = &attempt, .annotator = {replace_line, line}};
    struct tenon_watch watch = {client, .started_ns = tenon_now_ns()};
    struct tenon_log *log = NULL;
    struct tenon_error error;

    if (!tenon_log_join(&log, client->log_path, &error) || !tenon_log_append(log, &watch, &entry, &error))
        report_error(journal->diagnostics, (struct span){0}, "cannot-log", "%s", error.message);
    tenon_log_leave(&log, log);
}

static void rescore(struct arena *arena, struct journal *journal, const struct task *task,
                    struct tenon_verdict *verdict, struct tenon_log_line *line)
{
    line->has_rescores = true;
    line->rescores = (struct tenon_log_line_rescores){line->score, line->has_score};
    line->has_score = score_answer(arena, task->expectation, verdict, &line->score);
    if (!is_same_score(&line->score, &line->rescores.earlier))
        log_again(journal, verdict, line);
}

/* The answer is judged again, so no edit of the log and no change of the hooks lets a value pass unchecked.
 */
static bool replay(struct arena *arena, struct journal *journal, const struct task *task,
                   struct tenon_log_line *line, struct outcomes *outcomes)
{
    const struct setup *setup = journal->setup;
    struct tenon_generation *generation =
        tenon_generation_read(line->generation.data, line->generation.size, NULL);
    struct tenon_verdict *verdict =
        generation ? tenon_verdict_new(setup->protocol, setup->client->contract, generation, NULL, NULL)
                   : NULL;
    bool stands = verdict && string_is(line->outcome, tenon_receipt_outcome(&verdict->receipt)) &&
                  (generation->envelope.finish_reason != TENON_FINISH_LENGTH ||
                   line->task.max_tokens == setup->client->request.max_tokens);

    if (stands) {
        rescore(arena, journal, task, verdict, line);
        print_outcome(outcomes, task->id_json, verdict, NULL);
    }
    tenon_verdict_free(verdict);
    tenon_generation_free(generation);
    return stands;
}

bool recall_task(struct journal *journal, const struct task *task, struct outcomes *outcomes)
{
    struct arena arena = {0};
    struct tenon_block *blocks = NULL;
    struct tenon_log_line line;
    struct shelved record;
    bool is_recalled =
        journal->finished.count > 0 &&
        find_shelved(&journal->finished, digest_task(&arena, journal, task), &record) &&
        tenon_record_parse(&blocks, &tenon_log_line_definition, "", record.parts[1], &line, NULL) &&
        replay(&arena, journal, task, &line, outcomes);

    tenon_free_blocks(blocks);
    arena_free(&arena);
    return is_recalled;
}

#include "cli/lines_option.h"

#include <sys/resource.h>
#include <unistd.h>

#include "cli/request_options.h"
#include "cli/waiting.h"
#include "tools/many/batch.h"
#include "tools/many/run.h"
#include "tools/stats/figures.h"

enum {
    OTHER_FILES = 16,
    BAR_WIDTH = 16,
    QUIET_MS = 100
};

bool check_lines_option(struct invocation *invocation, bool has_prompt)
{
    static const char *const single[] = {"--attach", "--tools", "--tool-choice", "--run", "--conversation"};
    bool has_lines = has_option(invocation, "--lines");

    if (has_lines && has_prompt)
        usage_error(invocation, "give a prompt or --lines, not both; --system says what all lines share");
    if (!has_lines && has_option(invocation, "--jobs"))
        usage_error(invocation, "--jobs needs --lines");
    for (size_t i = 0; has_lines && i < COUNT_OF(single); i++)
        if (has_option(invocation, single[i]))
            usage_error(invocation, "%s is for one prompt, and does not go with --lines", single[i]);
    return invocation->diagnostics->error_count == 0;
}

struct tenon_contract *bind_by_default(struct invocation *invocation, const struct tenon_protocol *protocol)
{
    struct tenon_error error;
    struct tenon_contract *contract = tenon_bind(protocol, NULL, &error);

    if (!contract)
        report_failure(invocation, "cannot-request", &error);
    return contract;
}

enum exit_status status_of_outcomes(const struct outcomes *outcomes)
{
    sum_up_outcomes(outcomes);
    if (outcomes->unanswered > 0 || outcomes->diagnostics->error_count > 0)
        return EXIT_NO_ANSWER;
    return outcomes->declined > 0 ? EXIT_NO : EXIT_YES;
}

static const char *spell_outlook(struct arena *arena, const struct run_progress *progress)
{
    uint64_t done = count_outcomes(progress->outcomes), asked = done - progress->recalled;

    if (progress->is_held)
        return "waiting for the provider";
    if (asked == 0)
        return arena_printf(arena, "%zu sent", progress->in_flight);

    double left_ns = (double)progress->elapsed_ms * 1e6 * (double)(progress->total - done) / (double)asked;

    return arena_printf(arena, "%s left", spell_duration(arena, (uint64_t)(left_ns < 1e18 ? left_ns : 1e18)));
}

static void show_bar(struct waiting *waiting, const struct run_progress *progress)
{
    struct arena arena = {0};
    uint64_t done = count_outcomes(progress->outcomes), failed = done - progress->outcomes->accepted;
    int filled = (int)(share_of(done, progress->total) * (double)BAR_WIDTH);

    fprintf(stderr, "\r\033[K[%-*.*s] %s/%s, %s not accepted, %s", BAR_WIDTH, filled, "################",
            spell_count(&arena, done), spell_count(&arena, progress->total), spell_count(&arena, failed),
            spell_outlook(&arena, progress));
    waiting->has_shown = true;
    arena_free(&arena);
}

static bool watch(const struct run_progress *progress, void *context)
{
    struct waiting *waiting = context;

    if (waiting->on_terminal && progress->elapsed_ms >= QUIET_MS)
        show_bar(waiting, progress);
    return !was_interrupted(waiting);
}

static void make_way(void *waiting)
{
    hide_waiting(waiting);
}

static enum exit_status ask_tasks(struct invocation *invocation, struct journal *journal, struct shelf *tasks,
                                  size_t jobs)
{
    struct tenon_client *client = journal->setup->client;
    struct waiting waiting;
    struct outcomes outcomes = {invocation->diagnostics, isatty(STDOUT_FILENO), make_way,
                                .context = &waiting};

    start_waiting(&waiting, client);
    client->watch = NULL; /* the run is watched as a whole */
    run_tasks(journal, tasks, (struct run_options){jobs, watch, &waiting}, &outcomes);
    stop_waiting(&waiting);
    if (client->log_path && count_outcomes(&outcomes) > 0 && count_outcomes(&outcomes) < tasks->count)
        report_note(invocation->diagnostics, (struct span){0},
                    "%" PRIu64 " of %" PRIu64 " lines are done; the same command goes on from there",
                    count_outcomes(&outcomes), tasks->count);
    return status_of_outcomes(&outcomes);
}

/* A transfer has a socket, and while it looks up a name two more. */
static bool read_jobs(struct invocation *invocation, uint64_t *jobs)
{
    struct rlimit files;

    if (!option_number(invocation, "--jobs", 1, MAX_JOBS, jobs))
        return false;

    rlim_t needed = (rlim_t)(3 * *jobs + OTHER_FILES);

    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= needed ||
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){needed, files.rlim_max}) == 0)
        return true;
    usage_error(invocation, "that many jobs need %ju open files: lower --jobs, or raise 'ulimit -n'",
                (uintmax_t)needed);
    return false;
}

static struct setup setup_of(struct invocation *invocation, const struct tenon_protocol *protocol,
                             struct tenon_client *client, enum tenon_route route)
{
    client->request.system = option_value(invocation, "--system");
    return (struct setup){protocol, client, route, option_value(invocation, "--model")};
}

enum exit_status ask_lines(struct invocation *invocation, const struct tenon_protocol *protocol,
                           struct tenon_client *client, enum tenon_route route)
{
    struct setup setup = setup_of(invocation, protocol, client, route);
    struct tenon_contract *own_contract = client->contract ? NULL : bind_by_default(invocation, protocol);
    struct shelf tasks = {0};
    struct journal journal = {0};
    enum exit_status status = EXIT_NO_ANSWER;
    uint64_t jobs = 1;

    client->contract = client->contract ? client->contract : own_contract;
    if (client->contract && read_jobs(invocation, &jobs) &&
        read_tasks(invocation->diagnostics, option_value(invocation, "--lines"), protocol->definition,
                   &tasks) &&
        open_journal(invocation->diagnostics, &setup, &journal))
        status = ask_tasks(invocation, &journal, &tasks, (size_t)jobs);
    close_journal(&journal);
    close_shelf(&tasks);
    tenon_contract_free(own_contract);
    return status;
}

enum exit_status request_lines(struct invocation *invocation, const struct tenon_protocol *protocol,
                               struct tenon_client *client, enum tenon_route route)
{
    struct setup setup = setup_of(invocation, protocol, client, route);
    struct shelf tasks = {0};

    if (client->request.stream)
        return usage_error(invocation, "a batch's responses are never streamed: leave out --stream");

    bool printed = read_tasks(invocation->diagnostics, option_value(invocation, "--lines"),
                              protocol->definition, &tasks) &&
                   print_batch(invocation->diagnostics, &setup, &tasks);

    close_shelf(&tasks);
    return printed ? EXIT_YES : EXIT_NO_ANSWER;
}

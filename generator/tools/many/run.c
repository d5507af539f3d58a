#include "tools/many/run.h"

#include "ask/chat.h"
#include "envelope/decoder.h"
#include "tools/many/pace.h"
#include "tools/many/pool.h"

#define TICK_NS (100 * TENON_NS_PER_MS)

enum {
    LEAST_PAUSE_MS = 500,
    LONGEST_PAUSE_MS = 120000,
    MAX_ERRORS_IN_A_ROW = 200
};

/* One task while it is being asked. */
struct job {
    struct tenon_transfer transfer; /* first, so that it leads back to the job */
    struct run *run;
    struct arena arena;
    struct task task;
    struct tenon_chat *chat;       /* NULL while the job is free */
    const struct tenon_post *post; /* NULL during a pause */
    uint64_t due_ns;
    unsigned era;
    bool is_sent;
};

struct run {
    struct journal *journal;
    const struct setup *setup;
    struct diagnostics *diagnostics;
    struct shelf *tasks;
    struct run_options options;
    struct outcomes *outcomes;
    struct tenon_series series;
    struct pool pool;
    struct pace pace;
    struct job *jobs;
    LIST(struct job *) free_jobs;
    size_t in_flight, turn, errors_in_a_row;
    uint64_t recalled, started_ns, tick_ns;
    void *value;
    bool is_read_out, is_stopped, is_cancelled;
};

/* No further task is begun. Those under way have been paid for, and go on. */
static void stop(struct run *run, const char *name, const char *message)
{
    if (!run->is_stopped)
        report_error(run->diagnostics, (struct span){0}, name, "%s", message);
    run->is_stopped = true;
}

static void annotate(struct tenon_log_line *line, const struct tenon_attempt *attempt, void *context)
{
    struct job *job = context;

    annotate_line(&job->arena, job->run->journal, &job->task, attempt, line);
}

static void conclude(struct job *job, enum tenon_status status)
{
    struct run *run = job->run;
    const struct tenon_report *report = tenon_chat_report(job->chat);

    if (status == TENON_MISUSE || status == TENON_OUT_OF_MEMORY)
        stop(run, "cannot-request", report->error.message);
    else if (status != TENON_CANCELLED)
        print_outcome(run->outcomes, job->task.id_json, report->attempts[report->attempt_count - 1].verdict,
                      report->error.message);
    if (report->log_error.message[0])
        stop(run, "cannot-log", report->log_error.message);
    run->errors_in_a_row = status == TENON_PROVIDER_ERROR ? run->errors_in_a_row + 1 : 0;
    if (run->errors_in_a_row == MAX_ERRORS_IN_A_ROW && !run->is_read_out)
        stop(run, "gave-up", "200 asks in a row met a provider's error, so no more were begun");
    tenon_chat_free(job->chat);
    job->chat = NULL;
    arena_free(&job->arena);
    LIST_PUSH(run->diagnostics->arena, run->free_jobs, job);
}

static void step(struct job *job)
{
    struct tenon_step step = tenon_chat_step(job->chat, job->run->setup->protocol, job->run->value);

    job->post = step.kind == TENON_STEP_SEND ? step.post : NULL;
    job->due_ns = step.kind == TENON_STEP_PAUSE ? tenon_now_ns() + step.wait_ms * TENON_NS_PER_MS : 0;
    if (step.kind == TENON_STEP_DONE)
        conclude(job, step.status);
}

static void heed(struct job *job, const struct tenon_decoder *decoder)
{
    uint64_t pause_ms = decoder->advice.delay_ms ? decoder->advice.delay_ms : LEAST_PAUSE_MS;

    if (tenon_decoder_is_throttled(decoder))
        slow_down(&job->run->pace, job->era,
                  tenon_now_ns() +
                      (pause_ms < LONGEST_PAUSE_MS ? pause_ms : LONGEST_PAUSE_MS) * TENON_NS_PER_MS);
    else
        note_answer(&job->run->pace, job->era);
}

static void receive(struct job *job, CURLcode code)
{
    struct tenon_error error;
    enum tenon_delivery delivery = tenon_transfer_end(&job->transfer, &job->run->pool.http, code, &error);

    job->is_sent = false;
    job->run->in_flight--;
    tenon_chat_receive(job->chat, delivery, delivery == TENON_DELIVERED ? NULL : error.message);
    heed(job, job->post->decoder);
    step(job);
}

static void send_post(struct job *job)
{
    job->is_sent = true;
    job->era = job->run->pace.era;
    job->run->in_flight++;
    if (!job->post->keep_waiting(job->post))
        receive(job, CURLE_ABORTED_BY_CALLBACK);
    else if (!tenon_transfer_begin(&job->transfer, &job->run->pool.http, job->post))
        receive(job, CURLE_FAILED_INIT);
}

static void begin_task(struct run *run, const struct task *task)
{
    struct job *job = run->free_jobs.items[--run->free_jobs.count];

    job->task = copy_task(&job->arena, task);
    job->chat = tenon_chat_new(run->setup->client, run->setup->route, run->setup->model);
    if (!job->chat)
        exit_out_of_memory();
    job->chat->is_single = true;
    job->chat->series = &run->series;
    job->chat->annotator = (struct tenon_annotator){annotate, job};
    tenon_chat_say(job->chat, task->prompt.data);
    step(job);
    if (job->post)
        send_post(job);
}

static bool has_room(const struct run *run, uint64_t now)
{
    return run->is_cancelled || (run->in_flight < run->pace.allowed && now >= run->pace.resume_ns);
}

/* Retries and repairs go before new tasks, and take turns. Returns when the next pause ends. */
static uint64_t send_waiting(struct run *run, uint64_t now)
{
    uint64_t wake_ns = run->pace.resume_ns > now ? run->pace.resume_ns : UINT64_MAX;
    bool some_wait = run->free_jobs.count + run->in_flight < run->options.jobs;

    for (size_t i = 0; some_wait && i < run->options.jobs && has_room(run, now); i++) {
        struct job *job = &run->jobs[run->turn++ % run->options.jobs];

        if (job->chat && !job->post && (job->due_ns <= now || run->is_cancelled))
            step(job);
        if (job->post && !job->is_sent)
            send_post(job);
        if (job->chat && !job->is_sent && job->due_ns < wake_ns)
            wake_ns = job->due_ns;
    }
    return wake_ns;
}

static bool may_begin(const struct run *run, uint64_t now)
{
    return !run->is_read_out && !run->is_stopped && run->free_jobs.count > 0 && has_room(run, now);
}

static void begin_tasks(struct run *run)
{
    struct task task;

    for (uint64_t now; now = tenon_now_ns(), now < run->tick_ns && may_begin(run, now);) {
        if (!next_task(run->tasks, &task))
            run->is_read_out = true;
        else if (recall_task(run->journal, &task, run->outcomes))
            run->recalled++;
        else if (!(run->is_stopped = run->diagnostics->error_count > 0))
            begin_task(run, &task);
    }
}

static void tick(struct run *run, uint64_t now)
{
    struct run_progress progress = {
        run->tasks->count, run->recalled,  (now - run->started_ns) / TENON_NS_PER_MS,
        run->outcomes,     run->in_flight, now < run->pace.resume_ns};

    run->tick_ns = now + TICK_NS;
    if (!run->options.watch(&progress, run->options.context)) {
        stop(run, "cancelled", "the run was cancelled");
        run->is_cancelled = true;
    }
    for (struct job *job = run->jobs; job < run->jobs + run->options.jobs; job++) {
        if (run->is_cancelled)
            tenon_chat_cancel(job->chat);
        if (job->is_sent && !job->post->keep_waiting(job->post))
            receive(job, CURLE_ABORTED_BY_CALLBACK);
    }
}

static bool is_over(const struct run *run)
{
    return (run->is_read_out || run->is_stopped) && run->free_jobs.count == run->options.jobs;
}

static void take_turn(struct run *run)
{
    uint64_t now = tenon_now_ns();
    CURLcode code;

    if (now >= run->tick_ns)
        tick(run, now);

    uint64_t wake_ns = send_waiting(run, now);

    begin_tasks(run);
    if (fflush(stdout) != 0)
        stop(run, "cannot-write", "cannot write to standard output");
    if (is_over(run))
        return;
    drive_pool(&run->pool, wake_ns < run->tick_ns ? wake_ns : run->tick_ns);
    for (struct tenon_transfer *transfer; (transfer = take_finished(&run->pool, &code));)
        receive((struct job *)transfer, code);
}

static void prepare(struct run *run)
{
    const struct setup *setup = run->setup;
    struct tenon_question question = question_of(setup);
    struct tenon_error error;

    if (!tenon_make_mould(&run->series.mould, question, &error) ||
        !tenon_target_find(&run->series.target, setup->client, &question, &error))
        stop(run, "cannot-request", error.message);
    else if (!open_pool(run->diagnostics->arena, &run->pool))
        stop(run, "cannot-request", "libcurl cannot start");
    else if (run->series.mould.request->notice)
        report_warning(run->diagnostics, (struct span){0}, "request-changed", "%s",
                       run->series.mould.request->notice);
}

bool run_tasks(struct journal *journal, struct shelf *tasks, struct run_options options,
               struct outcomes *outcomes)
{
    struct arena *arena = journal->diagnostics->arena;
    struct run run = {journal,
                      journal->setup,
                      journal->diagnostics,
                      tasks,
                      options,
                      outcomes,
                      .pace = full_pace(options.jobs),
                      .jobs = NEW_ARRAY(arena, struct job, options.jobs),
                      .started_ns = tenon_now_ns(),
                      .value = arena_alloc(arena, journal->setup->protocol->definition->size, 1)};

    for (size_t i = 0; i < options.jobs; i++) {
        run.jobs[i].run = &run;
        LIST_PUSH(arena, run.free_jobs, &run.jobs[i]);
    }
    prepare(&run);
    while (!is_over(&run))
        take_turn(&run);
    for (size_t i = 0; i < options.jobs; i++)
        tenon_transfer_free(&run.jobs[i].transfer);
    close_pool(&run.pool);
    tenon_target_free(&run.series.target);
    tenon_request_free(run.series.mould.request);
    return run.diagnostics->error_count == 0;
}

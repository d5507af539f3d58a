/*
 * Judges JSON Lines. Each worker takes the lines that have arrived, judges them, and writes its verdicts when
 * the batch before has been written. So the order holds, and a line that comes alone is answered at once.
 */
#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "support/file.h"
#include "tools/validate/checker.h"

enum {
    BATCH_LINES = 1024,
    WORKER_STACK_SIZE = 8 << 20,
    PROGRESS_INTERVAL_MS = 200
};

struct stream {
    struct validation *validation;
    const char *label;
    atomic_bool has_failed;

    pthread_mutex_t reading;
    struct line_reader *reader;
    uint64_t batches_read;

    pthread_mutex_t writing;
    pthread_cond_t written;
    uint64_t batches_written;
    int64_t progress_due_ms;
    bool shows_progress;
};

struct worker {
    struct stream *stream;
    pthread_t thread;
    struct checker checker;
    struct text copy; /* of the batch, when others may move the reader on */
    struct line lines[BATCH_LINES];
    size_t line_count;
    uint64_t batch;
};

static void copy_batch(struct worker *worker)
{
    const char *start = worker->lines[0].text.data;
    struct tenon_string last = worker->lines[worker->line_count - 1].text;

    text_truncate(&worker->copy, 0);
    text_append(&worker->copy, start, (size_t)(last.data - start) + last.size);
    for (size_t i = 0; i < worker->line_count; i++)
        worker->lines[i].text.data = worker->copy.data + (worker->lines[i].text.data - start);
}

static bool take_batch(struct worker *worker)
{
    struct stream *stream = worker->stream;

    pthread_mutex_lock(&stream->reading);

    bool has_lines = !stream->has_failed && read_line(stream->reader, &worker->lines[0]);

    if (has_lines) {
        worker->batch = stream->batches_read++;
        worker->line_count = 1 + read_buffered_lines(stream->reader, worker->lines + 1, BATCH_LINES - 1);
        if (stream->validation->jobs > 1)
            copy_batch(worker);
    }
    pthread_mutex_unlock(&stream->reading);
    return has_lines;
}

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void hide_progress(struct stream *stream)
{
    if (stream->shows_progress)
        fputs("\r\033[K", stream->validation->progress);
    stream->shows_progress = false;
}

static void show_progress(struct stream *stream)
{
    const struct validation *validation = stream->validation;

    if (!validation->progress || now_ms() < stream->progress_due_ms)
        return;
    fprintf(validation->progress, "\r%" PRIu64 " accepted, %" PRIu64 " rejected", validation->accepted_count,
            validation->rejected_count);
    stream->progress_due_ms = now_ms() + PROGRESS_INTERVAL_MS;
    stream->shows_progress = true;
}

static void write_batch(struct worker *worker)
{
    struct stream *stream = worker->stream;

    pthread_mutex_lock(&stream->writing);
    while (stream->batches_written != worker->batch)
        pthread_cond_wait(&stream->written, &stream->writing);
    if (worker->checker.verdicts.size > 0 && stream->validation->on_terminal)
        hide_progress(stream);
    if (stream->has_failed || !hand_in_verdicts(&worker->checker, stream->validation) ||
        worker->checker.failure)
        stream->has_failed = true;
    show_progress(stream);
    stream->batches_written++;
    pthread_cond_broadcast(&stream->written);
    pthread_mutex_unlock(&stream->writing);
}

/* Those that follow an accepted line are likely to pass too. */
static void judge_batch(struct worker *worker)
{
    struct checker *checker = &worker->checker;
    const struct line *line = worker->lines, *end = line + worker->line_count;

    while (line < end) {
        uint64_t accepted_before = checker->accepted_count;

        if (!check_payload(checker, &(struct payload){{worker->stream->label, line->text}, line->number}))
            return;
        line++;
        if (checker->accepted_count > accepted_before)
            line += accept_lines(checker, line, (size_t)(end - line));
    }
}

static void *work(void *argument)
{
    struct worker *worker = argument;

    while (take_batch(worker)) {
        judge_batch(worker);
        write_batch(worker);
    }
    return NULL;
}

/* This thread is the first worker. If the system refuses more, fewer do the same work. */
static void run_workers(struct worker *workers, size_t count)
{
    pthread_attr_t attributes;
    size_t started = 1;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    while (started < count &&
           pthread_create(&workers[started].thread, &attributes, work, &workers[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(&workers[0]);
    while (--started > 0)
        pthread_join(workers[started].thread, NULL);
}

bool validate_lines(struct diagnostics *diagnostics, struct validation *validation, const char *path)
{
    struct stream stream = {.validation = validation,
                            .label = file_label(path),
                            .reading = PTHREAD_MUTEX_INITIALIZER,
                            .reader = open_lines(diagnostics, path, payload_limit(validation)),
                            .writing = PTHREAD_MUTEX_INITIALIZER,
                            .written = PTHREAD_COND_INITIALIZER,
                            .progress_due_ms = now_ms() + PROGRESS_INTERVAL_MS};
    struct arena arena = {0};

    if (!stream.reader)
        return false;

    struct worker *workers = NEW_ARRAY(&arena, struct worker, validation->jobs);

    for (size_t i = 0; i < validation->jobs; i++) {
        workers[i].stream = &stream;
        open_checker(&workers[i].checker, validation);
        workers[i].copy = text_new(&workers[i].checker.arena);
    }
    run_workers(workers, validation->jobs);
    hide_progress(&stream);
    for (size_t i = 0; i < validation->jobs; i++)
        close_checker(&workers[i].checker, diagnostics);
    arena_free(&arena);
    if (!close_lines(stream.reader) || stream.has_failed)
        return false;
    if (stream.batches_read == 0)
        report_warning(diagnostics, (struct span){0}, "no-payloads", "'%s' has no payloads", stream.label);
    return true;
}

/*
 * Sides take turns at whole passes over a workload, the one that has had least time going next. A pass is
 * timed in slices, and a side's time is the sum of each slice's minimum, which a busy machine disturbs least.
 */
#include "measure.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#define SLICES 64
#define LEAST_PASSES 3

struct documents {
    char *text;
    struct document *items;
    size_t count, bytes;
};

struct runner {
    const struct side *side;
    struct documents documents;
    double best[SLICES], spent;
    size_t passes;
};

void give_up(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

void *allocate_zeroed(size_t size)
{
    void *memory = calloc(size, 1);

    if (!memory)
        give_up("out of memory");
    return memory;
}

/* FNV-1a. */
void add_to_checksum(uint64_t *checksum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *checksum = (*checksum ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
}

static char *read_padded(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    char *text;

    if (!file || fstat(fileno(file), &status) != 0)
        give_up("cannot open %s", path);
    text = allocate_zeroed((size_t)status.st_size + DOCUMENT_PADDING);
    *size = fread(text, 1, (size_t)status.st_size, file);
    fclose(file);
    return text;
}

/* A document is a line, in which CR stands for a line break. */
static struct documents load_documents(const char *directory, const char *workload, const char *variant)
{
    struct documents documents = {0};
    size_t size, lines = 0, start = 0;
    char path[4096];

    snprintf(path, sizeof path, "%s/%s%s%s.jsonl", directory, workload, variant ? "." : "",
             variant ? variant : "");
    documents.text = read_padded(path, &size);
    for (size_t i = 0; i < size; i++)
        lines += documents.text[i] == '\n';
    if (lines == 0)
        give_up("%s holds no documents", path);
    documents.items = allocate_zeroed(lines * sizeof *documents.items);
    for (size_t i = 0; i < size; i++) {
        if (documents.text[i] == '\r') {
            documents.text[i] = '\n';
        } else if (documents.text[i] == '\n') {
            documents.items[documents.count++] = (struct document){documents.text + start, i - start, NULL};
            start = i + 1;
        }
    }
    documents.bytes = start - lines;
    return documents;
}

static void free_documents(struct documents *documents)
{
    free(documents->items);
    free(documents->text);
}

/* Whether the first side succeeds on the document. Ends the run if another's result differs. */
static bool agreed_verdict(const struct suite *suite, const struct row *row, const struct document *document,
                           size_t line)
{
    uint64_t expected = 0;
    bool verdict = suite->sides[0].run(row->context, document, &expected);

    for (size_t i = 1; i < suite->side_count; i++) {
        uint64_t checksum = 0;

        if (suite->sides[i].run(row->context, document, &checksum) != verdict || checksum != expected)
            give_up("%s.probes.jsonl:%zu: %s %s, and %s differs", row->workload, line, suite->sides[0].name,
                    verdict ? "accepts" : "rejects", suite->sides[i].name);
    }
    return verdict;
}

static void check_probes(const char *directory, const struct suite *suite, const struct row *row)
{
    struct documents probes = load_documents(directory, row->workload, "probes");
    size_t accepted = 0;

    for (size_t i = 0; i < probes.count; i++)
        accepted += agreed_verdict(suite, row, &probes.items[i], i + 1);
    if (accepted == 0 || accepted == probes.count)
        give_up("%s: the probes all get the same verdict", row->workload);
    free_documents(&probes);
}

static void start_runner(struct runner *runner, const char *directory, const struct row *row,
                         const struct side *side)
{
    *runner =
        (struct runner){.side = side, .documents = load_documents(directory, row->workload, side->variant)};
    for (size_t i = 0; side->prepare && i < runner->documents.count; i++)
        runner->documents.items[i].prepared = side->prepare(row->context, &runner->documents.items[i]);
    for (size_t slice = 0; slice < SLICES; slice++)
        runner->best[slice] = INFINITY;
}

/* Returns its speed. */
static double finish_runner(struct runner *runner)
{
    double seconds = 0;

    for (size_t slice = 0; slice < SLICES; slice++)
        seconds += runner->best[slice];
    for (size_t i = 0; runner->side->release && i < runner->documents.count; i++)
        runner->side->release(runner->documents.items[i].prepared);
    free_documents(&runner->documents);
    return (double)runner->documents.bytes / seconds / 1e6;
}

static void run_documents(const struct runner *runner, const struct row *row, size_t first, size_t end,
                          uint64_t *checksum)
{
    for (size_t i = first; i < end; i++) {
        if (!runner->side->run(row->context, &runner->documents.items[i], checksum))
            give_up("%s: %s fails on line %zu", row->workload, runner->side->name, i + 1);
    }
}

static void check_results(const struct runner *runners, size_t count, const struct row *row)
{
    uint64_t checksums[MOST_SIDES] = {0};

    for (size_t i = 0; i < count; i++) {
        run_documents(&runners[i], row, 0, runners[i].documents.count, &checksums[i]);
        if (!runners[i].side->variant && checksums[i] != checksums[0])
            give_up("%s: %s and %s get different results", row->workload, runners[0].side->name,
                    runners[i].side->name);
    }
}

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void time_pass(struct runner *runner, const struct row *row)
{
    size_t count = runner->documents.count;

    for (size_t slice = 0; slice < SLICES; slice++) {
        double start = now(), seconds;

        run_documents(runner, row, count * slice / SLICES, count * (slice + 1) / SLICES, NULL);
        seconds = now() - start;
        runner->best[slice] = fmin(runner->best[slice], seconds);
        runner->spent += seconds;
    }
    runner->passes++;
}

/* NULL once each has had its share. */
static struct runner *next_runner(struct runner *runners, size_t count, double seconds)
{
    struct runner *next = NULL;

    for (size_t i = 0; i < count; i++) {
        bool due = runners[i].passes < LEAST_PASSES || runners[i].spent < seconds / (double)count;

        if (due && (!next || runners[i].spent < next->spent))
            next = &runners[i];
    }
    return next;
}

void measure_row(const struct options *options, const struct suite *suite, const struct row *row,
                 double speeds[MOST_SIDES])
{
    struct runner runners[MOST_SIDES], *next;
    size_t count = 0;

    for (size_t i = 0; i < suite->side_count; i++) {
        speeds[i] = 0;
        if (!options->side || strcmp(options->side, suite->sides[i].name) == 0)
            start_runner(&runners[count++], options->directory, row, &suite->sides[i]);
    }
    if (!options->side)
        check_results(runners, count, row);
    if (!options->side && suite->probed)
        check_probes(options->directory, suite, row);
    while ((next = next_runner(runners, count, options->seconds)))
        time_pass(next, row);
    for (size_t i = 0; i < count; i++)
        speeds[runners[i].side - suite->sides] = finish_runner(&runners[i]);
}

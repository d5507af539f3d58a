/*
 * The harness. Each bench/NAME_suite.c defines `const struct suite NAME_suite`, which the build picks up and
 * which prints as one table: a row for each workload, and a column for each side that does the job.
 */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MOST_SIDES 6
#define DOCUMENT_PADDING 64 /* readable bytes after every document, as simdjson wants */

struct document {
    const char *text;
    size_t size;
    void *prepared; /* what the side's prepare made of it */
};

struct row {
    const char *workload; /* reads WORKLOAD.jsonl */
    const void *context;  /* the suite's own */
};

struct side {
    const char *name;
    /* Does the job once and says whether it succeeded. Unless checksum is NULL, adds the result to it. */
    bool (*run)(const void *context, const struct document *document, uint64_t *checksum);

    /* The rest is optional. */
    void *(*prepare)(const void *context, const struct document *document); /* not timed */
    void (*release)(void *prepared);
    const char *variant; /* reads WORKLOAD.VARIANT.jsonl instead, so its checksum is not compared */
};

/* A column that divides one side's throughput by another's. */
struct ratio {
    const char *title; /* NULL ends the list */
    size_t over, under;
};

struct suite {
    const char *title;
    const struct row *rows;
    size_t row_count;
    const struct side *sides;
    size_t side_count;
    const struct ratio *ratios;
    bool probed; /* all sides must agree on each line of WORKLOAD.probes.jsonl */
};

void add_to_checksum(uint64_t *checksum, const void *bytes, size_t size);

/* Never NULL: the run ends instead. */
void *allocate_zeroed(size_t size);

__attribute__((noreturn, format(printf, 1, 2))) void give_up(const char *format, ...);

#endif

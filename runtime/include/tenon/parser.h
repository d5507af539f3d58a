/* The parser, its statuses and its violations. Programs get this through tenon.h. */
#ifndef TENON_PARSER_H
#define TENON_PARSER_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "tenon/route.h"

#ifdef __GNUC__
#define TENON_NODISCARD __attribute__((warn_unused_result))
#else
#define TENON_NODISCARD
#endif

#define TENON_MAX_VIOLATIONS 32     /* reported for one payload */
#define TENON_MAX_PATH_BYTES 1024   /* a longer path is cut, and then names no member */
#define TENON_MAX_KEY_BYTES 64      /* of a key that the model chose, within a path */
#define TENON_MAX_MESSAGE_BYTES 160 /* a longer message is cut between code points */
#define TENON_NO_OFFSET SIZE_MAX

/* The memory for a payload of that size: its padded copy, a bit for each byte, and what the schema needs. */
#define TENON_MEMORY_FOR(size, needs) (((size) / 64 + 2) * 72 + 32 + (needs))

/* With this much beyond NAME_memory_bound, no list of violations is cut, however long its paths. */
#define TENON_MEMORY_FOR_ALL_VIOLATIONS 86016

#ifdef __cplusplus
extern "C" {
#endif

/* Valid UTF-8 without NUL, followed by a NUL that size does not count. */
struct tenon_string {
    const char *data;
    size_t size;
};

/* One checked JSON value as text, without the white space between its tokens, followed by a NUL. */
struct tenon_json {
    const char *data;
    size_t size;
};

/* Stands where the schema allows only null, or no value at all. */
struct tenon_nothing {
    char unused;
};

/* Only TENON_ACCEPTED leaves a value; every other status zeroes the output. */
enum tenon_status {
    TENON_ACCEPTED,
    TENON_REJECTED,       /* the answer is at fault: see the parser's violations */
    TENON_OUT_OF_MEMORY,  /* says nothing about the answer */
    TENON_MISUSE,         /* the caller is at fault: see the parser's misuse */
    TENON_REFUSED,        /* the model declined; not from NAME_parse */
    TENON_PROVIDER_ERROR, /* not from NAME_parse */
    TENON_NO_OUTPUT,      /* not from NAME_parse */
    TENON_CANCELLED,      /* only from NAME_ask and NAME_next */
    TENON_CALLED          /* only from NAME_next: calls of tools wait for their results */
};

enum tenon_write_status {
    TENON_WRITTEN,
    TENON_WRITE_TOO_SMALL, /* the size that is needed has been reported */
    TENON_WRITE_INVALID    /* the value breaks a constraint, or is no JSON: a bad tag, NaN, invalid UTF-8 */
};

/* In the order in which they judge. Only the earliest stage that fails reports. */
enum tenon_stage {
    TENON_STAGE_ENVELOPE = 1,
    TENON_STAGE_SYNTAX,
    TENON_STAGE_STRUCTURE,
    TENON_STAGE_SEMANTICS,
    TENON_STAGE_EVIDENCE
};

/* Branch on stage, path and code. The text lives until tenon_parser_reset. */
struct tenon_violation {
    enum tenon_stage stage;
    const char *path;    /* a JSON Pointer; "" is the whole value */
    const char *code;    /* such as "out_of_range" */
    const char *keyword; /* the schema keyword or kind of rule, such as "maximum"; "" if there is none */
    const char *message; /* what was expected; holds no payload text */
    size_t offset;       /* in bytes into the payload, or TENON_NO_OFFSET */
    size_t line, column; /* from 1 at the syntax stage, else 0; columns count code points */
};

/* The code that makes the first pass over a payload. */
enum tenon_kernel {
    TENON_KERNEL_PORTABLE,
    TENON_KERNEL_SSE2,
    TENON_KERNEL_AVX2,
    TENON_KERNEL_AVX512,
    TENON_KERNEL_NEON,
    TENON_KERNEL_COUNT
};

struct tenon_manifest;
struct tenon_settings;

/* One thread's parsing state. It owns nothing, so there is nothing to free. */
struct tenon_parser {
    /* Yours to set after tenon_parser_init; tenon_parser_reset keeps them. */
    enum tenon_route route;
    const struct tenon_manifest *evidence;
    const struct tenon_settings *settings;
    size_t max_output_bytes;   /* narrows the definition's limit; 0 leaves it */
    size_t max_text_bytes;     /* likewise, for each decoded string */
    void *context;             /* handed to hooks */
    bool needs_all_violations; /* so a list that does not fit gives TENON_OUT_OF_MEMORY, and is not cut */
    enum tenon_kernel kernel;  /* one that this machine lacks means the portable one */

    /* What the last call found. */
    const struct tenon_violation *violations;
    size_t violation_count;
    bool more_violations;      /* the list was cut, at TENON_MAX_VIOLATIONS or for lack of memory */
    const char *misuse;        /* the cause of TENON_MISUSE, else NULL */
    const char *hooks_release; /* NULL unless hooks ran */

    /* The runtime's own. */
    unsigned char *memory;
    size_t capacity, used;
};

/* The memory needs no alignment, and must outlive every result. */
void tenon_parser_init(struct tenon_parser *parser, void *memory, size_t size);

/* Ends the life of every result and violation, and makes all the memory free again. */
void tenon_parser_reset(struct tenon_parser *parser);

/* A line for each violation, or for the misuse, safe to show on a terminal. */
void tenon_print_violations(const struct tenon_parser *parser, FILE *stream);

const char *tenon_status_name(enum tenon_status status);
const char *tenon_stage_name(enum tenon_stage stage);

#ifdef __cplusplus
}
#endif

#endif

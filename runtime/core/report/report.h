/* Collects violations so that only the earliest stage that fails reports. */
#ifndef TENON_REPORT_H
#define TENON_REPORT_H

#include "report/work.h"
#include "tenon/gen/descriptor.h"
#include "tenon/gen/read.h"

/* Holds the longest violation, or about eight usual ones. */
#define TENON_ROOM_FOR_VIOLATIONS 1344

/* A step down into a value, kept on the stack of whoever takes it. NULL is the whole value. */
struct tenon_path {
    const struct tenon_path *parent;
    const char *key; /* decoded; NULL for an array's item */
    size_t size;     /* the key's, or the item's index */
    bool chosen;     /* the model chose the key, so it is capped */
};

/* What a judgement does without, after one that ran out of memory. */
struct tenon_thrift {
    unsigned violation_limit;  /* at most TENON_MAX_VIOLATIONS */
    struct tenon_memory aside; /* if it is set, the one violation is kept here */
};

/* One payload being judged. */
struct tenon_judgement {
    const struct tenon_definition *definition;
    struct tenon_parser *parser; /* holds the violations so far */
    struct tenon_memory memory;
    const void *root;   /* the output */
    bool out_of_memory; /* final: whoever finds no memory sets it, and the verdict is void */
    bool items_dropped; /* an array was over its maxItems, and holds only that many */
    bool too_complex;   /* final: the work budget is spent */
    bool sees_defaults; /* an absent member counts as the default that it holds */
    bool met_default;   /* one has, since this was last cleared */
    struct tenon_work work;
    const struct tenon_thrift *thrift; /* or NULL */
    bool has_reported;                 /* a violation, whether or not it found room */
};

/* strlen, which in a small C library can take more room than all that calls it. */
static inline size_t tenon_size_of_text(const char *text)
{
    size_t size = 0;

    if (TENON_FOR_SPEED)
        return strlen(text);
    while (((const volatile char *)text)[size]) /* or the compiler would call it after all */
        size++;
    return size;
}

/* memcpy, of which GCC makes a string instruction that is slow to start where it knows a bound on the size.
 */
static inline char *tenon_copy_text(char *to, const char *from, size_t size)
{
    return (char *)(TENON_FOR_SPEED ? memmove(to, from, size) : memcpy(to, from, size));
}

/* The digits of a count, which lie at the end of the buffer. It spares a small processor 64-bit division. */
#define TENON_COUNT_TEXT_MAX sizeof "18446744073709551615"
const char *tenon_spell_count(size_t count, char buffer[TENON_COUNT_TEXT_MAX]);

static inline bool tenon_is_edition_1(const struct tenon_judgement *judgement)
{
    return judgement->definition->edition == TENON_EDITION_1;
}

static inline void tenon_forget_violations(struct tenon_parser *parser)
{
    parser->violations = NULL;
    parser->violation_count = 0;
    parser->more_violations = false;
}

/* All that the last call found. */
static inline void tenon_forget_findings(struct tenon_parser *parser)
{
    tenon_forget_violations(parser);
    parser->misuse = NULL;
    parser->hooks_release = NULL;
}

extern const char tenon_hook_keyword[];

/*
 * Records a violation, unless an earlier stage has failed or the same one stands already; those of later
 * stages are forgotten. The message is copied, and so is a hook's code. The rest must outlive the violation.
 */
void tenon_report(struct tenon_judgement *judgement, enum tenon_stage stage, const struct tenon_path *path,
                  size_t offset, const char *code, const char *keyword, const char *message);

/* Makes this the parser's only violation, in that memory, with as much of its message as fits. False if it
 * has no room. */
bool tenon_keep_alone(struct tenon_parser *parser, struct tenon_memory *memory,
                      struct tenon_violation violation);

/* As a violation would have it. */
void tenon_spell_path(const struct tenon_path *path, char text[TENON_MAX_PATH_BYTES + 1]);

#endif

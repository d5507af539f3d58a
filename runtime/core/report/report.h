/* Collects violations so that only the earliest stage that fails reports. */
#ifndef TENON_REPORT_H
#define TENON_REPORT_H

#include "report/work.h"
#include "tenon/gen/descriptor.h"

/* A step down into a value, kept on the stack of whoever takes it. NULL is the whole value. */
struct tenon_path {
    const struct tenon_path *parent;
    const char *key; /* decoded; NULL for an array's item */
    size_t size;     /* the key's, or the item's index */
    bool chosen;     /* the model chose the key, so it is capped */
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
};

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

/*
 * Records a violation, unless an earlier stage has failed or the same one stands already; those of later
 * stages are forgotten. The message is copied. Code and keyword must outlive the violation.
 */
void tenon_report(struct tenon_judgement *judgement, enum tenon_stage stage, const struct tenon_path *path,
                  size_t offset, const char *code, const char *keyword, const char *message);

/* As a violation would have it. */
void tenon_spell_path(const struct tenon_path *path, char text[TENON_MAX_PATH_BYTES + 1]);

#endif

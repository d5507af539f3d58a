/* Labelled payloads for a definition: each is accepted, or breaks one constraint or rule. */
#ifndef GENERATOR_CORPUS_H
#define GENERATOR_CORPUS_H

#include "tools/corpus/rule_cases.h"

struct corpus_case {
    struct tenon_string payload;
    const char *about;
    struct violation violation; /* its stage is 0 if the payload is accepted */
    bool breaks_rule;           /* which JSON Schema cannot say */
};

struct unreached {
    const char *path, *about;
    struct span at;
    bool is_valid;      /* it is an accepted case that is missing */
    const char *remedy; /* NULL if there is none */
};

struct corpus {
    LIST(struct corpus_case) cases; /* the accepted ones first */
    LIST(struct unreached) unreached;
    bool is_cut_short; /* the limit on work was reached */
};

struct corpus make_corpus(const struct entry *entry, const struct rule_context *context, uint64_t seed);

/* Warns of the constraints that no case reaches. */
void report_coverage(struct diagnostics *diagnostics, const struct corpus *corpus, const struct entry *entry);

#endif

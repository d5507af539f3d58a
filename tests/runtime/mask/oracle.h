/* Holds masks to brute force, and to the engine. */
#ifndef TESTS_MASK_ORACLE_H
#define TESTS_MASK_ORACLE_H

#include "tenon/gen/descriptor.h"
#include "tokens.h"

/* "log" and "log2" can be cited with a locator, "bare" has none, and "no id" is no id to the contracts. */
extern const struct tenon_manifest made_up_evidence;

struct mask_trial {
    struct arena *arena;
    const struct tokens *tokens;
    const struct tenon_definition *definition; /* its hooks are not run */
    struct tenon_mask_options options;
    uint64_t random;
    size_t compare_one_in; /* masks with brute force; 0 for none */
    size_t compared;
    size_t most_tokens; /* after which a walk gives up, as blocked; 0 for no bound */
};

enum mask_outcome {
    MASK_ENDED,    /* in an answer that the engine accepts */
    MASK_BLOCKED,  /* the next token that was given, or the end, is not allowed */
    MASK_DEAD_END, /* no token is */
    MASK_EMPTY,    /* the same from the start, as for a schema that nothing satisfies */
    MASK_WRONG
};

struct mask_findings {
    enum mask_outcome outcome;
    const char *text; /* so far; after MASK_WRONG, with what is wrong */
};

/* Gives these tokens, and then the end. */
struct mask_findings follow_tokens(struct mask_trial *trial, const uint32_t *tokens, size_t count);
struct mask_findings follow_bytes(struct mask_trial *trial, struct tenon_string text);

/* Draws allowed tokens until the end. After so many it leans towards closing what is open. */
struct mask_findings walk_masks(struct mask_trial *trial, size_t patience);

const char *outcome_name(enum mask_outcome outcome);

#endif

/*
 * Token masks: which tokens a model in this process may produce next. Link tenon-mask. See
 * docs/guides/local-model.md.
 */
#ifndef TENON_MASK_H
#define TENON_MASK_H

#include "tenon/parser.h"

/* The size of a mask. Token t is bit t % 32 of word t / 32. */
#define TENON_MASK_WORDS(token_count) (((token_count) + 31) / 32)

#ifdef __cplusplus
extern "C" {
#endif

struct tenon_definition;

/* The bytes that a token adds to the text. They may be part of a character. */
struct tenon_token {
    const char *bytes;
    size_t size; /* 0 for a special token, which is never text */
};

/* Zero is the default of each member. What they point at must outlive the masker and its copies. */
struct tenon_mask_options {
    const struct tenon_manifest *evidence;
    const struct tenon_settings *settings;
    bool any_order;          /* of keys; otherwise they come in the schema's */
    bool plain_spelling;     /* no needless escape, integers in digits alone, and no exponent is forced */
    size_t max_output_bytes; /* these two narrow the definition's limits */
    size_t max_text_bytes;
};

/* An index of a model's tokens. It never changes, so it serves every definition and thread. */
struct tenon_vocabulary;

/*
 * Copies what it needs. NULL without memory, for 2^24 tokens or more, or if an end token is not below the
 * count. A token of over 1,024 bytes is never allowed.
 */
struct tenon_vocabulary *tenon_vocabulary_new(const struct tenon_token *tokens, size_t count,
                                              const uint32_t *end_tokens, size_t end_count);
void tenon_vocabulary_free(struct tenon_vocabulary *vocabulary);

/* How many tokens it has. */
size_t tenon_vocabulary_size(const struct tenon_vocabulary *vocabulary);

/* Follows one answer, as canonical JSON, on one thread at a time. */
struct tenon_masker;

/*
 * The vocabulary must outlive it, and the options may be NULL. Returns NULL without memory, or if the
 * definition's rules need evidence or a setting that the options lack.
 */
struct tenon_masker *tenon_masker_new(const struct tenon_definition *definition,
                                      const struct tenon_vocabulary *vocabulary,
                                      const struct tenon_mask_options *options);
void tenon_masker_free(struct tenon_masker *masker);

/* Another one at the same point of the same answer, as for a beam. NULL without memory. */
struct tenon_masker *tenon_masker_copy(const struct tenon_masker *masker);

/* Writes all TENON_MASK_WORDS of the mask. After an end token, it allows end tokens alone. */
void tenon_masker_fill(struct tenon_masker *masker, uint32_t *mask);

/* Whether the mask has this token, at a small part of the cost of filling it. */
bool tenon_masker_allows(struct tenon_masker *masker, uint32_t token);

/* False, and no change, if the mask forbids it. */
bool tenon_masker_take(struct tenon_masker *masker, uint32_t token);

/* Gives back the last so many tokens. False, and no change, if fewer were taken. */
bool tenon_masker_rewind(struct tenon_masker *masker, size_t token_count);

/* Starts another answer, and keeps the caches. */
void tenon_masker_reset(struct tenon_masker *masker);

/*
 * Writes the bytes that must come next, up to the capacity, and returns how many it wrote. Optional white
 * space and other spellings of the same value do not count as a choice. Nothing is taken.
 */
size_t tenon_masker_forced(struct tenon_masker *masker, char *bytes, size_t capacity);

/* Whether an end token has been taken. */
bool tenon_masker_has_ended(const struct tenon_masker *masker);

/* The text so far, which is not followed by a NUL. It lives until the next call that is given the masker. */
const char *tenon_masker_text(const struct tenon_masker *masker, size_t *size);

#ifdef __cplusplus
}
#endif

#endif

/*
 * The index of a vocabulary. Inside a string, a token is one of three things: an insider, which stays in the
 * string; a closer, which is a head, the closing quote and a tail; or no text that a string can have.
 */
#ifndef TENON_MASK_VOCABULARY_H
#define TENON_MASK_VOCABULARY_H

#include "bits.h"
#include "character.h"
#include "tenon/mask.h"
#include "trie.h"

#define LONGEST_TOKEN 1024 /* a longer one is never allowed */
#define COUNTED_LENGTH 32  /* insiders have a set for each length up to this */

/* A slice has the insiders of one lead and any number of body characters that no earlier slice has. */
struct slice {
    const char *leads, *body; /* plain characters; NULL for all of them */
    bool is_wide;             /* both also have every ordinary wide character */
};

enum {
    SLICE_DIGITS,
    SLICE_PLAIN = 12,
    SLICE_WIDE,
    SLICE_COUNT,

    /* A token's kind is its slice, or one of these. */
    KIND_OTHER_INSIDER = SLICE_COUNT,
    KIND_OUTSIDER
};

extern const struct slice tenon_slices[SLICE_COUNT];

struct head {
    struct tenon_string text, value; /* the second is decoded */
    uint32_t length;
    uint32_t first, end; /* of its closers */
    uint8_t broken_bans; /* a bit for each set of bans that it breaks */
};

struct closer {
    uint32_t token, head;
};

struct long_insider {
    uint32_t token, length;
};

struct tenon_vocabulary {
    uint32_t count;
    size_t words;     /* of each set here: whole blocks */
    uint32_t longest; /* in bytes */
    char *bytes;
    uint32_t *offsets; /* of each token's bytes, and of their end */
    uint32_t *end_tokens;
    size_t end_count;

    struct trie all;
    struct trie spaced; /* the tokens that start with white space and can stand between values, without it */
    struct trie tails;  /* numbered by closer */
    uint16_t *spaces;   /* how much of it each of spaced.numbers has */

    uint32_t *at_most[COUNTED_LENGTH + 1];     /* so many characters */
    uint32_t *wide_within[COUNTED_LENGTH + 1]; /* so many bytes, with the last character completed */
    uint32_t *insiders, *slices[SLICE_COUNT];
    uint32_t *banned[BAN_SETS]; /* the insiders that break each set of bans */
    struct long_insider *long_insiders;
    struct closer *closers; /* by head */
    struct head *heads;     /* by the size of their value */
    char *head_values;
    struct byte_set head_endings; /* the last bytes of those */
    uint32_t long_count, closer_count, head_count;
};

static inline struct tenon_string text_of_token(const struct tenon_vocabulary *vocabulary, uint32_t token)
{
    const uint32_t *offset = &vocabulary->offsets[token];

    return (struct tenon_string){vocabulary->bytes + offset[0], offset[1] - offset[0]};
}

#endif

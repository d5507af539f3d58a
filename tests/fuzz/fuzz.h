/* What each target defines, and what they share. libfuzzer.c or replay.c drives a target. */
#ifndef FUZZ_H
#define FUZZ_H

#include "support/random.h"
#include "support/text.h"

/* Stored as its options, then its text. The text is followed by a NUL. */
struct fuzz_input {
    unsigned char options[4];
    struct tenon_string text;
};

/* Aborts if a promise is broken. Returns whether the input was sound enough to reach the deepest checks. */
bool fuzz_check(struct arena *arena, const struct fuzz_input *input);

/* Changes the input in a way that respects its form. An empty one is drawn afresh. */
void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input);

struct fuzz_input unpack_input(struct arena *arena, const void *bytes, size_t size);
struct tenon_string pack_input(struct arena *arena, const struct fuzz_input *input);
struct fuzz_input empty_input(uint64_t *random);

/* A seed that depends on the options alone, so that a check repeats. */
uint64_t seed_of(const struct fuzz_input *input);

#define REQUIRE(promise) ((promise) ? (void)0 : broken_promise(__FILE__, __LINE__, #promise, "", ""))
#define REQUIRE_SAME(a, b) require_same(__FILE__, __LINE__, #a " equals " #b, a, b)

_Noreturn void broken_promise(const char *file, int line, const char *promise, const char *a, const char *b);
void require_same(const char *file, int line, const char *promise, const char *a, const char *b);

#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

bool one_in(uint64_t *random, size_t odds);

/* A heap block with nothing after it, so that a sanitizer sees any overrun. */
__attribute__((returns_nonnull)) void *exact_block(size_t size);
char *exact_copy(struct tenon_string text);

#define DIGITS "0123456789"

bool is_utf8(struct tenon_string text);
bool is_json_number(const char *text);

/* What precedes the first separator in the rest, which then starts after it. */
struct tenon_string take_field(struct arena *arena, struct tenon_string *rest, char separator);

/* The text with a few bytes at a random place replaced by the piece. */
struct tenon_string splice(struct arena *arena, uint64_t *random, struct tenon_string text,
                           const char *piece);

struct tenon_string contents_of(struct arena *arena, const char *path);

#endif

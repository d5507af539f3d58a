/* The vectors' decoding of escapes, on texts that are put together from pieces of known meaning. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"
#include "tenon/gen/scan.h"
#include "json/escapes.h"

#ifndef ROUNDS
#define ROUNDS 20000
#endif

#define MOST_BYTES 1024

static const struct piece {
    const char *text, *meaning;
} usual[] = {
    {"\\\"", "\""},
    {"\\\\", "\\"},
    {"\\\\", "\\"},
    {"\\/", "/"},
    {"\\f", "\f"},
    {"\\n", "\n"},
    {"\\r", "\r"},
    {"\\t", "\t"},
    {"n", "n"},
    {"u", "u"},
    {" !#", " !#"},
    {"\xc3\xbf\x7f", "\xc3\xbf\x7f"},
    {"a run without any escape in it at all", "a run without any escape in it at all"},
};

static bool has_vectors(void)
{
    return tenon_takes_escapes(tenon_fastest_kernel());
}

/* The text is in a block of its exact size. What is left must come back as it was. */
static void expect_taken(const char *taken, const char *meaning, const char *left)
{
    size_t size = strlen(taken), rest = strlen(left) + 1 + TENON_ESCAPES_PADDING;
    char *text = calloc(size + rest, 1), *before = malloc(rest), *out = text;

    snprintf(text, size + rest, "%s%s", taken, left);
    memcpy(before, text + size, rest);
    assert_true(tenon_take_escapes(text, NULL) == text + size);
    assert_true(tenon_take_escapes(text, &out) == text + size);
    assert_true(out == text + strlen(meaning) && memcmp(text, meaning, strlen(meaning)) == 0);
    assert_true(memcmp(text + size, before, rest) == 0);
    free(before);
    free(text);
}

static void usual_escapes_are_decoded_up_to_the_first_halt(void **state)
{
    static const char *const halts[] = {"",    "\\",  "\",\"next\":\"\\n\"}", "\\u0041\\n", "\x1f",
                                        "\\b", "\\\n"};
    uint64_t seed = 21;

    (void)state;
    for (int round = 0; has_vectors() && round < ROUNDS; round++) {
        char text[MOST_BYTES] = "", meaning[MOST_BYTES] = "";
        size_t kinds = round % 2 ? 3 : sizeof usual / sizeof *usual, size = 0, meant = 0;

        for (size_t count = random_below(&seed, 80); count > 0 && size < MOST_BYTES - 64; count--) {
            const struct piece *piece = &usual[random_below(&seed, 4) ? random_below(&seed, kinds) : 8];

            size += (size_t)sprintf(text + size, "%s", piece->text);
            meant += (size_t)sprintf(meaning + meant, "%s", piece->meaning);
        }
        expect_taken(text, meaning, halts[random_below(&seed, sizeof halts / sizeof *halts)]);
    }
}

static void no_other_letter_is_taken(void **state)
{
    (void)state;
    for (int letter = 1; has_vectors() && letter <= UINT8_MAX; letter++) {
        const char escape[] = {'\\', (char)letter, '\0'};

        if (!strchr("\"\\/fnrt", letter))
            expect_taken("a\\n", "a\n", escape);
    }
}

static void only_kernels_with_shuffles_take_escapes(void **state)
{
    (void)state;
    assert_false(tenon_takes_escapes(TENON_KERNEL_PORTABLE) || tenon_takes_escapes(TENON_KERNEL_SSE2));
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
    assert_true(has_vectors() == (tenon_fastest_kernel() > TENON_KERNEL_SSE2));
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_escapes_are_decoded_up_to_the_first_halt),
        cmocka_unit_test(no_other_letter_is_taken),
        cmocka_unit_test(only_kernels_with_shuffles_take_escapes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

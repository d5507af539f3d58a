/* The shared readers, each against a slower one that is plainly right. */
#include <stdlib.h>
#include <string.h>

#include "support/test.h"
#include "json/sort.h"
#include "json/syntax.h"
#include "json/text.h"

/* Mostly digits, so that a good share starts with a number. */
static void draw_number_like(uint64_t *random, char *text)
{
    static const char others[] = "00..-+eE, \xff:/";
    size_t size = 1 + random_below(random, 1 + random_below(random, 24));

    for (size_t i = 0; i < size; i++) {
        if (random_below(random, 5))
            text[i] = "0123456789"[random_below(random, 10)];
        else
            text[i] = others[random_below(random, sizeof others - 1)];
    }
}

static void numbers_are_read_as_the_grammar_and_libc_read_them(void **state)
{
    uint64_t random = 1;
    size_t doubles = 0, integers = 0;

    (void)state;
    for (int i = 0; i < 300000; i++) {
        char text[64] = {0}, *end;
        struct tenon_reader reader = {.text = text};
        int64_t integer;
        double value, expected;

        draw_number_like(&random, text);
        if (i % 8 == 1) { /* 0. has a reader of its own */
            text[0] = '0';
            text[1] = '.';
        }
        if ((end = tenon_read_double(text, &value, i % 4))) {
            expected = strtod(text, NULL);
            assert_ptr_equal(end, tenon_skip_number(&reader, text));
            assert_memory_equal(&value, &expected, sizeof value);
            doubles++;
        }
        if ((end = tenon_read_integer(text, &integer))) {
            assert_ptr_equal(end, tenon_skip_number(&reader, text));
            assert_int_equal(integer, strtoll(text, NULL, 10));
            assert_int_equal(end - text, (*text == '-') + strspn(text + (*text == '-'), "0123456789"));
            integers++;
        }
    }
    assert_true(doubles > 150000 && integers > 100000);
}

static void only_eight_letters_make_a_short_escape(void **state)
{
    static const char letters[] = "\"\\/bfnrt", bytes[] = "\"\\/\b\f\n\r\t";

    (void)state;
    for (int letter = 0; letter <= UINT8_MAX; letter++) {
        const char *found = strchr(letters, letter);

        assert_int_equal(tenon_short_escape((char)letter), found ? bytes[found - letters] : 0);
    }
}

static void raw_text_is_checked_without_padding(void **state)
{
    static const char text[] = "{\"a\\ud83d\\udd25\":\n    [true,-1.5e+3,null]}";

    (void)state;
    for (size_t size = 0; size < sizeof text; size++) {
        char *exact = strndup(text, size);
        struct tenon_json json = {exact, size};

        assert_int_equal(tenon_is_json(json, 2), size == sizeof text - 1);
        assert_false(tenon_is_json(json, 1));
        free(exact);
    }
}

static void compacting_keeps_strings_whole(void **state)
{
    static const char text[] = "[ \"a b\\\\\",\n\t\"seven é\\\" and # ] more than a word\" , \"\" , 1 ]";
    char *exact = memcpy(malloc(sizeof text - 1), text, sizeof text - 1), compact[sizeof text];

    (void)state;
    compact[tenon_compact(exact, sizeof text - 1, compact)] = '\0';
    assert_string_equal(compact, "[\"a b\\\\\",\"seven é\\\" and # ] more than a word\",\"\",1]");
    free(exact);
}

static void a_repeat_is_found_among_few_strings_and_many(void **state)
{
    static char texts[300][8];
    struct tenon_string strings[300];
    uint64_t random = 2;

    (void)state;
    for (size_t count = 2; count <= 300; count++) {
        for (size_t i = 0; i < count; i++)
            strings[i] =
                (struct tenon_string){texts[i], (size_t)snprintf(texts[i], 8, "%zu", i * 7919 % 100003)};
        assert_null(tenon_find_repeat(strings, count, sizeof *strings));

        size_t from = random_below(&random, count),
               to = (from + 1 + random_below(&random, count - 1)) % count;
        const char *repeated = (strings[to] = strings[from]).data;

        assert_ptr_equal(tenon_find_repeat(strings, count, sizeof *strings)->data, repeated);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_the_grammar_and_libc_read_them),
        cmocka_unit_test(only_eight_letters_make_a_short_escape),
        cmocka_unit_test(raw_text_is_checked_without_padding),
        cmocka_unit_test(compacting_keeps_strings_whole),
        cmocka_unit_test(a_repeat_is_found_among_few_strings_and_many),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A locale with a decimal comma changes nothing, for the command or for a program that adopts it. */
#include "support/test.h"

#include <locale.h>
#include <stdlib.h>

#include "support/fixture.h"
#include "support/sandbox.h"

#define PRICES "{type: array, items: {type: number, minimum: 0.25, maximum: 1234567.5, default: 0.5}}"
#define IN_COMMA_LOCALE "export LOCPATH=\"$PWD\" LC_NUMERIC=comma; unset LC_ALL; "

/* Machines seldom have such a locale, so it is built here. localedef warns of the categories left out. */
static struct sandbox *build_locale(void **state)
{
    put_file(*state, "characters", "<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n");
    put_file(*state, "source",
             "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
    expect_exit(*state, 0, "localedef -c -f ./characters -i ./source ./comma; ls comma || true");
    if (!((struct sandbox *)*state)->out[0])
        skip(); /* not glibc */
    return *state;
}

static void numbers_are_read_written_and_reported_with_a_point(void **state)
{
    struct sandbox *box = build_locale(state);
    struct fixture fixture;
    char text[128];
    size_t size;

    open_fixture(&fixture, PRICES, false);
    setenv("LOCPATH", box->folder, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(arena_printf(&box->arena, "%.1f", 1.5), "1,5");

    expect_accepted(&fixture, "[1.5,123456.789,0.30000000000000004440892098500626,2.5e-1]");
    assert_int_equal(tenon_write(fixture.entry->parser->root, fixture.value, text, sizeof text, &size),
                     TENON_WRITTEN);
    assert_string_equal(text, "[1.5,123456.789,0.30000000000000004,0.25]");
    expect_rejected(&fixture, "[1234567.6]");
    expect_mention(fixture.parser.violations[0].message, "1234567.5");
    setlocale(LC_NUMERIC, "C");
    close_fixture(&fixture);
}

static void the_command_writes_the_same_bytes(void **state)
{
    static const char write_all[] = "tenon gen prices.yaml -o out && tenon corpus prices.yaml && cat out/*";
    struct sandbox *box = build_locale(state);

    put_file(box, "prices.yaml", PRICES);
    expect_exit(box, 0, write_all);

    const char *plain = box->out;

    expect_exit(box, 0, arena_printf(&box->arena, IN_COMMA_LOCALE "rm -r out && %s", write_all));
    assert_string_equal(box->out, plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(numbers_are_read_written_and_reported_with_a_point),
        SANDBOX_TEST(the_command_writes_the_same_bytes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

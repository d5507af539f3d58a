/* Diagnostics as printed, and files as replaced. */
#include <stdlib.h>
#include <string.h>

#include "support/file.h"
#include "support/sandbox.h"
#include "support/test.h"

static const char *printed(const struct diagnostics *diagnostics)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);

    print_diagnostics(diagnostics, stream);
    fclose(stream);

    const char *copy = arena_copy(diagnostics->arena, text, size);

    free(text);
    return copy;
}

static void a_diagnostic_shows_its_line_safely(void **state)
{
    struct diagnostics diagnostics = {.arena = &((struct sandbox *)*state)->arena};
    struct source source = {"a.yaml", string_of("first\r\n\t\xc3\xa9\x1b key: \xff\r\n")};

    for (int repeat = 0; repeat < 2; repeat++) {
        report_warning(&diagnostics, (struct span){&source, 12, 3}, "odd", "'%s'", "\xe2\x80\x8f\n");
        report_note(&diagnostics, (struct span){&source, 0, 5}, "see");
    }
    report_error(&diagnostics, (struct span){0}, "usage", "no");
    assert_string_equal(printed(&diagnostics), "a.yaml:2:5: warning: '\\u200f\\u000a' [odd]\n"
                                               "    2 |  \xc3\xa9\\u001b key: \\xff\n"
                                               "      |          ^~~\n"
                                               "a.yaml:1:1: note: see\n"
                                               "tenon: error: no [usage]\n");
}

static void long_lines_and_long_lists_are_cut(void **state)
{
    struct diagnostics diagnostics = {.arena = &((struct sandbox *)*state)->arena};
    struct source source = {"a.json", string_of(arena_printf(diagnostics.arena, "%100000s", ""))};

    for (uint32_t i = 0; i < 1000; i++)
        report_warning(&diagnostics, (struct span){&source, 5000 + i, 1}, "odd", "odd");
    report_error(&diagnostics, (struct span){&source, 99999, 1}, "bad", "bad");
    expect_mention(printed(&diagnostics), "950 more warnings");
    expect_mention(printed(&diagnostics), "a.json:1:100000: error: bad");
    assert_in_range(strlen(printed(&diagnostics)), 1, 20000);
}

static struct output_file output(struct sandbox *box, const char *name, const char *text)
{
    return (struct output_file){arena_printf(&box->arena, "%s/%s", box->folder, name), string_of(text),
                                false};
}

static void only_what_differs_is_replaced(void **state)
{
    struct sandbox *box = *state;
    struct output_file files[] = {output(box, "same", "1"), output(box, "link", "2"),
                                  output(box, "x/y/new", "3"), output(box, "own", "4")};

    files[3].only_if_absent = true;
    put_file(box, "same", "1");
    put_file(box, "real", "0");
    put_file(box, "own", "mine");
    expect_exit(box, 0, "ln same same.hard && ln -s real link && chmod 750 real");
    assert_true(replace_files(&(struct diagnostics){.arena = &box->arena}, files, COUNT_OF(files)));
    expect_exit(box, 0, "test same -ef same.hard && test -L link && test -x real && cat real x/y/new own");
    assert_string_equal(box->out, "23mine");
}

static void a_failure_changes_nothing(void **state)
{
    struct sandbox *box = *state;
    struct diagnostics diagnostics = {.arena = &box->arena};
    struct output_file files[] = {output(box, "out/old", "1"), output(box, "out/x/new", "2"),
                                  output(box, "out/folder", "3")};

    expect_exit(box, 0, "mkdir -p out/folder && echo 0 > out/old");
    assert_false(replace_files(&diagnostics, files, COUNT_OF(files)));
    expect_mention(printed(&diagnostics), "out/folder");
    expect_exit(box, 0, "ls -A out && cat out/old");
    assert_string_equal(box->out, "folder\nold\n0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_diagnostic_shows_its_line_safely),
        SANDBOX_TEST(long_lines_and_long_lists_are_cut),
        SANDBOX_TEST(only_what_differs_is_replaced),
        SANDBOX_TEST(a_failure_changes_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

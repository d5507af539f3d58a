/*
 * Follows the README and the tutorial as a reader would. A block whose lead-in ends in "`NAME`:" is saved
 * under that name. In a console block each "$ " line is run, and must succeed and print what stands below it.
 */
#include <string.h>

#include "support/sandbox.h"
#include "support/test.h"

/* The libraries may be built with sanitizers, and then so must be what links them. */
static const char environment[] =
    "export PATH=\"$TENON_PREFIX/bin:$PATH\" PKG_CONFIG_PATH=\"$TENON_PREFIX/lib/pkgconfig\" "
    "CFLAGS=\"$LIBRARY_FLAGS -std=c99 -Wall -Wextra -pedantic -Werror\"; unset MAKEFLAGS MAKELEVEL; "
    "cc() { command $CC $CFLAGS \"$@\"; }";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static char *text_between(struct sandbox *box, const char *start, const char *end)
{
    return arena_copy(&box->arena, start, (size_t)(end - start));
}

/* CMake is not needed to build tenon, so it may be missing. */
static bool can_run(struct sandbox *box, const char *session)
{
    if (!starts_with(session, "$ cmake"))
        return true;
    expect_exit(box, 0, "command -v cmake || true");
    if (!box->out[0])
        print_message("cmake is not installed, so its example is left out\n");
    return box->out[0] != '\0';
}

/* Returns the number of commands. */
static size_t run_session(struct sandbox *box, const char *session)
{
    size_t count = 0;

    for (const char *at = session; *at; count++) {
        const char *end = strchr(at, '\n');

        assert_true(starts_with(at, "$ "));
        while (end[-1] == '\\')
            end = strchr(end + 1, '\n');

        const char *command = text_between(box, at + 2, end), *next = strstr(end, "\n$ ");

        at = next ? next + 1 : end + strlen(end);
        expect_exit(box, 0, arena_printf(&box->arena, "%s; { %s\n} 2>&1", environment, command));
        if (strcmp(box->out, text_between(box, end + 1, at)) != 0)
            fail_msg("the page shows other output for: %s\n%s", command, box->out);
    }
    return count;
}

/* NULL if the lead-in names no file. */
static const char *file_named_before(struct sandbox *box, const char *page, const char *fence)
{
    char *lead = text_between(box, page, fence);
    size_t size = strlen(lead), mark = strlen("`:\n");

    if (size < mark || strcmp(lead + size - mark, "`:\n") != 0)
        return NULL;
    lead[size - mark] = '\0';
    return strrchr(lead, '`') + 1;
}

static void follow_page(struct sandbox *box, const char *path)
{
    size_t commands = 0;

    expect_exit(box, 0, arena_printf(&box->arena, "cat \"$TOP/%s\"", path));

    const char *page = box->out;

    for (const char *fence = strstr(page, "\n```"); fence;) {
        const char *start = strchr(fence + 1, '\n'), *end = strstr(start, "\n```\n");

        assert_non_null(end);

        const char *language = text_between(box, fence + strlen("\n```"), start),
                   *block = text_between(box, start + 1, end + 1),
                   *name = file_named_before(box, page, fence);

        if (strcmp(language, "console") == 0)
            commands += can_run(box, block) ? run_session(box, block) : 0;
        else if (name)
            put_file(box, name, block);
        else if (strcmp(language, "c") == 0)
            fail_msg("%s names no file for this C, so it is never compiled:\n%s", path, block);
        fence = strstr(end + 1, "\n```");
    }
    assert_true(commands > 0);
}

/* The page's program, given a valid answer and what may follow it. */
static void expect_whole_input_is_judged(struct sandbox *box, const char *program, const char *answer)
{
    static const struct {
        unsigned spaces;
        int status;
        const char *ending;
    } inputs[] = {{1000000, 0, ""}, {1000000, 1, "x"}, {1100000, 1, "x"}, {0, 1, "\\000x"}};

    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        expect_exit(box, inputs[i].status,
                    arena_printf(&box->arena, "{ cat %s; printf '%%%us%s' ''; } > input && %s < input",
                                 answer, inputs[i].spaces, inputs[i].ending, program));
    expect_exit(box, 0, arena_printf(&box->arena, "{ printf %%1000000s ''; cat %s; } | %s", answer, program));
    expect_exit(box, 2, arena_printf(&box->arena, "%s < .", program));
    expect_mention(box->err, "cannot read");
}

static void the_readme_works_as_shown(void **state)
{
    expect_exit(*state, 0, "ln -s \"$TOP/examples\" examples");
    follow_page(*state, "README.md");
    expect_whole_input_is_judged(*state, "./invoice", "examples/invoice/answers/good.json");
    expect_exit(*state, 1, "./invoice < examples/invoice/answers/wrong-total.json");
}

static void the_tutorial_works_as_shown(void **state)
{
    follow_page(*state, "docs/guides/extract.md");
    expect_whole_input_is_judged(*state, "./hotel", "good.json");
}

static void the_demo_judges_its_whole_input(void **state)
{
    expect_whole_input_is_judged(*state, "\"$TENON_BUILD/examples/invoice/main\"",
                                 "\"$TOP/examples/invoice/answers/good.json\"");
}

/* Its first line is a valid answer. Each line that is made from it here gets one verdict, a rejection. */
static void expect_whole_lines_are_judged(struct sandbox *box, const char *example, const char *lines)
{
    const char *program = arena_printf(&box->arena, "\"$TENON_BUILD/examples/%s/main\"", example);

    expect_exit(box, 0,
                arena_printf(&box->arena,
                             "line=$(head -n 1 \"$TOP/examples/%s/%s\") && "
                             "printf '%%s%%70000sx\\n%%s\\000x\\n' \"$line\" '' \"$line\" | %s | "
                             "sed -nE 's/^(review|version) [0-9]+: //p'",
                             example, lines, program));
    assert_string_equal(box->out, "rejected\nrejected\n");
    expect_exit(box, 2, arena_printf(&box->arena, "%s < .", program));
}

static void the_examples_judge_whole_lines(void **state)
{
    expect_whole_lines_are_judged(*state, "safety_review", "reviews.jsonl");
    expect_whole_lines_are_judged(*state, "migration", "answers.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_readme_works_as_shown),
        SANDBOX_TEST(the_tutorial_works_as_shown),
        SANDBOX_TEST(the_demo_judges_its_whole_input),
        SANDBOX_TEST(the_examples_judge_whole_lines),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The example programs judge all of their input. */
#include "support/test.h"
#include "system/docs/whole_input.h"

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
        SANDBOX_TEST(the_demo_judges_its_whole_input),
        SANDBOX_TEST(the_examples_judge_whole_lines),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

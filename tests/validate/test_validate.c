#include "support/sandbox.h"
#include "support/test.h"

#define ACCEPTED "{\"outcome\":\"accepted\",\"violations\":[]"
#define LIST_SCHEMA "{type: array, items: {type: integer, maximum: 9}}"

static void verdicts_name_the_place(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", LIST_SCHEMA);
    put_file(box, "good.json", "\xef\xbb\xbf[1.0,\r\n 2]\r\n");
    put_file(box, "bad.json", "[1,\n 10]");
    expect_exit(box, 1, "tenon validate list.yaml good.json bad.json");
    expect_mention(box->out, "good.json: accepted\nbad.json:2:2: semantics at /1: ");
    expect_mention(box->out, " [out_of_range, maximum]\n");
    expect_exit(box, 1, "tenon validate list.yaml good.json bad.json --json --value");
    expect_mention(box->out, ACCEPTED
                   ",\"value\":[1,2]}\n{\"outcome\":\"rejected\",\"violations\":[{\"stage\":\"semantics\","
                   "\"path\":\"/1\",\"code\":\"out_of_range\",\"keyword\":\"maximum\",");
    expect_mention(box->out, ",\"line\":2,\"column\":2}]}\n");
    expect_exit(box, 1, "tenon validate list.yaml < /dev/null");
    expect_mention(box->out, "<stdin>:1:1: syntax");
}

static void a_rule_is_located_by_its_path(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", "{tenon: 1, rules: [{unique: /*, code: repeated}], schema: " LIST_SCHEMA "}");
    put_file(box, "twice.json", "[1,\n2,\n  1]");
    expect_exit(box, 1, "tenon validate list.yaml twice.json");
    expect_mention(box->out, "twice.json:3:3: semantics at /2: ");
    expect_exit(box, 0, "tenon validate list.yaml twice.json --schema-only");
}

static void no_answer_exits_2(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", LIST_SCHEMA);
    put_file(box, "cites.yaml",
             "{tenon: 1, rules: [{cites: /*}], schema: {type: array, items: {type: string}}}");
    put_file(box, "empty.json", "[]");
    expect_exit(box, 2, "tenon validate list.yaml missing.json empty.json --json");
    assert_string_equal(box->out, "");
    expect_exit(box, 2, "tenon validate list.yaml . --lines");
    expect_exit(box, 2, "tenon validate list.yaml empty.json --value");
    expect_exit(box, 2, "tenon validate - < list.yaml");
    expect_exit(box, 2, "tenon validate cites.yaml empty.json");
    expect_mention(box->err, "--contract");
    expect_exit(box, 0, "tenon validate cites.yaml empty.json --schema-only");
}

static void lines_keep_their_numbers(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", "{tenon: 1, limits: {max_output_bytes: 5}, schema: " LIST_SCHEMA "}");
    put_file(
        box, "all.jsonl",
        arena_printf(&box->arena, "\xef\xbb\xbf[1,2]\r\n\r\n%20s\n[10]\n%900000s\n[1, 2]\n[]", "", "[]"));
    expect_exit(box, 1, "tenon validate list.yaml all.jsonl --lines");
    expect_mention(box->out, "all.jsonl:4:2: semantics");
    expect_mention(box->out, "all.jsonl:5:1: envelope");
    expect_mention(box->out, "all.jsonl:6:1: envelope");
    expect_mention(box->out, "\n2 accepted, 3 rejected\n");
    expect_exit(box, 0, "echo | tenon validate list.yaml --lines");
    expect_mention(box->err, "[no-payloads]");
}

static void jobs_keep_the_order(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "number.yaml", "type: integer");
    expect_exit(box, 0,
                "seq 100000 > all.jsonl && tenon validate number.yaml all.jsonl --lines --json --value "
                "--jobs 5 | tr -cd '0-9\\n' | cmp - all.jsonl");
}

static void memory_grows_with_the_payload(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", LIST_SCHEMA);
    expect_exit(box, 0,
                "(printf '['; yes 1, | head -n 400000 | tr -d '\\n'; echo '2]') | tenon validate list.yaml "
                "--lines --json --value");
    expect_mention(box->out, ",1,2]}\n");
}

/* The second line is sent only once the first has its answer. */
static void a_pipe_is_answered_line_by_line(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", LIST_SCHEMA);
    expect_exit(box, 0,
                "mkfifo answers && (exec 3< answers; echo '[1]'; timeout 20 head -n 1 <&3 > first; echo "
                "'[2]'; exec > second; cat <&3) |"
                " tenon validate list.yaml --lines --json --jobs 2 > answers");
    assert_string_equal(file_text(box, "first"), ACCEPTED "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(verdicts_name_the_place),
        SANDBOX_TEST(a_rule_is_located_by_its_path),
        SANDBOX_TEST(no_answer_exits_2),
        SANDBOX_TEST(lines_keep_their_numbers),
        SANDBOX_TEST(jobs_keep_the_order),
        SANDBOX_TEST(memory_grows_with_the_payload),
        SANDBOX_TEST(a_pipe_is_answered_line_by_line),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

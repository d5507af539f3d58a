#include <string.h>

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

/* Lines that follow an accepted one are read from one copy, in which none may run on into the next. */
static void a_line_is_judged_apart_from_its_neighbours(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml",
             "{tenon: 1, limits: {max_output_bytes: 16, max_depth: 2}, schema: {type: array, items: {not: "
             "{const: 0}}}}");
    put_file(box, "lines",
             "[1]\n[1,\n2]\n[1]\n[\"a\n\"]\n[1]\r\n[1] 2\n[1]\n[\"\xff\"]\n[1]\n[[[1]]]\n[1]\n[[1]]\n"
             "[1]              \n[1]\n\n\xef\xbb\xbf[1]\n [1] \n[0]\n[1]\n[{\"a\":1,\"a\":1}]\n[1]\n[1]");
    expect_exit(box, 0, "tenon validate list.yaml lines --lines | grep -v '^ ' | cut -d: -f2 | xargs");
    assert_string_equal(box->out, "2 3 5 6 8 10 12 15 20 22 13 accepted, 10 rejected\n");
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

static void a_route_names_the_shape_of_the_answer(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "maps.yaml",
             "{type: array, items: {type: object, properties: {note: {type: string},"
             " counts: {type: object, additionalProperties: {type: integer, maximum: 9}}}}}");
    put_file(box, "good.json", "{\"value\":[{\"note\":null,\"counts\":[{\"key\":\"a/b\",\"value\":9}]}]}");
    expect_exit(box, 0, "tenon validate maps.yaml good.json --route openai-chat --json --value");
    assert_string_equal(box->out, ACCEPTED ",\"value\":[{\"counts\":{\"a/b\":9}}]}\n");
    expect_exit(box, 1, "sed s/9/10/ good.json | tenon validate maps.yaml --route openai-chat");
    expect_mention(box->out, "semantics at /0/counts/a~1b: ");
    expect_exit(box, 1, "tenon validate maps.yaml good.json --route anthropic");
    expect_mention(box->out, "structure at /0/note: ");
    expect_exit(box, 1, "tenon validate maps.yaml good.json");
    expect_exit(box, 2, "tenon validate maps.yaml good.json --route openai");
}

static void a_contract_brings_evidence_settings_and_limits(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "ids.yaml",
             "{tenon: 1, rules: [{cites: /*}, {max_items: '', setting: most, code: too_many}],"
             " schema: {type: array, items: {type: string}}}");
    put_file(box, "evidence.json",
             arena_printf(&box->arena, "[{\"id\":\"a\",\"sha256\":\"%064d\",\"locators\":[]}]", 0));
    put_file(box, "all.jsonl", "[\"a\"]\n[\"b\"]\n[\"a\",\"a\"]\n[        ]\n");
    expect_exit(
        box, 1,
        "tenon bind ids.yaml --evidence evidence.json --set most=1 --set max_output_bytes=9 > c.json && "
        "tenon validate ids.yaml all.jsonl --lines --contract c.json");
    expect_mention(box->out, "all.jsonl:2:2: evidence at /0: ");
    expect_mention(box->out, "all.jsonl:3:1: semantics: ");
    expect_mention(box->out, "all.jsonl:4:1: envelope: ");
    expect_mention(box->out, "\n1 accepted, 3 rejected\n");
    expect_exit(box, 2,
                "sed s/string/string,\\ maxLength:\\ 1/ ids.yaml > new.yaml && "
                "tenon validate new.yaml all.jsonl --lines --contract c.json");
    expect_mention(box->err, "[contract-mismatch]");
    assert_string_equal(box->out, "");
}

static void a_terminal_gets_a_caret_and_nothing_to_obey(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "pair.yaml", "{type: array, prefixItems: [{type: string}, {type: integer}]}");
    put_file(box, "bad.json", "[\"\xc2\x9b\", true]");
    put_file(box, "good.json", "[\"\xc2\x9b\xe2\x80\x8f\", 1]");
    expect_on_terminal(box, 1, "tenon validate pair.yaml bad.json");
    expect_mention(box->out, "| [\"\\u009b\", true]\r\n");
    expect_mention(box->out, "|            ^");
    expect_on_terminal(box, 0, "tenon validate pair.yaml good.json --json --value");
    assert_string_equal(box->out, ACCEPTED ",\"value\":[\"\\u009b\\u200f\",1]}\r\n");
    expect_exit(box, 1, "tenon validate pair.yaml bad.json");
    assert_null(strchr(box->out, '^'));
    expect_exit(box, 0, "tenon validate pair.yaml good.json --json --value");
    expect_mention(box->out, "[\"\xc2\x9b\xe2\x80\x8f\",1]");
}

/* The second line is sent once the first has its answer and the wait for progress is over. */
static void progress_is_shown_and_then_cleared(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "list.yaml", LIST_SCHEMA);
    expect_on_terminal(
        box, 0,
        "mkfifo answers && (exec 3< answers; echo '[1]'; head -n 1 <&3 > first; sleep 0.3; "
        "echo '[2]'; exec > second; cat <&3) | tenon validate list.yaml --lines --json > answers");
    expect_mention(box->out, "\r2 accepted, 0 rejected\r\033[K");
    assert_string_equal(file_text(box, "second"), ACCEPTED "}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(verdicts_name_the_place),
        SANDBOX_TEST(a_rule_is_located_by_its_path),
        SANDBOX_TEST(no_answer_exits_2),
        SANDBOX_TEST(lines_keep_their_numbers),
        SANDBOX_TEST(a_line_is_judged_apart_from_its_neighbours),
        SANDBOX_TEST(jobs_keep_the_order),
        SANDBOX_TEST(memory_grows_with_the_payload),
        SANDBOX_TEST(a_pipe_is_answered_line_by_line),
        SANDBOX_TEST(a_route_names_the_shape_of_the_answer),
        SANDBOX_TEST(a_contract_brings_evidence_settings_and_limits),
        SANDBOX_TEST(a_terminal_gets_a_caret_and_nothing_to_obey),
        SANDBOX_TEST(progress_is_shown_and_then_cleared),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

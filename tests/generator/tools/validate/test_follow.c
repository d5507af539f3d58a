/* validate --follow, and that only a program which streams links the guide. */
#include "support/sandbox.h"
#include "support/test.h"

static const char schema[] =
    "{type: object, required: [name], properties: {name: {type: string}, size: {enum: [S, L]}}}";

/* The shell holds the pipe open, so the payload never ends. */
static void it_exits_while_the_writer_is_still_there(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "item.yaml", schema);
    expect_exit(box, 1,
                "mkfifo pipe && exec 3<>pipe && printf '{\\n\"size\": \"M' >&3 && tenon validate item.yaml "
                "--follow <pipe");
    expect_mention(box->out, "<stdin>:2:9: structure at /size: ");
}

static void a_whole_payload_gets_the_usual_verdict(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "item.yaml", schema);
    expect_exit(box, 0,
                "(printf '\\357'; sleep 0.05; printf '\\273\\277{\"name\": \"a\"}\\r\\n') | tenon validate "
                "item.yaml --follow --json --value");
    expect_mention(box->out, "\"value\":{\"name\":\"a\"}");
    expect_exit(box, 0, "printf '{\"name\": \"%600000s\"}' '' | tenon validate item.yaml --follow");
    expect_mention(box->out, "<stdin>: accepted");
    expect_exit(box, 1, "printf '{\"name\": \"a\"' | tenon validate item.yaml --follow");
    expect_mention(box->out, "invalid_json");
    expect_exit(box, 1, "tenon validate item.yaml --follow </dev/null");
    expect_exit(box, 2, "printf '\\377\\376{' | tenon validate item.yaml --follow");
    expect_mention(box->err, "UTF-16");
    expect_exit(box, 2, "tenon validate item.yaml --follow --lines </dev/null");
}

static void only_a_program_that_streams_links_the_guide(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "item.yaml", schema);
    put_file(
        box, "use.c",
        "#include \"item.h\"\nint main(void) { static struct tenon_stream s; (void)s; USE; return 0; }\n");
    expect_exit(box, 0, "tenon gen item.yaml -o . && $CC -I$TOP/runtime/include -c item.c item_hooks.c");
    expect_exit(
        box, 0,
        "$CC -I$TOP/runtime/include -DUSE= -r use.c item.o item_hooks.o $TENON_BUILD/libtenon.a -o plain && "
        "nm plain >names && grep -q tenon_parse names && ! grep -e tenon_guide -e tenon_stream names");
    expect_exit(box, 0,
                "$CC -I$TOP/runtime/include '-DUSE=item_stream_start(&s, 0)' -r use.c item.o item_hooks.o "
                "$TENON_BUILD/libtenon.a -o streaming && nm streaming | grep -q tenon_guide_step");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(it_exits_while_the_writer_is_still_there),
        SANDBOX_TEST(a_whole_payload_gets_the_usual_verdict),
        SANDBOX_TEST(only_a_program_that_streams_links_the_guide),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

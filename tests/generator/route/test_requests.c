/* The limits that are decided when a request is built. */
#include "support/sandbox.h"
#include "support/test.h"
#include "support/text.h"

static const char *wide_schema(struct arena *arena, int count, const char *member)
{
    struct text text = text_new(arena);

    for (int i = 0; i < count; i++)
        text_printf(&text, "%s\"m%d\":%s", i ? "," : "", i, member);
    return arena_printf(arena, "{\"type\":\"object\",\"properties\":{%s}}", text.data);
}

static void expect_request(struct sandbox *box, int status, const char *arguments)
{
    expect_exit(box, status, arena_printf(&box->arena, "tenon request --prompt go %s", arguments));
}

static void limits_depend_on_the_model_and_the_method(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "wide.json", wide_schema(&box->arena, 25, "{\"type\":\"string\"}"));
    put_file(box, "unions.json", wide_schema(&box->arena, 17, "{\"type\":[\"string\",\"null\"]}"));
    expect_request(box, 2, "wide.json --route anthropic --model claude-haiku-4-5");
    expect_mention(box->err, "25 optional properties");
    expect_request(box, 2, "unions.json --route anthropic-tool --model claude-haiku-4-5");
    expect_mention(box->err, "17 unions");
    expect_request(box, 2, "wide.json --route bedrock --model us.anthropic.claude-opus-5-6");
    expect_request(box, 0, "wide.json --route anthropic --model claude-sonnet-5-6");
    expect_request(box, 0, "wide.json --route anthropic --model claude-haiku-4-5 --method tool");
    expect_exit(box, 0, "tenon gen wide.json -o out --route anthropic");
    expect_mention(box->err, "too-many-optional");
}

static void the_callers_strict_tools_count_too(void **state)
{
    struct sandbox *box = *state;
    const char *half = wide_schema(&box->arena, 13, "{\"type\":\"string\"}");

    put_file(box, "half.json", half);
    for (int is_strict = 0; is_strict < 2; is_strict++) {
        put_file(box, "body.json",
                 arena_printf(&box->arena, "{\"tools\":[{\"name\":\"t\",\"strict\":%s,\"input_schema\":%s}]}",
                              is_strict ? "true" : "false", half));
        expect_request(box, 2 * is_strict,
                       "half.json --route anthropic --model claude-haiku-4-5 --body body.json");
    }
    expect_mention(box->err, "26 optional properties");
}

static void no_tool_is_sent_a_key_that_it_cannot_have(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "odd.yaml", "{type: object, properties: {$limit: {type: integer}}}");
    expect_request(box, 0, "odd.yaml --route anthropic-tool --model claude-haiku-4-5");
    expect_mention(box->out, "\"_limit\"");
    expect_request(box, 0, "odd.yaml --route anthropic --model claude-haiku-4-5");
    expect_request(box, 2, "odd.yaml --route anthropic --model claude-haiku-4-5 --method tool");
    expect_mention(box->err, "\"$limit\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(limits_depend_on_the_model_and_the_method),
                                       SANDBOX_TEST(the_callers_strict_tools_count_too),
                                       SANDBOX_TEST(no_tool_is_sent_a_key_that_it_cannot_have)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}

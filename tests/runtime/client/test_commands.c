#include <string.h>

#include "runtime/client/server.h"

#define TICKET "\"$TOP/tests/runtime/client/ticket.yaml\""
#define FAULTY "{'title':'\x7FLeak','hours':0,'tags':[]}"

static struct server *serve(struct sandbox *box, struct reply reply)
{
    return start_server(&box->arena, &reply, 1);
}

static void expect_ask(struct sandbox *box, int status, struct reply reply, const char *options)
{
    struct server *server = serve(box, reply);

    expect_exit(box, status,
                arena_printf(&box->arena,
                             "export OPENAI_API_KEY=" TEST_KEY "; tenon ask " TICKET
                             " Hi --model m --url %s %s",
                             server->url, options));
    stop_server(server);
    if (status != 0)
        assert_string_equal(box->out, "");
    assert_null(strstr(box->err, TEST_KEY));
}

static void a_request_and_its_response_give_a_receipt(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "response.json", completion(&box->arena, GOOD_TICKET));
    put_file(box, "mine.json", "\xEF\xBB\xBF{\r\n\t\"seed\": 7\r\n}\r\n");
    expect_exit(
        box, 0,
        "tenon bind " TICKET " > contract.json && echo Hello | tenon request " TICKET
        " --route vllm --model m --prompt - --body mine.json --contract contract.json > request.json");
    expect_mention(file_text(box, "request.json"), "{\"seed\":7,");
    expect_mention(file_text(box, "request.json"), "Hello");
    expect_exit(
        box, 0,
        "tenon decode response.json --route vllm --request request.json --contract contract.json > g.json && "
        "tenon receipt " TICKET " --contract contract.json --generation g.json");
    expect_mention(box->out, "\"outcome\":\"accepted\"");
    expect_exit(box, 1,
                "tenon decode response.json --route vllm --contract contract.json > g.json && "
                "tenon receipt " TICKET " --contract contract.json --generation g.json");
    expect_mention(box->out, "strict_decoding_required");
}

static void decode_answers_for_any_response(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0, "echo '<html>' | tenon decode - --route gemini --status 502");
    expect_mention(box->out, "\"finish_reason\":\"provider_error\"");
    expect_exit(box, 0, "yes | tenon decode - --route gemini --stream --max-response 1000");
    expect_mention(box->out, "response_too_large");
    expect_exit(box, 2, "echo '{' > r.json; tenon decode r.json --route gemini --request r.json");
    expect_mention(box->err, "the request is not one JSON object");
}

static void decode_reads_each_line_of_a_batch(void **state)
{
    struct sandbox *box = *state;
    struct arena *arena = &box->arena;
    const char *lines = arena_printf(arena,
                                     "\xEF\xBB\xBF{'custom_id':'a','error':{'message':'Late'}}\r\n\r\n"
                                     "{'custom_id':'b','response':{'status_code':200,'body':%s}}\r\n",
                                     completion(arena, GOOD_TICKET));

    put_file(box, "results.jsonl", spelled(arena, lines));
    expect_exit(box, 0, "tenon decode results.jsonl --route openai-chat | grep -no -e Late -e Leak");
    assert_string_equal(box->out, "1:Late\n2:Leak\n");
    expect_exit(box, 0, "tenon decode results.jsonl --route openai-chat --id b | grep -no -e Late -e Leak");
    assert_string_equal(box->out, "1:Leak\n");
    expect_exit(box, 2, "tenon decode results.jsonl --route openai-chat --id c");
    expect_exit(box, 2, "tenon decode results.jsonl --route openai-chat --max-response 100");
    assert_string_equal(box->out, "");
}

static void request_says_what_it_changed(void **state)
{
    struct sandbox *box = *state;

    expect_exit(box, 0, "tenon request " TICKET " --route anthropic --model claude-3-7-sonnet --prompt Hi");
    expect_mention(box->err, "forced tool");
    expect_exit(box, 2,
                "tenon request " TICKET " --route anthropic-tool --model claude-opus-5-5 --prompt Hi");
    assert_string_equal(box->out, "");
}

static void ask_prints_only_an_accepted_value(void **state)
{
    struct sandbox *box = *state;
    struct arena *arena = &box->arena;

    expect_ask(
        box, 0,
        (struct reply){.body = completion(arena, "{'title':'A', 'hours':1e1, 'tags':[], 'rate':null}")},
        "--route openai-chat");
    assert_string_equal(box->out, spelled(arena, "{'title':'A','hours':10,'tags':[]}\n"));
    assert_string_equal(box->err, "");
    expect_ask(box, 1, (struct reply){.body = completion(arena, FAULTY)}, "--route vllm --log log.jsonl");
    expect_mention(box->err, "/hours");
    expect_mention(box->err, "Leak");
    assert_null(strchr(box->err, '\x7F'));
    expect_mention(file_text(box, "log.jsonl"), "\"repair_stop\":\"repeated\"");
    expect_ask(
        box, 1,
        (struct reply){
            .body = spelled(arena, "{'choices':[{'message':{'refusal':'No.'},'finish_reason':'stop'}]}")},
        "--route vllm");
    expect_ask(box, 2, (struct reply){.body = "Bad key " TEST_KEY, .status = 401},
               "--route openai-chat --log log.jsonl");
    expect_mention(box->err, "HTTP 401: Bad key ***");
    expect_ask(box, 2, (struct reply){.body = completion(arena, "Bad key " TEST_KEY)},
               "--route openai-chat --log log.jsonl");
    expect_mention(box->err, "quotes the API key");
    assert_null(strstr(file_text(box, "log.jsonl"), TEST_KEY));
    expect_ask(box, 2, (struct reply){.body = "{}"}, "--route anthropic");
    expect_mention(box->err, "strict_decoding_required");
}

static void headers_are_sent_and_their_secrets_kept(void **state)
{
    struct sandbox *box = *state;
    struct server *server =
        serve(box, (struct reply){.body = "No hush-variable, hush-from-file, hush-in-query", .status = 401});
    const char *ask = arena_printf(
        &box->arena, "tenon ask " TICKET " Hi --route vllm --model m --url '%s?key=hush-in-query' --log log",
        server->url);

    put_file(box, "headers", "\xEF\xBB\xBF\r\nX-Tenant:\thush-from-file\r\n\r\n");
    expect_exit(box, 2, arena_printf(&box->arena, "%s --header 'X-Upstream: sk-hush'", ask));
    expect_exit(box, 2, arena_printf(&box->arena, "%s --header 'X-Api-Key: hush'", ask));
    expect_mention(box->err, "holds a credential");
    assert_null(strstr(box->err, "hush"));
    expect_exit(box, 2, arena_printf(&box->arena, "%s --header 'X-A: ${TENON_UNSET}'", ask));
    expect_mention(box->err, "TENON_UNSET");
    expect_exit(box, 2,
                arena_printf(&box->arena,
                             "export T=hush-variable; %s --header 'X-Title: A' --header @headers "
                             "--header 'Authorization: Bearer ${T}'",
                             ask));
    stop_server(server);
    assert_int_equal(server->request_count, 1);
    expect_mention(server->requests[0],
                   "\r\nX-Title: A\r\nX-Tenant: hush-from-file\r\nAuthorization: Bearer hush-variable\r\n");
    expect_mention(box->err, "HTTP 401: No ***");
    assert_null(strstr(box->err, "hush"));
    assert_null(strstr(file_text(box, "log"), "hush"));
}

static void a_terminal_gets_json_with_escapes(void **state)
{
    struct sandbox *box = *state;
    const char *response = completion(&box->arena, "{'title':'\xc2\x9bK','hours':1,'tags':[]}");
    struct server *server = serve(box, (struct reply){.body = response});

    expect_on_terminal(
        box, 0,
        arena_printf(&box->arena, "tenon ask " TICKET " Hi --route vllm --model m --url %s", server->url));
    stop_server(server);
    expect_mention(box->out, "\"\\u009bK\"");
    put_file(box, "response.json", response);
    expect_on_terminal(box, 0, "tenon decode response.json --route vllm");
    expect_mention(box->out, "\\u009bK");
}

static void a_map_loses_no_key_in_any_shape(void **state)
{
    static const char *const repairs[] = {"{'key':'x','value':1},{'key':'y','value':1}",
                                          "{'key':'y','value':1.0}", "{'key':'x','value':1}",
                                          "{'key':'x','value':1},{'key':'z','value':1}"};
    struct sandbox *box = *state;
    struct arena *arena = &box->arena;

    put_file(box, "map.yaml", "{type: object, additionalProperties: {type: integer, maximum: 5}}");
    for (size_t i = 0; i < COUNT_OF(repairs); i++) {
        struct reply script[] = {
            {.body = completion(arena, "{'value':[{'key':'x','value':9},{'key':'y','value':1}]}")},
            {.body = completion(arena, arena_printf(arena, "{'value':[%s]}", repairs[i]))}};
        struct server *server = start_server(arena, script, COUNT_OF(script));

        expect_exit(box, 0,
                    arena_printf(arena, "tenon ask map.yaml Hi --route azure-openai --model m --url %s",
                                 server->url));
        stop_server(server);
        assert_string_equal(box->out, spelled(arena, i == 1 ? "{'y':1}\n" : "{'x':1,'y':1}\n"));
    }
}

static void a_repair_follows_keys_that_the_dialect_moved(void **state)
{
    struct sandbox *box = *state;
    struct arena *arena = &box->arena;
    const char *call = "{'id':'m','type':'message','model':'m','stop_reason':'tool_use','content':[{'type':'"
                       "tool_use','id':'t',"
                       "'name':'moved','input':";
    struct reply script[] = {
        {.body = spelled(
             arena,
             arena_printf(
                 arena, "%s{'_a':'x','c':1,'_other_keys':[{'key':'p','value':'x'},{'key':'q','value':1}]}}]}",
                 call))},
        {.body = spelled(
             arena,
             arena_printf(
                 arena,
                 "%s{'_a':2,'_b':2,'c':2,'_other_keys':[{'key':'p','value':2},{'key':'q','value':2}]}}]}",
                 call))}};
    struct server *server = start_server(arena, script, COUNT_OF(script));

    put_file(box, "moved.yaml",
             "{type: object, minProperties: 4, required: [$b], additionalProperties: {type: integer}, "
             "properties: {$a: {type: integer}, $b: {type: integer}, c: {type: integer}}}");
    expect_exit(box, 0,
                arena_printf(
                    arena, "tenon ask moved.yaml Hi --route anthropic-tool --model claude-haiku-4-5 --url %s",
                    server->url));
    stop_server(server);
    assert_string_equal(box->out, spelled(arena, "{'$a':2,'$b':2,'c':1,'p':2,'q':1}\n"));
}

static void an_interrupt_cancels(void **state)
{
    struct sandbox *box = *state;
    struct server *server = serve(box, (struct reply){.ending = END_STALLED});

    /* The log appears once the command is ready for the signal. */
    expect_exit(box, 2,
                arena_printf(&box->arena,
                             "\"$TENON\" ask " TICKET
                             " Hi --route vllm --model m --url %s --log log --timeout 20 & "
                             "while [ ! -e log ] && kill -0 $!; do sleep 0.05; done; kill -INT $!; wait $!",
                             server->url));
    stop_server(server);
    expect_mention(box->err, "cancelled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_request_and_its_response_give_a_receipt),
        SANDBOX_TEST(decode_answers_for_any_response),
        SANDBOX_TEST(decode_reads_each_line_of_a_batch),
        SANDBOX_TEST(request_says_what_it_changed),
        SANDBOX_TEST(ask_prints_only_an_accepted_value),
        SANDBOX_TEST(headers_are_sent_and_their_secrets_kept),
        SANDBOX_TEST(a_terminal_gets_json_with_escapes),
        SANDBOX_TEST(a_map_loses_no_key_in_any_shape),
        SANDBOX_TEST(a_repair_follows_keys_that_the_dialect_moved),
        SANDBOX_TEST(an_interrupt_cancels),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

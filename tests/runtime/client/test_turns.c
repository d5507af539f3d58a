/* What a conversation's requests hold. Nothing here connects. */
#include <stdlib.h>
#include <string.h>

#include "runtime/client/script.h"

#define PNG "\x89PNG\r\n\x1A\n\0"
#define PNG_BASE64 "iVBORw0KGgoA"
#define PDF "%PDF-1.4\n"
#define PDF_BASE64 "JVBERi0xLjQK"
#define ATTACH(chat, name, bytes) tenon_chat_attach(chat, name, bytes, sizeof(bytes) - 1)

struct trial {
    struct arena *arena;
    struct tenon_client client;
    struct tenon_chat *chat;
};

static struct trial *start_with(struct arena *arena, enum tenon_route route, const char *model)
{
    struct trial *trial = NEW(arena, struct trial);

    trial->arena = arena;
    offline_client(&trial->client);
    trial->chat = tenon_chat_new(&trial->client, route, model);
    return trial;
}

static struct trial *start(struct arena *arena, enum tenon_route route)
{
    return start_with(arena, route, model_for(route));
}

static void finish(struct trial *trial)
{
    tenon_chat_free(trial->chat);
    tenon_client_free(&trial->client);
}

/* Ends the trial, and gives its next request with any notice, or the error. */
static const char *next_request(struct trial *trial)
{
    struct tenon_error error;
    struct tenon_request *request = tenon_chat_request(trial->chat, &ticket_protocol, &error);
    const char *text = request ? arena_printf(trial->arena, "%s %s", request->body.data,
                                              request->notice ? request->notice : "")
                               : arena_printf(trial->arena, "error: %s", error.message);

    tenon_request_free(request);
    finish(trial);
    return text;
}

static void expect_request(struct trial *trial, const char *part)
{
    expect_mention(next_request(trial), spelled(trial->arena, part));
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0;

    for (; (text = strstr(text, part)) != NULL; text++)
        count++;
    return count;
}

static void attachments_are_spelled_for_each_family(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *image, *document;
    } forms[] = {
        {TENON_ROUTE_OPENAI_CHAT,
         "[{'type':'image_url','image_url':{'url':'data:image/png;base64," PNG_BASE64
         "'}},{'type':'text','text':'Look'}]",
         "{'type':'file','file':{'filename':'a b.pdf','file_data':'data:application/pdf;base64," PDF_BASE64
         "'}}"},
        {TENON_ROUTE_OPENAI_RESPONSES,
         "[{'type':'input_image','image_url':'data:image/png;base64," PNG_BASE64
         "','detail':'auto'},{'type':'input_text','text':'Look'}]",
         "{'type':'input_file','filename':'a b.pdf','file_data':'data:application/pdf;base64," PDF_BASE64
         "'}"},
        {TENON_ROUTE_ANTHROPIC,
         "{'type':'image','source':{'type':'base64','media_type':'image/png','data':'" PNG_BASE64 "'}}",
         "{'type':'document','source':{'type':'base64','media_type':'application/pdf','data':'" PDF_BASE64
         "'}}"},
        {TENON_ROUTE_VERTEX,
         "[{'inlineData':{'mimeType':'image/png','data':'" PNG_BASE64 "'}},{'text':'Look'}]",
         "{'inlineData':{'mimeType':'application/pdf','data':'" PDF_BASE64 "'}}"},
        {TENON_ROUTE_BEDROCK, "{'image':{'format':'png','source':{'bytes':'" PNG_BASE64 "'}}}",
         "{'document':{'format':'pdf','name':'a-b-pdf(1)','source':{'bytes':'" PDF_BASE64 "'}}}"},
        {TENON_ROUTE_LLAMA_CPP, "'image_url'", "error: the route llama-cpp takes no PDF, such as a b.pdf"},
        {TENON_ROUTE_VLLM, "'image_url'", "error: the route vllm takes no PDF"},
        {TENON_ROUTE_OLLAMA, "{'role':'user','content':'Look','images':['" PNG_BASE64 "']}",
         "error: the route ollama takes no PDF"},
    };

    for (size_t i = 0; i < 2 * COUNT_OF(forms); i++) {
        struct trial *trial = start(*state, forms[i / 2].route);

        assert_true(i % 2 ? ATTACH(trial->chat, "a b.pdf", PDF) : ATTACH(trial->chat, NULL, PNG));
        tenon_chat_say(trial->chat, "Look");
        expect_request(trial, i % 2 ? forms[i / 2].document : forms[i / 2].image);
    }
}

static void an_attachment_that_cannot_be_sent_is_named(void **state)
{
    struct trial *trial = start(*state, TENON_ROUTE_OPENAI_CHAT);
    size_t size = 4 << 20;

    assert_false(ATTACH(trial->chat, "notes.txt", "Hello"));
    assert_false(tenon_chat_say(trial->chat, "Look"));
    expect_request(trial, "error: notes.txt is no PNG");

    trial = start(*state, TENON_ROUTE_BEDROCK);
    ATTACH(trial->chat, NULL, PDF);
    expect_request(trial, "a PDF only beside text");

    trial = start(*state, TENON_ROUTE_BEDROCK);
    tenon_chat_attach(trial->chat, "large.png", memcpy(arena_alloc(*state, size, 1), PNG, sizeof PNG), size);
    expect_request(trial, "and so not large.png");
}

static void examples_and_system_text_are_said_once(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *turns;
    } forms[] = {
        {TENON_ROUTE_OPENAI_CHAT,
         "[{'role':'system','content':'Be kind~n~nBe brief'},{'role':'user','content':'Q1'},"
         "{'role':'assistant','content':'A1'},{'role':'user','content':'Q2~n~nQ3'}]"},
        {TENON_ROUTE_GEMINI,
         "{'parts':[{'text':'Be kind'},{'text':'Be "
         "brief'}]},'contents':[{'role':'user','parts':[{'text':'Q1'}]},"
         "{'role':'model','parts':[{'text':'A1'}]},{'role':'user','parts':[{'text':'Q2'},{'text':'Q3'}]}]"},
    };

    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct trial *trial = start(*state, forms[i].route);

        trial->client.request.system = "Be kind";
        tenon_chat_instruct(trial->chat, "Be brief");
        tenon_chat_say(trial->chat, "Q1");
        tenon_chat_show(trial->chat, "A1");
        tenon_chat_say(trial->chat, "Q2");
        tenon_chat_say(trial->chat, "Q3");
        expect_request(trial, forms[i].turns);
    }
}

static void the_temperature_goes_where_the_route_looks(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *model;
        double temperature;
        const char *expected;
    } wishes[] = {
        {TENON_ROUTE_OPENAI_RESPONSES, "m", 0.1, ",'temperature':0.1}"},
        {TENON_ROUTE_LLAMA_CPP, "m", 0, ",'temperature':0}"},
        {TENON_ROUTE_GEMINI, "m", 2, ",'temperature':2}}"},
        {TENON_ROUTE_OLLAMA, "m", 0.7, "'options':{'temperature':0.7}"},
        {TENON_ROUTE_BEDROCK, "m", 1, "'inferenceConfig':{'temperature':1}"},
        {TENON_ROUTE_ANTHROPIC, "claude-sonnet-4-5", 1.5, "must be from 0 to 1"},
        {TENON_ROUTE_VLLM, "m", -1, "must be from 0 to 2"},
        {TENON_ROUTE_ANTHROPIC, "claude-opus-4-7", 0.5, "claude-opus-4-7 takes no temperature"},
    };

    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        struct trial *trial = start_with(*state, wishes[i].route, wishes[i].model);

        trial->client.request =
            (struct tenon_request_options){.has_temperature = true, .temperature = wishes[i].temperature};
        tenon_chat_say(trial->chat, "Hi");
        expect_request(trial, wishes[i].expected);
    }
}

static struct trial *with_tools(struct trial *trial, const struct tenon_toolset *tools)
{
    tenon_chat_offer(trial->chat, tools);
    tenon_chat_say(trial->chat, "Hi");
    return trial;
}

static void tools_are_declared_as_each_route_wants(void **state)
{
    static const char *const parts[TENON_ROUTE_COUNT] = {
        [TENON_ROUTE_OPENAI_CHAT] = ("{'type':'function','function':{'name':'home_dim','description':'Dims a "
                                     "lamp.','strict':true,'parameters':{"),
        [TENON_ROUTE_OPENAI_RESPONSES] =
            "{'type':'function','name':'read_clock','strict':true,'parameters':{",
        [TENON_ROUTE_AZURE_OPENAI] = "'required':['room','percent','fade[s]','also']",
        [TENON_ROUTE_ANTHROPIC] = "{'name':'read_clock','strict':true,'input_schema':{",
        [TENON_ROUTE_ANTHROPIC_TOOL] = "'tool_choice':{'type':'any'}",
        [TENON_ROUTE_GEMINI] =
            "{'name':'read_clock'}]}],'toolConfig':{'functionCallingConfig':{'mode':'VALIDATED'}}",
        [TENON_ROUTE_GEMINI_JSON_SCHEMA] = ("'tools':[{'functionDeclarations':[{'name':'home_dim','"
                                            "description':'Dims a lamp.','parametersJsonSchema':{"),
        [TENON_ROUTE_VERTEX] = "'responseJsonSchema':{",
        [TENON_ROUTE_BEDROCK] = "{'toolSpec':{'name':'read_clock','strict':true,'inputSchema':{'json':{",
        [TENON_ROUTE_LLAMA_CPP] = "{'name':'read_clock','parameters':{",
        [TENON_ROUTE_VLLM] = "'messages':[{'role':'user','content':'Hi'}],'tools':[",
        [TENON_ROUTE_OLLAMA] = "'items':{'type':'object','properties':{'name':{",
    };

    FOR_EACH_ROUTE(route)
    expect_request(with_tools(start(*state, route), &house_tools), parts[route]);
    assert_null(strstr(next_request(with_tools(start(*state, TENON_ROUTE_OLLAMA), &house_tools)), "$ref"));
    assert_null(
        strstr(next_request(with_tools(start_with(*state, TENON_ROUTE_BEDROCK, "nova-pro"), &house_tools)),
               "strict"));
    expect_request(with_tools(start_with(*state, TENON_ROUTE_OPENAI_CHAT, "gpt-5.6"), &house_tools),
                   "take the route openai-responses");
}

static void a_call_can_be_required(void **state)
{
    static const struct {
        enum tenon_route route;
        const char *tool, *expected;
    } wishes[] = {
        {TENON_ROUTE_OPENAI_CHAT, NULL, "'tool_choice':'required'"},
        {TENON_ROUTE_OPENAI_CHAT, "home.dim",
         "'tool_choice':{'type':'function','function':{'name':'home_dim'}}"},
        {TENON_ROUTE_OPENAI_RESPONSES, "home.dim", "'tool_choice':{'type':'function','name':'home_dim'}"},
        {TENON_ROUTE_ANTHROPIC, "home.dim", "'tool_choice':{'type':'tool','name':'home_dim'}"},
        {TENON_ROUTE_VERTEX, "home.dim", "{'mode':'ANY','allowedFunctionNames':['home_dim']}"},
        {TENON_ROUTE_BEDROCK, NULL, "'toolChoice':{'any':{}}"},
        {TENON_ROUTE_LLAMA_CPP, "read_clock", "'tools':[{'type':'function','function':{'name':'read_clock'"},
        {TENON_ROUTE_OLLAMA, NULL, "cannot be made to call a tool on the route ollama"},
        {TENON_ROUTE_VLLM, "unlock", "unlock is required, but not offered"},
    };

    for (size_t i = 0; i < COUNT_OF(wishes); i++) {
        struct trial *trial = with_tools(start(*state, wishes[i].route), &house_tools);

        tenon_chat_require(trial->chat, wishes[i].tool);
        expect_request(trial, wishes[i].expected);
    }
}

static const struct tenon_toolset *many_tools(struct arena *arena, const struct tenon_protocol *protocol,
                                              size_t count)
{
    struct tenon_tool *tools = NEW_ARRAY(arena, struct tenon_tool, count);

    for (size_t i = 0; i < count; i++)
        tools[i] = (struct tenon_tool){arena_printf(arena, "t%zu", i), NULL, protocol};
    return arena_copy(arena, &(struct tenon_toolset){tools, count}, sizeof(struct tenon_toolset));
}

static void limits_are_summed_over_the_request(void **state)
{
    /* The ticket has one optional property and the lamp two, of the 24 that there may be. */
    const char *optional = next_request(
        with_tools(start(*state, TENON_ROUTE_ANTHROPIC), many_tools(*state, &lamp_protocol, 15)));
    const struct tenon_toolset *clocks = many_tools(*state, &read_clock_protocol, 30);

    assert_int_equal(count_of(optional, "input_schema"), 15);
    assert_int_equal(count_of(optional, "\"strict\":true"), 11);
    expect_mention(optional, "the last tools are not strict");
    assert_int_equal(count_of(next_request(with_tools(start(*state, TENON_ROUTE_ANTHROPIC_TOOL), clocks)),
                              "\"strict\":true"),
                     20);
    assert_int_equal(count_of(next_request(with_tools(
                                  start_with(*state, TENON_ROUTE_ANTHROPIC, "claude-opus-5-6"), clocks)),
                              "\"strict\":true"),
                     30);
    expect_request(
        with_tools(start(*state, TENON_ROUTE_OPENAI_CHAT), many_tools(*state, &lamp_protocol, 129)),
        "has 129 tools");
}

static void names_fit_every_route_and_stay_apart(void **state)
{
    const struct tenon_tool tools[] = {{"a.b", NULL, &lamp_protocol},
                                       {"a_b", NULL, &lamp_protocol},
                                       {"a/b", NULL, &lamp_protocol},
                                       {"3d", NULL, &lamp_protocol},
                                       {"3d", NULL, &lamp_protocol}};
    const char *request =
        next_request(with_tools(start(*state, TENON_ROUTE_VLLM), &(struct tenon_toolset){tools, 4}));

    assert_int_equal(count_of(request, "\"name\":\"a_b\""), 1);
    assert_int_equal(count_of(request, "\"name\":\"a_b_"), 2);
    expect_mention(request, "\"name\":\"_3d\"");
    expect_request(with_tools(start(*state, TENON_ROUTE_VLLM), &(struct tenon_toolset){tools, 5}),
                   "two tools are named 3d");
}

static void a_tool_that_the_route_cannot_say_is_a_hint(void **state)
{
    struct tenon_protocol bare = {lamp_protocol.definition, .schema = lamp_protocol.schema};

    expect_request(with_tools(start(*state, TENON_ROUTE_OPENAI_RESPONSES), many_tools(*state, &bare, 1)),
                   "'name':'t0','strict':false");
    expect_request(with_tools(start(*state, TENON_ROUTE_GEMINI), many_tools(*state, &bare, 1)),
                   "'name':'t0','parametersJsonSchema'");
    bare.schema = spelled(*state, "{'$defs':{'n':{'title':'n','properties':{'$ref':{'$ref':'#/$defs/"
                                  "n'}}}},'items':{'$ref':'#/$defs/n','title':'own'}}");
    expect_request(with_tools(start(*state, TENON_ROUTE_OLLAMA), many_tools(*state, &bare, 1)),
                   "'parameters':{'items':{'title':'own','properties':{'$ref':{}}}}");
}

/* A conversation with a picture, and two calls of which the second has its result. */
static const char *saved_on(struct arena *arena, enum tenon_route route, const char *arguments)
{
    struct trial *trial = start(arena, route);
    struct ticket ticket;

    tenon_chat_instruct(trial->chat, "Be brief");
    ATTACH(trial->chat, "hall.png", PNG);
    with_tools(trial, &house_tools);
    exchange(arena, trial->chat,
             CALLS(arena, route, {"a", "home_dim", arguments}, {"b", "read_clock", "{}"}));
    assert_int_equal(tenon_chat_step(trial->chat, &ticket_protocol, &ticket).kind, TENON_STEP_CALLS);
    tenon_chat_answer(trial->chat, "b", "six");

    char *json = tenon_chat_save(trial->chat, NULL);
    const char *copy = arena_printf(arena, "%s", json);

    free(json);
    finish(trial);
    return copy;
}

static struct trial *resumed(struct arena *arena, enum tenon_route route, const char *saved)
{
    struct trial *trial = start(arena, route);
    struct house_call call;
    struct ticket ticket;

    assert_true(tenon_chat_open(trial->chat, saved, strlen(saved)));
    tenon_chat_offer(trial->chat, &house_tools);
    assert_int_equal(tenon_chat_step(trial->chat, &ticket_protocol, &ticket).kind, TENON_STEP_CALLS);
    assert_true(house_take_call(trial->chat, &call));
    assert_int_equal(call.as.dim.percent, 30);
    tenon_chat_answer(trial->chat, call.id, "dimmed");
    assert_false(house_take_call(trial->chat, &call));
    return trial;
}

static void a_saved_conversation_goes_on_on_any_route(void **state)
{
    FOR_EACH_ROUTE(from)
    {
        const char *saved = saved_on(*state, from, DIM_HALL);

        FOR_EACH_ROUTE(to)
        {
            const char *request = next_request(resumed(*state, to, saved));

            expect_mention(request, "Be brief");
            expect_mention(request, PNG_BASE64);
            expect_mention(strstr(strstr(request, "hall"), "dimmed"), "six");
            assert_int_equal(count_of(request, SIGNATURE), from == to);
        }
    }
}

static void a_waiting_call_keeps_its_dialect(void **state)
{
    const char *saved = saved_on(*state, TENON_ROUTE_OPENAI_CHAT,
                                 "{'room':{'name':'hall'},'percent':30,'fade[s]':null,'also':null}");

    FOR_EACH_ROUTE(to)
    {
        expect_request(resumed(*state, to, saved), "dimmed");
    }
}

static const char *request_after_calls(struct arena *arena, enum tenon_route route, const char *first_id,
                                       const char *second_id)
{
    static const char turn[] = "{'role':'assistant','original':{'route':'vllm','json':'{}'},'calls':["
                               "{'id':'%s','name':'read_clock','arguments':'{}','result':'six'}]}";
    struct trial *trial = start(arena, route);
    const char *saved = spelled(
        arena, arena_printf(arena, "{'schema_version':1,'turns':[{'role':'user','text':'Hi'},%s,%s]}",
                            arena_printf(arena, turn, first_id), arena_printf(arena, turn, second_id)));

    assert_true(tenon_chat_open(trial->chat, saved, strlen(saved)));
    return next_request(trial);
}

static void ids_that_a_route_could_refuse_are_replaced(void **state)
{
    static const char *const ids[] = {"first", "functions.read_clock:0", "",
                                      "0123456789-0123456789-0123456789-01234567"};

    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const char *request = request_after_calls(*state, TENON_ROUTE_ANTHROPIC, "first", ids[i]);

        /* Once for the call, and once for its result. */
        assert_int_equal(count_of(request, "id\":\"first\""), 2);
        assert_int_equal(count_of(request, "id\":\"call_tenon_2\""), 2);
        assert_null(strstr(request_after_calls(*state, TENON_ROUTE_VLLM, "first", ids[i]), "call_tenon"));
    }
}

static void the_first_format_of_a_conversation_still_opens(void **state)
{
    const char *saved = spelled(
        *state,
        "\xEF\xBB\xBF{'schema_version':1,'system':'Be brief','turns':[\r\n"
        "\t{'role':'user','attachment':{'media_type':'image/png','name':'hall.png','base64':'" PNG_BASE64
        "'}},\r\n"
        "\t{'role':'assistant','text':'Now','original':{'route':'to-come','json':'{}'},'calls':["
        "{'id':'a','name':'home_dim','arguments':'{~'room~':{~'name~':~'hall~'},~'percent~':30}'},"
        "{'id':'b','name':'read_clock','arguments':'{','result':'stopped','failed':true}]}]}\r\n");
    struct trial *trial = resumed(*state, TENON_ROUTE_ANTHROPIC, saved);

    tenon_chat_say(trial->chat, "And?");
    expect_request(
        trial, "{'role':'assistant','content':[{'type':'text','text':'Now'},"
               "{'type':'tool_use','id':'a','name':'home_dim','input':{'room':{'name':'hall'},'percent':30}},"
               "{'type':'tool_use','id':'b','name':'read_clock','input':{}}]},"
               "{'role':'user','content':[{'type':'tool_result','tool_use_id':'a','content':'dimmed'},"
               "{'type':'tool_result','tool_use_id':'b','content':'stopped','is_error':true},{'type':'text','"
               "text':'And?'}]}]");
}

static void a_damaged_conversation_is_refused(void **state)
{
    static const char *const turns[][2] = {
        {"{'role':'user'}", "/turns/0: expected the user"},
        {"{'role':'robot','text':'Hi'}", "/turns/0/role"},
        {"{'role':'assistant','original':{'route':'vllm','json':'{}],~'tools~':[{}'}}",
         "/turns/0/original/json"},
        {"{'role':'assistant','calls':[{'id':'a','name':'n','arguments':'{}'}]},{'role':'user','text':'Hi'}",
         "/turns/0/calls/0"},
        {"{'role':'user','attachment':{'media_type':'image/png','name':'a','base64':'~''}}",
         "/turns/0/attachment/base64"},
    };

    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        struct trial *trial = start(*state, TENON_ROUTE_VLLM);
        const char *json =
            spelled(*state, arena_printf(*state, "{'schema_version':1,'turns':[%s]}", turns[i][0]));

        assert_false(tenon_chat_open(trial->chat, json, strlen(json)));
        expect_request(trial, turns[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(attachments_are_spelled_for_each_family),
        ARENA_TEST(an_attachment_that_cannot_be_sent_is_named),
        ARENA_TEST(examples_and_system_text_are_said_once),
        ARENA_TEST(the_temperature_goes_where_the_route_looks),
        ARENA_TEST(tools_are_declared_as_each_route_wants),
        ARENA_TEST(a_call_can_be_required),
        ARENA_TEST(limits_are_summed_over_the_request),
        ARENA_TEST(names_fit_every_route_and_stay_apart),
        ARENA_TEST(a_tool_that_the_route_cannot_say_is_a_hint),
        ARENA_TEST(a_saved_conversation_goes_on_on_any_route),
        ARENA_TEST(a_waiting_call_keeps_its_dialect),
        ARENA_TEST(ids_that_a_route_could_refuse_are_replaced),
        ARENA_TEST(the_first_format_of_a_conversation_still_opens),
        ARENA_TEST(a_damaged_conversation_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A generated parser's stream, as a program uses it. */
#include <string.h>

#include "support/test.h"
#include "support/text.h"
#include "support/texts.h"

#include "report.h"

struct session {
    struct arena arena;
    struct tenon_parser parser;
    struct tenon_stream stream;
    struct report report;
    struct text heard;
    char memory[1 << 16];
};

static int open_session(void **state)
{
    static const struct tenon_evidence shown[] = {{.id = "log-1"}, {.id = "log-22"}};
    static struct tenon_manifest manifest;
    static struct session s;

    s.arena = (struct arena){0};
    s.heard = text_new(&s.arena);
    manifest = tenon_manifest_of(shown, COUNT_OF(shown));
    tenon_parser_init(&s.parser, s.memory, sizeof s.memory);
    s.parser.evidence = &manifest;
    report_stream_start(&s.stream, &s.parser);
    *state = &s;
    return 0;
}

static int close_session(void **state)
{
    arena_free(&((struct session *)*state)->arena);
    return 0;
}

static bool feed(struct session *s, const char *text)
{
    return tenon_stream_feed(&s->stream, json_of(&s->arena, text), strlen(text));
}

static const struct report *peek_after(struct session *s, const char *text)
{
    assert_true(feed(s, text));
    assert_true(report_stream_peek(&s->stream, &s->report));
    return &s->report;
}

/* It is the last byte of the text that must stop the stream. */
static void expect_stop(struct session *s, const char *text, const char *path, const char *keyword)
{
    size_t size = strlen(text);

    tenon_stream_restart(&s->stream);
    if (!feed(s, arena_printf(&s->arena, "%.*s", (int)size - 1, text)) || feed(s, text + size - 1))
        fail_msg("%s does not stop at its last byte", text);
    assert_false(feed(s, "}"));
    assert_false(report_stream_peek(&s->stream, &s->report));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_REJECTED);
    assert_string_equal(s->parser.violations->path, path);
    assert_string_equal(s->parser.violations->keyword, keyword);
    assert_null(s->report.title.data);
}

static void the_first_byte_that_settles_a_fault_stops_it(void **state)
{
    static const char *const stops[][3] = {
        {"[", "", "type"},
        {"{'tix", "/tix~*", "additionalProperties"},
        {"{'title':'a','ti", "/ti~*", "additionalProperties"},
        {"{'title':1", "/title", "type"},
        {"{'title':''", "/title", "minLength"},
        {"{'title':'1234567\xc3\xa9\\", "/title", "maxLength"},
        {"{'title':'\\u0000", "/title", "nul"},
        {"{'level':'lox", "/level", "enum"},
        {"{'level':'lo'", "/level", "enum"},
        {"{'code':'AB-x", "/code", "pattern"},
        {"{'day':'2027-02-30'", "/day", "format"},
        {"{'tags':['a','a']", "/tags", "uniqueItems"},
        {"{'counts':{'a':1,'a':2}", "/counts/a", "duplicate_key"},
        {"{'findings':[{'score':101,", "/findings/0/score", "maximum"},
        {"{'findings':[{'score':1.5}", "/findings/0/score", "type"},
        {"{'findings':[{}", "/findings/0/source", "required"},
        {"{'findings':[{'source':'log-1','score':1,", "/findings/0", "additionalProperties"},
        {"{'findings':[{'source':'log-1'},{'source':'log-1'},", "/findings", "maxItems"},
        {"{'findings':[{'source':'log-3", "/findings/0/source", "cites"},
        {"{'findings':[{'source':'log-2'", "/findings/0/source", "cites"},
        {"{'shape':{'size':1,'kind':'t", "/shape/kind", "anyOf"},
        {"{'title':'a','level':'low','findings':[]} x", "", ""},
        {"{'title':'\\ud83d\\u0", "", ""},
        {"{'title':'\xed\xa0", "", ""},
    };

    for (size_t i = 0; i < COUNT_OF(stops); i++)
        expect_stop(*state, stops[i][0], stops[i][1], stops[i][2]);
}

static void the_parsers_route_settings_and_limits_hold(void **state)
{
    static const char *const levels[] = {"low"};
    static const struct tenon_setting items[] = {{"levels", levels, 1}, {"most_findings", NULL, 1}};
    struct session *s = *state;

    s->parser.settings = &(struct tenon_settings){items, COUNT_OF(items)};
    expect_stop(s, "{'level':'h", "/level", "allowed");
    expect_stop(s, "{'findings':[{'source':'log-1'},", "/findings", "max_items");
    s->parser.max_text_bytes = 3;
    expect_stop(s, "{'note':'abcd", "/note", "max_text_bytes");
    s->parser.max_output_bytes = 30;
    expect_stop(s, "{                              ", "", "max_output_bytes");
    s->parser.max_output_bytes = 0;
    s->parser.route = TENON_ROUTE_OPENAI_CHAT;
    expect_stop(s, "{'code':null,'counts':{", "/counts", "type");
    expect_stop(s, "{'counts':[{'key':'a','value':t", "/counts/a", "type");
    expect_stop(s, "{'counts':[{'key':'a'}", "/counts", "required");
}

static void a_peek_shows_only_what_is_decided(void **state)
{
    struct session *s = *state;

    assert_false(report_stream_peek(&s->stream, &s->report));
    assert_string_equal(peek_after(s, "{'title':'ab\xc3")->title.data, "ab");
    assert_string_equal(s->report.note.data, "");
    assert_false(tenon_stream_is_finished(&s->stream, "/title"));
    assert_int_equal(peek_after(s, "\xa9','level':'hi")->level, 0);
    assert_true(tenon_stream_is_finished(&s->stream, "/title"));
    assert_int_equal(peek_after(s, "gh','shape':{'size':3,")->level, REPORT_LEVEL_HIGH);
    assert_false(s->report.has_shape);
    assert_true(peek_after(s, "'kind':'s")->has_shape);
    assert_int_equal(s->report.shape.tag, 2);
    assert_false(
        peek_after(s, "quare'},'findings':[{'source':'log-1','score':4")->findings.items[0].has_score);
    assert_true(tenon_stream_is_finished(&s->stream, "/findings/0/source"));
    assert_false(tenon_stream_is_finished(&s->stream, "/findings/0"));
    assert_int_equal(peek_after(s, "2}],'counts':{'a/b':1,'c':")->findings.items[0].score, 42);
    assert_true(tenon_stream_is_finished(&s->stream, "/counts/a~1b"));
    assert_false(tenon_stream_is_finished(&s->stream, "/counts/c"));
    assert_string_equal(peek_after(s, "2}}")->note.data, "none");
    assert_true(tenon_stream_is_finished(&s->stream, ""));
}

static void a_peek_outlives_feeding_and_finishing(void **state)
{
    struct session *s = *state;
    struct report so_far = *peek_after(s, "{'title':'abc");

    assert_true(feed(
        s, arena_printf(&s->arena, "','note':'%5000s','tags':['a','b'],'level':'low','findings':[]}", "")));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_ACCEPTED);
    assert_string_equal(so_far.title.data, "abc");
    assert_int_equal(s->report.note.size, 5000);
}

static void hear(const char *path, const struct report *piece, void *context)
{
    text_printf(context, "%s=%s ", path,
                piece->findings.count ? piece->findings.items[0].source.data : piece->title.data);
}

static void a_listener_hears_each_value_as_it_closes(void **state)
{
    static const char answer[] =
        "{'title':'t','code':null,'findings':[{'source':'log-1'},{'source':'log-22'}]";
    struct session *s = *state;

    s->parser.route = TENON_ROUTE_OPENAI_CHAT;
    report_stream_listen(&s->stream, NULL, hear, &s->heard);
    tenon_stream_restart(&s->stream);
    assert_true(feed(s, answer));
    assert_string_equal(s->heard.data, "/title=t /findings/0/source=log-1 /findings/0=log-1 "
                                       "/findings/1/source=log-22 /findings/1=log-22 /findings=log-1 ");
    text_truncate(&s->heard, 0);
    tenon_stream_restart(&s->stream);
    report_stream_listen(&s->stream, "/findings/*", hear, &s->heard);
    assert_true(feed(s, answer));
    assert_string_equal(s->heard.data, "/findings/0=log-1 /findings/1=log-22 ");
}

static void an_answer_that_is_cut_off_is_rejected(void **state)
{
    struct session *s = *state;

    peek_after(s, "{'title':'t','level':'low','findings':[]");
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_REJECTED);
    assert_string_equal(s->parser.violations->code, "invalid_json");
    assert_false(feed(s, "}"));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_MISUSE);
}

static void misuse_and_lack_of_memory_say_nothing_of_the_answer(void **state)
{
    struct session *s = *state;

    assert_false(feed(s, arena_printf(&s->arena, "{'note':'%100000s", "")));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_OUT_OF_MEMORY);
    s->parser.evidence = NULL;
    tenon_stream_restart(&s->stream);
    assert_false(feed(s, "{"));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_MISUSE);
    assert_non_null(strstr(s->parser.misuse, "manifest"));
    report_stream_start(&s->stream, NULL);
    assert_false(feed(s, "{"));
    assert_int_equal(report_stream_finish(&s->stream, &s->report), TENON_MISUSE);
}

#define SESSION_TEST(test) cmocka_unit_test_setup_teardown(test, open_session, close_session)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SESSION_TEST(the_first_byte_that_settles_a_fault_stops_it),
        SESSION_TEST(the_parsers_route_settings_and_limits_hold),
        SESSION_TEST(a_peek_shows_only_what_is_decided),
        SESSION_TEST(a_peek_outlives_feeding_and_finishing),
        SESSION_TEST(a_listener_hears_each_value_as_it_closes),
        SESSION_TEST(an_answer_that_is_cut_off_is_rejected),
        SESSION_TEST(misuse_and_lack_of_memory_say_nothing_of_the_answer),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

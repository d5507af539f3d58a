/* Every example in the manual works as it is shown. */
#include <glob.h>
#include <string.h>

#include "runtime/client/events.h"
#include "runtime/client/server.h"
#include "support/texts.h"
#include "system/docs/page.h"
#include "system/docs/whole_input.h"

#define ROUTE TENON_ROUTE_OPENAI_CHAT
#define BOOKING(board, name, guests) \
    "{'board':'" board "','rooms':[{'name':'" name "','guests':" guests "}],'note':null}"
#define INVOICE                                                     \
    "{'vendor':'Oak & Ash','issued':'2026-03-14','currency':'EUR'," \
    "'lines':[{'description':'Shelf','quantity':3,'unit_cents':4500}],'total_cents':13500,'due_days':null}"

/* What the model says to a page's request: an answer, or else the arguments for a tool. */
struct turn {
    const char *text, *tool;
    bool is_streamed;
};

static void try_the_readmes_program(struct sandbox *box)
{
    expect_whole_input_is_judged(box, "./invoice", "examples/invoice/answers/good.json");
    expect_exit(box, 1, "./invoice < examples/invoice/answers/wrong-total.json");
}

static void try_the_guides_program(struct sandbox *box)
{
    expect_whole_input_is_judged(box, "./hotel", "good.json");
}

static const struct script {
    const char *page;
    struct turn turns[MOST_REQUESTS];
    void (*afterwards)(struct sandbox *box);
} scripts[] = {
    {"README.md", {{.text = INVOICE}}, try_the_readmes_program},
    {"docs/guides/extract.md",
     {{.text = BOOKING("full", "Ada", "2")},
      {.text = BOOKING("full", "Ada", "2")},
      {.text = BOOKING("full", "Ada", "2")},
      {.text = BOOKING("none", "Bo", "1")}},
     try_the_guides_program},
    {"docs/guides/tools.md",
     {{.text = "{'room':'hall','percent':30}", .tool = "dim_lamp"},
      {.text = "{'summary':'The hall is dimmed.'}"},
      {.text = "{'room':'hall','percent':30}", .tool = "dim_lamp"},
      {.text = "{'summary':'The hall is dimmed.'}"}},
     NULL},
    {"docs/guides/stream.md",
     {{.text = "{'items':[{'name':'tent','count':1},{'name':'socks','count':4}]}", .is_streamed = true}},
     NULL},
    {"docs/reference/client.md", {{.text = INVOICE}}, NULL},
};

static const struct script *script_of(const char *page)
{
    static const struct script silent = {0};

    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        if (strcmp(scripts[i].page, page) == 0)
            return &scripts[i];
    return &silent;
}

static const char *response_for(struct arena *arena, const struct turn *turn)
{
    if (turn->tool)
        return CALLS(arena, ROUTE, {"call_1", turn->tool, turn->text});
    return turn->is_streamed ? answer_stream(arena, ROUTE, spelled(arena, turn->text), 4)
                             : completion(arena, turn->text);
}

static size_t count_failures_of(struct sandbox *box, const char *page)
{
    const struct script *script = script_of(page);
    struct reply replies[MOST_REQUESTS] = {{0}};
    size_t count = 0;

    for (; count < MOST_REQUESTS && script->turns[count].text; count++)
        replies[count].body = response_for(&box->arena, &script->turns[count]);
    expect_exit(box, 0, "ln -s \"$TOP/examples\" examples");

    struct server *server = start_server(&box->arena, replies, MOST_REQUESTS);
    size_t failures = follow_page(box, page, text_of_file(&box->arena, page), server->url);

    stop_server(server);
    if (failures == 0) {
        assert_int_equal(server->request_count, count);
        if (script->afterwards)
            script->afterwards(box);
    }
    return failures;
}

static void every_page_works_as_shown(void **state)
{
    size_t failures = 0;
    glob_t pages;

    assert_int_equal(glob("*.md", 0, NULL, &pages), 0);
    assert_int_equal(glob("*/*.md", GLOB_APPEND, NULL, &pages), 0);
    assert_int_equal(glob("docs/*/*.md", GLOB_APPEND, NULL, &pages), 0);
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        assert_int_equal(open_sandbox(state), 0);
        failures += count_failures_of(*state, pages.gl_pathv[i]);
        assert_int_equal(close_sandbox(state), 0);
    }
    globfree(&pages);
    assert_int_equal(failures, 0);
}

static void a_block_that_is_wrong_or_untested_fails(void **state)
{
    static const char *const pages[] = {
        "Run:\n\n```console\n$ echo one\ntwo\n```\n",
        "Run:\n\n```console\n$ false\n```\n",
        "Run:\n\n```sh\ntenon gen\n```\n",
        "Run:\n\n```sh\nmake nonsense\n```\n",
        "Like this:\n\n```c\nint x;\n```\n",
        "Like this:\n\n```text\ntenon gen\n```\n",
        "Write `idle.c`:\n\n```c\nint x;\n```\n\nNothing compiles idle.c.\n",
        "From [it](examples/device/main.c):\n\n```c\nreturn 0;\n/* ... */\nint main(void)\n```\n",
    };

    for (size_t i = 0; i < COUNT_OF(pages); i++)
        assert_int_equal(follow_page(*state, "(meant to fail)", pages[i], "http://127.0.0.1:1"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_page_works_as_shown),
        SANDBOX_TEST(a_block_that_is_wrong_or_untested_fails),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

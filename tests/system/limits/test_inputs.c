/* Each other input of the commands is refused past its limit, in time, and with the limit's value. */
#include "support/test.h"

#include "system/limits/strain.h"

#define REQUEST "tenon request small.json --route openai-chat --model m "

static int open_project(void **state)
{
    if (open_sandbox(state) != 0)
        return 1;
    put_file(*state, "small.json", "{\"type\": \"object\", \"properties\": {\"a\": {\"type\": \"string\"}}}");
    return 0;
}

/* Writes a file that takes no room on the disk. */
static void put_zeros(struct sandbox *box, const char *name, size_t size)
{
    expect_exit(box, 0, arena_printf(&box->arena, "dd if=/dev/null of=%s bs=1 seek=%zu", name, size));
}

static void a_file_past_its_limit_is_refused(void **state)
{
    static const struct {
        const char *command;
        size_t limit;
    } rows[] = {
        {"tenon gen big -o out", 16 << 20},
        {REQUEST "--prompt p --tools big", 16 << 20},
        {REQUEST "--prompt p --attach big", 128 << 20},
        {REQUEST "--conversation big", 1 << 30},
        {REQUEST "--body big", 64 << 20},
        {REQUEST "--prompt - < big", 64 << 20},
        {REQUEST "--lines big", 64 << 20},
        {REQUEST "--prompt p --contract big", 1 << 30},
        {"tenon ask small.json p --route vllm --model m --url http://127.0.0.1:1 --header @big", 64 << 10},
    };
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        put_zeros(box, "big", rows[i].limit + 4); /* a BOM would not count */
        expect_in_time(box, 2, rows[i].command,
                       arena_printf(&box->arena, "is over the limit of %zu bytes", rows[i].limit));
    }
}

static void an_endless_pipe_is_refused(void **state)
{
    expect_in_time(*state, 1, "yes ' ' | tenon validate small.json --follow", "[output_too_large");
    expect_in_time(*state, 2, "yes | " REQUEST "--prompt p --tools -", "[file-too-large]");
}

static void a_batch_has_at_most_its_providers_requests(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "tasks", expand(&box->arena, "<50001:{'id':@,'prompt':'p'}\n>").data);
    expect_in_time(box, 2, REQUEST "--lines tasks", "50000 lines fit: split the file [batch-too-large]");
}

static void a_batch_has_at_most_its_providers_bytes(void **state)
{
    if (!includes_slow_cases())
        skip();
    expect_in_time(
        *state, 2,
        "for id in $(seq 42); do printf '{\"id\":%d,\"prompt\":\"%05000000d\"}\\n' $id 0; done | " REQUEST
        "--lines -",
        "41 lines fit: split the file [batch-too-large]");
}

#define PROJECT_TEST(test) cmocka_unit_test_setup_teardown(test, open_project, close_sandbox)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROJECT_TEST(a_file_past_its_limit_is_refused),
        PROJECT_TEST(an_endless_pipe_is_refused),
        PROJECT_TEST(a_batch_has_at_most_its_providers_requests),
        PROJECT_TEST(a_batch_has_at_most_its_providers_bytes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

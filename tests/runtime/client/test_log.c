#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/client/samples.h"
#include "support/texts.h"
#include "tenon/tenon_log_line.h"
#include "ticket.h"

enum {
    WRITERS = 4,
    ASKS = 25
};

typedef LIST(struct tenon_log_line) line_list;

/* The lines that can be read. */
static line_list read_log(struct arena *arena, const char *path)
{
    line_list lines = {0};

    for (const char *at = text_of_file(arena, path), *end; (end = strchr(at, '\n')); at = end + 1) {
        size_t size = (size_t)(end - at), room = 4 * size + 16384;
        struct tenon_parser parser;
        struct tenon_log_line line;

        tenon_parser_init(&parser, arena_alloc(arena, room, 1), room);
        if (tenon_log_line_parse(&parser, at, size, &line) == TENON_ACCEPTED)
            LIST_PUSH(arena, lines, line);
    }
    return lines;
}

static void ask_into(struct arena *arena, const char *path, const struct tenon_contract *contract)
{
    struct tenon_client client;
    struct ticket ticket;

    can_client(&client, arena);
    client.log_path = path;
    client.contract = contract;
    assert_int_equal(ticket_ask(&client, TENON_ROUTE_VLLM, "asked", "Hi", &ticket), TENON_ACCEPTED);
    assert_string_equal(client.log_error.message, "");
    tenon_client_free(&client);
}

static void assert_replays(const struct tenon_log_line *line)
{
    static unsigned char memory[64 << 10];
    struct tenon_error error;
    struct tenon_contract *contract = tenon_contract_read(line->contract.data, line->contract.size, &error);
    struct tenon_generation *generation =
        tenon_generation_read(line->generation.data, line->generation.size, &error);
    struct tenon_verification verification;
    struct tenon_receipt receipt;
    struct tenon_parser parser;
    struct ticket ticket;

    tenon_parser_init(&parser, memory, sizeof memory);
    assert_string_equal(tenon_status_name(ticket_accept(&parser, contract, generation, &ticket, &receipt)),
                        line->outcome.data);
    assert_true(tenon_verify(&receipt, line->receipt.data, line->receipt.size, NULL, &verification, &error));
    assert_int_equal(verification.drift, 0);
    tenon_generation_free(generation);
    tenon_contract_free(contract);
}

static void every_attempt_is_logged_and_replays(void **state)
{
    const char *path = scratch_path(*state, "attempts.jsonl");
    struct stat status;

    ask_into(*state, path, NULL);
    ask_into(*state, path, NULL);

    line_list lines = read_log(*state, path);

    assert_int_equal(lines.count, 4);
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    for (size_t i = 0; i < lines.count; i++) {
        assert_int_equal(lines.items[i].attempt, i % 2 + 1);
        assert_int_equal(lines.items[i].has_repair_stop, i % 2);
        assert_int_equal(lines.items[i].violations.count, 1 - i % 2);
        assert_int_equal(lines.items[i].output_tokens, 9);
        assert_string_equal(lines.items[i].model.data, "asked");
        assert_int_equal(strcmp(lines.items[i].ask_id.data, lines.items[0].ask_id.data) == 0, i < 2);
        assert_replays(&lines.items[i]);
    }
}

static void a_large_contract_is_written_once_and_whole(void **state)
{
    const char *path = scratch_path(*state, "large.jsonl");
    struct tenon_evidence entries[500];
    struct tenon_error error;
    struct stat status;

    for (size_t i = 0; i < COUNT_OF(entries); i++)
        entries[i] = (struct tenon_evidence){.id = arena_printf(*state, "e%zu", i),
                                             .sha256 = arena_printf(*state, "%064zu", i)};

    struct tenon_contract *contract =
        tenon_bind(&ticket_protocol,
                   &(struct tenon_terms){.evidence = tenon_manifest_of(entries, COUNT_OF(entries))}, &error);

    ask_into(*state, path, contract);
    assert_int_equal(truncate(path, 20000), 0); /* torn inside the contract */
    ask_into(*state, path, contract);
    ask_into(*state, path, contract);

    line_list lines = read_log(*state, path);

    assert_int_equal(lines.count, 4);
    assert_replays(&lines.items[0]);
    assert_int_equal(stat(path, &status), 0);
    assert_true((size_t)status.st_size < 20000 + 2 * contract->record.json.size);
    tenon_contract_free(contract);
}

static void *ask_often(void *context)
{
    struct ticket ticket;

    for (int i = 0; i < ASKS; i++)
        if (ticket_ask(context, TENON_ROUTE_VLLM, "m", "Hi", &ticket) != TENON_ACCEPTED)
            break;
    return NULL;
}

static void writers_do_not_mix(void **state)
{
    const char *path = scratch_path(*state, "shared.jsonl");
    struct {
        struct tenon_client client;
        pthread_t thread;
    } writers[WRITERS];

    for (size_t i = 0; i < WRITERS; i++) {
        can_client(&writers[i].client, *state);
        writers[i].client.log_path = path;
        assert_int_equal(pthread_create(&writers[i].thread, NULL, ask_often, &writers[i].client), 0);
    }
    for (size_t i = 0; i < WRITERS; i++) {
        pthread_join(writers[i].thread, NULL);
        tenon_client_free(&writers[i].client);
    }
    assert_int_equal(read_log(*state, path).count, 2 * WRITERS * ASKS);
    assert_null(strstr(text_of_file(*state, path), "\n\n"));
}

static void a_log_that_fails_loses_no_answer(void **state)
{
    struct tenon_client client;
    struct ticket ticket;

    can_client(&client, *state);
    client.log_path = scratch_path(*state, "no/such/folder");
    assert_int_equal(ticket_ask(&client, TENON_ROUTE_VLLM, "m", "Hi", &ticket), TENON_MISUSE);
    assert_int_equal(client.attempt_count, 0);
    client.log_path = "/dev/full";
    assert_int_equal(ticket_ask(&client, TENON_ROUTE_VLLM, "m", "Hi", &ticket), TENON_ACCEPTED);
    expect_mention(client.log_error.message, "cannot write the log");
    tenon_client_free(&client);
}

static void a_lock_that_is_held_loses_no_line(void **state)
{
    const char *path = scratch_path(*state, "locked.jsonl");
    int holder = open(path, O_RDWR | O_CREAT, 0600);

    assert_int_equal(flock(holder, LOCK_SH), 0);
    ask_into(*state, path, NULL);
    close(holder);
    assert_int_equal(read_log(*state, path).count, 2);
}

static void a_full_pipe_is_given_up_at_the_deadline(void **state)
{
    struct tenon_client client;
    struct ticket ticket;

    can_client(&client, *state);
    client.log_path = scratch_path(*state, "pipe");
    client.timeout_ms = 300;
    assert_int_equal(mkfifo(client.log_path, 0600), 0);

    int holder = open(client.log_path, O_RDWR | O_NONBLOCK);

    while (write(holder, "\n", 1) == 1)
        continue;
    /* The first answer is rejected, and its line takes all the time. */
    assert_int_not_equal(ticket_ask(&client, TENON_ROUTE_VLLM, "m", "Hi", &ticket), TENON_MISUSE);
    expect_mention(client.attempts[0].generation->envelope.payload.data, "Leak");
    expect_mention(client.log_error.message, "full pipe");
    close(holder);
    tenon_client_free(&client);
}

static void a_stored_log_still_opens(void **state)
{
    line_list lines = read_log(*state, "tests/runtime/client/format-1.jsonl");

    assert_int_equal(lines.count, 2);
    for (size_t i = 0; i < lines.count; i++) {
        assert_int_equal(lines.items[i].violations.count, 1 - i);
        assert_string_equal(lines.items[i].outcome.data, i == 0 ? "rejected" : "accepted");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(every_attempt_is_logged_and_replays),
        ARENA_TEST(a_large_contract_is_written_once_and_whole),
        ARENA_TEST(writers_do_not_mix),
        ARENA_TEST(a_log_that_fails_loses_no_answer),
        ARENA_TEST(a_lock_that_is_held_loses_no_line),
        ARENA_TEST(a_full_pipe_is_given_up_at_the_deadline),
        ARENA_TEST(a_stored_log_still_opens),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Whatever stops gen, each file is whole afterwards, and the hooks are as the user left them. */
#include "support/test.h"

#include <signal.h>
#include <string.h>

#include "support/sandbox.h"

#define CONTRACT(type) \
    "{tenon: 1, name: n, routes: [llama-cpp], schema: {type: object, properties: {a: {type: " type "}}}}"
#define RESTORE "rm -rf out && cp -pR old out && "
#define GEN "\"$TENON\" gen new.yaml -o out --depfile out/deps/n.d"

#define ALL_OLD "diff -r old out"
#define ALL_NEW "diff -r new out"
#define EACH_WHOLE \
    "for file in $(ls old); do cmp -s out/$file old/$file || cmp out/$file new/$file || exit; done"
#define NO_TEMPORARY "test -z \"$(find out -name '.*')\""

/* old/ holds an earlier run with edited hooks, and new/ what gen makes of that. */
static struct sandbox *prepare(void **state)
{
    put_file(*state, "old.yaml", CONTRACT("integer"));
    put_file(*state, "new.yaml", CONTRACT("string"));
    expect_exit(*state, 0, "tenon gen old.yaml -o old && echo '/* mine */' >> old/n_hooks.c");
    expect_exit(*state, 0, RESTORE GEN " && mv out new && cmp old/n_hooks.c new/n_hooks.c");
    return *state;
}

/* False if gen ended before that turn came. The check sees gen's exit status as $status. */
static bool sabotage(struct sandbox *box, const char *fault, unsigned turn, const char *check)
{
    expect_exit(box, 0,
                arena_printf(
                    &box->arena,
                    RESTORE "FAULT=%s FAULT_TURN=%u ASAN_OPTIONS=verify_asan_link_order=0:detect_leaks=0 "
                            "LD_PRELOAD=\"$TENON_BUILD/tests/system/faults/saboteur.so\" " GEN "; status=$?\n"
                            "echo turn %u, status $status; if [ $status = 0 ]; then " ALL_NEW "; else %s; fi",
                    fault, turn, turn, check));
    return strstr(box->err, "sabotaged") != NULL;
}

/* tenon's own, libyaml's and libc's. */
static void each_allocation_fails_in_turn(void **state)
{
    struct sandbox *box = prepare(state);
    unsigned turn = 1, refusals = 0;

    while (sabotage(box, "memory", turn, "[ $status = 2 ] && " ALL_OLD)) {
        refusals += strstr(box->err, "memory") != NULL;
        turn++;
    }
    if (turn == 1)
        skip(); /* a sanitizer that is linked statically keeps malloc to itself */
    assert_true(refusals > 10);
}

static void the_disk_fills_at_each_step(void **state)
{
    struct sandbox *box = prepare(state);
    unsigned turn = 1, untouched = 0;

    for (; sabotage(box, "disk", turn,
                    "[ $status = 2 ] && " NO_TEMPORARY " && " EACH_WHOLE "; ! " ALL_OLD " || echo untouched");
         turn++) {
        expect_mention(box->err, "No space left on device [unwritable-file]");
        untouched += strstr(box->out, "untouched") != NULL;
    }
    /* A file takes three steps. Only the last, a rename, comes after another file was replaced. */
    assert_true(turn > 20 && untouched > 2 * turn / 3);
}

static void a_signal_waits_until_all_is_written(void **state)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sandbox *box = prepare(state);
    unsigned turn = 1;

    while (sabotage(box, arena_printf(&box->arena, "%d", signals[turn % COUNT_OF(signals)]), turn, ALL_NEW))
        turn++;
    assert_true(turn > 20);
}

static void after_a_kill_each_file_is_whole_and_the_next_run_mends(void **state)
{
    struct sandbox *box = prepare(state);
    unsigned turn = 1;

    while (sabotage(box, "9", turn,
                    EACH_WHOLE "; tenon gen new.yaml -o out --check 2>/dev/null || [ $? = 1 ] && " GEN
                               " && diff -r -x '.tenon-*' new out"))
        turn++;
    assert_true(turn > 20);
}

static void a_limit_on_file_size_changes_nothing(void **state)
{
    struct sandbox *box = prepare(state);

    expect_exit(box, 2, RESTORE "(trap '' XFSZ; ulimit -f 1; " GEN ")");
    expect_mention(box->err, "[unwritable-file]");
    expect_exit(box, 0, ALL_OLD " && ! (ulimit -c 0; ulimit -f 1; " GEN ") && " ALL_OLD);
}

/* Root may write anywhere, so it gives up that privilege first. */
static void a_read_only_folder_changes_nothing(void **state)
{
    struct sandbox *box = prepare(state);

    expect_exit(box, 2,
                RESTORE "mkdir out/deps && chmod a-w out/deps && "
                        "$([ $(id -u) != 0 ] || echo setpriv --bounding-set -dac_override) " GEN);
    expect_mention(box->err, "cannot write 'out/deps/n.d': Permission denied");
    expect_exit(box, 0, "rmdir out/deps && " ALL_OLD);
}

/* A hook that the file lacks makes gen print on both streams. */
static void a_closed_pipe_or_stream_spoils_no_file(void **state)
{
    static const char *const redirections[] = {">&3 2>&3", ">&- 2>&-", "<&- >&-", ">/dev/full"};
    struct sandbox *box = prepare(state);

    put_file(box, "new.yaml", "{tenon: 1, name: n, routes: [llama-cpp], schema: {}, rules: [{hook: later}]}");
    expect_exit(box, 0, RESTORE GEN " && rm -r new && mv out new && mkfifo pipe");
    expect_mention(box->out, "n_later");
    for (size_t i = 0; i < COUNT_OF(redirections); i++)
        expect_exit(box, 0,
                    arena_printf(&box->arena, RESTORE "exec 4<>pipe 3>pipe 4<&- && ! " GEN " %s && " ALL_NEW,
                                 redirections[i]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_allocation_fails_in_turn),
        SANDBOX_TEST(the_disk_fills_at_each_step),
        SANDBOX_TEST(a_signal_waits_until_all_is_written),
        SANDBOX_TEST(after_a_kill_each_file_is_whole_and_the_next_run_mends),
        SANDBOX_TEST(a_limit_on_file_size_changes_nothing),
        SANDBOX_TEST(a_read_only_folder_changes_nothing),
        SANDBOX_TEST(a_closed_pipe_or_stream_spoils_no_file),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

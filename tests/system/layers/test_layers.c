/* Arrows point one way, between files as well as folders. */
#include "support/sandbox.h"
#include "support/test.h"

#define CHECK "sh \"$TOP/tests/system/layers/check.sh\""

static void the_project_keeps_its_layers(void **state)
{
    expect_exit(*state, 0, "cd \"$TOP\" && " CHECK " \"$TENON_BUILD\"");
}

/* A tree in order, which each test then spoils. */
static int open_tree(void **state)
{
    if (open_sandbox(state) != 0)
        return -1;
    expect_exit(*state, 0, "mkdir tests");
    put_file(*state, "runtime/include/tenon/contract.h", "");
    put_file(*state, "runtime/core/engine/walk.h", "#include \"json/text.h\"\n");
    put_file(*state, "runtime/core/json/text.h", "#ifndef TEXT_H\n");
    put_file(*state, "runtime/client/view.h", "");
    put_file(*state, "runtime/client/ask/http.h", "#include \"view.h\"\n");
    put_file(*state, "generator/support/arena.h", "");
    put_file(*state, "generator/support/text.h", "#include \"support/arena.h\"\n");
    put_file(*state, "generator/model/model.h", "");
    expect_exit(*state, 0, CHECK);
    return 0;
}

#define TREE_TEST(name) cmocka_unit_test_setup_teardown(name, open_tree, close_sandbox)

static void expect_refusal(struct sandbox *box, const char *file, const char *header, const char *reason)
{
    put_file(box, file, arena_printf(&box->arena, "#include \"%s\"\n", header));
    expect_exit(box, 1, CHECK);
    expect_mention(box->err, reason);
}

static void an_include_may_not_point_up(void **state)
{
    expect_refusal(*state, "generator/load/new.c", "model/model.h", "model is not below load");
    expect_refusal(*state, "runtime/core/new.c", "tenon/contract.h", "contract is not below core");
    expect_refusal(*state, "generator/new/new.c", "support/arena.h", "give the new folder a layer");
}

static void includes_may_not_run_in_a_circle(void **state)
{
    expect_refusal(*state, "generator/support/arena.h", "support/text.h",
                   "circle: generator/support/ arena.h text.h");
    expect_refusal(*state, "runtime/client/view.h", "ask/http.h", "circle: runtime/client/ ask/ view.h");
    put_file(*state, "runtime/client/new/new.h", "#include \"repair/mend.h\"\n");
    expect_refusal(*state, "runtime/client/repair/mend.h", "new/new.h",
                   "circle: runtime/client/ new/ repair/");
}

static void calls_may_not_run_in_a_circle(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "generator/support/a.c", "int b(void); int a(void) { return b(); }\n");
    put_file(box, "generator/support/b.c", "int a(void); int b(void) { return a(); }\n");
    expect_exit(box, 0, "cd generator/support && ${CC:-cc} -c a.c b.c");
    expect_exit(box, 1, CHECK " .");
    expect_mention(box->err, "generator/support/b.c calls generator/support/a.c");
}

static void a_guard_belongs_to_one_header(void **state)
{
    struct sandbox *box = *state;

    put_file(box, "generator/support/text.h", "#ifndef TEXT_H\n");
    expect_exit(box, 1, CHECK);
    expect_mention(box->err, "shares the guard TEXT_H");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_project_keeps_its_layers),  TREE_TEST(an_include_may_not_point_up),
        TREE_TEST(includes_may_not_run_in_a_circle), TREE_TEST(calls_may_not_run_in_a_circle),
        TREE_TEST(a_guard_belongs_to_one_header),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

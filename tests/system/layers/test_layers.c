/* The layers' arrows point one way. */
#include "support/sandbox.h"
#include "support/test.h"

#define CHECK "sh \"$TOP/tests/system/layers/check_includes.sh\""

static void the_project_keeps_its_layers(void **state)
{
    expect_exit(*state, 0, "cd \"$TOP\" && " CHECK);
}

static void expect_fault(struct sandbox *box, const char *file, const char *header, const char *fault)
{
    expect_exit(box, 0, "rm -rf runtime generator && cp -R \"$TOP/runtime\" \"$TOP/generator\" .");
    put_file(box, file, arena_printf(&box->arena, "#include \"%s\"\n", header));
    expect_exit(box, 1, CHECK);
    expect_mention(box->err, fault);
}

static void each_kind_of_fault_is_found(void **state)
{
    expect_fault(*state, "generator/load/new.c", "model/model.h", "model is not below load");
    expect_fault(*state, "runtime/core/new.c", "tenon/contract.h", "contract is not below core");
    expect_fault(*state, "generator/new/new.c", "support/arena.h", "give the new folder a layer");
    expect_fault(*state, "generator/support/arena.h", "support/text.h", "these files run in a circle");
    expect_fault(*state, "runtime/client/new.c", "ask/http.h", "these folders run in a circle");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_project_keeps_its_layers),
        SANDBOX_TEST(each_kind_of_fault_is_found),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/sandbox.h"
#include "support/test.h"

static void results_own_their_values_and_violations(void **state)
{
    struct sandbox *box = *state;

    expect_exit(
        box, 0,
        "here=$TOP/tests/runtime/core/value && tenon gen $here/parcel.yaml -o . --small && tenon runtime -o "
        ". && "
        "cc -c parcel.c parcel_hooks.c tenon.c && "
        "c++ -std=c++17 -fno-exceptions -Wall -Wextra -pedantic -Wshadow -Werror -I. -I$TOP/runtime/include "
        "$here/from_cxx.cpp *.o && ./a.out");
    assert_string_equal(
        box->out, "accepted a b k=7 2 none 0\n"
                  "accepted -1 n 1001\n"
                  "rejected /tags/0 /size\n"
                  "rejected /kind /note\n"
                  "12\n"
                  "{\"kind\":\"parcel\",\"version\":1000000,\"label\":\"box\",\"tags\":[],\"extra\":[]}\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(results_own_their_values_and_violations)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The little of cmocka that the number and scan tests use, for targets that lack its library. */
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct CMUnitTest {
    void (*run)(void **state);
};

#define cmocka_unit_test(function) \
    {                              \
        function                   \
    }
#define fail_msg(...) \
    (fprintf(stderr, __VA_ARGS__), fprintf(stderr, "\n%s:%d: failed\n", __FILE__, __LINE__), exit(1))
#define assert_true(condition) ((condition) ? (void)0 : fail_msg("%s", #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_tests(tests, sizeof(tests) / sizeof *(tests), set_up)

static inline int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **state))
{
    void *state = NULL;

    assert_true(!set_up || set_up(&state) == 0);
    for (size_t i = 0; i < count; i++)
        tests[i].run(&state);
    return 0;
}

#endif

/* The tests of routes spell JSON with single quotes. */
#ifndef TESTS_QUOTING_H
#define TESTS_QUOTING_H

#include <string.h>

#include "route/dialect.h"
#include "support/fixture.h"
#include "support/test.h"
#include "support/texts.h"

/* The state of a test: a fixture, and room for texts that must outlive it. */
struct routes_test {
    struct fixture fixture;
    struct arena texts;
    enum tenon_route route; /* that answers come by, if not OpenAI's */
};

static inline int open_routes_test(void **state)
{
    *state = test_calloc(1, sizeof(struct routes_test));
    return 0;
}

static inline int close_routes_test(void **state)
{
    struct routes_test *test = *state;

    close_fixture(&test->fixture);
    arena_free(&test->texts);
    test_free(test);
    return 0;
}

#define ROUTES_TEST(function) cmocka_unit_test_setup_teardown(function, open_routes_test, close_routes_test)

static inline const struct entry *define(struct routes_test *test, const char *definition)
{
    close_fixture(&test->fixture);
    open_fixture(&test->fixture, json_of(&test->texts, definition), false);
    return test->fixture.entry;
}

static inline const char *schema_text(struct routes_test *test, enum tenon_route route)
{
    const char *schema = lower_to_route(test->fixture.entry, route)->schema;

    assert_non_null(schema);
    return arena_printf(&test->texts, "%s", schema);
}

static inline void expect_part(struct routes_test *test, enum tenon_route route, const char *part,
                               bool is_there)
{
    const char *text = schema_text(test, route);

    if ((strstr(text, json_of(&test->texts, part)) != NULL) != is_there)
        fail_msg("%s\n%s %s", text, is_there ? "lacks" : "holds", part);
}

#define expect_says(test, route, part) expect_part(test, route, part, true)
#define expect_omits(test, route, part) expect_part(test, route, part, false)

#endif

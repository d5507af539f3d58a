/* A program that links the static library leaves out the readers that its schema does not need. */
#include "support/sandbox.h"
#include "support/test.h"

static void list_what_is_linked(struct sandbox *box, const char *schema)
{
    put_file(box, "item.yaml", schema);
    put_file(box, "use.c",
             "#include \"item.h\"\n"
             "int main(void) { static struct tenon_parser p; static struct item i; "
             "return (int)item_parse(&p, \"\", 0, &i); }\n");
    expect_exit(box, 0,
                "tenon gen item.yaml --small -o . && $CC -I$TOP/runtime/include -ffunction-sections "
                "-fdata-sections -r -Wl,--gc-sections,-e,main use.c item.c item_hooks.c "
                "$TENON_BUILD/libtenon.a -o linked && nm --defined-only linked >names");
}

static void unused_functions_are_dropped(void **state)
{
#ifdef __ELF__
    list_what_is_linked(*state, "{type: object, properties: {on: {type: boolean}}}");
    expect_exit(*state, 0, "grep -q tenon_parse_by_engine names");
    expect_exit(*state, 1, "grep -e tenon_try_branch -e tenon_pattern_matches -e tenon_walk_union names");
    list_what_is_linked(*state, "{type: object, properties: {on: {type: [boolean, string], pattern: a}}}");
    expect_exit(*state, 0,
                "grep -q tenon_try_branch names && grep -q tenon_pattern_matches names && "
                "grep -q tenon_walk_union names");
#else
    (void)state;
    (void)list_what_is_linked;
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {SANDBOX_TEST(unused_functions_are_dropped)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}

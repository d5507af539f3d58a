/* Generated code, compiled with the joined runtime as a user who vendors it would. */
#include "support/test.h"

#include <string.h>

#include "support/sandbox.h"

#define STRICT " -Wall -Wextra -pedantic -Wshadow -Wconversion -Werror -I. "
#define GENERATE_ODD                                                                      \
    "tenon runtime -o . && tenon gen $TOP/tests/generator/emit/awkward/odd.yaml -o . && " \
    "cp $TOP/tests/generator/emit/awkward/use.c.in use.c"

static void every_shape_and_default_works_as_c99_with_short_enums(void **state)
{
    expect_exit(*state, 0, GENERATE_ODD);
    expect_exit(*state, 0, "$CC -std=c99 -fshort-enums" STRICT "*.c -o use && ./use");
}

static void they_compile_as_gnu_c(void **state)
{
    expect_exit(*state, 0, GENERATE_ODD);
    expect_exit(*state, 0, "$CC -std=gnu11 -D_GNU_SOURCE -fsyntax-only" STRICT "odd*.c use.c");
}

/* At -Og, gcc inlines but keeps dead branches, and warns of what they would do with a short key. */
static void they_compile_for_a_debugger(void **state)
{
    put_file(*state, "spot.yaml",
             "{type: array, items: {type: object, required: [x], properties: {x: {type: number}}}}");
    expect_exit(*state, 0, "tenon gen spot.yaml -o . && tenon runtime -o .");
    expect_exit(*state, 0, "$CC -std=c99 -Og -c" STRICT "spot.c");
}

static void they_work_as_cxx(void **state)
{
    expect_exit(*state, 0, GENERATE_ODD);
    expect_exit(*state, 0, "${CXX:-c++} -std=c++11 -xc++" STRICT "*.c -o use && ./use");
}

static void roots_of_every_kind_live_in_one_program(void **state)
{
    static const char *const roots[] = {
        "true",
        "false",
        "{type: 'null'}",
        "{enum: [a, b]}",
        "{type: [string, 'null']}",
        "{type: [string, integer]}",
        "{type: array, items: {$ref: '#'}}",
        "{type: array, prefixItems: [{type: string}]}",
        "{type: object, additionalProperties: {enum: [a]}}",
        "{type: object, additionalProperties: false}",
        "{type: [object, 'null'], properties: {next: {$ref: '#'}}}",
        "{anyOf: [{type: string}, {type: 'null'}, {type: array, items: {$ref: '#'}}]}",
    };
    struct sandbox *box = *state;

    for (size_t i = 0; i < COUNT_OF(roots); i++)
        put_file(box, arena_printf(&box->arena, "root%zu.yaml", i), roots[i]);
    expect_exit(box, 0, "for file in *.yaml; do tenon gen $file -o . || exit; done; tenon runtime -o vendor");
    expect_exit(box, 0, "for file in *.h *.c; do echo \"#include \\\"$file\\\"\"; done > vendor/all.c");
    expect_exit(box, 0, "$CC -std=c99 -Ivendor -c" STRICT "vendor/all.c");
}

static void text_longer_than_a_literal_compiles(void **state)
{
    struct sandbox *box = *state;
    const char *text = memset(NEW_ARRAY(&box->arena, char, 5001), '?', 5000);

    put_file(box, "long_text.json",
             arena_printf(&box->arena,
                          "{\"type\": \"object\", \"properties\": {\"%s\": {\"enum\": [\"%s\"]},"
                          " \"b\": {\"type\": \"string\", \"default\": \"%s\", \"description\": \"%s\"}}}",
                          text, text, text, text));
    expect_exit(box, 0, "tenon gen long_text.json -o . && tenon runtime -o .");
    expect_exit(box, 0, "$CC -std=c99 -fsyntax-only" STRICT "long_text*.c");
}

static void the_runtime_replaces_only_itself(void **state)
{
    put_file(*state, "tenon.c", "int mine;\n");
    expect_exit(*state, 2, "tenon runtime -o .");
    expect_exit(*state, 0, "grep -q mine tenon.c && test ! -e tenon.h");
    expect_exit(*state, 0, "tenon runtime -o vendor && head -n 3 vendor/tenon.c > tenon.c");
    expect_exit(*state, 0, "tenon runtime -o . && cmp tenon.c vendor/tenon.c");
}

static void the_header_documents_the_schema(void **state)
{
    expect_exit(*state, 0, "tenon gen $TOP/examples/invoice/invoice.json -o .");

    const char *header = file_text(*state, "invoice.h");

    expect_mention(header, "#define INVOICE_VENDOR_MAX_LENGTH 80 /* code points */\n");
    expect_mention(header, "/* What a supplier asks to be paid. */\nstruct invoice {\n");
    expect_mention(header,
                   "    /* From 0 to 365; 30 if absent. */\n    int64_t due_days;\n    bool has_due_days;\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_shape_and_default_works_as_c99_with_short_enums),
        SANDBOX_TEST(they_compile_as_gnu_c),
        SANDBOX_TEST(they_compile_for_a_debugger),
        SANDBOX_TEST(they_work_as_cxx),
        SANDBOX_TEST(roots_of_every_kind_live_in_one_program),
        SANDBOX_TEST(text_longer_than_a_literal_compiles),
        SANDBOX_TEST(the_runtime_replaces_only_itself),
        SANDBOX_TEST(the_header_documents_the_schema),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

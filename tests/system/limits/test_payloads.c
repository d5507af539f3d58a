/* Huge and costly payloads get their verdict in time, from a compiled parser and from the command. */
#include "support/test.h"

#include <stdlib.h>

#include "strained.h"
#include "system/limits/strain.h"

#define ACCEPTED NULL

struct row {
    const char *payload, *code;
};

static void judge_compiled(struct tenon_string json, const char *code)
{
    size_t size = (1 << 20) + (json.size < (8 << 20) ? 40 : 10) * json.size;
    void *memory = malloc(size);
    struct tenon_parser parser;
    struct strained value;

    start_allowance();
    tenon_parser_init(&parser, memory, size);

    enum tenon_status status = strained_parse(&parser, json.data, json.size, &value);

    assert_string_equal(status == TENON_REJECTED ? parser.violations[0].code : tenon_status_name(status),
                        code ? code : "accepted");
    free(memory);
}

static void judge_rows(struct sandbox *box, const struct row *rows, size_t count)
{
    for (const struct row *row = rows; row < rows + count; row++) {
        struct arena arena = {0};
        struct tenon_string json = expand(&arena, row->payload);

        judge_compiled(json, row->code);
        put_file(box, "payload.json", json.data);
        arena_free(&arena);
        expect_in_time(box, row->code ? 1 : 0,
                       "tenon validate $TOP/tests/system/limits/strained.yaml payload.json",
                       row->code ? row->code : "accepted");
    }
}

static void brackets_and_keys(void **state)
{
    static const struct row rows[] = {
        {"{'raw':<400000:[>", "too_deep"},
        {"{'unknown':<400000:[><400000:]>}", "too_deep"},
        {"{'raw':<200000:{'a':>", "too_deep"},
        {"{'map':{<70000:'k%':1,>'z':1}}", ACCEPTED},
        {"{'map':{<70000:'k%':1,>'k5':1}}", "schema_mismatch"},
        {"{'raw':{<70000:'k%':1,>'z':1}}", ACCEPTED},
        {"{'raw':{<70000:'k%':1,>'k5':1}}", "schema_mismatch"},
        {"{'record':{<70000:'k%':1,>'a':1}}", "schema_mismatch"},
    };

    judge_rows(*state, rows, COUNT_OF(rows));
}

static void unique_items_and_joined_ids(void **state)
{
    static const struct row rows[] = {
        {"{'set':[<120000:%,>-1]}", ACCEPTED},
        {"{'set':[<120000:'%',>'5']}", "duplicate_items"},
        {"{'set':[<120000:{'a':%,'b':1},>{'b':1.0,'a':7}]}", "duplicate_items"},
        {"{'pairs':[<120000:{'a':%,'b':'x'},>{}]}", ACCEPTED},
        {"{'ids':[<100000:'%',>'z'],'references':[<99999:'@',>'0']}", ACCEPTED},
        {"{'ids':[<100000:'x',>'z'],'references':[<100000:'%',>'z']}", "duplicate_value"},
    };

    judge_rows(*state, rows, COUNT_OF(rows));
}

static void long_numbers_and_strings(void **state)
{
    static const struct row rows[] = {
        {"{'bounded':<900000:9>}", "out_of_range"},
        {"{'bounded':9.<900000:9>}", ACCEPTED},
        {"{'bounded':10.<900000:0>1}", "out_of_range"},
        {"{'bounded':1e<900000:9>}", "out_of_range"},
        {"{'multiple':0.<900000:7>}", "not_multiple"},
        {"{'multiple':0.14<900000:0>}", ACCEPTED},
        {"{'listed':2.5<900000:0>}", ACCEPTED},
        {"{'listed':2.5<900000:0>1}", "schema_mismatch"},
        {"{'whole':1<900000:0>e-900000}", ACCEPTED},
        {"{'set':[1e<900000:9>,10e<899999:9>8]}", "duplicate_items"},
        {"{'nested':'<900000:a>b'}", "pattern_mismatch"},
    };

    judge_rows(*state, rows, COUNT_OF(rows));
}

static void unions_nested_60_deep(void **state)
{
    static const struct row rows[] = {
        {"{'any':<60:{'c':>1<60:,'a':1}>}", ACCEPTED},
        {"{'any':<60:{'b':1,'c':>1<60:}>}", ACCEPTED},
        {"{'any':<60:{'b':1,'c':>'x'<60:}>}", "schema_mismatch"},
        {"{'any':<60:{'c':>1<60:,'b':1}>}", ACCEPTED},
        {"{'any':<60:{'c':>'x'<60:,'b':1}>}", "schema_mismatch"},
        {"{'one':<60:[>1<60:,1]>}", ACCEPTED},
    };

    judge_rows(*state, rows, COUNT_OF(rows));
}

static void fifty_megabytes_are_refused_by_default(void **state)
{
    put_file(*state, "any.json", "{}");
    expect_in_time(*state, 1, "head -c 50000000 /dev/zero | tenon validate any.json -", "[output_too_large");
    expect_in_time(*state, 1, "head -c 50000000 /dev/zero | tenon validate any.json - --lines",
                   "[output_too_large");
}

static void a_line_among_accepted_ones_keeps_to_the_limit(void **state)
{
    put_file(*state, "short.yaml", "tenon: 1\nlimits: {max_output_bytes: 4}\nschema: {type: integer}\n");
    expect_in_time(*state, 1, "printf '1\\n2\\n1234\\r\\n12345\\n3\\n' | tenon validate short.yaml --lines",
                   "4 accepted, 1 rejected");
}

static void the_largest_payloads(void **state)
{
    static const struct row rows[] = {
        {"{'words':[<5000000:'abcdefg',>'']}", ACCEPTED},
        {"{'counts':[<25000000:1,>1]}", ACCEPTED},
        {"{'raw':[<6250000:{'a':1},>1]}", ACCEPTED},
        {"{'one':<60:[><400000:1,>1<60:,1]>}", "too_complex"},
    };

    if (includes_slow_cases())
        judge_rows(*state, rows, COUNT_OF(rows));
    else
        skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(brackets_and_keys),
        SANDBOX_TEST(unique_items_and_joined_ids),
        SANDBOX_TEST(long_numbers_and_strings),
        SANDBOX_TEST(unions_nested_60_deep),
        SANDBOX_TEST(fifty_megabytes_are_refused_by_default),
        SANDBOX_TEST(a_line_among_accepted_ones_keeps_to_the_limit),
        SANDBOX_TEST(the_largest_payloads),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

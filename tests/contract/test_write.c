#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"
#include "support/test.h"

static enum tenon_write_status write_value(const struct fixture *fixture, const void *value, char *buffer,
                                           size_t capacity, size_t *size)
{
    return tenon_write(fixture->model->parser->root, value, buffer, capacity, size);
}

/* At every capacity, in a buffer of just that size. */
static void assert_written(struct fixture *fixture, const char *json, const char *expected)
{
    size_t needed = strlen(expected), size;

    expect_accepted(fixture, json);
    assert_int_equal(write_value(fixture, fixture->value, NULL, 0, &size), TENON_WRITE_TOO_SMALL);
    assert_int_equal(size, needed);
    for (size_t capacity = 1; capacity <= needed + 9; capacity++) {
        char *buffer = malloc(capacity);
        enum tenon_write_status status = write_value(fixture, fixture->value, buffer, capacity, &size);

        assert_int_equal(status, capacity > needed ? TENON_WRITTEN : TENON_WRITE_TOO_SMALL);
        assert_int_equal(size, needed);
        assert_string_equal(buffer, capacity > needed ? expected : "");
        free(buffer);
    }
}

static void assert_invalid(const char *schema, const void *value)
{
    struct fixture fixture;
    char buffer[64];
    size_t size;

    open_fixture(&fixture, schema, false);
    assert_int_equal(write_value(&fixture, value, buffer, sizeof buffer, &size), TENON_WRITE_INVALID);
    assert_string_equal(buffer, "");
    assert_int_equal(write_value(&fixture, value, NULL, 0, &size), TENON_WRITE_INVALID);
    close_fixture(&fixture);
}

static void every_storage_is_written_back(void **state)
{
    static const char *const cases[][3] = {
        {"{type: boolean}", "false"},
        {"{type: 'null'}", "null"},
        {"{type: integer}", "-9223372036854775808"},
        {"{type: integer, format: int8}", "-1.0e2", "-100"},
        {"{type: integer, format: uint64}", "18446744073709551615"},
        {"{type: array, items: {type: number}}", "[0.1, -0.0, 1e21, 5e-324]", "[0.1,-0,1e+21,5e-324]"},
        {"{type: string}", "\"a\\u0022\\\\\\/\\b\\f\\n\\r\\t\\u001f\x7f\\u00e9\"",
         "\"a\\\"\\\\/\\b\\f\\n\\r\\t\\u001f\x7f\xc3\xa9\""},
        {"{enum: ['a\"b', c]}", "\"a\\\"b\""},
        {"{}", "{ \"a\" : [1.50, \" \"] }", "{\"a\":[1.50,\" \"]}"},
        {"{type: array, items: {type: [string, integer, 'null']}}", "[null,\"\",1]"},
        {"{type: array, prefixItems: [{type: string}, {type: integer}], items: {type: boolean}}", "[\"a\"]"},
        {"{type: array, prefixItems: [{type: string}], items: {type: boolean}}", "[\"a\",true,false]"},
        {"{type: object, properties: {a: {type: integer, default: 3}, b: {type: [string, 'null']}}}", "{}"},
        {"{type: object, properties: {a: {type: integer}, b: {type: [string, 'null']}}}", "{\"b\":null}"},
        {"{type: object, properties: {a: {type: integer}}, patternProperties: {'^x': {type: [string, "
         "'null']}},"
         " additionalProperties: {type: boolean}}",
         "{\"x\\n\":null,\"\":true,\"a\":1}", "{\"a\":1,\"x\\n\":null,\"\":true}"},
        {"{type: object, properties: {next: {$ref: '#'}}}", "{\"next\":{\"next\":{}}}"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *written = cases[i][2] ? cases[i][2] : cases[i][1];
        struct fixture fixture;

        open_fixture(&fixture, cases[i][0], false);
        assert_written(&fixture, cases[i][1], written);
        assert_written(&fixture, written, written);
        close_fixture(&fixture);
    }
}

static void escapes_are_found_at_every_place(void **state)
{
    static const char *const pieces[] = {"a",
                                         "plain text",
                                         " ",
                                         "!",
                                         "#",
                                         "]",
                                         "\\\"",
                                         "\\\\",
                                         "\\n",
                                         "\\u0001",
                                         "\xc2\xa2",
                                         "\xe2\x82\xac",
                                         "\xf0\x9f\x98\x80"};
    struct fixture fixture;
    uint64_t seed = 4;

    (void)state;
    open_fixture(&fixture, "{type: string}", false);
    for (int round = 0; round < 500; round++) {
        struct text json = text_new(&fixture.arena);

        text_add_char(&json, '"');
        for (size_t count = random_below(&seed, 16); count > 0; count--)
            text_add(&json, pieces[random_below(&seed, COUNT_OF(pieces))]);
        text_add_char(&json, '"');
        assert_written(&fixture, json.data, json.data);
    }
    close_fixture(&fixture);
}

static void what_is_no_json_is_refused(void **state)
{
    static const struct tenon_string strings[] = {{"a\0b", 3},
                                                  {"eight by\0tes and more", 21},
                                                  {"\xff", 1},
                                                  {"long enough \xed\xa0\x80 for words", 25},
                                                  {NULL, 1}};
    static const struct tenon_json raw[] = {{"{", 1}, {"1 2", 3}, {"", 0}, {NULL, 0}, {"\"\xff\"", 3}};
    static const double numbers[] = {NAN, INFINITY, -INFINITY};
    static const uint32_t tags[][8] = {{0}, {3}};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        assert_invalid("{type: string}", &strings[i]);
    for (size_t i = 0; i < COUNT_OF(raw); i++)
        assert_invalid("{}", &raw[i]);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        assert_invalid("{type: number}", &numbers[i]);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        assert_invalid("{enum: [a, b]}", tags[i]);
        assert_invalid("{type: [integer, boolean]}", tags[i]);
    }
    assert_invalid("{type: array, items: {type: integer}}", &(struct tenon_list){NULL, 1});
    assert_invalid("{type: integer}", NULL);
}

static void broken_structures_are_refused(void **state)
{
    static const char linked[] = "{type: object, properties: {next: {$ref: '#'}}}";
    static const bool second_without_first[] = {false, false, true, true};
    struct link {
        const struct link *next;
        bool has_next;
    } cycle = {&cycle, true}, dangling = {NULL, true};

    (void)state;
    assert_invalid(linked, &cycle);
    assert_invalid(linked, &dangling);
    assert_invalid("{type: array, prefixItems: [{type: boolean}, {type: boolean}], items: false}",
                   second_without_first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_storage_is_written_back),
        cmocka_unit_test(escapes_are_found_at_every_place),
        cmocka_unit_test(what_is_no_json_is_refused),
        cmocka_unit_test(broken_structures_are_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

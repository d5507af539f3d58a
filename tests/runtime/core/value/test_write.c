#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"
#include "support/test.h"

static enum tenon_write_status write_value(const struct fixture *fixture, const void *value, char *buffer,
                                           size_t capacity, size_t *size)
{
    return tenon_write_checked(fixture->entry->parser, value, 0, buffer, capacity, size);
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

static void a_lone_escape_is_found_in_a_text_of_any_size(void **state)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-*/=<>";
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, "{type: string}", false);
    for (int size = 0; size < (int)sizeof letters; size++) {
        for (int place = 0; place <= size; place++) {
            const char *json = arena_printf(&fixture.arena, "\"%.*s%s%.*s\"", place, letters,
                                            place < size ? "\\n" : "", size - place, letters + place);

            assert_written(&fixture, json, json);
        }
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

/* A value is built by parsing under a looser schema of the same layout. */
static void what_the_parser_would_reject_is_refused(void **state)
{
    static const char *const cases[][4] = {
        {"type: integer, format: int64", "minimum: -3, maximum: 5", "-3", "-4"},
        {"type: integer, format: uint64", "exclusiveMaximum: 5", "4", "18446744073709551615"},
        {"type: integer", "multipleOf: 3", "9", "10"},
        {"type: integer", "enum: [1, 5]", "5", "3"},
        {"type: boolean", "const: false", "false", "true"},
        {"type: number", "maximum: 0.1", "0.1", "0.10000000000000002"},
        {"type: number", "exclusiveMinimum: 0", "5e-324", "0"},
        {"type: number", "multipleOf: 0.01", "19.99", "19.999"},
        {"type: number", "enum: [0.5, 2]", "2", "1"},
        {"type: string", "minLength: 2, maxLength: 2", "\"éé\"", "\"é\""},
        {"type: string", "pattern: '^a'", "\"ab\"", "\"ba\""},
        {"type: string", "format: date", "\"2024-02-29\"", "\"2023-02-29\""},
        {"type: array, items: {type: string}", "maxItems: 1", "[\"a\"]", "[\"a\",\"b\"]"},
        {"type: array, items: {type: number}", "uniqueItems: true", "[0,1]", "[0,1,-0]"},
        {"type: array, items: {type: object, properties: {a: {type: [string, integer]}}}",
         "uniqueItems: true", "[{},{\"a\":1},{\"a\":\"1\"}]", "[{\"a\":\"x\"},{},{\"a\":\"x\"}]"},
        {"type: object, properties: {a: {type: integer}}", "minProperties: 1", "{\"a\":1}", "{}"},
        {"type: object, additionalProperties: {type: integer}", "propertyNames: {maxLength: 1}", "{\"a\":1}",
         "{\"ab\":1}"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture loose, strict;
        char schema[200];

        snprintf(schema, sizeof schema, "{%s}", cases[i][0]);
        open_fixture(&loose, schema, false);
        snprintf(schema, sizeof schema, "{%s, %s}", cases[i][0], cases[i][1]);
        open_fixture(&strict, schema, false);
        assert_written(&strict, cases[i][2], cases[i][2]);
        expect_rejected(&strict, cases[i][3]);
        expect_accepted(&loose, cases[i][3]);
        assert_invalid(schema, loose.value);
        close_fixture(&loose);
        close_fixture(&strict);
    }
}

static void keys_and_texts_are_held_to_the_definition(void **state)
{
    static const struct {
        union {
            struct tenon_string text;
            char room[16]; /* as the generator lays it out on any host */
        } key;
        int64_t value;
    } entries[] = {{{{"a", 1}}, 1}, {{{"b", 1}}, 2}, {{{"a", 1}}, 3}};

    (void)state;
    assert_invalid("{type: object, additionalProperties: {type: integer}}", &(struct tenon_list){entries, 3});
    assert_invalid("{type: object, patternProperties: {'^a': {type: integer}}}",
                   &(struct tenon_list){entries, 2});
    assert_invalid("{tenon: 1, limits: {max_text_bytes: 2}, schema: {type: string}}",
                   &(struct tenon_string){"abc", 3});
    assert_invalid("{tenon: 1, control_characters: reject, schema: {type: string}}",
                   &(struct tenon_string){"\a", 1});
}

static void a_repeat_is_found_in_a_list_of_any_length(void **state)
{
    static int64_t items[5000];
    static char buffer[sizeof items];
    struct fixture fixture;
    size_t size;

    (void)state;
    open_fixture(&fixture, "{type: array, items: {type: integer}, uniqueItems: true}", false);
    for (size_t count = 3; count <= COUNT_OF(items); count += count / 2) {
        struct tenon_list list = {items, count};

        for (size_t i = 0; i < count; i++)
            items[i] = (int64_t)(count - 1 - i);
        assert_int_equal(write_value(&fixture, &list, NULL, 0, &size), TENON_WRITE_TOO_SMALL);
        assert_int_equal(write_value(&fixture, &list, buffer, size + 1, &size), TENON_WRITTEN);
        items[1] = 0;
        assert_int_equal(write_value(&fixture, &list, buffer, size + 1, &size), TENON_WRITE_INVALID);
        memset(items, 0, sizeof items);
        assert_int_equal(write_value(&fixture, &list, buffer, 2 * count + 2, &size), TENON_WRITE_INVALID);
    }
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_storage_is_written_back),
        cmocka_unit_test(escapes_are_found_at_every_place),
        cmocka_unit_test(a_lone_escape_is_found_in_a_text_of_any_size),
        cmocka_unit_test(what_is_no_json_is_refused),
        cmocka_unit_test(broken_structures_are_refused),
        cmocka_unit_test(what_the_parser_would_reject_is_refused),
        cmocka_unit_test(keys_and_texts_are_held_to_the_definition),
        cmocka_unit_test(a_repeat_is_found_in_a_list_of_any_length),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

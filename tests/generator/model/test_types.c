/* Which C types a schema gets. */
#include <string.h>

#include "support/fixture.h"
#include "support/test.h"

static const struct member *member_at(const struct fixture *f, size_t index)
{
    return &f->entry->root->object.members.items[index];
}

static void integers_get_a_type_and_whole_bounds(void **state)
{
    static const struct {
        const char *keywords;
        unsigned bits;
        bool is_unsigned;
        const char *minimum, *maximum;
    } cases[] = {
        {"", 64, false, "-9223372036854775808", "9223372036854775807"},
        {"format: uint8", 8, true, "0", "255"},
        {"format: int16, maximum: 1e9", 16, false, "-32768", "32767"},
        {"exclusiveMinimum: 0, exclusiveMaximum: 2.5", 64, false, "1", "2"},
        {"minimum: -1.5, maximum: 1e2", 64, false, "-1", "100"},
        {"minimum: 0, maximum: 18446744073709551615", 64, true, "0", "18446744073709551615"},
        {"minimum: -1e30, maximum: 1e30", 64, false, "-9223372036854775808", "9223372036854775807"},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char schema[128];
        struct fixture f;

        snprintf(schema, sizeof schema, "{type: integer, %s}", cases[i].keywords);
        open_fixture(&f, schema, false);
        assert_int_equal(f.entry->root->number.bits, cases[i].bits);
        assert_int_equal(f.entry->root->number.is_unsigned, cases[i].is_unsigned);
        assert_string_equal(f.entry->root->number.minimum.text, cases[i].minimum);
        assert_string_equal(f.entry->root->number.maximum.text, cases[i].maximum);
        expect_accepted(&f, cases[i].minimum);
        expect_accepted(&f, cases[i].maximum);
        close_fixture(&f);
    }
}

static void schemas_get_the_plainest_kind(void **state)
{
    static const struct {
        const char *schema;
        enum type_kind kind;
    } cases[] = {
        {"{}", TYPE_RAW},
        {"type: object", TYPE_RAW},
        {"{type: object, additionalProperties: {type: string}}", TYPE_OBJECT},
        {"enum: [a, b]", TYPE_ENUM},
        {"enum: [1, 2]", TYPE_INTEGER},
        {"enum: [1, 1.5]", TYPE_NUMBER},
        {"enum: [a, 1]", TYPE_UNION},
        {"enum: [a, null]", TYPE_NULLABLE},
        {"oneOf: [{const: a, description: first}, {const: b}]", TYPE_ENUM},
        {"type: [integer, number]", TYPE_NUMBER},
        {"{type: string, anyOf: [{format: ipv4}, {format: ipv6}]}", TYPE_STRING},
        {"{type: array, prefixItems: [{type: string}]}", TYPE_TUPLE},
        {"allOf: [{type: string}, {type: integer}]", TYPE_NEVER},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture f;

        open_fixture(&f, cases[i].schema, false);
        if (f.entry->root->kind != cases[i].kind)
            fail_msg("%s has kind %d", cases[i].schema, f.entry->root->kind);
        close_fixture(&f);
    }
}

static void a_definition_used_twice_is_one_type(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties:\n"
                 "  a: {$ref: '#/$defs/point', description: start}\n"
                 "  b: {anyOf: [{$ref: '#/$defs/point'}, {type: 'null'}]}\n"
                 "  c: {type: object, allOf: [{$ref: '#/$defs/point'}]}\n"
                 "$defs: {point: {type: object, properties: {x: {type: number}}}}",
                 false);
    assert_ptr_equal(member_at(&f, 0)->type, member_value_type(member_at(&f, 1)));
    assert_ptr_equal(member_at(&f, 0)->type, member_at(&f, 2)->type);
    close_fixture(&f);
}

static void a_recursive_definition_without_a_type_is_one_type(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f, "{items: {$ref: '#'}, additionalProperties: {$ref: '#'}}", false);
    assert_int_equal(f.entry->model->types.count, 5); /* nullable, union, object, array, other values */
    close_fixture(&f);
}

static void only_cycles_of_values_become_pointers(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties: {next: {$ref: '#'}, children: {type: array, items: {$ref: '#'}}}",
                 false);
    assert_true(member_at(&f, 0)->by_pointer);
    assert_false(member_at(&f, 1)->by_pointer);
    assert_true(f.entry->root->is_recursive);
    assert_false(f.entry->root->is_empty);
    close_fixture(&f);
}

static void definitions_that_double_stay_small(void **state)
{
    struct arena arena = {0};
    struct text schema = text_new(&arena);
    struct fixture f;

    (void)state;
    text_add(&schema, "$ref: '#/$defs/d0'\n$defs:\n  d60: {type: string}\n");
    for (int i = 0; i < 60; i++)
        text_printf(
            &schema,
            "  d%d: {type: object, properties: {l: {$ref: '#/$defs/d%d'}, r: {$ref: '#/$defs/d%d'}}}\n", i,
            i + 1, i + 1);
    open_fixture(&f, schema.data, false);
    assert_int_equal(f.entry->model->types.count, 61);
    assert_in_range(f.entry->root->size, 1, 64 * 1024);
    expect_accepted(&f, "{\"l\":{\"r\":{}}}");
    close_fixture(&f);
    arena_free(&arena);
}

static void only_valid_defaults_fill_members(void **state)
{
    struct fixture f;
    int64_t filled;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties: {a: {type: integer, default: 7}, b: {type: integer, maximum: 3, "
                 "default: 7}}",
                 false);
    assert_true(has_diagnostic(&f, "invalid-default"));
    expect_accepted(&f, "{}");
    for (size_t i = 0; i < 2; i++) {
        memcpy(&filled, (char *)f.value + member_at(&f, i)->offset, sizeof filled);
        assert_int_equal(filled, i == 0 ? 7 : 0);
        assert_int_equal(((char *)f.value)[member_at(&f, i)->has_offset], 0);
    }
    close_fixture(&f);
}

static void what_nothing_satisfies_warns(void **state)
{
    static const char *const schemas[] = {
        "{type: integer, minimum: 1, maximum: 0}",
        "{type: string, minLength: 2, maxLength: 1}",
        "{type: object, properties: {self: {$ref: '#'}}, required: [self]}",
        "{type: array, items: false, minItems: 1}",
        "{enum: [abc], maxLength: 2}",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        struct fixture f;

        open_fixture(&f, schemas[i], false);
        assert_true(has_diagnostic(&f, "unsatisfiable"));
        close_fixture(&f);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_get_a_type_and_whole_bounds),
        cmocka_unit_test(schemas_get_the_plainest_kind),
        cmocka_unit_test(a_definition_used_twice_is_one_type),
        cmocka_unit_test(a_recursive_definition_without_a_type_is_one_type),
        cmocka_unit_test(only_cycles_of_values_become_pointers),
        cmocka_unit_test(definitions_that_double_stay_small),
        cmocka_unit_test(only_valid_defaults_fill_members),
        cmocka_unit_test(what_nothing_satisfies_warns),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

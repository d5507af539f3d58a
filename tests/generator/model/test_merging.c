/* What merging and closing accept. */
#include "support/fixture.h"
#include "support/test.h"

static void expect_unknown_key(struct fixture *f, const char *json, const char *path)
{
    expect_violation(f, json, TENON_STAGE_STRUCTURE, path, "schema_mismatch");
}

static void all_of_closes_once_over_every_part(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(
        &f,
        "allOf: [{$ref: '#/$defs/base'}, {properties: {legs: {maximum: 4}, tail: {type: boolean}}}]\n"
        "$defs: {base: {type: object, properties: {legs: {type: integer, minimum: 2}}, required: [legs]}}",
        false);
    assert_int_equal(f.entry->root->kind, TYPE_OBJECT);
    assert_int_equal(f.entry->root->object.members.count, 2);
    expect_accepted(&f, "{\"tail\":true,\"legs\":4}");
    expect_violation(&f, "{\"legs\":5}", TENON_STAGE_SEMANTICS, "/legs", "out_of_range");
    expect_violation(&f, "{\"legs\":1}", TENON_STAGE_SEMANTICS, "/legs", "out_of_range");
    expect_unknown_key(&f, "{\"legs\":2,\"wings\":2}", "/wings");
    close_fixture(&f);
}

static void a_part_that_closes_itself_stays_closed(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(
        &f,
        "type: object\nallOf: [{properties: {a: {}}, additionalProperties: false}, {properties: {b: {}}}]",
        true);
    expect_accepted(&f, "{\"a\":1}");
    expect_rejected(&f, "{\"a\":1,\"b\":1}");
    assert_true(has_diagnostic(&f, "empty-member"));
    close_fixture(&f);
}

static void one_of_sees_open_objects(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "oneOf:\n"
                 "- {type: object, properties: {a: {type: integer}}, required: [a]}\n"
                 "- {type: object, properties: {a: {type: integer}, b: {type: integer}}, required: [b]}",
                 false);
    expect_accepted(&f, "{\"a\":1}");
    expect_accepted(&f, "{\"b\":1}");
    expect_rejected(&f, "{\"a\":1,\"b\":1}");
    close_fixture(&f);
}

static void a_branch_admits_only_its_own_keys(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties: {id: {type: string}}\nrequired: [id, kind]\noneOf:\n"
                 "- properties: {kind: {const: dot}}\n"
                 "- properties: {kind: {const: line}, length: {type: number}}",
                 false);
    assert_int_equal(f.entry->root->kind, TYPE_UNION);
    assert_int_equal(f.entry->root->assertions.count, 0);
    assert_string_equal(f.entry->root->choice.discriminator.data, "kind");
    expect_accepted(&f, "{\"id\":\"\",\"length\":1,\"kind\":\"line\"}");
    expect_unknown_key(&f, "{\"id\":\"\",\"length\":1,\"kind\":\"dot\"}", "/length");
    close_fixture(&f);
}

static void a_union_that_only_constrains_leaves_one_struct(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties: {a: {type: string}, b: {type: string}}\noneOf: [{required: [a]}, "
                 "{required: [b]}]",
                 false);
    assert_int_equal(f.entry->root->kind, TYPE_OBJECT);
    expect_accepted(&f, "{\"b\":\"\"}");
    expect_rejected(&f, "{}");
    expect_rejected(&f, "{\"a\":\"\",\"b\":\"\"}");
    close_fixture(&f);
}

static void keys_that_a_condition_declares_pass_closing(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(
        &f,
        "type: object\nproperties: {paid: {type: boolean}, by: {type: object, properties: {name: {type: "
        "string}}}}\n"
        "if: {properties: {paid: {const: true}}}\n"
        "then: {properties: {cents: {type: integer, minimum: 1}, by: {properties: {card: {type: string}}}}}",
        false);
    expect_accepted(&f, "{\"paid\":true,\"cents\":5,\"by\":{\"card\":\"x\"}}");
    expect_rejected(&f, "{\"paid\":true,\"cents\":0}");
    expect_unknown_key(&f, "{\"paid\":true,\"by\":{\"iban\":\"x\"}}", "/by/iban");
    close_fixture(&f);
}

static void not_declares_nothing(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f, "type: object\nproperties: {a: {}}\nnot: {properties: {b: {const: 1}}, required: [b]}",
                 false);
    expect_unknown_key(&f, "{\"b\":2}", "/b");
    close_fixture(&f);
}

static void additional_properties_cover_another_parts_patterns(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nallOf: [{patternProperties: {'^x': {minimum: 1}}}, {additionalProperties: "
                 "{type: integer}}]",
                 false);
    expect_accepted(&f, "{\"x1\":1,\"y\":0}");
    expect_rejected(&f, "{\"x1\":0}");
    expect_rejected(&f, "{\"x1\":\"text\"}");
    close_fixture(&f);
}

static void an_inner_part_can_evaluate_every_key(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f,
                 "type: object\nproperties: {a: {}}\nallOf: [{unevaluatedProperties: "
                 "true}]\nunevaluatedProperties: false",
                 true);
    expect_accepted(&f, "{\"b\":1}");
    close_fixture(&f);
}

static void keywords_without_a_type_let_other_types_through(void **state)
{
    struct fixture f;

    (void)state;
    open_fixture(&f, "properties: {a: {minimum: 3}}", false);
    expect_accepted(&f, "7");
    expect_accepted(&f, "null");
    expect_accepted(&f, "{\"a\":\"text\"}");
    expect_rejected(&f, "{\"a\":2}");
    expect_unknown_key(&f, "{\"b\":2}", "/b");
    close_fixture(&f);
}

static void null_is_judged_by_every_keyword(void **state)
{
    static const char *const refusing[] = {
        "oneOf: [{type: [string, 'null']}, {type: [integer, 'null']}]",
        "{type: [string, 'null'], not: {const: null}}",
        "{type: [string, 'null'], enum: [a]}",
        "{if: {type: 'null'}, then: false}",
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(refusing); i++) {
        struct fixture f;

        open_fixture(&f, refusing[i], false);
        expect_accepted(&f, "\"a\"");
        expect_rejected(&f, "null");
        close_fixture(&f);
    }
}

static void unions_side_by_side_do_not_multiply_without_end(void **state)
{
    struct arena arena = {0};
    struct text schema = text_new(&arena), payload = text_new(&arena);
    struct fixture f;

    (void)state;
    text_add(&schema, "type: object\nallOf:\n");
    for (int i = 0; i < 30; i++) {
        text_printf(&schema,
                    "- anyOf: [{properties: {a%d: {type: integer}}, required: [a%d]}, {properties: {b%d: "
                    "{type: integer}}, required: [b%d]}]\n",
                    i, i, i, i);
        text_printf(&payload, "%c\"%c%d\":1", i ? ',' : '{', i % 2 ? 'a' : 'b', i);
    }
    open_fixture(&f, schema.data, false);
    assert_in_range(f.entry->model->types.count, 1, 1000);
    expect_accepted(&f, arena_printf(&arena, "%s}", payload.data));
    expect_rejected(&f, "{\"a0\":1}");
    close_fixture(&f);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_of_closes_once_over_every_part),
        cmocka_unit_test(a_part_that_closes_itself_stays_closed),
        cmocka_unit_test(one_of_sees_open_objects),
        cmocka_unit_test(a_branch_admits_only_its_own_keys),
        cmocka_unit_test(a_union_that_only_constrains_leaves_one_struct),
        cmocka_unit_test(keys_that_a_condition_declares_pass_closing),
        cmocka_unit_test(not_declares_nothing),
        cmocka_unit_test(additional_properties_cover_another_parts_patterns),
        cmocka_unit_test(an_inner_part_can_evaluate_every_key),
        cmocka_unit_test(keywords_without_a_type_let_other_types_through),
        cmocka_unit_test(null_is_judged_by_every_keyword),
        cmocka_unit_test(unions_side_by_side_do_not_multiply_without_end),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

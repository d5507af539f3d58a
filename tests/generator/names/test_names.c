#include "support/test.h"

#include <string.h>

#include "driver/compile.h"
#include "names/names.h"
#include "names/scope.h"
#include "names/spelling.h"
#include "support/fixture.h"

static void add_names(struct text *text, const member_list *members)
{
    for (size_t i = 0; i < members->count; i++)
        text_printf(text, " %s", members->items[i].c_name);
}

static void open_named(struct fixture *fixture, const char *schema, const char *name)
{
    open_fixture(fixture, schema, false);
    fixture->entry = compile_definition(&fixture->diagnostics, fixture->entry->definition, name);
    assert_non_null(fixture->entry);
}

/* A line for each type that has a tag: the tag, then its members or constants. */
static const char *list_names(struct fixture *fixture, const char *schema)
{
    open_named(fixture, schema, "t");

    struct text text = text_new(&fixture->arena);

    for (size_t i = 0; i < fixture->entry->model->types.count; i++) {
        const struct type *type = fixture->entry->model->types.items[i];

        for (size_t j = 0; j < type->macros.count; j++)
            text_printf(&text, "\n%s = %s", type->macros.items[j]->c_name, type->macros.items[j]->number);
        if (!type->c_name)
            continue;
        text_printf(&text, "\n%s:", type->c_name);
        add_names(&text, &type->object.members);
        add_names(&text, &type->array.prefix);
        add_names(&text, &type->choice.branches);
        for (size_t j = 0; type->kind == TYPE_ENUM && j < type->values->children.count; j++)
            text_printf(&text, " %s", type->c_constants[j]);
    }
    text_add_char(&text, '\n');
    return text.data;
}

/* In the expected lines, # stands for a digit of a hash. */
static bool starts_like(const char *text, const char *pattern)
{
    for (; *pattern; pattern++, text++)
        if (!*text || (*pattern == '#' ? !strchr("0123456789abcdefABCDEF", *text) : *pattern != *text))
            return false;
    return *text == '\n';
}

static void expect_names(const char *schema, const char *const *lines)
{
    struct fixture fixture;
    const char *names = list_names(&fixture, schema);

    for (; *lines; lines++) {
        const char *at = names;

        while (at && !starts_like(at + 1, *lines))
            at = strchr(at + 1, '\n');
        if (!at)
            fail_msg("expected '%s' in:%s", *lines, names);
    }
    close_fixture(&fixture);
}

#define EXPECT_NAMES(schema, ...) expect_names(schema, (const char *const[]){__VA_ARGS__, NULL})

static void members_keep_their_spelling_where_c_allows(void **state)
{
    (void)state;
    EXPECT_NAMES("{type: object, properties: {openedAt: {}, ID: {}, _id: {}, major: {}, content-type: {}}}",
                 "t: openedAt ID _id major content_type");
    EXPECT_NAMES(
        "{type: object, properties: {errno: {}, class: {}, 'NULL': {}, I: {}, st_mtime: {}, size_t: {},"
        " INT_MAX: {}, T_MEMORY_MAX: {}, TENON_VERSION: {}}}",
        "t: errno_ class_ NULL_ I_ st_mtime_ size_t_ INT_MAX_ T_MEMORY_MAX_ TENON_VERSION_");
    EXPECT_NAMES(
        "{type: object, properties: {2xx: {}, '': {}, __proto__: {}, _Bool: {}, '@type': {}, '<=': {},"
        " größe: {}, имя: {}, 名: {}}}",
        "t: n2xx empty proto Bool at_type less_equal grosse imya u540d");
}

static void a_contested_name_goes_to_nobody(void **state)
{
    (void)state;
    EXPECT_NAMES("{type: object, properties: {exit-code: {}, exit_code: {}, x: {type: [string, 'null']},"
                 " has_x: {}, x_is_null: {}}}",
                 "t: exit_code_#### exit_code_c866 x has_x_#### x_is_null_####");
    EXPECT_NAMES("{type: object, required: [pets], properties: {pets: {}, has_pets: {}}}",
                 "t: pets has_pets");
}

static void constants_say_their_values(void **state)
{
    (void)state;
    EXPECT_NAMES(
        "{type: object, properties: {op: {enum: ['<=', '!=', '', C++, A-, '-1', inProgress, m, M]}}}",
        "t_op: T_OP_LESS_EQUAL T_OP_NOT_EQUAL T_OP_EMPTY T_OP_C_PLUS_PLUS T_OP_A_MINUS T_OP_MINUS_1 "
        "T_OP_IN_PROGRESS T_OP_M_#### T_OP_M_####");
    EXPECT_NAMES("{type: object, properties: {schema: {enum: [sha256]}}}", "t_schema: T_SCHEMA_SHA256_####");
}

static void types_are_named_by_key_title_or_path(void **state)
{
    (void)state;
    EXPECT_NAMES("{type: object, properties: {a: {$ref: '#/$defs/HTTPError'}, tags: {type: array, items: "
                 "{type: string}},"
                 " home: {title: Postal Address, type: object, properties: {kind: {title: Kind, enum: [x]}}},"
                 " rows: {type: array, items: {type: object, properties: {n: {}}}}},"
                 " $defs: {HTTPError: {type: object, properties: {code: {}}}}}",
                 "t_http_error: code", "t_string_list:", "t_postal_address: kind",
                 "t_postal_address_kind: T_POSTAL_ADDRESS_KIND_X", "t_rows:", "t_rows_item: n");
}

static void a_definition_keeps_its_name_whoever_comes_first(void **state)
{
    (void)state;
    EXPECT_NAMES(
        "{type: object, properties: {line: {type: object, properties: {a: {}}}, b: {$ref: '#/$defs/line'}},"
        " $defs: {line: {type: object, properties: {b: {}}}}}",
        "t_line: b", "t_line_####: a");
}

static void branches_are_named_by_what_they_are(void **state)
{
    (void)state;
    EXPECT_NAMES("{oneOf: [{type: object, required: [k], properties: {k: {const: dimLight}}},"
                 " {type: object, required: [k], properties: {k: {const: scene}}}]}",
                 "t: dim_light scene", "t_dim_light: k");
    EXPECT_NAMES("{anyOf: [{type: string}, {type: integer}, {$ref: '#/$defs/Cat'},"
                 " {type: object, required: [radius], properties: {radius: {}}},"
                 " {type: object, required: [side], properties: {side: {}}}],"
                 " $defs: {Cat: {type: object, required: [c], properties: {c: {}}}}}",
                 "t: string integer cat with_radius with_side", "t_with_side: side");
}

static void c_name_settles_every_contest(void **state)
{
    (void)state;
    EXPECT_NAMES("{tenon: 1, schema: {type: object, properties: {a-b: {}, a_b: {}, unit: {enum: [m, M]}}},"
                 " overrides: {/a-b: {c_name: dashed}, /unit: {c_name: {member: scale, type: si, values: {M: "
                 "mega}}}}}",
                 "t: dashed a_b scale", "t_si: T_SI_M T_SI_MEGA");
    EXPECT_NAMES("{tenon: 1, schema: {type: array, prefixItems: [{title: At}, {title: At}], items: false},"
                 " overrides: {/0: {c_name: from}, /1: {c_name: to}}}",
                 "t: from to");
    EXPECT_NAMES("{tenon: 1, schema: {anyOf: [{type: string, format: date}, {type: integer}]},"
                 " overrides: {'': {c_name: {branches: {string: day}}}}}",
                 "t: day integer");
    EXPECT_NAMES("{tenon: 1, schema: {type: object, properties: {a: {$ref: '#/$defs/Kind'}, b: {$ref: "
                 "'#/$defs/kind'}},"
                 " $defs: {Kind: {enum: [x]}, kind: {enum: [y]}}}, overrides: {/a: {c_name: {type: sort}}}}",
                 "t_sort: T_SORT_X", "t_kind: T_KIND_Y");
}

static void named_integers_get_macros(void **state)
{
    static const char *const gears[] = {
        "{type: integer, enum: [-1, 4], x-enum-varnames: [Reverse, TopGear]}",
        "{enum: [4, null, -1], x-enumNames: [top gear, none, REVERSE]}",
        "{enum: [-1, 4], x-ms-enum: {values: [{value: 4, name: TopGear}, {value: -1, name: Reverse}]}}",
        "{type: integer, oneOf: [{const: -1, title: Reverse}, {const: 4, title: Top gear}]}",
        "{$ref: '#/$defs/gear'}",
    };
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(gears); i++)
        EXPECT_NAMES(arena_printf(&arena, "{type: object, properties: {gear: %s}, $defs: {gear: %s}}",
                                  gears[i], gears[0]),
                     "T_GEAR_REVERSE = -1", "T_GEAR_TOP_GEAR = 4");
    EXPECT_NAMES("{enum: [1, 2], x-enum-varnames: [Fast, FAST]}", "T_FAST_#### = 1", "T_FAST_#### = 2");
    arena_free(&arena);
}

static void a_suffix_depends_on_its_own_spelling_alone(void **state)
{
    struct fixture two, three;
    const char *few = list_names(&two, "{enum: [a-b, a b]}"),
               *more = list_names(&three, "{enum: [a-b, a_b, a b]}");

    (void)state;
    assert_string_equal(strrchr(few, ' '), strrchr(more, ' '));
    close_fixture(&two);
    close_fixture(&three);
}

static void very_many_equal_spellings_still_differ(void **state)
{
    struct arena arena = {0};
    struct table none = {0}, seen = {0};
    struct scope scope = {.arena = &arena, .lasting = &arena, .reserved = &none};

    (void)state;
    for (int i = 0; i < 70000; i++) {
        const char *name = settle(&scope, (struct claim){.name = "object"});

        assert_null(table_get(&seen, name, strlen(name)));
        assert_in_range(strlen(name), 1, LONGEST_NAME);
        table_put(&arena, &seen, name, strlen(name), name);
    }
    arena_free(&arena);
}

static void a_chosen_name_is_kept_or_refused(void **state)
{
    struct fixture fixture;

    (void)state;
    EXPECT_NAMES(
        "{tenon: 1, schema: {type: object, properties: {a: {}, b: {}}}, overrides: {/b: {c_name: a}}}",
        "t: a_#### a");
    try_fixture(&fixture,
                "{tenon: 1, schema: {type: object, properties: {a: {}}}, overrides: {/a: {c_name: errno}}}",
                false);
    assert_null(fixture.entry);
    assert_true(has_diagnostic(&fixture, "name-clash"));
    close_fixture(&fixture);
}

static void a_choice_that_names_nothing_or_clashes_is_refused(void **state)
{
    static const char *const cases[][2] = {
        {"/s: {c_name: {type: word}}", "invalid-value"},
        {"'': {c_name: {type: word}}", "invalid-value"},
        {"/e: {c_name: {branches: {a: b}}}", "invalid-value"},
        {"/e: {c_name: {value: {a: b}}}", "unknown-key"},
        {"/e: {c_name: {values: {c: d}}}", "unknown-key"},
        {"/u: {c_name: {branches: {number: d}}}", "unknown-key"},
        {"/e: {c_name: {values: {a: c, b: c}}}", "name-clash"},
        {"/u: {c_name: {branches: {string: boolean}}}", "name-clash"},
        {"/e: {c_name: {type: x}}, /u: {c_name: {type: x}}", "name-clash"},
    };
    struct arena arena = {0};
    struct fixture fixture;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        try_fixture(&fixture,
                    arena_printf(&arena,
                                 "{tenon: 1, overrides: {%s}, schema: {type: object, properties:"
                                 " {s: {type: string}, e: {enum: [a, b]}, u: {type: [string, boolean]}}}}",
                                 cases[i][0]),
                    false);
        if (fixture.entry || !has_diagnostic(&fixture, cases[i][1]))
            fail_msg("expected %s for %s", cases[i][1], cases[i][0]);
        close_fixture(&fixture);
    }
    arena_free(&arena);
}

static void a_models_name_is_safe_as_a_header_and_a_tag(void **state)
{
    static const char *const cases[][2] = {
        {"Invoice", "Invoice"},  {"my-api.v2", "my_api_v2"}, {"2024", "schema_2024"},
        {"", "schema"},          {"tenon", "tenon_schema"},  {"String", "string_schema"},
        {"stat", "stat_schema"}, {"union", "union_schema"},  {"tenon_log_line", "tenon_log_line"},
    };
    struct fixture fixture;

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_named(&fixture, "{type: string}", cases[i][0]);
        assert_string_equal(fixture.entry->name, cases[i][1]);
        close_fixture(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_keep_their_spelling_where_c_allows),
        cmocka_unit_test(a_contested_name_goes_to_nobody),
        cmocka_unit_test(constants_say_their_values),
        cmocka_unit_test(types_are_named_by_key_title_or_path),
        cmocka_unit_test(a_definition_keeps_its_name_whoever_comes_first),
        cmocka_unit_test(branches_are_named_by_what_they_are),
        cmocka_unit_test(c_name_settles_every_contest),
        cmocka_unit_test(named_integers_get_macros),
        cmocka_unit_test(a_suffix_depends_on_its_own_spelling_alone),
        cmocka_unit_test(very_many_equal_spellings_still_differ),
        cmocka_unit_test(a_chosen_name_is_kept_or_refused),
        cmocka_unit_test(a_choice_that_names_nothing_or_clashes_is_refused),
        cmocka_unit_test(a_models_name_is_safe_as_a_header_and_a_tag),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

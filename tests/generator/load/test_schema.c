/* What definitions mean, judged by the payloads that they accept, and which ones are refused. */
#include "support/fixture.h"
#include "support/test.h"

#define DRAFT(number) "$schema: 'http://json-schema.org/draft-0" #number "/schema#'\n"

struct meaning {
    const char *definition, *accepted, *rejected;
};

struct complaint {
    const char *definition, *name;
};

static void expect_meanings(const struct meaning *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct fixture fixture;

        open_fixture(&fixture, cases[i].definition, false);
        expect_accepted(&fixture, cases[i].accepted);
        expect_rejected(&fixture, cases[i].rejected);
        close_fixture(&fixture);
    }
}

static void expect_complaints(const struct complaint *cases, size_t count, bool loads)
{
    for (size_t i = 0; i < count; i++) {
        struct fixture fixture;

        try_fixture(&fixture, cases[i].definition, false);
        if ((fixture.entry != NULL) != loads ||
            (cases[i].name ? !has_diagnostic(&fixture, cases[i].name) : fixture.diagnostics.list.count > 0)) {
            print_diagnostics(&fixture.diagnostics, stderr);
            fail_msg("%s", cases[i].definition);
        }
        close_fixture(&fixture);
    }
}

static void older_spellings_hold(void **state)
{
    static const struct meaning cases[] = {
        {"{minimum: 1, exclusiveMinimum: true}", "1.5", "1"},
        {"{exclusiveMaximum: false, maximum: 1}", "1", "1.5"},
        {"{exclusiveMinimum: 1, minimum: 2}", "2", "1.5"},
        {"{maximum: 2, exclusiveMaximum: 2.0}", "1", "2"},
        {"{items: [{type: string}], additionalItems: false}", "[\"a\"]", "[\"a\",1]"},
        {"{items: {type: integer}, additionalItems: false}", "[1,2]", "[\"a\"]"},
        {"{properties: {a: {}, b: {}}, dependencies: {a: [b]}}", "{\"b\":1}", "{\"a\":1}"},
        {"{properties: {a: {}, b: {}}, dependencies: {a: {required: [b]}}}", "{\"a\":1,\"b\":1}",
         "{\"a\":1}"},
        {"{properties: {a: {required: true}, b: {required: false}}}", "{\"a\":1}", "{\"b\":1}"},
        {DRAFT(4) "const: 1", "1", "2"},
        {DRAFT(7) "$ref: '#/definitions/n'\nmaximum: 1\ndefinitions: {n: {type: integer}}", "1", "2"},
        {DRAFT(7) "$ref: '#/definitions/n'\nnullable: true\ndefinitions: {n: {type: integer}}", "1", "null"},
        {DRAFT(7) "$ref: '#/definitions/o'\nadditionalProperties: false\ndefinitions: {o: {properties: {a: "
                  "{}}}}",
         "{\"a\":1}", "{\"b\":1}"},
        {"{type: object, properties: {}}", "{}", "{\"a\":1}"},
        {"{type: object, properties: {}, additionalProperties: true}", "{\"a\":1}", "[]"},
        {"{type: string, format: url}", "\"a:b\"", "\"a b\""},
        {"{type: string, format: uuid4}", "\"00000000-0000-4000-8000-000000000000\"", "\"0\""},
        {"{\"minimum\": 0, \"maximum\": Infinity, \"default\": NaN, \"examples\": [-Infinity]}", "1e9", "-1"},
        {"{minimum: -.inf, maximum: 0, default: .nan}", "-1e9", "1"},
        {"$ref: '#/definitions/n'\nmaximum: 1\ndefinitions: {n: {type: integer}}", "1", "2"},
        {"{enum: [1, 2], const: 2}", "2", "1"},
        {"{type: string, nullable: true}", "null", "1"},
        {"{type: string, enum: [a], nullable: true}", "\"a\"", "null"},
        {"{$ref: '#/$defs/n', nullable: true, $defs: {n: {type: integer}}}", "null", "\"a\""},
        {"{oneOf: [{type: string}, {type: integer}], maximum: 1, nullable: true}", "null", "2"},
        {"{$recursiveAnchor: true, type: array, items: {$recursiveRef: '#'}}", "[[]]", "[1]"},
    };

    (void)state;
    expect_meanings(cases, COUNT_OF(cases));
}

static void references_find_their_targets(void **state)
{
    static const struct meaning cases[] = {
        {"{$ref: '#/$defs/a~1b~0%20c', $defs: {a/b~ c: {const: 1}, broken: {type: 5}}}", "1", "2"},
        {"{$ref: '#n', $defs: {a: {$anchor: n, const: 1}}}", "1", "2"},
        {DRAFT(4) "allOf: [$ref: '#n']\ndefinitions: {a: {id: '#n', enum: [1]}}", "1", "2"},
        {"{$id: 'urn:a:b', $ref: 'urn:a:b#/$defs/a', $defs: {a: {const: 1}}}", "1", "2"},
        {"{$id: 'http://x/a/b', $ref: ../c, $defs: {n: {const: 2}, c: {$id: /c, $ref: '#/$defs/n', $defs: "
         "{n: {const: 1}}}}}",
         "1", "2"},
        {"{items: {id: item, allOf: [$ref: '#/definitions/n']}, definitions: {n: {const: 1}}}", "[1]", "[2]"},
        {"{items: {$ref: '#definitions/n'}, definitions: {n: {const: 1}}}", "[1]", "[2]"},
        {"{items: {$dynamicRef: '#n'}, $defs: {a: {$dynamicAnchor: n, const: 1}}}", "[1]", "[2]"},
        {"{$ref: list, $defs: {a: {$dynamicAnchor: n, const: 1}, list: {$id: list, items: {$dynamicRef: "
         "'#n'}, "
         "$defs: {any: {$dynamicAnchor: n}}}}}",
         "[1]", "[2]"},
        {"$ref: 'http://json-schema.org/draft-04/schema#'", "{\"not\":{\"x\":1}}", "{\"not\":true}"},
        {"$ref: 'http://json-schema.org/draft-06/schema#/properties/type'", "[\"null\"]", "[]"},
        {"$ref: 'https://json-schema.org/draft-07/schema'", "{\"if\":true}", "{\"if\":{\"minItems\":-1}}"},
        {"{prefixItems: [{const: 1}, {$ref: '#/prefixItems/0'}]}", "[1,1]", "[1,2]"},
        {"{tenon: 1, schema: {type: array, items: {$ref: '#'}}}", "[[]]", "[1]"},
        {"{tenon: 1, limits: {max_depth: 1}, schema: true}", "[]", "[[]]"},
        {"{tenon: 1, limits: {control_characters: reject}, schema: {type: string}}", "\"\\t\"", "\"\\b\""},
    };

    (void)state;
    expect_meanings(cases, COUNT_OF(cases));
}

#define SHARED_TEXT                                                                                \
    "tenon: 1\nschema:\n  type: object\n  properties:\n"                                           \
    "    a: {$ref: '#/$defs/box'}\n    b: {$ref: '#/$defs/box'}\n"                                 \
    "    c: {anyOf: [{$ref: '#/$defs/text'}, {type: 'null'}]}\n"                                   \
    "    d: {type: array, items: {allOf: [{$ref: '#/$defs/text'}, {maxLength: 1}]}}\n"             \
    "    e: {type: object, additionalProperties: {$ref: '#/$defs/text'}}\n    next: {$ref: '#'}\n" \
    "  $defs:\n    text: {type: string, maxLength: 2}\n"                                           \
    "    box: {type: object, properties: {t: {$ref: '#/$defs/text'}}}\noverrides:\n  "

static void overrides_replace_at_their_path_alone(void **state)
{
    static const struct meaning cases[] = {
        {SHARED_TEXT "/a/t: {maxLength: 3}", "{\"a\":{\"t\":\"xxx\"}}", "{\"b\":{\"t\":\"xxx\"}}"},
        {SHARED_TEXT "/a/t: {maxLength: 3}", "{\"a\":{\"t\":\"xxx\"}}", "{\"a\":{\"t\":\"xxxx\"}}"},
        {SHARED_TEXT "/a/t: {maxLength: 3}", "{\"next\":{\"a\":{\"t\":\"xx\"}}}",
         "{\"next\":{\"a\":{\"t\":\"xxx\"}}}"},
        {SHARED_TEXT "/a/t: {maxLength: 3}\n  /b/t: {maxLength: 1}", "{\"a\":{\"t\":\"xxx\"},\"c\":\"xx\"}",
         "{\"b\":{\"t\":\"xx\"}}"},
        {SHARED_TEXT "/a: {required: [t]}", "{\"b\":{}}", "{\"a\":{}}"},
        {SHARED_TEXT "/a: {additionalProperties: {type: integer}}", "{\"a\":{\"t\":\"x\",\"u\":1}}",
         "{\"b\":{\"u\":1}}"},
        {SHARED_TEXT "/a: {nullable: true}", "{\"a\":null}", "{\"b\":null}"},
        {SHARED_TEXT "/a: {$ref: '#/$defs/text'}", "{\"a\":\"x\"}", "{\"a\":{}}"},
        {SHARED_TEXT "/c: {maxLength: 3}", "{\"c\":\"xxx\"}", "{\"c\":\"xxxx\"}"},
        {SHARED_TEXT "/c: {enum: [x]}", "{\"c\":null}", "{\"c\":\"y\"}"},
        {SHARED_TEXT "/c: {nullable: false}", "{\"c\":\"x\"}", "{\"c\":null}"},
        {SHARED_TEXT "/d/*: {maxLength: 3}", "{\"d\":[\"xxx\"]}", "{\"d\":[\"xxxx\"]}"},
        {SHARED_TEXT "/e/*: {maxLength: 3}", "{\"e\":{\"k\":\"xxx\"}}", "{\"c\":\"xxx\"}"},
        {SHARED_TEXT "'': {required: [c]}", "{\"c\":null,\"next\":{}}", "{}"},
        {"{tenon: 1, schema: {exclusiveMaximum: 1}, overrides: {'': {maximum: 2}}}", "2", "3"},
    };

    (void)state;
    expect_meanings(cases, COUNT_OF(cases));
}

static void overrides_keep_names(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, SHARED_TEXT "/a/t: {maxLength: 3, c_name: headline}", false);

    const struct member *members = fixture.entry->root->object.members.items;

    assert_string_equal(members[0].type->object.members.items[0].c_name, "headline");
    assert_string_equal(members[1].type->object.members.items[0].c_name, "t");
    assert_string_equal(members[0].type->c_name, "sample_a");
    assert_string_equal(members[1].type->c_name, "sample_box");
    close_fixture(&fixture);

    open_fixture(&fixture,
                 "{tenon: 1, overrides: {/a/t: {maximum: 3}}, schema: {type: object, properties: {a: {$ref: "
                 "'#/$defs/box'}},"
                 " $defs: {box: {type: object, properties: {t: {type: integer}}}}}}",
                 false);
    assert_string_equal(fixture.entry->root->object.members.items[0].type->c_name, "sample_box");
    close_fixture(&fixture);
}

static void faults_are_refused_by_name(void **state)
{
    static const struct complaint cases[] = {
        {"type: strnig", "invalid-value"},
        {"type: [string, null]", "invalid-value"},
        {"maxLength: -1", "invalid-value"},
        {"maxItems: '3'", "invalid-value"},
        {"multipleOf: 0", "invalid-value"},
        {"multipleOf: 1.0000000000000000000000000000000000000000000000000000000000000001", "invalid-value"},
        {"exclusiveMinimum: true", "invalid-value"},
        {"{type: object, required: a}", "invalid-value"},
        {"properties: {a: string}", "invalid-value"},
        {"{type: string, maxLength:20}", "misspelt-keyword"},
        {"anyOf: []", "invalid-value"},
        {"{$ref: '#/$defs/a', $defs: {a: {required: true}}}", "invalid-value"},
        {"{$ref: a, $defs: {a: {$id: a, $dynamicAnchor: n, items: {$dynamicRef: '#n'}}}}",
         "unsupported-keyword"},
        {"{enum: [1, .nan]}", "json-syntax"},
        {"{minimum: .inf}", "json-syntax"},
        {"{Invoice: {type: object, properties: {a: {}}}}", "not-a-schema"},
        {DRAFT(3) "extends: {type: string}\ntype: string", "unsupported-keyword"},
        {"$ref: '#/$defs/missing'", "unresolved-reference"},
        {"$ref: missing.json", "unresolved-reference"},
        {"$ref: 'https://example.invalid/a.json'", "remote-reference"},
        {"{$ref: a, $defs: {x: {$id: a, const: 1}, y: {$id: a, const: 2}}}", "ambiguous-reference"},
        {"$ref: '#'", "reference-cycle"},
        {"{anyOf: [{type: string}, {not: {$ref: '#'}}]}", "reference-cycle"},
        {"{name: a, strict: true, schema: {type: object}}", "not-a-schema"},
        {"{type: function, function: {name: a, parameters: {type: object}}}", "not-a-schema"},
        {"{name: a, description: b, input_schema: {type: object}}", "not-a-schema"},
        {"{name: a, type: object, parameters: {properties: {b: {}}}}", "not-a-schema"},
        {"{name: a, parameters: {}}", "not-a-schema"},
        {"[{name: a, inputSchema: {type: object}}]", "not-a-schema"},
        {DRAFT(7) "definitions: {a: {type: string}}", "not-a-schema"},
        {DRAFT(7) "definitions: {a: {}}", "not-a-schema"},
        {"{title: Lunch, total: 12}", "not-a-schema"},
        {"{format: date, total: 12, vendor: x}", "not-a-schema"},
        {"{name: a, schema: a.json}", "not-a-schema"},
        {"{tenon: 1}", "not-a-schema"},
        {"{tenon: 2, schema: {}}", "invalid-value"},
        {"{tenon: 1, schema: {}, limit: {}}", "unknown-key"},
        {"{tenon: 1, schema: {}, routes: [openai]}", "unknown-key"},
        {"{tenon: 1, schema: {}, limits: {max_depth: 1025}}", "invalid-value"},
        {"{tenon: 1, schema: {type: string, max_length: 3}}", "misspelt-keyword"},
        {SHARED_TEXT "/a/x: {maxLength: 3}", "unknown-path"},
        {SHARED_TEXT "a: {maxLength: 3}", "unknown-path"},
        {SHARED_TEXT "/a: {cname: b}", "unknown-key"},
        {SHARED_TEXT "/a: {c_name: 2b}", "invalid-value"},
    };

    (void)state;
    expect_complaints(cases, COUNT_OF(cases), false);
}

static void slips_are_refused_unless_open(void **state)
{
    static const struct complaint cases[] = {
        {"{type: string, maxlength: 3}", "misspelt-keyword"},
        {"{type: object, requried: [a]}", "misspelt-keyword"},
        {"{type: array, item: {type: string}}", "misspelt-keyword"},
        {"{items: {ref: '#/$defs/a'}}", "misspelt-keyword"},
        {"{type: integer, max: 3}", "misspelt-keyword"},
        {"{type: integer, exclusiveMin: 3}", "misspelt-keyword"},
        {"{type: object, additionalProperty: false}", "misspelt-keyword"},
        {"{type: object, property: {a: {}}}", "misspelt-keyword"},
        {"{type: integer, divisibleBy: 3}", "misspelt-keyword"},
        {"{type: string, format: datetime}", "misspelt-format"},
        {"{type: string, then: false}", "misplaced-keyword"},
        {"{type: array, maxContains: 1}", "misplaced-keyword"},
        {"{prefixItems: [{}], additionalItems: false}", "misplaced-keyword"},
        {"{type: array, format: email}", "misplaced-keyword"},
        {"{type: object, descriminator: kind}", "misspelt-keyword"},
        {"{type: array, maxLength: 3}", "misplaced-keyword"},
        {"{type: [string, 'null'], maximum: 3}", "misplaced-keyword"},
        {"{type: array, properties: {a: {}}}", "misplaced-keyword"},
        {"{type: object, name: {type: string}}", "misplaced-keyword"},
        {"{title: Anything, description: at all}", "only-annotations"},
        {"{Invoice: {type: object, properties: {a: {}}}}", "not-a-schema"},
    };

    (void)state;
    expect_complaints(cases, COUNT_OF(cases), false);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture fixture;

        open_fixture(&fixture, cases[i].definition, true);
        close_fixture(&fixture);
    }
}

static void open_reads_by_the_letter(void **state)
{
    static const char *const cases[][2] = {
        {DRAFT(7) "$ref: '#/definitions/n'\nmaximum: 1\ndefinitions: {n: {type: integer}}", "2"},
        {"{type: object, properties: {}}", "{\"a\":1}"},
        {"{type: string, format: url}", "\"a b\""},
    };

    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct fixture fixture;

        open_fixture(&fixture, cases[i][0], true);
        expect_accepted(&fixture, cases[i][1]);
        close_fixture(&fixture);
    }
}

static void what_is_harmless_loads(void **state)
{
    static const struct complaint cases[] = {
        {"{$ref: '#/$defs/a', type: object, items: {type: string}, $defs: {a: {properties: {b: {}}}}}",
         "ignored-keyword"},
        {"{type: string, descripton: a}", "misspelt-keyword"},
        {"{type: string, when: always, href: /a}", "misspelt-keyword"},
        {"{type: string, format: ulid}", "unknown-format"},
        {"{type: string, _format: a, x-maxLength: 1}", NULL},
        {"{tenon: 1, schema: {type: array, _uniqueItems: true}, overrides: {'': {x-note: a}}}", NULL},
        {"{type: string, required: [], minItems: 0, uniqueItems: false}", NULL},
        {"{type: number, default: .inf}", "ignored-keyword"},
        {"{type: string, colour: red}", "unknown-keyword"},
        {"{type: string, format: phone}", "unknown-format"},
        {"{enum: [a], nullable: true}", "nullable-enum"},
        {"{$schema: mine, type: string}", "unknown-draft"},
        {"{type: integer, format: uint8, x-unit: m, $comment: a, example: 1}", NULL},
        {"{}", NULL},
        {"true", NULL},
    };

    (void)state;
    expect_complaints(cases, COUNT_OF(cases), true);
}

static void several_errors_come_out_in_a_run(void **state)
{
    struct fixture fixture;

    (void)state;
    try_fixture(&fixture, "properties: {a: {type: text}, b: {minimum: x}, c: {$ref: '#/nowhere'}}", false);
    assert_int_equal(fixture.diagnostics.error_count, 3);
    close_fixture(&fixture);
}

static bool loads_chain(int length, const char *before, const char *after)
{
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct text text = text_new(&arena);

    text_add(&text, "{\"$ref\":\"#/$defs/0\",\"$defs\":{");
    for (int i = 0; i < length; i++)
        text_printf(&text, "\"%d\":%s{\"$ref\":\"#/$defs/%d\"}%s,", i, before, i + 1, after);
    text_printf(&text, "\"%d\":true}}", length);

    bool loads = load_definition_text(&diagnostics, &(struct source){"chain.json", text_string(&text)},
                                      &(struct load_options){0}) != NULL;

    if (!loads)
        assert_string_equal(diagnostics.list.items[0].name, "reference-chain");
    arena_free(&arena);
    return loads;
}

static void long_chains_take_no_stack(void **state)
{
    (void)state;
    assert_true(loads_chain(255, "", ""));
    assert_false(loads_chain(256, "", ""));
    assert_true(loads_chain(30000, "{\"items\":", "}"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(older_spellings_hold),
        cmocka_unit_test(references_find_their_targets),
        cmocka_unit_test(overrides_replace_at_their_path_alone),
        cmocka_unit_test(overrides_keep_names),
        cmocka_unit_test(faults_are_refused_by_name),
        cmocka_unit_test(slips_are_refused_unless_open),
        cmocka_unit_test(open_reads_by_the_letter),
        cmocka_unit_test(what_is_harmless_loads),
        cmocka_unit_test(several_errors_come_out_in_a_run),
        cmocka_unit_test(long_chains_take_no_stack),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

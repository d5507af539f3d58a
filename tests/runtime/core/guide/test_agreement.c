/* Seeded answers, right and wrong and in every route's shape, on which a stream must agree with the parser.
 */
#include "runtime/core/guide/oracle.h"
#include "support/documents.h"
#include "support/fixture.h"
#include "support/test.h"
#include "support/texts.h"

enum {
    DRAWS = 400
};

static void check_definition(struct fixture *fixture, size_t draws)
{
    static const struct tenon_evidence shown[] = {{.id = "b"}, {.id = "a"}, {.id = "ab"}};
    static const struct tenon_manifest manifest = {.entries = shown, .count = COUNT_OF(shown)};
    const struct tenon_definition *definition = fixture->entry->parser;
    size_t accepted = 0, stopped = 0, compared = 0;
    uint64_t random = 17;

    for (size_t i = 0; i < draws; i++) {
        struct arena arena = {0};
        struct tenon_parser options = {.route = (enum tenon_route)random_below(&random, TENON_ROUTE_COUNT),
                                       .evidence = &manifest,
                                       .max_text_bytes = random_below(&random, 8) ? 0 : 12,
                                       .max_output_bytes = random_below(&random, 16) ? 0 : 100};
        struct tenon_string json =
            draw_document(&arena, &random, definition->root, tenon_route_shapes(options.route));
        struct stream_findings found;

        if (random_below(&random, 4) == 0)
            json = mutate_document(&arena, &random, json);
        found = check_stream(&arena, definition, &options, json, &random);
        if (found.failure)
            fail_msg("route %d: not so that %s\n%s", options.route, found.failure, json.data);
        accepted += found.is_accepted;
        stopped += found.has_stopped;
        compared += found.finished_count && found.piece_count;
        arena_free(&arena);
    }
    if (!accepted || !stopped || !compared)
        fail_msg("%zu accepted, %zu stopped, %zu compared", accepted, stopped, compared);
    close_fixture(fixture);
}

static void check_text(const char *definition, bool open)
{
    struct fixture fixture;

    open_fixture(&fixture, definition, open);
    check_definition(&fixture, DRAWS);
}

static void the_lanes_definitions_agree(void **state)
{
    static const char *const paths[] = {"tests/runtime/core/lane/lane_mixed.yaml",
                                        "tests/runtime/core/lane/lane_guarded.yaml",
                                        "tests/runtime/core/lane/lane_lists.yaml"};
    struct arena arena = {0};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        check_text(text_of_file(&arena, paths[i]), false);
    arena_free(&arena);
}

static void unions_that_overlap_agree(void **state)
{
    static const char tree[] =
        "$ref: '#/$defs/nodes'\n"
        "$defs:\n"
        "  node:\n"
        "    anyOf:\n"
        "    - {type: object, required: [a], properties: {k: {$ref: '#/$defs/nodes'}, a: {type: string, "
        "maxLength: 3}}}\n"
        "    - {type: object, required: [b], properties: {k: {$ref: '#/$defs/nodes'}, b: {enum: [x, xy, "
        "3]}}}\n"
        "    - {type: object, required: [t], properties: {t: {const: u}, a: {type: [integer, 'null']}}}\n"
        "    - {type: string, pattern: '^a+b?$'}\n"
        "    - {type: string, maxLength: 2}\n"
        "  nodes: {type: array, maxItems: 2, items: {$ref: '#/$defs/node'}}\n";

    (void)state;
    check_text(tree, false);
    check_text(tree, true);
}

static void maps_tuples_and_defaults_agree(void **state)
{
    (void)state;
    check_text("type: object\n"
               "properties:\n"
               "  by_pattern: {type: object, patternProperties: {'^a': {type: string, maxLength: 4}, '^b': "
               "{type: array, items: {type: boolean}}},\n"
               "               additionalProperties: {type: [integer, 'null']}}\n"
               "  named: {type: object, propertyNames: {maxLength: 30}, maxProperties: 2, "
               "additionalProperties: {type: object, properties: {x: {type: number}}}}\n"
               "  tuple: {type: array, prefixItems: [{type: string, maxLength: 5}, {type: [boolean, "
               "'null']}], items: {type: integer}}\n"
               "  label: {type: string, maxLength: 9, default: none}\n"
               "  raw: {}\n"
               "  unlike: {type: object, properties: {p: {type: boolean}, q: {type: boolean}}, not: "
               "{required: [p, q]}}\n",
               false);
}

/* A spill, a filler, an alias beside an assertion, and a record that is a map once it is out of its shape. */
static void the_rarer_shapes_agree(void **state)
{
    (void)state;
    check_text("type: object\n"
               "properties:\n"
               "  a b: {type: object, minProperties: 2, properties: {x: {type: boolean}},\n"
               "        additionalProperties: {type: array, items: {type: string, maxLength: 3}}}\n"
               "  empty: {type: object, properties: {}, additionalProperties: false}\n"
               "  either:\n"
               "    anyOf: [{type: object, additionalProperties: {type: boolean}},\n"
               "            {type: object, properties: {a: {type: boolean}}}, {type: array, items: {type: "
               "boolean}}]\n"
               "not: {required: [a b, empty, either]}\n",
               false);
}

/* One record has more members than a word has bits, and one union more branches than a level has readings. */
static void wide_records_and_unions_agree(void **state)
{
    struct arena arena = {0};
    struct text text = text_new(&arena);
    struct fixture fixture;

    (void)state;
    text_add(&text, "type: object\nproperties:\n");
    for (int i = 0; i < 70; i++)
        text_printf(&text, "  m%d: {type: boolean}\n", i);
    text_add(&text, "  choice:\n    anyOf:\n");
    for (int i = 0; i < 70; i++)
        text_printf(
            &text, "    - {type: object, required: [t], properties: {t: {const: t%d}, v: {type: boolean}}}\n",
            i);
    open_fixture(&fixture, text.data, false);
    check_definition(&fixture, DRAWS / 4);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lanes_definitions_agree),    cmocka_unit_test(unions_that_overlap_agree),
        cmocka_unit_test(maps_tuples_and_defaults_agree), cmocka_unit_test(the_rarer_shapes_agree),
        cmocka_unit_test(wide_records_and_unions_agree),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

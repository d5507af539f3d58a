/* A definition points at no more code than it needs, and judges as one that points at it all. */
#include <string.h>

#include "support/documents.h"
#include "support/fixture.h"
#include "support/test.h"
#include "tenon/gen/readers.h"

#define RECORD(members) "{type: object, properties: {" members "}}"
#define STEP                                                                             \
    "{type: object, required: [room], properties: {room: {type: string, maxLength: 4}, " \
    "level: {type: integer, maximum: 9, default: 1}, gain: {type: [number, 'null'], multipleOf: 0.5}}}"

static const struct {
    const char *schema;
    const struct tenon_reshaper *reshaper;
} picks[] = {
    {RECORD("on: {type: boolean}, kind: {enum: [a, b]}, steps: {type: array, maxItems: 3, items: " STEP "}"),
     NULL},
    {"{$ref: '#/$defs/n', $defs: {n: " RECORD("next: {$ref: '#/$defs/n'}, none: {type: 'null'}") "}}", NULL},
    {"{type: boolean}", &tenon_unwrapping_reshaper},
    {"{type: array, items: " STEP "}", &tenon_unwrapping_reshaper},
    {"{type: [array, 'null'], prefixItems: [{type: string, pattern: '^a'}, " STEP "], items: false}",
     &tenon_unwrapping_reshaper},
    {RECORD("'a b': {type: boolean}"), &tenon_full_reshaper},
    {RECORD("inner: {type: object, properties: {}}"), &tenon_full_reshaper},
    {RECORD("map: {type: object, additionalProperties: {type: boolean}}"), &tenon_full_reshaper},
    {RECORD("either: {type: [string, integer]}"), &tenon_full_reshaper},
};

static void a_definition_points_at_what_it_needs(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(picks); i++) {
        struct fixture fixture;

        open_fixture(&fixture, picks[i].schema, false);

        const struct tenon_definition *parser = fixture.entry->parser;

        if (parser->reshaper != picks[i].reshaper)
            fail_msg("%s has another reshaper", picks[i].schema);
        assert_int_equal(parser->second_attempt != NULL, parser->reshaper == &tenon_full_reshaper);
        assert_null(parser->vet_defaults);
        assert_null(parser->rule_runner);
        close_fixture(&fixture);
    }
}

/* Rewriting stops at the first repeated key, and minds depth later, so then only the status is told. */
static const char *verdict_of(struct arena *arena, const struct tenon_definition *definition,
                              enum tenon_route route, struct tenon_string json)
{
    static char written[1 << 16];
    void *value = arena_alloc(arena, 1, definition->size);
    struct text verdict = text_new(arena);
    struct tenon_parser parser = {.route = route};
    size_t size;

    if (parse_growing(arena, definition, &parser, json, value) == TENON_ACCEPTED) {
        assert_int_equal(tenon_write(definition->root, value, written, sizeof written, &size), TENON_WRITTEN);
        return arena_printf(arena, "accepted %s", written);
    }
    for (size_t i = 0; i < parser.violation_count; i++) {
        const struct tenon_violation *found = &parser.violations[i];

        if (strcmp(found->keyword, "duplicate_key") == 0 || strcmp(found->keyword, "max_depth") == 0)
            return "rejected";
        text_printf(&verdict, "%s %s at %zu: %s\n", found->path, found->code, found->offset, found->message);
    }
    return verdict.data;
}

static void less_code_gives_the_same_verdicts(void **state)
{
    uint64_t random = 3;

    (void)state;
    for (size_t i = 0; picks[i].reshaper != &tenon_full_reshaper; i++) {
        struct fixture fixture;
        size_t accepted = 0;

        open_fixture(&fixture, picks[i].schema, false);

        const struct tenon_definition *least = fixture.entry->parser,
                                      all = parser_of_type(fixture.entry, fixture.entry->root);

        for (size_t j = 0; j < 3000; j++) {
            struct arena arena = {0};
            enum tenon_route route = (enum tenon_route)(j % TENON_ROUTE_COUNT);
            struct tenon_string drawn =
                draw_document(&arena, &random, least->root, tenon_route_shapes(route));
            struct tenon_string json = j % 4 ? drawn : mutate_document(&arena, &random, drawn);
            const char *verdict = verdict_of(&arena, least, route, json),
                       *expected = verdict_of(&arena, &all, route, json);

            if (strcmp(verdict, expected) != 0)
                fail_msg("%s on route %d gives\n%s\nand not\n%s", json.data, route, verdict, expected);
            accepted += strncmp(verdict, "accepted", strlen("accepted")) == 0;
            arena_free(&arena);
        }
        assert_in_range(accepted, 100, 2900);
        close_fixture(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_definition_points_at_what_it_needs),
        cmocka_unit_test(less_code_gives_the_same_verdicts),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

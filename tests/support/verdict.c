#include "support/verdict.h"

#include <string.h>

void assert_violations(const struct tenon_parser *parser, const char *expected)
{
    struct arena arena = {0};
    struct text found = text_new(&arena);

    for (size_t i = 0; i < parser->violation_count; i++)
        text_printf(&found, "%s%s %s %s", i ? "; " : "", tenon_stage_name(parser->violations[i].stage),
                    *parser->violations[i].path ? parser->violations[i].path : "''",
                    parser->violations[i].code);
    assert_string_equal(found.data, expected);
    arena_free(&arena);
}

enum tenon_status judge_by_rules(struct fixture *fixture, const char *json)
{
    const struct tenon_definition *definition = fixture->entry->parser;
    struct tenon_parser terms = fixture->parser;
    size_t capacity = tenon_memory_bound(definition, strlen(json)) + TENON_MEMORY_FOR_ALL_VIOLATIONS;

    tenon_parser_init(&fixture->parser, arena_alloc(&fixture->arena, capacity, 1), capacity);
    fixture->parser.route = terms.route;
    fixture->parser.max_text_bytes = terms.max_text_bytes;
    fixture->parser.evidence = terms.evidence;
    fixture->parser.settings = terms.settings;
    fixture->value = arena_alloc(&fixture->arena, definition->size, 1);
    return tenon_parse(definition, &fixture->parser, json, strlen(json), fixture->value);
}

void assert_verdict(struct fixture *fixture, const char *json, const char *expected)
{
    enum tenon_status status = judge_by_rules(fixture, json);

    assert_violations(&fixture->parser, expected);
    assert_int_equal(status, *expected ? TENON_REJECTED : TENON_ACCEPTED);
}

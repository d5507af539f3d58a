/* An answer that is read where it stands gets the verdict and the value of its canonical text. */
#include "engine/reshape.h"
#include "support/documents.h"
#include "support/quoting.h"
#include "json/syntax.h"

enum {
    DOCUMENTS = 1500,
    MEMORY_SIZE = 1 << 20
};

#define COUNT "{'type':'integer','minimum':0,'maximum':200}"
#define RECORD "{'type':'object','properties':{'a':" COUNT ",'b':{'type':'boolean','default':true}}}"
#define MAP(schema) "{'type':'object','additionalProperties':" schema "}"
#define LIST_OF(schema) "{'type':'array','items':" schema "}"
#define TAGGED(tag, schema) \
    "{'type':'object','required':['op'],'properties':{'x':" schema ",'op':{'const':'" tag "'}}}"

static const char *const schemas[] = {
    LIST_OF(MAP(RECORD)),
    "{'type':'object','properties':{'$a':" RECORD ",'b c':" MAP(COUNT) ",'n':{'$ref':'#'}}}",
    "{'type':'object','properties':{'e':{'type':'object','additionalProperties':false},'r':{'type':'object'}}"
    "}",
    "{'type':'object','minProperties':2,'properties':{'a':" RECORD "},'additionalProperties':" RECORD "}",
    LIST_OF("{'type':['object','null'],'maxProperties':2,'additionalProperties':" COUNT "}"),
    LIST_OF("{'oneOf':[" TAGGED("a", RECORD) "," TAGGED("b", MAP(COUNT)) "," LIST_OF(RECORD) "]}"),
    LIST_OF("{'anyOf':[" MAP(RECORD) "," RECORD "," LIST_OF(RECORD) ",{'type':'string'}]}"),
    MAP("{'type':'array','uniqueItems':true,'items':" RECORD "}"),
    MAP("{'type':'array','uniqueItems':true,'items':{'type':'number'}}"),
    LIST_OF("{'type':'object','dependentRequired':{'a':['m']},'properties':{'a':" COUNT
            ",'m':" MAP("{'type':'string'}") "}}"),
    LIST_OF("{'type':'object','propertyNames':{'maxLength':40},'additionalProperties':" RECORD "}"),
};

static const enum tenon_route routes[] = {TENON_ROUTE_OPENAI_CHAT, TENON_ROUTE_ANTHROPIC_TOOL,
                                          TENON_ROUTE_GEMINI};

static struct tenon_parser fresh_parser(enum tenon_route route)
{
    static uint64_t memory[MEMORY_SIZE / sizeof(uint64_t)];
    struct tenon_parser parser;

    tenon_parser_init(&parser, memory, sizeof memory);
    parser.route = route;
    return parser;
}

static const char *describe_violations(struct arena *arena, const struct tenon_parser *parser)
{
    struct text text = text_new(arena);

    for (size_t i = 0; i < parser->violation_count; i++)
        text_printf(&text, "%s at %zu: %s\n", parser->violations[i].path, parser->violations[i].offset,
                    parser->violations[i].message);
    return text.data;
}

/* The violations, or the value as it is written back, which starts with "accepted". */
static const char *describe_parse(struct arena *arena, const struct tenon_definition *definition,
                                  enum tenon_route route, struct tenon_string json)
{
    static char written[MEMORY_SIZE];
    struct tenon_parser parser = fresh_parser(route);
    void *value = arena_alloc(arena, 1, definition->size);
    size_t size;

    if (tenon_parse(definition, &parser, json.data, json.size, value) != TENON_ACCEPTED)
        return describe_violations(arena, &parser);
    assert_int_equal(tenon_write(definition->root, value, written, sizeof written, &size), TENON_WRITTEN);
    return arena_printf(arena, "accepted %s", written);
}

static const char *describe_rewritten(struct arena *arena, const struct tenon_definition *definition,
                                      enum tenon_route route, struct tenon_string json)
{
    struct tenon_parser parser = fresh_parser(route);
    struct tenon_judgement judgement = {.definition = definition,
                                        .parser = &parser,
                                        .memory = {parser.memory, parser.memory + parser.capacity},
                                        .work = {.budget = TENON_LEAST_WORK}};
    char *canonical = arena_alloc(arena, json.size, 1);

    if (!tenon_reshape(&judgement, json.data, json.size, canonical))
        return describe_violations(arena, &parser);
    return describe_parse(arena, definition, TENON_ROUTE_NONE, (struct tenon_string){canonical, json.size});
}

/* Returns whether it was accepted. */
static bool compare_readings(struct arena *arena, const struct tenon_definition *definition,
                             enum tenon_route route, struct tenon_string json)
{
    const char *in_place = describe_parse(arena, definition, route, json);

    if (tenon_is_json((struct tenon_json){json.data, json.size}, definition->max_depth)) {
        const char *rewritten = describe_rewritten(arena, definition, route, json);

        if (strcmp(in_place, rewritten) != 0)
            fail_msg("%s on %s gives\n%s\nand not\n%s", json.data, tenon_route_name(route), in_place,
                     rewritten);
    }
    return strncmp(in_place, "accepted", 8) == 0;
}

static void both_readings_agree(void **state)
{
    uint64_t random = 5;

    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        const struct tenon_definition *definition = define(*state, schemas[i])->parser;
        size_t accepted = 0;

        for (size_t j = 0; j < DOCUMENTS; j++) {
            struct arena arena = {0};
            enum tenon_route route = routes[j % COUNT_OF(routes)];
            struct tenon_string json =
                draw_document(&arena, &random, definition->root, tenon_route_shapes(route));

            accepted += compare_readings(&arena, definition, route,
                                         j % 4 ? json : mutate_document(&arena, &random, json));
            arena_free(&arena);
        }
        assert_in_range(accepted, DOCUMENTS / 16, DOCUMENTS * 7 / 8);
    }
}

/* Rewriting the whole would need the payload's size once more. */
static void only_what_is_read_again_takes_memory(void **state)
{
    struct routes_test *test = *state;
    const struct tenon_definition *definition =
        define(test, MAP("{'type':'object','properties':{'r':{'type':'object'},'a':" COUNT "}}"))->parser;
    const char *json = json_of(
        &test->texts,
        arena_printf(&test->texts,
                     "{'value':[{'key':'k',%*s'value':{'a':null,'r':[{'key':'l','value':1}]}}]}", 9000, ""));
    struct tenon_parser parser = fresh_parser(TENON_ROUTE_OPENAI_CHAT);

    parser.capacity = TENON_MEMORY_FOR(strlen(json), 1000);
    assert_int_equal(
        tenon_parse(definition, &parser, json, strlen(json), arena_alloc(&test->texts, 1, definition->size)),
        TENON_ACCEPTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(both_readings_agree),
        ROUTES_TEST(only_what_is_read_again_takes_memory),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

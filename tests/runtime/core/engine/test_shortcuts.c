/* The engine's shortcuts change no verdict and no value. Each test compares them with a way round them. */
#include "support/documents.h"
#include "support/quoting.h"
#include "tenon/gen/normal.h"
#include "json/syntax.h"

enum {
    DOCUMENTS = 1200,
    MEMORY_SIZE = 1 << 20
};

#define COUNT "{'type':'integer','minimum':-5,'maximum':200}"
#define FLAT                                                                                \
    "{'type':'object','required':['id','n','x','on','kind'],'properties':{"                 \
    "'id':{'type':'string','maxLength':9},'n':" COUNT ",'x':{'type':'number','minimum':0}," \
    "'on':{'type':'boolean'},'kind':{'enum':['left','lift','right','a value of more than 16 bytes']}}}"
#define NEEDS(key, rest) \
    "{'type':'object','required':['" key "'],'properties':{'" key "':" COUNT ",'s':" COUNT "}" rest "}"
#define OPEN ",'additionalProperties':true"
#define LIST_OF(schema) "{'type':'array','maxItems':3,'items':" schema "}"

static const char *const schemas[] = {
    LIST_OF(FLAT),
    "{'type':'object','required':['a'],'properties':{'a':" FLAT ",'b':{'type':['integer','null']},"
    "'c':{'type':'string','default':'x'},'r':{},'next':{'$ref':'#'}}" OPEN "}",
    "{'type':'object','required':['a\\\\n','b'],'properties':{'a\\\\n':" COUNT ",'b':" COUNT ",'a\\n':" COUNT
    "}}",
    "{'type':'object','additionalProperties':{'type':'array','uniqueItems':true,'items':{'type':'number'}}}",
    "{'type':'array','uniqueItems':true,'items':{'type':'object','properties':{'b':{'type':'boolean','"
    "default':true}}}}",
    LIST_OF("{'oneOf':[" NEEDS("a", OPEN) "," NEEDS("b", OPEN) "," NEEDS("t", OPEN) "," NEEDS("c", "") "]}"),
    LIST_OF("{'type':'object','properties':{'a':" COUNT ",'b':" COUNT ",'c':" COUNT
            "},'oneOf':[{'required':['a']},"
            "{'required':['b','c']},{'properties':{'c':true},'additionalProperties':false}]}"),
    LIST_OF("{'oneOf':[{'type':'object','required':['op'],'properties':{'op':{'const':'a'},'x':" COUNT "}},"
            "{'type':'object','required':['op'],'properties':{'op':{'const':'b'}}}]}"),
};

struct outcome {
    const char *violations;     /* "" if it was accepted */
    struct tenon_string normal; /* of the value, if it was stored */
};

static struct outcome parse(struct arena *arena, const struct tenon_definition *definition,
                            struct tenon_string json)
{
    static uint64_t memory[MEMORY_SIZE / sizeof(uint64_t)];
    static char written[MEMORY_SIZE];
    struct tenon_memory room = {(unsigned char *)memory, (unsigned char *)memory + sizeof memory};
    struct text violations = text_new(arena);
    struct tenon_string normal = {"", 0};
    void *value = arena_alloc(arena, 1, definition->size + 1);
    struct tenon_parser parser;
    size_t size;

    tenon_parser_init(&parser, memory, sizeof memory);
    if (tenon_parse(definition, &parser, json.data, json.size, value) != TENON_ACCEPTED) {
        assert_int_not_equal(parser.violation_count, 0);
        for (size_t i = 0; i < parser.violation_count; i++)
            text_printf(&violations, "%s: %s\n", parser.violations[i].path, parser.violations[i].message);
    } else if (definition->size) {
        assert_int_equal(tenon_write(definition->root, value, written, sizeof written, &size), TENON_WRITTEN);
        assert_true(tenon_normalize(&room, written, size, &normal));
    }
    normal.data = memcpy(arena_alloc(arena, normal.size + 1, 1), normal.data, normal.size);
    return (struct outcome){violations.data, normal};
}

/* The same value, with an escape in every string and an exponent on every number. Other text stays. */
static struct tenon_string respell(struct arena *arena, struct tenon_string json)
{
    struct text text = text_new(arena);

    if (!tenon_is_json((struct tenon_json){json.data, json.size}, 64))
        return json;
    for (const char *at = json.data, *end; *at; at = end) {
        bool is_number = *at == '-' || tenon_is_digit(*at);

        end = at + (is_number ? strspn(at, "-+.eE0123456789") : 1);
        if (*at == '"') {
            while (*end != '"')
                end += *end == '\\' ? 2 : 1;
            end++;
        }
        if (*at == '"' && at[1] >= 'a' && at[1] <= 'z') {
            text_printf(&text, "\"\\u%04x", (unsigned)at[1]);
            at += 2;
        }
        text_append(&text, at, (size_t)(end - at));
        if (is_number && strcspn(at, "eE") >= (size_t)(end - at))
            text_add(&text, "e0");
    }
    return text_string(&text);
}

typedef struct outcome detour(struct arena *arena, struct tenon_definition definition,
                              struct tenon_string json);

static void expect_agreement(struct routes_test *test, detour *take_detour)
{
    uint64_t random = 3;

    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        const struct tenon_definition *definition = define(test, schemas[i])->parser;
        size_t accepted = 0;

        for (size_t j = 0; j < DOCUMENTS; j++) {
            struct arena arena = {0};
            struct tenon_string drawn = draw_document(&arena, &random, definition->root, 0);
            struct tenon_string json = j % 4 ? drawn : mutate_document(&arena, &random, drawn);
            struct outcome usual = parse(&arena, definition, json),
                           other = take_detour(&arena, *definition, json);

            if (strcmp(usual.violations, other.violations) != 0 ||
                (other.normal.size && !string_equal(usual.normal, other.normal)))
                fail_msg("%s gives\n%s\nand not\n%s", json.data, usual.violations, other.violations);
            accepted += !*usual.violations;
            arena_free(&arena);
        }
        assert_in_range(accepted, DOCUMENTS / 16, DOCUMENTS * 7 / 8);
    }
}

static struct outcome parse_respelt(struct arena *arena, struct tenon_definition definition,
                                    struct tenon_string json)
{
    return parse(arena, &definition, respell(arena, json));
}

/* No key that has an escape is taken by a shortcut, or rules out an alternative. */
static void the_general_code_agrees(void **state)
{
    expect_agreement(*state, parse_respelt);
}

static struct outcome parse_storing_nothing(struct arena *arena, struct tenon_definition definition,
                                            struct tenon_string json)
{
    definition.size = 0;
    return parse(arena, &definition, json);
}

static void a_verdict_alone_agrees(void **state)
{
    expect_agreement(*state, parse_storing_nothing);
}

static void a_second_match_is_found_wherever_it_stands(void **state)
{
    struct routes_test *test = *state;

    define(test, "{'oneOf':[" NEEDS("a", OPEN) "," NEEDS("b", OPEN) "," NEEDS("c", OPEN) "]}");
    expect_accepted(&test->fixture, "{\"c\":1}");
    expect_accepted(&test->fixture, "{\"a\":\"no count\",\"c\":1}");
    expect_accepted(&test->fixture, "{\"a\":1,\"c\":\"no count\"}");
    expect_rejected(&test->fixture, "{\"a\":1,\"b\":1}");
    expect_rejected(&test->fixture, "{\"a\":1,\"b\":\"no count\",\"c\":1}");
    expect_rejected(&test->fixture, "{\"a\":\"no count\",\"b\":1,\"c\":1}");
    expect_rejected(&test->fixture, "{\"d\":1}");
}

static void raw_json_keeps_its_limits(void **state)
{
    struct routes_test *test = *state;

    define(test, "{'type':'object','properties':{'r':{}}}");
    expect_accepted(&test->fixture, "{\"r\":[{\"aba\":\"\\n\",\"aca\":{\"aba\":1}}]}");
    expect_violation(&test->fixture, "{\"r\":[{\"a\":1,\"b\":{},\"a\":2}]}", TENON_STAGE_STRUCTURE, "/r/0/a",
                     "schema_mismatch");
    expect_violation(&test->fixture, "{\"r\":{\"a\":1,\"\\u0061\":2}}", TENON_STAGE_STRUCTURE, "/r/a",
                     "schema_mismatch");
    expect_violation(&test->fixture, "{\"r\":[\"\\n\\u0000\"]}", TENON_STAGE_STRUCTURE, "/r/0",
                     "schema_mismatch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROUTES_TEST(the_general_code_agrees),
        ROUTES_TEST(a_verdict_alone_agrees),
        ROUTES_TEST(a_second_match_is_found_wherever_it_stands),
        ROUTES_TEST(raw_json_keeps_its_limits),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

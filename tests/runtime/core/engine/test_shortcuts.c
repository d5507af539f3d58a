/* The engine's shortcuts change no verdict and no value. Each test compares them with a way round them. */
#include "fuzz/portrait.h"
#include "support/documents.h"
#include "support/quoting.h"
#include "tenon/gen/normal.h"
#include "tenon/gen/scan.h"
#include "tools/validate/bulk.h"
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
    "{'type':'array','minItems':2,'items':{'type':'object','properties':{'prose':{'type':'string','maxLength'"
    ":300},"
    "'a':{'type':'string'},'b':{'type':'string'},'list':" LIST_OF(NEEDS("a", "")) "}}}",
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
    "{'type':'object','properties':{'':{'type':'string'},'seven_7':{'type':['string','null'],'default':'x'},"
    "'eight__8':{'const':'eight__8'},'a key of more than 24 bytes':{'type':['string','null']},"
    "'a key of MORE than 24 bytes':{'enum':['','ends alike: 1 ends alike','ends alike: 2 ends alike']},"
    "'in':{'type':'object','properties':{'s':{'type':'string'},'r':{'not':{'const':1}}}}}}",
    LIST_OF("{'anyOf':[{'type':'string'}," LIST_OF("{}") ",{'type':'object','minProperties':1}]}"),
    "{'type':'object','maxProperties':3,'properties':{'bytes':" LIST_OF(COUNT) ",'flags':" LIST_OF(
        "{'type':'boolean'}") ","
                              "'texts':{'type':'array','minItems':1,'items':{'type':'string','maxLength':4}}}"
                              "}",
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

static void set_shortcuts(const struct model *model, const struct tenon_type *from)
{
    for (size_t i = 0; i < model->types.count; i++) {
        struct tenon_type *type = (struct tenon_type *)&model->descriptors[i];

        type->shortcut = from ? from[i].shortcut : 0;
        type->table = from ? from[i].table : NULL;
    }
}

/* Every violation with its offset, or every byte of the value that a caller can read. */
static const char *portray(struct arena *arena, const struct entry *entry, enum tenon_route route,
                           struct tenon_string json)
{
    void *value = arena_alloc(arena, 1, entry->parser->size);
    struct tenon_parser parser = {.route = route};
    struct text portrait = text_new(arena);

    if (parse_growing(arena, entry->parser, &parser, json, value) == TENON_ACCEPTED)
        add_portrait(&portrait, entry->parser->root, value);
    for (const struct tenon_violation *each = parser.violations; parser.violation_count--; each++)
        text_printf(&portrait, "\n%s at %zu: %s", each->path, each->offset, each->message);
    return portrait.data;
}

static void expect_same_without_tables(const struct entry *entry, uint64_t *random, size_t documents)
{
    const struct model *model = entry->model;
    const struct tenon_type *whole =
        arena_copy(entry->arena, model->descriptors, model->types.count * sizeof *whole);

    for (size_t i = 0; i < documents; i++) {
        struct arena arena = {0};
        enum tenon_route route = i % 3 ? TENON_ROUTE_NONE : TENON_ROUTE_OPENAI_CHAT;
        struct tenon_string drawn =
            draw_document(&arena, random, entry->parser->root, tenon_route_shapes(route));
        struct tenon_string json = i % 4 ? drawn : mutate_document(&arena, random, drawn);
        const char *usual = portray(&arena, entry, route, json), *other;

        set_shortcuts(model, NULL);
        other = portray(&arena, entry, route, json);
        set_shortcuts(model, whole);
        if (strcmp(usual, other) != 0)
            fail_msg("%s gives\n%s\nand not\n%s", json.data, usual, other);
        arena_free(&arena);
    }
}

/* As a source that is built for size has them. */
static void descriptors_without_shortcuts_agree(void **state)
{
    uint64_t random = 5;

    for (size_t i = 0; i < COUNT_OF(schemas); i++)
        expect_same_without_tables(define(*state, schemas[i]), &random, DOCUMENTS);
}

/* The first so many members are required. Those that follow are strings, every second one with a default. */
static const char *wide_record(struct arena *arena, size_t required_count, size_t count)
{
    struct text text = text_new(arena);

    text_add(&text, "{'type':'object','required':[");
    for (size_t i = 0; i < required_count; i++)
        text_printf(&text, "%s'm%zu'", i ? "," : "", i);
    text_add(&text, "],'properties':{");
    for (size_t i = 0; i < count; i++)
        text_printf(&text, "%s'm%zu':{'type':%s}", i ? "," : "", i,
                    i < required_count ? "'boolean'"
                    : i % 2            ? "'string'"
                                       : "'string','default':'x'");
    text_add(&text, "}}");
    return text.data;
}

static void records_agree_round_every_64_members(void **state)
{
    static const size_t counts[][2] = {{60, 63}, {62, 64}, {64, 64},   {64, 65},
                                       {2, 70},  {65, 65}, {126, 128}, {128, 130}};
    struct routes_test *test = *state;
    uint64_t random = 7;

    for (size_t i = 0; i < COUNT_OF(counts); i++)
        expect_same_without_tables(define(test, wide_record(&test->texts, counts[i][0], counts[i][1])),
                                   &random, 150);
}

/* Drawn documents seldom get so far without a slip, and seldom stop just there. */
static void a_wide_record_needs_all_its_members(void **state)
{
    struct routes_test *test = *state;
    struct text text = text_new(&test->texts);

    define(test, wide_record(&test->texts, 130, 130));
    for (size_t i = 0; i < 130; i++) {
        const char *key = arena_printf(&test->texts, "m%zu", i);

        if (i)
            expect_violation(&test->fixture, arena_printf(&test->texts, "%s}", text.data),
                             TENON_STAGE_STRUCTURE, arena_printf(&test->texts, "/%s", key),
                             "schema_mismatch");
        text_printf(&text, "%c\"%s\":true", i ? ',' : '{', key);
    }
    expect_accepted(&test->fixture, arena_printf(&test->texts, "%s}", text.data));
    for (size_t i = 0; i < 130; i += 43)
        expect_violation(&test->fixture, arena_printf(&test->texts, "%s,\"m%zu\":true}", text.data, i),
                         TENON_STAGE_STRUCTURE, arena_printf(&test->texts, "/m%zu", i), "schema_mismatch");
}

static void a_list_of_records_is_handed_on_at_any_item(void **state)
{
    struct routes_test *test = *state;

    define(test, "{'type':'array','minItems':2,'maxItems':3,'items':" NEEDS("a", "") "}");
    expect_accepted(&test->fixture, "[{\"a\":1},{\"a\":2} ,\n\t{\"\\u0061\":3} ]");
    expect_violation(&test->fixture, "[{\"a\":1},{\"a\":2},{\"a\":201}]", TENON_STAGE_SEMANTICS, "/2/a",
                     "out_of_range");
    expect_violation(&test->fixture, "[{\"a\":1},{},{\"a\":3}]", TENON_STAGE_STRUCTURE, "/1/a",
                     "schema_mismatch");
    expect_violation(&test->fixture, "[{\"a\":1},{\"a\":2},3]", TENON_STAGE_STRUCTURE, "/2",
                     "schema_mismatch");
    expect_violation(&test->fixture, "[{\"a\":1},{\"a\":2},]", TENON_STAGE_SYNTAX, "", "invalid_json");
    expect_rejected(&test->fixture, "[{\"a\":1}]");
    expect_rejected(&test->fixture, "[{\"a\":1},{\"a\":2},{\"a\":3},{\"a\":4}]");
}

/* Adds a document and its line end, with spaces for the line ends within it. */
static void add_line(struct text *text, struct tenon_string json, bool has_return)
{
    for (size_t i = 0; i < json.size; i++)
        text_append(text, json.data[i] == '\n' ? " " : &json.data[i], 1);
    text_add(text, has_return ? "\r\n" : "\n");
}

/* Returns how many of them the bulk accepted. */
static size_t expect_bulk_is_sound(struct arena *arena, struct tenon_definition definition,
                                   const struct line *lines, size_t count)
{
    static uint64_t memory[MEMORY_SIZE / sizeof(uint64_t)];
    struct tenon_parser parser;
    size_t total = 0;

    tenon_parser_init(&parser, memory, sizeof memory);
    definition.size = 0;
    for (size_t next = 0; next < count; next++) {
        size_t accepted = count_accepted(&definition, &parser, lines + next, count - next);

        for (total += accepted; accepted > 0; accepted--, next++)
            assert_string_equal(parse(arena, &definition, lines[next].text).violations, "");
    }
    return total;
}

static void lines_in_bulk_agree(void **state)
{
    uint64_t random = 9;

    for (size_t i = 0; i < COUNT_OF(schemas); i++) {
        const struct tenon_definition *definition = define(*state, schemas[i])->parser;
        struct arena arena = {0};
        struct text text = text_new(&arena);
        struct line lines[DOCUMENTS / 4] = {0};
        size_t starts[COUNT_OF(lines)];

        for (size_t j = 0; j < COUNT_OF(lines); j++) {
            struct tenon_string json = draw_document(&arena, &random, definition->root, 0);

            json = j % 8 ? json : mutate_document(&arena, &random, json);
            json = tenon_utf8_valid_size(json.data, json.size) == json.size ? json : string_of("");
            starts[j] = text.size;
            lines[j].text.size = json.size;
            add_line(&text, json, j % 2);
        }
        for (size_t j = 0; j < COUNT_OF(lines); j++)
            lines[j].text.data = text.data + starts[j];
        assert_true(expect_bulk_is_sound(&arena, *definition, lines, COUNT_OF(lines)) > COUNT_OF(lines) / 16);
        arena_free(&arena);
    }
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
        ROUTES_TEST(descriptors_without_shortcuts_agree),
        ROUTES_TEST(records_agree_round_every_64_members),
        ROUTES_TEST(a_wide_record_needs_all_its_members),
        ROUTES_TEST(a_list_of_records_is_handed_on_at_any_item),
        ROUTES_TEST(lines_in_bulk_agree),
        ROUTES_TEST(a_second_match_is_found_wherever_it_stands),
        ROUTES_TEST(raw_json_keeps_its_limits),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The parser's memory: its bound, running out of it, and what lives in it. Also the limits on work. */
#include <stdlib.h>
#include <string.h>

#include "support/fixture.h"
#include "support/test.h"

/* The head, the unit so many times with its number for each #, the middle, and as many tails. */
struct repeated_payload {
    const char *schema, *head, *unit, *middle, *tail;
    size_t count;
    const char *code; /* of the first violation; NULL if it is accepted */
};

#define TREE                                                                                        \
    "{$ref: '#/$defs/n', $defs: {n: {type: object, properties: {a: {$ref: '#/$defs/n'}, b: {type: " \
    "string}}}}}"
#define TWINS_DEFINED                                                              \
    "$defs: {u: {anyOf: [{type: array, items: {$ref: '#/$defs/u'}, maxItems: 1}, " \
    "{type: array, items: {$ref: '#/$defs/u'}, maxItems: 3}, {type: boolean}]}}"
#define TWINS "{$ref: '#/$defs/u', " TWINS_DEFINED "}"
#define NOT_TWINS "{not: {$ref: '#/$defs/u'}, " TWINS_DEFINED "}"

static const struct repeated_payload greedy[] = {
    {"{type: array, items: {type: integer}}", "[", "1,", "1]", "", 20000, NULL},
    {"{type: array, items: {type: integer}, maxItems: 3}", "[", "1,", "1]", "", 20000, "too_many_items"},
    {"{type: array, items: {type: integer}, uniqueItems: true}", "[", "1,", "1]", "", 20000,
     "duplicate_items"},
    {"{type: array, items: {type: string}, uniqueItems: true}", "[", "\"#\",", "\"\"]", "", 120000, NULL},
    {"{type: array, items: {}}", "[", "1,", "1]", "", 20000, NULL},
    {"{type: array, items: "
     "{type: object, properties: {a: {type: string}, b: {type: string}}}}",
     "[", "{},", "{}]", "", 20000, NULL},
    {"{type: array, items: {type: object, required: [long_name], properties: {long_name: {type: string}}}}",
     "[", "1,", "1]", "", 20000, "schema_mismatch"},
    {"{type: object, additionalProperties: {type: string}}", "{", "\"#\":\"\",", "\"\":\"\"}", "", 70000,
     NULL},
    {"{type: object, additionalProperties: {type: integer}, maxProperties: 1}", "{", "\"\":0,", "\"\":0}", "",
     20000, "schema_mismatch"},
    {"{}", "{", "\"\":0,", "\"\":0}", "", 20000, "schema_mismatch"},
    {"{const: {a: 1}}", "{", "\"#\":1e9,", "\"\":0}", "", 20000, "schema_mismatch"},
    {"{type: integer, enum: [1, 2]}", "", "9", "", "", 900000, "schema_mismatch"},
    {"{type: number, multipleOf: 0.7}", "0.", "9", "", "", 900000, "not_multiple"},
    {"{type: array, items: {type: integer, maximum: 0}}", "[", "1,", "\"\"", "", 200, "invalid_json"},
    {"{}", "", "[", "", "]", 400000, "too_deep"},
    {TREE, "", "{\"a\":", "{}", "}", 63, NULL},
    {TWINS, "", "[", "true", "]", 60, NULL},
    {TWINS, "", "[[],", "true", "]", 60, NULL},
    {TWINS, "", "[", "1", "]", 60, "schema_mismatch"},
    {NOT_TWINS, "", "[", "1", "]", 60, NULL},
    {NOT_TWINS, "", "[", "1]", "]", 60, "invalid_json"},
};

#define MORE "and more"

static struct tenon_string spell_out(struct arena *arena, const struct repeated_payload *payload,
                                     size_t count)
{
    struct text json = text_new(arena);
    size_t before = strcspn(payload->unit, "#");

    text_add(&json, payload->head);
    for (size_t i = 0; i < count; i++) {
        text_append(&json, payload->unit, before);
        if (payload->unit[before])
            text_printf(&json, "%zx%s", i, payload->unit + before + 1);
    }
    text_add(&json, payload->middle);
    for (size_t i = 0; i < count; i++)
        text_add(&json, payload->tail);
    return text_string(&json);
}

/* Input and memory are blocks of their exact size, the memory at an odd address. Returns the codes and paths.
 */
static const char *parse_within(struct fixture *fixture, struct tenon_string json, size_t memory_size,
                                enum tenon_status *status)
{
    const struct tenon_definition *definition = fixture->entry->parser;
    char *memory = malloc(memory_size + 1), *input = malloc(json.size), *value = malloc(definition->size);
    struct text found = text_new(&fixture->arena);
    struct tenon_parser parser;

    tenon_parser_init(&parser, memory + 1, memory_size);
    parser.route = fixture->parser.route;
    parser.needs_all_violations = fixture->parser.needs_all_violations;
    *status = tenon_parse(definition, &parser, memcpy(input, json.data, json.size), json.size,
                          memset(value, 1, definition->size));
    for (size_t i = 0; i < parser.violation_count; i++)
        text_printf(&found, "%s %s\n", parser.violations[i].code, parser.violations[i].path);
    text_add(&found, parser.more_violations ? MORE : "");
    for (size_t i = 0; *status != TENON_ACCEPTED && i < definition->size; i++)
        assert_int_equal(value[i], 0);
    free(memory);
    free(input);
    free(value);
    return found.data;
}

static void the_bound_is_enough_for_the_greediest_payloads(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(greedy); i++) {
        struct fixture fixture;
        enum tenon_status status;

        open_fixture(&fixture, greedy[i].schema, false);

        struct tenon_string json = spell_out(&fixture.arena, &greedy[i], greedy[i].count);
        const char *found =
            parse_within(&fixture, json, tenon_memory_bound(fixture.entry->parser, json.size), &status);

        if (greedy[i].code ? strncmp(found, greedy[i].code, strlen(greedy[i].code)) != 0
                           : status != TENON_ACCEPTED)
            fail_msg("case %zu is %s: %s", i, tenon_status_name(status), found);
        close_fixture(&fixture);
    }
}

static void too_little_memory_is_never_a_verdict(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(greedy); i++) {
        struct fixture fixture;
        enum tenon_status expected, status = TENON_OUT_OF_MEMORY;
        size_t size = 0;

        open_fixture(&fixture, greedy[i].schema, false);

        struct tenon_string json = spell_out(&fixture.arena, &greedy[i], 4);
        const char *violations = parse_within(&fixture, json, 1 << 20, &expected);

        fixture.parser.needs_all_violations = true;
        for (; status == TENON_OUT_OF_MEMORY; size++) {
            const char *found = parse_within(&fixture, json, size, &status);

            assert_string_equal(found, status == TENON_OUT_OF_MEMORY ? "" : violations);
        }
        assert_int_equal(status, expected);
        assert_true(size >= 100);
        close_fixture(&fixture);
    }
}

static size_t least_memory(struct fixture *fixture, struct tenon_string json)
{
    size_t low = 0, high = 1;
    enum tenon_status status;

    for (; parse_within(fixture, json, high, &status), status == TENON_OUT_OF_MEMORY; high *= 2)
        low = high;
    while (low + 8 < high) {
        size_t middle = (low + high) / 2;

        parse_within(fixture, json, middle, &status);
        *(status == TENON_OUT_OF_MEMORY ? &low : &high) = middle;
    }
    return high;
}

#define WIDE                                                                                          \
    "{type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}, d: {type: " \
    "number}}}"

/* For each schema, the payload that needs the most for its size. */
static const struct repeated_payload worst[] = {
    {"{type: string}", "\"", "a", "\"", "", 0, NULL},
    {"{type: array, items: {type: integer}}", "[", "1,", "1]", "", 0, NULL},
    {"{type: array, items: {type: boolean}}", "[", "true,", "true]", "", 0, NULL},
    {"{type: array, items: " WIDE "}", "[", "{},", "{}]", "", 0, NULL},
    {"{type: array, items: {type: object, required: [id], properties: {id: {type: integer}, w: " WIDE "}}}",
     "[", "{\"id\":1},", "{\"id\":1}]", "", 0, NULL},
    {"{type: object, properties: {few: {type: array, maxItems: 2, items: " WIDE
     "}, many: {type: array, items: {type: string}}}}",
     "{\"few\":[{},{}],\"many\":[", "\"\",", "\"\"]}", "", 0, NULL},
    {"{type: array, items: {anyOf: [" WIDE ", {type: string}]}}", "[", "{},", "{}]", "", 0, NULL},
};

/* Besides the margin, the bound keeps room for some violations, and for rewriting an answer in a dialect. */
static void expect_close_bound(const struct repeated_payload *payload, size_t margin_percent)
{
    struct fixture fixture;

    open_fixture(&fixture, payload->schema, false);
    for (size_t count = 10; count <= 10000; count *= 10) {
        struct tenon_string json = spell_out(&fixture.arena, payload, count);
        size_t need = least_memory(&fixture, json),
               bound = tenon_memory_bound(fixture.entry->parser, json.size);

        if (bound < need || bound > need + need * margin_percent / 100 + json.size + 2048)
            fail_msg("%s: %zu bytes need %zu, and the bound is %zu", payload->schema, json.size, need, bound);
    }
    close_fixture(&fixture);
}

static void the_bound_is_close_to_what_the_worst_payload_needs(void **state)
{
    /* The bound does not know that keys must grow to differ. */
    static const struct repeated_payload map = {
        "{type: object, additionalProperties: " WIDE "}", "{", "\"#\":{},", "\"\":{}}", "", 0, NULL};

    (void)state;
    for (size_t i = 0; i < COUNT_OF(worst); i++)
        expect_close_bound(&worst[i], 25);
    expect_close_bound(&map, 100);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;

    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

/* From the memory that accepts the good payload upwards, the bad one gets more and more of its violations. */
static void expect_cut_lists(const char *schema, enum tenon_route route, const char *good, const char *bad)
{
    struct fixture fixture;
    enum tenon_status status;
    size_t count = 1;

    open_fixture(&fixture, schema, false);
    fixture.parser.route = route;

    const char *full = parse_within(&fixture, string_of(bad), 1 << 20, &status), *found = "";

    for (size_t size = least_memory(&fixture, string_of(good)); strcmp(found, full) != 0; size += 8) {
        found = parse_within(&fixture, string_of(bad), size, &status);
        assert_int_equal(status, TENON_REJECTED);
        assert_true(count_lines(found) >= count);
        count = count_lines(found);
        if (strcmp(found, full) == 0)
            break;
        assert_true(count < count_lines(full));
        assert_string_equal(found + strlen(found) - strlen(MORE), MORE);
        assert_memory_equal(found, full, strlen(found) - strlen(MORE));
    }
    close_fixture(&fixture);
}

#define LEVELS "{type: array, items: {type: object, properties: {level: {type: integer, maximum: 5}}}}"
#define NINE(item) item "," item "," item "," item "," item "," item "," item "," item "," item

static void memory_that_accepts_is_enough_to_reject(void **state)
{
    static const char good[] = "[" NINE("{\"level\":1}") "]";

    (void)state;
    expect_cut_lists("{type: boolean}", TENON_ROUTE_NONE, "true", "1234");
    expect_cut_lists(LEVELS, TENON_ROUTE_NONE, good, "[" NINE("{\"level\":9}") "]");
    expect_cut_lists(LEVELS, TENON_ROUTE_NONE, good, "[" NINE("{\"lever\":1}") "]");
    expect_cut_lists(LEVELS, TENON_ROUTE_NONE, good, "[" NINE("{\"level\":9}") ",1]");
    expect_cut_lists(LEVELS, TENON_ROUTE_NONE, good, "[" NINE("{\"level\":9}") "}");
    expect_cut_lists(LEVELS, TENON_ROUTE_NONE, good, "[" NINE("{},{},{}") ",{\"level\":9}]");
    expect_cut_lists(LEVELS, TENON_ROUTE_OPENAI_CHAT, "{\"value\":[" NINE("{\"level\":null}") "]}",
                     "{\"value\":[" NINE("{\"level\":9999}") "]}");
    expect_cut_lists("{tenon: 1, rules: [{unique: /*}], schema: {type: array, items: {type: integer}}}",
                     TENON_ROUTE_NONE, "[1,2,3,4,5,6]", "[1,1,1,1,1,1]");
}

static void only_a_bounded_schema_has_a_most(void **state)
{
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, greedy[1].schema, false);
    assert_in_range(tenon_memory_bound(fixture.entry->parser, SIZE_MAX), 1 << 20, 9 << 18);
    assert_int_equal(tenon_memory_bound(fixture.entry->parser, SIZE_MAX),
                     TENON_MEMORY_FOR(1 << 20, fixture.entry->parser->memory.most));
    close_fixture(&fixture);
    open_fixture(&fixture, greedy[0].schema, false);
    assert_int_equal(fixture.entry->parser->memory.most, 0);

    struct tenon_definition unlimited = *fixture.entry->parser;

    unlimited.max_output_bytes = SIZE_MAX;
    assert_int_equal(tenon_memory_bound(&unlimited, SIZE_MAX / 3), SIZE_MAX);
    close_fixture(&fixture);
}

static void results_outlive_later_parses_and_may_be_parsed(void **state)
{
    static char memory[8192];
    static const char json[] = "[ \"a b\", 1 ]";
    struct tenon_parser parser;
    struct fixture fixture;

    (void)state;
    open_fixture(&fixture, "{}", false);

    const struct tenon_definition *definition = fixture.entry->parser;
    /* A model's layout is a 64-bit one, so on a 32-bit host its values are larger than C's. */
    struct tenon_json *first = arena_alloc(&fixture.arena, 1, definition->size),
                      *second = arena_alloc(&fixture.arena, 1, definition->size);

    tenon_parser_init(&parser, memory, sizeof memory);
    assert_int_equal(tenon_parse(definition, &parser, json, strlen(json), first), TENON_ACCEPTED);
    assert_int_equal(tenon_parse(definition, &parser, NULL, 0, second), TENON_REJECTED);
    assert_int_equal(tenon_parse(definition, &parser, NULL, 1, second), TENON_MISUSE);
    assert_int_equal(tenon_parse(definition, &parser, first->data, first->size, second), TENON_ACCEPTED);
    assert_string_equal(first->data, "[\"a b\",1]");
    assert_string_equal(second->data, first->data);
    for (size_t place = 0; place + sizeof json <= sizeof memory; place += 409) {
        tenon_parser_reset(&parser);
        memcpy(memory + place, json, sizeof json);
        assert_int_equal(tenon_parse(definition, &parser, memory + place, strlen(json), first),
                         TENON_ACCEPTED);
        assert_string_equal(first->data, "[\"a b\",1]");
        assert_memory_equal(memory + place, json, strlen(json));
    }
    close_fixture(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bound_is_enough_for_the_greediest_payloads),
        cmocka_unit_test(too_little_memory_is_never_a_verdict),
        cmocka_unit_test(memory_that_accepts_is_enough_to_reject),
        cmocka_unit_test(the_bound_is_close_to_what_the_worst_payload_needs),
        cmocka_unit_test(only_a_bounded_schema_has_a_most),
        cmocka_unit_test(results_outlive_later_parses_and_may_be_parsed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

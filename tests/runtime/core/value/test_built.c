/* Values that a program builds, checks and keeps. */
#include <math.h>
#include <stdlib.h>

#include "parcel.h"
#include "support/test.h"
#include "switches.h"

#define WHOLE                                                                                           \
    "{\"kind\":\"parcel\",\"version\":1000000,\"label\":\"a\\nb\",\"tags\":[\"x\",\"\"],\"note\":null," \
    "\"stock\":{\"\":1,\"nails\":2},\"extra\":[{}],\"inner\":{\"kind\":\"parcel\",\"version\":1000000," \
    "\"label\":\"in\",\"tags\":[]},\"stops\":[{\"via\":\"sea\",\"port\":\"Oslo\"},{\"via\":\"air\","    \
    "\"sealed\":true}]}"

static char memory[64 * 1024];
static struct tenon_parser parser;

static int start_parser(void **state)
{
    (void)state;
    tenon_parser_init(&parser, memory + 1, sizeof memory - 1);
    return 0;
}

static const char *text_of(const struct parcel *parcel, unsigned indent)
{
    static char text[1024];
    size_t size, measured;

    assert_int_equal(parcel_write_indented(parcel, indent, NULL, 0, &measured), TENON_WRITE_TOO_SMALL);
    assert_int_equal(parcel_write_indented(parcel, indent, text, sizeof text, &size), TENON_WRITTEN);
    assert_int_equal(size, measured);
    return text;
}

static void expect_violation(const struct parcel *parcel, const char *path, const char *code)
{
    assert_int_equal(parcel_validate(&parser, parcel), TENON_REJECTED);
    assert_string_equal(parser.violations[0].path, path);
    assert_string_equal(parser.violations[0].code, code);
    assert_true(parser.violations[0].offset == TENON_NO_OFFSET);
}

static void constants_fill_themselves_in(void **state)
{
    struct tenon_string tags[] = {TENON_STRING("x"), tenon_string_of("y")};
    struct parcel_stops_item stop = {.tag = PARCEL_STOPS_ITEM_AIR};
    struct parcel parcel = {.label = TENON_STRING("box"), .tags = TENON_LIST(tags), TENON_WITH(weight) = 1.5};

    (void)state;
    TENON_SET(parcel, stops).items = &stop;
    parcel.stops.count = 1;
    assert_string_equal(text_of(&parcel, 0),
                        "{\"kind\":\"parcel\",\"version\":1000000,\"label\":\"box\",\"tags\":[\"x\",\"y\"],"
                        "\"weight\":1.5,\"stops\":[{\"via\":\"air\",\"sealed\":true}]}");
    assert_int_equal(parcel_validate(&parser, &parcel), TENON_ACCEPTED);
    parcel.version = 2;
    expect_violation(&parcel, "/version", "schema_mismatch");
}

static void setting_a_member_that_was_null_gives_it_the_value(void **state)
{
    struct parcel parcel;

    (void)state;
    assert_int_equal(parcel_parse(&parser, WHOLE, strlen(WHOLE), &parcel), TENON_ACCEPTED);
    TENON_SET(parcel, note) = TENON_STRING("");
    assert_non_null(strstr(text_of(&parcel, 0), "\"note\":\"\","));
}

static void setting_a_member_leaves_its_neighbours_alone(void **state)
{
    struct switches switches = {true, true, true, false, false, true};

    (void)state;
    assert_true(switches.both && switches.has_both && switches.both_is_null && !switches.has_optional);
    TENON_SET(switches, optional) = true;
    assert_true(switches.both_is_null && switches.has_optional && switches.last);
    TENON_SET(switches, both) = false;
    assert_true(switches.has_both && !switches.both_is_null && switches.optional);
}

static void indenting_gives_each_member_and_item_a_line(void **state)
{
    struct tenon_string tags[] = {TENON_STRING("x")};
    struct parcel parcel = {.label = TENON_STRING("box"), .tags = TENON_LIST(tags), .has_stock = true};

    (void)state;
    assert_string_equal(text_of(&parcel, 2),
                        "{\n  \"kind\": \"parcel\",\n  \"version\": 1000000,\n  \"label\": \"box\",\n"
                        "  \"tags\": [\n    \"x\"\n  ],\n  \"stock\": {}\n}");
}

static void validating_applies_every_layer_and_keeps_no_memory(void **state)
{
    struct tenon_string tags[] = {TENON_STRING("x"), TENON_STRING("x")};
    struct parcel parsed, parcel;

    (void)state;
    assert_int_equal(parcel_parse(&parser, WHOLE, strlen(WHOLE), &parsed), TENON_ACCEPTED);
    parser.route = TENON_ROUTE_OPENAI_CHAT;
    for (int i = 0; i < 1000; i++)
        assert_int_equal(parcel_validate(&parser, &parsed), TENON_ACCEPTED);
    parcel = parsed;
    parcel.label = TENON_STRING("");
    expect_violation(&parcel, "/label", "too_short");
    parcel = parsed;
    parcel.tags.items = tags;
    expect_violation(&parcel, "/tags/1", "repeated_tag");
    parcel = parsed;
    TENON_SET(parcel, weight) = 1;
    expect_violation(&parcel, "", "schema_mismatch");
    assert_int_equal(parser.route, TENON_ROUTE_OPENAI_CHAT);
    assert_string_equal(text_of(&parsed, 0), WHOLE);
}

static void what_has_no_text_is_named_by_its_path(void **state)
{
    struct parcel_stops_item stops[2] = {{.tag = PARCEL_STOPS_ITEM_AIR}};
    struct parcel parcel = {
        .label = TENON_STRING("\xff"), TENON_WITH(weight) = NAN, TENON_WITH(stops) = TENON_LIST(stops)};
    struct parcel cycle = {.label = TENON_STRING("a"), TENON_WITH(inner) = &cycle};

    (void)state;
    expect_violation(&parcel, "/label", "schema_mismatch");
    assert_int_equal(parser.violation_count, 3);
    assert_string_equal(parser.violations[1].path, "/weight");
    assert_string_equal(parser.violations[2].path, "/stops/1");
    expect_violation(&cycle, "", "too_deep");
    assert_int_equal(parcel_copy(&cycle, NULL, 0), 0);
    assert_int_equal(parcel_copy(&parcel, NULL, 0), 0);
    assert_int_equal(parcel_validate(&parser, NULL), TENON_MISUSE);
}

static void too_little_memory_gives_no_verdict(void **state)
{
    struct parcel parcel = {.label = TENON_STRING("box")};
    enum tenon_status status = TENON_OUT_OF_MEMORY;

    (void)state;
    for (size_t size = 1; status == TENON_OUT_OF_MEMORY; size += 7) {
        void *exact = malloc(size);

        tenon_parser_init(&parser, exact, size);
        status = parcel_validate(&parser, &parcel);
        free(exact);
    }
    assert_int_equal(status, TENON_ACCEPTED);
}

static void a_copy_owns_one_block_of_the_exact_size(void **state)
{
    struct parcel parcel;

    (void)state;
    assert_int_equal(parcel_parse(&parser, WHOLE, strlen(WHOLE), &parcel), TENON_ACCEPTED);

    size_t size = parcel_copy(&parcel, NULL, 0);
    char *block = memset(malloc(size), '?', size);
    const struct parcel *copy = (const void *)block;

    assert_int_equal(parcel_copy(&parcel, block, size - 1), size);
    assert_int_equal(block[0], '?');
    assert_int_equal(parcel_copy(&parcel, block, size), size);
    memset(memory, '#', sizeof memory);
    assert_string_equal(text_of(copy, 0), WHOLE);
    assert_string_equal(copy->inner->note.data, "fragile");
    assert_ptr_equal(copy->stops.items[0].as.sea.port.data + sizeof "Oslo", block + size);
    free(block);
}

static void an_index_finds_what_a_search_finds(void **state)
{
    static struct parcel_int64_entry entries[500];
    static char keys[500][8];
    struct parcel_stock stock = TENON_LIST(entries);
    uint32_t index[500];

    (void)state;
    for (int i = 0; i < 500; i++) {
        snprintf(keys[i], sizeof keys[i], "%d", i * 7919 % 1009);
        entries[i] = (struct parcel_int64_entry){tenon_string_of(keys[i]), i};
    }
    parcel_stock_make_index(&stock, index);
    for (int i = 0; i < 500; i++)
        assert_ptr_equal(parcel_stock_find_indexed(&stock, index, keys[i]), &entries[i].value);
    assert_null(parcel_stock_find_indexed(&stock, index, "1009"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(constants_fill_themselves_in, start_parser),
        cmocka_unit_test_setup(setting_a_member_that_was_null_gives_it_the_value, start_parser),
        cmocka_unit_test(setting_a_member_leaves_its_neighbours_alone),
        cmocka_unit_test(indenting_gives_each_member_and_item_a_line),
        cmocka_unit_test_setup(validating_applies_every_layer_and_keeps_no_memory, start_parser),
        cmocka_unit_test_setup(what_has_no_text_is_named_by_its_path, start_parser),
        cmocka_unit_test(too_little_memory_gives_no_verdict),
        cmocka_unit_test_setup(a_copy_owns_one_block_of_the_exact_size, start_parser),
        cmocka_unit_test(an_index_finds_what_a_search_finds),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The fast lane against the engine, over random and mutated answers, on every kernel and in every shape. */
#include <stdlib.h>
#include <string.h>

#include "support/documents.h"
#include "support/test.h"
#include "tenon/gen/lane.h"
#include "tenon/gen/scan.h"
#include "value/stored.h"
#include "writers.h"

#include "lane_guarded.h"
#include "lane_lists.h"
#include "lane_mixed.h"

enum {
    DOCUMENTS = 8000
};

static void expect_same_value(const struct tenon_type *type, const char *a, const char *b);

static void expect_same_text(const char *a, const char *b)
{
    struct tenon_string first, second;

    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    assert_string_equal(first.data, second.data);
    assert_int_equal(first.size, strlen(first.data));
    assert_int_equal(first.size, second.size);
}

static void expect_same_target(const struct tenon_type *type, const char *a, const char *b)
{
    const void *first, *second;

    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    assert_int_equal(!first, !second);
    if (first && second)
        expect_same_value(type, first, second);
}

/* Also compares what an absent or null member holds. */
static void expect_same_members(const struct tenon_member *members, size_t count, const char *a,
                                const char *b)
{
    const uint32_t both = TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE;

    for (const struct tenon_member *member = members; count > 0; member++, count--) {
        if (member->flags & both)
            assert_int_equal(a[member->has_offset], b[member->has_offset]);
        if ((member->flags & both) == both)
            assert_int_equal(a[member->null_offset], b[member->null_offset]);
        if (member->flags & TENON_MEMBER_POINTER)
            expect_same_target(member->type, a + member->offset, b + member->offset);
        else
            expect_same_value(member->type, a + member->offset, b + member->offset);
    }
}

/* The items are entries if their value has an offset. */
static void expect_same_list(const struct tenon_type *type, size_t size, size_t offset, const char *a,
                             const char *b)
{
    struct tenon_list first, second;

    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    assert_int_equal(first.count, second.count);
    assert_int_equal(!first.items, !second.items);
    for (size_t i = 0; i < first.count; i++) {
        a = (const char *)first.items + i * size;
        b = (const char *)second.items + i * size;
        if (offset)
            expect_same_text(a, b);
        expect_same_value(type, a + offset, b + offset);
    }
}

static void expect_same_branch(const struct tenon_choice *choice, const char *a, const char *b)
{
    uint64_t tag = choice->tag_size ? tenon_load_unsigned(a, choice->tag_size) : 1;

    assert_memory_equal(a, b, choice->tag_size);
    if (tag)
        expect_same_members(&choice->branches[tag - 1], 1, a, b);
}

static void expect_same_value(const struct tenon_type *type, const char *a, const char *b)
{
    const struct tenon_object_rules *object = type->object;
    const struct tenon_array_rules *array = type->array;

    if (object) {
        expect_same_members(object->members, object->member_count, a, b);
        if (object->entry_value)
            expect_same_list(object->entry_value, object->entry_size, object->entry_value_offset,
                             a + object->entries_offset, b + object->entries_offset);
    } else if (array) {
        expect_same_members(array->prefix, array->prefix_count, a, b);
        if (array->items)
            expect_same_list(array->items, array->items->size, 0, a + array->items_offset,
                             b + array->items_offset);
    } else if (type->choice) {
        expect_same_branch(type->choice, a, b);
    } else if (type->storage == TENON_STORE_STRING || type->storage == TENON_STORE_RAW) {
        expect_same_text(a, b);
    } else {
        assert_memory_equal(a, b, type->size);
    }
}

struct run {
    struct tenon_parser parser;
    enum tenon_status status;
    char *memory, *value;
};

/* Input, memory and output are blocks of their exact size, and the last two start dirty. */
static struct run run_parser(const struct tenon_definition *definition, const struct tenon_parser *options,
                             struct tenon_string json, size_t memory_size)
{
    struct run run = {.memory = malloc(memory_size + 1), .value = malloc(definition->size)};
    char *input = json.size ? memcpy(malloc(json.size), json.data, json.size) : NULL;

    memset(run.memory, 0xa5, memory_size < 8192 ? memory_size : 8192);
    memset(run.value, 0xa5, definition->size);
    tenon_parser_init(&run.parser, run.memory + 1, memory_size);
    run.parser.route = options->route;
    run.parser.needs_all_violations = true;
    run.parser.kernel = options->kernel;
    run.parser.max_text_bytes = options->max_text_bytes;
    run.status = tenon_parse(definition, &run.parser, input, json.size, run.value);
    free(input);
    return run;
}

static void end_run(struct run run)
{
    free(run.memory);
    free(run.value);
}

static void expect_same_run(const struct tenon_type *root, const struct run *a, const struct run *b,
                            struct tenon_string json)
{
    if (a->status != b->status || a->parser.violation_count != b->parser.violation_count)
        fail_msg("%s, but %s on route %d: %s", tenon_status_name(a->status), tenon_status_name(b->status),
                 (int)a->parser.route, json.data);
    for (size_t i = 0; i < a->parser.violation_count; i++) {
        assert_string_equal(a->parser.violations[i].path, b->parser.violations[i].path);
        assert_string_equal(a->parser.violations[i].message, b->parser.violations[i].message);
    }
    if (a->status == TENON_ACCEPTED)
        expect_same_value(root, a->value, b->value);
}

static void expect_same_when_written(const struct tenon_definition *definition, const struct run *run)
{
    static char text[1 << 20];
    const struct tenon_parser canonical = {.route = TENON_ROUTE_NONE};
    struct tenon_string json = {text, 0};

    assert_int_equal(tenon_write(definition->root, run->value, text, sizeof text, &json.size), TENON_WRITTEN);

    struct run again = run_parser(definition, &canonical, json, tenon_memory_bound(definition, json.size));
    static char second[sizeof text];

    assert_int_equal(again.status, TENON_ACCEPTED);
    assert_int_equal(tenon_write(definition->root, again.value, second, sizeof second, &json.size),
                     TENON_WRITTEN);
    assert_string_equal(text, second);
    end_run(again);
}

/* Returns whether it was accepted. */
static bool compare_on(const struct tenon_definition *definition, const struct tenon_parser *options,
                       struct tenon_string json, uint64_t *random)
{
    struct tenon_definition small = *definition;
    size_t bound = tenon_memory_bound(definition, json.size) + TENON_MEMORY_FOR_ALL_VIOLATIONS;

    small.lane = NULL;

    struct run engine = run_parser(&small, options, json, bound),
               lane = run_parser(definition, options, json, bound);
    struct run starved =
        run_parser(definition, options, json, random_below(random, 2 * lane.parser.used + 1));

    assert_in_range(engine.status, TENON_ACCEPTED, TENON_REJECTED);
    expect_same_run(definition->root, &engine, &lane, json);
    if (starved.status != TENON_OUT_OF_MEMORY)
        expect_same_run(definition->root, &engine, &starved, json);
    if (lane.status == TENON_ACCEPTED)
        expect_same_when_written(definition, &lane);
    end_run(engine);
    end_run(lane);
    end_run(starved);
    return lane.status == TENON_ACCEPTED;
}

static struct tenon_parser draw_options(uint64_t *random)
{
    struct tenon_parser options = {.max_text_bytes = random_below(random, 16) ? 0 : random_below(random, 12)};

    if (random_below(random, 2))
        options.route = (enum tenon_route)random_below(random, TENON_ROUTE_COUNT);
    do
        options.kernel = (enum tenon_kernel)random_below(random, TENON_KERNEL_COUNT);
    while (!tenon_kernel_available(options.kernel));
    return options;
}

/* The lane that is being watched, and how often it has read a whole value. */
static const struct tenon_definition *watched;
static size_t whole_reads;

static char *watch_lane(struct tenon_lane *lane, char *at, size_t depth, void *out)
{
    at = watched->lane(lane, at, depth, out);
    whole_reads += at != lane->dead_end;
    return at;
}

static void lane_and_engine_agree(void **state)
{
    struct tenon_definition definition = *(watched = *state);
    uint64_t random = 7;
    size_t accepted = 0, by_lane = 0;

    assert_non_null(definition.lane);
    definition.lane = watch_lane;
    for (int i = 0; i < DOCUMENTS; i++) {
        struct arena arena = {0};
        struct tenon_parser options = draw_options(&random);
        struct tenon_string json =
            draw_document(&arena, &random, definition.root, tenon_route_shapes(options.route));

        if (i % 3 == 0)
            json = mutate_document(&arena, &random, json);
        whole_reads = 0;
        if (compare_on(&definition, &options, json, &random)) {
            accepted++;
            by_lane += whole_reads >= 2;
        }
        arena_free(&arena);
    }
    assert_in_range(accepted, DOCUMENTS / 8, DOCUMENTS * 7 / 8);
    assert_in_range(by_lane, accepted * 3 / 4, accepted);
}

OWN_WRITER(lane_mixed)
OWN_WRITER(lane_guarded)
OWN_WRITER(lane_lists)

static void expect_same_writing(const struct tenon_definition *definition, own_writer *write)
{
    const struct tenon_parser canonical = {.route = TENON_ROUTE_NONE};
    uint64_t random = 11;
    size_t accepted = 0, refused = 0;

    for (int i = 0; i < DOCUMENTS / 2; i++) {
        struct arena arena = {0};
        struct tenon_string json = draw_document(&arena, &random, definition->root, 0);
        struct run run = run_parser(definition, &canonical, json, tenon_memory_bound(definition, json.size));

        if (run.status == TENON_ACCEPTED) {
            accepted++;
            assert_true(writers_agree(definition, write, run.value, &random));
            spoil_value(definition->root, run.value, &random);
            assert_true(writers_agree(definition, write, run.value, &random));
            refused += write(run.value, NULL, 0, NULL) == TENON_WRITE_INVALID;
        }
        end_run(run);
        arena_free(&arena);
    }
    assert_in_range(refused, 1 + accepted / 20, accepted * 7 / 8);
}

static void emitted_and_general_writers_agree(void **state)
{
    (void)state;
    expect_same_writing(&lane_mixed_definition, write_lane_mixed);
    expect_same_writing(&lane_guarded_definition, write_lane_guarded);
    expect_same_writing(&lane_lists_definition, write_lane_lists);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(lane_and_engine_agree, (void *)&lane_mixed_definition),
        cmocka_unit_test_prestate(lane_and_engine_agree, (void *)&lane_guarded_definition),
        cmocka_unit_test_prestate(lane_and_engine_agree, (void *)&lane_lists_definition),
        cmocka_unit_test(emitted_and_general_writers_agree),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

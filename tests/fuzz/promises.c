#include "promises.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "portrait.h"
#include "tenon/gen/number.h"
#include "tenon/gen/scan.h"

enum {
    MOST_DIRT = 16384, /* bytes at each end of the memory, which is where a parse starts to use it */
    MOST_MEMORY = 1 << 24
};

struct trial {
    struct arena *arena;
    struct tenon_definition definition;
    struct tenon_parser options;
    uint64_t random;
};

static void soil(unsigned char *memory, size_t size, uint64_t *random)
{
    size_t part = size < MOST_DIRT ? size : MOST_DIRT;
    int dirt = (unsigned char)random_next(random);

    memset(memory, dirt, part);
    memset(memory + size - part, dirt, part);
}

static void add_violation(struct text *portrait, const struct tenon_violation *violation, size_t size)
{
    REQUIRE(is_utf8(string_of(violation->path)) && strlen(violation->path) <= TENON_MAX_PATH_BYTES);
    REQUIRE(is_utf8(string_of(violation->message)) && strlen(violation->message) <= TENON_MAX_MESSAGE_BYTES);
    REQUIRE(violation->code[0] && (!violation->path[0] || violation->path[0] == '/'));
    REQUIRE(violation->offset <= size || violation->offset == TENON_NO_OFFSET);
    text_printf(portrait, "\n%s '%s' %s %s at %zu (%zu:%zu): %s", tenon_stage_name(violation->stage),
                violation->path, violation->code, violation->keyword, violation->offset, violation->line,
                violation->column, violation->message);
}

static void add_violations(struct verdict *verdict, struct text *portrait, const struct tenon_parser *parser,
                           size_t size)
{
    struct text messages = text_new(portrait->arena);

    verdict->stage = parser->violations[0].stage;
    verdict->code = arena_printf(portrait->arena, "%s", parser->violations[0].code);
    verdict->path = arena_printf(portrait->arena, "%s", parser->violations[0].path);
    for (size_t i = 0; i < parser->violation_count; i++) {
        REQUIRE(parser->violations[i].stage == verdict->stage);
        add_violation(portrait, &parser->violations[i], size);
        text_add(&messages, parser->violations[i].message);
    }
    verdict->messages = messages.data;
}

static const char *written(struct arena *arena, const struct tenon_type *type, const void *value)
{
    size_t needed, size;

    REQUIRE(tenon_write(type, value, NULL, 0, &needed) == TENON_WRITE_TOO_SMALL);

    char *tight = exact_block(needed), *text = exact_block(needed + 1);

    REQUIRE(tenon_write(type, value, tight, needed, &size) == TENON_WRITE_TOO_SMALL && size == needed);
    REQUIRE(tenon_write(type, value, text, needed + 1, &size) == TENON_WRITTEN);
    REQUIRE(size == needed && strlen(text) == size);

    const char *kept = arena_copy(arena, text, size);

    free(tight);
    free(text);
    return kept;
}

static struct verdict verdict_of(const struct trial *trial, const struct tenon_parser *parser,
                                 enum tenon_status status, const unsigned char *value, size_t size)
{
    struct verdict verdict = {.status = status,
                              .used = parser->used,
                              .count = parser->violation_count,
                              .has_more = parser->more_violations};
    struct text portrait = text_new(trial->arena);

    REQUIRE(status != TENON_MISUSE && parser->violation_count <= TENON_MAX_VIOLATIONS);
    REQUIRE((status == TENON_REJECTED) == (parser->violation_count > 0));
    text_printf(&portrait, "%s%s", tenon_status_name(status), parser->more_violations ? ", and more" : "");
    if (status == TENON_REJECTED)
        add_violations(&verdict, &portrait, parser, size);
    if (status == TENON_ACCEPTED) {
        add_portrait(&portrait, trial->definition.root, value);
        verdict.written = written(trial->arena, trial->definition.root, value);
    } else {
        for (size_t i = 0; i < trial->definition.size; i++)
            REQUIRE(value[i] == 0);
    }
    verdict.portrait = portrait.data;
    return verdict;
}

/* Input, memory and output have their exact sizes. The input and the unused memory are gone before the
 * reading. */
static struct verdict parse(struct trial *trial, struct tenon_string json, size_t memory_size)
{
    size_t skew = random_below(&trial->random, 8);
    unsigned char *block = exact_block(skew + memory_size), *value = exact_block(trial->definition.size);
    char *input = exact_copy(json);
    struct tenon_parser parser = trial->options;

    parser.memory = block + skew;
    parser.capacity = memory_size;
    soil(parser.memory, memory_size, &trial->random);
    soil(value, trial->definition.size, &trial->random);

    enum tenon_status status = tenon_parse(&trial->definition, &parser, input, json.size, value);

    free(input);
    REQUIRE(parser.used <= memory_size);
    soil(parser.memory + parser.used, memory_size - parser.used, &trial->random);

    struct verdict verdict = verdict_of(trial, &parser, status, value, json.size);

    free(block);
    free(value);
    return verdict;
}

static struct verdict parse_in_full(struct trial *trial, struct tenon_string json)
{
    size_t bound = tenon_memory_bound(&trial->definition, json.size);

    return parse(trial, json, bound < MOST_MEMORY ? bound + TENON_MEMORY_FOR_ALL_VIOLATIONS : MOST_MEMORY);
}

/* With less memory a list of violations may be cut, but it starts the same. */
static void check_with_less(struct trial *trial, struct tenon_string json, size_t memory_size,
                            const struct verdict *full)
{
    struct verdict less = parse(trial, json, memory_size);

    if (less.status == TENON_OUT_OF_MEMORY &&
        memory_size >= tenon_memory_bound(&trial->definition, json.size))
        broken_promise(__FILE__, __LINE__, "the memory bound is enough", json.data, "");
    REQUIRE(less.status == TENON_OUT_OF_MEMORY || less.status == full->status);
    if (less.status == TENON_ACCEPTED)
        REQUIRE_SAME(full->portrait, less.portrait);
    if (less.status == TENON_REJECTED) {
        REQUIRE(less.stage == full->stage && less.count <= full->count);
        REQUIRE(less.has_more == (less.count < full->count || full->has_more));
        REQUIRE_SAME(full->path, less.path);
        REQUIRE_SAME(full->code, less.code);
    }
}

/* Whether a double would stand for each number in the text just as it is. Strings only make this cautious. */
static bool survives_doubles(struct arena *arena, const char *json)
{
    for (const char *at = json; (at = strpbrk(at, DIGITS));) {
        size_t size = strspn(at, DIGITS ".eE+-");
        char text[TENON_NUMBER_TEXT_MAX], *number = arena_copy(arena, at, size);
        double value = strtod(number, NULL);

        at += size;
        if (is_json_number(number) &&
            (!isfinite(value) ||
             tenon_number_compare(number, size, text, tenon_double_to_text(value, text)) != 0))
            return false;
    }
    return true;
}

static void check_round_trip(struct trial *trial, struct tenon_string json, const struct verdict *first)
{
    trial->options.route = TENON_ROUTE_NONE;
    trial->definition.max_output_bytes = SIZE_MAX;

    struct verdict second = parse_in_full(trial, string_of(first->written));

    REQUIRE(second.stage != TENON_STAGE_SYNTAX);
    if (second.status != TENON_OUT_OF_MEMORY && survives_doubles(trial->arena, json.data)) {
        REQUIRE_SAME(first->portrait, second.portrait);
        REQUIRE_SAME(first->written, second.written);
    }
}

struct verdict check_promises(struct arena *arena, const struct tenon_definition *definition,
                              const struct tenon_parser *options, struct tenon_string json, uint64_t random)
{
    struct trial trial = {arena, *definition, *options, random};

    trial.definition.lane = NULL;
    trial.options.kernel = TENON_KERNEL_PORTABLE;

    struct verdict engine = parse_in_full(&trial, json);
    size_t bound = tenon_memory_bound(definition, json.size);

    if (bound < MOST_MEMORY)
        check_with_less(&trial, json, bound, &engine);
    if (engine.status == TENON_OUT_OF_MEMORY)
        return engine;
    REQUIRE(engine.status == TENON_ACCEPTED || (engine.messages && engine.messages[0]));
    trial.definition.lane = definition->lane;
    do
        trial.options.kernel = (enum tenon_kernel)random_below(&trial.random, TENON_KERNEL_COUNT);
    while (!tenon_kernel_available(trial.options.kernel));
    if (definition->lane)
        REQUIRE_SAME(engine.portrait, parse_in_full(&trial, json).portrait);
    check_with_less(&trial, json, random_below(&trial.random, 2 * engine.used + 1), &engine);
    if (engine.status == TENON_ACCEPTED)
        check_round_trip(&trial, json, &engine);
    return engine;
}

#include "subjects.h"

#include "schemas.h"

#include "contacts_small.h"
#include "detections_small.h"
#include "embedding_small.h"
#include "incident_small.h"
#include "invoice_small.h"
#include "orders_small.h"
#include "patch_small.h"
#include "plan_small.h"
#include "tallies_small.h"
#include "wide_small.h"

#include <string.h>

#define DEFINE_SUBJECT(name, schema, route)                                                              \
    static enum tenon_status name##_by_lane(struct tenon_parser *parser, const char *json, size_t size,  \
                                            void *out)                                                   \
    {                                                                                                    \
        return schema##_parse(parser, json, size, out);                                                  \
    }                                                                                                    \
    static enum tenon_status name##_by_small(struct tenon_parser *parser, const char *json, size_t size, \
                                             void *out)                                                  \
    {                                                                                                    \
        return schema##_small_parse(parser, json, size, out);                                            \
    }                                                                                                    \
    static enum tenon_write_status name##_to_text(const void *value, char *buffer, size_t capacity,      \
                                                  size_t *size)                                          \
    {                                                                                                    \
        return schema##_write(value, buffer, capacity, size);                                            \
    }                                                                                                    \
    const struct subject name##_subject = {name##_by_lane,                                               \
                                           name##_by_small,                                              \
                                           name##_by_simdjson,                                           \
                                           name##_by_yyjson,                                             \
                                           name##_to_text,                                               \
                                           sizeof(struct schema),                                        \
                                           route};
EACH_SUBJECT(DEFINE_SUBJECT)

/* Every side works in the same memory. */
static _Alignas(64) char memory[16 << 20];
static union {
#define RESULT(name, schema, route) struct schema name;
    EACH_SUBJECT(RESULT)
} result;
static struct tenon_parser parser;

/* A result counts by the text that it writes back as. Clearing it keeps the next side from inheriting it. */
static bool finish(const struct subject *subject, bool accepted, uint64_t *checksum)
{
    static char text[1 << 20];
    size_t size;

    if (!checksum)
        return accepted;
    if (accepted && subject->write(&result, text, sizeof text, &size) != TENON_WRITTEN)
        give_up("a result cannot be written");
    if (accepted)
        add_to_checksum(checksum, text, size);
    memset(&result, 0, sizeof result);
    return accepted;
}

static enum tenon_status parse(generated_parser *generated, enum tenon_route route,
                               const struct document *document)
{
    if (!parser.memory)
        tenon_parser_init(&parser, memory, sizeof memory);
    tenon_parser_reset(&parser);
    parser.route = route;
    return generated(&parser, document->text, document->size, &result);
}

enum tenon_status parse_with_lane(const struct subject *subject, const struct document *document,
                                  const struct tenon_parser **used)
{
    *used = &parser;
    return parse(subject->lane, subject->route, document);
}

static bool run_lane(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct subject *subject = context;

    return finish(subject, parse(subject->lane, subject->route, document) == TENON_ACCEPTED, checksum);
}

static bool run_small(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct subject *subject = context;

    return finish(subject, parse(subject->small, subject->route, document) == TENON_ACCEPTED, checksum);
}

static bool run_simdjson(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct subject *subject = context;

    return finish(subject, subject->simdjson(document->text, document->size, memory, &result), checksum);
}

static bool run_yyjson(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct subject *subject = context;

    return finish(subject, subject->yyjson(document->text, document->size, memory, &result), checksum);
}

const struct side parsing_sides[4] = {
    {.name = "tenon", .run = run_lane},
    {.name = "small", .run = run_small},
    {.name = "simdjson", .run = run_simdjson},
    {.name = "yyjson", .run = run_yyjson},
};

const struct ratio parsing_ratios[] = {
    {"tenon / simdjson", 0, 2}, {"small / simdjson", 1, 2}, {"tenon / yyjson", 0, 3}, {0}};

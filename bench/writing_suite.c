/* NAME_write against jansson's dump of a tree that is already built. Both write into the caller's buffer. */
#include "subjects.h"

#include <jansson.h>
#include <stdlib.h>

static char text[1 << 20];

/* The two spell numbers and escapes differently, so a text counts by what it reads back as. */
static bool finish(bool written, size_t size, uint64_t *checksum)
{
    json_t *tree;

    if (!written || !checksum)
        return written;
    tree = json_loadb(text, size, JSON_DECODE_INT_AS_REAL, NULL);
    size = json_dumpb(tree, text, sizeof text, JSON_COMPACT);
    json_decref(tree);
    if (size == 0 || size > sizeof text)
        return false;
    add_to_checksum(checksum, text, size);
    return true;
}

/* The structs point into one parser's memory, one result after another, as jansson's trees lie in the heap.
 */
static void *prepare_struct(const void *context, const struct document *document)
{
    static unsigned char memory[256 << 20];
    static struct tenon_parser parser;
    const struct subject *subject = context;
    void *value = allocate_zeroed(subject->size);

    if (!parser.memory)
        tenon_parser_init(&parser, memory, sizeof memory);
    if (subject->lane(&parser, document->text, document->size, value) != TENON_ACCEPTED)
        give_up("a document to write cannot be parsed");
    return value;
}

static bool write_struct(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct subject *subject = context;
    size_t size = 0;
    bool written = subject->write(document->prepared, text, sizeof text, &size) == TENON_WRITTEN;

    return finish(written, size, checksum);
}

static void *prepare_tree(const void *context, const struct document *document)
{
    (void)context;
    return json_loadb(document->text, document->size, 0, NULL);
}

static bool write_tree(const void *context, const struct document *document, uint64_t *checksum)
{
    size_t size = json_dumpb(document->prepared, text, sizeof text, JSON_COMPACT);

    (void)context;
    return finish(size > 0 && size <= sizeof text, size, checksum);
}

static void release_tree(void *tree)
{
    json_decref(tree);
}

static const struct row rows[] = {
    {"invoice", &invoice_subject},
    {"incident-medium", &incident_subject},
    {"incident-cjk", &incident_subject},
    {"detections", &detections_subject},
    {"contacts", &contacts_subject},
    {"plan", &plan_subject},
    {"tallies", &tallies_subject},
    {"orders", &orders_subject},
    {"embedding", &embedding_subject},
    {"patch", &patch_subject},
    {"wide", &wide_subject},
};

static const struct side sides[] = {
    {.name = "tenon", .run = write_struct, .prepare = prepare_struct, .release = free},
    {.name = "jansson", .run = write_tree, .prepare = prepare_tree, .release = release_tree},
};

static const struct ratio ratios[] = {{"tenon / jansson", 0, 1}, {0}};

const struct suite writing_suite = {"Writing", rows, COUNT(rows), sides, COUNT(sides), ratios, false};

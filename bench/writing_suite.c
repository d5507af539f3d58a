/* NAME_write against yyjson writing a tree that is already built. Both write into the caller's buffer. */
#include "subjects.h"

#include <jansson.h>
#include <stdlib.h>
#include <yyjson.h>

static _Alignas(16) char text[1 << 20];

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

/* The structs point into one parser's memory, one result after another, as yyjson's trees lie in the heap.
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
    return yyjson_read(document->text, document->size, 0);
}

/* Its allocator hands out the same buffer each time, so that it pays for no heap. */
static void *lend_text(void *context, size_t size)
{
    (void)context;
    return size <= sizeof text ? text : NULL;
}

static void *lend_more_text(void *context, void *block, size_t old_size, size_t size)
{
    (void)block;
    (void)old_size;
    return lend_text(context, size);
}

static void take_text_back(void *context, void *block)
{
    (void)context;
    (void)block;
}

static bool write_tree(const void *context, const struct document *document, uint64_t *checksum)
{
    static const yyjson_alc allocator = {lend_text, lend_more_text, take_text_back, NULL};
    size_t size = 0;
    bool written = yyjson_write_opts(document->prepared, 0, &allocator, &size, NULL) != NULL;

    (void)context;
    return finish(written, size, checksum);
}

static void release_tree(void *tree)
{
    yyjson_doc_free(tree);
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
    {.name = "yyjson", .run = write_tree, .prepare = prepare_tree, .release = release_tree},
};

static const struct ratio ratios[] = {{"tenon / yyjson", 0, 1}, {0}};

const struct suite writing_suite = {"Writing", rows, COUNT(rows), sides, COUNT(sides), ratios, false};

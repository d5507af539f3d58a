/* Feeding and finishing a stream, against YAJL, which checks syntax alone and builds nothing. */
#include <yajl/yajl_parse.h>

#include "bench.h"
#include "incident.h"

static void count_piece(const char *path, const struct incident *piece, void *count)
{
    (void)path;
    (void)piece;
    ++*(size_t *)count;
}

static size_t chunk_at(const struct document *document, size_t fed, size_t chunk)
{
    return document->size - fed < chunk ? document->size - fed : chunk;
}

/* The listener hears of every member and item, at every depth. */
static bool stream_in_chunks(const struct document *document, size_t chunk, bool listens)
{
    static char memory[16 << 20];
    static struct tenon_parser parser;
    struct tenon_stream stream;
    struct incident incident;
    size_t pieces = 0;

    if (!parser.memory)
        tenon_parser_init(&parser, memory, sizeof memory);
    tenon_parser_reset(&parser);
    incident_stream_start(&stream, &parser);
    if (listens)
        incident_stream_listen(&stream, NULL, count_piece, &pieces);
    for (size_t fed = 0; fed < document->size; fed += chunk)
        if (!tenon_stream_feed(&stream, document->text + fed, chunk_at(document, fed, chunk)))
            return false;
    return incident_stream_finish(&stream, &incident) == TENON_ACCEPTED && listens == (pieces > 0);
}

/* It has no callbacks, and keeps its handle and buffers from one document to the next. */
static bool yajl_in_chunks(const struct document *document, size_t chunk)
{
    static yajl_handle handle;
    const unsigned char *text = (const unsigned char *)document->text;

    if (!handle &&
        !((handle = yajl_alloc(NULL, NULL, NULL)) && yajl_config(handle, yajl_allow_multiple_values, 1)))
        give_up("YAJL has no memory");
    for (size_t fed = 0; fed < document->size; fed += chunk)
        if (yajl_parse(handle, text + fed, chunk_at(document, fed, chunk)) != yajl_status_ok)
            return false;
    return yajl_complete_parse(handle) == yajl_status_ok;
}

#define DEFINE_SIDE(name, call)                                                                \
    static bool name(const void *context, const struct document *document, uint64_t *checksum) \
    {                                                                                          \
        (void)context;                                                                         \
        (void)checksum;                                                                        \
        return call;                                                                           \
    }
DEFINE_SIDE(tenon_by_4, stream_in_chunks(document, 4, false))
DEFINE_SIDE(yajl_by_4, yajl_in_chunks(document, 4))
DEFINE_SIDE(tenon_by_64, stream_in_chunks(document, 64, false))
DEFINE_SIDE(yajl_by_64, yajl_in_chunks(document, 64))
DEFINE_SIDE(listening_by_4, stream_in_chunks(document, 4, true))
DEFINE_SIDE(listening_by_64, stream_in_chunks(document, 64, true))

static const struct row rows[] = {{"incident-medium", NULL}, {"incident-large", NULL}};

static const struct side sides[] = {
    {.name = "tenon-4", .run = tenon_by_4},         {.name = "yajl-4", .run = yajl_by_4},
    {.name = "tenon-64", .run = tenon_by_64},       {.name = "yajl-64", .run = yajl_by_64},
    {.name = "listening-4", .run = listening_by_4}, {.name = "listening-64", .run = listening_by_64},
};

static const struct ratio ratios[] = {{"tenon / yajl, 4", 0, 1}, {"tenon / yajl, 64", 2, 3}, {0}};

const struct suite streaming_suite = {
    "Streaming, in chunks of 4 and of 64 bytes", rows, COUNT(rows), sides, COUNT(sides), ratios, false};

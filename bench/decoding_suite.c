/* Decoding a response against yyjson's load of the same JSON. yyjson is spared finding the answer in it. */
#include <yyjson.h>

#include "bench.h"
#include "envelope/decoder.h"

static struct tenon_decoder *fed(const struct tenon_exchange *exchange, const struct document *document)
{
    struct tenon_error error;
    struct tenon_decoder *decoder = tenon_decoder_new(exchange, &error);

    if (!decoder)
        give_up("%s", error.message);
    tenon_decoder_feed(decoder, document->text, document->size);
    return decoder;
}

static bool decode(const void *exchange, const struct document *document, uint64_t *checksum)
{
    struct tenon_decoder *decoder = fed(exchange, document);
    const struct tenon_envelope *envelope = tenon_decoder_conclude(decoder, NULL);
    bool stopped = envelope && envelope->finish_reason == TENON_FINISH_STOP;

    (void)checksum;
    tenon_decoder_free(decoder);
    return stopped;
}

/* A generation is also written as JSON and hashed, and so is its payload. */
static bool decode_and_record(const void *exchange, const struct document *document, uint64_t *checksum)
{
    struct tenon_decoder *decoder = fed(exchange, document);
    struct tenon_generation *generation = tenon_decoder_finish(decoder, NULL);
    bool stopped = generation && generation->envelope.finish_reason == TENON_FINISH_STOP;

    (void)checksum;
    tenon_generation_free(generation);
    tenon_decoder_free(decoder);
    return stopped;
}

static bool loads(const char *text, size_t size)
{
    static char pool[16 << 20];
    yyjson_alc allocator;

    yyjson_alc_pool_init(&allocator, pool, sizeof pool);
    return yyjson_read_opts((char *)text, size, 0, &allocator, NULL) != NULL;
}

static bool load(const void *context, const struct document *document, uint64_t *checksum)
{
    const struct tenon_exchange *exchange = context;
    const char *at = document->text, *end = at + document->size;

    (void)checksum;
    if (!exchange->stream)
        return loads(at, document->size);
    for (const char *stop; (stop = memchr(at, '\n', (size_t)(end - at))) != NULL; at = stop + 1) {
        const char *json = memchr(at, '{', (size_t)(stop - at));

        if (json && !loads(json, (size_t)(stop - json)))
            return false;
    }
    return true;
}

static const struct row rows[] = {
    {"chat-small", &(const struct tenon_exchange){.route = TENON_ROUTE_OPENAI_CHAT}},
    {"chat-large", &(const struct tenon_exchange){.route = TENON_ROUTE_OPENAI_CHAT}},
    {"anthropic-tool", &(const struct tenon_exchange){.route = TENON_ROUTE_ANTHROPIC_TOOL}},
    {"chat-stream", &(const struct tenon_exchange){.route = TENON_ROUTE_OPENAI_CHAT, .stream = true}},
    {"responses-stream",
     &(const struct tenon_exchange){.route = TENON_ROUTE_OPENAI_RESPONSES, .stream = true}},
    {"anthropic-stream", &(const struct tenon_exchange){.route = TENON_ROUTE_ANTHROPIC, .stream = true}},
    {"gemini-stream", &(const struct tenon_exchange){.route = TENON_ROUTE_GEMINI, .stream = true}},
    {"ollama-stream", &(const struct tenon_exchange){.route = TENON_ROUTE_OLLAMA, .stream = true}},
};

static const struct side sides[] = {
    {.name = "decode", .run = decode},
    {.name = "decode + record", .run = decode_and_record},
    {.name = "yyjson", .run = load},
};

static const struct ratio ratios[] = {{"decode / yyjson", 0, 2}, {"with the record", 1, 2}, {0}};

const struct suite decoding_suite = {"Decoding", rows, COUNT(rows), sides, COUNT(sides), ratios, false};

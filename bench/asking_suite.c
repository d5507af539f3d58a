/* The client's overhead: all of NAME_ask but the network, in bytes of response. */
#include "bench.h"
#include "incident.h"
#include "tenon/client.h"

static enum tenon_delivery answer(const struct tenon_post *post, void *context, struct tenon_error *error)
{
    const struct document *response = context;

    (void)error;
    tenon_decoder_feed(post->decoder, response->text, response->size);
    return TENON_DELIVERED;
}

static bool ask(const char *log_path, struct document response)
{
    struct tenon_client client;
    struct incident incident;

    tenon_client_init(&client);
    client.log_path = log_path;
    client.url = "http://127.0.0.1:1";
    client.api_key = "";
    client.transport = answer;
    client.transport_context = &response;

    enum tenon_status status =
        incident_ask(&client, TENON_ROUTE_OPENAI_CHAT, "m", "What happened?", &incident);

    tenon_client_free(&client);
    return status == TENON_ACCEPTED;
}

static bool ask_plainly(const void *context, const struct document *document, uint64_t *checksum)
{
    (void)context, (void)checksum;
    return ask(NULL, *document);
}

static bool ask_and_log(const void *context, const struct document *document, uint64_t *checksum)
{
    (void)context, (void)checksum;
    return ask("/dev/null", *document);
}

static const struct row rows[] = {{"chat-small", NULL}, {"chat-large", NULL}};

static const struct side sides[] = {{.name = "ask", .run = ask_plainly},
                                    {.name = "ask + log", .run = ask_and_log}};

static const struct ratio ratios[] = {{"cost of the log", 0, 1}, {0}};

const struct suite asking_suite = {"Asking", rows, COUNT(rows), sides, COUNT(sides), ratios, false};

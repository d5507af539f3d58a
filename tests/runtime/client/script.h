/* A model's side of a conversation with tools, on any route. Texts are spelled as in samples.h. */
#ifndef TESTS_CLIENT_SCRIPT_H
#define TESTS_CLIENT_SCRIPT_H

#include "lamp.h"
#include "read_clock.h"
#include "runtime/client/samples.h"
#include "ticket.h"

#define FOR_EACH_ROUTE(route) \
    for (enum tenon_route(route) = TENON_ROUTE_NONE + 1; (route) < TENON_ROUTE_COUNT; (route)++)

#define DIM_HALL "{'room':{'name':'hall'},'percent':30}"
#define DIM_TOO_FAR "{'room':{'name':'hall'},'percent':300}"
#define SIGNATURE "c2lnbmVk"

/* home.dim, which the model knows as home_dim, and read_clock. */
extern const struct tenon_toolset house_tools;

struct house_call {
    const char *id;
    enum {
        HOUSE_DIM = 1,
        HOUSE_READ_CLOCK
    } tag;
    union {
        struct lamp dim;
        struct read_clock read_clock;
    } as;
};

bool house_take_call(struct tenon_chat *chat, struct house_call *call);

/* On gemini it is one whose format shuts out calls. */
const char *model_for(enum tenon_route route);
bool shuts_out_calls(enum tenon_route route);

struct scripted_call {
    const char *id, *name, *arguments;
};

/* A whole response with signed reasoning and these calls, up to one without a name. */
const char *response_with_calls(struct arena *arena, enum tenon_route route,
                                const struct scripted_call *calls, bool is_cut_off);
#define CALLS(arena, route, ...) \
    response_with_calls(arena, route, (struct scripted_call[]){__VA_ARGS__, {0}}, false)

/* A whole response whose answer is this ticket. */
const char *response_with_answer(struct arena *arena, enum tenon_route route, const char *ticket);

/* Steps, expects a post, and gives it this response. Returns the body that was to be sent. */
const char *exchange(struct arena *arena, struct tenon_chat *chat, const char *response);

/* Sets up a client that has an address and a key, but is never given a transport to use. */
void offline_client(struct tenon_client *client);

#endif

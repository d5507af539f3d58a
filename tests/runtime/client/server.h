/* An HTTP server on the loopback address that plays a script, a connection for each reply. */
#ifndef TESTS_CLIENT_SERVER_H
#define TESTS_CLIENT_SERVER_H

#include <pthread.h>
#include <stdatomic.h>

#include "runtime/client/samples.h"

#define MOST_REQUESTS 8

enum ending {
    END_WHOLE,
    END_DROPPED, /* closes before the length that it promised */
    END_STALLED, /* stays silent until the client leaves */
    END_NEVER    /* repeats the body until the client leaves */
};

struct reply {
    const char *body;
    long status;         /* 0 for 200 */
    const char *headers; /* each ends with CRLF */
    enum ending ending;
};

struct server {
    char url[32];
    atomic_size_t request_count;
    char requests[MOST_REQUESTS][32 << 10]; /* heads and bodies, as far as they fit */

    const struct reply *script;
    size_t reply_count;
    int listener;
    pthread_t thread;
};

/* The last reply is played for every further request. */
struct server *start_server(struct arena *arena, const struct reply *script, size_t count);
void stop_server(struct server *server);

/* Sets up a client that calls only this server, with a key of its own. */
#define TEST_KEY "sk-test-0123456789abcdefghij"
void aim_client(struct tenon_client *client, const struct server *server);

#endif

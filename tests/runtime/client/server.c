#include "runtime/client/server.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool send_text(int connection, const char *text)
{
    return send(connection, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text);
}

static void read_request(int connection, char *request, size_t room)
{
    size_t size = 0, wanted = SIZE_MAX;
    char bytes[4096];

    for (ssize_t got; size < wanted && (got = recv(connection, bytes, sizeof bytes, 0)) > 0;
         size += (size_t)got) {
        if (size + (size_t)got < room)
            memcpy(request + size, bytes, (size_t)got);

        const char *end = strstr(request, "\r\n\r\n"), *length = strstr(request, "Content-Length: ");

        if (end && length)
            wanted = (size_t)(end + 4 - request) + strtoul(strchr(length, ' '), NULL, 10);
    }
}

static void play(int connection, const struct reply *reply)
{
    char head[1024], length[64] = "", byte;

    if (reply->body && reply->ending <= END_DROPPED)
        snprintf(length, sizeof length, "Content-Length: %zu\r\n",
                 strlen(reply->body) + (reply->ending == END_DROPPED));
    snprintf(head, sizeof head, "HTTP/1.1 %ld Scripted\r\nConnection: close\r\n%s%s\r\n",
             reply->status ? reply->status : 200, length, reply->headers ? reply->headers : "");
    if (reply->body && send_text(connection, head))
        while (send_text(connection, reply->body) && reply->ending == END_NEVER)
            continue;
    if (reply->ending == END_STALLED)
        recv(connection, &byte, 1, 0);
}

static void *serve(void *context)
{
    struct server *server = context;

    for (int connection; (connection = accept(server->listener, NULL, NULL)) >= 0; close(connection)) {
        size_t turn = server->request_count;

        if (turn == MOST_REQUESTS)
            continue;
        read_request(connection, server->requests[turn], sizeof server->requests[turn]);
        server->request_count++;
        play(connection, &server->script[turn < server->reply_count ? turn : server->reply_count - 1]);
    }
    return NULL;
}

struct server *start_server(struct arena *arena, const struct reply *script, size_t count)
{
    struct server *server = NEW(arena, struct server);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;

    server->script = arena_copy(arena, script, count * sizeof *script);
    server->reply_count = count;
    server->listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(server->listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(listen(server->listener, MOST_REQUESTS), 0);
    assert_int_equal(getsockname(server->listener, (struct sockaddr *)&address, &size), 0);
    snprintf(server->url, sizeof server->url, "http://127.0.0.1:%u", ntohs(address.sin_port));
    assert_int_equal(pthread_create(&server->thread, NULL, serve, server), 0);
    return server;
}

void stop_server(struct server *server)
{
    shutdown(server->listener, SHUT_RDWR);
    pthread_join(server->thread, NULL);
    close(server->listener);
}

void aim_client(struct tenon_client *client, const struct server *server)
{
    tenon_client_init(client);
    client->url = server->url;
    client->api_key = TEST_KEY;
    client->timeout_ms = 60000;
}

/*
 * answering BODY prints a port on the loopback address, and answers every request there with that body until
 * its standard input closes. Connections stay open. It does next to nothing, so that it holds no client up.
 */
#include <arpa/inet.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    INPUT,
    LISTENER,
    MAX_SOCKETS = 1024,
    ROOM = 1 << 16
};

static struct pollfd sockets[MAX_SOCKETS];
static size_t unread[MAX_SOCKETS]; /* of a request's body */
static char response[ROOM];

/* A client writes its head at once. False if it has left. */
static bool serve(size_t index)
{
    static char bytes[ROOM + 1];
    ssize_t size = read(sockets[index].fd, bytes, ROOM);

    if (size <= 0)
        return false;
    bytes[size] = '\0';
    if (unread[index] == 0) {
        const char *length = strstr(bytes, "Content-Length:"), *end = strstr(bytes, "\r\n\r\n");

        if (!length || !end)
            return false;
        unread[index] = (size_t)(end + 4 - bytes) + strtoul(strchr(length, ':') + 1, NULL, 10);
    }
    unread[index] -= (size_t)size;
    return unread[index] > 0 || send(sockets[index].fd, response, strlen(response), MSG_NOSIGNAL) > 0;
}

static int listen_on_loopback(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);

    if (bind(listener, (struct sockaddr *)&address, size) != 0 || listen(listener, MAX_SOCKETS) != 0 ||
        getsockname(listener, (struct sockaddr *)&address, &size) != 0)
        exit(1);
    printf("%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return listener;
}

int main(int argc, char **argv)
{
    size_t count = LISTENER + 1;

    if (argc != 2)
        return 2;
    snprintf(response, sizeof response, "HTTP/1.1 200 OK\r\nContent-Length: %zu\r\n\r\n%s", strlen(argv[1]),
             argv[1]);
    sockets[INPUT] = (struct pollfd){.fd = STDIN_FILENO, .events = POLLIN};
    sockets[LISTENER] = (struct pollfd){.fd = listen_on_loopback(), .events = POLLIN};
    while (poll(sockets, count, -1) > 0 && !sockets[INPUT].revents) {
        for (size_t i = count; --i > LISTENER;) {
            if (sockets[i].revents && !serve(i)) {
                close(sockets[i].fd);
                sockets[i] = sockets[--count];
                unread[i] = unread[count];
            }
        }
        if (sockets[LISTENER].revents && count < MAX_SOCKETS) {
            unread[count] = 0;
            sockets[count++] =
                (struct pollfd){.fd = accept(sockets[LISTENER].fd, NULL, NULL), .events = POLLIN};
        }
    }
    return 0;
}

/* The default transport, on libcurl. */
#ifndef TENON_CLIENT_HTTP_H
#define TENON_CLIENT_HTTP_H

#include "tenon/client.h"

/* Zeroed, it is ready. It holds the connections that stay open. */
struct tenon_http {
    void *multi;
};

/* Its context is a struct tenon_http. */
tenon_transport tenon_http_post;

void tenon_http_close(struct tenon_http *http);

#endif

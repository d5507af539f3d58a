/* What the client calls in libcurl. The library links it, while the tenon command loads it only to ask. */
#ifndef TENON_CLIENT_LIBCURL_H
#define TENON_CLIENT_LIBCURL_H

#include <curl/curl.h>

#define TENON_LIBCURL_FUNCTIONS(X) \
    X(easy_cleanup)                \
    X(easy_escape)                 \
    X(easy_getinfo)                \
    X(easy_init)                   \
    X(easy_setopt)                 \
    X(easy_strerror)               \
    X(free)                        \
    X(getdate)                     \
    X(global_cleanup)              \
    X(global_init)                 \
    X(multi_add_handle)            \
    X(multi_cleanup)               \
    X(multi_info_read)             \
    X(multi_init)                  \
    X(multi_perform)               \
    X(multi_poll)                  \
    X(multi_remove_handle)         \
    X(multi_setopt)                \
    X(multi_socket_action)         \
    X(multi_strerror)              \
    X(slist_append)                \
    X(slist_free_all)              \
    X(url)                         \
    X(url_cleanup)                 \
    X(url_get)                     \
    X(url_set)

struct tenon_libcurl {
#define TENON_LIBCURL_MEMBER(name) __typeof__(curl_##name) *(name);
    TENON_LIBCURL_FUNCTIONS(TENON_LIBCURL_MEMBER)
};

/* Never NULL. */
const struct tenon_libcurl *tenon_libcurl(void);

#endif

/* Alone in its file, so that a program that defines this function does not link libcurl. */
#include "libcurl.h"

const struct tenon_libcurl *tenon_libcurl(void)
{
#define LINKED(name) .name = curl_##name,
    static const struct tenon_libcurl linked = {TENON_LIBCURL_FUNCTIONS(LINKED)};

    return &linked;
}

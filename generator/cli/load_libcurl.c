/* Loading libcurl and the libraries behind it takes longer than most commands do, so it waits for a call. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "libcurl.h"

static _Noreturn void exit_without_libcurl(void)
{
    fprintf(stderr, "tenon: error: asking needs libcurl 7.66 or later; install it (%s) [no-libcurl]\n",
            dlerror());
    exit(EXIT_NO_ANSWER);
}

static void find_function(void *library, const char *name, void *member)
{
    void *function = dlsym(library, name);

    if (!function)
        exit_without_libcurl();
    memcpy(member, &function, sizeof function);
}

/* The command asks on one thread, and checks its URL with libcurl before it sends or logs anything. */
const struct tenon_libcurl *tenon_libcurl(void)
{
    static struct tenon_libcurl loaded;
    static void *library;

    if (library)
        return &loaded;
    library = dlopen(LIBCURL_SONAME, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        exit_without_libcurl();
#define FIND(name) find_function(library, "curl_" #name, &loaded.name);
    TENON_LIBCURL_FUNCTIONS(FIND)
    return &loaded;
}

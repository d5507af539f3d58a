#include "target/url.h"

#include <arpa/inet.h>
#include <strings.h>

#include "libcurl.h"

#define PADDING " \t\r\n\"'"

/* NULL if the URL is malformed or has no such part. Free it with curl_free. */
static char *url_part(const char *url, CURLUPart which)
{
    CURLU *parsed = tenon_libcurl()->url();
    char *part = NULL;

    if (parsed && tenon_libcurl()->url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK)
        tenon_libcurl()->url_get(parsed, which, &part, 0);
    tenon_libcurl()->url_cleanup(parsed);
    return part;
}

static bool has_part(const char *url, CURLUPart which)
{
    char *part = url_part(url, which);
    bool found = part != NULL;

    tenon_libcurl()->free(part);
    return found;
}

bool tenon_url_is_loopback(const char *url)
{
    char *host = url_part(url, CURLUPART_HOST);
    unsigned char address[4];
    bool is_loopback = host && (strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
                                (inet_pton(AF_INET, host, address) == 1 && address[0] == 127));

    tenon_libcurl()->free(host);
    return is_loopback;
}

static bool is_encrypted(const char *url)
{
    return strncasecmp(url, "https://", strlen("https://")) == 0;
}

bool tenon_url_is_exposed(const char *url)
{
    return !is_encrypted(url) && !tenon_url_is_loopback(url);
}

static bool check_base(const char *base, const char *noun, struct tenon_error *error)
{
    if ((!is_encrypted(base) && strncasecmp(base, "http://", strlen("http://")) != 0) ||
        !has_part(base, CURLUPART_HOST))
        return tenon_fail(error, "%s must look like https://HOST/PATH or http://127.0.0.1:8080", noun);
    return !has_part(base, CURLUPART_USER) ||
           tenon_fail(error, "%s holds a user name: give the key in the environment instead", noun);
}

/* Appends the host, and returns what follows it. A server that listens everywhere is found on loopback. */
static const char *add_host(struct tenon_bytes *base, const char *text)
{
    size_t size = strcspn(text, "/"), colon = strcspn(text, ":");
    bool is_bracketed = *text == '[' && memchr(text, ']', size);
    bool is_ipv6 = is_bracketed || (colon < size && memchr(text + colon + 1, ':', size - colon - 1));
    const char *host = text + is_bracketed;

    size = strcspn(host, is_bracketed ? "]" : is_ipv6 ? "/" : ":/");
    if (strspn(host, "0.:") >= size)
        tenon_bytes_add(base, is_ipv6 ? "[::1]" : "127.0.0.1");
    else
        tenon_bytes_printf(base, is_ipv6 ? "[%.*s]" : "%.*s", (int)size, host);
    return host + size + is_bracketed;
}

/* Reads [SCHEME://][HOST][:PORT][/PATH], as Ollama does. With a scheme, the default port is the scheme's. */
static void add_completed(struct tenon_bytes *base, const char *text, const char *default_port)
{
    const char *mark = strstr(text, "://"), *host = mark ? mark + strlen("://") : text;

    if (strcmp(text, "ollama.com") == 0) {
        tenon_bytes_printf(base, "https://%s", text);
        return;
    }
    tenon_bytes_add(base, mark ? "" : "http://");
    tenon_bytes_append(base, text, (size_t)(host - text));

    const char *rest = add_host(base, host);

    if (*rest == ':' && (rest[1] == '/' || !rest[1]))
        rest++;
    if (!mark && *rest != ':')
        tenon_bytes_printf(base, ":%s", default_port);
    tenon_bytes_add(base, rest);
}

static void add_host_setting(struct tenon_bytes *base, const char *setting, const char *default_port)
{
    struct tenon_bytes text = {0};

    tenon_bytes_add(&text, setting + strspn(setting, PADDING));
    while (text.size > 0 && strchr(PADDING, text.data[text.size - 1]))
        text.size--;
    add_completed(base, tenon_bytes_text(&text), default_port);
    base->failed = base->failed || text.failed;
    tenon_bytes_free(&text);
}

bool tenon_find_base(struct tenon_bytes *base, const struct tenon_address *address, const char *given,
                     struct tenon_error *error)
{
    const char *text = given ? given : tenon_variable(address->base_variable);

    if (!text)
        return true;
    if (!given && address->bare_host_port)
        add_host_setting(base, text, address->bare_host_port);
    else
        tenon_bytes_add(base, text);
    if (base->failed)
        return tenon_fail_for_memory(error);
    return check_base(tenon_bytes_text(base), given ? "the base URL" : address->base_variable, error);
}

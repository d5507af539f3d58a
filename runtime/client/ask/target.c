#include "ask/target.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#include <openssl/crypto.h>

#include "libcurl.h"
#include "provider.h"
#include "tenon/read.h"

enum {
    MAX_VARIABLE_BYTES = 40
};

static const char *variable(const char *name)
{
    const char *value = name ? getenv(name) : NULL;

    return value && *value ? value : NULL;
}

static void add_encoded(struct tenon_bytes *url, const char *text)
{
    char *encoded = tenon_libcurl()->easy_escape(NULL, text, 0);

    url->failed = url->failed || !encoded;
    tenon_bytes_add(url, encoded ? encoded : "");
    tenon_libcurl()->free(encoded);
}

/* Appends the value of "A|B}" and returns what follows. With none, names the first and returns NULL. */
static const char *add_variable(struct tenon_bytes *url, const char *names, char missing[MAX_VARIABLE_BYTES])
{
    const char *end = strchr(names, '}');

    for (const char *at = names; at < end; at += strcspn(at, "|}") + 1) {
        snprintf(missing, MAX_VARIABLE_BYTES, "%.*s", (int)strcspn(at, "|}"), at);

        const char *value = *at >= 'a' ? missing : variable(missing);

        if (value) {
            add_encoded(url, value);
            return end + 1;
        }
    }
    snprintf(missing, MAX_VARIABLE_BYTES, "%.*s", (int)strcspn(names, "|}"), names);
    return NULL;
}

/* Appends nothing after a failure. */
static bool add_expanded(struct tenon_bytes *url, const char *pattern, struct tenon_error *error)
{
    char missing[MAX_VARIABLE_BYTES];
    size_t start = url->size;

    while (pattern && *pattern) {
        size_t plain = strcspn(pattern, "{");

        tenon_bytes_append(url, pattern, plain);
        pattern = pattern[plain] ? add_variable(url, pattern + plain + 1, missing) : "";
    }
    if (pattern)
        return true;
    url->size = start;
    return tenon_fail(error, "this route's address is not known: set %s, or give a base URL", missing);
}

static bool add_default_base(struct tenon_bytes *url, const struct tenon_address *address,
                             struct tenon_error *error)
{
    /* Vertex's hosts for more than one region are spelled differently. */
    static const char *const aliases[][2] = {
        {"https://global-aiplatform.googleapis.com", "https://aiplatform.googleapis.com"},
        {"https://us-aiplatform.googleapis.com", "https://aiplatform.us.rep.googleapis.com"},
        {"https://eu-aiplatform.googleapis.com", "https://aiplatform.eu.rep.googleapis.com"},
    };

    if (!address->base)
        return tenon_fail(error, "this route's address is not known: set %s, or give a base URL",
                          address->base_variable);
    if (!add_expanded(url, address->base, error))
        return false;
    for (size_t i = 0; i < sizeof aliases / sizeof aliases[0]; i++) {
        if (strcmp(tenon_bytes_text(url), aliases[i][0]) == 0) {
            url->size = 0;
            tenon_bytes_add(url, aliases[i][1]);
        }
    }
    return true;
}

static bool ends_with(const struct tenon_bytes *url, const char *text, size_t size)
{
    return url->size >= size && memcmp(tenon_bytes_text(url) + url->size - size, text, size) == 0;
}

/* The path's last segment with its slash, or "" if there is only a host. */
static const char *last_segment(const struct tenon_bytes *url)
{
    const char *text = tenon_bytes_text(url), *slash = strrchr(text, '/');

    return slash && slash > text && slash[-1] != '/' ? slash : "";
}

/* Adds as much of the route's version as the base lacks. */
static void add_version(struct tenon_bytes *url, const char *version)
{
    const char *last = last_segment(url);
    size_t last_size = strlen(last);

    if (last_size > 2 && last[1] == 'v' && tenon_is_digit(last[2])) {
        if (strstr(version, "/v"))
            return;
        url->size -= last_size;
    } else if (last_size > 0 && strncmp(version, last, last_size) == 0 &&
               (version[last_size] == '/' || !version[last_size])) {
        version += last_size;
    }
    tenon_bytes_add(url, version);
}

static bool add_path(struct tenon_bytes *url, const struct tenon_address *address,
                     const struct tenon_question *question, bool is_default, struct tenon_error *error)
{
    const char *model = question->model;

    if (!address->whole && ends_with(url, address->path, strlen(address->path)))
        return true;
    if (!strstr(tenon_bytes_text(url), "/deployments/") && !strstr(tenon_bytes_text(url), "/locations/")) {
        add_version(url, address->version);
        if (address->scope && !add_expanded(url, address->scope, is_default ? error : NULL) && is_default)
            return false;
    }
    tenon_bytes_add(url, address->path);
    if (!address->whole)
        return true;
    if (ends_with(url, "/models/", strlen("/models/")) && tenon_starts_with(model, strlen(model), "models/"))
        model += strlen("models/");
    add_encoded(url, model);
    tenon_bytes_add(url, question->options.stream ? address->streamed : address->whole);
    return true;
}

static bool find_url(struct tenon_bytes *url, const struct tenon_address *address, const char *base,
                     const struct tenon_question *question, struct tenon_error *error)
{
    const char *query = base ? base + strcspn(base, "?#") : "";

    if (base)
        tenon_bytes_append(url, base, (size_t)(query - base));
    else if (!add_default_base(url, address, error))
        return false;
    while (ends_with(url, "/", 1))
        url->size--;
    if (!add_path(url, address, question, !base, error))
        return false;
    if (*query == '?')
        tenon_bytes_printf(url, "%c%s", strchr(tenon_bytes_text(url), '?') ? '&' : '?', query + 1);
    return !url->failed || tenon_fail_for_memory(error);
}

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

static bool check_base(const char *base, struct tenon_error *error)
{
    if ((!is_encrypted(base) && strncasecmp(base, "http://", strlen("http://")) != 0) ||
        !has_part(base, CURLUPART_HOST))
        return tenon_fail(error, "the base URL must look like https://HOST/PATH or http://127.0.0.1:8080");
    return !has_part(base, CURLUPART_USER) ||
           tenon_fail(error, "the base URL holds a user name: give the key in the environment instead");
}

/* A key from a file of settings often has a line end after it. */
static bool set_key(struct tenon_target *target, const struct tenon_address *address, const char *key,
                    struct tenon_error *error)
{
    size_t size = strlen(key += strspn(key, " \t"));

    while (size > 0 && tenon_is_space(key[size - 1]))
        size--;
    for (size_t i = 0; i < size; i++)
        if ((unsigned char)key[i] < ' ' || (unsigned char)key[i] > '~')
            return tenon_fail(error, "the API key holds a control character or is not ASCII: copy it again");
    if (size == 0)
        return true;
    tenon_bytes_printf(&target->key_header, "%s%.*s", address->key_header, (int)size, key);
    if (target->key_header.failed)
        return tenon_fail_for_memory(error);
    target->key = tenon_bytes_text(&target->key_header) + strlen(address->key_header);
    return true;
}

static bool find_key(struct tenon_target *target, const struct tenon_address *address, const char *key,
                     bool needs_key, struct tenon_error *error)
{
    const char *url = tenon_bytes_text(&target->url), *name = address->key_variables[0];

    if (key)
        return set_key(target, address, key, error);
    if (!variable(name) && address->key_variables[1])
        name = address->key_variables[1];
    if (variable(name) && !set_key(target, address, variable(name), error))
        return false;
    if (!target->key && needs_key)
        return tenon_fail(error, "no API key: set %s", name);
    if (target->key && !address->local && !is_encrypted(url) && !tenon_url_is_loopback(url))
        return tenon_fail(error, "%s would cross the network unencrypted: use an https URL, or unset it",
                          name);
    return true;
}

bool tenon_target_find(struct tenon_target *target, const struct tenon_client *client,
                       const struct tenon_question *question, struct tenon_error *error)
{
    const struct tenon_address *address = tenon_provider_of(question->route, error)->address;
    const char *base = client->url ? client->url : variable(address->base_variable);
    bool is_hosted = !address->local && (!base || (!client->url && !address->base));
    size_t count = 0;

    *target = (struct tenon_target){0};
    if ((base && !check_base(base, error)) || !find_url(&target->url, address, base, question, error) ||
        !find_key(target, address, client->api_key, is_hosted, error))
        return false;
    target->headers[count++] = "content-type: application/json";
    target->headers[count++] = "user-agent: tenon/" TENON_VERSION;
    if (address->fixed_header)
        target->headers[count++] = address->fixed_header;
    if (target->key)
        target->headers[count] = tenon_bytes_text(&target->key_header);
    return true;
}

void tenon_target_free(struct tenon_target *target)
{
    if (target->key_header.data)
        OPENSSL_cleanse(target->key_header.data, target->key_header.size);
    tenon_bytes_free(&target->key_header);
    tenon_bytes_free(&target->url);
}

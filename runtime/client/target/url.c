#include "target/url.h"

#include "libcurl.h"
#include "tenon/gen/read.h"

enum {
    MAX_VARIABLE_BYTES = 40
};

struct locator {
    struct tenon_bytes *url;
    const struct tenon_address *address;
    const char *model, *query;
    bool is_default, stream;
    char location[MAX_VARIABLE_BYTES]; /* that a model's resource name gives, or "" */
    struct tenon_error *error;
};

static void add_encoded(struct tenon_bytes *url, const char *text, size_t size)
{
    char *encoded = size > 0 ? tenon_libcurl()->easy_escape(NULL, text, (int)size) : NULL;

    url->failed = url->failed || (size > 0 && !encoded);
    tenon_bytes_add(url, encoded ? encoded : "");
    tenon_libcurl()->free(encoded);
}

static const char *value_of(const struct locator *locator, const char *name)
{
    if (locator->location[0] && strcmp(name, "GOOGLE_CLOUD_LOCATION") == 0)
        return locator->location;
    return *name >= 'a' ? name : tenon_variable(name);
}

/* Appends the value of "A|B}" and returns what follows. With none, names the first and returns NULL. */
static const char *add_variable(struct locator *locator, const char *names, char missing[MAX_VARIABLE_BYTES])
{
    const char *end = strchr(names, '}');

    for (const char *at = names; at < end; at += strcspn(at, "|}") + 1) {
        snprintf(missing, MAX_VARIABLE_BYTES, "%.*s", (int)strcspn(at, "|}"), at);

        const char *value = value_of(locator, missing);

        if (value) {
            add_encoded(locator->url, value, strlen(value));
            return end + 1;
        }
    }
    snprintf(missing, MAX_VARIABLE_BYTES, "%.*s", (int)strcspn(names, "|}"), names);
    return NULL;
}

/* Appends nothing after a failure. */
static bool add_expanded(struct locator *locator, const char *pattern, struct tenon_error *error)
{
    struct tenon_bytes *url = locator->url;
    char missing[MAX_VARIABLE_BYTES];
    size_t start = url->size;

    while (pattern && *pattern) {
        size_t plain = strcspn(pattern, "{");

        tenon_bytes_append(url, pattern, plain);
        pattern = pattern[plain] ? add_variable(locator, pattern + plain + 1, missing) : "";
    }
    if (pattern)
        return true;
    url->size = start;
    return tenon_fail(error, "this route's address is not known: set %s, or give a base URL", missing);
}

static bool add_default_base(struct locator *locator)
{
    /* Vertex's hosts for more than one region are spelled differently. */
    static const char *const aliases[][2] = {
        {"https://global-aiplatform.googleapis.com", "https://aiplatform.googleapis.com"},
        {"https://us-aiplatform.googleapis.com", "https://aiplatform.us.rep.googleapis.com"},
        {"https://eu-aiplatform.googleapis.com", "https://aiplatform.eu.rep.googleapis.com"},
    };
    const struct tenon_address *address = locator->address;
    struct tenon_bytes *url = locator->url;

    if (!address->base)
        return tenon_fail(locator->error, "this route's address is not known: set %s, or give a base URL",
                          address->base_variable);
    if (!add_expanded(locator, address->base, locator->error))
        return false;
    for (size_t i = 0; i < sizeof aliases / sizeof aliases[0]; i++) {
        if (strcmp(tenon_bytes_text(url), aliases[i][0]) == 0) {
            url->size = 0;
            tenon_bytes_add(url, aliases[i][1]);
        }
    }
    return true;
}

/* What follows the host, which may be "". */
static const char *path_of(const struct tenon_bytes *url)
{
    const char *mark = strstr(tenon_bytes_text(url), "://"), *host = mark ? mark + strlen("://") : "";

    return host + strcspn(host, "/");
}

static bool path_ends_with(const struct tenon_bytes *url, const char *text, size_t size)
{
    const char *path = path_of(url);

    return strlen(path) >= size && memcmp(path + strlen(path) - size, text, size) == 0;
}

/* With its slash, or "" if there is only a host. */
static const char *last_segment(const struct tenon_bytes *url)
{
    const char *slash = strrchr(path_of(url), '/');

    return slash ? slash : "";
}

static bool is_version(const char *segment)
{
    return tenon_has_prefix(segment, strlen(segment), "/v") && tenon_is_digit(segment[2]);
}

/* Adds as much of the route's version as the base lacks. */
static void add_version(struct tenon_bytes *url, const char *version)
{
    const char *last = last_segment(url);
    size_t last_size = strlen(last);

    if (is_version(last)) {
        if (strstr(version, "/v"))
            return;
        url->size -= last_size;
    } else if (last_size > 0 && strncmp(version, last, last_size) == 0 &&
               (version[last_size] == '/' || !version[last_size])) {
        version += last_size;
    }
    tenon_bytes_add(url, version);
}

/* Azure serves /openai/v1, a deployment under a dated version, and other makers' models under /models. */
static void add_deployment_or_version(struct locator *locator)
{
    struct tenon_bytes *url = locator->url;

    if (strstr(path_of(url), "/deployments/") || strcmp(last_segment(url), "/models") == 0)
        return;
    if (is_version(last_segment(url)) || !strstr(locator->query, "api-version=2")) {
        add_version(url, locator->address->version);
        return;
    }
    add_version(url, locator->address->deployments);
    add_encoded(url, locator->model, strlen(locator->model));
}

/* For a route whose body names the model. */
static void add_fixed_path(struct locator *locator)
{
    const struct tenon_address *address = locator->address;

    if (path_ends_with(locator->url, address->path, strlen(address->path)))
        return;
    if (address->deployments)
        add_deployment_or_version(locator);
    else if (!address->base_has_version || !*path_of(locator->url))
        add_version(locator->url, address->version);
    tenon_bytes_add(locator->url, address->path);
}

/* Takes off what the base has of a model's own path, up to the whole URL of a request. */
static void cut_model_path(struct tenon_bytes *url, const struct tenon_address *address)
{
    const char *verbs[] = {address->whole, address->streamed};

    for (size_t i = 0; i < sizeof verbs / sizeof verbs[0]; i++) {
        size_t size = strcspn(verbs[i], "?");

        if (path_ends_with(url, verbs[i], size)) {
            url->size -= size;
            url->size -= strlen(last_segment(url)); /* the model */
            url->size -= strlen(last_segment(url)); /* and its collection */
        }
    }
    for (size_t size = strlen(address->path); --size > 0;) {
        if (address->path[size] == '/' && path_ends_with(url, address->path, size)) {
            url->size -= size;
            return;
        }
    }
}

static bool is_resource(const struct locator *locator)
{
    for (const char *const *prefix = locator->address->resources; *prefix; prefix++)
        if (tenon_has_prefix(locator->model, strlen(locator->model), *prefix))
            return true;
    return false;
}

/* Whether the model's name has its own project and location. */
static bool has_own_scope(const struct locator *locator)
{
    return is_resource(locator) && tenon_has_prefix(locator->model, strlen(locator->model), "projects/");
}

static bool add_resource(struct locator *locator)
{
    for (const char *segment = locator->model;; segment++) {
        size_t size = strcspn(segment, "/");

        if (strspn(segment, ".") == size)
            return tenon_fail(locator->error,
                              "the model's resource name has a part that is empty or only dots");
        tenon_bytes_add(locator->url, "/");
        add_encoded(locator->url, segment, size);
        segment += size;
        if (!*segment)
            return true;
    }
}

/* A base of the caller's own may do without a scope. */
static bool add_version_and_scope(struct locator *locator)
{
    struct tenon_bytes *url = locator->url;
    const char *scope = strstr(path_of(url), "/projects/");

    if (scope && has_own_scope(locator))
        url->size -= strlen(scope);
    if (strstr(path_of(url), "/locations/"))
        return true;
    add_version(url, locator->address->version);
    return !locator->address->scope || has_own_scope(locator) ||
           add_expanded(locator, locator->address->scope, locator->is_default ? locator->error : NULL) ||
           !locator->is_default;
}

/* For a route whose URL names the model. */
static bool add_model_path(struct locator *locator)
{
    const struct tenon_address *address = locator->address;
    const char *model = locator->model;

    cut_model_path(locator->url, address);
    if (!add_version_and_scope(locator) || (is_resource(locator) && !add_resource(locator)))
        return false;
    if (!is_resource(locator)) {
        if (strstr(address->path, "/models/") && tenon_has_prefix(model, strlen(model), "models/"))
            model += strlen("models/");
        tenon_bytes_add(locator->url, address->path);
        add_encoded(locator->url, model, strlen(model));
    }
    tenon_bytes_add(locator->url, locator->stream ? address->streamed : address->whole);
    return true;
}

/* Keeps the base's parameters, but for Google's "alt", which is tenon's to choose. */
static void add_query(struct locator *locator)
{
    for (const char *at = locator->query; *at == '?' || *at == '&';) {
        const char *parameter = at + 1;

        at = parameter + strcspn(parameter, "&#");
        if (at == parameter ||
            (locator->address->whole && tenon_has_prefix(parameter, strlen(parameter), "alt=")))
            continue;
        tenon_bytes_add(locator->url, strchr(tenon_bytes_text(locator->url), '?') ? "&" : "?");
        tenon_bytes_append(locator->url, parameter, (size_t)(at - parameter));
    }
}

bool tenon_write_url(struct tenon_bytes *url, const struct tenon_address *address, const char *base,
                     const struct tenon_question *question, struct tenon_error *error)
{
    struct locator locator = {.url = url,
                              .address = address,
                              .model = question->model,
                              .query = base + strcspn(base, "?#"),
                              .is_default = !*base,
                              .stream = question->options.stream,
                              .error = error};

    /* A resource is served only by the host of its own location. */
    if (has_own_scope(&locator))
        sscanf(locator.model, "projects/%*[^/]/locations/%39[a-z0-9-]", locator.location);
    tenon_bytes_append(url, base, (size_t)(locator.query - base));
    if (locator.is_default && !add_default_base(&locator))
        return false;
    while (path_ends_with(url, "/", 1))
        url->size--;
    if (!address->whole)
        add_fixed_path(&locator);
    else if (!add_model_path(&locator))
        return false;
    add_query(&locator);
    return !url->failed || tenon_fail_for_memory(error);
}

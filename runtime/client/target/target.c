#include "target/target.h"

#include <stdlib.h>

#include "provider.h"
#include "target/url.h"

static bool add_own_headers(struct tenon_target *target, const char *const *headers, bool are_secret,
                            struct tenon_error *error)
{
    for (; headers && *headers; headers++)
        if (!tenon_headers_add(&target->headers, *headers, are_secret, error))
            return false;
    return true;
}

static bool has_key(const struct tenon_target *target, const struct tenon_address *address)
{
    for (size_t i = 0; i < TENON_MAX_KEY_SOURCES && address->keys[i].header; i++)
        if (tenon_headers_have(&target->headers, address->keys[i].header))
            return true;
    return false;
}

/* The first whose variable is set, or else the first. */
static const struct tenon_key_source *find_key_source(const struct tenon_address *address)
{
    for (size_t i = 0; i < TENON_MAX_KEY_SOURCES; i++)
        if (tenon_variable(address->keys[i].variable))
            return &address->keys[i];
    return address->keys;
}

static bool add_key(struct tenon_target *target, const struct tenon_key_source *source, const char *key,
                    struct tenon_error *error)
{
    return !key || tenon_headers_have(&target->headers, source->header) ||
           tenon_headers_add_key(&target->headers, source->header, source->scheme, key, error);
}

static bool check_privacy(const struct tenon_target *target, const struct tenon_address *address,
                          const char *noun, struct tenon_error *error)
{
    return target->headers.secrets.size == 0 || address->local ||
           !tenon_url_is_exposed(tenon_bytes_text(&target->url)) ||
           tenon_fail(error, "%s would cross the network unencrypted: use an https URL, or do without it",
                      noun);
}

static bool add_key_from_environment(struct tenon_target *target, const struct tenon_address *address,
                                     bool needs_key, struct tenon_error *error)
{
    const struct tenon_key_source *source = find_key_source(address);

    if (!add_key(target, source, tenon_variable(source->variable), error))
        return false;
    if (needs_key && !has_key(target, address) && !target->headers.lines.failed)
        return tenon_fail(error, "no API key: set %s", source->variable);
    return check_privacy(target, address, source->variable, error);
}

static bool list_headers(struct tenon_target *target, struct tenon_error *error)
{
    const struct tenon_headers *headers = &target->headers;
    const char *line = tenon_bytes_text(&headers->lines);

    if (headers->lines.failed || headers->secrets.failed ||
        !(target->header_list = calloc(headers->count + 1, sizeof line)))
        return tenon_fail_for_memory(error);
    for (size_t i = 0; i < headers->count; i++, line += strlen(line) + 1)
        target->header_list[i] = line;
    return true;
}

static bool find_headers(struct tenon_target *target, const struct tenon_client *client,
                         const struct tenon_address *address, bool needs_key, struct tenon_error *error)
{
    if (!add_own_headers(target, client->headers, false, error) ||
        !add_own_headers(target, client->secret_headers, true, error) ||
        !check_privacy(target, address, "a secret header", error))
        return false;
    tenon_headers_add_default(&target->headers, "content-type: application/json");
    tenon_headers_add_default(&target->headers, "user-agent: tenon/" TENON_VERSION);
    if (address->fixed_header)
        tenon_headers_add_default(&target->headers, address->fixed_header);
    if (client->api_key ? !add_key(target, address->keys, client->api_key, error)
                        : !add_key_from_environment(target, address, needs_key, error))
        return false;
    tenon_headers_note_query(&target->headers, tenon_bytes_text(&target->url));
    return list_headers(target, error);
}

bool tenon_target_find(struct tenon_target *target, const struct tenon_client *client,
                       const struct tenon_question *question, struct tenon_error *error)
{
    const struct tenon_address *address = tenon_provider_of(question->route, error)->address;
    struct tenon_bytes base = {0};

    *target = (struct tenon_target){0};

    bool has_url = tenon_find_base(&base, address, client->url, error) &&
                   tenon_write_url(&target->url, address, tenon_bytes_text(&base), question, error);
    bool is_hosted = !address->local && (base.size == 0 || (!client->url && !address->base));

    tenon_bytes_free(&base);
    return has_url && find_headers(target, client, address, is_hosted, error);
}

void tenon_target_free(struct tenon_target *target)
{
    free(target->header_list);
    tenon_headers_free(&target->headers);
    tenon_bytes_free(&target->url);
}

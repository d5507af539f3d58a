#include "cli/request_options.h"

#include <stdlib.h>
#include <string.h>

#include "support/file.h"

const char *read_text_file(struct invocation *invocation, const char *path, size_t limit)
{
    const struct source *source =
        read_file(invocation->diagnostics, path, (struct read_options){.limit = limit});

    if (source && strlen(source->text.data) == source->text.size)
        return source->text.data;
    if (source)
        report_error(invocation->diagnostics, (struct span){0}, "not-text", "%s holds a NUL byte: give text",
                     file_label(path));
    return NULL;
}

static bool read_method(struct invocation *invocation, enum tenon_method *method)
{
    static const char *const names[] = {[TENON_METHOD_AUTO] = "auto",
                                        [TENON_METHOD_SCHEMA] = "schema",
                                        [TENON_METHOD_GRAMMAR] = "grammar",
                                        [TENON_METHOD_TOOL] = "tool",
                                        [TENON_METHOD_STRICT_TOOL] = "strict-tool",
                                        [TENON_METHOD_JSON] = "json",
                                        [TENON_METHOD_PROMPT] = "prompt"};
    const char *name = option_value(invocation, "--method");

    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        *method = (enum tenon_method)i;
        if (!name || strcmp(name, names[i]) == 0)
            return true;
    }
    usage_error(invocation, "--method takes schema, grammar, tool, strict-tool, json or prompt, not '%s'",
                name);
    return false;
}

static bool read_temperature(struct invocation *invocation, struct tenon_request_options *options)
{
    const char *text = option_value(invocation, "--temperature");
    char *end = NULL;

    options->has_temperature = text != NULL;
    options->temperature = text ? strtod(text, &end) : 0;
    if (!text || (end > text && !*end && !text[strspn(text, "0123456789.")]))
        return true;
    usage_error(invocation, "--temperature takes a number such as 0.7, not '%s'", text);
    return false;
}

bool read_request_options(struct invocation *invocation, struct tenon_request_options *options)
{
    const char *body = option_value(invocation, "--body");
    uint64_t max_tokens = 0;

    if (!option_number(invocation, "--max-tokens", 1, INT32_MAX, &max_tokens) ||
        !read_method(invocation, &options->method) || !read_temperature(invocation, options))
        return false;
    options->max_tokens = (uint32_t)max_tokens;
    options->stream = has_option(invocation, "--stream");
    options->body = body ? read_text_file(invocation, body, TENON_DEFAULT_MAX_RESPONSE_BYTES) : NULL;
    return !body || options->body;
}

bool read_response_limit(struct invocation *invocation, size_t *limit)
{
    uint64_t bytes = TENON_DEFAULT_MAX_RESPONSE_BYTES;
    bool read = option_number(invocation, "--max-response", 1, INT32_MAX, &bytes);

    *limit = (size_t)bytes;
    return read;
}

bool read_prompt(struct invocation *invocation, const char **prompt)
{
    if (!*prompt || strcmp(*prompt, "-") != 0)
        return true;
    *prompt = read_text_file(invocation, "-", TENON_DEFAULT_MAX_RESPONSE_BYTES);
    return *prompt != NULL;
}

const char *json_of_value(struct invocation *invocation, const struct tenon_type *type, const void *value)
{
    size_t size = 0;

    if (tenon_write(type, value, NULL, 0, &size) == TENON_WRITE_TOO_SMALL) {
        char *text = arena_alloc(invocation->arena, size + 1, 1);

        if (tenon_write(type, value, text, size + 1, &size) == TENON_WRITTEN)
            return text;
    }
    report_error(invocation->diagnostics, (struct span){0}, "cannot-write",
                 "the accepted value cannot be written");
    return NULL;
}

void report_notice(struct invocation *invocation, const char *notice)
{
    if (notice)
        report_warning(invocation->diagnostics, (struct span){0}, "request-changed", "%s", notice);
}

enum exit_status report_failure(struct invocation *invocation, const char *name,
                                const struct tenon_error *error)
{
    report_error(invocation->diagnostics, (struct span){0}, name, "%s", error->message);
    return EXIT_NO_ANSWER;
}

#include "sent.h"

#include "view.h"

struct inspection {
    struct tenon_sent *sent;
    struct tenon_view view;
    const struct tenon_span *body;
    struct tenon_bytes content; /* the schema or grammar */
    bool has_rivals;            /* there are several, and no telling which one the provider takes */
};

static bool holds(struct inspection *inspection, struct tenon_fixed fixed)
{
    const struct tenon_span *value =
        fixed.path ? tenon_find(&inspection->view, inspection->body, fixed.path) : NULL;

    if (fixed.path && fixed.json[0] == '{')
        return tenon_span_has_type(value, '{');
    return !fixed.path || tenon_span_equals(value, fixed.json + 1, strlen(fixed.json) - 2);
}

static bool is_true(struct inspection *inspection, const struct tenon_span *object, const char *path)
{
    return tenon_span_has_type(tenon_find(&inspection->view, object, path), 't');
}

/* Replaces the text of a schema with its compact form. False unless it is an object. */
static bool compact_again(struct tenon_bytes *content)
{
    struct tenon_view view = {0};
    const struct tenon_span *schema = tenon_view_read(&view, content->data, content->size);
    bool is_object = tenon_span_has_type(schema, '{');

    content->size = 0;
    if (is_object)
        tenon_span_compact(schema, content);
    content->failed = content->failed || tenon_view_failed(&view);
    tenon_view_free(&view);
    return is_object;
}

static void read_carrier(struct inspection *inspection, const struct tenon_carrier *carrier)
{
    const struct tenon_span *content = tenon_find(&inspection->view, inspection->body, carrier->content);

    if (!tenon_span_has_type(content, carrier->quoted ? '"' : '{') || !holds(inspection, carrier->mark))
        return;
    inspection->has_rivals = inspection->content.size > 0;
    if (inspection->has_rivals)
        return;
    if (carrier->quoted)
        tenon_span_decode(content, &inspection->content);
    else
        tenon_span_compact(content, &inspection->content);
    if (inspection->content.size == 0)
        return;
    if (carrier->method == TENON_METHOD_GRAMMAR)
        inspection->sent->mode = TENON_DECODING_GRAMMAR;
    else if (carrier->strict && !is_true(inspection, inspection->body, carrier->strict))
        inspection->sent->mode = TENON_DECODING_JSON_MODE;
    else if (!carrier->quoted || compact_again(&inspection->content))
        inspection->sent->mode = TENON_DECODING_STRICT_SCHEMA;
}

static bool is_tenons(struct inspection *inspection, const struct tenon_tooling *tooling,
                      const struct tenon_span *tool)
{
    return tenon_span_is(tenon_find(&inspection->view, tool, tooling->description), TENON_TOOL_DESCRIPTION);
}

/* The tool that the request names, or tenon's own where any call will do. */
static const struct tenon_span *chosen_name(struct inspection *inspection,
                                            const struct tenon_tooling *tooling,
                                            const struct tenon_span *tools)
{
    if (!holds(inspection, tooling->some))
        return tooling->chosen_name && holds(inspection, tooling->mark)
                   ? tenon_find(&inspection->view, inspection->body, tooling->chosen_name)
                   : NULL;

    const struct tenon_span *name = NULL;

    for (const struct tenon_span *tool = NULL; (tool = tenon_next_item(tools, tool));) {
        if (!is_tenons(inspection, tooling, tool))
            continue;
        inspection->view.doubtful = inspection->view.doubtful || name;
        name = tenon_find(&inspection->view, tool, tooling->name);
    }
    return name;
}

static const struct tenon_span *declarations(struct inspection *inspection,
                                             const struct tenon_tooling *tooling)
{
    const struct tenon_span *list = tenon_find(&inspection->view, inspection->body, tooling->list);

    for (const struct tenon_span *item = NULL; tooling->group && (item = tenon_next_item(list, item));)
        if (tenon_find(&inspection->view, item, tooling->group))
            return tenon_find(&inspection->view, item, tooling->group);
    return list;
}

/* Doubtful if there are several. */
static const struct tenon_span *tool_named(struct inspection *inspection, const struct tenon_tooling *tooling,
                                           const struct tenon_span *tools, struct tenon_string name)
{
    const struct tenon_span *found = NULL;

    for (const struct tenon_span *tool = NULL; name.size > 0 && (tool = tenon_next_item(tools, tool));) {
        if (!tenon_span_equals(tenon_find(&inspection->view, tool, tooling->name), name.data, name.size))
            continue;
        inspection->view.doubtful = inspection->view.doubtful || found;
        found = tool;
    }
    return found;
}

static const struct tenon_span *forced_tool(struct inspection *inspection,
                                            const struct tenon_tooling *tooling)
{
    const struct tenon_span *tools = declarations(inspection, tooling);
    struct tenon_bytes *name = &inspection->sent->tool;

    tenon_span_decode(chosen_name(inspection, tooling, tools), name);
    return tool_named(inspection, tooling, tools, (struct tenon_string){name->data, name->size});
}

static bool is_strict_tool(struct inspection *inspection, const struct tenon_tooling *tooling,
                           const struct tenon_span *tool)
{
    return tooling->strict && is_true(inspection, tool, tooling->strict);
}

/* On these routes, whatever tool a request forces carries the answer. */
static bool takes_any_tool(enum tenon_route route)
{
    return route == TENON_ROUTE_ANTHROPIC_TOOL || route == TENON_ROUTE_BEDROCK;
}

static void read_tooling(struct inspection *inspection, enum tenon_route route,
                         const struct tenon_tooling *tooling)
{
    const struct tenon_span *tool = forced_tool(inspection, tooling);
    const struct tenon_span *schema = tenon_find(&inspection->view, tool, tooling->schema);

    if (!schema || (!takes_any_tool(route) && !is_tenons(inspection, tooling, tool)))
        return;
    tenon_span_compact(schema, &inspection->content);
    inspection->sent->forces_tool = true;
    inspection->sent->mode =
        is_strict_tool(inspection, tooling, tool) ? TENON_DECODING_STRICT_SCHEMA : TENON_DECODING_FORCED_TOOL;
}

static unsigned capabilities_of_format(const struct tenon_sent *sent)
{
    if (sent->forces_tool)
        return TENON_CAPABILITY_FORCED_TOOL;
    if (sent->mode == TENON_DECODING_STRICT_SCHEMA)
        return TENON_CAPABILITY_SCHEMA;
    if (sent->mode == TENON_DECODING_GRAMMAR)
        return TENON_CAPABILITY_GRAMMAR;
    return sent->mode == TENON_DECODING_JSON_MODE ? TENON_CAPABILITY_JSON_MODE : 0;
}

/* Nothing that is found here decides the answer, so none of it makes the request doubtful. */
static void read_capabilities(struct inspection *inspection, const struct tenon_tooling *tooling)
{
    bool was_doubtful = inspection->view.doubtful;
    const struct tenon_span *tools = declarations(inspection, tooling);
    unsigned format = capabilities_of_format(inspection->sent), set = format;

    for (const struct tenon_span *tool = NULL; (tool = tenon_next_item(tools, tool));)
        set |= TENON_CAPABILITY_TOOLS |
               (is_strict_tool(inspection, tooling, tool) ? TENON_CAPABILITY_STRICT_TOOLS : 0);
    if ((set & TENON_CAPABILITY_TOOLS) && format && !inspection->sent->forces_tool)
        set |= TENON_CAPABILITY_TOOLS_WITH_FORMAT;
    if (tools && tooling->choice &&
        (holds(inspection, tooling->some) || chosen_name(inspection, tooling, tools)))
        set |= TENON_CAPABILITY_FORCED_TOOL;
    inspection->sent->capabilities = set;
    inspection->view.doubtful = was_doubtful;
}

static void read_grammar_options(struct inspection *inspection)
{
    static const char *const paths[] = {"grammar_lazy",
                                        "grammar_triggers",
                                        "preserved_tokens", /* llama.cpp */
                                        "guided_decoding_backend",
                                        "structured_outputs.disable_any_whitespace",
                                        "structured_outputs.disable_fallback",
                                        "structured_outputs.whitespace_pattern",
                                        NULL};
    struct tenon_bytes *options = &inspection->sent->grammar_options;

    tenon_bytes_add(options, "{");
    for (const char *const *path = paths; *path; path++) {
        const struct tenon_span *value = tenon_find(&inspection->view, inspection->body, *path);

        if (value) {
            tenon_bytes_printf(options, "%s\"%s\":", options->size > 1 ? "," : "", *path);
            tenon_span_compact(value, options);
        }
    }
    tenon_bytes_add(options, "}");
}

static void inspect(struct inspection *inspection, enum tenon_route route,
                    const struct tenon_provider *provider)
{
    struct tenon_sent *sent = inspection->sent;

    sent->stream = is_true(inspection, inspection->body, "stream");
    tenon_span_decode(tenon_find(&inspection->view, inspection->body, "model"), &sent->model);
    if (provider->json_mode && holds(inspection, *provider->json_mode))
        sent->mode = TENON_DECODING_JSON_MODE;
    for (size_t i = 0; provider->carriers[i] && !inspection->has_rivals; i++)
        read_carrier(inspection, provider->carriers[i]);
    if (inspection->has_rivals) {
        sent->mode = TENON_DECODING_UNCONSTRAINED;
        inspection->content.size = 0;
    } else if (provider->tooling->choice && inspection->content.size == 0) {
        read_tooling(inspection, route, provider->tooling);
    }
    read_capabilities(inspection, provider->tooling);
    if (sent->mode == TENON_DECODING_GRAMMAR)
        read_grammar_options(inspection);
}

static bool conclude(struct inspection *inspection, struct tenon_error *error)
{
    struct tenon_sent *sent = inspection->sent;

    if (tenon_view_failed(&inspection->view) || inspection->content.failed || sent->tool.failed ||
        sent->model.failed || sent->grammar_options.failed)
        return tenon_fail_for_memory(error);
    if (!tenon_span_has_type(inspection->body, '{'))
        return tenon_fail(error, "the request is not one JSON object: give the body just as it was sent");
    if (inspection->view.doubtful)
        return tenon_fail(error,
                          "the request repeats a key or tool that decides how the answer is constrained");
    return inspection->content.size == 0 ||
           tenon_sha256(inspection->content.data, inspection->content.size, sent->sha256) ||
           tenon_fail_to_digest(error);
}

bool tenon_sent_read(struct tenon_sent *sent, enum tenon_route route, struct tenon_string request,
                     struct tenon_error *error)
{
    struct inspection inspection = {.sent = sent};

    *sent = (struct tenon_sent){.mode = TENON_DECODING_UNCONSTRAINED,
                                .forces_tool = route == TENON_ROUTE_ANTHROPIC_TOOL};
    if (!request.data)
        return true;
    inspection.body = tenon_view_read(&inspection.view, request.data, request.size);
    inspect(&inspection, route, tenon_provider_of(route, error));

    bool read = conclude(&inspection, error);

    tenon_bytes_free(&inspection.content);
    tenon_view_free(&inspection.view);
    return read;
}

bool tenon_sent_tool(enum tenon_route route, struct tenon_string request, const char *name,
                     char sha256[TENON_SHA256_TEXT_SIZE], bool *is_strict, struct tenon_error *error)
{
    const struct tenon_tooling *tooling = tenon_provider_of(route, error)->tooling;
    struct tenon_sent sent = {0};
    struct inspection inspection = {.sent = &sent};

    inspection.body = tenon_view_read(&inspection.view, request.data, request.size);

    const struct tenon_span *tool =
        tool_named(&inspection, tooling, declarations(&inspection, tooling), tenon_whole_text(name));
    const struct tenon_span *schema = tenon_find(&inspection.view, tool, tooling->schema);

    if (schema)
        tenon_span_compact(schema, &inspection.content);
    *is_strict = schema && is_strict_tool(&inspection, tooling, tool);

    bool read = conclude(&inspection, error) &&
                (tool || tenon_fail(error, "the request offers no tool named '%s'", name));

    memcpy(sha256, sent.sha256, sizeof sent.sha256);
    tenon_bytes_free(&inspection.content);
    tenon_view_free(&inspection.view);
    return read;
}

static struct tenon_bytes copy_of(const struct tenon_bytes *bytes)
{
    struct tenon_bytes copy = {0};

    tenon_bytes_append(&copy, bytes->data, bytes->size);
    return copy;
}

bool tenon_sent_copy(struct tenon_sent *copy, const struct tenon_sent *sent, struct tenon_error *error)
{
    *copy = *sent;
    copy->tool = copy_of(&sent->tool);
    copy->model = copy_of(&sent->model);
    copy->grammar_options = copy_of(&sent->grammar_options);
    return !(copy->tool.failed || copy->model.failed || copy->grammar_options.failed) ||
           tenon_fail_for_memory(error);
}

void tenon_sent_free(struct tenon_sent *sent)
{
    tenon_bytes_free(&sent->tool);
    tenon_bytes_free(&sent->model);
    tenon_bytes_free(&sent->grammar_options);
}

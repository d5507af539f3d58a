/* Anthropic's limits on a whole request, which depend on the model and on how the schema travels. */
#include "request/sections.h"

#include "tenon/gen/shape.h"
#include "view.h"

enum {
    MOST_OPTIONAL = 24,
    MOST_UNIONS = 16,
    MOST_STRICT_TOOLS = 20,
    MOST_STRICT_TOOLS_WHEN_LIFTED = 256,
    MAX_DEPTH = 128 /* of what is counted; the provider judges the rest */
};

/* Over all that is decoded strictly. Nothing behind a $ref counts. */
struct census {
    struct tenon_view view;
    size_t optional, unions, strict_tools;
    const struct tenon_span *unfit_key;
    bool failed;
};

static void count_schema(struct census *census, const struct tenon_span *schema, size_t depth);

static void count_properties(struct census *census, const struct tenon_span *schema, size_t depth)
{
    const struct tenon_span *properties = tenon_find(&census->view, schema, "properties");
    const struct tenon_span *names = tenon_find(&census->view, schema, "required");
    size_t declared = 0, required = 0;

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(properties, key)); declared++) {
        census->unions += tenon_find(&census->view, key + 1, "anyOf") ||
                          tenon_span_has_type(tenon_find(&census->view, key + 1, "type"), '[');
        count_schema(census, key + 1, depth + 1);
    }
    for (const struct tenon_span *name = NULL; (name = tenon_next_item(names, name));)
        required++;
    census->optional += declared > required ? declared - required : 0;
}

static void count_schema(struct census *census, const struct tenon_span *schema, size_t depth)
{
    if (!tenon_span_has_type(schema, '{') || depth > MAX_DEPTH)
        return;

    const struct tenon_span *branches = tenon_find(&census->view, schema, "anyOf");

    count_properties(census, schema, depth);
    count_schema(census, tenon_find(&census->view, schema, "items"), depth + 1);
    for (const struct tenon_span *branch = NULL; (branch = tenon_next_item(branches, branch));)
        count_schema(census, branch, depth + 1);
}

/* The format may stand in the body as a string. */
static void count_format(struct census *census, const struct tenon_span *format)
{
    struct tenon_bytes text = {0};
    struct tenon_view unquoted = {0};

    if (tenon_span_has_type(format, '"')) {
        tenon_span_decode(format, &text);
        format = tenon_view_read(&unquoted, text.data, text.size);
    }
    count_schema(census, format, 0);
    census->failed = census->failed || text.failed || tenon_view_failed(&unquoted);
    tenon_view_free(&unquoted);
    tenon_bytes_free(&text);
}

static void find_unfit_key(struct census *census, const struct tenon_span *schema)
{
    const struct tenon_span *properties = tenon_find(&census->view, schema, "properties");

    for (const struct tenon_span *key = NULL; (key = tenon_next_key(properties, key));)
        if (!census->unfit_key && !tenon_is_tool_key(key->text + 1, key->size - 2))
            census->unfit_key = key;
}

static void count_tools(struct census *census, const struct tenon_span *body,
                        const struct tenon_tooling *tooling)
{
    const struct tenon_span *tools = tenon_find(&census->view, body, tooling->list);

    for (const struct tenon_span *tool = NULL; (tool = tenon_next_item(tools, tool));) {
        const struct tenon_span *schema = tenon_find(&census->view, tool, tooling->schema);

        find_unfit_key(census, schema);
        if (tenon_span_has_type(tenon_find(&census->view, tool, tooling->strict), 't')) {
            census->strict_tools++;
            count_schema(census, schema, 0);
        }
    }
}

static size_t most_strict_tools(bool are_lifted)
{
    return are_lifted ? MOST_STRICT_TOOLS_WHEN_LIFTED : MOST_STRICT_TOOLS;
}

/* Counts the schema in, unless that would pass a limit. */
static bool admit(struct census *census, const char *schema, bool is_tool, bool are_lifted)
{
    size_t optional = census->optional, unions = census->unions;

    count_schema(census, tenon_view_read(&census->view, schema, strlen(schema)), 0);
    if (census->strict_tools + is_tool <= most_strict_tools(are_lifted) &&
        (are_lifted || (census->optional <= MOST_OPTIONAL && census->unions <= MOST_UNIONS))) {
        census->strict_tools += is_tool;
        return true;
    }
    census->optional = optional;
    census->unions = unions;
    return false;
}

size_t tenon_fit_strict_tools(struct tenon_draft *draft, const struct tenon_question *question,
                              const struct tenon_plan *plan, const char *answer_schema)
{
    struct census census = {0};
    size_t left_out = 0;

    if (!plan->has_summed_limits)
        return 0;
    if (answer_schema)
        admit(&census, answer_schema, plan->forces_tool, plan->lifts_limits);
    for (size_t i = 0; i < question->offering.count; i++) {
        struct tenon_offered_tool *offered = &question->offering.tools[i];
        struct tenon_bytes room = {0};

        if (offered->is_strict &&
            !admit(&census, tenon_joined(&room, offered->dialect.schema, offered->dialect.pieces), true,
                   plan->lifts_limits)) {
            offered->is_strict = false;
            left_out++;
        }
        census.failed = census.failed || room.failed;
        tenon_bytes_free(&room);
    }
    if (census.failed || tenon_view_failed(&census.view))
        tenon_draft_fail_for_memory(draft);
    tenon_view_free(&census.view);
    return left_out;
}

static bool check_count(const struct tenon_question *question, size_t count, size_t most, const char *what,
                        struct tenon_error *error)
{
    return count <= most || tenon_fail(error,
                                       "the request has %zu %s, and %s decodes strictly only up to %zu: have "
                                       "fewer, nest them in an object, or "
                                       "ask Opus or Sonnet 5.6 at Anthropic",
                                       count, what, question->model, most);
}

static bool check_census(const struct census *census, const struct tenon_question *question, bool are_lifted,
                         struct tenon_error *error)
{
    const struct tenon_span *key = census->unfit_key;
    size_t most_tools = most_strict_tools(are_lifted);

    if (census->failed || tenon_view_failed(&census->view))
        return tenon_fail_for_memory(error);
    if (key)
        return tenon_fail(error,
                          "a tool's keys must match [a-zA-Z0-9_.-]{1,64}: rename it, or if it is the "
                          "definition's and short "
                          "enough, take the route anthropic-tool; the key is %.*s",
                          (int)key->size, key->text);
    if (census->strict_tools > most_tools)
        return tenon_fail(error, "the request has %zu strict tools, and %s takes %zu: make fewer strict",
                          census->strict_tools, question->model, most_tools);
    return are_lifted ||
           (check_count(question, census->optional, MOST_OPTIONAL, "optional properties", error) &&
            check_count(question, census->unions, MOST_UNIONS, "unions and nullable properties", error));
}

bool tenon_check_limits(const struct tenon_question *question, const struct tenon_plan *plan,
                        struct tenon_string body, struct tenon_error *error)
{
    if (!plan->has_summed_limits)
        return true;

    struct census census = {0};
    const struct tenon_span *root = tenon_view_read(&census.view, body.data, body.size);

    if (plan->carrier)
        count_format(&census, tenon_find(&census.view, root, plan->carrier->content));
    count_tools(&census, root, tenon_provider_of(question->route, error)->tooling);

    bool fits = check_census(&census, question, plan->lifts_limits, error);

    tenon_view_free(&census.view);
    return fits;
}

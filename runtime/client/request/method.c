#include "request/method.h"

#include <stdlib.h>

#include "buffer.h"

#define VERSION(major, minor) (100 * (major) + (minor))

enum {
    FIRST_NATIVE = VERSION(4, 5),      /* native output and strict tools came together */
    FIRST_UNFORCEABLE = VERSION(5, 5), /* of Opus and Sonnet; no Fable or Mythos can be forced */
    FIRST_WITH_8K_OUTPUT = VERSION(3, 5)
};

struct claude {
    unsigned long version; /* 0 if the id is not a Claude's */
    bool rejects_forced_tool;
};

/* One or two digits, so that a date is no part of a version. */
static bool is_version_part(const char *text)
{
    size_t digits = strspn(text, "0123456789");

    return digits == 1 || digits == 2;
}

/* Reads ids like claude-3-5-sonnet-latest, us.anthropic.claude-opus-4-20250514-v1:0, claude-haiku-4.5. */
static struct claude read_claude(const char *model)
{
    const char *id = strstr(model, "claude-");
    struct claude claude = {0};

    if (!id)
        return claude;

    const char *digits = id + strcspn(id, "0123456789");
    char *end = NULL;

    if (is_version_part(digits)) {
        claude.version = VERSION(strtoul(digits, &end, 10), 0);
        if ((*end == '-' || *end == '.') && is_version_part(end + 1))
            claude.version += strtoul(end + 1, NULL, 10);
    }
    if (strstr(id, "fable") || strstr(id, "mythos"))
        return (struct claude){FIRST_UNFORCEABLE, true};
    claude.rejects_forced_tool = claude.version >= FIRST_UNFORCEABLE && !strstr(id, "haiku");
    return claude;
}

static enum tenon_method best_method(enum tenon_route route, struct claude claude)
{
    bool is_native = claude.version >= FIRST_NATIVE;

    if (route == TENON_ROUTE_ANTHROPIC_TOOL)
        return is_native ? TENON_METHOD_STRICT_TOOL : TENON_METHOD_TOOL;
    if (!is_native && (route == TENON_ROUTE_ANTHROPIC || (route == TENON_ROUTE_BEDROCK && claude.version)))
        return TENON_METHOD_TOOL;
    return TENON_METHOD_SCHEMA;
}

bool tenon_plan_method(enum tenon_route route, const char *model, enum tenon_method wish,
                       struct tenon_plan *plan, struct tenon_error *error)
{
    const struct tenon_provider *provider = tenon_provider_of(route, error);
    struct claude claude = read_claude(model);

    *plan = (struct tenon_plan){.method = wish ? wish : best_method(route, claude),
                                .default_max_tokens = TENON_DEFAULT_MAX_TOKENS};
    if (claude.version && claude.version < FIRST_WITH_8K_OUTPUT)
        plan->default_max_tokens /= 2;
    if (!wish && plan->method == TENON_METHOD_TOOL)
        plan->notice = "the model is not known to decode strictly, so the schema is sent as a forced tool, "
                       "which is only a hint";
    for (size_t i = 0; provider->carriers[i] && !plan->carrier; i++)
        if (provider->carriers[i]->method == plan->method)
            plan->carrier = provider->carriers[i];
    if (plan->method == TENON_METHOD_TOOL || plan->method == TENON_METHOD_STRICT_TOOL)
        plan->tooling = provider->tooling;
    if (plan->tooling && claude.rejects_forced_tool)
        return tenon_fail(error, "%s rejects a forced tool: use its native output, on the route %s", model,
                          route == TENON_ROUTE_BEDROCK ? "bedrock" : "anthropic");
    if (plan->carrier || plan->tooling || (plan->method == TENON_METHOD_JSON && provider->json_mode) ||
        (plan->method == TENON_METHOD_PROMPT && route != TENON_ROUTE_ANTHROPIC_TOOL))
        return true;
    return tenon_fail(error,
                      "the route %s has no such method: leave the choice to the route, or take another",
                      tenon_route_name(route));
}

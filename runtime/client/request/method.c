/* Settles how a model is held to the definition. */
#include "request/sections.h"

#include <limits.h>
#include <stdlib.h>

#include "buffer.h"

#define VERSION(major, minor) (100 * (major) + (minor))

#define NEVER ULONG_MAX

enum {
    FIRST_WITH_8K_OUTPUT = VERSION(3, 5),
    FIRST_WITHOUT_TEMPERATURE = VERSION(4, 7),
    FIRST_WITH_LIFTED_LIMITS = VERSION(5, 6), /* of Opus and Sonnet */
    FIRST_GEMINI_TO_VALIDATE = VERSION(2, 5),
    FIRST_GPT_WITHOUT_REASONED_CALLS = VERSION(5, 4) /* in chat completions */
};

/* From which version on a line of Claude models does what. Strict tools come with native output. */
struct claude_line {
    const char *name;
    unsigned long first; /* what an id without a version stands for */
    unsigned long first_native, first_native_on_bedrock, first_unforceable;
};

static const struct claude_line claude_lines[] = {
    {"fable", VERSION(5, 0), VERSION(5, 0), VERSION(6, 0), VERSION(5, 1)},
    {"mythos", VERSION(5, 0), VERSION(5, 0), VERSION(5, 0), VERSION(5, 1)},
    {"opus", 0, VERSION(4, 1), VERSION(4, 5), VERSION(5, 5)},
    {"haiku", 0, VERSION(4, 5), VERSION(4, 5), NEVER},
    {"", 0, VERSION(4, 5), VERSION(4, 5), VERSION(5, 5)}, /* Sonnet, and any other */
};

struct claude {
    unsigned long version; /* 0 if the id is not a Claude's */
    bool is_native, rejects_forced_tool;
};

/* One or two digits, so that a date is no part of a version. */
static bool is_version_part(const char *text)
{
    size_t digits = strspn(text, "0123456789");

    return digits == 1 || digits == 2;
}

/* Reads ids like claude-3-5-sonnet-latest, claude-opus-4-20250514-v1:0 and gemini-2.5-pro. 0 for none. */
static unsigned long read_version(const char *id)
{
    const char *digits = id + strcspn(id, "0123456789");
    char *end = NULL;

    if (!is_version_part(digits))
        return 0;

    unsigned long version = VERSION(strtoul(digits, &end, 10), 0);

    if ((*end == '-' || *end == '.') && is_version_part(end + 1))
        version += strtoul(end + 1, NULL, 10);
    return version;
}

static struct claude read_claude(enum tenon_route route, const char *model)
{
    const char *id = strstr(model, "claude-");
    const struct claude_line *line = claude_lines;

    if (!id)
        return (struct claude){0};
    while (!strstr(id, line->name))
        line++;

    unsigned long version = read_version(id) > line->first ? read_version(id) : line->first;
    unsigned long first_native =
        route == TENON_ROUTE_BEDROCK ? line->first_native_on_bedrock : line->first_native;

    return (struct claude){version, version >= first_native, version >= line->first_unforceable};
}

/* Only on Anthropic's own API: other clouds put something before the id, or an @ in it. */
static bool lifts_limits(enum tenon_route route, const char *model, struct claude claude)
{
    return route != TENON_ROUTE_BEDROCK && claude.version >= FIRST_WITH_LIFTED_LIMITS &&
           !strchr(model, '@') &&
           (strstr(model, "claude-opus-") == model || strstr(model, "claude-sonnet-") == model);
}

static enum tenon_method best_method(enum tenon_route route, struct claude claude)
{
    if (route == TENON_ROUTE_ANTHROPIC_TOOL)
        return claude.is_native ? TENON_METHOD_STRICT_TOOL : TENON_METHOD_TOOL;
    if (!claude.is_native &&
        (route == TENON_ROUTE_ANTHROPIC || (route == TENON_ROUTE_BEDROCK && claude.version)))
        return claude.rejects_forced_tool ? TENON_METHOD_PROMPT : TENON_METHOD_TOOL;
    return TENON_METHOD_SCHEMA;
}

/* 0 unless the id has that name in it. */
static unsigned long version_after(const char *name, const char *model)
{
    const char *id = strstr(model, name);

    return id ? read_version(id) : 0;
}

static bool clashes(const struct tenon_tool_clash *clash, const char *model)
{
    if (!clash || !clash->models)
        return clash != NULL;

    unsigned long version = version_after(clash->models, model);

    return version > 0 && version < VERSION((unsigned long)clash->mended_in, 0);
}

static struct tenon_plan describe_model(enum tenon_route route, const char *model, struct claude claude)
{
    const struct tenon_provider *provider = tenon_provider_of(route, NULL);
    const struct tenon_tooling *tooling = provider->tooling;
    bool is_anthropics = provider->wording->style & (TENON_STYLE_ANTHROPIC | TENON_STYLE_BEDROCK);
    bool has_small_output = claude.version && claude.version < FIRST_WITH_8K_OUTPUT;

    return (struct tenon_plan){
        .default_max_tokens = has_small_output ? TENON_DEFAULT_MAX_TOKENS / 2 : TENON_DEFAULT_MAX_TOKENS,
        .has_summed_limits = is_anthropics,
        .lifts_limits = lifts_limits(route, model, claude),
        .has_strict_tools = tooling->strict && (!is_anthropics || claude.is_native),
        .validates_calls =
            tooling->validated.path && version_after("gemini-", model) >= FIRST_GEMINI_TO_VALIDATE,
        .can_require_tool = tooling->some.path && !claude.rejects_forced_tool,
        .takes_temperature = !is_anthropics || claude.version < FIRST_WITHOUT_TEMPERATURE,
        .reasoning_shuts_out_tools = provider->wording->style == TENON_STYLE_CHAT && tooling->strict &&
                                     version_after("gpt-", model) >= FIRST_GPT_WITHOUT_REASONED_CALLS,
    };
}

static const char *notice_of(enum tenon_method best)
{
    if (best == TENON_METHOD_TOOL)
        return "the model is not known to decode strictly, so the schema is sent as a forced tool, which is "
               "only a hint";
    if (best == TENON_METHOD_PROMPT)
        return "on this route the model takes neither a schema nor a forced tool, so the schema is only in "
               "the prompt";
    return NULL;
}

bool tenon_plan_method(enum tenon_route route, const char *model, enum tenon_method wish,
                       struct tenon_plan *plan, struct tenon_error *error)
{
    const struct tenon_provider *provider = tenon_provider_of(route, error);
    struct claude claude = read_claude(route, model);

    *plan = describe_model(route, model, claude);
    plan->method = wish ? wish : best_method(route, claude);
    plan->notice = wish ? NULL : notice_of(plan->method);
    for (size_t i = 0; provider->carriers[i] && !plan->carrier; i++)
        if (provider->carriers[i]->method == plan->method)
            plan->carrier = provider->carriers[i];
    plan->forces_tool = (plan->method == TENON_METHOD_TOOL && provider->tooling->some.path) ||
                        (plan->method == TENON_METHOD_STRICT_TOOL && provider->tooling->strict);
    if (plan->method != TENON_METHOD_PROMPT && !plan->forces_tool && clashes(provider->tool_clash, model))
        plan->tool_clash = provider->tool_clash;
    if (plan->forces_tool && claude.rejects_forced_tool)
        return tenon_fail(error, "%s rejects a forced tool: use its native output, on the route %s", model,
                          route == TENON_ROUTE_BEDROCK && claude.is_native ? "bedrock" : "anthropic");
    if (plan->carrier || plan->forces_tool || (plan->method == TENON_METHOD_JSON && provider->json_mode) ||
        (plan->method == TENON_METHOD_PROMPT && route != TENON_ROUTE_ANTHROPIC_TOOL))
        return true;
    return tenon_fail(error,
                      "the route %s has no such method: leave the choice to the route, or take another",
                      tenon_route_name(route));
}

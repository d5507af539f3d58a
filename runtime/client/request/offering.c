/* The name and the dialect under which each of the program's tools is offered. */
#include <stdlib.h>

#include "request/sections.h"
#include "tenon/gen/shape.h"

enum {
    SUFFIX_DIGITS = 8
};

const struct tenon_offered_tool *tenon_offering_find(const struct tenon_offering *offering, const char *name)
{
    for (size_t i = 0; i < offering->count; i++)
        if (strcmp(offering->tools[i].name, name) == 0)
            return &offering->tools[i];
    return NULL;
}

const char *tenon_required_name(const struct tenon_offering *offering)
{
    for (size_t i = 0; i < offering->count; i++)
        if (offering->tools[i].tool == offering->required)
            return offering->tools[i].name;
    return NULL;
}

static bool fits_every_route(const char *name)
{
    return strspn(name, TENON_NAME_STARTS) > 0 && !name[strspn(name, TENON_NAME_CHARACTERS)] &&
           strlen(name) <= TENON_MAX_TOOL_NAME_BYTES;
}

static void respell(const char *name, char fit[TENON_MAX_TOOL_NAME_BYTES + 1])
{
    snprintf(fit, TENON_MAX_TOOL_NAME_BYTES + 1, "%s%s", strspn(name, "0123456789-") > 0 ? "_" : "", name);
    for (char *at = fit; *(at += strspn(at, TENON_NAME_CHARACTERS));)
        *at = '_';
}

/* The suffix comes from the tool's own name, so that it does not depend on the order of the tools. */
static bool add_suffix(struct tenon_offered_tool *offered, struct tenon_error *error)
{
    size_t kept = strnlen(offered->name, TENON_MAX_TOOL_NAME_BYTES - SUFFIX_DIGITS - 1);
    char digest[TENON_SHA256_TEXT_SIZE];

    if (!tenon_sha256(offered->tool->name, strlen(offered->tool->name), digest))
        return tenon_fail_to_digest(error);
    snprintf(offered->name + kept, sizeof offered->name - kept, "_%.*s", SUFFIX_DIGITS, digest);
    return true;
}

/* Of two tools that would go by one name, each that was respelled gets a suffix. */
static bool settle_names(struct tenon_offering *offering, struct tenon_error *error)
{
    struct tenon_offered_tool *newest = &offering->tools[offering->count - 1];

    for (struct tenon_offered_tool *other = offering->tools; other < newest; other++) {
        if (strcmp(other->tool->name, newest->tool->name) == 0)
            return tenon_fail(error, "two tools are named %s: offer each name once", newest->tool->name);
        if (strcmp(other->name, newest->name) != 0)
            continue;
        if ((!fits_every_route(other->tool->name) && !add_suffix(other, error)) ||
            (!fits_every_route(newest->tool->name) && !add_suffix(newest, error)))
            return false;
    }
    return true;
}

static bool check_tool(const struct tenon_tool *tool, struct tenon_error *error)
{
    if (!tool->name || !*tool->name || !tool->protocol)
        return tenon_fail(error, "a tool needs a name, and the protocol of its arguments");
    if (!(tool->protocol->definition->root->json_types & TENON_JSON_OBJECT))
        return tenon_fail(error, "the arguments of the tool %s must be an object: make them members of one",
                          tool->name);
    return tenon_check_text(tool->description, "description of a tool", error);
}

bool tenon_offering_add(struct tenon_offering *offering, const struct tenon_toolset *toolset,
                        struct tenon_error *error)
{
    struct tenon_offered_tool *tools =
        realloc(offering->tools, (offering->count + toolset->count + 1) * sizeof *tools);

    if (!tools)
        return tenon_fail_for_memory(error);
    offering->tools = tools;
    for (size_t i = 0; i < toolset->count; i++) {
        if (!check_tool(&toolset->tools[i], error))
            return false;
        tools[offering->count] = (struct tenon_offered_tool){.tool = &toolset->tools[i]};
        respell(toolset->tools[i].name, tools[offering->count++].name);
        if (!settle_names(offering, error))
            return false;
    }
    return true;
}

const char *tenon_joined(struct tenon_bytes *room, const char *whole, const char *const *pieces)
{
    if (!pieces)
        return whole;
    while (*pieces)
        tenon_bytes_add(room, *pieces++);
    return tenon_bytes_text(room);
}

const struct tenon_dialect *tenon_dialect_for(const struct tenon_protocol *protocol, enum tenon_route route)
{
    for (size_t i = 0; i < protocol->dialect_count; i++)
        if (protocol->dialects[i].route == route)
            return &protocol->dialects[i];
    return NULL;
}

bool tenon_is_sent_as_object(const struct tenon_protocol *protocol, enum tenon_route route)
{
    const struct tenon_type *root = protocol->definition->root;
    unsigned shapes = tenon_route_shapes(route);

    if (shapes & TENON_SHAPE_WRAPPER)
        return true;
    return shapes & TENON_SHAPE_PAIRS ? tenon_bare_root(root) != NULL
                                      : (root->json_types & TENON_JSON_OBJECT) != 0;
}

/* NULL if the route cannot say the schema, or the tool was generated without the route. */
static const struct tenon_dialect *dialect_of_tool(const struct tenon_protocol *protocol,
                                                   enum tenon_route route)
{
    /* A tool's keys are narrower than a format's. */
    if (route == TENON_ROUTE_ANTHROPIC && tenon_dialect_for(protocol, TENON_ROUTE_ANTHROPIC_TOOL))
        route = TENON_ROUTE_ANTHROPIC_TOOL;
    return tenon_is_sent_as_object(protocol, route) ? tenon_dialect_for(protocol, route) : NULL;
}

void tenon_choose_dialects(const struct tenon_offering *offering, enum tenon_route route, bool may_be_strict)
{
    for (size_t i = 0; i < offering->count; i++) {
        struct tenon_offered_tool *offered = &offering->tools[i];
        const struct tenon_protocol *protocol = offered->tool->protocol;
        const struct tenon_dialect *dialect = dialect_of_tool(protocol, route);

        offered->dialect = dialect ? *dialect
                                   : (struct tenon_dialect){.route = TENON_ROUTE_NONE,
                                                            .schema = protocol->schema,
                                                            .pieces = protocol->schema_pieces};
        offered->is_strict = dialect && may_be_strict;
    }
}

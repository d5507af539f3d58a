#include <string.h>

#include "tenon.h"

static const char *const route_names[TENON_ROUTE_COUNT] = {
    NULL,     "openai-chat",        "openai-responses", "azure-openai", "anthropic", "anthropic-tool",
    "gemini", "gemini-json-schema", "vertex",           "bedrock",      "llama-cpp", "vllm",
    "ollama",
};

const char *tenon_route_name(enum tenon_route route)
{
    return (unsigned)route < TENON_ROUTE_COUNT ? route_names[route] : NULL;
}

enum tenon_route tenon_route_named(const char *name)
{
    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        if (strcmp(route_names[route], name) == 0)
            return (enum tenon_route)route;
    return TENON_ROUTE_NONE;
}

unsigned tenon_route_shapes(enum tenon_route route)
{
    switch (route) {
    case TENON_ROUTE_OPENAI_CHAT:
    case TENON_ROUTE_OPENAI_RESPONSES:
    case TENON_ROUTE_AZURE_OPENAI:
        return TENON_SHAPE_NULLS | TENON_SHAPE_WRAPPER | TENON_SHAPE_PAIRS | TENON_SHAPE_SPILL;
    case TENON_ROUTE_ANTHROPIC:
        return TENON_SHAPE_WRAPPER | TENON_SHAPE_PAIRS | TENON_SHAPE_SPILL;
    case TENON_ROUTE_ANTHROPIC_TOOL:
    case TENON_ROUTE_BEDROCK:
        return TENON_SHAPE_WRAPPER | TENON_SHAPE_PAIRS | TENON_SHAPE_SPILL | TENON_SHAPE_ALIASES;
    case TENON_ROUTE_GEMINI:
        return TENON_SHAPE_PAIRS | TENON_SHAPE_SPILL | TENON_SHAPE_FILLER;
    default:
        return 0;
    }
}

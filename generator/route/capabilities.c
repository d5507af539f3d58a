/* Where a provider's documents are unclear or at odds, a row takes the narrow reading. */
#include "route/capabilities.h"

#define COMMON_FORMATS " date-time time date duration email hostname ipv4 ipv6 uuid "

enum {
    SCALAR_ENUMS = CAN_CONST | CAN_NUMBER_ENUM | CAN_LITERAL_ENUM | CAN_EMPTY_IN_ENUM,
    ALL_ENUMS = SCALAR_ENUMS | CAN_COMPOUND_ENUM | CAN_ESCAPED_ENUM,
    INCLUSIVE_BOUNDS = CAN_BOUND_INTEGERS | CAN_BOUND_NUMBERS | CAN_BOUND_ITEMS,
    OPENAI_STRUCTURE = CAN_CLOSE | SCALAR_ENUMS | CAN_REF | CAN_REF_ROOT | CAN_RECURSE,
    LOCAL_STRUCTURE =
        CAN_ANY_VALUE | CAN_CLOSE | CAN_DEFAULT | ALL_ENUMS | CAN_REF | CAN_REF_SIBLINGS | CAN_RECURSE
};

static const struct capabilities canonical = {.can = ~0u, .patterns = PATTERNS_ALL};

const struct capabilities quotation_capabilities = {
    .can = ~(unsigned)(CAN_REF | CAN_REF_ROOT | CAN_RECURSE | CAN_RECURSE_OPTIONAL | CAN_DEFAULT),
    .patterns = PATTERNS_ALL,
    .limits = {.inlined_bytes = 600},
};

static const struct capabilities openai = {
    .can = OPENAI_STRUCTURE | INCLUSIVE_BOUNDS | CAN_EXCLUDE_BOUNDS | CAN_DIVIDE,
    .patterns = PATTERNS_SIMPLE,
    .formats = COMMON_FORMATS,
    .limits = {.properties = 5000,
               .levels = 10,
               .enum_values = 1000,
               .characters = 120000,
               .long_enum_values = 250,
               .long_enum_characters = 15000},
};

static const struct capabilities azure = {
    .can = OPENAI_STRUCTURE,
    .formats = "",
    .limits = {.properties = 100,
               .levels = 5,
               .enum_values = 1000,
               .characters = 120000,
               .long_enum_values = 250,
               .long_enum_characters = 15000},
};

static const struct capabilities anthropic = {
    .can = CAN_CLOSE | SCALAR_ENUMS | CAN_ESCAPED_ENUM | CAN_REF | CAN_REF_SIBLINGS | CAN_REQUIRE_ITEM,
    .patterns = PATTERNS_SIMPLE,
    .largest_repeat = 64,
    .formats = COMMON_FORMATS "uri ",
    .limits = {.optional_properties = 24, .unions = 16},
};

static const struct capabilities gemini = {
    .can = CAN_ESCAPED_ENUM | INCLUSIVE_BOUNDS,
    .formats = " date-time date ",
    .is_openapi = true,
    .needs_ordering = true,
    .limits = {.inlined_bytes = 1 << 20},
};

static const struct capabilities gemini_json_schema = {
    .can = CAN_ANY_VALUE | CAN_CLOSE | CAN_NUMBER_ENUM | CAN_ESCAPED_ENUM | CAN_EMPTY_IN_ENUM | CAN_REF |
           CAN_RECURSE_OPTIONAL | INCLUSIVE_BOUNDS | CAN_FIXED_TUPLE,
    .formats = " date-time date time ",
    .needs_ordering = true,
};

/* A grammar fails to load when a count, times the rules that it repeats, reaches 2000. */
static const struct capabilities llama_cpp = {
    .can = LOCAL_STRUCTURE | CAN_BOUND_INTEGERS | CAN_BOUND_LENGTH | CAN_BOUND_ITEMS,
    .patterns = PATTERNS_PLAIN,
    .largest_repeat = 600,
    .formats = " date-time date time uuid ",
};

static const struct capabilities vllm = {
    .can = LOCAL_STRUCTURE | INCLUSIVE_BOUNDS | CAN_EXCLUDE_BOUNDS | CAN_BOUND_LENGTH | CAN_FIXED_TUPLE,
    .patterns = PATTERNS_PLAIN,
    .formats = COMMON_FORMATS "uri uri-reference ",
};

static const struct capabilities *const routes[TENON_ROUTE_COUNT] = {
    [TENON_ROUTE_NONE] = &canonical,
    [TENON_ROUTE_OPENAI_CHAT] = &openai,
    [TENON_ROUTE_OPENAI_RESPONSES] = &openai,
    [TENON_ROUTE_AZURE_OPENAI] = &azure,
    [TENON_ROUTE_ANTHROPIC] = &anthropic,
    [TENON_ROUTE_ANTHROPIC_TOOL] = &anthropic,
    [TENON_ROUTE_GEMINI] = &gemini,
    [TENON_ROUTE_GEMINI_JSON_SCHEMA] = &gemini_json_schema,
    [TENON_ROUTE_VERTEX] = &gemini_json_schema,
    [TENON_ROUTE_BEDROCK] = &anthropic,
    [TENON_ROUTE_LLAMA_CPP] = &llama_cpp,
    [TENON_ROUTE_VLLM] = &vllm,
    [TENON_ROUTE_OLLAMA] = &llama_cpp,
};

const struct capabilities *route_capabilities(enum tenon_route route)
{
    return routes[route];
}

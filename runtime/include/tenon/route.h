/* The routes, their names and their shapes. Programs get this through tenon.h. */
#ifndef TENON_ROUTE_H
#define TENON_ROUTE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Whose dialect of the schema a payload answers. */
enum tenon_route {
    TENON_ROUTE_NONE, /* the canonical schema */
    TENON_ROUTE_OPENAI_CHAT,
    TENON_ROUTE_OPENAI_RESPONSES,
    TENON_ROUTE_AZURE_OPENAI,
    TENON_ROUTE_ANTHROPIC,
    TENON_ROUTE_ANTHROPIC_TOOL,
    TENON_ROUTE_GEMINI,
    TENON_ROUTE_GEMINI_JSON_SCHEMA,
    TENON_ROUTE_VERTEX,
    TENON_ROUTE_BEDROCK,
    TENON_ROUTE_LLAMA_CPP,
    TENON_ROUTE_VLLM,
    TENON_ROUTE_OLLAMA,
    TENON_ROUTE_COUNT
};

/* Such as "openai-chat"; NULL for TENON_ROUTE_NONE and for what is no route. */
const char *tenon_route_name(enum tenon_route route);

/* TENON_ROUTE_NONE if no route has that name. */
enum tenon_route tenon_route_named(const char *name);

/* The changes of shape that a dialect can make. The parser undoes those of its route. */
enum {
    TENON_SHAPE_NULLS = 1 << 0,   /* an optional member is required, and null when it is absent */
    TENON_SHAPE_WRAPPER = 1 << 1, /* a root that is no record is {"value": ...} */
    TENON_SHAPE_PAIRS = 1 << 2,   /* a map is a list of {"key": ..., "value": ...} */
    TENON_SHAPE_SPILL = 1 << 3,   /* a record that needs keys beside its members has them in one such list */
    TENON_SHAPE_FILLER = 1 << 4,  /* a record with no members may have a boolean that means nothing */
    TENON_SHAPE_ALIASES = 1 << 5  /* a key of the root that a tool cannot have goes by another name */
};

/* TENON_SHAPE_...; none for TENON_ROUTE_NONE and for what is no route. */
unsigned tenon_route_shapes(enum tenon_route route);

#ifdef __cplusplus
}
#endif

#endif

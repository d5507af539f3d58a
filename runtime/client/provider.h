/* What differs from one route to the next, as data. Paths are keys joined by dots. */
#ifndef TENON_CLIENT_PROVIDER_H
#define TENON_CLIENT_PROVIDER_H

#include "address.h"
#include "tenon/client.h"

/* A place in a request, and the JSON that stands there. */
struct tenon_fixed {
    const char *path, *json;
};

/* A way to carry a schema or grammar. Requests are written and recognised from the same row. */
struct tenon_carrier {
    enum tenon_method method;
    const char *root;        /* all of the request that belongs to it */
    const char *content;     /* where the schema or grammar stands */
    bool quoted;             /* as a string */
    const char *name;        /* where its name stands, if it has one */
    struct tenon_fixed mark; /* without this, the content has no effect */
    const char *strict;      /* where a flag must be true for it to be enforced */
};

/* How tools are declared and chosen. What a route lacks is NULL. */
struct tenon_tooling {
    const char *list;
    const char *group; /* if set, the declarations stand under this key of an item of the list */
    size_t most_tools; /* 0 for any number */

    const char *choice, *chosen_name;
    bool chooses_in_list; /* the chosen name stands in a list */
    struct tenon_fixed mark, single;
    struct tenon_fixed optional, some, none; /* the choices that name no tool */
    struct tenon_fixed validated;            /* the optional choice, with calls held to their schemas */
    const char *thinking;

    /* These start at a declaration. */
    struct tenon_fixed kind;
    const char *name, *description, *schema, *strict;
    const char *plain_schema;  /* where JSON Schema stands, if schema is in another language */
    bool always_states_strict; /* left out, it may mean true */
    bool drops_references;     /* the server loses what stands behind a $ref */
};

/* A server that calls none of the body's tools while it holds the answer to a format. */
struct tenon_tool_clash {
    struct tenon_fixed none; /* how a body says that no tool is to be called, if it can */
    const char *models;      /* if set, it holds only for ids with this, */
    unsigned mended_in;      /* and a major version below this */
};

/* The families of requests and responses, as bits of a set. */
enum tenon_style {
    TENON_STYLE_CHAT = 1 << 0,
    TENON_STYLE_RESPONSES = 1 << 1,
    TENON_STYLE_ANTHROPIC = 1 << 2,
    TENON_STYLE_GOOGLE = 1 << 3,
    TENON_STYLE_BEDROCK = 1 << 4,
    TENON_STYLE_OLLAMA = 1 << 5
};

/* Another place where a body may have a setting, and the one that the route is sent. */
struct tenon_alias {
    const char *other, *usual;
};

/* How a conversation is spelled. */
struct tenon_wording {
    enum tenon_style style;
    const struct tenon_alias *aliases; /* NULL, or ends with an empty one */
    const char *model;                 /* NULL if the URL names it */
    const char *turns, *assistant;
    const char *parts;  /* the key of a turn's list of {"text"}; NULL if its content is a string */
    const char *system; /* NULL if it is the first turn */
    const char *max_tokens;
    const char *older_max_tokens; /* kept if the body has it, since some hosts know no other */
    bool needs_max_tokens;
    const char *temperature;
    double max_temperature;
    struct tenon_fixed streamed, streamed_usage;
    struct tenon_fixed defaults[3]; /* unless the body says otherwise */
};

struct tenon_provider {
    const struct tenon_address *address;
    const struct tenon_wording *wording;
    const struct tenon_carrier *carriers[4]; /* the first of each method is the one that is written */
    const struct tenon_fixed *json_mode;
    const char *const *other_formats; /* NULL, or paths up to a NULL, which are never written */
    const struct tenon_tooling *tooling;
    const struct tenon_tool_clash *tool_clash;
    const char *refused_media[3]; /* types of attachment, up to a NULL */
    bool hides_schema;            /* from the model */
};

/* NULL, with an error, for what is no route. */
const struct tenon_provider *tenon_provider_of(enum tenon_route route, struct tenon_error *error);

#endif

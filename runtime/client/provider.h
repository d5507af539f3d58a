/* What differs from one route to the next, as data. Paths are keys joined by dots. */
#ifndef TENON_CLIENT_PROVIDER_H
#define TENON_CLIENT_PROVIDER_H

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

/* A way to force a call of one tool. The last four paths start at an item of the list. */
struct tenon_tooling {
    const char *list, *choice, *chosen_name;
    struct tenon_fixed mark, single;
    const char *thinking;
    const char *name, *description, *schema, *strict;
};

/* How a conversation is spelled. */
struct tenon_wording {
    const char *model; /* NULL if the URL names it */
    const char *turns, *assistant;
    const char *parts;  /* the key of a turn's list of {"text"}; NULL if its content is a string */
    const char *system; /* NULL if it is the first turn */
    const char *max_tokens;
    bool needs_max_tokens;
    struct tenon_fixed whole, streamed[2];
};

struct tenon_address {
    const char *base_variable; /* overrides the base */
    const char *base, *version, *scope,
        *path;                    /* {A|B} is the first that is set; lower case stands for itself */
    const char *whole, *streamed; /* if set, the path goes on with the model and then one of these */
    const char *key_header, *key_variables[2];
    const char *fixed_header;
    bool local; /* the default needs no key */
};

/* The families of envelopes, which envelope/ defines. */
struct tenon_family;
extern const struct tenon_family tenon_chat_family, tenon_responses_family, tenon_anthropic_family,
    tenon_google_family, tenon_bedrock_family, tenon_ollama_family;

struct tenon_provider {
    const struct tenon_address *address;
    const struct tenon_wording *wording;
    const struct tenon_carrier *carriers[4]; /* the first of each method is the one that is written */
    const struct tenon_fixed *json_mode;
    const struct tenon_tooling *tooling;
    const struct tenon_family *family;
    bool hides_schema; /* from the model */
};

/* NULL, with an error, for what is no route. */
const struct tenon_provider *tenon_provider_of(enum tenon_route route, struct tenon_error *error);

#endif

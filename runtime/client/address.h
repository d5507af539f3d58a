/* Where each route is served and how it takes a key, as data. */
#ifndef TENON_CLIENT_ADDRESS_H
#define TENON_CLIENT_ADDRESS_H

#include <stdbool.h>

#define TENON_MAX_KEY_SOURCES 2

/* A variable that may hold a key, which is then sent as "HEADER: SCHEMEKEY". */
struct tenon_key_source {
    const char *variable, *header, *scheme;
};

/* A URL is base, version, scope and path. In those, {A|B} is the first that is set; lower case stands for
 * itself. */
struct tenon_address {
    const char *base_variable;  /* overrides the base */
    const char *bare_host_port; /* if set, that variable may be just a host, which then has this port */
    const char *base, *version, *scope, *path;
    bool base_has_version;        /* a base with a path is complete, as in OpenAI's own libraries */
    const char *deployments;      /* with the model, it replaces the version if the query has a dated one */
    const char *whole, *streamed; /* if set, the path goes on with the model and then one of these */
    const char *resources[4];     /* a model that starts with one of these is itself the path */
    struct tenon_key_source keys[TENON_MAX_KEY_SOURCES]; /* the first that is set holds */
    const char *fixed_header;
    bool local; /* the default needs no key */
};

extern const struct tenon_address tenon_chat_address, tenon_responses_address, tenon_azure_address,
    tenon_anthropic_address, tenon_gemini_address, tenon_vertex_address, tenon_bedrock_address,
    tenon_llama_address, tenon_vllm_address, tenon_ollama_address;

/* NULL if the name is, or if the environment has no value or an empty one. */
const char *tenon_variable(const char *name);

#endif

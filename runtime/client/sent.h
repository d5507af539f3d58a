/* What a request really asks of the provider, read from its bytes whoever wrote them. */
#ifndef TENON_CLIENT_SENT_H
#define TENON_CLIENT_SENT_H

#include "buffer.h"
#include "provider.h"

/* Tells tenon's tool from the caller's own on most routes, so stored requests depend on it. */
#define TENON_TOOL_DESCRIPTION "Give your answer as this tool's input."

struct tenon_sent {
    enum tenon_decoding_mode mode;
    char sha256[TENON_SHA256_TEXT_SIZE]; /* of the schema or grammar; "" if there is none */
    bool stream;
    bool forces_tool;        /* the answer is a tool's input */
    struct tenon_bytes tool; /* its name; empty if any will do */
    struct tenon_bytes model;
    unsigned capabilities;              /* a set of enum tenon_capability */
    struct tenon_bytes grammar_options; /* with a grammar, a JSON object of the members that steer it */
};

/* The request's data may be NULL. Free the result even after a failure. */
bool tenon_sent_read(struct tenon_sent *sent, enum tenon_route route, struct tenon_string request,
                     struct tenon_error *error);
bool tenon_sent_copy(struct tenon_sent *copy, const struct tenon_sent *sent, struct tenon_error *error);
void tenon_sent_free(struct tenon_sent *sent);

/* How the request declares a tool. The digest is "" if the tool has no schema. */
bool tenon_sent_tool(enum tenon_route route, struct tenon_string request, const char *name,
                     char sha256[TENON_SHA256_TEXT_SIZE], bool *is_strict, struct tenon_error *error);

#endif

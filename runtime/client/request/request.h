/* Requests as the rest of the client needs them. */
#ifndef TENON_CLIENT_REQUEST_H
#define TENON_CLIENT_REQUEST_H

#include "sent.h"
#include "transcript.h"

#define TENON_MAX_TOOL_NAME_BYTES 64

struct tenon_offered_tool {
    const struct tenon_tool *tool;
    char name[TENON_MAX_TOOL_NAME_BYTES + 1]; /* as the model knows it */

    /* How the last request declared it. */
    struct tenon_dialect dialect; /* of TENON_ROUTE_NONE, and with no digest, for the canonical schema */
    bool is_strict;
};

enum tenon_tool_choice {
    TENON_CHOICE_FREE,
    TENON_CHOICE_REQUIRED,
    TENON_CHOICE_NONE
};

/* The tools of a conversation. Zeroed, there are none. */
struct tenon_offering {
    struct tenon_offered_tool *tools;
    size_t count;
    enum tenon_tool_choice choice;
    const struct tenon_tool *required; /* NULL if any will do */
};

/* Gives each tool a name that every route takes. */
bool tenon_offering_add(struct tenon_offering *offering, const struct tenon_toolset *toolset,
                        struct tenon_error *error);

/* Gives each tool the route's dialect, or failing that its canonical schema, which is never strict. */
void tenon_choose_dialects(const struct tenon_offering *offering, enum tenon_route route, bool may_be_strict);

/* As the model knows it; NULL if no one tool is required. */
const char *tenon_required_name(const struct tenon_offering *offering);

/* By the name that the model knows; NULL if there is none. */
const struct tenon_offered_tool *tenon_offering_find(const struct tenon_offering *offering, const char *name);

/* Everything in one request. Its turns are the conversation's, the prompt, and those of a repair. */
struct tenon_question {
    const struct tenon_protocol *protocol;
    enum tenon_route route;
    const char *model;
    struct tenon_request_options options;
    const struct tenon_contract *contract; /* may be NULL */
    struct tenon_conversation conversation;
    const char *prompt, *candidate, *correction; /* each may be NULL */
    struct tenon_offering offering;
};

/* Notes in the offering's tools how it declares them. */
struct tenon_request *tenon_request_for(const struct tenon_question *question, struct tenon_error *error);

/* Whether it asks only for calls. It then lacks the answer's format, and nothing in its response is the
 * answer. */
bool tenon_request_awaits_calls(const struct tenon_request *request);

/* A request that is cast again for each prompt, which is far quicker than writing it. */
struct tenon_mould {
    struct tenon_request *request;
    size_t prompt_at; /* in its body */
};

/* The question has no turns, prompt or tools. Free the mould's request. */
bool tenon_make_mould(struct tenon_mould *mould, struct tenon_question question, struct tenon_error *error);

/* Just what tenon_request_for gives with that prompt, which is valid text and not empty. */
struct tenon_request *tenon_cast_request(const struct tenon_mould *mould, struct tenon_string prompt,
                                         struct tenon_error *error);

/* What was read back from its bytes. */
const struct tenon_sent *tenon_request_as_sent(const struct tenon_request *request);

#endif

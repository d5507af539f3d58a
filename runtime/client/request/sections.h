/* The sections of a request's body, each written or checked by a file of its own. */
#ifndef TENON_CLIENT_SECTIONS_H
#define TENON_CLIENT_SECTIONS_H

#include "request/draft.h"
#include "request/request.h"

/* method.c: how a model is held to the definition, from the route, the model's id and the caller's wish. */

struct tenon_plan {
    enum tenon_method method;            /* never TENON_METHOD_AUTO */
    const struct tenon_carrier *carrier; /* at most one of these two is set */
    const struct tenon_tooling *tooling;
    const struct tenon_tool_clash *tool_clash; /* set if the method would shut out the caller's tools */
    const char *notice;                        /* why the method is not the route's usual one, or NULL */
    uint32_t default_max_tokens;
    bool lifts_limits; /* the model takes any number of optional properties and unions, and more tools */
};

bool tenon_plan_method(enum tenon_route route, const char *model, enum tenon_method wish,
                       struct tenon_plan *plan, struct tenon_error *error);

/* style.c: fails the draft if a part of it belongs to another family, and gives other spellings their usual
 * one. */
void tenon_settle_style(struct tenon_draft *draft, const struct tenon_wording *wording);

/* conversation.c: both add to whatever the body already has, and pass over text that is NULL or empty. */
void tenon_add_instructions(struct tenon_draft *draft, const struct tenon_wording *wording, const char *text);
void tenon_add_turn(struct tenon_draft *draft, const struct tenon_wording *wording, const char *role,
                    const char *text);

/* tools.c: the tool that carries an answer, and the caller's own tools, which must stay usable. */

struct tenon_answer_tool {
    const char *name, *schema;
    bool strict;
};

/* Adds the tool, and requires a call. Returns a notice, or NULL. */
const char *tenon_write_answer_tool(struct tenon_draft *draft, const struct tenon_tooling *tooling,
                                    struct tenon_answer_tool answer);

/* Fails the draft if it has tools that may be called. */
void tenon_refuse_tools(struct tenon_draft *draft, const struct tenon_tool_clash *clash);

/* settings.c: the cap, streaming, and what a route must be told. The default cap is for one that needs a cap.
 */
void tenon_write_settings(struct tenon_draft *draft, const struct tenon_wording *wording,
                          const struct tenon_request_options *options, uint32_t default_max_tokens);

/* limits.c: false, with an error, if Anthropic would refuse the body. The caller's own tools count too. */
bool tenon_check_limits(const struct tenon_question *question, const struct tenon_plan *plan,
                        struct tenon_string body, struct tenon_error *error);

#endif

/* The sections of a request's body, each written or checked by a file of its own. */
#ifndef TENON_CLIENT_SECTIONS_H
#define TENON_CLIENT_SECTIONS_H

#include "request/draft.h"
#include "request/request.h"

/* What every route takes in the name of a tool and in the id of a call. */
#define TENON_NAME_STARTS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define TENON_NAME_CHARACTERS TENON_NAME_STARTS "0123456789-"

/* method.c: how a model is held to the definition, from the route, the model's id and the caller's wish. */

struct tenon_plan {
    enum tenon_method method;                  /* never TENON_METHOD_AUTO */
    const struct tenon_carrier *carrier;       /* NULL if the method has none */
    bool forces_tool;                          /* to carry the answer */
    const struct tenon_tool_clash *tool_clash; /* set if the method would shut out the caller's tools */
    const char *notice;                        /* why the method is not the route's usual one, or NULL */
    uint32_t default_max_tokens;

    /* Of the model. */
    bool has_summed_limits; /* Anthropic's, on all that is decoded strictly */
    bool lifts_limits;      /* it takes any number of optional properties and unions, and more tools */
    bool has_strict_tools, validates_calls, can_require_tool, takes_temperature;
    bool reasoning_shuts_out_tools;
};

bool tenon_plan_method(enum tenon_route route, const char *model, enum tenon_method wish,
                       struct tenon_plan *plan, struct tenon_error *error);

/* style.c: fails the draft if a part of it belongs to another family, and gives other spellings their usual
 * one. */
void tenon_settle_style(struct tenon_draft *draft, const struct tenon_wording *wording);

/* instructions.c: both go by whatever conversation the body already has. */

/* Passes over text that is NULL or empty. */
void tenon_add_instructions(struct tenon_draft *draft, const struct tenon_wording *wording, const char *text);

/* The body's turns as a list. */
json_t *tenon_turns_of(struct tenon_draft *draft, const struct tenon_wording *wording);

/* turns.c: appends them to the list, and fails the draft on an attachment that the route cannot take. */
void tenon_write_turns(struct tenon_draft *draft, const struct tenon_question *question, json_t *list,
                       struct tenon_conversation_turn_list turns);

/* parts.c: the pieces of a turn, as the style spells them. */
json_t *tenon_text_part(enum tenon_style style, json_t *text);
json_t *tenon_attachment_part(enum tenon_style style, const struct tenon_conversation_attachment *attachment,
                              size_t number);
json_t *tenon_call_part(struct tenon_draft *draft, enum tenon_style style,
                        const struct tenon_conversation_call *call);
json_t *tenon_result_part(struct tenon_draft *draft, enum tenon_style style,
                          const struct tenon_conversation_call *call);

/* offering.c */

/* One of a protocol's texts: the whole one, or else its pieces, joined in the empty room. NULL if it has
 * neither. */
const char *tenon_joined(struct tenon_bytes *room, const char *whole, const char *const *pieces);

/* The protocol's dialect for the route, or NULL. */
const struct tenon_dialect *tenon_dialect_for(const struct tenon_protocol *protocol, enum tenon_route route);

/* Whether the route's dialect of the protocol is an object, as a tool's arguments must be. */
bool tenon_is_sent_as_object(const struct tenon_protocol *protocol, enum tenon_route route);

/* references.c: the schema with each $ref replaced by what it names, as far as that ends. */
json_t *tenon_without_references(const char *schema);

/* tools.c: the body's own tools, those that are offered, and the one that carries an answer. */

struct tenon_answer_tool {
    const char *name, *schema; /* the schema is NULL if the answer is no tool */
    bool strict;
};

/* Declares the offered tools and the answer's, and says which must be called. Returns a notice, or NULL. */
const char *tenon_write_tools(struct tenon_draft *draft, const struct tenon_question *question,
                              const struct tenon_plan *plan, struct tenon_answer_tool answer);

/* Fails the draft if it has tools that may be called. */
void tenon_refuse_tools(struct tenon_draft *draft, const struct tenon_tool_clash *clash);

/* settings.c: the cap, the temperature, streaming, and what a route must be told in order to behave. */
void tenon_write_settings(struct tenon_draft *draft, const struct tenon_question *question,
                          const struct tenon_plan *plan);

/* limits.c */

/* Leaves as many offered tools strict as fit beside the answer's schema, which may be NULL. Returns how many
 * did not. */
size_t tenon_fit_strict_tools(struct tenon_draft *draft, const struct tenon_question *question,
                              const struct tenon_plan *plan, const char *answer_schema);

/* False, with an error, if Anthropic would refuse the body. The body's own tools count too. */
bool tenon_check_limits(const struct tenon_question *question, const struct tenon_plan *plan,
                        struct tenon_string body, struct tenon_error *error);

#endif

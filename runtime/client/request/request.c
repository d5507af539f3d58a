/* Writes a request from its route's row, then reads it back to see that it can meet the contract. */
#include "request/request.h"

#include <stdlib.h>

#include "request/sections.h"
#include "view.h"

struct builder {
    const struct tenon_question *question;
    const struct tenon_provider *provider;
    struct tenon_plan plan;
    const char *content;     /* the schema or grammar */
    struct tenon_bytes room; /* for that */
    char name[TENON_MAX_TOOL_NAME_BYTES + 1];
    struct tenon_draft draft;
    struct tenon_bytes notice;
    bool awaits_calls;
};

struct owned_request {
    struct tenon_request request;
    struct tenon_bytes body, notice;
    struct tenon_sent sent;
    bool awaits_calls;
};

static void add_notice(struct builder *builder, const char *notice)
{
    if (notice)
        tenon_bytes_printf(&builder->notice, "%s%s", builder->notice.size > 0 ? "; " : "", notice);
}

static bool check_question(const struct tenon_question *question, struct tenon_error *error)
{
    if (!question->model || !*question->model || strlen(question->model) > TENON_MAX_IDENTITY_BYTES)
        return tenon_fail(error, "the model's id must have 1 to %d bytes", TENON_MAX_IDENTITY_BYTES);
    return tenon_check_text(question->model, "model's id", error) &&
           tenon_check_text(question->prompt, "prompt", error) &&
           tenon_check_text(question->options.system, "system prompt", error);
}

static bool find_content(struct builder *builder, struct tenon_error *error)
{
    const struct tenon_protocol *protocol = builder->question->protocol;
    const char *route = tenon_route_name(builder->question->route);

    snprintf(builder->name, sizeof builder->name, "%s", protocol->definition->name);
    if (builder->plan.method == TENON_METHOD_GRAMMAR) {
        builder->content = tenon_joined(&builder->room, protocol->grammar, protocol->grammar_pieces);
        return builder->content || tenon_fail(error, "%s has no grammar: send its schema", builder->name);
    }

    const struct tenon_dialect *dialect = tenon_dialect_for(protocol, builder->question->route);

    if (!dialect)
        return tenon_fail(error, "%s was generated without the route %s: run tenon gen with --route %s",
                          builder->name, route, route);
    builder->content = tenon_joined(&builder->room, dialect->schema, dialect->pieces);
    return !builder->plan.forces_tool || tenon_is_sent_as_object(protocol, dialect->route) ||
           tenon_fail(
               error,
               "on the route %s a tool's input must be a record, which %s is not: use the method 'schema'",
               route, builder->name);
}

static void describe_schema(struct builder *builder)
{
    const struct tenon_protocol *protocol = builder->question->protocol;
    struct tenon_bytes text = {0}, room = {0};
    const char *schema = builder->plan.method == TENON_METHOD_GRAMMAR
                             ? tenon_joined(&room, protocol->schema, protocol->schema_pieces)
                             : builder->content;

    tenon_bytes_printf(&text, "Answer with one JSON value that fits this JSON Schema:\n%s", schema);
    tenon_add_instructions(&builder->draft, builder->provider->wording, tenon_bytes_text(&text));
    builder->notice.failed = builder->notice.failed || text.failed || room.failed;
    tenon_bytes_free(&room);
    tenon_bytes_free(&text);
}

static void write_text_turn(struct builder *builder, json_t *list, enum tenon_conversation_turn_role role,
                            const char *text)
{
    struct tenon_conversation_turn turn = {.role = role, .text = tenon_whole_text(text), .has_text = true};

    tenon_write_turns(&builder->draft, builder->question, list,
                      (struct tenon_conversation_turn_list){&turn, turn.text.size > 0});
}

static void write_conversation(struct builder *builder)
{
    const struct tenon_question *question = builder->question;
    const struct tenon_wording *wording = builder->provider->wording;
    struct tenon_draft *draft = &builder->draft;
    bool shows_schema =
        builder->plan.forces_tool || (builder->plan.carrier && !builder->provider->hides_schema);

    if (question->conversation.turns.count == 0 && !(question->prompt && *question->prompt) &&
        !tenon_draft_get(draft->body, wording->turns))
        tenon_draft_fail(draft, "there is nothing to ask: give a prompt, or a body with '%s'",
                         wording->turns);
    if (wording->model)
        tenon_draft_set(draft, draft->body, wording->model, json_string(question->model));
    tenon_add_instructions(draft, wording, question->options.system);
    tenon_add_instructions(draft, wording, question->conversation.system.data);
    if (!shows_schema && !builder->awaits_calls)
        describe_schema(builder);

    json_t *list = tenon_turns_of(draft, wording);

    tenon_write_turns(draft, question, list, question->conversation.turns);
    write_text_turn(builder, list, TENON_USER, question->prompt);
    write_text_turn(builder, list, TENON_ASSISTANT, question->candidate);
    write_text_turn(builder, list, TENON_USER, question->correction);
}

/* True if there was something. */
static bool erase(struct builder *builder, const char *path)
{
    bool was_there = tenon_draft_get(builder->draft.body, path) != NULL;

    tenon_draft_erase(builder->draft.body, path);
    return was_there;
}

static void erase_other_formats(struct builder *builder)
{
    bool had_format = false;

    for (const struct tenon_carrier *const *carrier = builder->provider->carriers; *carrier; carrier++)
        had_format = erase(builder, (*carrier)->root) || had_format;
    for (const char *const *path = builder->provider->other_formats; path && *path; path++)
        had_format = erase(builder, *path) || had_format;
    if (had_format)
        add_notice(builder, "the body's own output format is replaced");
}

static void write_carrier(struct builder *builder, const struct tenon_carrier *carrier)
{
    struct tenon_draft *draft = &builder->draft;

    tenon_draft_fix(draft, carrier->mark);
    if (carrier->name)
        tenon_draft_set(draft, draft->body, carrier->name, json_string(builder->name));
    if (carrier->strict)
        tenon_draft_set(draft, draft->body, carrier->strict, json_true());
    tenon_draft_set(draft, draft->body, carrier->content,
                    carrier->quoted ? json_string(builder->content)
                                    : tenon_verbatim(builder->content, strlen(builder->content)));
}

/* Says which tools are declared less strictly than the route allows. */
static void fit_offering(struct builder *builder)
{
    const struct tenon_question *question = builder->question;
    bool is_strict =
        !builder->awaits_calls && (builder->plan.carrier || builder->plan.method == TENON_METHOD_STRICT_TOOL);
    size_t canonical = 0;

    tenon_choose_dialects(&question->offering, question->route, builder->plan.has_strict_tools);
    for (size_t i = 0; i < question->offering.count; i++)
        canonical += question->offering.tools[i].dialect.route == TENON_ROUTE_NONE;
    if (canonical > 0)
        add_notice(builder,
                   "a tool that has no dialect for this route is sent its canonical schema, as a hint");
    if (tenon_fit_strict_tools(&builder->draft, question, &builder->plan,
                               is_strict ? builder->content : NULL) > 0)
        add_notice(builder, "the last tools are not strict, since the request would pass the model's limits; "
                            "their calls are checked all the same");
    if (builder->plan.reasoning_shuts_out_tools &&
        !tenon_draft_has_text(builder->draft.body, "reasoning_effort", "none"))
        add_notice(
            builder,
            "this model refuses tools on this route while it reasons: take the route openai-responses");
}

static void write_tools(struct builder *builder)
{
    const struct tenon_question *question = builder->question;
    struct tenon_answer_tool answer = {
        builder->name, builder->plan.forces_tool && !builder->awaits_calls ? builder->content : NULL,
        builder->plan.method == TENON_METHOD_STRICT_TOOL};
    bool offers = question->offering.count > 0 && (!builder->plan.tool_clash || builder->awaits_calls);

    if (offers)
        fit_offering(builder);
    if (offers || answer.schema)
        add_notice(builder, tenon_write_tools(&builder->draft, question, &builder->plan, answer));
}

static void write_format(struct builder *builder)
{
    if (builder->plan.carrier)
        write_carrier(builder, builder->plan.carrier);
    else if (builder->plan.method == TENON_METHOD_JSON)
        tenon_draft_fix(&builder->draft, *builder->provider->json_mode);
}

static bool write_body(struct builder *builder, struct tenon_bytes *body, struct tenon_error *error)
{
    builder->draft = tenon_draft_start(builder->question->options.body, error);
    add_notice(builder, builder->plan.notice);
    tenon_settle_style(&builder->draft, builder->provider->wording);
    if (builder->plan.tool_clash)
        tenon_refuse_tools(&builder->draft, builder->plan.tool_clash);
    write_conversation(builder);
    erase_other_formats(builder);
    if (!builder->awaits_calls)
        write_format(builder);
    write_tools(builder);
    tenon_write_settings(&builder->draft, builder->question, &builder->plan);
    return tenon_draft_finish(&builder->draft, body) &&
           (!builder->notice.failed || tenon_fail_for_memory(error));
}

/* Asks the envelope stage what it would say to any answer. */
static bool check_contract(const struct tenon_question *question, const struct tenon_sent *sent,
                           struct tenon_error *error)
{
    struct tenon_envelope blank = {.contract_sha256 = question->contract->record.sha256,
                                   .route = question->route,
                                   .decoding_mode = sent->mode,
                                   .decoder_schema_sha256 = sent->sha256[0] ? sent->sha256 : NULL,
                                   .finish_reason = TENON_FINISH_NO_OUTPUT};
    const struct tenon_violation *violation =
        tenon_envelope_violation(question->protocol->definition, question->contract, &blank);

    if (violation && strcmp(violation->code, "strict_decoding_required") == 0)
        return tenon_fail(error,
                          "%s: the request for %s would be %s; choose a model and method that decode "
                          "strictly, or bind a contract with require_strict_decoding=false",
                          violation->code, question->model, tenon_decoding_mode_name(sent->mode));
    return !violation ||
           tenon_fail(error,
                      "%s: %s; bind the contract again with 'tenon bind DEF --from CONTRACT --route %s'",
                      violation->code, violation->message, tenon_route_name(question->route));
}

static bool read_back(const struct tenon_question *question, const struct tenon_plan *plan,
                      struct owned_request *owned, struct tenon_error *error)
{
    struct tenon_sent *sent = &owned->sent;
    bool fit = tenon_sent_read(sent, question->route, owned->request.body, error) &&
               (!question->contract || owned->awaits_calls || check_contract(question, sent, error));

    owned->request.decoding_mode = sent->mode;
    sent->capabilities |= plan->lifts_limits ? TENON_CAPABILITY_LIFTED_LIMITS : 0;
    return fit;
}

/* Where the answer's format would shut out calls, or be a way around the one that is required. */
static bool awaits_calls(const struct tenon_offering *offering, const struct tenon_plan *plan)
{
    if (offering->count == 0 || offering->choice == TENON_CHOICE_NONE)
        return false;
    return plan->tool_clash || (plan->forces_tool && offering->choice == TENON_CHOICE_REQUIRED);
}

static struct tenon_request *build_request(struct builder *builder, struct tenon_error *error)
{
    const struct tenon_question *question = builder->question;
    struct owned_request *owned = builder->room.failed ? NULL : calloc(1, sizeof *owned);

    if (!owned) {
        tenon_fail_for_memory(error);
        return NULL;
    }

    owned->awaits_calls = builder->awaits_calls = awaits_calls(&question->offering, &builder->plan);

    bool written = write_body(builder, &owned->body, error);

    owned->notice = builder->notice;
    owned->request.body = (struct tenon_string){tenon_bytes_text(&owned->body), owned->body.size};
    owned->request.notice = owned->notice.size > 0 ? tenon_bytes_text(&owned->notice) : NULL;
    if (written && tenon_check_limits(question, &builder->plan, owned->request.body, error) &&
        read_back(question, &builder->plan, owned, error))
        return &owned->request;
    tenon_request_free(&owned->request);
    return NULL;
}

static struct tenon_request *write_request(const struct tenon_question *question, struct tenon_error *error)
{
    struct builder builder = {.question = question, .provider = tenon_provider_of(question->route, error)};
    bool is_planned =
        builder.provider && check_question(question, error) &&
        tenon_plan_method(question->route, question->model, question->options.method, &builder.plan, error);
    struct tenon_request *request =
        is_planned && find_content(&builder, error) ? build_request(&builder, error) : NULL;

    tenon_bytes_free(&builder.room);
    return request;
}

const struct tenon_sent *tenon_request_as_sent(const struct tenon_request *request)
{
    return &((const struct owned_request *)request)->sent;
}

bool tenon_request_awaits_calls(const struct tenon_request *request)
{
    return ((const struct owned_request *)request)->awaits_calls;
}

/* No tool should run for an answer that could never be asked for. */
static bool can_ask_for_answer(const struct tenon_question *question, struct tenon_error *error)
{
    struct tenon_question last = {question->protocol, question->route,    question->model,
                                  question->options,  question->contract, .prompt = "?"};
    struct tenon_request *request = write_request(&last, error);
    bool can_ask = request != NULL;

    tenon_request_free(request);
    return can_ask;
}

struct tenon_request *tenon_request_for(const struct tenon_question *question, struct tenon_error *error)
{
    struct tenon_request *request = write_request(question, error);

    if (!request || !tenon_request_awaits_calls(request) || can_ask_for_answer(question, error))
        return request;
    tenon_request_free(request);
    return NULL;
}

/* The prompt stands where the requests for two prompts differ, so no text of the caller's can be taken for
 * it. */
bool tenon_make_mould(struct tenon_mould *mould, struct tenon_question question, struct tenon_error *error)
{
    question.prompt = "a";
    *mould = (struct tenon_mould){.request = tenon_request_for(&question, error)};
    question.prompt = "b";

    struct tenon_request *other = mould->request ? tenon_request_for(&question, error) : NULL;

    if (!other)
        return false;
    while (other->body.data[mould->prompt_at + 1] == mould->request->body.data[mould->prompt_at + 1])
        mould->prompt_at++;
    tenon_request_free(other);
    return true;
}

struct tenon_request *tenon_cast_request(const struct tenon_mould *mould, struct tenon_string prompt,
                                         struct tenon_error *error)
{
    const struct owned_request *model = (const struct owned_request *)mould->request;
    size_t rest = mould->prompt_at + strlen("\"a\"");
    struct owned_request *cast = calloc(1, sizeof *cast);

    if (cast) {
        tenon_bytes_append(&cast->body, model->body.data, mould->prompt_at);
        tenon_bytes_add_quoted(&cast->body, prompt.data, prompt.size);
        tenon_bytes_append(&cast->body, model->body.data + rest, model->body.size - rest);
        cast->request = model->request;
        cast->request.body = (struct tenon_string){tenon_bytes_text(&cast->body), cast->body.size};
    }
    if (cast && !cast->body.failed && tenon_sent_copy(&cast->sent, &model->sent, error))
        return &cast->request;
    tenon_request_free((struct tenon_request *)cast);
    tenon_fail_for_memory(error);
    return NULL;
}

struct tenon_request *tenon_request_new(const struct tenon_protocol *protocol, enum tenon_route route,
                                        const char *model, const char *prompt,
                                        const struct tenon_request_options *options,
                                        const struct tenon_contract *contract, struct tenon_error *error)
{
    struct tenon_question question = {
        .protocol = protocol, .route = route, .model = model, .prompt = prompt, .contract = contract};

    if (options)
        question.options = *options;
    return tenon_request_for(&question, error);
}

void tenon_request_free(struct tenon_request *request)
{
    struct owned_request *owned = (struct owned_request *)request;

    if (!owned)
        return;
    tenon_bytes_free(&owned->body);
    tenon_bytes_free(&owned->notice);
    tenon_sent_free(&owned->sent);
    free(owned);
}

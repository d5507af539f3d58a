/* Writes a request from its route's row, then reads it back to see that it can meet the contract. */
#include "request/request.h"

#include <stdlib.h>

#include "envelope.h"
#include "request/sections.h"
#include "sent.h"
#include "tenon/gen/scan.h"

enum {
    MAX_NAME_BYTES = 64
};

struct builder {
    const struct tenon_question *question;
    const struct tenon_provider *provider;
    struct tenon_plan plan;
    const char *content; /* the schema or grammar */
    char name[MAX_NAME_BYTES + 1];
    struct tenon_draft draft;
    struct tenon_bytes notice;
};

struct owned_request {
    struct tenon_request request;
    struct tenon_bytes body, notice;
};

static void add_notice(struct builder *builder, const char *notice)
{
    if (notice)
        tenon_bytes_printf(&builder->notice, "%s%s", builder->notice.size > 0 ? "; " : "", notice);
}

static bool check_text(const char *text, const char *noun, struct tenon_error *error)
{
    return !text || tenon_utf8_valid_size(text, strlen(text)) == strlen(text) ||
           tenon_fail(error, "the %s is not valid UTF-8: convert it", noun);
}

static bool check_question(const struct tenon_question *question, struct tenon_error *error)
{
    if (!question->model || !*question->model || strlen(question->model) > TENON_MAX_IDENTITY_BYTES)
        return tenon_fail(error, "the model's id must have 1 to %d bytes", TENON_MAX_IDENTITY_BYTES);
    return check_text(question->model, "model's id", error) &&
           check_text(question->prompt, "prompt", error) &&
           check_text(question->options.system, "system prompt", error);
}

static bool find_content(struct builder *builder, struct tenon_error *error)
{
    const struct tenon_protocol *protocol = builder->question->protocol;
    const char *route = tenon_route_name(builder->question->route);

    snprintf(builder->name, sizeof builder->name, "%s", protocol->definition->name);
    if (builder->plan.method == TENON_METHOD_GRAMMAR) {
        builder->content = protocol->grammar;
        return builder->content || tenon_fail(error, "%s has no grammar: send its schema", builder->name);
    }
    for (size_t i = 0; i < protocol->dialect_count; i++)
        if (protocol->dialects[i].route == builder->question->route)
            builder->content = protocol->dialects[i].schema;
    return builder->content ||
           tenon_fail(error, "%s was generated without the route %s: run tenon gen with --route %s",
                      builder->name, route, route);
}

static void describe_schema(struct builder *builder)
{
    const char *schema =
        builder->plan.method == TENON_METHOD_GRAMMAR ? builder->question->protocol->schema : builder->content;
    struct tenon_bytes text = {0};

    tenon_bytes_printf(&text, "Answer with one JSON value that fits this JSON Schema:\n%s", schema);
    tenon_add_instructions(&builder->draft, builder->provider->wording, tenon_bytes_text(&text));
    builder->notice.failed = builder->notice.failed || text.failed;
    tenon_bytes_free(&text);
}

static void write_conversation(struct builder *builder)
{
    const struct tenon_question *question = builder->question;
    const struct tenon_wording *wording = builder->provider->wording;
    struct tenon_draft *draft = &builder->draft;

    if (!(question->prompt && *question->prompt) && !tenon_draft_get(draft->body, wording->turns))
        tenon_draft_fail(draft, "there is nothing to ask: give a prompt, or a body with '%s'",
                         wording->turns);
    if (wording->model)
        tenon_draft_set(draft, draft->body, wording->model, json_string(question->model));
    tenon_add_instructions(draft, wording, question->options.system);
    if (builder->provider->hides_schema || (!builder->plan.carrier && !builder->plan.tooling))
        describe_schema(builder);
    tenon_add_turn(draft, wording, "user", question->prompt);
    tenon_add_turn(draft, wording, wording->assistant, question->candidate);
    tenon_add_turn(draft, wording, "user", question->correction);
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
                                    : tenon_verbatim(draft, builder->content, strlen(builder->content)));
}

static void write_tool(struct builder *builder, const struct tenon_tooling *tooling)
{
    struct tenon_answer_tool answer = {builder->name, builder->content,
                                       builder->plan.method == TENON_METHOD_STRICT_TOOL};

    add_notice(builder, tenon_write_answer_tool(&builder->draft, tooling, answer));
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
    if (builder->plan.carrier)
        write_carrier(builder, builder->plan.carrier);
    else if (builder->plan.tooling)
        write_tool(builder, builder->plan.tooling);
    else if (builder->plan.method == TENON_METHOD_JSON)
        tenon_draft_fix(&builder->draft, *builder->provider->json_mode);
    tenon_write_settings(&builder->draft, builder->provider->wording, &builder->question->options,
                         builder->plan.default_max_tokens);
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
        tenon_envelope_fault(question->protocol->definition, question->contract, &blank);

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

static bool read_back(const struct tenon_question *question, struct tenon_request *request,
                      struct tenon_error *error)
{
    struct tenon_sent sent;
    bool fit = tenon_sent_read(&sent, question->route, request->body, error) &&
               (!question->contract || check_contract(question, &sent, error));

    request->decoding_mode = sent.mode;
    tenon_sent_free(&sent);
    return fit;
}

struct tenon_request *tenon_request_for(const struct tenon_question *question, struct tenon_error *error)
{
    struct builder builder = {.question = question, .provider = tenon_provider_of(question->route, error)};

    if (!builder.provider || !check_question(question, error) ||
        !tenon_plan_method(question->route, question->model, question->options.method, &builder.plan,
                           error) ||
        !find_content(&builder, error))
        return NULL;

    struct owned_request *owned = calloc(1, sizeof *owned);

    if (!owned) {
        tenon_fail_for_memory(error);
        return NULL;
    }

    bool written = write_body(&builder, &owned->body, error);

    owned->notice = builder.notice;
    owned->request.body = (struct tenon_string){tenon_bytes_text(&owned->body), owned->body.size};
    owned->request.notice = owned->notice.size > 0 ? tenon_bytes_text(&owned->notice) : NULL;
    if (written && tenon_check_limits(question, &builder.plan, owned->request.body, error) &&
        read_back(question, &owned->request, error))
        return &owned->request;
    tenon_request_free(&owned->request);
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
    free(owned);
}

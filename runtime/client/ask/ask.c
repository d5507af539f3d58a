/* NAME_ask: request, call, judge, log, and perhaps once more. */
#include <stdlib.h>

#include "ask/http.h"
#include "ask/log.h"
#include "repair/mend.h"
#include "repair/repair.h"

struct tenon_client_state {
    struct tenon_http http;
    struct tenon_contract *default_contract;
    struct tenon_request *first_request;
};

struct asking {
    struct tenon_client *client;
    struct tenon_question question;
    struct tenon_target target;
    struct tenon_call call;
    struct tenon_repair repair;
    struct tenon_log log;
    void *out;
};

void tenon_client_init(struct tenon_client *client)
{
    *client = (struct tenon_client){.timeout_ms = TENON_DEFAULT_TIMEOUT_MS,
                                    .max_retries = TENON_DEFAULT_MAX_RETRIES,
                                    .max_response_bytes = TENON_DEFAULT_MAX_RESPONSE_BYTES,
                                    .max_repairs = TENON_DEFAULT_MAX_REPAIRS,
                                    .max_repair_bytes = TENON_DEFAULT_MAX_REPAIR_BYTES};
}

/* What a call leaves behind. It is kept while the next call's prompt may point into it. */
struct results {
    struct tenon_attempt *attempts;
    size_t attempt_count;
    struct tenon_contract *default_contract;
    struct tenon_request *first_request;
};

static struct results take_results(struct tenon_client *client)
{
    struct results results = {.attempts = client->attempts, .attempt_count = client->attempt_count};

    if (client->state) {
        results.default_contract = client->state->default_contract;
        results.first_request = client->state->first_request;
        *client->state = (struct tenon_client_state){.http = client->state->http};
    }
    client->attempts = NULL;
    client->attempt_count = 0;
    client->repair_stop = TENON_REPAIR_NOT_NEEDED;
    client->notice = NULL;
    client->error = client->log_error = (struct tenon_error){0};
    return results;
}

static void free_results(struct results results)
{
    for (size_t i = 0; i < results.attempt_count; i++) {
        tenon_generation_free(results.attempts[i].generation);
        tenon_verdict_free(results.attempts[i].verdict);
    }
    free(results.attempts);
    tenon_contract_free(results.default_contract);
    tenon_request_free(results.first_request);
}

void tenon_client_free(struct tenon_client *client)
{
    free_results(take_results(client));
    if (client->state)
        tenon_http_close(&client->state->http);
    free(client->state);
    client->state = NULL;
}

static enum tenon_status status_of_error(const struct tenon_client *client)
{
    return client->error.code == TENON_ERROR_MEMORY ? TENON_OUT_OF_MEMORY : TENON_MISUSE;
}

/* All that can be found wrong before anything is sent. */
static bool prepare(struct asking *asking)
{
    struct tenon_client *client = asking->client;
    struct tenon_question *question = &asking->question;

    if (!client->state && !(client->state = calloc(1, sizeof *client->state)))
        return tenon_fail_for_memory(&client->error);

    struct tenon_client_state *state = client->state;

    if (!question->contract)
        question->contract = state->default_contract = tenon_bind(question->protocol, NULL, &client->error);
    if (!question->contract || !(state->first_request = tenon_request_for(question, &client->error)))
        return false;
    client->notice = state->first_request->notice;
    asking->call.transport = client->transport ? client->transport : tenon_http_post;
    asking->call.transport_context = client->transport ? client->transport_context : &state->http;
    return tenon_target_find(&asking->target, client, question, &client->error) &&
           tenon_log_open(&asking->log, client->log_path, &client->error);
}

static bool judge(struct asking *asking, struct tenon_attempt *attempt)
{
    struct tenon_client *client = asking->client;
    const struct tenon_question *question = &asking->question;
    uint64_t start = tenon_now_ns();

    if (attempt > client->attempts &&
        !tenon_mend(&attempt[-1].receipt, &attempt->generation, &asking->repair.lost_content, &client->error))
        return false;
    attempt->verdict = tenon_verdict_new(question->protocol, question->contract, attempt->generation,
                                         client->context, &client->error);
    attempt->validation_ns = tenon_now_ns() - start;
    if (!attempt->verdict)
        return false;
    attempt->receipt = attempt->verdict->receipt;
    memcpy(asking->out, attempt->verdict->value, question->protocol->definition->size);
    return true;
}

static bool make_attempt(struct asking *asking, const struct tenon_request *request)
{
    struct tenon_client *client = asking->client;
    struct tenon_attempt *attempts =
        realloc(client->attempts, (client->attempt_count + 1) * sizeof *attempts);

    if (!attempts)
        return tenon_fail_for_memory(&client->error);
    client->attempts = attempts;

    struct tenon_attempt *attempt = &attempts[client->attempt_count];

    *attempt = (struct tenon_attempt){0};
    asking->call.progress = (struct tenon_progress){.attempt = client->attempt_count + 1};
    if (!tenon_call_model(&asking->call, request, attempt, &client->error))
        return false;
    client->attempt_count++;
    if (judge(asking, attempt))
        return true;
    attempt->receipt = (struct tenon_receipt){.outcome = status_of_error(client),
                                              .contract = asking->question.contract,
                                              .generation = attempt->generation};
    tenon_log_append(&asking->log, &asking->call, NULL, &client->log_error); /* it has been paid for */
    return false;
}

static bool make_repair_attempt(struct asking *asking)
{
    asking->question.candidate = tenon_bytes_text(&asking->repair.candidate);
    asking->question.correction = tenon_bytes_text(&asking->repair.correction);

    struct tenon_request *request = tenon_request_for(&asking->question, &asking->client->error);
    bool made = request && make_attempt(asking, request);

    tenon_request_free(request);
    return made;
}

static void explain_provider_error(struct tenon_client *client, const struct tenon_envelope *envelope)
{
    unsigned status = envelope->provider_status.http_status;
    const char *reason = envelope->provider_status.reason, *message = envelope->provider_status.message;
    char http[24] = "";

    if (status != 0 && status / 100 != 2)
        snprintf(http, sizeof http, "HTTP %u: ", status);
    if (status / 100 == 3)
        message = "redirects are not followed, so that the key goes nowhere else; give the final URL";
    tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "%s%s%s%s%s", http,
                    message ? message : "the provider gave no message", reason ? " (" : "",
                    reason ? reason : "", reason ? ")" : "");
}

static enum tenon_status conclude(struct tenon_client *client)
{
    const struct tenon_receipt *last = &client->attempts[client->attempt_count - 1].receipt;
    const struct tenon_envelope *envelope = &last->generation->envelope;
    const char *stop = tenon_repair_stop_meaning(client->repair_stop);

    if (client->repair_stop == TENON_REPAIR_CANCELLED) {
        tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "%s", stop);
        return TENON_CANCELLED;
    }
    if (last->outcome == TENON_REJECTED)
        tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "the answer was rejected with %s, and %s",
                        last->violations[0].code, stop);
    else if (last->outcome == TENON_REFUSED)
        tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "the model refused: %s", envelope->refusal);
    else if (last->outcome == TENON_PROVIDER_ERROR)
        explain_provider_error(client, envelope);
    else if (last->outcome == TENON_NO_OUTPUT)
        tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "the model ended its turn without an answer (%s)",
                        envelope->provider_status.reason ? envelope->provider_status.reason
                                                         : "no candidates");
    return last->outcome;
}

static enum tenon_next_step plan(struct asking *asking)
{
    struct tenon_client *client = asking->client;
    struct tenon_call *call = &asking->call;

    if (client->attempts[client->attempt_count - 1].receipt.outcome == TENON_REJECTED)
        tenon_call_goes_on(call);
    return tenon_plan_repair(
        &asking->repair, client,
        (struct tenon_patience){tenon_call_ms_left(call), call->cancelled, call->timed_out},
        &client->repair_stop);
}

static enum tenon_status converse(struct asking *asking)
{
    struct tenon_client *client = asking->client;

    if (!tenon_call_goes_on(&asking->call) && asking->call.cancelled) {
        client->repair_stop = TENON_REPAIR_CANCELLED;
        tenon_fail_with(&client->error, TENON_ERROR_ANSWER, "%s",
                        tenon_repair_stop_meaning(client->repair_stop));
        return TENON_CANCELLED;
    }
    for (bool made = make_attempt(asking, client->state->first_request); made;
         made = make_repair_attempt(asking)) {
        enum tenon_next_step step = plan(asking);
        const char *stop = step == TENON_STEP_STOP ? tenon_repair_stop_name(client->repair_stop) : NULL;

        tenon_log_append(&asking->log, &asking->call, stop, &client->log_error);
        if (step == TENON_STEP_STOP)
            return conclude(client);
        if (step == TENON_STEP_NO_MEMORY) {
            tenon_fail_for_memory(&client->error);
            break;
        }
    }
    return status_of_error(client);
}

enum tenon_status tenon_ask(const struct tenon_protocol *protocol, struct tenon_client *client,
                            enum tenon_route route, const char *model, const char *prompt, void *out)
{
    struct results earlier = take_results(client);
    struct asking asking = {
        .client = client,
        .question = {protocol, route, model, prompt, client->request, client->contract, NULL, NULL},
        .call = {client, &asking.question, &asking.target, .started_ns = tenon_now_ns(),
                 .progress.attempt = 1},
        .log.file = -1,
        .out = out,
    };
    enum tenon_status status = prepare(&asking) ? converse(&asking) : status_of_error(client);

    if (status != TENON_ACCEPTED)
        memset(out, 0, protocol->definition->size);
    tenon_log_close(&asking.log);
    tenon_repair_free(&asking.repair);
    tenon_target_free(&asking.target);
    free_results(earlier);
    return status;
}

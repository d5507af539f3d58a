/*
 * A model in this process assesses an incident, and cannot cite evidence that it was not shown.
 * The records go to standard output, a line each, and the assessment follows llama.cpp's log.
 */
#include <tenon/llama.h>

#include "incident/incident.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MAX_PROMPT_BYTES 1024
#define MAX_ANSWER_BYTES 600 /* a token has at least one, so the answer always fits in the context */

#define DEPLOY_LOG "lines:10-14 The 09:02 deploy cut the connection pool from 40 to 20.\n"
#define LATENCY_GRAPH "time:09:00-09:30 Checkout took 4 s instead of 0.2 s, from 09:03 to 09:24.\n"

static const char question[] = "Evidence deploy-log:\n" DEPLOY_LOG "Evidence latency-graph:\n" LATENCY_GRAPH
                               "Assess this incident as JSON, in short sentences that cite the evidence.";

static struct tenon_error error;

static void require(bool holds, const char *message)
{
    if (!holds) {
        fprintf(stderr, "local_model: %s\n", message);
        exit(2);
    }
}

static struct tenon_contract *bind_contract(void)
{
    static const char *const lines[] = {"lines:10-14"}, *const times[] = {"time:09:00-09:30"};
    static const char *const severities[] = {"low", "medium", "high"};
    static const struct tenon_setting settings[] = {{"allowed_severities", severities, COUNT_OF(severities)},
                                                    {"max_claims", NULL, 2}};
    char log_sha256[TENON_SHA256_TEXT_SIZE], graph_sha256[TENON_SHA256_TEXT_SIZE];
    struct tenon_evidence evidence[] = {{"deploy-log", log_sha256, lines, 1},
                                        {"latency-graph", graph_sha256, times, 1}};

    require(tenon_sha256(DEPLOY_LOG, strlen(DEPLOY_LOG), log_sha256) &&
                tenon_sha256(LATENCY_GRAPH, strlen(LATENCY_GRAPH), graph_sha256),
            "no SHA-256");
    return tenon_bind(&incident_protocol,
                      &(struct tenon_terms){.evidence = tenon_manifest_of(evidence, COUNT_OF(evidence)),
                                            .settings = {settings, COUNT_OF(settings)},
                                            .max_output_bytes = MAX_ANSWER_BYTES,
                                            .max_text_bytes = 120},
                      &error);
}

static int32_t write_prompt(const struct llama_model *model, llama_token tokens[MAX_PROMPT_BYTES])
{
    char text[MAX_PROMPT_BYTES];
    int32_t size =
        llama_chat_apply_template(llama_model_chat_template(model, NULL),
                                  &(llama_chat_message){"user", question}, 1, true, text, sizeof text);

    require(size > 0 && size < MAX_PROMPT_BYTES, "llama.cpp cannot apply the model's chat template");
    return llama_tokenize(llama_model_get_vocab(model), text, size, tokens, MAX_PROMPT_BYTES, true, true);
}

static struct tenon_generation *generate(struct llama_model *model, struct llama_sampler *chain)
{
    struct llama_context_params parameters = llama_context_default_params();
    llama_token prompt[MAX_PROMPT_BYTES], token;
    int32_t prompt_count = write_prompt(model, prompt);
    char name[TENON_MAX_IDENTITY_BYTES];

    parameters.n_ctx = MAX_PROMPT_BYTES + MAX_ANSWER_BYTES;
    parameters.n_threads = parameters.n_threads_batch = 1;

    struct llama_context *context = llama_init_from_model(model, parameters);
    struct llama_batch batch = llama_batch_get_one(prompt, prompt_count);

    require(context, "llama.cpp cannot make a context");
    do {
        require(llama_decode(context, batch) == 0, "llama.cpp cannot run the model");
        token = llama_sampler_sample(chain, context, -1);
        batch = llama_batch_get_one(&token, 1);
    } while (!llama_vocab_is_eog(llama_model_get_vocab(model), token));
    llama_free(context);
    llama_model_desc(model, name, sizeof name);
    return tenon_llama_generation(chain, name, (size_t)prompt_count, &error);
}

static void show(const struct incident *incident)
{
    fprintf(stderr, "%s: %s\n", incident_severity_to_text(incident->severity), incident->summary.data);
    for (size_t i = 0; i < incident->claims.count; i++) {
        const struct incident_claim *claim = &incident->claims.items[i];

        fprintf(stderr, "- %s [%s, %s]\n", claim->statement.data, claim->citations.items[0].evidence_id.data,
                claim->citations.items[0].locator.data);
    }
}

static bool judge(const struct tenon_contract *contract, const struct tenon_generation *generation)
{
    struct tenon_verdict *verdict = tenon_verdict_new(&incident_protocol, contract, generation, NULL, &error);
    char *receipt = verdict ? tenon_receipt_json(&verdict->receipt, NULL, &error) : NULL;

    require(receipt, error.message);
    printf("%s\n%s\n%s\n", contract->record.json.data, generation->record.json.data, receipt);

    bool is_accepted = verdict->receipt.outcome == TENON_ACCEPTED;

    if (is_accepted)
        show(verdict->value);
    free(receipt);
    tenon_verdict_free(verdict);
    return is_accepted;
}

int main(int count, char **arguments)
{
    require(count == 2, "usage: local_model MODEL.gguf > records.jsonl");
    ggml_backend_load_all();

    struct llama_model *model = llama_model_load_from_file(arguments[1], llama_model_default_params());
    require(model, "llama.cpp cannot load the model");
    struct tenon_llama_vocabulary *vocabulary =
        tenon_llama_vocabulary_new(llama_model_get_vocab(model), &error);
    require(vocabulary, error.message);
    struct tenon_contract *contract = bind_contract();
    require(contract, error.message);
    struct llama_sampler *masks =
        tenon_llama_sampler_new(&incident_definition, contract, vocabulary, NULL, &error);
    require(masks, error.message);

    struct llama_sampler *chain = llama_sampler_chain_init(llama_sampler_chain_default_params());
    llama_sampler_chain_add(chain, masks);
    llama_sampler_chain_add(chain, llama_sampler_init_top_k(40));
    llama_sampler_chain_add(chain, llama_sampler_init_temp(0.5f));
    llama_sampler_chain_add(chain, llama_sampler_init_dist(1));

    struct tenon_generation *generation = generate(model, chain);
    require(generation, error.message);
    bool is_accepted = judge(contract, generation);

    tenon_generation_free(generation);
    llama_sampler_free(chain);
    tenon_contract_free(contract);
    tenon_llama_vocabulary_free(vocabulary);
    llama_model_free(model);
    return !is_accepted;
}

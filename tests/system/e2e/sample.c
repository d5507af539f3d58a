/*
 * Seeded answers from a model in this process, under tenon's masks or under the definition's GBNF.
 * It prints a line of JSON for each answer, with its records, and a last one with the processor time.
 */
#include <time.h>

#include <tenon/llama.h>

#include "action.h"
#include "colours.h"
#include "contact.h"
#include "incident/incident.h"
#include "order.h"
#include "review.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MAX_PROMPT_BYTES 1024

static const struct tenon_protocol *const protocols[] = {&action_protocol,  &colours_protocol,
                                                         &contact_protocol, &incident_protocol,
                                                         &order_protocol,   &review_protocol};

struct answer {
    struct llama_sampler *chain;
    bool has_ended;
    size_t size;
    char text[16384];
};

struct run {
    const struct tenon_protocol *protocol;
    struct tenon_contract *contract;
    struct llama_model *model;
    const struct llama_vocab *vocab;
    struct tenon_llama_vocabulary *vocabulary; /* NULL under GBNF */
    struct llama_context *context;
    int32_t max_tokens, prompt_count;
    llama_token prompt[MAX_PROMPT_BYTES];

    size_t token_count;
    double indexing, sampling, slowest_sample, decoding; /* in seconds */
};

static struct tenon_error error;

static void require(bool holds, const char *message)
{
    if (!holds) {
        fprintf(stderr, "sample: %s\n", message);
        exit(2);
    }
}

static double processor_time(void)
{
    struct timespec now;

    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void log_errors(enum ggml_log_level level, const char *text, void *stream)
{
    if (level == GGML_LOG_LEVEL_ERROR)
        fputs(text, stream);
}

static void read_contract(struct run *run, const char *json)
{
    run->contract = tenon_contract_read(json, strlen(json), &error);
    require(run->contract, error.message);
    for (size_t i = 0; i < COUNT_OF(protocols); i++)
        if (tenon_contract_drift(run->contract, protocols[i]->definition) == TENON_DRIFT_NONE)
            run->protocol = protocols[i];
    require(run->protocol && run->protocol->grammar,
            "the contract is for none of the definitions with a grammar");
}

static void load_model(struct run *run, const char *path, int32_t threads)
{
    struct llama_context_params parameters = llama_context_default_params();

    llama_log_set(log_errors, stderr);
    ggml_backend_load_all();
    run->model = llama_model_load_from_file(path, llama_model_default_params());
    require(run->model, "llama.cpp cannot load the model");
    run->vocab = llama_model_get_vocab(run->model);
    parameters.n_ctx = (uint32_t)(MAX_PROMPT_BYTES + run->max_tokens);
    /* Quicker in conda-forge's build, which has no AVX. */
    parameters.type_k = parameters.type_v = GGML_TYPE_F32;
    parameters.flash_attn_type = LLAMA_FLASH_ATTN_TYPE_DISABLED;
    parameters.n_threads = parameters.n_threads_batch = threads;
    run->context = llama_init_from_model(run->model, parameters);
    require(run->context, "llama.cpp cannot make a context");
}

/* All but its last token, with which each answer starts. */
static void read_prompt(struct run *run, const char *question)
{
    char text[MAX_PROMPT_BYTES];
    int32_t size =
        llama_chat_apply_template(llama_model_chat_template(run->model, NULL),
                                  &(llama_chat_message){"user", question}, 1, true, text, sizeof text);

    require(size > 0 && size < MAX_PROMPT_BYTES, "the prompt is too long");
    run->prompt_count = llama_tokenize(run->vocab, text, size, run->prompt, MAX_PROMPT_BYTES, true, true);
    require(run->prompt_count > 1 &&
                llama_decode(run->context, llama_batch_get_one(run->prompt, run->prompt_count - 1)) == 0,
            "llama.cpp cannot read the prompt");
}

static struct llama_sampler *new_masks(struct run *run)
{
    double start = processor_time();

    run->vocabulary = tenon_llama_vocabulary_new(run->vocab, &error);
    run->indexing = processor_time() - start;
    require(run->vocabulary, error.message);

    struct llama_sampler *masks =
        tenon_llama_sampler_new(run->protocol->definition, run->contract, run->vocabulary, NULL, &error);

    require(masks, error.message);
    return masks;
}

/* What follows the constraint is llama-server's default. */
static struct llama_sampler *new_chain(const struct llama_sampler *constraint, uint32_t seed)
{
    struct llama_sampler *chain = llama_sampler_chain_init(llama_sampler_chain_default_params());

    llama_sampler_chain_add(chain, llama_sampler_clone(constraint));
    llama_sampler_chain_add(chain, llama_sampler_init_top_k(40));
    llama_sampler_chain_add(chain, llama_sampler_init_top_p(0.95f, 1));
    llama_sampler_chain_add(chain, llama_sampler_init_min_p(0.05f, 1));
    llama_sampler_chain_add(chain, llama_sampler_init_temp(0.8f));
    llama_sampler_chain_add(chain, llama_sampler_init_dist(seed));
    return chain;
}

static llama_token token_after(struct run *run, struct llama_sampler *chain, llama_token last)
{
    double start = processor_time();

    require(llama_decode(run->context, llama_batch_get_one(&last, 1)) == 0, "llama.cpp cannot run the model");
    llama_synchronize(run->context);

    double decoded = processor_time();
    llama_token token = llama_sampler_sample(chain, run->context, -1);
    double sampling = processor_time() - decoded;

    run->token_count++;
    run->decoding += decoded - start;
    run->sampling += sampling;
    run->slowest_sample = fmax(run->slowest_sample, sampling);
    return token;
}

static void generate(struct run *run, struct answer *answer)
{
    llama_token token = run->prompt[run->prompt_count - 1];

    require(llama_memory_seq_rm(llama_get_memory(run->context), 0, run->prompt_count - 1, -1),
            "llama.cpp cannot go back to the prompt");
    for (int32_t i = 0; i < run->max_tokens && !answer->has_ended; i++) {
        token = token_after(run, answer->chain, token);

        int32_t size = llama_token_to_piece(run->vocab, token, answer->text + answer->size,
                                            (int32_t)(sizeof answer->text - 1 - answer->size), 0, false);

        require(size >= 0, "an answer is too long");
        answer->size += (size_t)size;
        answer->has_ended = llama_vocab_is_eog(run->vocab, token);
    }
}

static struct tenon_generation *record(const struct run *run, const struct answer *answer)
{
    if (run->vocabulary)
        return tenon_llama_generation(answer->chain, NULL, (size_t)run->prompt_count, &error);
    return tenon_generation_new(
        &(struct tenon_envelope){.contract_sha256 = run->contract->record.sha256,
                                 .route = TENON_ROUTE_LLAMA_CPP,
                                 .decoding_mode = TENON_DECODING_GRAMMAR,
                                 .decoder_schema_sha256 = run->protocol->grammar_sha256,
                                 .finish_reason = answer->has_ended ? TENON_FINISH_STOP : TENON_FINISH_LENGTH,
                                 .payload = {answer->text, answer->size}},
        &error);
}

static void print_answer(const struct run *run, const struct answer *answer)
{
    struct tenon_generation *generation = record(run, answer);
    struct tenon_verdict *verdict =
        generation ? tenon_verdict_new(run->protocol, run->contract, generation, NULL, &error) : NULL;
    char *receipt = verdict ? tenon_receipt_json(&verdict->receipt, NULL, &error) : NULL;

    require(receipt, error.message);
    if (generation->envelope.finish_reason == TENON_FINISH_STOP)
        require(generation->envelope.payload.size == answer->size &&
                    memcmp(generation->envelope.payload.data, answer->text, answer->size) == 0,
                "the payload is not what llama.cpp makes of the tokens");
    else if (generation->envelope.finish_reason != TENON_FINISH_LENGTH)
        fprintf(stderr, "sample: a dead end in %s\n", answer->text);
    printf("{\"generation\":%s,\"receipt\":%s}\n", generation->record.json.data, receipt);
    free(receipt);
    tenon_verdict_free(verdict);
    tenon_generation_free(generation);
}

static void print_times(const struct run *run)
{
    printf("{\"tokens\":%zu,\"indexing\":%f,\"sampling\":%f,\"slowest_sample\":%f,\"decoding\":%f}\n",
           run->token_count, run->indexing, run->sampling, run->slowest_sample, run->decoding);
}

static int32_t number_in(const char *text)
{
    return (int32_t)strtol(text, NULL, 10);
}

int main(int count, char **arguments)
{
    static struct run run;

    require(count == 9,
            "usage: sample MODEL THREADS masks|gbnf CONTRACT_JSON PROMPT FIRST_SEED ANSWERS MAX_TOKENS");
    run.max_tokens = number_in(arguments[8]);
    read_contract(&run, arguments[4]);
    load_model(&run, arguments[1], number_in(arguments[2]));
    read_prompt(&run, arguments[5]);

    struct llama_sampler *constraint =
        strcmp(arguments[3], "masks") == 0
            ? new_masks(&run)
            : llama_sampler_init_grammar(run.vocab, run.protocol->grammar, "root");

    require(constraint, "llama.cpp cannot read the grammar");
    for (int32_t i = 0; i < number_in(arguments[7]); i++) {
        struct answer answer = {.chain = new_chain(constraint, (uint32_t)(number_in(arguments[6]) + i))};

        generate(&run, &answer);
        print_answer(&run, &answer);
        llama_sampler_free(answer.chain);
    }
    print_times(&run);
    llama_sampler_free(constraint);
    llama_free(run.context);
    tenon_llama_vocabulary_free(run.vocabulary);
    llama_model_free(run.model);
    tenon_contract_free(run.contract);
    return 0;
}

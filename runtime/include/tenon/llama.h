/*
 * A sampler for llama.cpp that holds a model to a contract. All of it is in this header, so that no library
 * of tenon's depends on llama.cpp. Link llama, tenon-mask and tenon-contract. See docs/guides/local-model.md.
 */
#ifndef TENON_LLAMA_H
#define TENON_LLAMA_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <llama.h>

#include "tenon/contract.h"
#include "tenon/gen/descriptor.h"
#include "tenon/mask.h"

#define TENON_LLAMA_MAX_MARKER_BYTES 63

#ifdef __cplusplus
extern "C" {
#endif

/* Make one for each model. It never changes, so it serves every sampler and thread. Read only its digest. */
struct tenon_llama_vocabulary {
    const struct llama_vocab *vocab;
    struct tenon_vocabulary *index;
    char sha256[TENON_SHA256_TEXT_SIZE];
};

/* Zero is the default of each member. */
struct tenon_llama_options {
    const char *reasoning_end;   /* such as "</think>": the model writes freely until it has written this */
    size_t max_reasoning_tokens; /* after so many, it is made to write reasoning_end; 0 for no limit */
    bool any_order;              /* of keys; otherwise they come in the schema's */
};

/* The model must outlive it. */
static inline struct tenon_llama_vocabulary *tenon_llama_vocabulary_new(const struct llama_vocab *vocab,
                                                                        struct tenon_error *error);
static inline void tenon_llama_vocabulary_free(struct tenon_llama_vocabulary *vocabulary);

/*
 * Put it first in its chain, and give it none of the prompt's tokens. The contract and the vocabulary must
 * outlive it and its clones. The options may be NULL, and are copied.
 */
static inline struct llama_sampler *tenon_llama_sampler_new(const struct tenon_definition *definition,
                                                            const struct tenon_contract *contract,
                                                            const struct tenon_llama_vocabulary *vocabulary,
                                                            const struct tenon_llama_options *options,
                                                            struct tenon_error *error);

/*
 * Records the answer so far, for NAME_accept, which refuses one that has not reached an end token. Give it
 * the sampler, or a chain that holds it. The model's release may be NULL.
 */
static inline struct tenon_generation *tenon_llama_generation(struct llama_sampler *sampler,
                                                              const char *model_release,
                                                              size_t prompt_token_count,
                                                              struct tenon_error *error);

/* The rest is how they work. No name below is part of the interface. */

#define TENON_LLAMA_NAME "tenon"
#define TENON_LLAMA_TOKEN_HEAD 5      /* whether it is an end token, and its size in four bytes */
#define TENON_LLAMA_FEW_CANDIDATES 8  /* asking about each of these is cheaper than a mask */
#define TENON_LLAMA_LONGEST_PIECE 512 /* of a token that can hold part of the marker */

static inline bool tenon_llama_fail(struct tenon_error *error, enum tenon_error_code code,
                                    const char *message)
{
    if (error) {
        error->code = code;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return false;
}

static inline bool tenon_llama_lack_memory(struct tenon_error *error)
{
    return tenon_llama_fail(error, TENON_ERROR_MEMORY, "out of memory");
}

/* The vocabulary */

/* The tokens as tenon_vocabulary_new takes them. They point into the listing, which is what gets digested. */
struct tenon_llama_tokens {
    struct tenon_token *items;
    uint32_t *ends;
    unsigned char *listing;
    size_t count, end_count, listing_size;
};

static inline size_t tenon_llama_token_size(const struct llama_vocab *vocab, llama_token token)
{
    char nowhere;

    if (llama_vocab_is_eog(vocab, token))
        return 0;
    return (size_t)abs(llama_token_to_piece(vocab, token, &nowhere, 0, 0, false));
}

static inline void tenon_llama_list_token(struct tenon_llama_tokens *tokens, const struct llama_vocab *vocab,
                                          llama_token token)
{
    unsigned char *head = tokens->listing + tokens->listing_size;
    char *bytes = (char *)head + TENON_LLAMA_TOKEN_HEAD;
    size_t size = tenon_llama_token_size(vocab, token);

    head[0] = llama_vocab_is_eog(vocab, token);
    for (int i = 0; i < 4; i++)
        head[1 + i] = (unsigned char)(size >> (24 - 8 * i));
    if (head[0])
        tokens->ends[tokens->end_count++] = (uint32_t)token;
    else
        llama_token_to_piece(vocab, token, bytes, (int32_t)size, 0, false);
    tokens->items[token].bytes = bytes;
    tokens->items[token].size = size;
    tokens->listing_size += TENON_LLAMA_TOKEN_HEAD + size;
}

static inline bool tenon_llama_list_tokens(struct tenon_llama_tokens *tokens, const struct llama_vocab *vocab,
                                           struct tenon_error *error)
{
    int32_t count = llama_vocab_n_tokens(vocab);
    size_t size = 0;

    if (count <= 0)
        return tenon_llama_fail(error, TENON_ERROR_INPUT, "the model has no vocabulary");
    for (llama_token token = 0; token < count; token++)
        size += TENON_LLAMA_TOKEN_HEAD + tenon_llama_token_size(vocab, token);
    tokens->count = (size_t)count;
    tokens->items = (struct tenon_token *)calloc(tokens->count, sizeof *tokens->items);
    tokens->ends = (uint32_t *)calloc(tokens->count, sizeof *tokens->ends);
    tokens->listing = (unsigned char *)malloc(size);
    if (!tokens->items || !tokens->ends || !tokens->listing)
        return tenon_llama_lack_memory(error);
    for (llama_token token = 0; token < count; token++)
        tenon_llama_list_token(tokens, vocab, token);
    return tokens->end_count > 0 || tenon_llama_fail(error, TENON_ERROR_INPUT,
                                                     "the model has no end token, so no answer could finish");
}

static inline bool tenon_llama_index_tokens(struct tenon_llama_vocabulary *vocabulary,
                                            const struct tenon_llama_tokens *tokens,
                                            struct tenon_error *error)
{
    if (!tenon_sha256(tokens->listing, tokens->listing_size, vocabulary->sha256))
        return tenon_llama_fail(error, TENON_ERROR_SYSTEM, "libcrypto could not digest the vocabulary");
    vocabulary->index = tenon_vocabulary_new(tokens->items, tokens->count, tokens->ends, tokens->end_count);
    return vocabulary->index || tenon_llama_lack_memory(error);
}

static inline struct tenon_llama_vocabulary *tenon_llama_vocabulary_new(const struct llama_vocab *vocab,
                                                                        struct tenon_error *error)
{
    struct tenon_llama_vocabulary *vocabulary =
        (struct tenon_llama_vocabulary *)calloc(1, sizeof *vocabulary);
    struct tenon_llama_tokens tokens = {NULL, NULL, NULL, 0, 0, 0};

    if (!vocabulary) {
        tenon_llama_lack_memory(error);
        return NULL;
    }
    vocabulary->vocab = vocab;
    if (!tenon_llama_list_tokens(&tokens, vocab, error) ||
        !tenon_llama_index_tokens(vocabulary, &tokens, error)) {
        tenon_llama_vocabulary_free(vocabulary);
        vocabulary = NULL;
    }
    free(tokens.items);
    free(tokens.ends);
    free(tokens.listing);
    return vocabulary;
}

static inline void tenon_llama_vocabulary_free(struct tenon_llama_vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    tenon_vocabulary_free(vocabulary->index);
    free(vocabulary);
}

/* Reasoning */

struct tenon_llama_reasoning {
    char marker[TENON_LLAMA_MAX_MARKER_BYTES + 1];
    llama_token
        closing[TENON_LLAMA_MAX_MARKER_BYTES + 3]; /* the marker, after any space that a tokenizer adds */
    size_t marker_size, closing_count, limit;
    size_t count;   /* of its tokens so far */
    size_t matched; /* how much of the marker its text ends in */
};

static inline bool tenon_llama_plan_reasoning(struct tenon_llama_reasoning *reasoning,
                                              const struct llama_vocab *vocab,
                                              const struct tenon_llama_options *options,
                                              struct tenon_error *error)
{
    const int32_t capacity = (int32_t)(sizeof reasoning->closing / sizeof *reasoning->closing);
    size_t size = options->reasoning_end ? strlen(options->reasoning_end) : 0;
    int32_t count = 0;

    if (!options->reasoning_end && !options->max_reasoning_tokens)
        return true;
    if (size > 0 && size <= TENON_LLAMA_MAX_MARKER_BYTES)
        count = llama_tokenize(vocab, options->reasoning_end, (int32_t)size, reasoning->closing, capacity,
                               false, true);
    if (count <= 0)
        return tenon_llama_fail(error, TENON_ERROR_INPUT,
                                "reasoning needs a reasoning_end of 1 to 63 bytes, such as \"</think>\"");
    for (int32_t i = 0; i < count; i++)
        if (llama_vocab_is_eog(vocab, reasoning->closing[i]))
            return tenon_llama_fail(error, TENON_ERROR_INPUT,
                                    "reasoning_end holds an end token, so no answer would follow it");
    memcpy(reasoning->marker, options->reasoning_end, size);
    reasoning->marker_size = size;
    reasoning->closing_count = (size_t)count;
    reasoning->limit = options->max_reasoning_tokens ? options->max_reasoning_tokens : SIZE_MAX;
    return true;
}

static inline bool tenon_llama_is_reasoning(const struct tenon_llama_reasoning *reasoning)
{
    return reasoning->matched < reasoning->marker_size &&
           (reasoning->count < reasoning->limit ||
            reasoning->count - reasoning->limit < reasoning->closing_count);
}

static inline bool tenon_llama_reasoning_allows(const struct tenon_llama_reasoning *reasoning,
                                                const struct llama_vocab *vocab, llama_token token)
{
    if (reasoning->count < reasoning->limit)
        return !llama_vocab_is_eog(vocab, token);
    return token == reasoning->closing[reasoning->count - reasoning->limit];
}

/* How much of the marker a text ends in, which ended in so much of it before this byte. */
static inline size_t tenon_llama_match(const char *marker, size_t matched, char byte)
{
    for (size_t size = matched + 1; size > 0; size--)
        if (marker[size - 1] == byte && memcmp(marker, marker + matched + 1 - size, size - 1) == 0)
            return size;
    return 0;
}

/* The token that completes the marker is reasoning to its end. */
static inline void tenon_llama_reason(struct tenon_llama_reasoning *reasoning,
                                      const struct llama_vocab *vocab, llama_token token)
{
    char piece[TENON_LLAMA_LONGEST_PIECE];
    int32_t size = llama_token_to_piece(vocab, token, piece, (int32_t)sizeof piece, 0, true);

    if (size < 0)
        reasoning->matched = 0;
    for (int32_t i = 0; i < size && reasoning->matched < reasoning->marker_size; i++)
        reasoning->matched = tenon_llama_match(reasoning->marker, reasoning->matched, piece[i]);
    reasoning->count++;
}

/* The sampler */

struct tenon_llama_state {
    const struct tenon_llama_vocabulary *vocabulary;
    const struct tenon_contract *contract;
    const char *schema_sha256;
    struct tenon_llama_reasoning reasoning;
    struct tenon_masker *masker;
    uint32_t *mask;
    size_t answer_token_count;
    bool has_strayed; /* it was given a token that it had forbidden */
};

static inline size_t tenon_llama_mask_words(const struct tenon_llama_state *state)
{
    return TENON_MASK_WORDS(tenon_vocabulary_size(state->vocabulary->index));
}

static inline bool tenon_llama_is_token(const struct tenon_llama_state *state, llama_token token)
{
    return token >= 0 && (size_t)token < tenon_vocabulary_size(state->vocabulary->index);
}

/* Once it has strayed, it allows end tokens alone, so that the caller's loop stops. */
static inline bool tenon_llama_allows(const struct tenon_llama_state *state, llama_token token)
{
    if (!tenon_llama_is_token(state, token))
        return false;
    if (state->has_strayed)
        return llama_vocab_is_eog(state->vocabulary->vocab, token);
    if (tenon_llama_is_reasoning(&state->reasoning))
        return tenon_llama_reasoning_allows(&state->reasoning, state->vocabulary->vocab, token);
    return tenon_masker_allows(state->masker, (uint32_t)token);
}

static inline void tenon_llama_apply_mask(struct tenon_llama_state *state, llama_token_data_array *candidates)
{
    size_t token_count = tenon_vocabulary_size(state->vocabulary->index);

    tenon_masker_fill(state->masker, state->mask);
    for (size_t i = 0; i < candidates->size; i++) {
        uint32_t token = (uint32_t)candidates->data[i].id;

        if (token >= token_count || !(state->mask[token / 32] >> token % 32 & 1))
            candidates->data[i].logit = -INFINITY;
    }
}

static inline void tenon_llama_apply(struct llama_sampler *sampler, llama_token_data_array *candidates)
{
    struct tenon_llama_state *state = (struct tenon_llama_state *)sampler->ctx;
    bool is_answering = !state->has_strayed && !tenon_llama_is_reasoning(&state->reasoning);

    candidates->sorted = false;
    if (is_answering && candidates->size > TENON_LLAMA_FEW_CANDIDATES) {
        tenon_llama_apply_mask(state, candidates);
        return;
    }
    for (size_t i = 0; i < candidates->size; i++)
        if (!tenon_llama_allows(state, candidates->data[i].id))
            candidates->data[i].logit = -INFINITY;
}

static inline void tenon_llama_accept(struct llama_sampler *sampler, llama_token token)
{
    struct tenon_llama_state *state = (struct tenon_llama_state *)sampler->ctx;

    if (state->has_strayed)
        return;
    if (!tenon_llama_is_reasoning(&state->reasoning)) {
        state->has_strayed = !tenon_masker_take(state->masker, (uint32_t)token);
        state->answer_token_count++;
    } else if (tenon_llama_allows(state, token)) {
        tenon_llama_reason(&state->reasoning, state->vocabulary->vocab, token);
    } else {
        state->has_strayed = true;
    }
}

static inline void tenon_llama_reset(struct llama_sampler *sampler)
{
    struct tenon_llama_state *state = (struct tenon_llama_state *)sampler->ctx;

    tenon_masker_reset(state->masker);
    state->reasoning.count = state->reasoning.matched = state->answer_token_count = 0;
    state->has_strayed = false;
}

static inline const char *tenon_llama_name(const struct llama_sampler *sampler)
{
    (void)sampler;
    return TENON_LLAMA_NAME;
}

static inline void tenon_llama_free(struct llama_sampler *sampler)
{
    struct tenon_llama_state *state = (struct tenon_llama_state *)sampler->ctx;

    tenon_masker_free(state->masker);
    free(state->mask);
    free(state);
}

/* A sampler with a copy of the state, and with this masker, which it frees even if it fails. */
static inline struct llama_sampler *tenon_llama_wrap(struct llama_sampler_i *methods,
                                                     const struct tenon_llama_state *state,
                                                     struct tenon_masker *masker)
{
    struct tenon_llama_state *own = (struct tenon_llama_state *)malloc(sizeof *own);
    uint32_t *mask = (uint32_t *)calloc(tenon_llama_mask_words(state), sizeof *mask);

    if (!own || !mask || !masker) {
        tenon_masker_free(masker);
        free(mask);
        free(own);
        return NULL;
    }
    *own = *state;
    own->masker = masker;
    own->mask = mask;
    return llama_sampler_init(methods, own);
}

static inline struct llama_sampler *tenon_llama_clone(const struct llama_sampler *sampler)
{
    const struct tenon_llama_state *state = (const struct tenon_llama_state *)sampler->ctx;

    return tenon_llama_wrap((struct llama_sampler_i *)sampler->iface, state,
                            tenon_masker_copy(state->masker));
}

/* Releases of llama.cpp add members at the end, all of which may be NULL. */
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif
static inline struct llama_sampler_i *tenon_llama_methods(void)
{
    static struct llama_sampler_i methods = {tenon_llama_name,  tenon_llama_accept, tenon_llama_apply,
                                             tenon_llama_reset, tenon_llama_clone,  tenon_llama_free};

    return &methods;
}
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

static inline struct tenon_masker *tenon_llama_masker(const struct tenon_definition *definition,
                                                      const struct tenon_llama_state *state, bool any_order)
{
    const struct tenon_terms *terms = &state->contract->terms;
    struct tenon_mask_options options;

    memset(&options, 0, sizeof options);
    options.evidence = &terms->evidence;
    options.settings = &terms->settings;
    options.any_order = any_order;
    options.plain_spelling = true;
    options.max_output_bytes = terms->max_output_bytes;
    options.max_text_bytes = terms->max_text_bytes;
    return tenon_masker_new(definition, state->vocabulary->index, &options);
}

static inline bool tenon_llama_can_begin(struct tenon_llama_state *state, struct tenon_error *error)
{
    tenon_masker_fill(state->masker, state->mask);
    for (size_t i = 0; i < tenon_llama_mask_words(state); i++)
        if (state->mask[i])
            return true;
    return tenon_llama_fail(
        error, TENON_ERROR_INPUT,
        "no answer can meet the contract; look at its evidence, settings and limits in bytes");
}

static inline bool tenon_llama_has_parts(const struct tenon_definition *definition,
                                         const struct tenon_llama_state *state, struct tenon_error *error)
{
    if (!definition || !state->contract || !state->vocabulary)
        return tenon_llama_fail(error, TENON_ERROR_INPUT,
                                "a sampler needs a definition, a contract and a vocabulary");
    return tenon_contract_drift(state->contract, definition) == TENON_DRIFT_NONE ||
           tenon_llama_fail(error, TENON_ERROR_INPUT,
                            "the contract does not fit this definition; bind it again");
}

static inline struct llama_sampler *tenon_llama_sampler_new(const struct tenon_definition *definition,
                                                            const struct tenon_contract *contract,
                                                            const struct tenon_llama_vocabulary *vocabulary,
                                                            const struct tenon_llama_options *options,
                                                            struct tenon_error *error)
{
    struct tenon_llama_state state;
    struct llama_sampler *sampler;

    memset(&state, 0, sizeof state);
    state.vocabulary = vocabulary;
    state.contract = contract;
    if (!tenon_llama_has_parts(definition, &state, error) ||
        (options && !tenon_llama_plan_reasoning(&state.reasoning, vocabulary->vocab, options, error)))
        return NULL;
    state.schema_sha256 = definition->schema_sha256;
    sampler = tenon_llama_wrap(tenon_llama_methods(), &state,
                               tenon_llama_masker(definition, &state, options && options->any_order));
    if (!sampler) {
        tenon_llama_lack_memory(error);
    } else if (!tenon_llama_can_begin((struct tenon_llama_state *)sampler->ctx, error)) {
        llama_sampler_free(sampler);
        return NULL;
    }
    return sampler;
}

/* The generation */

/* By name, since each file that includes this header has methods of its own. */
static inline const struct tenon_llama_state *tenon_llama_find(struct llama_sampler *sampler)
{
    const struct tenon_llama_state *state = NULL;
    struct llama_sampler *link;

    if (strcmp(llama_sampler_name(sampler), TENON_LLAMA_NAME) == 0)
        return (const struct tenon_llama_state *)sampler->ctx;
    for (int32_t i = 0; !state && (link = llama_sampler_chain_get(sampler, i)) != NULL; i++)
        state = tenon_llama_find(link);
    return state;
}

static inline void tenon_llama_record_answer(const struct tenon_llama_state *state,
                                             struct tenon_envelope *envelope)
{
    if (state->has_strayed) {
        envelope->finish_reason = TENON_FINISH_PROVIDER_ERROR;
        envelope->provider_status.message =
            "a token was chosen that the mask forbade; put tenon's sampler first "
            "in its chain, and give it none of the prompt's tokens";
        return;
    }
    envelope->finish_reason = tenon_masker_has_ended(state->masker) ? TENON_FINISH_STOP : TENON_FINISH_LENGTH;
    if (state->answer_token_count > 0)
        envelope->payload.data = tenon_masker_text(state->masker, &envelope->payload.size);
}

static inline struct tenon_generation *tenon_llama_generation(struct llama_sampler *sampler,
                                                              const char *model_release,
                                                              size_t prompt_token_count,
                                                              struct tenon_error *error)
{
    const struct tenon_llama_state *state = sampler ? tenon_llama_find(sampler) : NULL;
    struct tenon_envelope envelope;

    if (!state) {
        tenon_llama_fail(error, TENON_ERROR_INPUT,
                         "expected a sampler from tenon_llama_sampler_new, or a chain with one");
        return NULL;
    }
    memset(&envelope, 0, sizeof envelope);
    envelope.contract_sha256 = state->contract->record.sha256;
    envelope.model_release = model_release;
    envelope.decoding_mode = TENON_DECODING_TOKEN_MASK;
    envelope.decoder_schema_sha256 = state->schema_sha256;
    envelope.vocabulary_sha256 = state->vocabulary->sha256;
    envelope.has_usage = true;
    envelope.input_tokens = prompt_token_count;
    envelope.output_tokens = state->reasoning.count + state->answer_token_count;
    envelope.reasoning_tokens = state->reasoning.count;
    envelope.reasoning_stripped = state->reasoning.count > 0;
    tenon_llama_record_answer(state, &envelope);
    return tenon_generation_new(&envelope, error);
}

#ifdef __cplusplus
}
#endif

#endif

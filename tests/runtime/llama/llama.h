/*
 * Stands in for the part of llama.cpp that tenon/llama.h uses, so that the sampler is tested without it.
 * `make e2e` runs the same header against the real library.
 */
#ifndef TESTS_LLAMA_H
#define TESTS_LLAMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t llama_token;

/* Token t below 256 is the byte t. Then come the words. A word that starts with '<' is a control token. */
struct llama_vocab {
    const char *const *words;
    int32_t word_count;
    llama_token end;
};

typedef struct llama_token_data {
    llama_token id;
    float logit, p;
} llama_token_data;

typedef struct llama_token_data_array {
    llama_token_data *data;
    size_t size;
    int64_t selected;
    bool sorted;
} llama_token_data_array;

struct llama_sampler {
    struct llama_sampler_i *iface; /* NULL for a chain, whose ctx is a list that ends in NULL */
    void *ctx;
};

struct llama_sampler_i {
    const char *(*name)(const struct llama_sampler *sampler);
    void (*accept)(struct llama_sampler *sampler, llama_token token);
    void (*apply)(struct llama_sampler *sampler, llama_token_data_array *candidates);
    void (*reset)(struct llama_sampler *sampler);
    struct llama_sampler *(*clone)(const struct llama_sampler *sampler);
    void (*free)(struct llama_sampler *sampler);
    void (*added_later)(void);
};

int32_t llama_vocab_n_tokens(const struct llama_vocab *vocab);
bool llama_vocab_is_eog(const struct llama_vocab *vocab, llama_token token);
int32_t llama_token_to_piece(const struct llama_vocab *vocab, llama_token token, char *piece,
                             int32_t capacity, int32_t lstrip, bool special);
int32_t llama_tokenize(const struct llama_vocab *vocab, const char *text, int32_t size, llama_token *tokens,
                       int32_t capacity, bool add_special, bool parse_special);

struct llama_sampler *llama_sampler_init(struct llama_sampler_i *iface, void *ctx);
const char *llama_sampler_name(const struct llama_sampler *sampler);
struct llama_sampler *llama_sampler_chain_get(struct llama_sampler *chain, int32_t i);
void llama_sampler_free(struct llama_sampler *sampler);

#endif

#include "llama.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_WORD 256

int32_t llama_vocab_n_tokens(const struct llama_vocab *vocab)
{
    return FIRST_WORD + vocab->word_count;
}

bool llama_vocab_is_eog(const struct llama_vocab *vocab, llama_token token)
{
    return token == vocab->end;
}

int32_t llama_token_to_piece(const struct llama_vocab *vocab, llama_token token, char *piece,
                             int32_t capacity, int32_t lstrip, bool special)
{
    const char byte = (char)token, *text = token < FIRST_WORD ? &byte : vocab->words[token - FIRST_WORD];
    int32_t size = token < FIRST_WORD ? 1 : (int32_t)strlen(text);

    (void)lstrip;
    if (token >= FIRST_WORD && text[0] == '<' && !special)
        return 0;
    if (size > capacity)
        return -size;
    memcpy(piece, text, (size_t)size);
    return size;
}

/* Takes the first word that fits, or else a byte. */
int32_t llama_tokenize(const struct llama_vocab *vocab, const char *text, int32_t size, llama_token *tokens,
                       int32_t capacity, bool add_special, bool parse_special)
{
    int32_t count = 0;

    (void)add_special;
    for (const char *end = text + size; text < end; count++) {
        llama_token token = (unsigned char)*text;
        size_t length = 1;

        for (int32_t i = 0; i < vocab->word_count && token < FIRST_WORD; i++) {
            const char *word = vocab->words[i];

            if (strncmp(text, word, strlen(word)) == 0 && (parse_special || word[0] != '<')) {
                token = FIRST_WORD + i;
                length = strlen(word);
            }
        }
        if (count < capacity)
            tokens[count] = token;
        text += length;
    }
    return count <= capacity ? count : -count;
}

struct llama_sampler *llama_sampler_init(struct llama_sampler_i *iface, void *ctx)
{
    struct llama_sampler *sampler = malloc(sizeof *sampler);

    *sampler = (struct llama_sampler){iface, ctx};
    return sampler;
}

const char *llama_sampler_name(const struct llama_sampler *sampler)
{
    return sampler->iface ? sampler->iface->name(sampler) : "chain";
}

struct llama_sampler *llama_sampler_chain_get(struct llama_sampler *chain, int32_t i)
{
    return chain->iface ? NULL : ((struct llama_sampler **)chain->ctx)[i];
}

void llama_sampler_free(struct llama_sampler *sampler)
{
    if (sampler)
        sampler->iface->free(sampler);
    free(sampler);
}

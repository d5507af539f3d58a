/*
 * Usage: time_samplers MODEL < COMMANDS, for bench/masks. It times tenon's sampler and GBNF inside llama.cpp.
 *
 *   open PATH                   loads a definition, and prints "loaded" or "refused"
 *   masks TOKEN..., gbnf ...    prints nanoseconds: to make the sampler, then for each token that it allows
 *
 * A token's time is that of applying the sampler to every candidate, and of accepting the token.
 */
#include <time.h>

#include <tenon/llama.h>

#include "driver/compile.h"
#include "emit/gbnf/gbnf.h"
#include "support/file.h"
#include "support/text.h"

struct subject {
    const struct llama_vocab *vocab;
    struct tenon_llama_vocabulary *vocabulary;
    llama_token_data *candidates;
    const struct tenon_definition *definition;
    struct tenon_contract *contract;
    const char *grammar;
};

static long long now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void log_nothing(enum ggml_log_level level, const char *text, void *context)
{
    (void)level;
    (void)text;
    (void)context;
}

static bool load(struct subject *subject, struct arena *arena, const char *path)
{
    struct diagnostics diagnostics = {.arena = arena};
    const struct entry *entry = compile(&diagnostics, path, &(struct load_options){.open = true}, "sample");
    const struct tenon_protocol *protocol =
        entry ? compile_protocol(&diagnostics, entry, TENON_ROUTE_NONE) : NULL;

    tenon_contract_free(subject->contract);
    if (!(subject->contract = protocol ? tenon_bind(protocol, NULL, NULL) : NULL))
        return false;
    subject->definition = protocol->definition;
    subject->grammar = emit_gbnf(entry).data;
    return true;
}

/* False if the sampler forbids it. */
static bool time_token(const struct subject *subject, struct llama_sampler *sampler, llama_token token)
{
    llama_token count = llama_vocab_n_tokens(subject->vocab);
    long long start;

    for (llama_token i = 0; i < count; i++)
        subject->candidates[i] = (llama_token_data){i, 0, 0};
    start = now();
    llama_sampler_apply(sampler, &(llama_token_data_array){subject->candidates, (size_t)count, -1, false});
    if (token < 0 || token >= count || subject->candidates[token].logit < 0)
        return false;
    llama_sampler_accept(sampler, token);
    printf(" %lld", now() - start);
    return true;
}

static void time_tokens(const struct subject *subject, bool is_masked, const char *tokens)
{
    long long start = now();
    struct llama_sampler *sampler =
        is_masked ? tenon_llama_sampler_new(subject->definition, subject->contract, subject->vocabulary,
                                            &(struct tenon_llama_options){.any_order = true}, NULL)
                  : llama_sampler_init_grammar(subject->vocab, subject->grammar, "root");

    printf("%lld", now() - start);
    for (char *end; sampler && *tokens; tokens = end)
        if (!time_token(subject, sampler, (llama_token)strtol(tokens, &end, 10)) || end == tokens)
            break;
    putchar('\n');
    llama_sampler_free(sampler);
}

static bool obey_commands(struct subject *subject, struct arena *arena)
{
    struct diagnostics diagnostics = {.arena = arena};
    struct line_reader *reader = open_lines(&diagnostics, "-", 1 << 24);

    for (struct line line; reader && read_line(reader, &line); fflush(stdout)) {
        const char *command = arena_printf(arena, "%.*s", (int)line.text.size, line.text.data);
        const char *argument = command + strcspn(command, " ");

        if (*command == 'o' && *argument)
            puts(load(subject, arena, argument + 1) ? "loaded" : "refused");
        else if (subject->contract)
            time_tokens(subject, *command == 'm', argument);
        else
            puts("refused");
    }
    return reader && close_lines(reader);
}

int main(int argc, char **argv)
{
    struct llama_model_params parameters = llama_model_default_params();
    struct llama_model *model;
    struct arena arena = {0};
    struct subject subject = {0};
    bool is_whole;

    llama_log_set(log_nothing, NULL);
    parameters.vocab_only = true;
    if (argc != 2 || !(model = llama_model_load_from_file(argv[1], parameters))) {
        fputs("usage: time_samplers MODEL, where llama.cpp can load the model's vocabulary\n", stderr);
        return 2;
    }
    subject.vocab = llama_model_get_vocab(model);
    subject.vocabulary = tenon_llama_vocabulary_new(subject.vocab, NULL);
    subject.candidates = NEW_ARRAY(&arena, llama_token_data, (size_t)llama_vocab_n_tokens(subject.vocab));
    is_whole = subject.vocabulary && obey_commands(&subject, &arena);
    tenon_contract_free(subject.contract);
    tenon_llama_vocabulary_free(subject.vocabulary);
    llama_model_free(model);
    arena_free(&arena);
    return is_whole ? 0 : 2;
}

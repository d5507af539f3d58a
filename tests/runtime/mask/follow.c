/*
 * Usage: follow TOKENS < COMMANDS, for check_masks.py and the benchmark. Each command prints one line.
 *
 *   open PATH, closed PATH            loads a definition, and prints "loaded" or "refused"
 *   options ANY_ORDER PLAIN LIMIT N   compares one mask in N from now on, and prints how many have been
 *   give TOKEN...                     prints the outcome and the text
 *   walk SEED PATIENCE                likewise
 *   time TOKEN...                     prints nanoseconds: to make a masker, then to fill and take each token
 *   index                             prints the nanoseconds of processor time that indexing takes
 */
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "driver/compile.h"
#include "oracle.h"
#include "support/file.h"
#include "support/text.h"

typedef LIST(uint32_t) number_list;

static uint64_t now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void print_findings(struct arena *arena, struct mask_findings findings)
{
    struct text text = text_new(arena);

    text_add_json_string(&text, string_of(findings.text));
    printf("%s %s\n", outcome_name(findings.outcome), text.data);
}

static void time_tokens(const struct mask_trial *trial, number_list tokens)
{
    uint32_t *mask = calloc(TENON_MASK_WORDS(trial->tokens->list.count), sizeof *mask);
    uint64_t *times = calloc(tokens.count + 2, sizeof *times);
    struct tenon_masker *masker;
    size_t count = 0;

    if (!mask || !times)
        abort();
    times[count++] = now();
    masker = tenon_masker_new(trial->definition, trial->tokens->vocabulary, &trial->options);
    times[count++] = now();
    for (bool goes_on = true; goes_on && count - 2 < tokens.count; times[count++] = now()) {
        tenon_masker_fill(masker, mask);
        goes_on = tenon_masker_take(masker, tokens.items[count - 2]);
    }
    for (size_t i = 1; i < count; i++)
        printf("%" PRIu64 "%c", times[i] - times[i - 1], i + 1 < count ? ' ' : '\n');
    tenon_masker_free(masker);
    free(times);
    free(mask);
}

static void time_index(const struct tokens *tokens)
{
    clock_t start = clock();
    struct tenon_vocabulary *vocabulary =
        tenon_vocabulary_new(tokens->list.items, tokens->list.count, &tokens->end, 1);

    printf("%.0f\n", (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC);
    tenon_vocabulary_free(vocabulary);
}

static void load(struct mask_trial *trial, const char *path, bool is_open)
{
    struct diagnostics diagnostics = {.arena = trial->arena};
    const struct entry *entry =
        compile(&diagnostics, path, &(struct load_options){.open = is_open}, "sample");

    trial->definition = entry ? entry->parser : NULL;
    puts(entry ? "loaded" : "refused");
}

static void obey(struct mask_trial *trial, const char *command)
{
    const char *argument = command + strcspn(command, " ");
    number_list numbers = {0};

    for (char *end; strtoul(argument, &end, 10), end != argument; argument = end)
        LIST_PUSH(trial->arena, numbers, (uint32_t)strtoul(argument, NULL, 10));
    if (!strncmp(command, "options ", 8) && numbers.count == 4) {
        trial->options.any_order = numbers.items[0];
        trial->options.plain_spelling = numbers.items[1];
        trial->options.max_output_bytes = numbers.items[2];
        trial->compare_one_in = numbers.items[3];
        printf("%zu\n", trial->compared);
    } else if (*command == 'o' || *command == 'c') {
        load(trial, argument + 1, *command == 'o');
    } else if (*command == 'i') {
        time_index(trial->tokens);
    } else if (!trial->definition) {
        puts("refused");
    } else if (*command == 'w' && numbers.count == 2) {
        trial->random = numbers.items[0];
        print_findings(trial->arena, walk_masks(trial, numbers.items[1]));
    } else if (*command == 't') {
        time_tokens(trial, numbers);
    } else {
        print_findings(trial->arena, follow_tokens(trial, numbers.items, numbers.count));
    }
}

int main(int argc, char **argv)
{
    struct arena arena = {0}, of_definition = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    struct tokens tokens = argc == 2 ? read_tokens(&diagnostics, argv[1]) : (struct tokens){0};
    struct line_reader *reader = tokens.vocabulary ? open_lines(&diagnostics, "-", 1 << 24) : NULL;
    struct mask_trial trial = {
        .arena = &of_definition, .tokens = &tokens, .options.evidence = &made_up_evidence};

    for (struct line line; reader && read_line(reader, &line); fflush(stdout)) {
        if (!strncmp(line.text.data, "open", 4) || *line.text.data == 'c')
            arena_free(&of_definition);
        obey(&trial, arena_printf(&of_definition, "%.*s", (int)line.text.size, line.text.data));
    }

    bool is_whole = reader && close_lines(reader);

    tenon_vocabulary_free(tokens.vocabulary);
    arena_free(&of_definition);
    arena_free(&arena);
    return is_whole ? 0 : 2;
}

#include "oracle.h"

#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "support/text.h"
#include "tenon/gen/rules.h"

static const char *const locators[] = {"line:1", "line:12", "é\"1"};
static const struct tenon_evidence shown[] = {{.id = "bare"},
                                              {.id = "log", .locators = locators, .locator_count = 3},
                                              {.id = "log2", .locators = locators, .locator_count = 1},
                                              {.id = "no id", .locators = locators, .locator_count = 1}};
const struct tenon_manifest made_up_evidence = {.entries = shown, .count = COUNT_OF(shown)};

struct run {
    struct mask_trial *trial;
    struct tenon_masker *masker;
    uint32_t *mask;
    size_t words;
    const char *mistake;
};

static bool is_in_mask(const struct run *run, uint32_t token)
{
    return run->mask[token / 32] >> token % 32 & 1;
}

static struct run start(struct mask_trial *trial)
{
    size_t words = TENON_MASK_WORDS(trial->tokens->list.count);
    struct run run = {trial, tenon_masker_new(trial->definition, trial->tokens->vocabulary, &trial->options),
                      malloc(words * sizeof *run.mask), words, NULL};

    if (!run.masker || !run.mask)
        abort();
    return run;
}

static void fill(struct run *run)
{
    struct mask_trial *trial = run->trial;

    tenon_masker_fill(run->masker, memset(run->mask, 0xa5, run->words * sizeof *run->mask));
    if (!trial->compare_one_in || random_below(&trial->random, trial->compare_one_in))
        return;
    trial->compared++;
    for (uint32_t token = 0; token < 32 * run->words && !run->mistake; token++) {
        const struct tenon_token *text =
            &trial->tokens->list.items[token < trial->tokens->end ? token : trial->tokens->end];

        if (is_in_mask(run, token) != tenon_masker_allows(run->masker, token))
            run->mistake =
                arena_printf(trial->arena, "the mask %s <%.*s>", is_in_mask(run, token) ? "has" : "lacks",
                             (int)text->size, text->bytes);
    }
}

static bool take(struct run *run, uint32_t token)
{
    bool is_taken = tenon_masker_take(run->masker, token);

    if (is_taken != is_in_mask(run, token))
        run->mistake = arena_printf(run->trial->arena, "the mask and taking differ on token %" PRIu32, token);
    return is_taken && !run->mistake;
}

static void skip_hook(const void *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}

static bool is_accepted(const struct mask_trial *trial, const char *text, size_t size)
{
    struct tenon_definition definition = *trial->definition;
    size_t capacity = tenon_memory_bound(&definition, size);
    void *memory = malloc(capacity), *out = malloc(definition.size + 1);
    struct tenon_rules rules = definition.rules ? *definition.rules : (struct tenon_rules){NULL, 0};
    struct tenon_rule *items =
        rules.count ? arena_copy(trial->arena, rules.items, rules.count * sizeof *items) : NULL;
    struct tenon_parser parser;
    enum tenon_status status;

    for (size_t i = 0; i < rules.count; i++)
        items[i].hook = skip_hook;
    rules.items = items;
    definition.rules = rules.count ? &rules : NULL;
    definition.check = NULL;
    tenon_parser_init(&parser, memory, capacity);
    parser.evidence = trial->options.evidence;
    parser.settings = trial->options.settings;
    parser.max_output_bytes = trial->options.max_output_bytes;
    parser.max_text_bytes = trial->options.max_text_bytes;
    status = tenon_parse(&definition, &parser, text, size, out);
    free(memory);
    free(out);
    return status == TENON_ACCEPTED;
}

static struct mask_findings finish(struct run *run, enum mask_outcome otherwise)
{
    size_t size;
    const char *text = tenon_masker_text(run->masker, &size);
    bool has_ended = tenon_masker_has_ended(run->masker);
    struct mask_findings findings = {has_ended ? MASK_ENDED : otherwise,
                                     arena_printf(run->trial->arena, "%.*s", (int)size, text)};

    if (has_ended && !is_accepted(run->trial, text, size))
        run->mistake = "it has ended, but the engine rejects it";
    if (run->mistake)
        findings = (struct mask_findings){
            MASK_WRONG, arena_printf(run->trial->arena, "%s after %s", run->mistake, findings.text)};
    tenon_masker_free(run->masker);
    free(run->mask);
    return findings;
}

struct mask_findings follow_tokens(struct mask_trial *trial, const uint32_t *tokens, size_t count)
{
    struct run run = start(trial);

    for (size_t i = 0; i <= count; i++) {
        fill(&run);
        if (!take(&run, i < count ? tokens[i] : trial->tokens->end))
            break;
    }
    return finish(&run, MASK_BLOCKED);
}

struct mask_findings follow_bytes(struct mask_trial *trial, struct tenon_string text)
{
    LIST(uint32_t) tokens = {0};

    for (size_t i = 0; i < text.size; i++)
        LIST_PUSH(trial->arena, tokens, trial->tokens->of_byte[(unsigned char)text.data[i]]);
    return follow_tokens(trial, tokens.items, tokens.count);
}

/* The first allowed token from a random one on, going round. False if there is none. */
static bool draw_any(struct run *run, uint32_t *token)
{
    size_t word = random_below(&run->trial->random, run->words);

    for (size_t left = run->words; left && !run->mask[word]; left--)
        word = (word + 1) % run->words;
    while (run->mask[word] &&
           !is_in_mask(run, *token = (uint32_t)(32 * word + random_below(&run->trial->random, 32))))
        continue;
    return run->mask[word] != 0;
}

static bool draw_byte(struct run *run, const char *bytes, uint32_t *token)
{
    size_t count = strlen(bytes), first = random_below(&run->trial->random, count);

    for (size_t i = 0; i < count; i++)
        if (is_in_mask(run, *token = run->trial->tokens->of_byte[(unsigned char)bytes[(first + i) % count]]))
            return true;
    return false;
}

/* Drawn evenly, tokens would seldom leave a string or white space. */
static bool draw(struct run *run, bool is_late, uint32_t *token)
{
    size_t lot = random_below(&run->trial->random, 8);

    if (lot < 6 && is_in_mask(run, *token = run->trial->tokens->end))
        return true;
    if (is_late && lot < 7 && (draw_byte(run, "}]", token) && lot < 3))
        return true;
    if (lot < (is_late ? 7 : 2) && draw_byte(run, is_late ? "\"" : "\"\",,,,:{[}]tfn", token))
        return true;
    return (is_late && lot < 7 &&
            (draw_byte(run, "}]", token) || (lot < 5 && draw_byte(run, ",:@{[0n", token)))) ||
           draw_any(run, token);
}

struct mask_findings walk_masks(struct mask_trial *trial, size_t patience)
{
    struct run run = start(trial);
    size_t count = 0;

    for (uint32_t token; !tenon_masker_has_ended(run.masker); count++) {
        if (count && count == trial->most_tokens)
            return finish(&run, MASK_BLOCKED);
        fill(&run);
        if (!draw(&run, count >= patience, &token) || !take(&run, token))
            break;
    }
    return finish(&run, count ? MASK_DEAD_END : MASK_EMPTY);
}

const char *outcome_name(enum mask_outcome outcome)
{
    static const char *const names[] = {"ended", "blocked", "dead-end", "empty", "wrong"};

    return names[outcome];
}

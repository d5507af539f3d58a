/* Random walks through the masks of a definition. The options pick the walks, order, spelling and limit. */
#include "driver/compile.h"
#include "runtime/mask/oracle.h"
#include "schemas.h"
#include "tools/lint/lint.h"
#include "tree.h"

#define WALKS 3
#define BYTE_LIMIT 1600 /* ends a walk that would go on adding keys */

static const struct tokens *shared_tokens(void)
{
    static struct arena arena;
    static struct tokens tokens;

    if (!tokens.vocabulary)
        tokens = made_up_tokens(&arena);
    return &tokens;
}

static bool can_dead_end(const struct entry *entry, bool any_order)
{
    lint_findings findings = {0};

    lint_masks(entry, &findings);
    for (size_t i = 0; i < findings.count; i++)
        if (any_order || strcmp(findings.items[i].name, "mask-early-reference") != 0)
            return true;
    return false;
}

bool fuzz_check(struct arena *arena, const struct fuzz_input *input)
{
    static const char *const locators[] = {"a", "b"};
    static const struct tenon_evidence shown[] = {{.id = "b"},
                                                  {.id = "a", .locators = locators, .locator_count = 2}};
    static const struct tenon_manifest manifest = {.entries = shown, .count = COUNT_OF(shown)};
    struct diagnostics diagnostics = {.arena = arena};
    struct source source = {.path = "sample.json", .text = input->text};
    const struct definition *definition =
        load_definition_text(&diagnostics, &source, &(struct load_options){.open = input->options[0] & 1});
    const struct entry *entry = definition ? compile_definition(&diagnostics, definition, "sample") : NULL;
    struct mask_trial trial = {
        .arena = arena, .tokens = shared_tokens(), .random = seed_of(input), .compare_one_in = 16};
    bool has_ended = false;

    if (!entry)
        return false;
    trial.definition = entry->parser;
    trial.options = (struct tenon_mask_options){
        .evidence = &manifest,
        .any_order = input->options[1] & 1,
        .plain_spelling = input->options[1] & 2,
        .max_output_bytes = input->options[2] < 64 ? 8u + input->options[2] : BYTE_LIMIT};
    trial.most_tokens = can_dead_end(entry, trial.options.any_order) ? 80 : 0;
    for (size_t i = 0; i < WALKS; i++) {
        struct mask_findings found = walk_masks(&trial, 20 * i);

        if (found.outcome == MASK_WRONG || (found.outcome == MASK_DEAD_END && !trial.most_tokens))
            broken_promise(__FILE__, __LINE__, "a walk ends in an accepted answer",
                           outcome_name(found.outcome), found.text);
        has_ended |= found.outcome == MASK_ENDED;
    }
    return has_ended;
}

void fuzz_vary(struct arena *arena, uint64_t *random, struct fuzz_input *input)
{
    input->text = input->text.size && one_in(random, 2) ? vary_json(arena, random, input->text)
                                                        : string_of(draw_definition(arena, random));
}

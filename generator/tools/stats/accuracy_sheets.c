#include "tools/stats/accuracy_sheets.h"

#include <string.h>

#include "tools/stats/figures.h"

enum {
    SHOWN_MEMBERS = 50
};

struct sheet accuracy_sheet(struct arena *arena, const char *dimension)
{
    const char *heads[] = {dimension, "member", "scored", "right", "wrong", "abstained", "unanswered"};
    struct sheet sheet = {.title = dimension ? arena_printf(arena, "Accuracy by %s", dimension) : "Accuracy",
                          .text_columns = dimension ? 2 : 1,
                          .has_bars = true};

    memcpy(sheet.heads, heads + !dimension, sizeof heads - !dimension * sizeof *heads);
    return sheet;
}

struct sheet citations_sheet(struct arena *arena, const char *dimension)
{
    return (struct sheet){
        .title = dimension ? arena_printf(arena, "Cited evidence by %s", dimension) : "Cited evidence",
        .heads = {dimension ? dimension : "asks", "expected", "cited", "both", "precision", "recall"},
        .text_columns = 1};
}

static void add_results(struct arena *arena, struct sheet *sheet, const char *name, const char *label,
                        const struct results *results)
{
    static const enum tone tones[RESULT_COUNT] = {TONE_GOOD, TONE_BAD, TONE_PLAIN, TONE_PLAIN};
    struct row *row = add_row(arena, sheet, (struct row){.cells = {name}});
    const char **cell = row->cells + (name != NULL);
    uint64_t scored = scored_in(results);

    *cell++ = label;
    *cell++ = spell_count(arena, scored);
    for (size_t i = 0; i < RESULT_COUNT; i++) {
        *cell++ = spell_share(arena, (uint64_t)results->counts[i], scored);
        row->bar[tones[i]] += share_of((uint64_t)results->counts[i], scored);
    }
}

void add_accuracy(struct arena *arena, struct sheet *sheet, const char *name, const struct accuracy *accuracy)
{
    if (scored_in(&accuracy->answers) == 0)
        return;
    add_results(arena, sheet, name, "(whole answer)", &accuracy->answers);
    for (size_t i = 0; i < accuracy->members.count && i < SHOWN_MEMBERS; i++)
        if (accuracy->members.items[i]->path[0])
            add_results(arena, sheet, name ? "" : NULL, accuracy->members.items[i]->path,
                        accuracy->members.items[i]);
    if (accuracy->members.count > SHOWN_MEMBERS)
        sheet->note = arena_printf(arena, "The first %d members. --json has them all.", SHOWN_MEMBERS);
}

void add_citations(struct arena *arena, struct sheet *sheet, const char *name,
                   const struct accuracy *accuracy)
{
    uint64_t expected = (uint64_t)accuracy->expected_citations, given = (uint64_t)accuracy->given_citations;
    uint64_t agreed = (uint64_t)accuracy->agreed_citations;

    if (expected > 0 || given > 0)
        add_row(
            arena, sheet,
            (struct row){.cells = {name ? name : "all", spell_count(arena, expected),
                                   spell_count(arena, given), spell_count(arena, agreed),
                                   spell_share(arena, agreed, given), spell_share(arena, agreed, expected)}});
}

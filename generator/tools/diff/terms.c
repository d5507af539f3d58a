/* Changes to what a contract says around its schema: limits and rules. */
#include "tools/diff/comparison.h"

#include <string.h>

#include "model/values.h"

enum {
    MAX_PADDED_WITNESS = 2 << 20
};

static struct corpus corpus_of(struct comparison *comparison, enum age age)
{
    return make_corpus(comparison->sides[age].entry, &comparison->sides[age].rules, 1);
}

/* A case that this side accepts, and that the other rejects with the code. */
static struct tenon_string witness_among(struct comparison *comparison, enum age accepting,
                                         const struct corpus *corpus, const char *code)
{
    const struct tenon_parser *rejecting = &comparison->sides[other_age(accepting)].runner.parser;

    for (size_t i = 0; i < corpus->cases.count; i++) {
        if (!is_witness(comparison, accepting, corpus->cases.items[i].payload))
            continue;
        for (size_t j = 0; j < rejecting->violation_count; j++)
            if (strcmp(rejecting->violations[j].code, code) == 0)
                return corpus->cases.items[i].payload;
    }
    return (struct tenon_string){0};
}

/* An accepted case with white space after it, one byte over the other side's limit. */
static struct tenon_string padded_witness(struct comparison *comparison, enum age accepting,
                                          const struct corpus *corpus, uint64_t limit)
{
    struct text text = text_new(comparison->arena);

    if (corpus->cases.count == 0 || limit > MAX_PADDED_WITNESS)
        return (struct tenon_string){0};
    text_printf(&text, "%-*s", (int)limit + 1, corpus->cases.items[0].payload.data);
    return is_witness(comparison, accepting, text_string(&text)) ? text_string(&text)
                                                                 : (struct tenon_string){0};
}

static void compare_limit(struct comparison *comparison, const char *code, uint64_t older, uint64_t newer,
                          const char *name)
{
    if (older == newer)
        return;

    enum age accepting = older > newer ? OLDER : NEWER;
    struct corpus corpus = corpus_of(comparison, accepting);
    struct tenon_string witness = witness_among(comparison, accepting, &corpus, code);

    if (!witness.data && strcmp(code, "output_too_large") == 0)
        witness = padded_witness(comparison, accepting, &corpus, older < newer ? older : newer);
    add_acceptance_change(
        comparison, accepting, "",
        arena_printf(comparison->arena, "%s became %s", name, accepting == OLDER ? "stricter" : "looser"),
        witness, false);
}

void compare_limits(struct comparison *comparison)
{
    const struct definition *older = comparison->sides[OLDER].entry->definition,
                            *newer = comparison->sides[NEWER].entry->definition;

    compare_limit(comparison, "output_too_large", older->max_output_bytes, newer->max_output_bytes,
                  "max_output_bytes");
    compare_limit(comparison, "too_deep", older->max_depth, newer->max_depth, "max_depth");
    /* 0 is no limit, and wraps around to the largest. */
    compare_limit(comparison, tenon_constraints[TENON_CONSTRAINT_MAX_TEXT_BYTES].code,
                  older->max_text_bytes - 1, newer->max_text_bytes - 1, "max_text_bytes");
    compare_limit(comparison, tenon_constraints[TENON_CONSTRAINT_CONTROL_CHARACTERS].code,
                  !older->rejects_control_characters, !newer->rejects_control_characters,
                  "control_characters");
}

static const char *path_of(struct arena *arena, tenon_steps steps)
{
    const char *path = "";

    for (; *steps; steps++)
        path = pointer_to_key(arena, path, string_of(*steps));
    return path;
}

/* A rule that only one side has makes the other accept more. */
static void report_own_rules(struct comparison *comparison, enum age age)
{
    const struct entry *entry = comparison->sides[age].entry;
    const struct node *own = entry->definition->rules,
                      *others = comparison->sides[other_age(age)].entry->definition->rules;
    struct corpus corpus = {0};
    struct table shared = {0};

    for (size_t i = 0; others && i < others->children.count; i++)
        add_to_set(comparison->arena, &shared, others->children.items[i].value);
    for (size_t i = 0; own && i < own->children.count; i++) {
        const struct node *written = own->children.items[i].value;
        const struct tenon_rule *rule = &entry->rules->tables.items[i];
        const char *message =
            arena_printf(comparison->arena, "the rule %s was %s",
                         node_compact(comparison->arena, written).data, age == OLDER ? "removed" : "added");

        if (is_in_set(comparison->arena, &shared, written))
            continue;
        if (corpus.cases.count == 0)
            corpus = corpus_of(comparison, age);
        add_acceptance_change(
            comparison, other_age(age), path_of(comparison->arena, rule->at), message,
            witness_among(comparison, other_age(age), &corpus, rule->code ? rule->code : ""), false);
    }
}

void compare_rules(struct comparison *comparison)
{
    report_own_rules(comparison, NEWER);
    report_own_rules(comparison, OLDER);
}

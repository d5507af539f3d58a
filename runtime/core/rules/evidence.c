/*
 * cites. A binary search that finds something is right whatever the order. One that finds nothing is
 * followed by a scan, unless the manifest is known to be sorted.
 */
#include "rules/select.h"

struct cited_source {
    const char *id;
    const struct tenon_evidence *entry;
};

/* Every item starts with a const char *. */
static const char *evidence_name_at(const void *items, size_t index, size_t item_size)
{
    return *(const char *const *)(const void *)((const char *)items + index * item_size);
}

static bool evidence_names_ascend(const void *items, size_t count, size_t item_size)
{
    for (size_t i = 1; i < count; i++)
        if (strcmp(evidence_name_at(items, i - 1, item_size), evidence_name_at(items, i, item_size)) >= 0)
            return false;
    return true;
}

/* The index of the name, or count. */
static size_t find_evidence_name(const void *items, size_t count, size_t item_size, const char *name,
                                 bool known_sorted)
{
    size_t index = 0;

    for (size_t low = 0, high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = strcmp(evidence_name_at(items, middle, item_size), name);

        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (known_sorted)
        return count;
    while (index < count && strcmp(evidence_name_at(items, index, item_size), name) != 0)
        index++;
    return index;
}

struct tenon_manifest tenon_manifest_of(const struct tenon_evidence *entries, size_t count)
{
    struct tenon_manifest manifest = {entries, count, evidence_names_ascend(entries, count, sizeof *entries)};

    for (size_t i = 0; i < count && manifest.known_sorted; i++)
        manifest.known_sorted =
            evidence_names_ascend(entries[i].locators, entries[i].locator_count, sizeof(const char *));
    return manifest;
}

static bool evidence_has_locator(const struct tenon_evidence *entry, const char *locator, bool known_sorted)
{
    return find_evidence_name(entry->locators, entry->locator_count, sizeof locator, locator, known_sorted) <
           entry->locator_count;
}

static const char *cited_text(struct tenon_value value)
{
    struct tenon_string text = tenon_text_of(tenon_resolve(value));

    return text.data ? text.data : "";
}

static void visit_cited_locator(struct tenon_rule_run *run, struct tenon_value value,
                                const struct tenon_path *path)
{
    const struct tenon_manifest *manifest = run->judgement->parser->evidence;
    const struct cited_source *source = (const struct cited_source *)run->state;
    const char *locator = cited_text(value);

    if (source->entry && evidence_has_locator(source->entry, locator, manifest->known_sorted))
        return;
    /* A manifest written by hand may list an id twice. */
    for (size_t i = 0; source->entry && !manifest->known_sorted && i < manifest->count; i++)
        if (strcmp(manifest->entries[i].id, source->id) == 0 &&
            evidence_has_locator(&manifest->entries[i], locator, false))
            return;
    tenon_report(run->judgement, TENON_STAGE_EVIDENCE, path, TENON_NO_OFFSET, "unknown_locator", "cites",
                 "expected a locator that the manifest lists for the cited evidence");
}

void tenon_report_unknown_id(struct tenon_rule_run *run, const struct tenon_path *path)
{
    tenon_report(run->judgement, TENON_STAGE_EVIDENCE, path, TENON_NO_OFFSET, "unknown_evidence_id", "cites",
                 "expected the id of evidence in the manifest");
}

static void visit_cited_id(struct tenon_rule_run *run, struct tenon_value value,
                           const struct tenon_path *path)
{
    const struct tenon_manifest *manifest = run->judgement->parser->evidence;
    struct cited_source *source = (struct cited_source *)run->state;
    size_t index;

    source->id = cited_text(value);
    index = find_evidence_name(manifest->entries, manifest->count, sizeof *manifest->entries, source->id,
                               manifest->known_sorted);
    if (index < manifest->count)
        source->entry = &manifest->entries[index];
    else
        tenon_report_unknown_id(run, path);
}

void tenon_visit_citation(struct tenon_rule_run *run, struct tenon_value value, const struct tenon_path *path)
{
    struct cited_source source = {NULL, NULL};
    struct tenon_rule_run citation = {run->judgement, run->rule, &source};

    if (run->judgement->parser->more_violations)
        return;
    tenon_select(&citation, value, path, run->rule->operands[0], visit_cited_id);
    /* A locator without an id points at nothing; one after an unknown id would only be noise. */
    if (run->rule->operand_count > 1 && (source.entry || !source.id))
        tenon_select(&citation, value, path, run->rule->operands[1], visit_cited_locator);
}

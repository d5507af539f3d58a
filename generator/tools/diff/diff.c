#include "tools/diff/diff.h"

#include <string.h>

#include "route/dialect.h"
#include "tenon/gen/readers.h"
#include "tools/diff/comparison.h"

static const struct tenon_rules *self_contained_rules(const struct entry *entry)
{
    struct tenon_rules *rules = NEW(entry->arena, struct tenon_rules);
    LIST(struct tenon_rule) kept = {0};

    for (size_t i = 0; entry->rules && i < entry->rules->tables.count; i++) {
        const struct tenon_rule *rule = &entry->rules->tables.items[i];

        if (rule->kind != TENON_RULE_CITES && rule->kind != TENON_RULE_HOOK)
            LIST_PUSH(entry->arena, kept, *rule);
    }
    *rules = (struct tenon_rules){kept.items, kept.count};
    return rules;
}

static struct side new_side(const struct entry *declared)
{
    const struct entry *entry = declared->alone;
    struct tenon_definition *definition = NEW(entry->arena, struct tenon_definition);

    *definition = *entry->parser;
    definition->rules = self_contained_rules(entry);
    definition->rule_runner = &tenon_rule_runner;
    return (struct side){entry,
                         declared,
                         sampler_new(entry, 1),
                         {.rules = definition->rules},
                         new_case_runner(entry->arena, definition)};
}

/* FINDING_DROPPED stands for any finding that is no obstacle. */
static enum finding_kind worst_obstacle(const struct side *side, enum tenon_route route, struct memo *memo)
{
    struct dialect dialect = lower_quietly(side->entry, route, memo);

    return !dialect.schema        ? FINDING_OVER_LIMIT
           : dialect.has_obstacle ? FINDING_OVER_SOME_LIMIT
                                  : FINDING_DROPPED;
}

static void compare_routes(struct comparison *comparison, struct memo *memo)
{
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        enum finding_kind worst = worst_obstacle(&comparison->sides[NEWER], route, memo);

        if (worst == FINDING_DROPPED || worst_obstacle(&comparison->sides[OLDER], route, memo) >= worst)
            continue;

        const struct dialect *newer = lower_to_route(comparison->sides[NEWER].entry, route);

        for (size_t i = 0; i < newer->findings.count; i++) {
            const struct finding *finding = &newer->findings.items[i];

            if (finding->kind == worst)
                add_change(comparison, (struct change){.path = finding->path,
                                                       .kind = CHANGE_ROUTE,
                                                       .breaks = BREAKS_ROUTES,
                                                       .message = finding->message});
        }
    }
}

static void compare_versions(struct comparison *comparison)
{
    const struct definition *older = comparison->sides[OLDER].entry->definition,
                            *newer = comparison->sides[NEWER].entry->definition;
    struct change change = {.path = "", .kind = CHANGE_VERSION};

    if (!older->is_contract || !newer->is_contract || newer->version > older->version ||
        !changes_acceptance(&comparison->changes))
        return;
    change.message =
        arena_printf(comparison->arena, "the definition changed, but its version %s %" PRIu64 "; raise it",
                     newer->version == older->version ? "is still" : "fell to", newer->version);
    add_change(comparison, change);
}

/* A member and its type can both tell of the same change. */
static change_list without_repeats(struct arena *arena, const change_list *changes)
{
    change_list kept = {0};
    struct table seen = {0};

    for (size_t i = 0; i < changes->count; i++) {
        const struct change *change = &changes->items[i];
        const char *key =
            arena_printf(arena, "%d %u %s %s", change->kind, change->breaks, change->path, change->message);

        if (table_add(arena, &seen, key, strlen(key)))
            LIST_PUSH(arena, kept, *change);
    }
    return kept;
}

bool changes_acceptance(const change_list *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        if (changes->items[i].breaks & (BREAKS_ANSWERS | BREAKS_READERS))
            return true;
    return false;
}

/* Most entries of a module have not changed, but for what their neighbours can do to their names. */
static change_list compare_names_alone(const struct entry *older, const struct entry *newer)
{
    struct comparison comparison = {.arena = newer->arena,
                                    .sides = {{.declared = older}, {.declared = newer}}};

    compare_interfaces(&comparison);
    return without_repeats(comparison.arena, &comparison.changes);
}

change_list compare_with_memo(const struct entry *older, const struct entry *newer, struct memo *memo)
{
    bool has_same_schema = strcmp(older->parser->schema_sha256, newer->parser->schema_sha256) == 0;

    if (older->key && !older->rules && has_same_schema &&
        strcmp(older->parser->rules_sha256, newer->parser->rules_sha256) == 0)
        return compare_names_alone(older, newer);

    struct comparison comparison = {.arena = newer->arena, .sides = {new_side(older), new_side(newer)}};

    compare_places(&comparison);
    compare_interfaces(&comparison);
    if (!has_same_schema && comparison.changes.count == 0)
        add_change(&comparison, (struct change){.path = "",
                                                .kind = CHANGE_PROMPT,
                                                .message = "the schema is worded differently"});
    compare_limits(&comparison);
    compare_rules(&comparison);
    if (!has_same_schema)
        compare_routes(&comparison, memo);
    compare_versions(&comparison);
    return without_repeats(comparison.arena, &comparison.changes);
}

change_list compare_entries(const struct entry *older, const struct entry *newer)
{
    struct memo *memo = new_memo(newer->arena);
    change_list changes = compare_with_memo(older, newer, memo);

    clear_memo(memo);
    return changes;
}

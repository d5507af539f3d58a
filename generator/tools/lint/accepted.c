/* The findings that a contract accepts. */
#include <string.h>

#include "support/table.h"
#include "tools/lint/lint.h"

struct acceptance {
    const char *name, *path;
    struct span at;
};

static struct tenon_string identity(struct arena *arena, const char *name, const char *path)
{
    return string_of(arena_printf(arena, "%zu:%s%s", strlen(name), name, path));
}

/* A route that cannot carry the schema fails gen too, so accepting that would hide nothing. */
static bool can_be_accepted(const struct lint_finding *finding)
{
    return !finding->kind || strcmp(finding->kind, finding_kind_name(FINDING_OVER_LIMIT)) != 0;
}

static void index_findings(struct arena *arena, const lint_findings *findings, struct table *found)
{
    for (size_t i = 0; i < findings->count; i++) {
        struct tenon_string key = identity(arena, findings->items[i].name, findings->items[i].path);

        if (can_be_accepted(&findings->items[i]))
            table_add(arena, found, key.data, key.size);
    }
}

/* Every route is asked, and masks, so that an acceptance is not idle just because this run left them out. */
static void index_routes(const struct entry *entry, struct table *found)
{
    lint_findings findings = {0};

    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        lint_route(entry, route, false, &findings);
    lint_masks(entry, &findings);
    index_findings(entry->arena, &findings, found);
}

static void drop_accepted(struct arena *arena, const struct table *accepted, lint_findings *findings)
{
    size_t kept = 0;

    for (size_t i = 0; i < findings->count; i++) {
        struct tenon_string key = identity(arena, findings->items[i].name, findings->items[i].path);

        if (!can_be_accepted(&findings->items[i]) || !table_get(accepted, key.data, key.size))
            findings->items[kept++] = findings->items[i];
    }
    findings->count = kept;
}

static struct lint_finding idle_finding(struct arena *arena, const struct acceptance *acceptance)
{
    return (struct lint_finding){
        .severity = SEVERITY_WARNING,
        .name = "idle-acceptance",
        .path = acceptance->path,
        .at = acceptance->at,
        .message = arena_printf(
            arena, "there is no finding %s to accept at %s; remove this, or mend its name or path",
            acceptance->name, acceptance->path[0] ? acceptance->path : "the root")};
}

/* NULL, after an error, unless the item is a name and a path, perhaps with a reason. */
static const struct acceptance *read_acceptance(struct diagnostics *diagnostics, const struct node *item)
{
    const struct node *name = node_get(item, "name"), *path = node_get(item, "path");
    size_t key_count = node_get(item, "reason") ? 3 : 2;

    if (name && name->kind == NODE_STRING && path && path->kind == NODE_STRING &&
        item->children.count == key_count)
        return arena_copy(diagnostics->arena,
                          &(struct acceptance){name->text.data, path->text.data, item->at},
                          sizeof(struct acceptance));
    report_error(diagnostics, item->at, "bad-value",
                 "an accepted finding has a name, a path and perhaps a reason, such as {name: "
                 "unbounded-string, path: /note}; "
                 "the root's path is \"\"");
    return NULL;
}

bool apply_acceptances(struct diagnostics *diagnostics, const struct entry *entry, lint_findings *findings)
{
    const struct node *entries = entry->definition->accepted_findings;
    struct arena *arena = entry->arena;
    struct table found = {0}, accepted = {0};

    if (!entries)
        return true;
    index_findings(arena, findings, &found);
    index_routes(entry, &found);
    for (size_t i = 0; i < entries->children.count; i++) {
        const struct acceptance *acceptance = read_acceptance(diagnostics, entries->children.items[i].value);

        if (!acceptance)
            return false;

        struct tenon_string key = identity(arena, acceptance->name, acceptance->path);

        if (table_get(&found, key.data, key.size))
            table_add(arena, &accepted, key.data, key.size);
        else if (!entry->definition->holder) /* else it may be meant for another entry */
            LIST_PUSH(arena, *findings, idle_finding(arena, acceptance));
    }
    drop_accepted(arena, &accepted, findings);
    return true;
}

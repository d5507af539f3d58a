/* The findings that other passes make, and how all findings are printed. */
#include "tools/lint/lint.h"

#include "tools/lint/passages.h"

void lint_warnings(const struct diagnostics *diagnostics, const struct entry *entry, lint_findings *findings)
{
    passage_list passages =
        diagnostics->list.count ? find_passages(entry->arena, entry->definition) : (passage_list){0};

    for (size_t i = 0; i < diagnostics->list.count; i++) {
        const struct diagnostic *warning = &diagnostics->list.items[i];
        const char *path = path_at(&passages, warning->at);

        if (warning->severity == SEVERITY_WARNING && (path || !entry->definition->is_joint))
            LIST_PUSH(entry->arena, *findings,
                      (struct lint_finding){.severity = SEVERITY_WARNING,
                                            .name = warning->name,
                                            .path = path ? path : "",
                                            .at = warning->at,
                                            .message = warning->message});
    }
}

void lint_route(const struct entry *entry, enum tenon_route route, bool errors_only, lint_findings *findings)
{
    const struct dialect *dialect = lower_to_route(entry, route);

    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (errors_only && finding->kind < FINDING_OVER_SOME_LIMIT)
            continue;
        LIST_PUSH(entry->arena, *findings,
                  (struct lint_finding){finding->kind >= FINDING_OVER_SOME_LIMIT ? SEVERITY_ERROR
                                                                                 : SEVERITY_WARNING,
                                        finding->name, finding->path, finding->at, finding->message, route,
                                        finding_kind_name(finding->kind), finding->keyword, NULL});
    }
}

void merge_findings(struct arena *arena, const struct entry *entry, const lint_findings *own,
                    struct table *seen, lint_findings *all)
{
    for (size_t i = 0; i < own->count; i++) {
        struct lint_finding finding = own->items[i];
        const char *key = arena_printf(entry->arena, "%s %d %s %p %" PRIu32, finding.name, finding.route,
                                       finding.keyword ? finding.keyword : "",
                                       (const void *)finding.at.source, finding.at.offset);
        const struct definition *first = table_get(seen, key, strlen(key));

        if (!first)
            table_put(arena, seen, key, strlen(key), entry->definition);
        /* Each entry that a route cannot carry is news. */
        if (first && first != entry->definition && finding.severity != SEVERITY_ERROR)
            continue;
        finding.entry = entry->definition->key;
        finding.path = arena_copy_text(arena, finding.path);
        finding.message = arena_copy_text(arena, finding.message);
        finding.keyword = arena_copy_text(arena, finding.keyword);
        LIST_PUSH(arena, *all, finding);
    }
}

void print_findings(struct arena *arena, const lint_findings *findings, FILE *stream)
{
    struct locator locator = {.arena = arena};
    struct text text = text_new(arena);

    for (size_t i = 0; i < findings->count; i++) {
        const struct lint_finding *finding = &findings->items[i];
        const char *message = finding->entry ? arena_printf(arena, "%s: %s", finding->entry, finding->message)
                                             : finding->message;

        text_truncate(&text, 0);
        text_add_diagnostic(&text, &locator,
                            &(struct diagnostic){finding->severity, finding->at, finding->name, message});
        fputs(text.data, stream);
    }
}

static void add_member(struct text *text, const char *before, const char *value)
{
    text_add(text, before);
    text_add_json_string(text, string_of(value ? value : ""));
}

static void add_finding(struct text *text, struct locator *locator, const struct lint_finding *finding)
{
    add_member(text, "{\"name\":", finding->name);
    add_member(text, ",\"severity\":", finding->severity == SEVERITY_ERROR ? "error" : "warning");
    if (finding->entry)
        add_member(text, ",\"entry\":", finding->entry);
    add_member(text, ",\"path\":", finding->path);
    add_member(text, ",\"message\":", finding->message);
    if (finding->route != TENON_ROUTE_NONE) {
        add_member(text, ",\"route\":", tenon_route_name(finding->route));
        add_member(text, ",\"kind\":", finding->kind);
        add_member(text, ",\"keyword\":", finding->keyword);
    }
    if (finding->at.source) {
        struct position position = locate(locator, finding->at);

        add_member(text, ",\"file\":", finding->at.source->path);
        text_printf(text, ",\"line\":%zu,\"column\":%zu", position.line, position.column);
    }
    text_add_char(text, '}');
}

void print_findings_as_json(struct arena *arena, const lint_findings *findings, FILE *stream)
{
    struct locator locator = {.arena = arena};
    struct text text = text_new(arena);

    fputs("{\"findings\":[", stream);
    for (size_t i = 0; i < findings->count; i++) {
        text_truncate(&text, 0);
        text_add(&text, i ? "," : "");
        add_finding(&text, &locator, &findings->items[i]);
        fputs(text.data, stream);
    }
    fputs("]}\n", stream);
}

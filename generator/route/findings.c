/* What a dialect had to change or leave out, and how that is reported. */
#include <string.h>

#include "route/lowering.h"

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[] = {"dropped", "reshaped", "unsayable", "over-some-limit", "over-limit"};

    return names[kind];
}

void add_finding(const struct draft *draft, enum finding_kind kind, const char *name, const char *keyword,
                 struct span at, const char *format, ...)
{
    struct lowering *lowering = draft->lowering;
    struct arena *lasting = lowering->entry->arena;
    const char *path = draft->use.path;

    if (kind == FINDING_OVER_LIMIT)
        lowering->is_blocked = true;
    lowering->dialect->has_obstacle |= kind >= FINDING_OVER_SOME_LIMIT;
    if (!keeps_findings(lowering))
        return;

    struct text message = text_new(draft->arena);
    va_list arguments;

    text_printf(&message, "%s, at %s: ", tenon_route_name(lowering->dialect->route),
                *path ? path : "the root");
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    if (!at.source)
        at = draft->type->origin->at;
    LIST_PUSH(lasting, lowering->dialect->findings,
              (struct finding){kind, name, arena_copy(lasting, keyword, strlen(keyword)),
                               arena_copy(lasting, path, strlen(path)), at,
                               arena_copy(lasting, message.data, message.size)});
}

enum finding_kind worst_finding(const struct dialect *dialect)
{
    enum finding_kind worst = FINDING_DROPPED;

    for (size_t i = 0; i < dialect->findings.count; i++)
        if (dialect->findings.items[i].kind > worst)
            worst = dialect->findings.items[i].kind;
    return worst;
}

void report_obstacles(struct diagnostics *diagnostics, const struct dialect *dialect, enum severity severity)
{
    for (size_t i = 0; i < dialect->findings.count; i++) {
        const struct finding *finding = &dialect->findings.items[i];

        if (finding->kind != (dialect->schema ? FINDING_OVER_SOME_LIMIT : FINDING_OVER_LIMIT))
            continue;
        if (severity == SEVERITY_ERROR)
            report_error(diagnostics, finding->at, finding->name, "%s", finding->message);
        else
            report_warning(diagnostics, finding->at, finding->name, "%s", finding->message);
    }
}

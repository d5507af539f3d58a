#include "driver/compile.h"

#include "driver/routing.h"
#include "model/build.h"
#include "names/names.h"

const struct entry *compile(struct diagnostics *diagnostics, const char *argument,
                            const struct load_options *options, const char *name)
{
    arena_limit(diagnostics->arena);

    const struct definition *definition = load_definition(diagnostics, argument, options);

    return definition ? compile_definition(diagnostics, definition, name) : NULL;
}

void complete_entry(struct entry *entry, struct memo *memo)
{
    bool has_digests = !entry->definition->options.needs_no_digests || entry->definition->hooks;

    entry->parser =
        describe_parser(entry, has_digests ? lower_quietly(entry, TENON_ROUTE_NONE, memo).schema : NULL);
}

const struct entry *compile_definition(struct diagnostics *diagnostics, const struct definition *definition,
                                       const char *name)
{
    struct model *model = build_model(diagnostics, definition);
    size_t errors_before = diagnostics->error_count;

    if (model)
        name_model(diagnostics, model, name ? name : definition->name);
    if (!model || diagnostics->error_count > errors_before)
        return NULL;

    struct entry *entry = model->entries.items[0];
    struct memo *memo = new_memo(entry->arena);

    complete_entry(entry, memo);
    clear_memo(memo);
    return entry;
}

struct tenon_protocol *compile_protocol(struct diagnostics *diagnostics, const struct entry *entry,
                                        enum tenon_route wanted)
{
    route_set named = routes_of_definition(entry->definition);
    route_set needed = named | (wanted == TENON_ROUTE_NONE ? 0 : ROUTE_BIT(wanted));
    const struct routing *routing = route_entry(diagnostics, entry->alone, needed, named ? 0 : EVERY_ROUTE);

    return routing ? arena_copy(entry->arena, routing->protocol, sizeof *routing->protocol) : NULL;
}

#include "driver/compile_module.h"

#include "model/link/link.h"
#include "names/names.h"

enum {
    MOST_KEYS_LISTED = 20
};

static const struct span nowhere;

bool note_outcome(struct casualties *casualties, const struct definition *definition,
                  const struct diagnostics *found)
{
    struct diagnostics *diagnostics = casualties->diagnostics;

    if (adopt_diagnostics(diagnostics, found))
        return true;
    if (definition->key) {
        report_note(diagnostics, nowhere, "this stops the entry '%s'", definition->key);
        LIST_PUSH(diagnostics->arena, casualties->keys, definition->key);
    }
    return false;
}

bool report_casualties(const struct casualties *casualties)
{
    const word_list *keys = &casualties->keys;
    struct text list = text_new(casualties->diagnostics->arena);

    for (size_t i = 0; i < keys->count && i < MOST_KEYS_LISTED; i++)
        text_printf(&list, "%s'%s'", i ? ", " : "", keys->items[i]);
    if (keys->count > MOST_KEYS_LISTED)
        text_printf(&list, " and %zu more", keys->count - MOST_KEYS_LISTED);
    if (keys->count)
        report_error(casualties->diagnostics, nowhere, "unbuildable-entry",
                     "%s cannot be built; to go on without, name the entries that you want with --entry KEY",
                     list.data);
    return casualties->diagnostics->error_count == 0;
}

const struct entry *compile_alone(struct diagnostics *diagnostics, struct definition *definition,
                                  const char *name)
{
    return read_definition(diagnostics, definition)
               ? compile_definition(diagnostics, definition, definition->key ? NULL : name)
               : NULL;
}

const struct model *compile_module(struct diagnostics *diagnostics, const struct module *module,
                                   const char *name)
{
    struct casualties casualties = {.diagnostics = diagnostics};
    entry_list alone = {0};

    for (size_t i = 0; i < module->definitions.count; i++) {
        struct diagnostics found = {.arena = diagnostics->arena};
        const struct entry *entry = compile_alone(&found, module->definitions.items[i], name);

        if (note_outcome(&casualties, module->definitions.items[i], &found))
            LIST_PUSH(diagnostics->arena, alone, (struct entry *)entry);
    }
    if (!report_casualties(&casualties) || alone.count == 0)
        return NULL;
    if (is_lone_root(module))
        return alone.items[0]->model;

    struct model *model = link_entries(diagnostics, &alone);

    name_model(diagnostics, model, name ? name : module->head->name);
    return diagnostics->error_count ? NULL : model;
}

static void note_skipped_routes(struct diagnostics *diagnostics, const struct model *model,
                                const struct routing *const *routings)
{
    size_t skipped[TENON_ROUTE_COUNT] = {0};
    struct text names = text_new(model->arena);

    for (size_t i = 0; i < model->entries.count; i++)
        for (size_t j = 0; j < routings[i]->dialects.count; j++)
            skipped[routings[i]->dialects.items[j]->route] += !routings[i]->dialects.items[j]->schema;
    for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++) {
        if (skipped[route])
            text_printf(&names, "%s%s", names.size ? ", " : "", tenon_route_name(route));
        if (skipped[route] && is_linked(model))
            text_printf(&names, " (%zu)", skipped[route]);
    }
    if (names.size)
        report_note(diagnostics, nowhere,
                    "left out, as they cannot carry %s: %s; 'tenon lint --route' says why",
                    is_linked(model) ? "this many of the entries" : "this schema", names.data);
}

const struct routing *const *route_module(struct diagnostics *diagnostics, const struct model *model,
                                          route_set named)
{
    const struct routing **routings = NEW_ARRAY(model->arena, const struct routing *, model->entries.count);
    struct casualties casualties = {.diagnostics = diagnostics};

    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i]->alone;
        route_set needed = named ? named : routes_of_definition(entry->definition);
        struct diagnostics found = {.arena = model->arena};

        routings[i] = entry->definition->key && !needed
                          ? route_entry_quietly(entry)
                          : route_entry(&found, entry, needed, needed ? 0 : EVERY_ROUTE);
        for (size_t j = 0; needed && routings[i] && j < routings[i]->dialects.count; j++)
            report_obstacles(&found, routings[i]->dialects.items[j], SEVERITY_WARNING);
        note_outcome(&casualties, entry->definition, &found);
    }
    if (!report_casualties(&casualties))
        return NULL;
    note_skipped_routes(diagnostics, model, routings);
    return routings;
}

const struct tenon_toolset *compile_toolset(struct diagnostics *diagnostics, const char *argument,
                                            const struct load_options *options, enum tenon_route wanted)
{
    const struct module *module =
        open_module(diagnostics, (word_list){&argument, 1, 1}, &(struct module_options){.load = *options});
    struct casualties casualties = {.diagnostics = diagnostics};
    LIST(struct tenon_tool) tools = {0};

    for (size_t i = 0; module && i < module->definitions.count; i++) {
        struct definition *definition = module->definitions.items[i];
        struct diagnostics found = {.arena = diagnostics->arena};
        const struct entry *entry =
            definition->tool && !definition->is_output ? compile_alone(&found, definition, NULL) : NULL;
        const struct tenon_protocol *protocol = entry ? compile_protocol(&found, entry, wanted) : NULL;

        if (note_outcome(&casualties, definition, &found) && protocol)
            LIST_PUSH(diagnostics->arena, tools,
                      (struct tenon_tool){definition->tool->name, definition->tool->description, protocol});
    }
    if (module && !tools.count && !diagnostics->error_count)
        report_error(
            diagnostics, module->head->at, "not-a-tools-list",
            "this is no list of tools; give an array of them, or an object that has one under 'tools'");
    if (diagnostics->error_count)
        return NULL;
    return arena_copy(diagnostics->arena, &(struct tenon_toolset){tools.items, tools.count},
                      sizeof(struct tenon_toolset));
}

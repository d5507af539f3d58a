#include "driver/compile_module.h"

#include "driver/joint.h"
#include "driver/press.h"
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

    /* A note on the whole module must not be dropped along with the last entry's repeat. */
    casualties->diagnostics->last_was_repeat = false;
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

/* Alone, entries may need far more memory than jointly, and running out of it would hide what is at fault. */
static bool should_give_up(const struct diagnostics *diagnostics, const struct joint_work *joint)
{
    return diagnostics->arena->size > (size_t)ARENA_LIMIT_MIB << 19 &&
           (diagnostics->error_count || joint->found.error_count || joint->failure.error_count);
}

/* All of them, unless an error is reported. */
static entry_list compile_entries(struct casualties *casualties, const struct module *module,
                                  const char *name)
{
    struct diagnostics *diagnostics = casualties->diagnostics;
    struct joint_work joint = compile_jointly(diagnostics->arena, &module->definitions);
    entry_list entries = {0};

    for (size_t i = 0; i < module->definitions.count; i++) {
        struct diagnostics found = {.arena = diagnostics->arena};
        const struct entry *entry = joint.entries[i];

        if (should_give_up(diagnostics, &joint)) {
            adopt_diagnostics(diagnostics, &joint.failure);
            break;
        }
        if (!entry)
            entry = compile_alone(&found, module->definitions.items[i], name);
        if (note_outcome(casualties, module->definitions.items[i], &found))
            LIST_PUSH(diagnostics->arena, entries, (struct entry *)entry);
    }
    adopt_diagnostics(diagnostics, &joint.found);
    return entries;
}

const struct model *compile_module(struct diagnostics *diagnostics, const struct module *module,
                                   const char *name)
{
    struct casualties casualties = {.diagnostics = diagnostics};
    entry_list alone = compile_entries(&casualties, module, name);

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
        for (enum tenon_route route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
            skipped[route] += (routings[i]->skipped & ROUTE_BIT(route)) != 0;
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

/* The principal entry's manifest lists what each route changes. For the others, that is left to lint. */
static const struct routing *route_principal(struct diagnostics *found, const struct entry *entry,
                                             route_set needed)
{
    const struct routing *routing = route_entry(found, entry, needed, needed ? 0 : EVERY_ROUTE);

    for (size_t i = 0; needed && routing && i < routing->dialects.count; i++)
        report_obstacles(found, routing->dialects.items[i], SEVERITY_WARNING);
    return routing;
}

const struct routing *const *route_module(struct diagnostics *diagnostics, const struct model *model,
                                          route_set named)
{
    size_t count = model->entries.count;
    const struct routing **routings = NEW_ARRAY(model->arena, const struct routing *, count);
    struct press_job *jobs = NEW_ARRAY(model->arena, struct press_job, count);
    struct casualties casualties = {.diagnostics = diagnostics};

    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = model->entries.items[i]->alone;

        jobs[i] = (struct press_job){entry, named ? named : routes_of_definition(entry->definition),
                                     .found.arena = model->arena};
    }

    /* Only the first can be without a key. */
    bool has_principal = !jobs[0].entry->definition->key;

    if (has_principal)
        jobs[0].routing = route_principal(&jobs[0].found, jobs[0].entry, jobs[0].needed);
    press_entries(model->arena, jobs + has_principal, count - has_principal);
    for (size_t i = 0; i < count; i++) {
        routings[i] = jobs[i].routing;
        note_outcome(&casualties, jobs[i].entry->definition, &jobs[i].found);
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

#include "driver/judge.h"

#include <dlfcn.h>

#include "driver/compile_module.h"
#include "driver/hooks_file.h"
#include "driver/plugin.h"

static bool declares_hooks(const struct entry *entry)
{
    return entry->rules && entry->rules->hooks.count > 0;
}

/* A file that merely lies nearby is not run, since nobody has vouched for it. Nor is it ignored. */
static bool check_no_hooks_are_missed(struct diagnostics *diagnostics, const struct entry *entry,
                                      const char *unnamed)
{
    if (declares_hooks(entry))
        report_error(diagnostics, entry->rules->hooks.items[0]->uses.items[0].at, "hooks-needed",
                     "this definition declares the hook %s, and no verdict holds without it",
                     entry->rules->hooks.items[0]->c_name);
    else if (unnamed)
        report_error(diagnostics, (struct span){0}, "hooks-needed",
                     "'%s' defines %s_check, and no verdict holds without it", unnamed, entry->name);
    else
        return true;
    report_note(
        diagnostics, (struct span){0},
        "name its file with 'hooks: FILE' in a tenon file or with --hooks FILE, or judge by the schema "
        "alone with --schema-only");
    return false;
}

/* The file is NULL if no hooks are to run. False after an error. */
static bool choose_hooks(struct diagnostics *diagnostics, const struct judge_options *options,
                         struct judge *judge, const char **file)
{
    const struct entry *entry = judge->entry;
    const char *own = entry->definition->hooks;

    *file = options->schema_only ? NULL : options->hooks;
    if (options->schema_only || options->hooks)
        return true;
    if (options->replays_without_hooks && !declares_hooks(entry)) {
        judge->skips_hooks = own || find_unnamed_hooks(entry);
        return true;
    }
    *file = own;
    return own || check_no_hooks_are_missed(diagnostics, entry, find_unnamed_hooks(entry));
}

/* Takes the entry's definition from the library, if there is one. False after an error. */
static bool take_definition(struct diagnostics *diagnostics, bool has_hooks, struct judge *judge)
{
    const struct entry *entry = judge->entry;
    const struct tenon_definition *whole =
        judge->library ? dlsym(judge->library, arena_printf(entry->arena, "%s_definition", entry->name))
                       : entry->parser;

    if (!whole) {
        report_error(diagnostics, (struct span){0}, "cannot-load", "$CC hid the parser's symbols: %s",
                     dlerror());
        close_judge(judge);
        return false;
    }

    struct tenon_definition *definition = arena_copy(entry->arena, whole, sizeof *whole);

    if (!has_hooks)
        definition->check = NULL;
    if (judge->schema_only)
        definition->rules = NULL;
    judge->definition = definition;
    return true;
}

/* The judges have their entries, which are of one model. */
static bool open_together(struct diagnostics *diagnostics, const struct judge_options *options,
                          struct judge *judges, size_t count)
{
    const struct model *model = judges[0].entry->model;
    const char *hooks = NULL;
    void *library = NULL;

    /* Of several contracts, only some may name the module's file. */
    for (size_t i = 0; i < count; i++) {
        const char *file;

        if (!choose_hooks(diagnostics, options, &judges[i], &file))
            return false;
        hooks = file ? file : hooks;
    }
    if ((hooks || options->compiled) && !(library = load_plugin(diagnostics, model, hooks)))
        return false;
    for (size_t i = 0; i < count; i++) {
        judges[i].library = library;
        judges[i].schema_only = options->schema_only;
        if (!take_definition(diagnostics, hooks != NULL, &judges[i]))
            return false;
    }
    model->arena->limit = 0; /* payloads and records have limits of their own */
    return true;
}

/*
 * DEF#KEY stands alone, but hooks that were written for its module need that module's header. This gives the
 * entry in a module of all that those hooks check; for any other hooks, the entry as it is. NULL after an
 * error.
 */
static const struct entry *suit_hooks(struct diagnostics *diagnostics, const struct entry *entry,
                                      const char *hooks)
{
    struct arena *arena = entry->arena;
    const struct definition *definition = entry->definition;
    const char *source = hooks && definition->holder && !entry->key ? read_hooks_file(arena, hooks) : NULL;
    const char *name = source ? find_module_name(arena, source, definition->pointer) : NULL;

    if (!name)
        return entry;

    const struct module *whole = reopen_module(diagnostics, definition);
    const struct model *model =
        whole ? compile_module(diagnostics,
                               &(struct module){whole->head, keep_checked(arena, whole, name, source)}, name)
              : NULL;

    return model ? find_entry(model, definition->pointer) : NULL;
}

bool open_judge(struct diagnostics *diagnostics, const struct entry *entry,
                const struct judge_options *options, struct judge *judge)
{
    const char *hooks = options->schema_only ? NULL
                        : options->hooks     ? options->hooks
                                             : entry->definition->hooks;

    *judge = (struct judge){.entry = suit_hooks(diagnostics, entry, hooks)};
    return judge->entry && open_together(diagnostics, options, judge, 1);
}

struct judge *open_judges(struct diagnostics *diagnostics, const struct model *model,
                          const struct judge_options *options)
{
    struct judge *judges = NEW_ARRAY(model->arena, struct judge, model->entries.count);

    if (!is_linked(model))
        return open_judge(diagnostics, model->entries.items[0], options, judges) ? judges : NULL;
    for (size_t i = 0; i < model->entries.count; i++)
        judges[i].entry = model->entries.items[i];
    return open_together(diagnostics, options, judges, model->entries.count) ? judges : NULL;
}

const struct tenon_protocol *judge_protocol(struct diagnostics *diagnostics, const struct judge *judge,
                                            enum tenon_route wanted)
{
    struct tenon_protocol *protocol = compile_protocol(diagnostics, judge->entry, wanted);

    if (protocol) {
        protocol->definition = judge->definition;
        protocol->schema_only = judge->schema_only;
    }
    return protocol;
}

void close_judge(struct judge *judge)
{
    if (judge->library)
        dlclose(judge->library);
    judge->library = NULL;
    judge->definition = NULL;
}

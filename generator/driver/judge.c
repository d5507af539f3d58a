#include "driver/judge.h"

#include <dlfcn.h>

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
    report_note(diagnostics, (struct span){0},
                "name its file with 'hooks: FILE' in a contract or with --hooks FILE, or judge by the schema "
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

static const struct tenon_definition *load_compiled(struct diagnostics *diagnostics, const char *hooks,
                                                    struct judge *judge)
{
    const struct entry *entry = judge->entry;

    judge->library = load_plugin(diagnostics, entry, hooks);
    if (!judge->library)
        return NULL;

    const struct tenon_definition *definition =
        dlsym(judge->library, arena_printf(entry->arena, "%s_definition", entry->name));

    if (!definition) {
        report_error(diagnostics, (struct span){0}, "cannot-load", "$CC hid the parser's symbols: %s",
                     dlerror());
        close_judge(judge);
    }
    return definition;
}

bool open_judge(struct diagnostics *diagnostics, const struct entry *entry,
                const struct judge_options *options, struct judge *judge)
{
    const char *hooks;

    *judge = (struct judge){.entry = entry, .schema_only = options->schema_only};
    if (!choose_hooks(diagnostics, options, judge, &hooks))
        return false;

    const struct tenon_definition *whole =
        hooks || options->compiled ? load_compiled(diagnostics, hooks, judge) : entry->parser;

    if (!whole)
        return false;

    struct tenon_definition *definition = arena_copy(entry->arena, whole, sizeof *whole);

    if (!hooks)
        definition->check = NULL;
    if (options->schema_only)
        definition->rules = NULL;
    judge->definition = definition;
    entry->arena->limit = 0; /* payloads and records have limits of their own */
    return true;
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

#include "driver/judge.h"

#include <dlfcn.h>

#include "driver/plugin.h"
#include "model/rules.h"

static bool check_hooks_can_run(struct diagnostics *diagnostics, const struct model *model,
                                const struct judge_options *options)
{
    if (options->hooks || options->schema_only || !model->rules || model->rules->hooks.count == 0)
        return true;
    report_error(diagnostics, model->rules->hooks.items[0]->at, "hooks-needed",
                 "this definition declares the hook %s, and no verdict holds without it",
                 model->rules->hooks.items[0]->c_name);
    report_note(
        diagnostics, (struct span){0},
        "give the file that defines it with --hooks FILE, or judge by the schema alone with --schema-only");
    return false;
}

static const struct tenon_definition *load_compiled(struct diagnostics *diagnostics, const char *hooks,
                                                    struct judge *judge)
{
    const struct model *model = judge->compilation->model;

    judge->library = load_plugin(diagnostics, model, hooks);
    if (!judge->library)
        return NULL;

    const struct tenon_definition *definition =
        dlsym(judge->library, arena_printf(model->arena, "%s_definition", model->name));

    if (!definition) {
        report_error(diagnostics, (struct span){0}, "cannot-load", "$CC hid the parser's symbols: %s",
                     dlerror());
        close_judge(judge);
    }
    return definition;
}

bool open_judge(struct diagnostics *diagnostics, const struct compilation *compilation,
                const struct judge_options *options, struct judge *judge)
{
    const struct model *model = compilation->model;
    const char *hooks = options->schema_only ? NULL : options->hooks;

    *judge = (struct judge){.compilation = compilation, .schema_only = options->schema_only};
    if (!check_hooks_can_run(diagnostics, model, options))
        return false;

    const struct tenon_definition *whole =
        hooks || options->compiled ? load_compiled(diagnostics, hooks, judge) : model->parser;

    if (!whole)
        return false;

    struct tenon_definition *definition = arena_copy(model->arena, whole, sizeof *whole);

    if (!hooks)
        definition->check = NULL;
    if (options->schema_only)
        definition->rules = NULL;
    judge->definition = definition;
    model->arena->limit = 0; /* payloads and records have limits of their own */
    return true;
}

const struct tenon_protocol *judge_protocol(struct diagnostics *diagnostics, const struct judge *judge,
                                            enum tenon_route wanted)
{
    struct tenon_protocol *protocol = compile_protocol(diagnostics, judge->compilation, wanted);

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

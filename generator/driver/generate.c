#include "driver/generate.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "driver/artifacts.h"
#include "driver/hooks_file.h"
#include "driver/output.h"
#include "emit/c/hooks.h"
#include "support/file.h"
#include "support/path.h"

enum {
    LARGEST_FILE = 1 << 30 /* that is read back */
};

struct plan {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct definition *head;
    const struct model *model;
    const struct generate_options *options;
    const char *hooks;
    const char *manifest;
    const struct node *old_manifest; /* NULL if nothing of this name was generated here before */
    bool is_changed;                 /* there is an old manifest, and the new one differs */
    LIST(struct output_file) files;
    LIST(const char *) obsolete;
};

static const struct span nowhere;

static const char *in_folder(const struct plan *plan, const char *name)
{
    return path_in(plan->arena, plan->options->folder, name);
}

/* NULL if there is none to read. */
static const struct source *existing_file(const struct plan *plan, const char *path)
{
    struct diagnostics ignored = {.arena = plan->arena};

    if (!is_regular_file(path))
        return NULL;
    return read_file(&ignored, path, (struct read_options){.limit = LARGEST_FILE, .raw = true});
}

const char *hooks_path(struct arena *arena, const struct definition *definition, const char *name,
                       const struct generate_options *options)
{
    if (options->hooks)
        return options->hooks;
    return definition->hooks ? definition->hooks
                             : path_in(arena, options->folder, arena_printf(arena, "%s_hooks.c", name));
}

static void plan_files(struct plan *plan, const artifact_list *artifacts)
{
    for (size_t i = 0; i < artifacts->count; i++)
        LIST_PUSH(
            plan->arena, plan->files,
            (struct output_file){in_folder(plan, artifacts->items[i].name), artifacts->items[i].text, false});
    plan->manifest = in_folder(plan, artifacts->items[artifacts->count - 1].name);
    plan->old_manifest = read_manifest(plan->arena, plan->manifest);
    plan->is_changed =
        plan->old_manifest && !file_holds(plan->manifest, artifacts->items[artifacts->count - 1].text);
    plan->hooks = hooks_path(plan->arena, plan->head, plan->model->name, plan->options);

    const struct source *hooks = existing_file(plan, plan->hooks);
    bool is_users = !hooks || !are_untouched_stubs(plan->model, hooks->text.data);

    LIST_PUSH(plan->arena, plan->files,
              (struct output_file){plan->hooks, render_hooks(plan->model), is_users});
}

static bool plan_depfile(struct plan *plan)
{
    struct output_file depfile = {.path = plan->options->depfile};

    if (!depfile.path || plan->options->check)
        return true;
    if (!render_depfile(plan->diagnostics, plan->head, plan->files.items[0].path, plan->files.items[1].path,
                        &depfile.text))
        return false;
    LIST_PUSH(plan->arena, plan->files, depfile);
    return true;
}

static bool is_part_of_definition(const struct plan *plan, const char *path)
{
    const struct definition *definition = plan->head;

    for (size_t i = 0; i < definition->sources.count; i++)
        if (is_same_file(path, definition->sources.items[i]->path))
            return true;
    return false;
}

static bool is_planned(const struct plan *plan, const char *path)
{
    for (size_t i = 0; i < plan->files.count; i++)
        if (strcmp(plan->files.items[i].path, path) == 0)
            return true;
    return false;
}

/* Only files that gen wrote are removed. */
static void consider_leftover(struct plan *plan, const char *name)
{
    const char *path = in_folder(plan, name);
    const struct source *file = is_planned(plan, path) ? NULL : existing_file(plan, path);

    if (file && manifest_lists(plan->arena, plan->old_manifest, name, file->text) &&
        !is_part_of_definition(plan, path))
        LIST_PUSH(plan->arena, plan->obsolete, path);
    else if (file)
        report_warning(plan->diagnostics, nowhere, "leftover-file",
                       "'%s' is not generated any more, and is kept because tenon did not write it as it is",
                       path);
}

/* The schema of a route or an entry that was dropped would be sent by mistake. */
static void find_obsolete_files(struct plan *plan)
{
    static const char *const suffixes[] = {"schema.json", "gbnf", "schemas.json", "dialects.json"};

    if (!plan->old_manifest)
        return;
    for (int route = TENON_ROUTE_NONE + 1; route < TENON_ROUTE_COUNT; route++)
        consider_leftover(plan, route_file_name(plan->model, (enum tenon_route)route));
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        consider_leftover(plan, arena_printf(plan->arena, "%s.%s", plan->model->name, suffixes[i]));
}

/* Whether writing the file would lose nothing but what gen wrote there under this name. */
static bool is_replaceable(const struct plan *plan, const struct output_file *file)
{
    if (file->path == plan->hooks || !is_regular_file(file->path) || file_holds(file->path, file->text))
        return true;

    const struct source *old = existing_file(plan, file->path);

    if (!old || old->text.size == 0)
        return old != NULL;
    if (strcmp(file->path, plan->manifest) == 0)
        return plan->old_manifest != NULL;
    if (file->path == plan->options->depfile)
        return is_depfile_of(plan->arena, old->text.data, plan->model->name);
    return is_generated_c(plan->model, old->text) ||
           manifest_lists(plan->arena, plan->old_manifest, strrchr(file->path, '/') + 1, old->text);
}

/* Why the file can never be written, or NULL. */
static const char *find_clash(const struct plan *plan, size_t index)
{
    const char *path = plan->files.items[index].path;

    if (is_folder(path))
        return "a folder";
    if (is_part_of_definition(plan, path))
        return "part of the definition";
    for (size_t i = 0; i < index; i++)
        if (is_same_file(path, plan->files.items[i].path))
            return "wanted for two of the outputs";
    return NULL;
}

static bool check_paths(const struct plan *plan)
{
    for (size_t i = 0; i < plan->files.count; i++) {
        const char *clash = find_clash(plan, i);

        if (clash) {
            report_error(plan->diagnostics, nowhere, "would-overwrite", "'%s' is %s, so nothing was written",
                         plan->files.items[i].path, clash);
            report_note(plan->diagnostics, nowhere, "choose other paths, or another name with --name");
            return false;
        }
    }
    return true;
}

static bool check_nothing_is_lost(const struct plan *plan)
{
    size_t errors_before = plan->diagnostics->error_count;
    const char *other = plan->is_changed
                            ? other_definition(plan->model, plan->head, plan->old_manifest, plan->manifest)
                            : NULL;

    if (other)
        report_error(plan->diagnostics, nowhere, "would-overwrite",
                     "'%s' and the files beside it were generated from another definition, '%s'",
                     plan->files.items[0].path, other);
    for (size_t i = 0; !other && i < plan->files.count; i++)
        if (!is_replaceable(plan, &plan->files.items[i]))
            report_error(plan->diagnostics, nowhere, "would-overwrite",
                         "'%s' is a file that tenon did not write for this definition, or was edited since",
                         plan->files.items[i].path);
    if (plan->diagnostics->error_count == errors_before)
        return true;
    report_note(
        plan->diagnostics, nowhere,
        "nothing was written; choose other paths, another name with --name, or overwrite with --force");
    return false;
}

static bool may_write(const struct plan *plan)
{
    return check_paths(plan) && (plan->options->force || check_nothing_is_lost(plan));
}

static enum generate_result compare_files(const struct plan *plan)
{
    size_t errors_before = plan->diagnostics->error_count;

    for (size_t i = 0; i < plan->files.count; i++) {
        const struct output_file *file = &plan->files.items[i];

        if (access(file->path, F_OK) != 0)
            report_error(plan->diagnostics, nowhere, "stale", "'%s' is missing", file->path);
        else if (!file->only_if_absent && !file_holds(file->path, file->text))
            report_error(plan->diagnostics, nowhere, "stale", "'%s' is stale", file->path);
    }
    for (size_t i = 0; i < plan->obsolete.count; i++)
        report_error(plan->diagnostics, nowhere, "stale", "'%s' is not generated any more",
                     plan->obsolete.items[i]);
    if (plan->diagnostics->error_count == errors_before)
        return GENERATE_DONE;
    report_note(plan->diagnostics, nowhere, "run the same command without --check");
    return GENERATE_STALE;
}

static enum generate_result write_files(const struct plan *plan)
{
    if (!replace_files(plan->diagnostics, plan->files.items, plan->files.count))
        return GENERATE_FAILED;
    if (!is_several_files(plan->head))
        mark_source(plan->arena, plan->manifest, plan->head->sources.items[0]->path);
    for (size_t i = 0; i < plan->obsolete.count; i++) {
        if (unlink(plan->obsolete.items[i]) != 0 && errno != ENOENT) {
            report_error(plan->diagnostics, nowhere, "unwritable-file", "cannot remove '%s': %s",
                         plan->obsolete.items[i], strerror(errno));
            return GENERATE_FAILED;
        }
    }
    return GENERATE_DONE;
}

enum generate_result generate(struct diagnostics *diagnostics, const struct definition *head,
                              const struct model *model, const struct generate_options *options, FILE *stubs)
{
    struct plan plan = {
        .arena = model->arena, .diagnostics = diagnostics, .head = head, .model = model, .options = options};
    struct product product = {head, model, route_module(diagnostics, model, options->routes), options->small};

    if (!product.routings)
        return GENERATE_FAILED;
    if (has_pieces(&product))
        report_note(
            diagnostics, nowhere,
            "the entries' schemas are too large to spell out, so they are only in %s_routes.c, in pieces; "
            "'tenon gen DEF#KEY' writes the files of one",
            model->name);

    artifact_list artifacts = render_artifacts(&product);

    plan_files(&plan, &artifacts);
    if (!plan_depfile(&plan) || (!options->check && !may_write(&plan)))
        return GENERATE_FAILED;
    find_obsolete_files(&plan);

    enum generate_result result = options->check ? compare_files(&plan) : write_files(&plan);
    const struct source *hooks = result == GENERATE_FAILED ? NULL : existing_file(&plan, plan.hooks);

    if (hooks)
        print_missing_hooks(diagnostics, model, hooks, stubs);
    return result;
}

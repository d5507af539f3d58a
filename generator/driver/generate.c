#include "driver/generate.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "driver/artifacts.h"
#include "driver/depfile.h"
#include "driver/ownership.h"
#include "driver/source_mark.h"
#include "emit/c/files.h"
#include "emit/c/hooks.h"
#include "support/file.h"
#include "support/path.h"

enum {
    LARGEST_FILE = 1 << 30 /* that is read back */
};

struct plan {
    struct arena *arena;
    struct diagnostics *diagnostics;
    const struct entry *entry;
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
    plan->manifest = plan->files.items[artifacts->count - 1].path;
    plan->old_manifest = read_manifest(plan->arena, plan->manifest);
    plan->is_changed =
        plan->old_manifest && !file_holds(plan->manifest, artifacts->items[artifacts->count - 1].text);
    plan->hooks = hooks_path(plan->arena, plan->entry->definition, plan->entry->name, plan->options);
    LIST_PUSH(plan->arena, plan->files,
              (struct output_file){plan->hooks, render_hooks(plan->entry->model), true});
}

static bool plan_depfile(struct plan *plan)
{
    struct output_file depfile = {.path = plan->options->depfile};

    if (!depfile.path || plan->options->check)
        return true;
    if (!render_depfile(plan->diagnostics, plan->entry->definition, plan->files.items[0].path,
                        plan->files.items[1].path, &depfile.text))
        return false;
    LIST_PUSH(plan->arena, plan->files, depfile);
    return true;
}

static bool is_part_of_definition(const struct plan *plan, const char *path)
{
    const struct definition *definition = plan->entry->definition;

    for (size_t i = 0; i < definition->sources.count; i++)
        if (is_same_file(path, definition->sources.items[i]->path))
            return true;
    return false;
}

/* A dropped route's schema would be sent by mistake. Only files that gen wrote are removed. */
static void find_obsolete_routes(struct plan *plan, const struct tenon_protocol *protocol)
{
    route_set written = 0;

    for (size_t i = 0; i < protocol->dialect_count; i++)
        written |= ROUTE_BIT(protocol->dialects[i].route);
    for (int route = TENON_ROUTE_NONE + 1; plan->old_manifest && route < TENON_ROUTE_COUNT; route++) {
        const char *name = route_file_name(plan->entry, (enum tenon_route)route);
        const struct source *file =
            written & ROUTE_BIT(route) ? NULL : existing_file(plan, in_folder(plan, name));

        if (file && manifest_lists(plan->arena, plan->old_manifest, name, file->text) &&
            !is_part_of_definition(plan, file->path))
            LIST_PUSH(plan->arena, plan->obsolete, file->path);
        else if (file)
            report_warning(
                plan->diagnostics, nowhere, "leftover-file",
                "'%s' is not generated any more, and is kept because tenon did not write it as it is",
                file->path);
    }
}

/* Whether writing the file would lose nothing but what gen wrote there under this name. */
static bool is_replaceable(const struct plan *plan, const struct output_file *file)
{
    if (!is_regular_file(file->path) || file_holds(file->path, file->text))
        return true;

    const struct source *old = existing_file(plan, file->path);

    if (!old || old->text.size == 0)
        return old != NULL;
    if (file->path == plan->manifest)
        return plan->old_manifest != NULL;
    if (file->path == plan->options->depfile)
        return is_depfile_of(plan->arena, old->text.data, plan->entry->name);
    return is_generated_c(plan->entry, old->text) ||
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
    const char *other =
        plan->is_changed ? other_definition(plan->entry, plan->old_manifest, plan->manifest) : NULL;

    if (other)
        report_error(plan->diagnostics, nowhere, "would-overwrite",
                     "'%s' and the files beside it were generated from another definition, '%s'",
                     plan->files.items[0].path, other);
    for (size_t i = 0; !other && i < plan->files.count; i++)
        if (!plan->files.items[i].only_if_absent && !is_replaceable(plan, &plan->files.items[i]))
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
    mark_source(plan->arena, plan->manifest, plan->entry->definition->sources.items[0]->path);
    for (size_t i = 0; i < plan->obsolete.count; i++) {
        if (unlink(plan->obsolete.items[i]) != 0 && errno != ENOENT) {
            report_error(plan->diagnostics, nowhere, "unwritable-file", "cannot remove '%s': %s",
                         plan->obsolete.items[i], strerror(errno));
            return GENERATE_FAILED;
        }
    }
    return GENERATE_DONE;
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = strstr(text, name); at; at = strstr(at + 1, name))
        if ((at == text || !is_word_character(at[-1])) && !is_word_character(at[strlen(name)]))
            return true;
    return false;
}

static void print_missing_hooks(const struct plan *plan, FILE *stream)
{
    const struct rule_set *rules = plan->entry->rules;
    const struct source *file = rules ? existing_file(plan, plan->hooks) : NULL;

    for (size_t i = 0; file && i < rules->hooks.count; i++) {
        const struct hook *hook = rules->hooks.items[i];
        struct writer w = writer_new(plan->arena);

        if (mentions(file->text.data, hook->c_name))
            continue;
        report_warning(plan->diagnostics, hook->uses.items[0].at, "missing-hook",
                       "'%s' does not define %s, so nothing will link; its stub is on standard output",
                       plan->hooks, hook->c_name);
        emit_hook_stub(&w, hook);
        fprintf(stream, "\n%s", w.text.data);
    }
}

static void note_skipped_routes(const struct plan *plan, const struct routing *routing)
{
    struct text names = text_new(plan->arena);

    for (size_t i = 0; i < routing->dialects.count; i++)
        if (!routing->dialects.items[i]->schema)
            text_printf(&names, "%s%s", names.size ? ", " : "",
                        tenon_route_name(routing->dialects.items[i]->route));
    if (names.size)
        report_note(plan->diagnostics, nowhere,
                    "left out, as they cannot carry this schema: %s; 'tenon lint --route' says why",
                    names.data);
}

enum generate_result generate(struct diagnostics *diagnostics, const struct entry *entry,
                              const struct generate_options *options, FILE *stubs)
{
    struct plan plan = {
        .arena = entry->arena, .diagnostics = diagnostics, .entry = entry, .options = options};
    route_set named = options->routes ? options->routes : routes_of_definition(entry->definition);
    const struct routing *routing = route_model(diagnostics, entry, named, named ? 0 : EVERY_ROUTE);

    if (!routing)
        return GENERATE_FAILED;

    artifact_list artifacts = render_artifacts(entry, routing, options->small);

    note_skipped_routes(&plan, routing);
    for (size_t i = 0; named && i < routing->dialects.count; i++)
        report_obstacles(diagnostics, routing->dialects.items[i], SEVERITY_WARNING);
    plan_files(&plan, &artifacts);
    if (!plan_depfile(&plan) || (!options->check && !may_write(&plan)))
        return GENERATE_FAILED;
    find_obsolete_routes(&plan, routing->protocol);

    enum generate_result result = options->check ? compare_files(&plan) : write_files(&plan);

    if (result != GENERATE_FAILED)
        print_missing_hooks(&plan, stubs);
    return result;
}

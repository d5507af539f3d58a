/*
 * Replaces a set of files. All memory is taken first and signals wait, so that the only way out of the
 * writing is through the code that cleans up after it.
 */
#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct replacement {
    const struct output_file *file;
    const char *target; /* past any symbolic link */
    char *temporary;    /* NULL for a device or a pipe, which is written directly */
    mode_t mode;
    bool is_staged;
};

struct plan {
    struct arena *arena;
    LIST(struct replacement) replacements;
    LIST(const char *) new_folders; /* outer ones first */
    size_t folders_made;
    const char *failed_path;
    bool syncs;
};

bool file_holds(const char *path, struct tenon_string text)
{
    struct stat status;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || (uint64_t)status.st_size != text.size)
        return false;

    FILE *stream = fopen(path, "rb");
    char block[16 * 1024];
    size_t compared = 0, count;

    if (!stream)
        return false;
    while ((count = fread(block, 1, sizeof block, stream)) > 0 && count <= text.size - compared &&
           memcmp(block, text.data + compared, count) == 0)
        compared += count;
    fclose(stream);
    return compared == text.size;
}

static void plan_folders(struct plan *plan, const char *path)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_copy(plan->arena, path, (size_t)(slash - path));

        if (slash != path && access(folder, F_OK) != 0)
            LIST_PUSH(plan->arena, plan->new_folders, folder);
    }
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);

    umask(mask);
    return 0666 & ~mask;
}

static void plan_file(struct plan *plan, const struct output_file *file)
{
    struct stat status;
    bool exists = stat(file->path, &status) == 0;

    if (exists && (file->only_if_absent || file_holds(file->path, file->text)))
        return;

    char *real = realpath(file->path, NULL);
    struct replacement replacement = {file, arena_printf(plan->arena, "%s", real ? real : file->path), NULL,
                                      exists ? status.st_mode & 0777 : new_file_mode(), false};
    const char *slash = strrchr(replacement.target, '/');
    int folder_size = slash ? (int)(slash - replacement.target) + 1 : 0;

    free(real);
    if (!exists || S_ISREG(status.st_mode))
        replacement.temporary =
            arena_printf(plan->arena, "%.*s.tenon-XXXXXX", folder_size, replacement.target);
    plan_folders(plan, file->path);
    LIST_PUSH(plan->arena, plan->replacements, replacement);
}

/* These return 0 or an errno. */
static int write_and_close(int descriptor, struct tenon_string text, bool syncs)
{
    int error = 0;

    for (size_t written = 0; written < text.size && !error;) {
        ssize_t count = write(descriptor, text.data + written, text.size - written);

        if (count >= 0)
            written += (size_t)count;
        else if (errno != EINTR)
            error = errno;
    }
    if (!error && syncs && fsync(descriptor) != 0)
        error = errno;
    return close(descriptor) != 0 && !error ? errno : error;
}

static int stage(struct replacement *replacement, bool syncs)
{
    int descriptor = replacement->temporary ? mkstemp(replacement->temporary)
                                            : open(replacement->target, O_WRONLY | O_NONBLOCK);

    if (descriptor < 0)
        return errno;
    replacement->is_staged = replacement->temporary != NULL;
    if (replacement->is_staged)
        fchmod(descriptor, replacement->mode); /* some file systems have no modes */
    else
        fcntl(descriptor, F_SETFL, 0);
    return write_and_close(descriptor, replacement->file->text, syncs && replacement->is_staged);
}

static int carry_out(struct plan *plan)
{
    for (; plan->folders_made < plan->new_folders.count; plan->folders_made++) {
        plan->failed_path = plan->new_folders.items[plan->folders_made];
        if (mkdir(plan->failed_path, 0777) != 0 && errno != EEXIST)
            return errno;
    }
    for (size_t i = 0; i < plan->replacements.count; i++) {
        int error = stage(&plan->replacements.items[i], plan->syncs);

        plan->failed_path = plan->replacements.items[i].file->path;
        if (error)
            return error;
    }
    for (size_t i = 0; i < plan->replacements.count; i++) {
        struct replacement *replacement = &plan->replacements.items[i];

        plan->failed_path = replacement->file->path;
        if (replacement->is_staged && rename(replacement->temporary, replacement->target) != 0)
            return errno;
        replacement->is_staged = false;
    }
    return 0;
}

int make_folders_for(struct arena *arena, const char *path)
{
    struct plan plan = {.arena = arena};

    plan_folders(&plan, path);
    return carry_out(&plan);
}

static void clean_up(struct plan *plan)
{
    for (size_t i = 0; i < plan->replacements.count; i++)
        if (plan->replacements.items[i].is_staged)
            unlink(plan->replacements.items[i].temporary);
    while (plan->folders_made > 0)
        rmdir(plan->new_folders.items[--plan->folders_made]);
}

static bool replace(struct diagnostics *diagnostics, const struct output_file *files, size_t count,
                    bool syncs)
{
    struct plan plan = {.arena = diagnostics->arena, .syncs = syncs};
    sigset_t all, before;

    for (size_t i = 0; i < count; i++)
        plan_file(&plan, &files[i]);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);

    int error = carry_out(&plan);

    if (error)
        clean_up(&plan);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (error)
        report_error(diagnostics, (struct span){0}, "unwritable-file", "cannot write '%s': %s",
                     plan.failed_path, strerror(error));
    return !error;
}

bool replace_files(struct diagnostics *diagnostics, const struct output_file *files, size_t count)
{
    return replace(diagnostics, files, count, false);
}

bool replace_file_durably(struct diagnostics *diagnostics, const char *path, struct tenon_string text)
{
    return replace(diagnostics, &(struct output_file){.path = path, .text = text}, 1, true);
}

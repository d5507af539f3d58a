#include "driver/joined_runtime.h"

#include <string.h>

#include "support/path.h"

/* In the first lines of both files, in every release. */
#define BANNER "The core runtime of tenon, joined from its sources."

enum {
    BANNER_WITHIN_BYTES = 1024
};

/* The build makes these with packaging/join-runtime.sh. */
static const unsigned char header[] = {
#include "joined/tenon.h.inc"
};

static const unsigned char source[] = {
#include "joined/tenon.c.inc"
};

void list_runtime_files(struct arena *arena, const char *folder, struct output_file files[RUNTIME_FILE_COUNT])
{
    files[0] =
        (struct output_file){path_in(arena, folder, "tenon.h"), {(const char *)header, sizeof header}, false};
    files[1] =
        (struct output_file){path_in(arena, folder, "tenon.c"), {(const char *)source, sizeof source}, false};
}

static bool may_replace(struct diagnostics *diagnostics, const char *path)
{
    if (!is_regular_file(path))
        return true;

    const struct source *old = read_file(
        diagnostics, path, (struct read_options){.limit = BANNER_WITHIN_BYTES, .raw = true, .cuts = true});

    if (old && (old->text.size == 0 || strstr(old->text.data, BANNER)))
        return true;
    if (old)
        report_error(diagnostics, (struct span){0}, "would-overwrite",
                     "'%s' is a file that 'tenon runtime' did not write; move it, or choose another folder",
                     path);
    return false;
}

bool write_runtime(struct diagnostics *diagnostics, const char *folder)
{
    struct output_file files[RUNTIME_FILE_COUNT];

    list_runtime_files(diagnostics->arena, folder, files);
    for (size_t i = 0; i < RUNTIME_FILE_COUNT; i++)
        if (!may_replace(diagnostics, files[i].path))
            return false;
    return replace_files(diagnostics, files, RUNTIME_FILE_COUNT);
}

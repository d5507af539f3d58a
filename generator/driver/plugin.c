#include "driver/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/joined_runtime.h"
#include "emit/files.h"
#include "support/path.h"

extern char **environ;

enum {
    HEADER = RUNTIME_FILE_COUNT,
    SOURCE,
    STUBS,
    FILE_COUNT
};

struct workshop {
    const char *folder, *library;
    struct output_file files[FILE_COUNT];
};

static const struct span nowhere;

/* The shell splits $CC into words, as make would. Paths reach it only as arguments, never as code. */
static const char compile_script[] = "set -f; exec ${CC:-cc} \"$@\" </dev/null >&2";

/* The library calls its own functions before this program's, and finds the core only when it is loaded. */
#ifdef __APPLE__
static const char binding[] = "-Wl,-undefined,dynamic_lookup";
#else
static const char binding[] = "-Wl,-Bsymbolic";
#endif

static bool run(const char *const *arguments)
{
    pid_t child;
    int status;

    if (posix_spawn(&child, arguments[0], NULL, NULL, (char *const *)arguments, environ) != 0)
        return false;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            return false;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

/*
 * The fresh header goes first, so that its guard keeps out a stale copy that lies beside the hooks. The core
 * is this program's own, which plugin.exports offers.
 */
static bool build(struct diagnostics *diagnostics, const struct workshop *shop, const char *hooks)
{
    const char *user_file = !hooks            ? shop->files[STUBS].path
                            : hooks[0] == '/' ? hooks
                                              : path_in(diagnostics->arena, ".", hooks);
    const char *const arguments[] = {"/bin/sh",
                                     "-c",
                                     compile_script,
                                     "tenon",
                                     "-shared",
                                     "-fPIC",
                                     binding,
                                     "-I",
                                     shop->folder,
                                     "-D",
                                     FIRST_HEADER_WINS,
                                     "-include",
                                     shop->files[HEADER].path,
                                     "-o",
                                     shop->library,
                                     user_file,
                                     shop->files[SOURCE].path,
                                     "-lm",
                                     NULL};

    if (run(arguments))
        return true;
    report_error(diagnostics, nowhere, "cannot-compile", "cannot compile %s",
                 hooks ? arena_printf(diagnostics->arena, "'%s'", hooks) : "the generated parser");
    report_note(diagnostics, nowhere,
                "see the compiler's messages above; $CC names the compiler, and may add flags");
    return false;
}

static void *load(struct diagnostics *diagnostics, const struct workshop *shop)
{
    void *library = dlopen(shop->library, RTLD_NOW | RTLD_LOCAL);

    if (!library) {
        report_error(diagnostics, nowhere, "cannot-load", "cannot load the compiled hooks: %s", dlerror());
        report_note(
            diagnostics, nowhere,
            "if a hook is undefined, 'tenon gen --hooks FILE' prints its stub, and --name sets its prefix; "
            "otherwise $TMPDIR must allow execution");
    }
    return library;
}

static struct workshop furnish(const struct model *model, const char *folder)
{
    struct arena *arena = model->arena;
    struct workshop shop = {.folder = folder, .library = path_in(arena, folder, "parser.so")};
    const char *stem = path_in(arena, folder, model->name);

    list_runtime_files(arena, folder, shop.files);
    shop.files[HEADER] = (struct output_file){arena_printf(arena, "%s.h", stem), render_header(model), false};
    shop.files[SOURCE] =
        (struct output_file){arena_printf(arena, "%s.c", stem), render_source(model, false), false};
    shop.files[STUBS] =
        (struct output_file){arena_printf(arena, "%s_hooks.c", stem), render_hooks(model), false};
    return shop;
}

static void clear_away(const struct workshop *shop)
{
    for (size_t i = 0; i < FILE_COUNT; i++)
        unlink(shop->files[i].path);
    unlink(shop->library);
    rmdir(shop->folder);
}

void *load_plugin(struct diagnostics *diagnostics, const struct model *model, const char *hooks)
{
    const char *parent = getenv("TMPDIR");
    char *folder = arena_printf(model->arena, "%s/tenon-XXXXXX", parent && parent[0] ? parent : "/tmp");

    if (hooks && access(hooks, R_OK) != 0) {
        report_error(diagnostics, nowhere, "unreadable-file", "cannot read '%s': %s", hooks, strerror(errno));
        return NULL;
    }
    if (!mkdtemp(folder)) {
        report_error(diagnostics, nowhere, "unwritable-file", "cannot make the folder '%s': %s; set $TMPDIR",
                     folder, strerror(errno));
        return NULL;
    }

    struct workshop shop = furnish(model, folder);
    bool is_built = replace_files(diagnostics, shop.files, FILE_COUNT) && build(diagnostics, &shop, hooks);
    void *library = is_built ? load(diagnostics, &shop) : NULL;

    clear_away(&shop);
    return library;
}

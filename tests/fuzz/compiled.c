#include "compiled.h"

#include <dlfcn.h>
#include <stdlib.h>

#include "emit/files.h"
#include "fuzz.h"

#define STRICT "-Wall -Wextra -pedantic -Wshadow -Wconversion -Werror -Iruntime/include"

static void write_file(const char *path, struct tenon_string text)
{
    FILE *file = fopen(path, "wb");

    REQUIRE(file && fwrite(text.data, 1, text.size, file) == text.size && fclose(file) == 0);
}

const struct tenon_definition *load_compiled(const struct entry *entry, const artifact_list *artifacts,
                                             const char *folder, void **library)
{
    struct arena *arena = entry->arena;
    const char *name = entry->name, *whole = arena_printf(arena, "%s/whole.c", folder);
    const char *shared = arena_printf(arena, "%s/whole.so", folder);

    for (size_t i = 0; i < artifacts->count; i++)
        write_file(arena_printf(arena, "%s/%s", folder, artifacts->items[i].name), artifacts->items[i].text);
    write_file(arena_printf(arena, "%s/%s_hooks.c", folder, name), render_hooks(entry->model));
    write_file(whole, string_of(arena_printf(
                          arena, "#include \"%s.c\"\n#include \"%s_hooks.c\"\n#include \"%s_routes.c\"\n",
                          name, name, name)));
    REQUIRE(system(arena_printf(arena, "gcc -std=c99 " STRICT " -fPIC -shared '%s' -o '%s'", whole,
                                shared)) == 0);
    REQUIRE(system(arena_printf(arena, "clang++ -x c++ " STRICT " -fsyntax-only '%s'", whole)) == 0);
    *library = dlopen(shared, RTLD_NOW);
    if (!*library)
        broken_promise(__FILE__, __LINE__, "the parser links", dlerror(), "");
    return dlsym(*library, arena_printf(arena, "%s_definition", name));
}

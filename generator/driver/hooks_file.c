#include "driver/hooks_file.h"

#include <ctype.h>
#include <string.h>

#include "emit/c/hooks.h"
#include "load/uri.h"
#include "support/file.h"
#include "support/path.h"

enum {
    LARGEST_HOOKS_FILE = 1 << 26
};

struct table index_identifiers(struct arena *arena, const char *source)
{
    struct table identifiers = {0};

    while (*source) {
        size_t size = 0;

        while (isalnum((unsigned char)source[size]) || source[size] == '_')
            size++;
        if (size)
            table_add(arena, &identifiers, source, size);
        source += size ? size : 1;
    }
    return identifiers;
}

struct hook_search {
    struct diagnostics *diagnostics;
    const char *path;
    struct table identifiers;
    struct writer stubs;
};

static bool report_if_missing(struct hook_search *search, const char *c_name, struct span at)
{
    if (table_get(&search->identifiers, c_name, strlen(c_name)))
        return false;
    report_warning(search->diagnostics, at, "missing-hook",
                   "'%s' does not define %s, so nothing will link; its stub is on standard output",
                   search->path, c_name);
    text_add_char(&search->stubs.text, '\n');
    return true;
}

void print_missing_hooks(struct diagnostics *diagnostics, const struct model *model,
                         const struct source *file, FILE *stream)
{
    struct hook_search search = {diagnostics, file->path, index_identifiers(model->arena, file->text.data),
                                 writer_new(model->arena)};

    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];

        if (entry->key &&
            report_if_missing(&search, arena_printf(model->arena, "%s_check", entry->name), (struct span){0}))
            emit_check_stub(&search.stubs, entry);
        for (size_t j = 0; entry->rules && j < entry->rules->hooks.count; j++) {
            const struct hook *hook = entry->rules->hooks.items[j];

            if (report_if_missing(&search, hook->c_name, hook->uses.items[0].at))
                emit_hook_stub(&search.stubs, hook);
        }
    }
    fputs(search.stubs.text.data, stream);
}

static const char *without_comments_or_space(struct arena *arena, const char *source)
{
    struct text code = text_new(arena);

    while (*source) {
        if (strncmp(source, "/*", 2) == 0) {
            const char *end = strstr(source + 2, "*/");

            source = end ? end + 2 : "";
        } else if (strncmp(source, "//", 2) == 0) {
            source += strcspn(source, "\r\n");
        } else if (isspace((unsigned char)*source)) {
            source++;
        } else {
            text_add_char(&code, *source++);
        }
    }
    return code.data;
}

/* Whether a function's body, after its brace, has only statements such as "(void)value;". */
static bool does_nothing(const char *body)
{
    static const char cast[] = "(void)";

    while (strncmp(body, cast, strlen(cast)) == 0) {
        body += strlen(cast);
        while (isalnum((unsigned char)*body) || *body == '_')
            body++;
        if (*body++ != ';')
            return false;
    }
    return *body == '}';
}

static bool defines_real_check(const struct entry *entry, const char *source)
{
    const char *code = without_comments_or_space(entry->arena, source),
               *opening = arena_printf(entry->arena, "%s_check(", entry->name);

    for (const char *at = strstr(code, opening); at; at = strstr(at + 1, opening)) {
        at += strcspn(at, "{;");
        if (!*at)
            return false;
        if (*at == '{' && !does_nothing(at + 1))
            return true;
    }
    return false;
}

static bool holds_real_check(const struct entry *entry, const char *path)
{
    struct diagnostics ignored = {.arena = entry->arena};

    if (!is_regular_file(path))
        return false;

    const struct source *file = read_file(&ignored, path, (struct read_options){.limit = LARGEST_HOOKS_FILE});

    return !file || defines_real_check(entry, file->text.data); /* what cannot be read may hold anything */
}

const char *find_unnamed_hooks(const struct entry *entry)
{
    const char *name = arena_printf(entry->arena, "%s_hooks.c", entry->name),
               *beside = path_beside(entry->arena, entry->definition->at.source->path, name);

    return holds_real_check(entry, beside) ? beside : holds_real_check(entry, name) ? name : NULL;
}

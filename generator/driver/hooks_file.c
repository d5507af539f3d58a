#include "driver/hooks_file.h"

#include <ctype.h>
#include <string.h>

#include "emit/c/hooks.h"
#include "load/uri.h"
#include "names/names.h"
#include "support/file.h"
#include "support/path.h"

enum {
    LARGEST_HOOKS_FILE = 1 << 26
};

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

const char *read_hooks_file(struct arena *arena, const char *path)
{
    struct diagnostics ignored = {.arena = arena};
    const struct source *file =
        is_regular_file(path) ? read_file(&ignored, path, (struct read_options){.limit = LARGEST_HOOKS_FILE})
                              : NULL;

    return file ? file->text.data : NULL;
}

static struct table index_identifiers(struct arena *arena, const char *source)
{
    struct table identifiers = {0};

    while (*source) {
        size_t size = 0;

        while (is_word_character(source[size]))
            size++;
        if (size)
            table_add(arena, &identifiers, source, size);
        source += size ? size : 1;
    }
    return identifiers;
}

const char *find_module_name(struct arena *arena, const char *source, const char *key)
{
    const char *words[KEY_WORD_COUNT];

    list_key_words(arena, key, words);
    for (size_t i = 0; i < KEY_WORD_COUNT; i++) {
        const char *ending = arena_printf(arena, "_%s_check", words[i]);

        for (const char *end = strstr(source, ending); end; end = strstr(end + 1, ending)) {
            const char *start = end;

            while (start > source && is_word_character(start[-1]))
                start--;

            const char *name = arena_copy(arena, start, (size_t)(end - start));

            if (name[0] && !is_word_character(end[strlen(ending)]) &&
                strstr(source, arena_printf(arena, "%s.h", name)))
                return name;
        }
    }
    return NULL;
}

static bool has_identifier(const struct table *identifiers, const char *name)
{
    return table_get(identifiers, name, strlen(name)) != NULL;
}

definition_list keep_checked(struct arena *arena, const struct module *module, const char *name,
                             const char *source)
{
    struct table identifiers = index_identifiers(arena, source);
    definition_list kept = {0};

    for (size_t i = 0; i < module->definitions.count; i++) {
        const char *key = module->definitions.items[i]->key, *words[KEY_WORD_COUNT];
        bool is_checked = !key && has_identifier(&identifiers, arena_printf(arena, "%s_check", name));

        if (key)
            list_key_words(arena, key, words);
        for (size_t j = 0; key && j < KEY_WORD_COUNT; j++)
            is_checked |= has_identifier(&identifiers, arena_printf(arena, "%s_%s_check", name, words[j]));
        if (is_checked)
            LIST_PUSH(arena, kept, module->definitions.items[i]);
    }
    return kept;
}

struct hook_search {
    struct diagnostics *diagnostics;
    const char *path;
    struct table identifiers;
    struct writer stubs;
};

static bool report_if_missing(struct hook_search *search, const char *c_name, struct span at)
{
    if (has_identifier(&search->identifiers, c_name))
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
        while (is_word_character(*body))
            body++;
        if (*body++ != ';')
            return false;
    }
    return *body == '}';
}

static bool defines_real_check(struct arena *arena, const char *source, const char *prefix)
{
    const char *code = without_comments_or_space(arena, source),
               *opening = arena_printf(arena, "%s_check(", prefix);

    for (const char *at = strstr(code, opening); at; at = strstr(at + 1, opening)) {
        at += strcspn(at, "{;");
        if (!*at)
            return false;
        if (*at == '{' && !does_nothing(at + 1))
            return true;
    }
    return false;
}

/* The prefix is that of the check, and the name that of its module. */
static const char *find_real_check(const struct entry *entry, const char *name, const char *prefix)
{
    struct arena *arena = entry->arena;
    const char *file = arena_printf(arena, "%s_hooks.c", name);
    const char *paths[] = {path_beside(arena, entry->definition->at.source->path, file), file};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const char *source = read_hooks_file(arena, paths[i]);

        /* What cannot be read may hold anything. */
        if (source ? defines_real_check(arena, source, prefix) : is_regular_file(paths[i]))
            return paths[i];
    }
    return NULL;
}

const char *find_unnamed_hooks(const struct entry *entry)
{
    const struct definition *holder = entry->key ? NULL : entry->definition->holder;
    const char *found = find_real_check(entry, entry->model->name, entry->name), *words[KEY_WORD_COUNT];

    if (found || !holder)
        return found;

    /* DEF#KEY is an entry of a module too, whose name is --name's or the document's. */
    const char *names[] = {entry->model->name, model_name_from(entry->arena, holder->name)};

    list_key_words(entry->arena, entry->definition->pointer, words);
    for (size_t i = 0; !found && i < COUNT_OF(names) * KEY_WORD_COUNT; i++) {
        const char *name = names[i / KEY_WORD_COUNT];

        found = find_real_check(entry, name,
                                arena_printf(entry->arena, "%s_%s", name, words[i % KEY_WORD_COUNT]));
    }
    return found;
}

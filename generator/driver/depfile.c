/* A rule for Make or Ninja that says which files the generated code was made from. */
#include "driver/output.h"

#include <string.h>

#include "support/file.h"

static const char *escaped(struct diagnostics *diagnostics, const char *path)
{
    struct text text = text_new(diagnostics->arena);

    if (strpbrk(path, "\n\r\t"))
        report_error(diagnostics, (struct span){0}, "bad-path",
                     "a depfile cannot hold the path '%s'; rename it without a line end or a tab", path);
    for (; *path; path++) {
        if (strchr(" #:", *path))
            text_add_char(&text, '\\');
        else if (*path == '$')
            text_add_char(&text, '$');
        text_add_char(&text, *path);
    }
    return text.data;
}

bool render_depfile(struct diagnostics *diagnostics, const struct definition *definition, const char *header,
                    const char *source, struct tenon_string *text)
{
    struct text rule = text_new(diagnostics->arena), empty_rules = text_new(diagnostics->arena);
    size_t errors_before = diagnostics->error_count;

    text_printf(&rule, "%s ", escaped(diagnostics, header));
    text_printf(&rule, "%s:", escaped(diagnostics, source));
    for (size_t i = 0; i < definition->sources.count; i++) {
        const char *path = definition->sources.items[i]->path;

        if (strcmp(path, file_label("-")) == 0)
            continue;
        path = escaped(diagnostics, path);
        text_printf(&rule, " \\\n  %s", path);
        /* As with the compiler's -MP: a file that is no longer referred to can be deleted. */
        if (i > 0)
            text_printf(&empty_rules, "\n%s:\n", path);
    }
    text_printf(&rule, "\n%s", empty_rules.data);
    *text = text_string(&rule);
    return diagnostics->error_count == errors_before;
}

bool is_depfile_of(struct arena *arena, const char *text, const char *name)
{
    const char *line = arena_copy(arena, text, strcspn(text, "\r\n"));
    const char *source = arena_printf(arena, "/%s.c:", name), *end = strstr(line, source);

    if (!end || !strstr(line, arena_printf(arena, "/%s.h ", name)))
        return false;
    end += strlen(source);
    return !end[0] || strcmp(end, " \\") == 0;
}

#include "support/texts.h"

#include <string.h>

#include "support/file.h"
#include "support/test.h"

const char *text_of_file(struct arena *arena, const char *path)
{
    struct diagnostics diagnostics = {.arena = arena};
    const struct source *file =
        read_file(&diagnostics, path, (struct read_options){.limit = INT32_MAX, .raw = true});

    if (!file)
        fail_msg("cannot read %s", path);
    return file ? file->text.data : "";
}

const char *json_of(struct arena *arena, const char *text)
{
    char *json = arena_copy(arena, text, strlen(text));

    for (char *c = json; (c = strchr(c, '\''));)
        *c = '"';
    return json;
}

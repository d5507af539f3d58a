/* Whose the files in an output folder are: this definition's, another's, or the user's. */
#include "driver/output.h"

#include <string.h>

#include "emit/files.h"
#include "load/document/document.h"
#include "support/digest.h"
#include "support/file.h"
#include "support/path.h"

static const char *text_at(const struct node *object, const char *key)
{
    const struct node *value = node_get(object, key);

    return value && value->kind == NODE_STRING ? value->text.data : NULL;
}

const struct node *read_manifest(struct arena *arena, const char *path)
{
    struct diagnostics ignored = {.arena = arena};
    const struct node *manifest =
        is_regular_file(path) ? read_document(&ignored, path, (struct span){0}) : NULL;

    return text_at(manifest, "generator_release") && text_at(manifest, "name") &&
                   text_at(manifest, "contract_id")
               ? manifest
               : NULL;
}

/* A checkout may have turned LF into CRLF. No artifact holds a CR of its own. */
static struct tenon_string without_returns(struct arena *arena, struct tenon_string text)
{
    struct text kept = text_new(arena);

    if (!memchr(text.data, '\r', text.size))
        return text;
    for (size_t i = 0; i < text.size; i++)
        if (text.data[i] != '\r')
            text_add_char(&kept, text.data[i]);
    return text_string(&kept);
}

bool manifest_lists(struct arena *arena, const struct node *manifest, const char *name,
                    struct tenon_string text)
{
    const char *digest = text_at(node_get(manifest, "artifacts"), name);

    return digest && strcmp(digest, sha256_of(arena, without_returns(arena, text))) == 0;
}

/* Each file names its header, which tells the routes of a from the source of a_routes. */
bool is_generated_c(const struct model *model, struct tenon_string text)
{
    return strstr(text.data, GENERATED_BANNER) &&
           strstr(text.data, arena_printf(model->arena, "\"%s.h", model->name));
}

/* A contract takes the place of the schema that it wraps, and several files that of any one of them. */
static bool is_own_file(const struct definition *definition, const char *path)
{
    size_t count = definition->is_contract || is_several_files(definition) ? definition->sources.count : 1;

    for (size_t i = 0; i < count; i++)
        if (is_same_file(path, definition->sources.items[i]->path))
            return true;
    return false;
}

/* The same schema of one file: by its pointer, by its tool, or because the old pointer now leads nowhere. */
static bool is_own_pointer(const struct model *model, const struct definition *definition,
                           const struct node *manifest)
{
    const char *pointer = text_at(manifest, "pointer"), *tool = text_at(manifest, "tool");
    const char *path = definition->sources.items[0]->path;
    struct diagnostics ignored = {.arena = model->arena};

    if (!pointer || definition->is_contract || strcmp(pointer, definition->pointer) == 0)
        return true;
    if (tool && definition->tool_name && strcmp(tool, definition->tool_name) == 0)
        return true;
    return is_regular_file(path) &&
           !load_definition(&ignored, arena_printf(model->arena, "%s#%s", path, pointer),
                            &definition->options);
}

const char *other_definition(const struct model *model, const struct definition *definition,
                             const struct node *manifest, const char *path)
{
    const char *source = marked_source(model->arena, path), *id = text_at(manifest, "contract_id");
    bool is_file = is_regular_file(definition->sources.items[0]->path);

    if (strcmp(text_at(manifest, "name"), model->name) != 0)
        return text_at(manifest, "name");
    if (is_file && source && is_regular_file(source) && !is_own_file(definition, source))
        return source;
    /* Without a mark, the id of a bare schema tells its file's stem. */
    if (is_file && !source && !definition->is_contract && !is_several_files(definition) &&
        strcmp(id, definition->contract_id) != 0 && strcmp(id, "schema") != 0)
        return id;
    return is_own_pointer(model, definition, manifest)
               ? NULL
               : arena_printf(model->arena, "#%s", text_at(manifest, "pointer"));
}

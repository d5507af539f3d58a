#include "load/document/document.h"

#include <string.h>
#include <strings.h>

#include "load/document/tree.h"
#include "support/file.h"
#include "tenon/gen/scan.h"

static const struct node *parse_with(struct diagnostics *diagnostics, const struct source *source,
                                     const struct node *(*read_tree)(struct tree *))
{
    struct tree tree = {diagnostics, diagnostics->arena, source, 0};
    size_t valid_size = tenon_utf8_valid_size(source->text.data, source->text.size);
    size_t errors_before = diagnostics->error_count;

    if (valid_size < source->text.size) {
        report_error(diagnostics, (struct span){source, (uint32_t)valid_size, 1}, "encoding",
                     "this is not UTF-8; save the file as UTF-8");
        return NULL;
    }

    const struct node *root = read_tree(&tree);

    return diagnostics->error_count == errors_before ? root : NULL;
}

const struct node *find_non_finite(const struct node *value)
{
    const struct node *found = value->kind == NODE_NULL && value->text.size ? value : NULL;

    for (size_t i = 0; !found && i < value->children.count; i++)
        found = find_non_finite(value->children.items[i].value);
    return found;
}

void refuse_non_finite(struct diagnostics *diagnostics, const struct node *number)
{
    report_error(diagnostics, number->at, "json-syntax",
                 "JSON has no such number as %s; write a finite one, or leave it out", number->text.data);
}

const struct node *parse_json(struct diagnostics *diagnostics, const struct source *source)
{
    const struct node *root = parse_with(diagnostics, source, read_json_tree);
    const struct node *number = root ? find_non_finite(root) : NULL;

    if (number)
        refuse_non_finite(diagnostics, number);
    return number ? NULL : root;
}

static bool has_extension(const struct source *source, const char *wanted)
{
    const char *extension = strrchr(source->path, '.');

    return extension && strcasecmp(extension, wanted) == 0;
}

/* NUL if the text is blank. */
static char first_character(const struct source *source)
{
    for (size_t i = 0; i < source->text.size; i++)
        if (!strchr(" \t\r\n", source->text.data[i]))
            return source->text.data[i];
    return '\0';
}

const struct node *parse_document(struct diagnostics *diagnostics, const struct source *source)
{
    char first = first_character(source);
    bool is_yaml = has_extension(source, ".yaml") || has_extension(source, ".yml");
    bool is_json = has_extension(source, ".json") || (!is_yaml && (first == '{' || first == '['));
    const struct node *root = parse_with(diagnostics, source, is_json ? read_json_tree : read_yaml_tree);

    if (!root && !first)
        report_note(diagnostics, (struct span){0},
                    "there is no text; if a command wrote it, see whether that failed");
    else if (!root && !is_json && !is_yaml)
        report_note(
            diagnostics, (struct span){0},
            "this was read as YAML; from source code, such as a Pydantic model, export a JSON Schema first");
    return root;
}

const struct node *read_document(struct diagnostics *diagnostics, const char *path, struct span wanted_at)
{
    const struct source *source = read_file(
        diagnostics, path, (struct read_options){.limit = DOCUMENT_MAX_BYTES, .wanted_at = wanted_at});

    return source ? parse_document(diagnostics, source) : NULL;
}

#include "load/definition.h"

#include <string.h>
#include <unistd.h>

#include "load/document/document.h"
#include "load/loader.h"
#include "load/uri.h"
#include "support/file.h"

enum {
    DEFAULT_MAX_OUTPUT_BYTES = 1 << 20,
    DEFAULT_MAX_DEPTH = 64
};

struct location {
    const char *path, *fragment;
};

/* A # starts the fragment, unless it is part of a real file's name. */
static struct location split_location(struct arena *arena, const char *text)
{
    const char *first = strchr(text, '#');

    if (!first || access(text, F_OK) == 0)
        return (struct location){text, ""};
    for (const char *mark = first; mark; mark = strchr(mark + 1, '#')) {
        const char *path = arena_copy(arena, text, (size_t)(mark - text));

        if (access(path, F_OK) == 0)
            return (struct location){path, mark + 1};
    }
    return (struct location){arena_copy(arena, text, (size_t)(first - text)), first + 1};
}

static struct target pick_schema(struct loader *loader, struct scope *document, const char *fragment,
                                 struct span at)
{
    struct target target = resolve_fragment(loader, document, fragment, at);

    if (target.node && is_first_edition(loader) && titled_schema(target.node)) {
        target.node = titled_schema(target.node);
        target.scope = own_scope(loader, target.node, target.scope);
    }
    return target.node && expect_schema(loader, target.node, fragment) ? target : (struct target){0};
}

static struct target pick_contract_schema(struct loader *loader, struct scope *contract)
{
    const struct node *schema = node_get(contract->root, "schema");

    if (!schema) {
        report_error(loader->diagnostics, contract->root->at, "not-a-schema",
                     "the contract needs 'schema': a schema, or the name of its file");
        return (struct target){0};
    }
    if (schema->kind != NODE_STRING)
        return pick_schema(loader, own_scope(loader, schema, contract), "", schema->at);
    if (strstr(schema->text.data, "://")) {
        report_error(loader->diagnostics, schema->at, "remote-reference",
                     "a schema is not fetched; save it beside the contract, and give its file name");
        return (struct target){0};
    }

    struct location location =
        split_location(loader->arena, path_beside(loader->arena, schema->at.source->path, schema->text.data));
    struct scope *document = open_document(loader, location.path, schema->at);

    return document ? pick_schema(loader, document, location.fragment, schema->at) : (struct target){0};
}

static void read_root(struct loader *loader, struct target target)
{
    loader->root_node = target.node;
    loader->definition_scope = target.scope;
    loader->root_scope = scope_of(loader, target.node, target.scope);

    struct schema *root = queue_schema(loader, target);

    root->place = PLACE_ROOT;
    root->step = string_of("");
    loader->definition->root = queue_use(loader, target);
    read_queued_schemas(loader);
}

static const char *default_name(struct arena *arena, const struct source *source)
{
    return strcmp(source->path, file_label("-")) == 0 ? "schema" : file_stem(arena, source->path).data;
}

/* The name beside the schema that the pointer picks, if that is one of a list of several. */
static const char *tool_name(struct loader *loader, const struct node *document, const char *fragment)
{
    const struct node *node = document, *name = NULL;
    step_list steps = {0};
    bool is_listed = false;

    if (!split_pointer(loader->arena, uri_decode(loader->arena, fragment), &steps))
        return NULL;
    for (size_t i = 0; node && i < steps.count; i++) {
        if (is_listed && node_get(node, "name"))
            name = node_get(node, "name");
        is_listed |= node->kind == NODE_ARRAY && node->children.count > 1;
        node = node_step(loader->arena, &loader->indexes, node, steps.items[i]);
    }
    return name && name->kind == NODE_STRING ? name->text.data : NULL;
}

static const struct definition *load(struct diagnostics *diagnostics, const struct node *document,
                                     const char *fragment, const struct load_options *options)
{
    struct definition *definition = NEW(diagnostics->arena, struct definition);
    struct loader loader = {
        .diagnostics = diagnostics, .arena = diagnostics->arena, .definition = definition};
    size_t errors_before = diagnostics->error_count;

    *definition = (struct definition){.options = *options,
                                      .name = default_name(loader.arena, document->at.source),
                                      .version = 1,
                                      .at = document->at,
                                      .max_output_bytes = DEFAULT_MAX_OUTPUT_BYTES,
                                      .max_depth = DEFAULT_MAX_DEPTH};
    if (!fragment[0] && node_get(document, "tenon"))
        read_contract(&loader, document);
    if (options->names_only && !fragment[0])
        return diagnostics->error_count == errors_before ? definition : NULL;

    struct scope *scope = add_document(&loader, document);
    struct target target = definition->is_contract ? pick_contract_schema(&loader, scope)
                                                   : pick_schema(&loader, scope, fragment, (struct span){0});

    if (!target.node)
        return NULL;
    /* A wrapper's key says less about the schema than the file's stem does. */
    if (fragment[0] && target.name.size && !is_wrapper_key(target.name))
        definition->name = target.name.data;
    if (!definition->contract_id)
        definition->contract_id = definition->name;
    definition->pointer = fragment;
    definition->tool = is_wrapper_key(target.name) ? tool_name(&loader, document, fragment) : NULL;
    if (definition->tool)
        definition->name = definition->tool;
    if (options->names_only)
        return definition;
    read_root(&loader, target);
    check_cycles(&loader);
    if (definition->is_contract && node_get(document, "overrides") &&
        diagnostics->error_count == errors_before)
        apply_overrides(&loader, node_get(document, "overrides"));
    settle_strings(&loader);
    return diagnostics->error_count == errors_before ? definition : NULL;
}

const struct definition *load_definition(struct diagnostics *diagnostics, const char *argument,
                                         const struct load_options *options)
{
    struct location location = split_location(diagnostics->arena, argument);
    const struct node *document = read_document(diagnostics, location.path, (struct span){0});

    return document ? load(diagnostics, document, location.fragment, options) : NULL;
}

const struct definition *load_definition_text(struct diagnostics *diagnostics, const struct source *source,
                                              const struct load_options *options)
{
    const struct node *document = parse_document(diagnostics, source);

    return document ? load(diagnostics, document, "", options) : NULL;
}

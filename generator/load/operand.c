#include "load/operand.h"

#include <unistd.h>

#include "load/holdings.h"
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
        node = node_step(loader->arena, &loader->library->indexes, node, steps.items[i]);
    }
    return name && name->kind == NODE_STRING ? name->text.data : NULL;
}

/* A fragment that is no pointer and no anchor. */
static bool may_be_key(struct loader *loader, const struct scope *scope, const char *fragment)
{
    struct tenon_string decoded = uri_decode(loader->arena, fragment);

    return decoded.size && decoded.data[0] != '/' && !table_get(&scope->anchors, decoded.data, decoded.size);
}

static const struct holding *find_holding(const holding_list *holdings, struct tenon_string key)
{
    for (size_t i = 0; i < holdings->count; i++)
        if (string_is(key, holdings->items[i].key))
            return &holdings->items[i];
    return NULL;
}

/* NULL, after an error, if the root holds none of that key. Also NULL if the key may yet be a pointer. */
static struct definition *pick_holding(struct loader *loader, const char *key, struct span at)
{
    const struct node *document = loader->definition->bookmark->root.node;
    holding_list holdings = list_holdings(loader->diagnostics, document);
    struct suggestion suggestion = {.written = string_of(key)};
    const struct holding *picked = find_holding(&holdings, string_of(key));

    if (!picked)
        picked = find_holding(&holdings, uri_decode(loader->arena, key));
    for (size_t i = 0; !picked && i < holdings.count; i++)
        consider_spelling(&suggestion, holdings.items[i].key);
    if (!picked && holdings.count && (suggestion.meant || !strchr(key, '/')))
        report_error(loader->diagnostics, at, "unresolved-reference", "'%s' has no entry or $anchor '%s'%s",
                     document->at.source->path, key,
                     suggestion.meant
                         ? did_you_mean(loader->arena, &suggestion)
                         : arena_printf(loader->arena, "; the first is '%s'", holdings.items[0].key));
    return picked ? hold_definition(loader->diagnostics, loader->definition, picked) : NULL;
}

static void mark_root(struct loader *loader, struct scope *document, const char *fragment, struct span at)
{
    struct bookmark *bookmark = loader->definition->bookmark;
    struct target root = resolve_fragment(loader, document, fragment, at);

    if (root.node && is_first_edition(loader) && titled_schema(root.node)) {
        root.node = titled_schema(root.node);
        root.scope = own_scope(loader, root.node, root.scope);
    }
    bookmark->root = root;
    bookmark->pointer = fragment;
}

/* Marks the root that the fragment picks. If the fragment is a key, returns that entry's definition. */
static const struct definition *follow_fragment(struct loader *loader, struct scope *document,
                                                const char *fragment, struct span at)
{
    size_t errors_before = loader->diagnostics->error_count;
    const struct definition *held = NULL;

    if (may_be_key(loader, document, fragment)) {
        mark_root(loader, document, "", at);
        held = pick_holding(loader, fragment, at);
    }
    if (!held && loader->diagnostics->error_count == errors_before)
        mark_root(loader, document, fragment, at);
    return held;
}

static void follow_schema_name(struct loader *loader, const struct node *name)
{
    struct location location =
        split_location(loader->arena, path_beside(loader->arena, name->at.source->path, name->text.data));
    struct scope *document = open_document(loader, location.path, name->at);
    const struct definition *held =
        document ? follow_fragment(loader, document, location.fragment, name->at) : NULL;

    if (held)
        *loader->definition->bookmark = *held->bookmark;
}

static void mark_contract_root(struct loader *loader, struct scope *contract)
{
    const struct node *schema = node_get(contract->root, "schema");

    if (!schema)
        report_error(loader->diagnostics, contract->root->at, "not-a-schema",
                     "a tenon file needs 'schema': a schema, or the name of its file");
    else if (schema->kind != NODE_STRING)
        mark_root(loader, own_scope(loader, schema, contract), "", schema->at);
    else if (strstr(schema->text.data, "://"))
        report_error(loader->diagnostics, schema->at, "remote-reference",
                     "a schema is not fetched; save it beside the tenon file, and give its file name");
    else
        follow_schema_name(loader, schema);
    loader->definition->bookmark->overrides = node_get(contract->root, "overrides");
}

/* A wrapper's key says less about the schema than the file's stem does. */
static void name_after_pointer(struct loader *loader, const struct node *document, const char *fragment)
{
    struct definition *definition = loader->definition;
    struct tenon_string key = definition->bookmark->root.name;

    if (key.size && !is_wrapper_key(key))
        definition->name = definition->contract_id = key.data;
    definition->pointer = fragment;
    definition->tool_name = is_wrapper_key(key) ? tool_name(loader, document, fragment) : NULL;
    if (definition->tool_name)
        definition->name = definition->tool_name;
}

static void pick_root(struct loader *loader, const struct node *document, const char *fragment)
{
    struct definition *definition = loader->definition;
    struct scope *scope = add_document(loader, document);
    const struct definition *held = NULL;

    if (!definition->is_contract) {
        held = follow_fragment(loader, scope, fragment, (struct span){0});
    } else {
        mark_contract_root(loader, scope);
        if (fragment[0] && definition->bookmark->root.node)
            held = pick_holding(loader, fragment, (struct span){0});
        if (fragment[0] && !held && !loader->diagnostics->error_count)
            report_error(loader->diagnostics, (struct span){0}, "unresolved-reference",
                         "the tenon file's schema has no entry '%s'", fragment);
    }
    if (held) {
        const struct definition *holder = arena_copy(loader->arena, definition, sizeof *definition);

        *definition = *held;
        definition->key = NULL; /* it is a root now */
        definition->holder = holder;
    } else if (fragment[0] && definition->bookmark->root.node)
        name_after_pointer(loader, document, fragment);
}

static struct definition *new_definition(struct arena *arena, struct library *library,
                                         const struct node *document, const struct load_options *options)
{
    struct definition *definition = NEW(arena, struct definition);

    *definition = (struct definition){.options = *options,
                                      .name = default_name(arena, document->at.source),
                                      .version = 1,
                                      .pointer = "",
                                      .at = document->at,
                                      .bookmark = NEW(arena, struct bookmark),
                                      .max_output_bytes = DEFAULT_MAX_OUTPUT_BYTES,
                                      .max_depth = DEFAULT_MAX_DEPTH};
    *definition->bookmark = (struct bookmark){.library = library, .catalog = NEW(arena, struct catalog)};
    if (!library->head)
        library->head = definition;
    return definition;
}

struct definition *open_root(struct diagnostics *diagnostics, struct library *library,
                             const struct node *document, const char *fragment,
                             const struct load_options *options)
{
    struct definition *definition = new_definition(diagnostics->arena, library, document, options);
    struct loader loader = new_loader(diagnostics, definition);
    size_t errors_before = diagnostics->error_count;

    /* A pointer leads through the contract as through any document. */
    if (node_get(document, "tenon") && fragment[0] != '/')
        read_contract(&loader, document);
    if (!definition->contract_id)
        definition->contract_id = definition->name;
    if (!options->names_only || fragment[0])
        pick_root(&loader, document, fragment);
    return diagnostics->error_count == errors_before ? definition : NULL;
}

struct definition *open_operand(struct diagnostics *diagnostics, struct library *library,
                                const char *argument, const struct load_options *options)
{
    struct location location = split_location(diagnostics->arena, argument);
    const struct node *document = fetch_document(diagnostics, library, location.path, (struct span){0});

    return document ? open_root(diagnostics, library, document, location.fragment, options) : NULL;
}

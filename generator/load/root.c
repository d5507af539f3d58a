/*
 * JSON Schema ignores what it does not know, so a provider's request, an OpenAPI document or a payload is,
 * by the letter, a schema that accepts everything. Nobody means that, so these are refused.
 */
#include <string.h>

#include "load/keywords.h"

enum {
    MAX_SUGGESTED = 5,
    MAX_WRAPPER_KEYS = 64,
    MAX_SEARCH_DEPTH = 8
};

bool is_wrapper_key(struct tenon_string key)
{
    static const char *const keys[] = {"schema", "parameters",     "input_schema",      "inputSchema",
                                       "json",   "responseSchema", "responseJsonSchema"};

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (string_is(key, keys[i]))
            return true;
    return false;
}

/* Wrappers have a type and a format too: {"type": "function"}, {"format": {...}}. */
static bool constrains(const struct node_child *pair)
{
    const struct keyword *keyword = find_keyword(pair->key);

    if (string_is(pair->key, "type"))
        return pair->value->kind == NODE_ARRAY || json_types_named(pair->value->text);
    if (string_is(pair->key, "format"))
        return false;
    if (string_is(pair->key, "required"))
        return pair->value->kind == NODE_ARRAY;
    return keyword && (keyword->flags & KEYWORD_CONSTRAINS);
}

static bool has_constraint(const struct node *node)
{
    for (size_t i = 0; node->kind == NODE_OBJECT && i < node->children.count; i++)
        if (constrains(&node->children.items[i]))
            return true;
    return false;
}

/* {"type": "object", "parameters": {"properties": ...}} would accept every object. */
static bool is_typed_wrapper(const struct node *node)
{
    static const char *const keys[] = {"schema", "json_schema", "parameters", "input_schema", "inputSchema"};
    bool wraps = false;

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        wraps = wraps || node_get(node_get(node, keys[i]), "properties");
    for (size_t i = 0; wraps && i < node->children.count; i++)
        wraps = string_is(node->children.items[i].key, "type") || !constrains(&node->children.items[i]);
    return wraps;
}

bool is_schema(const struct node *node)
{
    return has_constraint(node) && !is_typed_wrapper(node);
}

const struct node *definitions_of(const struct node *node)
{
    const struct node *definitions = node_get(node, "$defs");

    return definitions ? definitions : node_get(node, "definitions");
}

bool is_openapi(const struct node *node)
{
    return node_get(node, "openapi") || node_get(node, "swagger") ||
           node_get(node_get(node, "components"), "schemas");
}

bool is_in_openapi(const struct scope *scope)
{
    return is_openapi(scope->root) || (scope->outer && is_in_openapi(scope->outer));
}

bool holds_own_references(const struct node *node)
{
    return node->children.count > MAX_WRAPPER_KEYS || is_schema(node) || definitions_of(node) ||
           is_openapi(node);
}

struct search {
    struct arena *arena;
    struct text pointer;
    LIST(const char *) pointers;
    size_t found_count;
    bool has_wrapper_key;
};

static void find_schemas(struct search *search, const struct node *node, int depth)
{
    size_t size = search->pointer.size;

    if (is_schema(node)) {
        if (search->found_count++ < MAX_SUGGESTED)
            LIST_PUSH(search->arena, search->pointers, arena_copy(search->arena, search->pointer.data, size));
        return;
    }
    for (size_t i = 0; depth < MAX_SEARCH_DEPTH && i < node->children.count; i++) {
        const struct node_child *child = &node->children.items[i];

        search->has_wrapper_key |= node->kind == NODE_OBJECT && is_wrapper_key(child->key);
        if (node->kind == NODE_ARRAY)
            text_printf(&search->pointer, "/%zu", i);
        else
            text_add_step(&search->pointer, child->key);
        if (depth > 0 || !string_is(child->key, "paths") || !node_get(node, "components"))
            find_schemas(search, child->value, depth + 1);
        text_truncate(&search->pointer, size);
    }
}

static bool has_only_annotations_or_format(const struct node *node)
{
    for (size_t i = 0; i < node->children.count; i++) {
        struct tenon_string key = node->children.items[i].key;
        const struct keyword *keyword = find_keyword(key);

        if (string_is(key, "format") && node->children.items[i].value->kind == NODE_STRING)
            continue;
        if (keyword ? keyword->flags & (KEYWORD_CONSTRAINS | KEYWORD_HOLDS_NAMED_SCHEMAS)
                    : !is_extension(key))
            return false;
    }
    return true;
}

static const char *describe(const struct node *node, const struct search *search)
{
    if (search->found_count == 0 && !definitions_of(node))
        return node->kind == NODE_OBJECT ? "it has no keyword such as 'type' or 'properties'"
                                         : "a schema is an object";
    if (is_openapi(node))
        return "it is an OpenAPI document";
    return definitions_of(node) ? "it has only definitions" : "it only wraps one";
}

static void suggest_pointers(struct loader *loader, const struct node *node, const struct search *search)
{
    for (size_t i = 0; i < search->pointers.count; i++)
        report_note(loader->diagnostics, (struct span){0}, "to use the schema in it, give '%s#%s'",
                    node->at.source->path, search->pointers.items[i]);
    if (search->found_count > MAX_SUGGESTED)
        report_note(loader->diagnostics, (struct span){0}, "it holds %zu more",
                    search->found_count - MAX_SUGGESTED);
}

static void refuse_document(struct loader *loader, const struct node *node, const struct search *search)
{
    struct diagnostics *diagnostics = loader->diagnostics;
    struct span nowhere = {0};
    struct suggestion suggestion = {0};

    report_error(diagnostics, node->at, "not-a-schema", "this is not a schema: %s", describe(node, search));
    suggest_pointers(loader, node, search);
    for (size_t i = 0; node->kind == NODE_OBJECT && i < node->children.count && !suggestion.meant; i++)
        suggestion = suggest_keyword(node->children.items[i].key);
    if (suggestion.meant && !string_is(suggestion.written, "schema"))
        report_note(diagnostics, nowhere, "'%s' is not a keyword%s", suggestion.written.data,
                    did_you_mean(loader->arena, &suggestion));
    if (node_get(node, "schema") && !node_get(node, "strict") && !node_get(node, "tenon"))
        report_note(diagnostics, nowhere, "if it is meant as a tenon file, add 'tenon: 1'");
    else if (search->found_count == 0)
        report_note(diagnostics, nowhere, "if it is a payload, give the definition first");
}

const struct node *titled_schema(const struct node *node)
{
    if (node->kind != NODE_OBJECT || node->children.count != 1)
        return NULL;

    const struct node_child *only = &node->children.items[0];
    bool is_title = only->key.data[0] >= 'A' && only->key.data[0] <= 'Z' && !suggest_keyword(only->key).meant;

    return is_title && node_get(only->value, "type") && node_get(only->value, "properties") ? only->value
                                                                                            : NULL;
}

/* JSON Schema's own reading is for what might be a schema, and not for what is known to be something else. */
static bool is_taken_by_the_letter(const struct loader *loader, const struct node *node,
                                   const struct search *search)
{
    return loader->definition->options.open && node->kind == NODE_OBJECT && !search->has_wrapper_key &&
           !is_openapi(node) &&
           (definitions_of(node) ? node_get(node, "$schema") != NULL : search->found_count > 0);
}

bool expect_schema(struct loader *loader, const struct node *node, const char *pointer)
{
    struct search search = {.arena = loader->arena, .pointer = text_new(loader->arena)};

    if (node->kind == NODE_BOOLEAN || is_schema(node))
        return true;
    if (node->kind == NODE_OBJECT && has_only_annotations_or_format(node)) {
        /* {"title": ..., "description": ...} is as likely to be an answer. */
        if (node->children.count && !node_get(node, "$schema") && !node_get(node, "format"))
            (reads_as_meant(loader) ? report_error : report_warning)(
                loader->diagnostics, node->at, "only-annotations",
                "this would accept every payload; give it a 'type' or a '$schema', or, if it is a payload, "
                "give the definition first");
        return true;
    }
    text_add(&search.pointer, pointer);
    find_schemas(&search, node, 0);
    /* What claims to be a schema, and holds no other, has its faults reported keyword by keyword. */
    if (search.found_count == 0 && !definitions_of(node) &&
        (node_get(node, "type") || draft_named(node_get(node, "$schema")) != DRAFT_UNSTATED))
        return true;
    if (!is_taken_by_the_letter(loader, node, &search)) {
        refuse_document(loader, node, &search);
        return false;
    }
    report_warning(loader->diagnostics, node->at, "only-annotations",
                   "this accepts every payload, since it only holds schemas");
    suggest_pointers(loader, node, &search);
    return true;
}

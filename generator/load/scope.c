/* The files of a definition, and the resources and anchors that their schemas declare. */
#include <stdlib.h>
#include <string.h>

#include "load/document/document.h"
#include "load/keywords.h"
#include "load/loader.h"
#include "load/uri.h"

enum {
    MAX_BASE_BYTES = 8192
};

bool ignores_siblings(const struct scope *scope, const struct node *node)
{
    return scope->draft != DRAFT_UNSTATED && scope->draft <= DRAFT_07 && node_get(node, "$ref");
}

static const char *string_at(const struct node *node, const char *key)
{
    const struct node *value = node_get(node, key);

    return value && value->kind == NODE_STRING ? value->text.data : NULL;
}

static struct scope *new_scope(struct loader *loader, const struct node *root, const char *base,
                               struct scope *outer)
{
    struct scope *scope = NEW(loader->arena, struct scope);

    *scope = (struct scope){
        .root = root, .base = base, .draft = draft_named(node_get(root, "$schema")), .outer = outer};
    if (outer && scope->draft == DRAFT_UNSTATED)
        scope->draft = outer->draft;
    return scope;
}

/* Bundlers repeat a schema with its $id, which is harmless. Two different ones cannot be referred to. */
static void add_resource(struct loader *loader, struct scope *scope)
{
    struct scope *first = table_get(&loader->catalog->resources, scope->base, strlen(scope->base));

    if (!first) {
        table_put(loader->arena, &loader->catalog->resources, scope->base, strlen(scope->base), scope);
        return;
    }
    if (first->twin || first == scope)
        return;
    if (!first->text.data)
        first->text = node_compact(loader->arena, first->root);
    if (!string_equal(first->text, node_compact(loader->arena, scope->root)))
        first->twin = scope->root;
}

static void add_anchor(struct loader *loader, struct scope *scope, const char *name, const struct node *node)
{
    if (name && !table_get(&scope->anchors, name, strlen(name)))
        table_put(loader->arena, &scope->anchors, name, strlen(name), node);
}

static void add_dynamic_anchor(struct loader *loader, struct scope *scope, const char *name,
                               const struct node *node)
{
    add_anchor(loader, scope, name, node);
    if (name)
        table_put(loader->arena, &scope->dynamic_anchors, name, strlen(name),
                  table_get(&scope->dynamic_anchors, name, strlen(name)) ? (const void *)scope : node);
}

static const char *identifier_of(const struct scope *scope, const struct node *node)
{
    const char *id = string_at(node, "$id");

    if (node != scope->root && ignores_siblings(scope, node))
        return NULL;
    return id || scope->draft > DRAFT_04 ? id : string_at(node, "id");
}

/* The scope of the node's own keywords. */
static struct scope *enter(struct loader *loader, const struct node *node, struct scope *scope)
{
    const char *id = identifier_of(scope, node), *fragment = id ? strchr(id, '#') : NULL;

    if (id && id[0] && id != fragment) {
        const char *base =
            uri_resolve(loader->arena, scope->base, arena_copy(loader->arena, id, strcspn(id, "#")));

        if (strlen(base) > MAX_BASE_BYTES) {
            report_error(loader->diagnostics, node->at, "invalid-value",
                         "this schema's $id is over the limit of %d bytes", MAX_BASE_BYTES);
            return scope;
        }
        if (node != scope->root)
            scope = new_scope(loader, node, base, scope);
        scope->base = base;
        add_resource(loader, scope);
    }
    add_anchor(loader, scope, fragment ? fragment + 1 : NULL, node);
    add_anchor(loader, scope, string_at(node, "$anchor"), node);
    add_dynamic_anchor(loader, scope, string_at(node, "$dynamicAnchor"), node);
    return scope;
}

static void index_children(struct loader *loader, const struct node *node, struct scope *scope)
{
    for (size_t i = 0; node && i < node->children.count; i++)
        scope_of(loader, node->children.items[i].value, scope);
}

/* On first sight of a schema, this records the identifiers in it and in all its subschemas. */
struct scope *scope_of(struct loader *loader, const struct node *node, struct scope *around)
{
    struct scope *scope = table_get(&loader->catalog->scopes, &node, sizeof node);

    if (scope || node->kind != NODE_OBJECT)
        return scope ? scope : around;
    scope = enter(loader, node, around);
    table_put(loader->arena, &loader->catalog->scopes, &node, sizeof node, scope);
    for (size_t i = 0; i < node->children.count; i++) {
        const struct node *value = node->children.items[i].value;
        const struct keyword *keyword =
            value->children.count ? find_keyword(node->children.items[i].key) : NULL;
        unsigned flags = keyword ? keyword->flags : 0;

        if ((flags & KEYWORD_HOLDS_NAMED_SCHEMAS) ||
            ((flags & KEYWORD_HOLDS_SCHEMAS) && value->kind == NODE_ARRAY))
            index_children(loader, value, scope);
        else if (flags & KEYWORD_HOLDS_SCHEMAS)
            scope_of(loader, value, scope);
    }
    return scope;
}

/* For a schema that lies in something else, such as a contract, and is the root of its own references. */
struct scope *own_scope(struct loader *loader, const struct node *node, struct scope *outer)
{
    return scope_of(loader, node, new_scope(loader, node, outer->base, outer));
}

/* The same for every way to spell the path. */
static const char *file_uri(struct arena *arena, const char *path)
{
    char *real = realpath(path, NULL);
    struct text uri = text_new(arena);

    text_add(&uri, real ? "file://" : "file:///");
    for (const char *cursor = real ? real : path; *cursor; cursor++)
        if (strchr("%#?", *cursor))
            text_printf(&uri, "%%%02X", *cursor);
        else
            text_add_char(&uri, *cursor);
    free(real);
    return uri.data;
}

/* A file is read once for a module, so that its nodes are the same to every entry. */
const struct node *fetch_document(struct diagnostics *diagnostics, struct library *library, const char *path,
                                  struct span wanted_at)
{
    const char *uri = file_uri(diagnostics->arena, path);
    const struct node *root = table_get(&library->documents, uri, strlen(uri));

    return root ? root : read_document(diagnostics, path, wanted_at);
}

struct scope *add_document(struct loader *loader, const struct node *root)
{
    struct library *library = loader->library;
    struct scope *scope = new_scope(loader, root, file_uri(loader->arena, root->at.source->path), NULL);

    if (!table_get(&library->documents, scope->base, strlen(scope->base))) {
        table_put(loader->arena, &library->documents, scope->base, strlen(scope->base), root);
        LIST_PUSH(loader->arena, library->head->sources, root->at.source);
    }
    table_put(loader->arena, &loader->catalog->files, scope->base, strlen(scope->base), scope);
    add_resource(loader, scope);
    scope_of(loader, root, scope);
    index_children(loader, node_get(node_get(root, "components"), "schemas"), scope);
    return scope;
}

/* NULL after an error. */
struct scope *open_document(struct loader *loader, const char *path, struct span wanted_at)
{
    const char *uri = file_uri(loader->arena, path);
    struct scope *scope = table_get(&loader->catalog->files, uri, strlen(uri));

    if (scope || table_get(&loader->unreadable, uri, strlen(uri)))
        return scope;

    const struct node *root = fetch_document(loader->diagnostics, loader->library, path, wanted_at);

    if (!root)
        table_add(loader->arena, &loader->unreadable, uri, strlen(uri));
    return root ? add_document(loader, root) : NULL;
}

struct scope *open_metaschema(struct loader *loader, const char *uri)
{
    const struct source *source = find_metaschema(loader->arena, uri);

    if (!source)
        return NULL;

    struct scope *scope = new_scope(loader, parse_document(loader->diagnostics, source), uri, NULL);

    add_resource(loader, scope);
    return scope_of(loader, scope->root, scope);
}

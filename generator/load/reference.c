/* Finds what a $ref, or the #pointer after a file's name, stands for. Only local files are ever opened. */
#include <string.h>

#include "load/loader.h"
#include "load/uri.h"
#include "support/path.h"

enum {
    MAX_SUGGESTION_WORK = 1000000
};

bool offer_spelling(struct loader *loader, struct suggestion *suggestion, const char *word)
{
    if (++loader->suggestion_work > MAX_SUGGESTION_WORK)
        return false;
    consider_spelling(suggestion, word);
    return true;
}

struct tenon_string file_stem(struct arena *arena, const char *path)
{
    const char *name = path + folder_size(path), *dot = strrchr(name, '.');

    return string_of(dot && dot != name ? arena_copy(arena, name, (size_t)(dot - name)) : name);
}

/* Takes as many steps as it can, and counts them. */
static struct target follow(struct loader *loader, struct scope *scope, const step_list *steps, size_t *taken)
{
    struct target target = {scope->root, scope, {"", 0}};
    bool is_in_wrapper = !holds_own_references(scope->root);

    for (*taken = 0; *taken < steps->count; ++*taken) {
        const struct node *next =
            node_step(loader->arena, &loader->indexes, target.node, steps->items[*taken]);

        if (!next)
            break;

        struct scope *known = table_get(&loader->scopes, &next, sizeof next);

        if (!known && is_in_wrapper && holds_own_references(next))
            known = own_scope(loader, next, target.scope);
        is_in_wrapper = is_in_wrapper && !known;
        target = (struct target){next, known ? known : target.scope, steps->items[*taken]};
    }
    return target;
}

static void report_missing_step(struct loader *loader, struct scope *scope, const step_list *steps,
                                const char *fragment, struct span at)
{
    size_t taken;
    const struct node *last = follow(loader, scope, steps, &taken).node;
    struct suggestion suggestion = {.written = steps->items[taken]};

    for (size_t i = 0; last->kind == NODE_OBJECT && i < last->children.count; i++)
        if (!offer_spelling(loader, &suggestion, last->children.items[i].key.data))
            break;
    report_error(loader->diagnostics, at, "unresolved-reference",
                 "'#%s' leads nowhere: '%s' has no '%s' there%s", fragment, scope->root->at.source->path,
                 steps->items[taken].data, did_you_mean(loader->arena, &suggestion));
}

/* Many schemas scatter ids and still point from the top of the file, so outer resources are tried too. */
static struct target resolve_pointer(struct loader *loader, struct scope *scope, const step_list *steps,
                                     const char *fragment, struct span at)
{
    for (struct scope *around = scope; around; around = around->outer) {
        size_t taken;
        struct target target = follow(loader, around, steps, &taken);

        if (taken == steps->count)
            return target;
    }
    report_missing_step(loader, scope, steps, fragment, at);
    return (struct target){0};
}

struct target resolve_fragment(struct loader *loader, struct scope *scope, const char *fragment,
                               struct span at)
{
    struct tenon_string decoded = uri_decode(loader->arena, fragment);
    step_list steps = {0};

    if (decoded.size == 0)
        return (struct target){
            scope->root, scope,
            file_stem(loader->arena, scope->outer ? scope->base : scope->root->at.source->path)};
    if (split_pointer(loader->arena, decoded, &steps))
        return resolve_pointer(loader, scope, &steps, fragment, at);
    for (struct scope *around = scope; around; around = around->outer) {
        const struct node *anchored = table_get(&around->anchors, decoded.data, decoded.size);

        if (anchored)
            return (struct target){anchored, around, decoded};
    }
    report_error(loader->diagnostics, at, "unresolved-reference",
                 "'#%s' is neither an $anchor nor a pointer, which starts with '#/' and writes ~ as ~0",
                 fragment);
    return (struct target){0};
}

/* Where the file would be if the folder of this file stood for the folder of its base. NULL if nowhere. */
static const char *local_path(struct arena *arena, const struct scope *scope, const char *written,
                              const char *uri)
{
    while (scope->outer && scope->outer->base != scope->base && holds_own_references(scope->outer->root))
        scope = scope->outer;

    const char *path = scope->root->at.source->path;
    size_t base_size = folder_size(scope->base);
    const char *relative = base_size && strncmp(uri, scope->base, base_size) == 0 ? uri + base_size : written;

    if (strncmp(uri, "file:///", strlen("file:///")) == 0 &&
        (uri_is_absolute(relative) || relative[0] == '/'))
        return uri_decode(arena, uri + strlen("file://")).data;
    if (uri_is_absolute(relative) || relative[0] == '/')
        return NULL;
    return path_beside(arena, path, uri_decode(arena, relative).data);
}

static struct scope *open_resource(struct loader *loader, struct scope *scope, const char *written,
                                   const char *uri, struct span at)
{
    const char *path = local_path(loader->arena, scope, written, uri);
    bool is_remote = uri_is_absolute(written) && strncmp(uri, "file:", strlen("file:")) != 0;

    if (path && is_regular_file(path)) {
        struct scope *opened = open_document(loader, path, at);

        /* A local file stands in for a URL only if it says that it is that URL. */
        if (!opened || !is_remote || strcmp(opened->base, uri) == 0)
            return opened;
    }
    if (path && !is_remote)
        report_error(loader->diagnostics, at, "unresolved-reference",
                     "no schema has the $id '%s', and there is no file '%s'", written, path);
    else
        report_error(loader->diagnostics, at, "remote-reference",
                     "'%s' is not fetched; save it beside the definition, and refer to it by its file name",
                     uri);
    return NULL;
}

static struct scope *find_resource(struct loader *loader, struct scope *scope, const char *written,
                                   struct span at)
{
    const char *uri = uri_resolve(loader->arena, scope->base, written);
    struct scope *found = table_get(&loader->resources, uri, strlen(uri));

    if (!found)
        return open_resource(loader, scope, written, uri, at);
    if (!found->twin)
        return found;
    report_error(loader->diagnostics, at, "ambiguous-reference",
                 "different schemas have the $id '%s'; give each its own", written);
    report_note(loader->diagnostics, found->root->at, "one is here");
    report_note(loader->diagnostics, found->twin->at, "and one is here");
    return NULL;
}

struct target resolve_reference(struct loader *loader, struct scope *scope, const struct node *reference)
{
    const char *text = reference->text.data;
    size_t size = strcspn(text, "#");

    if (size > 0)
        scope = find_resource(loader, scope, arena_copy(loader->arena, text, size), reference->at);
    if (!scope)
        return (struct target){0};

    struct target target = resolve_fragment(loader, scope, text + size + (text[size] == '#'), reference->at);

    if (target.node == scope->root && !scope->outer &&
        !table_get(&loader->readings, &target.node, sizeof target.node))
        target.node = expect_schema(loader, target.node, "");
    return target;
}

/* Finds what a $ref, or the #pointer after a file's name, stands for. */
#include <string.h>

#include "load/loader.h"
#include "load/uri.h"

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
            node_step(loader->arena, &loader->library->indexes, target.node, steps->items[*taken]);

        if (!next)
            break;

        struct scope *known = table_get(&loader->catalog->scopes, &next, sizeof next);

        if (!known && is_in_wrapper && holds_own_references(next))
            known = own_scope(loader, next, target.scope);
        is_in_wrapper = is_in_wrapper && !known;
        target = (struct target){next, known ? known : target.scope, steps->items[*taken]};
    }
    return target;
}

static void report_missing_step(struct loader *loader, struct scope *scope, const step_list *steps,
                                const char *fragment, struct span at, struct diagnostics *misses)
{
    size_t taken;
    const struct node *last = follow(loader, scope, steps, &taken).node;
    struct suggestion suggestion = {.written = steps->items[taken]};

    for (size_t i = 0; last->kind == NODE_OBJECT && i < last->children.count; i++)
        if (!offer_spelling(loader, &suggestion, last->children.items[i].key.data))
            break;
    report_error(misses, at, "unresolved-reference", "'#%s' leads nowhere: '%s' has no '%s' there%s",
                 fragment, scope->root->at.source->path, steps->items[taken].data,
                 did_you_mean(loader->arena, &suggestion));
}

/* Many schemas scatter ids and still point from the top of the file, so outer resources are tried too. */
static struct target find_pointer(struct loader *loader, struct scope *scope, const step_list *steps,
                                  const char *fragment, struct span at, struct diagnostics *misses)
{
    for (struct scope *around = scope; around; around = around->outer) {
        size_t taken;
        struct target target = follow(loader, around, steps, &taken);

        if (taken == steps->count)
            return target;
    }
    report_missing_step(loader, scope, steps, fragment, at, misses);
    return (struct target){0};
}

static struct target find_fragment(struct loader *loader, struct scope *scope, const char *fragment,
                                   struct span at, struct diagnostics *misses)
{
    struct tenon_string decoded = uri_decode(loader->arena, fragment);
    step_list steps = {0};

    if (decoded.size == 0)
        return (struct target){
            scope->root, scope,
            file_stem(loader->arena, scope->outer ? scope->base : scope->root->at.source->path)};
    if (split_pointer(loader->arena, decoded, &steps))
        return find_pointer(loader, scope, &steps, fragment, at, misses);
    for (struct scope *around = scope; around; around = around->outer) {
        const struct node *anchored = table_get(&around->anchors, decoded.data, decoded.size);

        if (anchored)
            return (struct target){anchored, around, decoded};
    }
    /* "#definitions/a" can mean only one thing, since no anchor has a slash. */
    if (fragment[0] != '/' && strchr(fragment, '/') &&
        split_pointer(loader->arena, string_of(arena_printf(loader->arena, "/%s", decoded.data)), &steps))
        return find_pointer(loader, scope, &steps, fragment, at, misses);
    report_error(misses, at, "unresolved-reference",
                 "'#%s' is neither an $anchor nor a pointer, which starts with '#/' and writes ~ as ~0",
                 fragment);
    return (struct target){0};
}

struct target resolve_fragment(struct loader *loader, struct scope *scope, const char *fragment,
                               struct span at)
{
    return find_fragment(loader, scope, fragment, at, loader->diagnostics);
}

static struct target find_reference(struct loader *loader, struct scope *scope, const struct node *reference,
                                    struct diagnostics *misses)
{
    const char *text = reference->text.data;
    size_t size = strcspn(text, "#");

    if (size > 0)
        scope = find_resource(loader, scope, arena_copy(loader->arena, text, size), reference->at, misses);
    return scope ? find_fragment(loader, scope, text + size + (text[size] == '#'), reference->at, misses)
                 : (struct target){0};
}

struct target resolve_reference(struct loader *loader, struct scope *scope, const struct node *reference)
{
    struct target target = find_reference(loader, scope, reference, loader->diagnostics);

    if (!target.node || target.node != target.scope->root || target.scope->outer ||
        table_get(&loader->readings, &target.node, sizeof target.node))
        return target;
    if (is_first_edition(loader) && titled_schema(target.node))
        target.node = titled_schema(target.node);
    return expect_schema(loader, target.node, "") ? target : (struct target){0};
}

struct target foresee_reference(struct loader *loader, struct scope *scope, const struct node *reference)
{
    return find_reference(loader, scope, reference, &(struct diagnostics){.arena = loader->arena});
}

struct target foresee_target(struct loader *loader, struct target schema)
{
    const struct node *reference = node_get(schema.node, "$ref");

    return reference && reference->kind == NODE_STRING
               ? foresee_reference(loader, scope_of(loader, schema.node, schema.scope), reference)
               : (struct target){0};
}

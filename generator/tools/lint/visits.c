#include "tools/lint/visits.h"

#include <string.h>

#include "tools/lint/passages.h"

struct search {
    struct arena *arena;
    visit_list queue;
    bool *is_queued;
};

static void enqueue(struct search *search, const struct type *type, const char *path)
{
    if (!search->is_queued[type->index])
        LIST_PUSH(search->arena, search->queue, (struct visit){type, path});
    search->is_queued[type->index] = true;
}

static void enqueue_below(struct search *search, const struct type *type, const char *path,
                          struct tenon_string step)
{
    enqueue(search, type, path_below(search->arena, path, step));
}

static void enqueue_items(struct search *search, const struct array_facet *array, const char *path)
{
    for (size_t i = 0; i < array->prefix.count; i++)
        enqueue_below(search, array->prefix.items[i].type, path,
                      string_of(arena_printf(search->arena, "%zu", i)));
    if (array->items && array->items->kind != TYPE_NEVER && !array->implicit_items)
        enqueue_below(search, array->items, path, string_of("*"));
}

static void enqueue_members(struct search *search, const struct object_facet *object, const char *path)
{
    for (size_t i = 0; i < object->members.count; i++)
        if (!object->members.items[i].undeclared)
            enqueue_below(search, object->members.items[i].type, path, object->members.items[i].key);
    for (size_t i = 0; i < object->classes.count; i++)
        if (is_written_class(&object->classes.items[i]))
            enqueue_below(search, object->classes.items[i].type, path, string_of("*"));
}

static void enqueue_children(struct search *search, struct visit visit)
{
    const struct type *type = visit.type;

    if (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE)
        enqueue_items(search, &type->array, visit.path);
    else if (type->kind == TYPE_OBJECT)
        enqueue_members(search, &type->object, visit.path);
    else if (type->kind == TYPE_NULLABLE)
        enqueue(search, type->inner, visit.path);
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->choice.branches.count; i++)
        if (!is_leftover_branch(type->choice.branches.items[i].type))
            enqueue(search, type->choice.branches.items[i].type, visit.path);
}

visit_list find_visits(const struct entry *entry)
{
    struct search search = {.arena = entry->arena,
                            .is_queued = NEW_ARRAY(entry->arena, bool, entry->model->types.count)};

    enqueue(&search, entry->root, "");
    for (size_t i = 0; i < search.queue.count; i++)
        enqueue_children(&search, search.queue.items[i]);
    return search.queue;
}

bool is_written_class(const struct key_class *class)
{
    return !class->implicit && class->type->kind != TYPE_NEVER;
}

bool is_leftover_branch(const struct type *branch)
{
    return branch->is_typeless && branch->kind == TYPE_RAW && branch->json_types != TENON_JSON_ANY;
}

void warn_once(struct linter *linter, const char *name, const char *path, struct span at, const char *message)
{
    struct arena *arena = linter->entry->arena;
    const char *key = arena_printf(arena, "%s %p %" PRIu32, name, (const void *)at.source, at.offset);

    if (!table_add(arena, &linter->reported, key, strlen(key)))
        return;
    message = arena_printf(arena, "%s %s", path[0] ? path : "the root", message);
    LIST_PUSH(arena, *linter->findings,
              (struct lint_finding){
                  .severity = SEVERITY_WARNING, .name = name, .path = path, .at = at, .message = message});
}

void warn_here(struct linter *linter, struct visit visit, const char *name, const char *message)
{
    warn_once(linter, name, visit.path, visit.type->origin->at, message);
}

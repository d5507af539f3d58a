#include "model/link/link.h"

#include "model/descriptors.h"
#include "model/link/likeness.h"
#include "model/link/origins.h"
#include "model/rules/rules.h"
#include "model/stages.h"

enum {
    /* Past this, equal types keep descriptors of their own, which costs only space. */
    MOST_SHARING_STEPS = 4 * 1000 * 1000
};

struct linker {
    struct arena *arena;
    const entry_list *alone;
    struct origins origins;
    size_t *firsts; /* for each entry, the specimen of its first type */
    LIST(struct specimen) specimens;
    const size_t *likes;
    struct type **linked; /* for each specimen that is the first of its likes */
    bool *is_taken;       /* for each specimen: link_type has seen it */
};

/* Alone, a type that restates a named schema is one of its own. In a module it is the named one. */
static const struct type *as_named(struct arena *arena, const struct type *type)
{
    const struct type *value = type->kind == TYPE_NULLABLE ? type->inner : type;
    const struct type *named = value->choice.restated ? value->choice.restated : value;

    if ((named == value && !value->named_origin) || value->chosen_names.count)
        return type;

    struct type *copy = arena_copy(arena, type, sizeof *type);

    copy->origin = named->named_origin ? named->named_origin : named->origin;
    if (type == value) {
        copy->annotations = named->named_origin ? named->named_origin->annotations : named->annotations;
        copy->choice.keyword = named->choice.keyword;
    }
    return copy;
}

/* A check has no C name, so it does not matter where it came from. */
static const void *source_of(struct linker *linker, const struct entry *entry, const struct type *type)
{
    if (type->kind == TYPE_CHECK)
        return NULL;
    if (type->origin->node)
        return type->origin->node;
    return module_origin(&linker->origins, entry, type->origin);
}

/* A joint model's types are collected once for all its entries. */
static void collect_specimens(struct linker *linker)
{
    struct table firsts = {0}; /* by model */

    for (size_t i = 0; i < linker->alone->count; i++) {
        const struct entry *entry = linker->alone->items[i];
        const type_list *types = &entry->model->types;
        const size_t *first = table_get(&firsts, &entry->model, sizeof entry->model);

        linker->firsts[i] = first ? *first : linker->specimens.count;
        table_put(linker->arena, &firsts, &entry->model, sizeof entry->model, &linker->firsts[i]);
        if (first)
            continue;
        for (size_t j = 0; j < types->count; j++) {
            const struct type *type = as_named(linker->arena, types->items[j]);

            LIST_PUSH(linker->arena, linker->specimens,
                      (struct specimen){type, linker->firsts[i], source_of(linker, entry, type)});
        }
    }
}

/* The type is one of the entry at that index, or NULL. */
static struct type *linked_type(struct linker *linker, size_t entry, const struct type *type)
{
    if (!type)
        return NULL;

    struct type **linked = &linker->linked[linker->likes[linker->firsts[entry] + type->index]];

    if (!*linked)
        *linked = NEW(linker->arena, struct type);
    return *linked;
}

static void link_members(struct linker *linker, size_t entry, member_list *members)
{
    LIST_UNSHARE(linker->arena, *members);
    for (size_t i = 0; i < members->count; i++)
        members->items[i].type = linked_type(linker, entry, members->items[i].type);
}

static void link_assertions(struct linker *linker, size_t entry, struct type *type)
{
    LIST_UNSHARE(linker->arena, type->assertions);
    for (size_t i = 0; i < type->assertions.count; i++) {
        type_list *operands = &type->assertions.items[i].operands;

        LIST_UNSHARE(linker->arena, *operands);
        for (size_t j = 0; j < operands->count; j++)
            operands->items[j] = linked_type(linker, entry, operands->items[j]);
    }
}

static void link_children(struct linker *linker, size_t entry, struct type *type)
{
    struct type **slots[] = {&type->object.names, &type->object.entry_value, &type->array.items,
                             &type->inner};

    for (size_t i = 0; i < COUNT_OF(slots); i++)
        *slots[i] = linked_type(linker, entry, *slots[i]);
    link_members(linker, entry, &type->object.members);
    link_members(linker, entry, &type->array.prefix);
    link_members(linker, entry, &type->choice.branches);
    link_assertions(linker, entry, type);
    LIST_UNSHARE(linker->arena, type->object.classes);
    for (size_t i = 0; i < type->object.classes.count; i++)
        type->object.classes.items[i].type = linked_type(linker, entry, type->object.classes.items[i].type);
}

/*
 * Of two readings of one node, the higher names the type. An override's copy has lost its key, and a pointer
 * into another schema does not know the path to its target.
 */
static int rank_of(const struct schema *origin)
{
    return origin->place == PLACE_SAME_VALUE ? 0 : origin->parent ? 2 : 1;
}

/* Layout and defaults carry over, as they are the same in all the likes. Names do not. */
static void link_type(struct linker *linker, size_t index, const struct type *alone)
{
    const struct entry *entry = linker->alone->items[index];
    const struct schema *origin = module_origin(&linker->origins, entry, alone->origin);
    struct type *type = linked_type(linker, index, alone);

    if (!type->origin) {
        *type = *alone;
        type->use_count = 0;
        type->c_name = NULL;
        type->macros.count = type->macros.capacity = 0;
        link_children(linker, index, type);
        type->origin = origin;
    }
    if (rank_of(origin) > rank_of(type->origin))
        type->origin = origin;
    /* A root that only refers to a schema has put its own description first. */
    if (alone != entry->root || entry->definition->is_joint)
        type->annotations = alone->annotations;
}

static struct entry *link_entry(struct linker *linker, size_t index, const struct model *model)
{
    const struct entry *alone = linker->alone->items[index];
    struct entry *entry = arena_copy(linker->arena, alone, sizeof *alone);

    for (size_t i = 0; i < alone->reached.count; i++) {
        size_t specimen = linker->firsts[index] + alone->reached.items[i]->index;

        if (!linker->is_taken[specimen])
            link_type(linker, index, as_named(linker->arena, alone->reached.items[i]));
        linker->is_taken[specimen] = true;
    }
    entry->model = model;
    entry->key = alone->definition->key;
    entry->origin = module_origin(&linker->origins, alone, alone->definition->root);
    entry->root = linked_type(linker, index, alone->root);
    return entry;
}

/* A folded nullable has no descriptor to offer, and needs none. */
static void choose_delegates(struct arena *arena, const type_list *types)
{
    struct specimen *specimens = NEW_ARRAY(arena, struct specimen, types->count);
    struct type **delegates = NEW_ARRAY(arena, struct type *, types->count);

    for (size_t i = 0; i < types->count; i++)
        specimens[i].type = types->items[i];

    const size_t *likes = find_likes(arena, specimens, types->count, ALIKE_TO_THE_ENGINE, MOST_SHARING_STEPS);

    for (size_t i = 0; likes && i < types->count; i++) {
        struct type *type = types->items[i], **first = &delegates[likes[i]];

        if (type->is_folded)
            continue;
        type->delegate = *first;
        if (*first)
            (*first)->use_count += type->use_count;
        else
            *first = type;
    }
}

static void describe_module(struct model *model)
{
    model->descriptors = describe_types(model->arena, &model->types);
    for (size_t i = 0; i < model->types.count; i++)
        for (size_t j = 0;
             !model->types.items[i]->delegate && j < model->types.items[i]->object.members.count; j++)
            attach_default(model, model->types.items[i], j);
}

/* Its digests and its need of memory are those that it has alone. */
static void describe_entry(struct diagnostics *diagnostics, struct entry *entry)
{
    struct tenon_definition parser = *entry->alone->parser;

    entry->rules = read_rules(diagnostics, entry);
    parser.root = descriptor_of(entry->model, entry->root);
    parser.rules = entry->rules ? &entry->rules->tables : NULL;
    entry->parser = arena_copy(entry->arena, &parser, sizeof parser);
}

struct model *link_entries(struct diagnostics *diagnostics, const entry_list *alone)
{
    struct arena *arena = diagnostics->arena;
    struct model *model = NEW(arena, struct model);
    struct linker linker = {.arena = arena,
                            .alone = alone,
                            .origins = new_origins(arena, alone),
                            .firsts = NEW_ARRAY(arena, size_t, alone->count)};

    collect_specimens(&linker);
    linker.likes = find_likes(arena, linker.specimens.items, linker.specimens.count, ALIKE_IN_C, SIZE_MAX);
    linker.linked = NEW_ARRAY(arena, struct type *, linker.specimens.count);
    linker.is_taken = NEW_ARRAY(arena, bool, linker.specimens.count);
    model->arena = arena;
    for (size_t i = 0; i < alone->count; i++) {
        struct entry *entry = link_entry(&linker, i, model);

        LIST_PUSH(arena, model->entries, entry);
        if (entry->key && entry->definition->tool && !entry->definition->is_output)
            LIST_PUSH(arena, model->tools, entry);
    }
    model->types = order_types(arena, &model->entries);
    choose_delegates(arena, &model->types);
    describe_module(model);
    for (size_t i = 0; i < model->entries.count; i++)
        describe_entry(diagnostics, model->entries.items[i]);
    return model;
}

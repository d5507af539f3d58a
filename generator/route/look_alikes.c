/* Branches of a union whose values differ, but can be the same text once their shape has changed. */
#include "route/lowering.h"

#include "tenon/gen/shape.h"

/* The search ends with recursive types, and with shared ones that many paths lead to. */
enum {
    MAX_DEPTH = 16,
    MAX_INNER_STEPS = 4096
};

/* What the branches have at one place in the value. */
struct spot {
    LIST(const struct type *) types;
    size_t depth;
    bool null_is_absence, null_is_value;
};

struct comparison {
    const struct draft *draft;
    LIST(struct spot *) spots;
    size_t steps;
};

static struct spot *add_spot(struct comparison *comparison, size_t depth)
{
    struct spot *spot = NEW(comparison->draft->arena, struct spot);

    spot->depth = depth;
    LIST_PUSH(comparison->draft->arena, comparison->spots, spot);
    return spot;
}

static void add_type(struct comparison *comparison, struct spot *spot, const struct type *type)
{
    if (!spot->types.count || spot->types.items[spot->types.count - 1] != type)
        LIST_PUSH(comparison->draft->arena, spot->types, type);
}

static void add_members(struct comparison *comparison, struct table *by_key, const struct type *type,
                        size_t depth)
{
    const struct tenon_type *descriptor = descriptor_of(comparison->draft->lowering->entry->model, type);

    for (size_t i = 0; i < type->object.members.count; i++) {
        const struct member *member = &type->object.members.items[i];
        struct spot *spot = table_get(by_key, member->key.data, member->key.size);

        if (!spot)
            table_put(comparison->draft->arena, by_key, member->key.data, member->key.size,
                      spot = add_spot(comparison, depth));
        spot->null_is_absence |= tenon_null_is_absence(&descriptor->object->members[i]);
        spot->null_is_value |= (member->type->json_types & TENON_JSON_NULL) != 0;
        add_type(comparison, spot, member->type);
    }
}

/* Queues the places one level down. A tag tells records apart whatever they hold. */
static void descend(struct comparison *comparison, const struct spot *spot)
{
    struct spot *items = add_spot(comparison, spot->depth + 1),
                *entries = add_spot(comparison, spot->depth + 1);
    bool is_tagged = spot->depth == 0 && comparison->draft->type->choice.discriminator.data;
    struct table by_key = {0};

    for (size_t i = 0; i < spot->types.count; i++) {
        const struct type *type = spot->types.items[i];

        if (type->kind == TYPE_ARRAY)
            add_type(comparison, items, type->array.items);
        if (type->kind != TYPE_OBJECT || is_tagged)
            continue;
        if (type->object.entry_value)
            add_type(comparison, entries, type->object.entry_value);
        add_members(comparison, &by_key, type, spot->depth + 1);
        comparison->steps += spot->depth ? type->object.members.count : 0;
    }
}

static void open_choices(struct comparison *comparison, struct spot *spot)
{
    for (size_t i = 0; i < spot->types.count && comparison->steps < MAX_INNER_STEPS; i++) {
        const struct type *type = spot->types.items[i];

        if (type->kind == TYPE_NULLABLE)
            add_type(comparison, spot, type->inner);
        for (size_t j = 0; type->kind == TYPE_UNION && j < type->choice.branches.count;
             j++, comparison->steps++)
            add_type(comparison, spot, type->choice.branches.items[j].type);
    }
}

static bool has_map_beside_list(const struct draft *draft, const struct spot *spot)
{
    bool has_map = false, has_list = false;

    for (size_t i = 0; i < spot->types.count; i++) {
        const struct type *type = spot->types.items[i];

        has_map = has_map || is_paired(draft, type);
        has_list = has_list || ((type->json_types & TENON_JSON_ARRAY) && !type->is_typeless);
    }
    return has_map && has_list;
}

static bool has_look_alikes(const struct draft *draft)
{
    struct comparison comparison = {.draft = draft};
    struct spot *top = add_spot(&comparison, 0);

    for (size_t i = 0; i < draft->type->choice.branches.count; i++)
        add_type(&comparison, top, draft->type->choice.branches.items[i].type);
    for (size_t i = 0; i < comparison.spots.count; i++) {
        struct spot *spot = comparison.spots.items[i];

        if ((draft->lowering->shapes & TENON_SHAPE_NULLS) && spot->null_is_absence && spot->null_is_value)
            return true;
        if (spot->types.count < 2)
            continue;
        open_choices(&comparison, spot);
        if (has_map_beside_list(draft, spot))
            return true;
        if (spot == top || (spot->depth < MAX_DEPTH && comparison.steps++ < MAX_INNER_STEPS))
            descend(&comparison, spot);
    }
    return false;
}

void check_look_alikes(const struct draft *draft)
{
    if ((draft->lowering->shapes & (TENON_SHAPE_NULLS | TENON_SHAPE_PAIRS)) && has_look_alikes(draft))
        add_finding(
            draft, FINDING_UNSAYABLE, "unsayable-branch", draft->type->choice.keyword,
            draft->type->origin->at,
            "two branches can look alike in this route's shape, and the first that fits wins; make each "
            "an object with a constant tag");
}

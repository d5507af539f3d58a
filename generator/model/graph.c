/* The types as a graph: which are reached, which recur, and in what order C can declare them. */
#include "model/stages.h"

/* Depth-first search keeps its own stack, as a chain of references may be as long as the definition. */
struct step {
    struct type *type;
    size_t next_edge;
};

/* Appends what the start reaches, each after its children. Types that have a mark are passed over. */
static void search(struct arena *arena, struct type *start, const type_list *edges, size_t *marks,
                   size_t mark, type_list *finished)
{
    LIST(struct step) stack = {0};

    if (marks[start->index])
        return;
    marks[start->index] = mark;
    LIST_PUSH(arena, stack, (struct step){start, 0});
    while (stack.count) {
        struct step *top = &stack.items[stack.count - 1];
        const type_list *children = &edges[top->type->index];

        if (top->next_edge == children->count) {
            LIST_PUSH(arena, *finished, top->type);
            stack.count--;
            continue;
        }

        struct type *child = children->items[top->next_edge++];

        if (!marks[child->index]) {
            marks[child->index] = mark;
            LIST_PUSH(arena, stack, (struct step){child, 0});
        }
    }
}

static type_list children_first(struct arena *arena, const type_list *types, const type_list *edges)
{
    size_t *marks = NEW_ARRAY(arena, size_t, types->count);
    type_list order = {0};

    for (size_t i = 0; i < types->count; i++)
        search(arena, types->items[i], edges, marks, 1, &order);
    return order;
}

struct components {
    size_t *numbers;   /* by index: two types have the same just if each reaches the other */
    type_list members; /* of each component, after those of all that reach it */
};

/* Kosaraju's algorithm. */
static struct components find_components(struct arena *arena, const type_list *types, const type_list *edges)
{
    type_list order = children_first(arena, types, edges),
              *reversed = NEW_ARRAY(arena, type_list, types->count);
    struct components components = {.numbers = NEW_ARRAY(arena, size_t, types->count)};

    for (size_t i = 0; i < types->count; i++)
        for (size_t j = 0; j < edges[i].count; j++)
            LIST_PUSH(arena, reversed[edges[i].items[j]->index], types->items[i]);
    for (size_t i = order.count; i > 0; i--)
        search(arena, order.items[i - 1], reversed, components.numbers, i, &components.members);
    return components;
}

static type_list reach(struct arena *arena, const entry_list *entries, type_list **edges)
{
    LIST(type_list) children = {0};
    type_list types = {0};

    for (size_t i = 0; i < entries->count; i++)
        if (entries->items[i]->root->use_count++ == 0)
            LIST_PUSH(arena, types, entries->items[i]->root);
    for (size_t i = 0; i < types.count; i++) {
        type_list own = {0};

        types.items[i]->index = i;
        list_children(arena, types.items[i], &own);
        LIST_PUSH(arena, children, own);
        for (size_t j = 0; j < own.count; j++)
            if (own.items[j]->use_count++ == 0)
                LIST_PUSH(arena, types, own.items[j]);
    }
    *edges = children.items;
    return types;
}

static void mark_recursion(struct arena *arena, const type_list *types, const type_list *edges)
{
    const size_t *components = find_components(arena, types, edges).numbers;

    for (size_t i = 0; i < types->count; i++)
        for (size_t j = 0; j < edges[i].count; j++)
            types->items[i]->is_recursive |= components[edges[i].items[j]->index] == components[i];
}

static member_list *fields_of(struct type *type)
{
    return type->kind == TYPE_TUPLE ? &type->array.prefix : &type->object.members;
}

/* What must be declared before the type: what it holds by value, and enums, which C cannot declare ahead. */
static type_list needed_first(struct arena *arena, struct type *type)
{
    const member_list *fields = fields_of(type), *branches = &type->choice.branches;
    type_list needed = {0};

    if (type->kind == TYPE_CHECK)
        return needed;
    for (size_t i = 0; i < fields->count; i++)
        if (!fields->items[i].by_pointer)
            LIST_PUSH(arena, needed, member_value_type(&fields->items[i]));
    for (size_t i = 0; i < branches->count; i++)
        LIST_PUSH(arena, needed, branches->items[i].type);
    if (type->array.items && type->array.items->kind == TYPE_ENUM)
        LIST_PUSH(arena, needed, type->array.items);
    return needed;
}

static const type_list *value_edges(struct arena *arena, const type_list *types)
{
    type_list *edges = NEW_ARRAY(arena, type_list, types->count);

    for (size_t i = 0; i < types->count; i++)
        edges[i] = needed_first(arena, types->items[i]);
    return edges;
}

/* Every member on a cycle becomes a pointer, so that which ones do depends on no order of visiting. */
static void break_cycles(struct arena *arena, const type_list *types)
{
    const size_t *components = find_components(arena, types, value_edges(arena, types)).numbers;

    for (size_t i = 0; i < types->count; i++) {
        member_list *fields = fields_of(types->items[i]);

        for (size_t j = 0; types->items[i]->kind != TYPE_CHECK && j < fields->count; j++)
            fields->items[j].by_pointer |=
                components[member_value_type(&fields->items[j])->index] == components[i];
    }
}

static void mark_folded(const type_list *types, const entry_list *entries)
{
    for (size_t i = 0; i < types->count; i++)
        types->items[i]->is_folded = types->items[i]->kind == TYPE_NULLABLE;
    for (size_t i = 0; i < entries->count; i++)
        entries->items[i]->root->is_folded = false;
    for (size_t i = 0; i < types->count; i++) {
        const struct type *type = types->items[i];

        if (type->array.items)
            type->array.items->is_folded = false;
        for (size_t j = 0; j < type->object.classes.count; j++)
            type->object.classes.items[j].type->is_folded = false;
    }
}

/* Whatever the root, only a child on a cycle comes after its parent, so each entry can keep this order. */
static type_list components_first(struct arena *arena, const type_list *types, const type_list *edges)
{
    type_list members = find_components(arena, types, edges).members, order = {0};

    for (size_t i = members.count; i-- > 0;)
        LIST_PUSH(arena, order, members.items[i]);
    return order;
}

type_list order_types(struct arena *arena, const entry_list *entries)
{
    struct arena scratch = arena_beside(arena);
    type_list *edges;
    type_list types = reach(&scratch, entries, &edges);

    mark_recursion(&scratch, &types, edges);
    mark_folded(&types, entries);
    break_cycles(&scratch, &types);

    bool is_joint = entries->items[0]->alone == entries->items[0] && entries->items[0]->definition->is_joint;
    type_list readable = (is_joint ? components_first : children_first)(&scratch, &types, edges);
    type_list order = children_first(&scratch, &readable, value_edges(&scratch, &types));

    for (size_t i = 0; i < order.count; i++)
        order.items[i]->index = i;
    LIST_UNSHARE(arena, order);
    arena_free(&scratch);
    return order;
}

/* The edges are those of all the model's types. */
static void find_reach(struct entry *entry, const type_list *edges)
{
    const type_list *types = &entry->model->types;
    struct arena scratch = arena_beside(entry->arena);
    bool *is_reached = NEW_ARRAY(&scratch, bool, types->count),
         *is_reused = NEW_ARRAY(entry->arena, bool, types->count);
    struct type **queue = NEW_ARRAY(&scratch, struct type *, types->count);
    size_t count = 0;

    is_reached[entry->root->index] = true;
    queue[count++] = entry->root;
    for (size_t i = 0; i < count; i++) {
        const type_list *children = &edges[queue[i]->index];

        for (size_t j = 0; j < children->count; j++) {
            size_t index = children->items[j]->index;

            if (!is_reached[index])
                queue[count++] = children->items[j];
            is_reused[index] = is_reached[index];
            is_reached[index] = true;
        }
    }
    entry->is_reused = is_reused;
    entry->reached = (type_list){NEW_ARRAY(entry->arena, struct type *, count), 0, count};
    for (size_t i = 0; i < types->count; i++)
        if (is_reached[i])
            LIST_PUSH(entry->arena, entry->reached, types->items[i]);
    arena_free(&scratch);
}

void find_reaches(const struct model *model)
{
    struct arena scratch = arena_beside(model->arena);
    type_list *edges = NEW_ARRAY(&scratch, type_list, model->types.count);

    for (size_t i = 0; i < model->types.count; i++)
        list_children(&scratch, model->types.items[i], &edges[i]);
    for (size_t i = 0; i < model->entries.count; i++)
        find_reach(model->entries.items[i], edges);
    arena_free(&scratch);
}

static bool requires_empty(const member_list *members)
{
    for (size_t i = 0; i < members->count; i++)
        if (members->items[i].required && members->items[i].type->is_empty)
            return true;
    return false;
}

static bool has_contradictory_bounds(const struct type *type)
{
    const struct count_range *items = &type->array.count, *keys = &type->object.count;
    size_t required_count = 0;

    for (size_t i = 0; i < type->object.members.count; i++)
        required_count += type->object.members.items[i].required;
    return items->min > items->max || keys->min > keys->max || required_count > keys->max ||
           (type->object.classes.count == 0 && keys->min > type->object.members.count);
}

static bool has_value(const struct type *type)
{
    if (type->kind == TYPE_UNION) {
        for (size_t i = 0; i < type->choice.branches.count; i++)
            if (!type->choice.branches.items[i].type->is_empty)
                return true;
        return false;
    }

    bool needs_items = type->array.count.min > type->array.prefix.count;

    return !has_contradictory_bounds(type) && !requires_empty(&type->object.members) &&
           !requires_empty(&type->array.prefix) &&
           !(needs_items && (!type->array.items || type->array.items->is_empty));
}

static bool has_contents(const struct type *type)
{
    return type->kind == TYPE_OBJECT || type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE ||
           type->kind == TYPE_UNION;
}

void find_empty_types(const type_list *types)
{
    bool changed = true;

    for (size_t i = 0; i < types->count; i++)
        types->items[i]->is_empty |= types->items[i]->kind == TYPE_NEVER || has_contents(types->items[i]);
    /* Sweeping both ways settles a long chain at once, whichever way it points. */
    for (bool forward = true; changed; forward = !forward) {
        changed = false;
        for (size_t i = 0; i < types->count; i++) {
            struct type *type = types->items[forward ? i : types->count - 1 - i];

            if (type->is_empty && has_contents(type) && has_value(type)) {
                type->is_empty = false;
                changed = true;
            }
        }
    }
}

/*
 * Whatever walks a value takes a step of recursion for each type that it passes: into an array or object,
 * through a union, or into a check. So the stack follows the longest such path that max_depth allows.
 */
#include "model/stages.h"

enum {
    MOST_STEPS = 5000
};

struct step_counter {
    const struct model *model;
    type_list *alongside,
        *inside; /* for each type, those that read the same value and those that read its parts */
    uint32_t *steps,
        *shallower; /* for each type, with this many levels left and with one fewer; 0 if unknown */
};

static bool reads_parts(const struct assertion *assertion)
{
    return assertion->kind == TENON_ASSERT_CONTAINS ||
           assertion->kind == TENON_ASSERT_UNEVALUATED_PROPERTIES ||
           assertion->kind == TENON_ASSERT_UNEVALUATED_ITEMS;
}

static void sort_children(struct step_counter *counter, struct type *type)
{
    struct arena *arena = counter->model->arena;
    type_list *alongside = &counter->alongside[type->index], *inside = &counter->inside[type->index];
    struct type contents = {.object = type->object, .array = type->array};

    list_children(arena, &contents, inside);
    for (size_t i = 0; i < type->choice.branches.count; i++)
        LIST_PUSH(arena, *alongside, type->choice.branches.items[i].type);
    for (size_t i = 0; i < type->assertions.count; i++) {
        const struct assertion *assertion = &type->assertions.items[i];
        type_list *list = reads_parts(assertion) ? inside : alongside;

        for (size_t j = 0; j < assertion->operands.count; j++)
            LIST_PUSH(arena, *list, assertion->operands.items[j]);
    }
}

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* Raw JSON, and a value that is only skipped, take a step for each level whatever the type. */
static uint32_t count_steps(struct step_counter *counter, const struct type *type, uint32_t levels)
{
    const type_list *alongside = &counter->alongside[type->index], *inside = &counter->inside[type->index];
    uint32_t most = levels;

    if (counter->steps[type->index])
        return counter->steps[type->index];
    for (size_t i = 0; i < alongside->count; i++)
        most = larger(most, count_steps(counter, alongside->items[i], levels));
    for (size_t i = 0; i < inside->count; i++)
        most = larger(most, counter->shallower[inside->items[i]->index]);
    return counter->steps[type->index] = most + 1;
}

/* Allows one level more than the last call did. Returns the most steps that any type then takes. */
static uint32_t add_level(struct step_counter *counter, uint32_t levels)
{
    const type_list *types = &counter->model->types;
    uint32_t most = 0;

    for (size_t i = 0; i < types->count; i++) {
        counter->shallower[i] = counter->steps[i];
        counter->steps[i] = 0;
    }
    for (size_t i = 0; i < types->count; i++)
        most = larger(most, count_steps(counter, types->items[i], levels));
    return most;
}

/* NULL if none takes too many steps. */
static const struct entry *find_too_deep(const struct step_counter *counter)
{
    const entry_list *entries = &counter->model->entries;

    for (size_t i = 0; i < entries->count; i++)
        if (counter->steps[entries->items[i]->root->index] > MOST_STEPS)
            return entries->items[i];
    return NULL;
}

void check_stack_needs(struct diagnostics *diagnostics, const struct model *model)
{
    size_t count = model->types.count;
    struct step_counter counter = {
        model, NEW_ARRAY(model->arena, type_list, count), NEW_ARRAY(model->arena, type_list, count),
        NEW_ARRAY(model->arena, uint32_t, count), NEW_ARRAY(model->arena, uint32_t, count)};
    uint32_t max_depth = model->entries.items[0]->definition->max_depth;

    for (size_t i = 0; i < count; i++)
        sort_children(&counter, model->types.items[i]);
    if (add_level(&counter, 0) * (max_depth + 1) <= MOST_STEPS)
        return;
    for (uint32_t levels = 1; levels <= max_depth; levels++) {
        add_level(&counter, levels);

        const struct entry *entry = find_too_deep(&counter);

        if (entry) {
            report_error(diagnostics, entry->definition->root->at, "stack-too-deep",
                         "a payload nested %" PRIu32
                         " deep could pass through more than %d schemas at once, which "
                         "takes too much stack; set limits.max_depth to %" PRIu32 " or less",
                         max_depth, MOST_STEPS, levels - 1);
            return;
        }
    }
}

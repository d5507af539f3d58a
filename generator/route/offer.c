/* Which values of a type a dialect offers to the model, and in what shape. */
#include "route/lowering.h"
#include "tenon/gen/shape.h"

const struct type *offered_root(const struct draft *root)
{
    const struct entry *entry = root->lowering->entry;
    const struct tenon_type *bare = tenon_bare_root(descriptor_of(entry->model, entry->root));

    return bare && !can(root, CAN_ALL_KEYWORDS) ? entry->model->types.items[bare - entry->model->descriptors]
                                                : entry->root;
}

/* A dialect offers what the author described, not the other kinds of value that a missing type lets in. */
bool omits_typeless(const struct draft *draft, const struct type *type)
{
    size_t typeless = 0;

    if (can(draft, CAN_ALL_KEYWORDS) || type->kind != TYPE_UNION)
        return false;
    for (size_t i = 0; i < type->choice.branches.count; i++)
        typeless += type->choice.branches.items[i].type->is_typeless;
    return typeless > 0 && typeless < type->choice.branches.count;
}

bool is_paired(const struct draft *draft, const struct type *type)
{
    return (draft->lowering->shapes & TENON_SHAPE_PAIRS) &&
           tenon_is_paired(descriptor_of(draft->lowering->entry->model, type));
}

bool spills(const struct draft *draft, const struct type *type)
{
    return (draft->lowering->shapes & TENON_SHAPE_SPILL) &&
           tenon_spills(descriptor_of(draft->lowering->entry->model, type));
}

bool has_entries(const struct object_facet *facet)
{
    for (size_t i = 0; i < facet->classes.count; i++)
        if (!facet->classes.items[i].type->is_empty)
            return true;
    return false;
}

/* Branches of a union whose values differ, but can be the same text once their shape has changed. */
#include "route/lowering.h"

#include "tenon/shape.h"

static bool is_map_beside_list(const struct draft *draft)
{
    const member_list *branches = &draft->type->choice.branches;
    bool has_map = false, has_list = false;

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *type = branches->items[i].type;

        has_map = has_map || is_paired(draft, type);
        has_list = has_list || ((type->json_types & TENON_JSON_ARRAY) && !type->is_typeless);
    }
    return has_map && has_list;
}

/* Whether null means absence under some key in one branch, and is a value under that key in another. */
static bool is_null_beside_absence(const struct draft *draft)
{
    const member_list *branches = &draft->type->choice.branches;
    struct table absences = {0}, nulls = {0};

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *type = branches->items[i].type;
        const struct tenon_type *descriptor = descriptor_of(draft->lowering->model, type);

        for (size_t k = 0; type->kind == TYPE_OBJECT && k < type->object.members.count; k++) {
            const struct member *member = &type->object.members.items[k];
            struct tenon_string key = member->key;

            if (tenon_null_is_absence(&descriptor->object->members[k]))
                table_put(draft->arena, &absences, key.data, key.size, member);
            else if (member->type->json_types & TENON_JSON_NULL)
                table_put(draft->arena, &nulls, key.data, key.size, member);
            if (table_get(&absences, key.data, key.size) && table_get(&nulls, key.data, key.size))
                return true;
        }
    }
    return false;
}

void check_look_alikes(const struct draft *draft)
{
    const struct union_facet *choice = &draft->type->choice;
    bool has_nulls = (draft->lowering->shapes & TENON_SHAPE_NULLS) && !choice->discriminator.data;

    if (is_map_beside_list(draft) || (has_nulls && is_null_beside_absence(draft)))
        add_finding(
            draft, FINDING_UNSAYABLE, "unsayable-branch", choice->keyword, draft->type->origin->at,
            "two branches can look alike in this route's shape, and the first that fits wins; make each "
            "an object with a constant tag");
}

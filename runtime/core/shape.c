#include "tenon/shape.h"

bool tenon_is_paired(const struct tenon_type *type)
{
    if (type->storage == TENON_STORE_RAW)
        return !type->allowed &&
               (type->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY)) == TENON_JSON_OBJECT;
    return type->storage == TENON_STORE_OBJECT && type->object->member_count == 0 &&
           type->object->class_count > 0;
}

/* A schema with properties and no type allows other kinds of value too, but its author means a record. */
static const struct tenon_type *typeless_root_object(const struct tenon_type *root)
{
    const struct tenon_type *object = NULL;

    if (root->storage == TENON_STORE_NULLABLE)
        root = root->choice->branches[0].type;
    if (root->storage != TENON_STORE_UNION)
        return NULL;
    for (uint32_t i = 0; i < root->choice->branch_count; i++) {
        const struct tenon_type *branch = root->choice->branches[i].type;

        if (!object && branch->storage == TENON_STORE_OBJECT)
            object = branch;
        else if (branch->storage != TENON_STORE_RAW || (branch->json_types & TENON_JSON_OBJECT))
            return NULL;
    }
    return object;
}

const struct tenon_type *tenon_bare_root(const struct tenon_type *root)
{
    if (root->json_types == TENON_JSON_ANY)
        root = typeless_root_object(root);
    return root && root->storage == TENON_STORE_OBJECT && !tenon_is_paired(root) ? root : NULL;
}

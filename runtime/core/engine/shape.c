#include "tenon/gen/shape.h"

#include <string.h>

bool tenon_is_paired(const struct tenon_type *type)
{
    if (type->storage == TENON_STORE_RAW)
        return !type->allowed &&
               (type->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY)) == TENON_JSON_OBJECT;
    return type->storage == TENON_STORE_OBJECT && type->object->member_count == 0 &&
           type->object->class_count > 0;
}

static bool has_givable_members(const struct tenon_object_rules *rules, size_t count)
{
    for (uint32_t i = 0; i < rules->member_count && count > 0; i++)
        count -= rules->members[i].type->json_types || rules->members[i].flags & TENON_MEMBER_NULLABLE;
    return count == 0;
}

bool tenon_spills(const struct tenon_type *type)
{
    const struct tenon_object_rules *rules = type->object;

    if (type->storage != TENON_STORE_OBJECT || !rules->class_count || !rules->member_count ||
        has_givable_members(rules, rules->min_count))
        return false;
    for (uint32_t i = 0; i < rules->member_count; i++)
        if (rules->members[i].key.size == sizeof TENON_SPILL_KEY - 1 &&
            memcmp(rules->members[i].key.data, TENON_SPILL_KEY, sizeof TENON_SPILL_KEY - 1) == 0)
            return false;
    return true;
}

bool tenon_needs_filler(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_OBJECT && !tenon_is_paired(type) && !tenon_spills(type) &&
           !has_givable_members(type->object, 1);
}

bool tenon_is_tool_key(const char *key, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        char c = key[i];

        if (!((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
              c == '.' || c == '-'))
            return false;
    }
    return size >= 1 && size <= 64;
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

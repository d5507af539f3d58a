#include "tenon/gen/shape.h"

#include "json/sort.h"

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

unsigned tenon_answer_shapes(const struct tenon_definition *definition, enum tenon_route route)
{
    unsigned shapes = tenon_route_shapes(route);

    if (definition->edition == TENON_EDITION_1)
        shapes &= TENON_SHAPE_NULLS | TENON_SHAPE_WRAPPER | TENON_SHAPE_PAIRS;
    return shapes;
}

const char *tenon_added_key(unsigned shapes, const struct tenon_type *record)
{
    if (shapes & TENON_SHAPE_SPILL && record->object->min_count && tenon_spills(record))
        return TENON_SPILL_KEY;
    return shapes & TENON_SHAPE_FILLER && tenon_needs_filler(record) ? TENON_FILLER_KEY : NULL;
}

uint32_t tenon_aliases_in_force(unsigned shapes, const struct tenon_type *root,
                                const struct tenon_type *record)
{
    return shapes & TENON_SHAPE_ALIASES && record == tenon_bare_root(root) ? record->object->alias_count : 0;
}

const struct tenon_key_alias *tenon_alias_named(unsigned shapes, const struct tenon_type *root,
                                                const struct tenon_type *record, struct tenon_string key)
{
    const struct tenon_key_alias *aliases = record->object->aliases;
    uint32_t count = tenon_aliases_in_force(shapes, root, record);
    uint32_t index = count ? tenon_search_strings(aliases, NULL, count, sizeof *aliases, key) : 0;

    return index < count ? &aliases[index] : NULL;
}

uint32_t tenon_types_behind(unsigned shapes, const struct tenon_type *type, char bracket)
{
    uint32_t types = 0;

    if (bracket == '{' || tenon_comes_as_pairs(shapes, type))
        return type->json_types & TENON_JSON_OBJECT;
    if (!type->choice)
        return type->json_types & TENON_JSON_ARRAY;
    for (uint32_t i = 0; i < type->choice->branch_count; i++)
        types |= tenon_types_behind(shapes, type->choice->branches[i].type, bracket);
    return types;
}

uint32_t tenon_branches_behind(unsigned shapes, const struct tenon_type *type, char bracket, uint32_t *branch)
{
    uint32_t types = tenon_types_behind(shapes, type, bracket), count = 0;

    for (uint32_t i = 0; i < type->choice->branch_count; i++) {
        if (type->choice->branches[i].type->json_types & types) {
            *branch = i;
            count++;
        }
    }
    return count;
}

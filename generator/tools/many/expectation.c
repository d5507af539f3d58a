/* Finds an expectation that no answer could meet, which would count against every model. */
#include "load/pointer.h"
#include "record.h"
#include "tenon/gen/rules.h"
#include "tools/many/score.h"

static const char *refute(struct arena *arena, const struct tenon_definition *definition,
                          const struct tenon_type *type, const struct node *value, const char *path);

static const char *refute_members(struct arena *arena, const struct tenon_definition *definition,
                                  const struct tenon_object_rules *object, const struct node *value,
                                  const char *path)
{
    const char *reason = NULL;

    for (size_t i = 0; i < value->children.count && !reason; i++) {
        const struct node_child *child = &value->children.items[i];
        const char *inner = pointer_to_key(arena, path, child->key);
        size_t at = 0;

        while (at < object->member_count && !string_equal(object->members[at].key, child->key))
            at++;
        if (at < object->member_count)
            reason = refute(arena, definition, object->members[at].type, child->value, inner);
        else if (!object->entry_value)
            reason = arena_printf(arena, "%s: the definition has no such member", inner);
    }
    return reason;
}

static const char *refute_scalar(struct arena *arena, const struct tenon_definition *definition,
                                 const struct tenon_type *type, const struct node *value, const char *path)
{
    struct tenon_definition part = tenon_part_of(definition, type);
    struct tenon_block *blocks = NULL;
    struct tenon_error error;
    bool fits = tenon_record_parse(&blocks, &part, path, node_compact(arena, value),
                                   arena_alloc(arena, type->size + 1, 1), &error);

    tenon_free_blocks(blocks);
    return fits ? NULL : arena_printf(arena, "%s", error.message);
}

/* An object may be given in part, so only its keys and the scalars in it are judged. */
static const char *refute(struct arena *arena, const struct tenon_definition *definition,
                          const struct tenon_type *type, const struct node *value, const char *path)
{
    const char *reason = NULL;

    if (value->kind == NODE_NULL)
        return NULL;
    if (value->kind != NODE_OBJECT && value->kind != NODE_ARRAY)
        return refute_scalar(arena, definition, type, value, path);
    if (!(type->json_types & node_json_type(value)))
        return arena_printf(arena, "%s: it cannot be %s", path, node_kind_name(value->kind));
    if (type->storage == TENON_STORE_OBJECT)
        return refute_members(arena, definition, type->object, value, path);
    for (size_t i = 0;
         type->storage == TENON_STORE_ARRAY && type->array->items && i < value->children.count && !reason;
         i++)
        reason = refute(arena, definition, type->array->items, value->children.items[i].value,
                        arena_printf(arena, "%s/%zu", path, i));
    return reason;
}

static bool cites_evidence(const struct tenon_rules *rules)
{
    for (size_t i = 0; rules && i < rules->count; i++)
        if (rules->items[i].kind == TENON_RULE_CITES)
            return true;
    return false;
}

const char *refute_expectation(struct arena *arena, const struct tenon_definition *definition,
                               struct expectation expectation)
{
    const struct node *value = tree_of(arena, expectation.value);

    if (expectation.evidence.size > 0 && !cites_evidence(definition->rules))
        return "/expected_evidence: no 'cites' rule says where an answer cites evidence";
    return value ? refute(arena, definition, definition->root, value, "/expected") : NULL;
}

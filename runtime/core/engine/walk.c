/* From a member to its value, and from a value to the reader that its type points at. */
#include "engine/plain.h"
#include "engine/violation.h"

char *tenon_walk_other_value(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                             const struct tenon_type *type, void *place)
{
    if (tenon_may_reshape(walk) && (*at == '{' || *at == '['))
        return walk->judgement->definition->reshaper->walk(walk, at, path, type, place);
    if (!(type->json_types & tenon_json_types_of(*at)))
        return tenon_skip_wrong_type(walk, tenon_spot_at(at, path), type, 0);
    return type->walk(walk, at, path, type, place);
}

char *tenon_walk_value_at(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                          const struct tenon_type *type, void *place)
{
    return tenon_take_value(walk, at, path, type, place);
}

char *tenon_walk_member_at(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                           const struct tenon_member *member, void *holder)
{
    void *place = holder ? (unsigned char *)holder + member->offset : NULL;
    bool nullable = member->flags & TENON_MEMBER_NULLABLE, is_null = nullable && *at == 'n';

    if (holder && member->flags)
        tenon_mark_present(member, holder, is_null);
    if (is_null)
        return tenon_skip_null(&walk->reader, at);
    if (nullable && !(member->type->json_types & tenon_json_types_of(*at)) &&
        !(*at == '[' && tenon_may_reshape(walk) &&
          walk->judgement->definition->reshaper->types_behind(walk->shapes, member->type, '[')))
        return tenon_skip_wrong_type(walk, tenon_spot_at(at, path), member->type, TENON_JSON_NULL);
    if (member->flags & TENON_MEMBER_POINTER && walk->has_mismatch) {
        place = NULL;
    } else if (member->flags & TENON_MEMBER_POINTER && place) {
        void *target = tenon_keep(&walk->judgement->memory, member->type->size);

        if (!target)
            return tenon_exhausted(walk);
        memcpy(place, (const void *)&target, sizeof target);
        place = memset(target, 0, member->type->size);
    }
    return tenon_walk_value_at(walk, at, path, member->type, place);
}

const struct tenon_flag_reader tenon_flag_reader = {tenon_walk_member_at, tenon_make_absent};

char *tenon_walk_nullable(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                          const struct tenon_type *type, void *place)
{
    return tenon_walk_member_at(walk, at, path, type->choice->branches, place);
}

char *tenon_walk_literal(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                         const struct tenon_type *type, void *place)
{
    (void)path;
    if (place && type->storage == TENON_STORE_BOOL)
        *(bool *)place = *at == 't';
    return tenon_skip_value(&walk->reader, at);
}

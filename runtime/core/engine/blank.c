/* What a member holds when the payload gave it no value. Its place is zeroed already. */
#include "engine/walk.h"

static void make_all_blank(const struct tenon_member *members, uint32_t count, void *holder)
{
    for (uint32_t i = 0; i < count; i++)
        tenon_make_blank(&members[i], holder);
}

void tenon_make_blank(const struct tenon_member *member, void *holder)
{
    const struct tenon_type *type = member->type;
    void *place = (unsigned char *)holder + member->offset;

    if (member->flags & TENON_MEMBER_POINTER)
        return;
    if (type->storage == TENON_STORE_STRING)
        ((struct tenon_string *)place)->data = "";
    else if (type->storage == TENON_STORE_RAW)
        ((struct tenon_json *)place)->data = "";
    else if (type->storage == TENON_STORE_OBJECT)
        make_all_blank(type->object->members, type->object->member_count, place);
    else if (type->storage == TENON_STORE_TUPLE)
        make_all_blank(type->array->prefix, type->array->prefix_count, place);
    else if (type->storage == TENON_STORE_NULLABLE)
        tenon_make_blank(type->choice->branches, place);
}

void tenon_make_absent(const struct tenon_member *member, void *holder)
{
    if (member->fallback)
        memcpy((unsigned char *)holder + member->offset, member->fallback, tenon_member_size(member));
    else
        tenon_make_blank(member, holder);
}

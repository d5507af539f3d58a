#include "value/value.h"

#include "value/stored.h"

struct tenon_value tenon_resolve(struct tenon_value value)
{
    while (value.presence == TENON_IS_HELD) {
        enum tenon_storage storage = value.type->storage;

        if (storage == TENON_STORE_NOTHING) {
            value.presence = value.type->json_types & TENON_JSON_NULL ? TENON_IS_NULL : TENON_IS_BROKEN;
        } else if (storage == TENON_STORE_UNION || storage == TENON_STORE_NULLABLE) {
            const struct tenon_member *branch = tenon_branch_of(value);

            if (branch)
                value = tenon_member_value(branch, value.bytes);
            else
                value.presence = TENON_IS_BROKEN;
        } else {
            break;
        }
    }
    return value;
}

size_t tenon_count_present(const struct tenon_children *children)
{
    size_t count = children->count;

    for (size_t i = 0; i < children->member_count; i++)
        count -= tenon_member_value(&children->members[i], children->base).presence == TENON_IS_ABSENT;
    return count;
}

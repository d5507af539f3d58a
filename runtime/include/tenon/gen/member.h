/* What a member of a stored value holds, as its flags say. */
#ifndef TENON_GEN_MEMBER_H
#define TENON_GEN_MEMBER_H

#include <string.h>

#include "tenon/gen/descriptor.h"

enum tenon_presence {
    TENON_IS_ABSENT,
    TENON_IS_NULL,
    TENON_IS_HELD,
    TENON_IS_BROKEN /* a bad tag, or a NULL pointer where a value is needed */
};

struct tenon_value {
    enum tenon_presence presence;
    const struct tenon_type *type;
    const unsigned char *bytes; /* only if it is held */
};

static inline struct tenon_value tenon_held(const struct tenon_type *type, const void *bytes)
{
    struct tenon_value value = {TENON_IS_HELD, type, (const unsigned char *)bytes};

    return value;
}

static inline struct tenon_value tenon_member_value(const struct tenon_member *member,
                                                    const unsigned char *base)
{
    const uint32_t both = TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE;
    struct tenon_value value = tenon_held(member->type, base + member->offset);

    if ((member->flags & both) && !base[member->has_offset]) {
        value.presence = member->flags & TENON_MEMBER_OPTIONAL ? TENON_IS_ABSENT : TENON_IS_NULL;
    } else if ((member->flags & both) == both && base[member->null_offset]) {
        value.presence = TENON_IS_NULL;
    } else if (member->flags & TENON_MEMBER_POINTER) {
        memcpy(&value.bytes, base + member->offset, sizeof value.bytes);
        if (!value.bytes)
            value.presence = TENON_IS_BROKEN;
    }
    return value;
}

#endif

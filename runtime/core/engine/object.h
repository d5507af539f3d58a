/* The steps of reading an object, for texts that spell one in their own way. */
#ifndef TENON_ENGINE_OBJECT_H
#define TENON_ENGINE_OBJECT_H

#include "engine/walk.h"

/* The keys that are not members lie on the scratch below top: first whole entries, then keys alone. */
struct tenon_object_walk {
    const struct tenon_type *type;
    const struct tenon_object_rules *rules;
    bool is_check;
    void *place;
    uint64_t *seen; /* a bit for each member */
    uint64_t few_seen;
    uint32_t next_member;    /* the likeliest */
    uint32_t expected_count; /* of the members, or 0 if their keys have more to meet than being equal */
    size_t count, member_count, entry_count, key_count;
    unsigned char *high, *top; /* of the scratch, before and after seen */
};

static inline bool tenon_keys_have_rules(const struct tenon_object_rules *rules)
{
    return rules->names || (rules->class_count && rules->classes->pattern);
}

/* The first and the last return whether the walk goes on. The key's path holds its text. */
bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place);
char *tenon_walk_other_key(struct tenon_walk *walk, struct tenon_object_walk *object, struct tenon_spot key,
                           char *value);
bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot);

#endif

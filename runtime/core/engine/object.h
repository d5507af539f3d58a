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
    uint64_t *unseen; /* a bit for each member */
    uint64_t few_unseen;
    uint32_t missing_count;         /* of the required members */
    uint32_t next_member;           /* the likeliest */
    uint64_t key_bits, shared_bits; /* tenon_bit_of the other keys; without a shared one, none repeats */
    size_t count, entry_count, key_count;
    unsigned char *high, *top; /* of the scratch, before and after unseen */
};

/* The first and the last return whether the walk goes on. The key's path holds its text. */
bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place);
char *tenon_walk_other_key(struct tenon_walk *walk, struct tenon_object_walk *object, struct tenon_spot key,
                           char *value);
bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot);

#endif

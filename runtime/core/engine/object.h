/* The steps of reading an object, for texts that spell one in their own way. */
#ifndef TENON_ENGINE_OBJECT_H
#define TENON_ENGINE_OBJECT_H

#include "engine/plain.h"
#include "value/stored.h"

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

/* entries.c, which a closed record does without. */
struct tenon_entry_reader {
    enum tenon_fit (*try_name)(struct tenon_walk *walk, char *at, const struct tenon_type *names);
    bool (*recheck_classes)(struct tenon_walk *walk, const struct tenon_object_rules *rules, uint32_t first,
                            struct tenon_spot value);
    char *(*walk_other_key)(struct tenon_walk *walk, struct tenon_object_walk *object, struct tenon_spot key,
                            char *value);
    bool (*finish)(struct tenon_walk *walk, const struct tenon_object_walk *object, char *start,
                   const struct tenon_path *path);
};

/* The first and the last return whether the walk goes on. The key's path holds its text. */
bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place);
char *tenon_walk_other_key(struct tenon_walk *walk, struct tenon_object_walk *object,
                           struct tenon_spot key_spot, char *at);
bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot);

char *tenon_skip_unknown_key(struct tenon_walk *walk, struct tenon_spot key, char *value);

/* Keeps the key, and reads its value as that class has it. */
TENON_INLINE char *tenon_walk_entry(struct tenon_walk *walk, struct tenon_object_walk *object,
                                    uint32_t class_index, struct tenon_string key, struct tenon_spot value)
{
    const struct tenon_object_rules *rules = object->rules;
    bool stores =
        object->place && rules->entry_value && object->count <= rules->max_count && !walk->has_mismatch;
    unsigned char *entry = (unsigned char *)tenon_push_zeroed(walk, stores ? rules->entry_size : sizeof key);

    if (!entry)
        return NULL;
    *(struct tenon_string *)(void *)entry = key;
    object->shared_bits |= object->key_bits & tenon_bit_of(key);
    object->key_bits |= tenon_bit_of(key);
    object->key_count++;
    if (!stores)
        return tenon_walk_value(walk, value, rules->classes[class_index].type, NULL);
    object->entry_count++;
    entry += rules->entry_value_offset;
    if (rules->class_count == 1)
        return tenon_take_value(walk, value.at, value.path, rules->entry_value, entry);
    tenon_store_integer(entry, rules->entry_value->choice->tag_size, class_index + 1);
    return tenon_walk_member(walk, value, &rules->entry_value->choice->branches[class_index], entry);
}

#endif

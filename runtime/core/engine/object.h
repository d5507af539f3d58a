/* The steps of reading an object, for texts that spell one in their own way. */
#ifndef TENON_ENGINE_OBJECT_H
#define TENON_ENGINE_OBJECT_H

#include "engine/plain.h"
#include "value/stored.h"

/* The constraints that look at the text of each key. */
#define TENON_ON_EACH_KEY (TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES))

/* The keys that are not members lie on the scratch below top: first whole entries, then keys alone. */
struct tenon_object_walk {
    const struct tenon_type *type;
    const struct tenon_object_rules *rules;
    bool is_check;
    void *place;
    uint64_t *unseen; /* a bit for each member */
    uint64_t few_unseen;
    uint32_t missing_count;         /* of the required members */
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

/* Reads on from a key or the brace, and finishes the object that starts at the spot. It passes on a NULL. */
char *tenon_walk_properties(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                            struct tenon_spot spot);

char *tenon_skip_unknown_key(struct tenon_walk *walk, struct tenon_spot key, char *value);

/* False if it had been seen. */
static inline bool tenon_mark_seen(struct tenon_object_walk *object, uint32_t index)
{
    uint64_t bit = UINT64_C(1) << index % 64;

    if (!(object->unseen[index / 64] & bit))
        return false;
    object->unseen[index / 64] &= ~bit;
    object->missing_count -= !(object->rules->members[index].flags & TENON_MEMBER_OPTIONAL);
    return true;
}

TENON_INLINE void tenon_leave_absent(struct tenon_walk *walk, const struct tenon_object_rules *rules,
                                     const struct tenon_member *member, void *holder)
{
    /* A number or a boolean is blank as it is. */
    if (holder && (member->fallback || member->type->storage >= TENON_STORE_STRING)) {
        rules->flag_reader->make_absent(member, holder);
        walk->defaults_filled += member->fallback != NULL;
    }
}

/* Whether the value is the null that the dialect has for an absent member. */
TENON_INLINE bool tenon_stands_for_absence(const struct tenon_walk *walk, const struct tenon_member *member,
                                           const char *at)
{
    return *at == 'n' && tenon_comes_as_null(walk->shapes, member);
}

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

/*
 * The shortcut through an object that holds its members and nothing else, in any order. It keeps its state in
 * registers, and at the first surprise hands what it has read on to object.c.
 */
#include "engine/object.h"

/* The members are followed 64 at a time. All those before the first have been read, and none after the 64. */
struct progress {
    size_t first;
    uint64_t unseen;
};

TENON_INLINE struct progress progress_from(size_t first, size_t member_count)
{
    size_t count = member_count - first;
    struct progress progress = {first, count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX};

    return progress;
}

/* 0 for no member, for one that has been read, and for one beyond the 64 while some of those have not. */
TENON_INLINE uint64_t bit_if_unseen(struct progress *progress, size_t index,
                                    const struct tenon_object_rules *rules)
{
    if (!TENON_LIKELY(index - progress->first < 64)) {
        if (progress->unseen || index - progress->first >= 128)
            return 0;
        *progress = progress_from(progress->first + 64, rules->member_count);
    }
    return progress->unseen & UINT64_C(1) << index % 64;
}

/* The table's masks hold for the first 64 members alone, so a wider record must have come whole. */
TENON_INLINE bool is_complete(struct progress progress, const struct tenon_type *type)
{
    size_t count = type->object->member_count;

    return count <= 64 ? !(progress.unseen & type->table->required)
                       : !progress.unseen && progress.first + 64 >= count;
}

TENON_OUT_OF_LINE static char *hand_on(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                                       const struct tenon_type *type, void *place, char *at,
                                       struct progress progress)
{
    uint64_t seen = progress_from(progress.first, type->object->member_count).unseen & ~progress.unseen;
    struct tenon_object_walk object;

    walk->reader.reach = at;
    if (!tenon_begin_object(walk, &object, type, place))
        return NULL;
    for (uint32_t i = 0; i < progress.first; i++)
        tenon_mark_seen(&object, i);
    for (; seen; seen &= seen - 1)
        tenon_mark_seen(&object, (uint32_t)(progress.first + tenon_lowest_bit(seen)));
    return tenon_walk_properties(walk, &object, at, tenon_spot_at(start, path));
}

/* Blanking every string beforehand spares a branch on which of them come. */
TENON_INLINE void blank_texts(const struct tenon_type *type, unsigned char *holder)
{
    for (uint64_t texts = type->table->texts; texts; texts &= texts - 1) {
        unsigned char *place = holder + type->object->members[tenon_lowest_bit(texts)].offset;

        ((struct tenon_string *)(void *)place)->data = "";
    }
}

TENON_OUT_OF_LINE static void fill_absent(struct tenon_walk *walk, const struct tenon_object_rules *rules,
                                          uint64_t absent, void *holder)
{
    for (; absent; absent &= absent - 1)
        tenon_leave_absent(walk, rules, &rules->members[tenon_lowest_bit(absent)], holder);
}

/* For a member with flags, whose value is no plain scalar. */
TENON_INLINE char *take_flagged(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                                const struct tenon_object_rules *rules, const struct tenon_member *member,
                                unsigned char *holder)
{
    if (tenon_stands_for_absence(walk, member, at)) {
        tenon_leave_absent(walk, rules, member, holder);
        return tenon_skip_null(&walk->reader, at);
    }
    if (member->flags != TENON_MEMBER_OPTIONAL)
        return rules->flag_reader->walk(walk, at, path, member, holder);
    if (holder)
        holder[member->has_offset] = true;
    return tenon_take_other(walk, at, path, member->type, holder ? holder + member->offset : NULL);
}

/* The path is the member's, once it is filled in. */
TENON_INLINE char *take_member(struct tenon_walk *walk, char *at, struct tenon_path *path,
                               const struct tenon_type *record, const struct tenon_member *member,
                               unsigned char *holder)
{
    void *place = holder ? holder + member->offset : NULL;
    char *end;

    if (TENON_LIKELY(!(holder && member->flags & TENON_MEMBER_POINTER)) &&
        TENON_LIKELY(end = tenon_take_scalar(walk, at, member->type, place))) {
        if (holder && !TENON_LIKELY(!member->flags))
            holder[member->has_offset] = true;
        return end;
    }
    walk->reader.reach = at;
    path->key = member->key.data;
    path->size = member->key.size;
    return member->flags ? take_flagged(walk, at, path, record->object, member, holder)
                         : tenon_take_other(walk, at, path, member->type, place);
}

/* tenon_advance, which also says whether a string follows. */
TENON_INLINE bool key_follows(struct tenon_reader *reader, char **at)
{
    if (TENON_LIKELY(*at && memcmp(*at, ",\"", 2) == 0)) {
        ++*at;
        return true;
    }
    return (*at = tenon_advance(reader, *at, '}')) && **at == '"';
}

/* Expects the member after the last, and else looks the key up. Returns the first key that it leaves, or the
 * brace. */
TENON_INLINE char *take_members(struct tenon_walk *walk, char *at, const struct tenon_path *parent,
                                const struct tenon_type *type, unsigned char *holder,
                                struct progress *progress)
{
    struct tenon_path path = {parent, NULL, 0, false};
    const struct tenon_member *member = type->object->members;
    const struct tenon_word *word = type->table->words.words;
    uint64_t bit = 1;

    do {
        size_t size, index;

        if (TENON_LIKELY(progress->unseen & bit && tenon_is_expected_word(at + 1, word))) {
            size = word->size;
        } else {
            size = tenon_run_after(&walk->reader, at) + 1;
            index = (size_t)tenon_look_up_word(at + 1, size, &type->table->words) - 1;
            if (!TENON_LIKELY(bit = bit_if_unseen(progress, index, type->object)))
                break;
            member = &type->object->members[index];
            word = &type->table->words.words[index];
        }
        if (!TENON_LIKELY(holder || member->type))
            break;
        progress->unseen ^= bit;
        if ((at = tenon_skip_colon(&walk->reader, at + 1 + size)))
            at = take_member(walk, at, &path, type, member, holder);
        member++, word++, bit <<= 1;
    } while (key_follows(&walk->reader, &at));
    return at;
}

TENON_INLINE char *take_record(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                               const struct tenon_type *type, unsigned char *holder)
{
    struct progress progress = progress_from(0, type->object->member_count);
    char *at = tenon_enter(&walk->reader, start);

    if (holder)
        blank_texts(type, holder);
    if (at && *at == '"')
        at = take_members(walk, at, path, type, holder, &progress);
    if (!at)
        return NULL;
    if (*at != '}' || !is_complete(progress, type))
        return hand_on(walk, start, path, type, holder, at, progress);
    if (holder && progress.unseen & type->table->filled)
        fill_absent(walk, type->object, progress.unseen & type->table->filled, holder);
    return tenon_leave(&walk->reader, at);
}

/* Each of these two has its own copy of the loop, in which the compiler knows whether there is a place. */
TENON_OUT_OF_LINE static char *store_record(struct tenon_walk *walk, char *start,
                                            const struct tenon_path *path, const struct tenon_type *type,
                                            void *place)
{
    return place ? take_record(walk, start, path, type, (unsigned char *)place) : NULL;
}

TENON_OUT_OF_LINE static char *check_record(struct tenon_walk *walk, char *start,
                                            const struct tenon_path *path, const struct tenon_type *type)
{
    return take_record(walk, start, path, type, NULL);
}

TENON_OUT_OF_LINE static char *walk_generally(struct tenon_walk *walk, char *start,
                                              const struct tenon_path *path, const struct tenon_type *type,
                                              void *place)
{
    char *at = tenon_enter(&walk->reader, start);
    struct tenon_object_walk object;

    return tenon_begin_object(walk, &object, type, place)
               ? tenon_walk_properties(walk, &object, at, tenon_spot_at(start, path))
               : NULL;
}

char *tenon_walk_object(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    if (!TENON_FOR_SPEED || !type->table ||
        type->constraints & (TENON_ON_EACH_KEY | TENON_HAS_PROPERTY_COUNTS))
        return walk_generally(walk, start, path, type, place);
    return place && !tenon_is_check(type) ? store_record(walk, start, path, type, place)
                                          : check_record(walk, start, path, type);
}

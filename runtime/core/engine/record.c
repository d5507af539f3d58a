/*
 * The shortcut through objects that hold their members and nothing else, in any order, alone or in a list. It
 * keeps its state in registers, and at the first surprise hands what it has read on to object.c or array.c.
 */
#include "engine/array.h"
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

/* The path is the member's, once it is filled in. No plain scalar is held by a pointer. */
TENON_INLINE char *take_member(struct tenon_walk *walk, char *at, struct tenon_path *path,
                               const struct tenon_type *record, const struct tenon_member *member,
                               unsigned char *holder)
{
    void *place = holder ? holder + member->offset : NULL;
    char *end;

    TENON_ASSUME(place || !holder);
    if (TENON_LIKELY(end = tenon_take_scalar(walk, at, member->type, place))) {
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

/* tenon_advance, which also says whether that opening quote or bracket follows. */
TENON_INLINE bool advance_to(struct tenon_reader *reader, char **at, char opening, char close)
{
    const char compact[] = {',', opening};
    char *next = *at + 1;

    if (!TENON_LIKELY(memcmp(*at, compact, 2) == 0)) {
        if (**at == close)
            return false;
        if (**at != ',' || !TENON_LIKELY(*(next = tenon_next_token(reader, next)) == opening))
            return (*at = tenon_advance(reader, *at, close)) && **at == opening;
    }
    *at = next;
    return true;
}

/* Expects the member after the last, and else looks the key up. Returns the first key that it leaves, or the
 * brace. */
TENON_INLINE char *take_members(struct tenon_walk *walk, char *at, struct tenon_path *path,
                                const struct tenon_type *type, unsigned char *holder,
                                struct progress *progress)
{
    const struct tenon_member *member = type->object->members;
    const struct tenon_word *word = type->table->words.words;
    uint64_t bit = 1;

    do {
        size_t size, index;

        if (TENON_LIKELY(progress->unseen & bit) && TENON_LIKELY(tenon_is_expected_word(at + 1, word))) {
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
        if (!TENON_LIKELY(at = tenon_skip_colon(&walk->reader, at + 1 + size)) ||
            !TENON_LIKELY(at = take_member(walk, at, path, type, member, holder)))
            break;
        member++, word++, bit <<= 1;
    } while (advance_to(&walk->reader, &at, '"', '}'));
    return at;
}

/* The path is for its members, so the record's own is the parent. */
TENON_INLINE char *take_record(struct tenon_walk *walk, char *start, struct tenon_path *path,
                               const struct tenon_type *type, unsigned char *holder, struct progress progress)
{
    char *at = tenon_enter(&walk->reader, start);

    if (holder)
        blank_texts(type, holder);
    if (TENON_LIKELY(at && *at == '"'))
        at = take_members(walk, at, path, type, holder, &progress);
    if (!TENON_LIKELY(at))
        return NULL;
    if (!TENON_LIKELY(*at == '}') || !TENON_LIKELY(is_complete(progress, type)))
        return hand_on(walk, start, path->parent, type, holder, at, progress);
    if (holder && progress.unseen && progress.unseen & type->table->filled)
        fill_absent(walk, type->object, progress.unseen & type->table->filled, holder);
    return tenon_leave(&walk->reader, at);
}

/* tenon_push_zeroed, without a branch on the size of a small item. */
TENON_INLINE unsigned char *push_item(struct tenon_walk *walk, struct tenon_memory *memory, size_t size)
{
    if (!TENON_LIKELY(size <= 64) || !TENON_LIKELY(memory->high - memory->low >= 64))
        return (unsigned char *)tenon_push_zeroed(walk, size);
    memset(memory->high - 64, 0, 64);
    return memory->high -= tenon_aligned(size);
}

/* Moves a list's items from the scratch. False, with nothing changed, if they do not fit beside it. */
TENON_INLINE bool keep_items(struct tenon_memory *memory, unsigned char *top, size_t count, size_t size,
                             void *place)
{
    const void *items = tenon_gather_items(memory, top, count, size);

    if (!TENON_LIKELY(items))
        return false;
    memory->high = top;
    tenon_store_list(place, items, count);
    return true;
}

/* One loop serves a record and a list of them, since a call for each item costs as much as a member. */
TENON_INLINE char *take_records(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                                const struct tenon_type *type, void *place, char *first_item)
{
    const struct tenon_type *record = first_item ? type->array->items : type;
    struct tenon_path item = {path, NULL, 0, false}, member = {first_item ? &item : path, NULL, 0, false};
    struct progress progress = progress_from(0, record->object->member_count);
    struct tenon_memory *memory = &walk->judgement->memory;
    unsigned char *top = memory->high, *holder = (unsigned char *)place;
    char *at = first_item ? first_item : start;

    do {
        if (first_item && place && !TENON_LIKELY(holder = push_item(walk, memory, record->size)))
            return NULL;
        at = take_record(walk, at, &member, record, holder, progress);
        if (!first_item || !TENON_LIKELY(at))
            return at;
        item.size++;
    } while (advance_to(&walk->reader, &at, '{', ']') && TENON_LIKELY(item.size < type->array->max_count) &&
             TENON_LIKELY(!walk->has_mismatch));
    if (TENON_LIKELY(at && *at == ']' && item.size >= type->array->min_count) &&
        (!place || keep_items(memory, top, item.size, record->size, place)))
        return tenon_leave(&walk->reader, at);
    return tenon_walk_items(walk, start, path, type, place, at, item.size);
}

/* Each of these two has its own copy of the loop, in which the compiler knows whether there is a place. */
TENON_OUT_OF_LINE char *tenon_store_records(struct tenon_walk *walk, char *start,
                                            const struct tenon_path *path, const struct tenon_type *type,
                                            void *place, char *first_item)
{
    TENON_ASSUME(place);
    return take_records(walk, start, path, type, place, first_item);
}

TENON_OUT_OF_LINE char *tenon_check_records(struct tenon_walk *walk, char *start,
                                            const struct tenon_path *path, const struct tenon_type *type,
                                            char *first_item)
{
    return take_records(walk, start, path, type, NULL, first_item);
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
    return place && !tenon_is_check(type) ? tenon_store_records(walk, start, path, type, place, NULL)
                                          : tenon_check_records(walk, start, path, type, NULL);
}

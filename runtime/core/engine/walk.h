/*
 * The engine: one pass over a padded copy of the payload, led by descriptors.
 *
 * Strings are decoded in place, so whatever reads a value twice first copies its bytes back from the input.
 * A function that walks a value returns what follows it. NULL stops the walk: for good after a violation of
 * syntax or once memory or work has run out, and as far as the nearest trial after a violation of structure
 * in it.
 *
 * The place for a value is zeroed, or NULL if the value is only checked.
 */
#ifndef TENON_WALK_H
#define TENON_WALK_H

#include "engine/engine.h"
#include "tenon/gen/readers.h"
#include "value/constraints.h"
#include "json/syntax.h"

#define TENON_CHOICES_KEPT 64

/* What the trials of a union's branches found. */
struct tenon_kept_choice {
    const char *at;
    const struct tenon_type *type;
    uint32_t branch; /* that fits, or alone has the right structure; else the count of branches */
};

/* The last tag that was looked for, which the next alternative is likely to ask for too. */
struct tenon_found_tag {
    const char *object;
    struct tenon_string key, value;
};

/* rounding.c */
enum tenon_rounding {
    TENON_ROUNDING_NONE,
    TENON_ROUNDING_MARKED, /* a check saw digits that the stored double lacks */
    TENON_ROUNDING_APPLIED /* so this is a second walk, which reads those numbers as they are stored */
};

struct tenon_walk {
    struct tenon_reader reader;
    struct tenon_judgement *judgement;
    const char *start; /* of the copy: the reader may be on a part of it */
    unsigned shapes;   /* TENON_SHAPE_... of the value that is being read */
    size_t max_text_bytes;
    size_t plain_text_bytes; /* a string without escapes needs no vetting up to this size */
    size_t violations;       /* so far, reported or not */
    size_t defaults_filled;  /* so far */
    size_t watchers;         /* the values being read that compare or check what they hold */
    enum tenon_rounding rounding;
    const char *required_keyword; /* of a missing member, if it is not "required" */
    bool quiet;                   /* in a trial: nothing is reported */
    bool has_mismatch;            /* a violation of structure has been reported, so no more is stored */

    struct tenon_found_tag last_tag;
    const char *last_keyed; /* the last object whose keys were listed */
    uint64_t last_key_bits;

    /* The last costly choice at each depth, so that trying the next branch of an outer union does not repeat
     * it. */
    uint64_t has_choice; /* a bit for each */
    struct tenon_kept_choice choices[TENON_CHOICES_KEPT];
};

/* What undoes the shapes that the readers do not take themselves, which are all but nulls. */
struct tenon_reshaper {
    /* Takes a fresh walk, and returns whether the answer passed syntax and structure. */
    bool (*read)(struct tenon_walk *walk, const char *json, void *out);

    /* Rewrites a whole answer. What it leaves, the walk over the new text still has to take. */
    bool (*rewrite)(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical);
    unsigned shapes_left;

    /* These are NULL if it knows only the wrapper. */
    tenon_walker *walk; /* for a text that opens with a bracket */
    uint32_t (*types_behind)(unsigned shapes, const struct tenon_type *type, char bracket);
    const struct tenon_key_alias *(*alias_named)(unsigned shapes, const struct tenon_type *root,
                                                 const struct tenon_type *record, struct tenon_string key);
};

/* Whether a value within this one may have to be rewritten. */
static inline bool tenon_may_reshape(const struct tenon_walk *walk)
{
    return walk->shapes && walk->judgement->definition->reshaper &&
           walk->judgement->definition->reshaper->walk;
}

/* Where a value starts, in the text and as a path. */
struct tenon_spot {
    char *at;
    const struct tenon_path *path;
};

static inline struct tenon_spot tenon_spot_at(char *at, const struct tenon_path *path)
{
    struct tenon_spot spot = {at, path};

    return spot;
}

static inline const char *tenon_input_at(const struct tenon_walk *walk, const char *at)
{
    return walk->reader.input + (at - walk->reader.text);
}

static inline size_t tenon_offset_of(const struct tenon_walk *walk, const char *at)
{
    return (size_t)(at - walk->start);
}

static inline uint64_t tenon_position_of(const struct tenon_walk *walk, const char *at)
{
    return walk->judgement->work.walk_start + tenon_offset_of(walk, at);
}

static inline bool tenon_is_halted(const struct tenon_walk *walk)
{
    return walk->reader.expected || walk->judgement->out_of_memory || walk->judgement->too_complex;
}

/*
 * A check leaves duplicate keys, NUL and the limits on text to the walk that stores the same value, so that
 * "not" can never turn one of them into an acceptance.
 */
static inline bool tenon_is_check(const struct tenon_type *type)
{
    return type->storage == TENON_STORE_NOTHING;
}

/* Notes that memory has run out, and stops the walk. */
static inline char *tenon_exhausted(struct tenon_walk *walk)
{
    walk->judgement->out_of_memory = true;
    return NULL;
}

/* NULL, with the walk stopped, without memory. */
TENON_INLINE void *tenon_push_zeroed(struct tenon_walk *walk, size_t size)
{
    unsigned char *place = (unsigned char *)tenon_scratch(&walk->judgement->memory, size);

    if (!place)
        return tenon_exhausted(walk);
    if (!TENON_FOR_SPEED || size - 1 >= 64)
        return memset(place, 0, size);
    size = tenon_aligned(size);
    if (size == 8)
        return memset(place, 0, 8);
    if (size <= 32) {
        memset(place + size - 16, 0, 16);
        return memset(place, 0, 16);
    }
    memset(place + size - 32, 0, 32);
    return memset(place, 0, 32);
}

/* Copies an item in two pieces, which overlap unless it is twice their size. */
TENON_INLINE void tenon_copy_ends(unsigned char *to, const unsigned char *from, size_t size, size_t piece)
{
    memcpy(to, from, piece);
    memcpy(to + size - piece, from + size - piece, piece);
}

/* tenon_gather where the size is no constant. The commonest sizes are copied without a call. */
TENON_INLINE void *tenon_gather_items(struct tenon_memory *memory, const unsigned char *top, size_t count,
                                      size_t size)
{
    unsigned char *items;

    if (!TENON_FOR_SPEED || size < 8 || size > 64)
        return tenon_gather(memory, top, count, size);
    items = (unsigned char *)tenon_keep(memory, count * size);
    for (size_t i = 0; items && i < count; i++) {
        top -= tenon_aligned(size);
        if (size > 32)
            tenon_copy_ends(items + i * size, top, size, 32);
        else if (size >= 16)
            tenon_copy_ends(items + i * size, top, size, 16);
        else
            tenon_copy_ends(items + i * size, top, size, 8);
    }
    return items;
}

/* Of the place that the holder has for it. */
static inline size_t tenon_member_size(const struct tenon_member *member)
{
    return member->flags & TENON_MEMBER_POINTER ? sizeof(void *) : member->type->size;
}

/* Any JSON value, as raw JSON holds it. */
extern const struct tenon_type tenon_any_value;

/* start.c: copies the input. False without memory. Text that is not UTF-8 counts as malformed. */
bool tenon_start_walk(struct tenon_walk *walk, struct tenon_judgement *judgement, const char *input,
                      size_t size);

/* Undoes all that was read. */
void tenon_restart_walk(struct tenon_walk *walk);

/* The same, and takes back all that the walk has cost and found. So much work had been spent before it. */
void tenon_abandon_walk(struct tenon_walk *walk, uint64_t spent);

/* Gives back the memory of the copy too, which ends the walk. */
void tenon_drop_copy(const struct tenon_walk *walk);

/* walk.c. A spot goes in two halves, since GCC passes a whole one through memory in a way that stalls. */
char *tenon_walk_value_at(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                          const struct tenon_type *type, void *place);
char *tenon_walk_member_at(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                           const struct tenon_member *member, void *holder);

static inline char *tenon_walk_value(struct tenon_walk *walk, struct tenon_spot spot,
                                     const struct tenon_type *type, void *place)
{
    return tenon_walk_value_at(walk, spot.at, spot.path, type, place);
}

static inline char *tenon_walk_member(struct tenon_walk *walk, struct tenon_spot spot,
                                      const struct tenon_member *member, void *holder)
{
    return tenon_walk_member_at(walk, spot.at, spot.path, member, holder);
}

/* The same for a value that the shortcuts of plain.h have not taken. */
char *tenon_walk_other_value(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                             const struct tenon_type *type, void *place);

/* What only members with flags need. */
struct tenon_flag_reader {
    char *(*walk)(struct tenon_walk *walk, char *at, const struct tenon_path *path,
                  const struct tenon_member *member, void *holder);
    void (*make_absent)(const struct tenon_member *member, void *holder);
};

/* blank.c */
void tenon_make_blank(const struct tenon_member *member, void *holder);
void tenon_make_absent(const struct tenon_member *member, void *holder);

static inline void tenon_mark_present(const struct tenon_member *member, void *holder, bool is_null)
{
    bool optional = member->flags & TENON_MEMBER_OPTIONAL, nullable = member->flags & TENON_MEMBER_NULLABLE;

    if (optional || nullable)
        *(bool *)((unsigned char *)holder + member->has_offset) = optional || !is_null;
    if (optional && nullable)
        *(bool *)((unsigned char *)holder + member->null_offset) = is_null;
    if (is_null)
        tenon_make_blank(member, holder);
}

/* choice.c. *tag is NULL if the object's discriminator is absent, or is none of the union's tags. */
bool tenon_read_tag(struct tenon_walk *walk, char *object, const struct tenon_type *type, bool *is_present,
                    const struct tenon_tag **tag);
char *tenon_walk_branch(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_choice *choice,
                        uint32_t branch, void *place);

/* What holds for every key, and for every stored string and map's key. Each returns whether the walk goes on.
 */
bool tenon_refuse_nul(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_string text);
bool tenon_vet_text(struct tenon_walk *walk, struct tenon_spot spot, struct tenon_string text);

#endif

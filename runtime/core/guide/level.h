/* What the guide's files do with its levels. A function that returns bool is false once the guide has
 * stopped. */
#ifndef TENON_LEVEL_H
#define TENON_LEVEL_H

#include "guide/guide.h"
#include "tenon/gen/read.h"
#include "tenon/gen/tables.h"

/* Any text, unvetted: what a value is read as when the guide cannot tell its type. */
extern const struct tenon_type tenon_unknown_value;

/* To copy it is faster than the string instruction with which compilers would clear one. */
extern const struct tenon_reading tenon_zeroed_reading;

static inline bool tenon_halt(struct tenon_guide *guide, enum tenon_stop stop)
{
    guide->mode = TENON_STOPPED;
    guide->stop = (uint8_t)stop;
    return false;
}

static inline bool tenon_is_single(uint64_t set)
{
    return !(set & (set - 1));
}

/* Of a set that is not empty. */
static inline uint64_t tenon_first_of(uint64_t set)
{
    return set & (0 - set);
}

static inline struct tenon_reading *tenon_first_reading(const struct tenon_level *level, uint64_t set)
{
    return tenon_reading_at(level, tenon_lowest_bit(set));
}

static inline struct tenon_memory tenon_spare_memory(const struct tenon_guide *guide)
{
    struct tenon_memory memory = {guide->course->floor, tenon_guide_top(guide)};

    return memory;
}

static inline uint64_t *tenon_seen_word(const struct tenon_level *level, const struct tenon_reading *reading,
                                        uint32_t member)
{
    return (uint64_t *)(void *)level - reading->as.holder.seen + member / 64;
}

static inline bool tenon_has_seen(const struct tenon_level *level, const struct tenon_reading *reading,
                                  uint32_t member)
{
    return *tenon_seen_word(level, reading, member) >> member % 64 & 1;
}

/* Copies the innermost level out of the frozen ones. */
bool tenon_thaw_level(struct tenon_guide *guide);

/* Makes the innermost level one that may change. */
static inline bool tenon_own_level(struct tenon_guide *guide)
{
    return TENON_LIKELY((unsigned char *)guide->level < guide->frozen) || tenon_thaw_level(guide);
}

static inline bool tenon_pop_level(struct tenon_guide *guide)
{
    guide->level = guide->level->outer;
    return tenon_own_level(guide);
}

/* Makes room for more below a level that is being built. NULL without memory. */
static inline void *tenon_extend_level(const struct tenon_guide *guide, struct tenon_level *level,
                                       size_t size)
{
    if (size > (size_t)((unsigned char *)level - level->below - guide->course->floor))
        return NULL;
    level->below += (uint32_t)size;
    return (unsigned char *)level - level->below;
}

TENON_INLINE struct tenon_level *tenon_blank_level(struct tenon_level *level, struct tenon_level *outer,
                                                   uint32_t start, char opener)
{
    level->outer = outer;
    level->live = level->below = level->count = level->key.start = level->key.end = 0;
    level->start = start;
    level->last.start = level->last.end = start + 1;
    level->depth = outer->depth;
    level->opener = opener;
    level->is_key = false;
    return level;
}

TENON_INLINE struct tenon_reading *tenon_blank_reading(struct tenon_reading *reading,
                                                       const struct tenon_type *type, enum tenon_role role,
                                                       uint64_t parents)
{
    *reading = tenon_zeroed_reading;
    reading->type = type;
    reading->role = (uint8_t)role;
    reading->parents = parents;
    return reading;
}

/* A level without readings, for what starts at the last byte taken. It is not pushed yet. NULL without
 * memory. */
static inline struct tenon_level *tenon_begin_level(const struct tenon_guide *guide)
{
    struct tenon_memory memory = tenon_spare_memory(guide);
    struct tenon_level *level = (struct tenon_level *)tenon_scratch(&memory, sizeof *level);

    return level
               ? tenon_blank_level(level, guide->level, guide->size - 1, guide->course->text[guide->size - 1])
               : NULL;
}

/* Adds a live reading to a level whose set has room for it. NULL without memory. */
static inline struct tenon_reading *tenon_add_reading(const struct tenon_guide *guide,
                                                      struct tenon_level *level,
                                                      const struct tenon_type *type, enum tenon_role role,
                                                      uint64_t parents)
{
    struct tenon_reading *reading = (struct tenon_reading *)tenon_extend_level(guide, level, sizeof *reading);

    if (!reading)
        return NULL;
    level->live = level->live << 1 | 1;
    return tenon_blank_reading(reading, type, role, parents);
}

typedef enum tenon_stop tenon_sieve(struct tenon_guide *guide, struct tenon_reading *reading,
                                    const void *argument);

/* Puts each live reading of the innermost level to a test, and keeps those that go on. */
TENON_INLINE bool tenon_sift(struct tenon_guide *guide, tenon_sieve *test, const void *argument)
{
    struct tenon_level *level = guide->level;
    enum tenon_stop stop = TENON_GOES_ON;
    uint64_t kept = 0;

    for (uint64_t left = level->live; left; left &= left - 1) {
        if ((stop = test(guide, tenon_first_reading(level, left), argument)) == TENON_GOES_ON)
            kept |= tenon_first_of(left);
        else if (stop == TENON_STOP_MEMORY)
            return tenon_halt(guide, stop);
    }
    if (!kept)
        return tenon_halt(guide, stop);
    level->live = kept;
    return true;
}

/* The readings of the outer level that these continue. */
uint64_t tenon_parents_of(const struct tenon_level *level, uint64_t readings);

/* What stands from after a quote up to the end, decoded and with a NUL after it. Its data is NULL without
 * memory. */
struct tenon_string tenon_decode_part(const char *quote, const char *end, struct tenon_memory *memory);

#endif

/*
 * A cursor is a guide with what masks need beyond it. The guide stops only what is certain to be rejected; a
 * cursor also stops what could never be finished. Like a guide it is copied to backtrack, and all that it
 * points at lies among the guide's frozen levels.
 */
#ifndef TENON_MASK_CURSOR_H
#define TENON_MASK_CURSOR_H

#include "automaton.h"
#include "guide/level.h"
#include "guide/steering.h"
#include "memo.h"

#define MOST_TRAILS 64
#define MOST_TRACKS 12
#define KEPT_OUTLOOKS 8
#define LONGEST_USUAL_WORD 1024 /* a longer one can run into the limit on bytes */

/* The text has room for so many bytes past any token, in which to try what could follow. */
#define LOOKAHEAD 2048

struct trail;
struct fact;
struct strand;
struct shortlist;

/* Where a value stands, as far as rules and uniqueness care. */
struct site {
    uint64_t trails; /* a bit for each that leads here or through here */
    uint32_t steps;
    uint32_t peers; /* 1 + the start of the holder among whose items or keys it must be unique, or 0 */
    const struct tenon_object_rules *record; /* that holds it, or NULL */
    bool is_key;
};

/* From a level whose child is open, given these facts. */
struct outlook {
    const struct tenon_level *level;
    const struct fact *facts, *local_facts;
    struct site site;                    /* of the child */
    uint32_t sizes[TENON_MOST_READINGS]; /* for each reading, the fewest bytes that must follow the child */
};

/* What all the cursors through one answer share. */
struct ground {
    struct tenon_course course;
    struct tenon_parser parser;
    struct tenon_definition definition; /* without its hooks */
    struct tenon_rules rules;
    struct tenon_rule *kept_rules; /* the items of those */
    struct trail *trails;
    uint32_t trail_count;
    uint32_t limit; /* of the text's size */
    uint32_t longest_token;
    bool any_order, plain_spelling;
    struct tenon_memory decoded; /* scratch with as much room as the text */

    struct memo memo;
    struct outlook outlooks[KEPT_OUTLOOKS]; /* by depth, while a mask is filled */
    const unsigned char *settled; /* meanwhile, only memory from the floor to here changes; else NULL */
    uint32_t largest_value;       /* of the least sizes that have been worked out */
    uint32_t looked_back;         /* the latest offset at which a move has read what a closed value holds */
    uint32_t search_steps;        /* that are left to the search under way, or 0 */
    bool has_asked_engine;        /* which may have read any of the text */
    bool lacks_memory;            /* so any refusal since this was cleared may be wrong */
};

/* The variants of the memo. Least sizes come last, with one for each depth. */
enum {
    MEMO_AUTOMATON,
    MEMO_RANGES,
    MEMO_LEAST_SIZE
};

struct cursor {
    struct tenon_guide guide;
    struct ground *ground;
    const struct fact *facts;       /* that last, the latest first */
    const struct fact *local_facts; /* that go when their holder closes */
    uint32_t unique_list; /* 1 + the start of the innermost whose next holder must differ from one, or 0 */
    uint32_t token_start; /* so that the limit is not found near partway through a token */
    uint32_t spaces;      /* in the run of white space that ends the text */
    uint32_t spare_bytes; /* between values: so many more are known to leave every reading its way on */
    uint64_t trails;      /* in a scalar, those of its site; in a key, those of its record's */

    /* In a string. */
    bool has_words;                    /* some word that is listed or taken may begin with it */
    uint32_t searched_words;           /* how many did when the way on was last searched */
    const struct strand *strands;      /* one for each reading */
    const struct shortlist *shortlist; /* NULL, or has those words of its one reading; only to save time */
    uint16_t states[MOST_TRACKS];
};

static inline unsigned bans_of(const struct ground *ground)
{
    return (ground->definition.rejects_control_characters ? BAN_CONTROLS : 0u) |
           (ground->plain_spelling ? BAN_NEEDLESS_ESCAPES : 0u);
}

/* A copy that can move without changing the original, until that moves or gives another. */
static inline struct cursor branch_of(const struct cursor *cursor)
{
    struct cursor branch = *cursor;

    tenon_guide_keep(&branch.guide);
    return branch;
}

static inline struct cursor branch_for_token(const struct cursor *cursor)
{
    struct cursor branch = branch_of(cursor);

    branch.token_start = cursor->guide.size;
    return branch;
}

/* Memory that lasts as long as the cursor and its branches. NULL if there is none. */
static inline void *hold(struct cursor *cursor, size_t size)
{
    struct tenon_memory memory = tenon_spare_memory(&cursor->guide);
    void *block = tenon_scratch(&memory, size);

    cursor->guide.frozen = memory.high;
    cursor->ground->lacks_memory |= !block;
    return block;
}

/* Of the innermost level. False if there is none. */
static inline bool keep_readings(struct cursor *cursor, uint64_t kept)
{
    if (kept == cursor->guide.level->live)
        return true;
    if (!kept || !tenon_own_level(&cursor->guide))
        return false;
    cursor->guide.level->live = kept;
    return true;
}

static inline uint32_t sum(uint32_t a, uint32_t b)
{
    return a + b < NEVER ? a + b : NEVER;
}

static inline uint32_t least_of(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t capped(uint64_t size)
{
    return size < NEVER ? (uint32_t)size : NEVER;
}

static inline uint32_t bytes_left(const struct cursor *cursor)
{
    return cursor->ground->limit - cursor->guide.size;
}

static inline bool is_near_limit_below(const struct cursor *cursor, uint32_t more_levels)
{
    uint64_t levels = cursor->guide.level->depth + 2u + more_levels;

    return cursor->ground->limit - cursor->token_start <
           cursor->ground->longest_token + LONGEST_USUAL_WORD + levels * cursor->ground->largest_value;
}

/* Whether the limit on bytes could matter to the next token. Elsewhere nothing needs to be counted. */
static inline bool is_near_limit(const struct cursor *cursor)
{
    return is_near_limit_below(cursor, 0);
}

#endif

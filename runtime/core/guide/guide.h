/*
 * The guide follows a prefix of an answer, and can only say no: it stops once no continuation could be
 * accepted. What it lets pass has yet to be judged.
 *
 * Levels and readings. Each value that is still open has a level, on a stack that grows downwards in the
 * course's memory. A level holds the readings of its value: one for each alternative of a union that is still
 * possible. A reading names, as a set, the readings of the outer level that it would continue. So
 * alternatives share their work, and a level has at most TENON_MOST_READINGS however they nest. A value with
 * more has one reading that minds syntax alone. Syntax is followed once for all readings, as the mode.
 *
 * What always holds:
 * - A step depends on nothing but the guide, its levels and the text up to the byte that it takes. The text
 *   is only appended to, and is referred to by offsets.
 * - Only the innermost level changes. A reading of an outer level may therefore be marked live when nothing
 *   continues it any more; that is put right when the inner value closes.
 * - Every level has a live reading. A stop leaves the readings as they were before its byte.
 * - A reading dies only if the engine would reject every text that continues it. Whatever the guide cannot
 *   follow makes the reading unsure, and the engine is then asked about the value's text as it closes.
 *
 * Backtracking. tenon_guide_keep freezes the levels, after which a step works on a copy of the innermost one.
 * A copy of the struct is then all that it takes to come back, and to try other text from guide.size on.
 * Coming back ends the life of the guides that were kept since.
 *
 * A stricter reader narrows where the readings are sifted: spelling.c for each character, words.c for the
 * keys and values on offer, holder.c for each comma and key, and watch.c for the declared rules.
 */
#ifndef TENON_GUIDE_H
#define TENON_GUIDE_H

#include "tenon/gen/memory.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/rules.h"

#define TENON_MOST_READINGS 64

/* In a dialect, one level can take three brackets: a record, its spill and a pair. The wrapper adds one. */
#define TENON_DEEPEST_IN_A_DIALECT(depth) (3 * (depth) + 1)

/* What the guide settles itself, with enum and const for strings. Any other constraint makes a reading
 * unsure. */
#define TENON_GUIDE_HANDLES \
    (TENON_HAS_BOUNDS | TENON_HAS_LENGTHS | TENON_HAS_ITEM_COUNTS | TENON_HAS_PROPERTY_COUNTS)

/* So many bytes after the text can be read. Their values do not matter. */
#define TENON_GUIDE_PADDING 32

/* What all the guides through one answer share. */
struct tenon_course {
    const struct tenon_definition *definition;
    const struct tenon_parser *parser; /* for its route, evidence, settings and limits alone */
    char *text;
    unsigned char *floor; /* aligned; levels and scratch use what lies from here up to the levels */

    /* tenon_guide_start works these out. */
    unsigned shapes;
    uint32_t max_depth; /* of the text, in the route's shape */
    size_t max_text_bytes;
};

/* Offsets into the text. That of a string includes its quotes. */
struct tenon_span {
    uint32_t start, end;
};

enum tenon_role {
    TENON_ROLE_DOCUMENT, /* the outermost level, which holds the answer */
    TENON_ROLE_RECORD,   /* any object of the schema */
    TENON_ROLE_LIST,     /* an array or a tuple */
    TENON_ROLE_WRAPPER,  /* a dialect's {"value": ...} around the type */
    TENON_ROLE_PAIRS,    /* a dialect's list that stands for the type, a map */
    TENON_ROLE_SPILL,    /* a dialect's list of the type's other keys */
    TENON_ROLE_PAIR,     /* an item of either */
    TENON_ROLE_SCALAR,
    TENON_ROLE_MEMBER_KEY, /* a key that is one of its record's words */
    TENON_ROLE_OTHER_KEY   /* a key of one of its record's classes; the type is its propertyNames */
};

/* What a holder's current child is to it. */
enum tenon_slot {
    TENON_SLOT_VALUE,  /* a member, an item or the answer */
    TENON_SLOT_ENTRY,  /* the value of a key that is no member */
    TENON_SLOT_FILLER, /* means nothing */
    TENON_SLOT_PAIR_KEY,
    TENON_SLOT_WRAPPER, /* these three are read in the role of that name */
    TENON_SLOT_SPILL,
    TENON_SLOT_PAIR
};

/* Of a reading that holds other values. */
struct tenon_holding {
    const struct tenon_object_rules *object; /* NULL unless the text is an object */
    const struct tenon_type *child;          /* of the slot */
    const struct tenon_member *member;       /* of the slot, or NULL */
    uint32_t key_class;                      /* of an entry */
    uint32_t seen;                           /* how many words below the level its members' bits start */
    uint32_t next_member;                    /* follows the last one seen */
    uint32_t member_count, other_count;      /* of the keys seen */
    uint32_t count;                          /* of those that the value keeps */
    struct tenon_span pair_key, pair_value;  /* empty until they have closed */
    uint8_t slot;
    bool has_added; /* the key that the dialect adds has been seen */
    bool is_plain;  /* a stride can follow it */
};

/* Of a reading of a string. A word is one that begins with the string so far; any other is found from it. */
struct tenon_spelling {
    const struct tenon_pattern *pattern; /* NULL if none is followed */
    const struct tenon_rule *rule;       /* that lists the strings allowed here, or NULL */
    uint32_t state;                      /* of the pattern */
    uint32_t word;                       /* among the keys, or the values of an enum */
    uint32_t listed_word;                /* among the rule's */
};

struct tenon_reading {
    const struct tenon_type *type; /* never a union or a nullable */
    uint64_t parents;              /* a bit for each reading of the outer level */
    uint32_t watches; /* a bit for each of the first rules whose path leads here or through here */
    uint16_t steps;   /* of the value's path */
    uint8_t role;
    bool unsure;
    union {
        struct tenon_holding holder;
        struct tenon_spelling string;
    } as;
};

/* Its readings lie below it, the first one nearest, and their members' bits below those. */
struct tenon_level {
    struct tenon_level *outer;
    uint64_t live;          /* a bit for each reading */
    uint32_t below;         /* in bytes */
    uint32_t start;         /* of the value */
    uint32_t count;         /* of the children that have closed */
    struct tenon_span last; /* the last of those; at first, empty and just inside the bracket */
    struct tenon_span key;  /* the current one, which has no end until it closes; empty after a comma */
    uint16_t depth;         /* of the brackets, its own included */
    char opener;            /* the value's first byte; NUL for the document */
    bool is_key;
};

/* What may come next. White space may, in the first six. */
enum tenon_mode {
    TENON_AT_VALUE,
    TENON_AT_FIRST_ITEM, /* or the bracket that closes */
    TENON_AT_KEY,
    TENON_AT_FIRST_KEY, /* likewise */
    TENON_AT_COLON,
    TENON_AT_COMMA, /* likewise; in the document, only the end */
    TENON_IN_STRING,
    TENON_IN_CHARACTER, /* an escape or a sequence of UTF-8 */
    TENON_IN_LITERAL,
    TENON_AFTER_MINUS, /* the parts of a number */
    TENON_AFTER_ZERO,
    TENON_IN_INTEGER,
    TENON_AFTER_POINT,
    TENON_IN_FRACTION,
    TENON_AFTER_E,
    TENON_AFTER_E_SIGN,
    TENON_IN_EXPONENT,
    TENON_STOPPED
};

/* Why a reading died, or the guide stopped. */
enum tenon_stop {
    TENON_GOES_ON,
    TENON_STOP_MEMORY, /* says nothing about the answer */
    TENON_STOP_TEXT,   /* its syntax, depth or size */
    TENON_STOP_TYPE,
    TENON_STOP_CLOSED, /* something is wrong with the value as a whole */
    TENON_STOP_KEY,
    TENON_STOP_REPEATED_KEY,
    TENON_STOP_KEY_NAME,
    TENON_STOP_ITEM,
    TENON_STOP_MAX_ITEMS,
    TENON_STOP_MAX_PROPERTIES,
    TENON_STOP_NUL,
    TENON_STOP_CONTROL_CHARACTER,
    TENON_STOP_TEXT_SIZE,
    TENON_STOP_MAX_LENGTH,
    TENON_STOP_PATTERN,
    TENON_STOP_ENUM,
    TENON_STOP_RULE
};

struct tenon_guide {
    const struct tenon_course *course;
    struct tenon_level *level; /* the innermost */
    unsigned char *frozen;     /* no level from here up changes */
    uint64_t work;             /* that the engine has done for it, which one budget bounds */
    uint32_t size;             /* of the text that it has taken */

    /* In a string. */
    uint32_t character;                    /* where the one that is under way starts, or the last one ended */
    uint32_t surplus_size, surplus_length; /* by how much its text exceeds its bytes, and its code points */
    uint32_t free_end;                     /* up to here, no reading minds plain characters */

    uint8_t mode, stop;
};

/* Levels go below the ceiling, which is aligned. Like the next two, it is false if the guide has stopped. */
bool tenon_guide_start(struct tenon_guide *guide, struct tenon_course *course, unsigned char *ceiling);

/*
 * Takes the byte at guide->size, and in a string the plain ones that follow it before the end. At most one
 * value closes: if that is a number, the byte is left for the next step.
 */
bool tenon_guide_step(struct tenon_guide *guide, uint32_t end);

/* Takes the text up to the end. After a stop, guide->size includes the byte that caused it. */
bool tenon_guide_follow(struct tenon_guide *guide, uint32_t end);

static inline struct tenon_reading *tenon_reading_at(const struct tenon_level *level, size_t index)
{
    return (struct tenon_reading *)(void *)level - 1 - index;
}

/* Where the free memory ends. */
static inline unsigned char *tenon_guide_top(const struct tenon_guide *guide)
{
    unsigned char *bottom = (unsigned char *)guide->level - guide->level->below;

    return bottom < guide->frozen ? bottom : guide->frozen;
}

/* The most that the levels and one trace of them take for a text of that size, if none is kept. */
size_t tenon_guide_memory_bound(const struct tenon_definition *definition, size_t size);

#endif

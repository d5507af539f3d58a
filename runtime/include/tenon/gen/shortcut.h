/*
 * What the generator works out for the engine's shortcuts. Nothing depends on it but speed, so a descriptor
 * may go without, and one that is built for size does.
 */
#ifndef TENON_GEN_SHORTCUT_H
#define TENON_GEN_SHORTCUT_H

#include "tenon/gen/words.h"

#ifdef __OPTIMIZE_SIZE__
#define TENON_UNLESS_FOR_SIZE(value) (0 ? (value) : 0)
#else
#define TENON_UNLESS_FOR_SIZE(value) (value)
#endif

/* Which of a type's values need no more than a glance. */
enum tenon_shortcut {
    TENON_SHORTCUT_NONE,
    TENON_SHORTCUT_TEXT,          /* any string */
    TENON_SHORTCUT_BOUNDED_TEXT,  /* a string within its lengths */
    TENON_SHORTCUT_UNSTORED_TEXT, /* any string that needs no storing, as raw JSON or in a union */
    TENON_SHORTCUT_CONSTANT,      /* the one word of its table */
    TENON_SHORTCUT_ENUM,          /* any word of its table */
    TENON_SHORTCUT_INTEGER,       /* within its bounds */
    TENON_SHORTCUT_DOUBLE,        /* within its bounds */
    TENON_SHORTCUT_BOOL,

    /* These go straight to their readers. */
    TENON_SHORTCUT_OBJECT,
    TENON_SHORTCUT_ARRAY,
    TENON_SHORTCUT_UNION
};

/* A bit for each key that an object must have, and for each that it may. Keys share bits. */
struct tenon_key_demands {
    uint64_t required, allowed;
};

struct tenon_shortcut_table {
    struct tenon_words words; /* the keys, the tags or the allowed strings, in the descriptor's order */

    /* A bit for each of an object's first 64 members. */
    uint64_t required;
    uint64_t texts;  /* strings that may be absent or null, and are then "" */
    uint64_t filled; /* others that take more than zeros when they are absent, and those with defaults */

    struct tenon_key_demands keys;
};

#endif

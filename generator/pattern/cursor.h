/* A place in a pattern's source, shared by the readers of its structure and of its character sets. */
#ifndef GENERATOR_CURSOR_H
#define GENERATOR_CURSOR_H

#include <string.h>

#include "pattern/expression.h"
#include "tenon/gen/scan.h"

struct pattern_flags {
    bool ignore_case, dot_all;
};

struct cursor {
    struct arena *arena;
    const char *start, *at, *end; /* a NUL stands at the end */
    struct pattern_flags flags;
    unsigned depth;
    size_t range_count; /* of all Unicode classes so far */
    bool saw_empty_class;
    struct pattern_facts *facts;
    struct pattern_fault *fault;
};

static inline bool cursor_sees(const struct cursor *cursor, const char *text)
{
    return !strncmp(cursor->at, text, strlen(text));
}

static inline bool cursor_takes(struct cursor *cursor, const char *text)
{
    bool seen = cursor_sees(cursor, text);

    cursor->at += seen ? strlen(text) : 0;
    return seen;
}

/* Keeps the first fault, and skips to the end so that every loop stops. */
static inline void cursor_fail(struct cursor *cursor, const char *name, const char *problem,
                               const char *remedy)
{
    size_t read = tenon_utf8_length(cursor->start, (size_t)(cursor->at - cursor->start));

    if (!cursor->fault->name)
        *cursor->fault = (struct pattern_fault){name, problem, remedy, read ? read : 1};
    cursor->at = cursor->end;
}

static inline void cursor_invalid(struct cursor *cursor, const char *problem, const char *remedy)
{
    cursor_fail(cursor, "invalid-pattern", problem, remedy);
}

static inline void cursor_unsupported(struct cursor *cursor, const char *problem, const char *remedy)
{
    cursor_fail(cursor, "unsupported-pattern", problem, remedy);
}

/* Reads what matches one character: a literal, an escape, a dot or a class. */
charset read_set(struct cursor *cursor);

/* \w, under the cursor's flags. */
charset word_characters(struct cursor *cursor);

#endif

/* Two models side by side. */
#ifndef GENERATOR_COMPARISON_H
#define GENERATOR_COMPARISON_H

#include "tools/corpus/run.h"
#include "tools/corpus/site.h"
#include "tools/diff/diff.h"

enum age {
    OLDER,
    NEWER
};

struct side {
    const struct entry *entry;
    struct sampler *sampler;
    struct rule_context rules; /* those that need neither hooks nor a contract */
    struct case_runner runner; /* the real parser, with those rules */
};

struct comparison {
    struct arena *arena;
    struct side sides[2];
    struct table alike; /* pairs of types that are known to be the same */
    change_list changes;
};

/* One place in both models. */
struct pair {
    const struct site *sites[2];
};

/* A way in which two types differ, apart from their members and items. */
struct difference {
    const char *message;
    const char *code;         /* of the violation that would show it */
    struct tenon_string key;  /* data is NULL unless it concerns one key */
    const struct node *value; /* the listed value that it concerns, or NULL */
    bool may_accept_more[2];  /* than the other side */
};

typedef LIST(struct difference) difference_list;

static inline enum age other_age(enum age age)
{
    return age == OLDER ? NEWER : OLDER;
}

static inline void add_change(struct comparison *comparison, struct change change)
{
    LIST_PUSH(comparison->arena, comparison->changes, change);
}

#endif

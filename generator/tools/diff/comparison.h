/* Two models side by side, and the steps that compare them. Each file calls only those named before it. */
#ifndef GENERATOR_COMPARISON_H
#define GENERATOR_COMPARISON_H

#include "tools/corpus/run.h"
#include "tools/corpus/site.h"
#include "tools/diff/diff.h"

/* Types with any other constraint are never alike, so without a witness their difference is undecided. */
#define DIFF_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS(EACH))

enum age {
    OLDER,
    NEWER
};

struct side {
    const struct entry *entry;    /* alone */
    const struct entry *declared; /* in its module, with the names that its header has */
    struct sampler *sampler;
    struct rule_context rules; /* those that need neither hooks nor a contract */
    struct case_runner runner; /* the real parser, with those rules */
};

struct comparison {
    struct arena *arena;
    struct side sides[2];
    struct table alike, unlike; /* pairs of types that are known to be the same, or not to be */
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

/* alike.c */
bool are_alike(struct comparison *comparison, const struct type *older, const struct type *newer);

/* differences.c */
/* Neither is nullable or a union. The types of members and items are not compared. */
difference_list list_differences(struct comparison *comparison, const struct type *const types[2]);
difference_list list_assertion_differences(struct comparison *comparison, const struct type *const types[2]);

/* The other type's class with the same pattern, or like this one without any; else NULL. */
const struct key_class *matching_class(const struct type *other, const struct key_class *class);

/* Whether it accepts every value of its JSON types. */
bool takes_everything(const struct type *type);

/* witness.c */
/* The types, one of which may be NULL, are alternatives of the place. */
void report_differences(struct comparison *comparison, const struct pair *place,
                        const struct type *const types[2], difference_list differences);

/* Whether that side accepts the payload and the other rejects it. The other's runner keeps the violations. */
bool is_witness(struct comparison *comparison, enum age accepting, struct tenon_string payload);

/* A change that makes this side accept more. Without a witness it is undecided, unless it is certain. */
void add_acceptance_change(struct comparison *comparison, enum age accepting, const char *path,
                           const char *message, struct tenon_string witness, bool is_certain);

/* surface.c */
/* Of two alternatives that correspond, if they are branches: a header alone does not show what each holds. */
void compare_branch_names(struct comparison *comparison, const struct pair *branches);

/* Of two alternatives that correspond. */
void compare_surface(struct comparison *comparison, const char *path, const struct type *older,
                     const struct type *newer);

/* places.c */
void compare_places(struct comparison *comparison);

/* interface.c */
void compare_interfaces(struct comparison *comparison);

/* terms.c */
void compare_limits(struct comparison *comparison);
void compare_rules(struct comparison *comparison);

#endif

/* A way from the root to a place where a type is used, and whole payloads with a given value there. */
#ifndef GENERATOR_SITE_H
#define GENERATOR_SITE_H

#include "tools/corpus/sampler.h"

enum site_step {
    SITE_ROOT,
    SITE_KEY,
    SITE_ITEM,
    SITE_BRANCH /* of a union, or what a nullable holds: the same value */
};

struct site {
    const struct site *parent;
    const struct type *type;
    enum site_step step;
    struct tenon_string key; /* data is NULL for a class of keys of which none was found */
    size_t index;
    const char *path; /* with * for every item or entry */
    size_t depth;     /* in arrays and objects */
};

typedef LIST(const struct site *) site_list;

const struct site *root_site(struct sampler *sampler);
const struct site *member_site(struct sampler *sampler, const struct site *object,
                               const struct member *member);
const struct site *class_site(struct sampler *sampler, const struct site *object,
                              const struct key_class *class);

/* NULL if the array allows no item there. */
const struct site *item_site(struct sampler *sampler, const struct site *array, size_t index);
const struct site *branch_site(struct sampler *sampler, const struct site *choice, size_t index);
site_list child_sites(struct sampler *sampler, const struct site *site);

/* How many different surroundings are worth trying. */
enum {
    SURROUNDINGS = 18
};

/*
 * Surroundings 0 are the smallest. The next few vary only what holds the value, which is cheap. Then come the
 * fullest, and random ones. NULL if there is no way there.
 */
const struct node *embed(struct sampler *sampler, const struct site *site, const struct node *value,
                         unsigned surroundings);

#endif

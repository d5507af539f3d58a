/* Seeded values that a type accepts. */
#ifndef GENERATOR_SAMPLER_H
#define GENERATOR_SAMPLER_H

#include "tools/corpus/audit.h"

struct sampler {
    struct arena *arena;
    const struct entry *entry;
    struct auditor *auditor;
    uint64_t random;
    const struct node **smallest; /* for each type; NULL if none was found */
    size_t room;                  /* values that the draw in hand may still add */
    unsigned nesting;             /* of draws within draws */
};

enum sample_size {
    SAMPLE_SMALLEST,
    SAMPLE_RANDOM,
    SAMPLE_FULLEST /* every optional member, and something in every list */
};

struct sampler *sampler_new(const struct entry *entry, uint64_t seed);

/* NULL if no value was found. */
const struct node *sample(struct sampler *sampler, const struct type *type, enum sample_size size);

/* A value that is made to the type's facets, but may break its assertions. */
const struct node *sample_unchecked(struct sampler *sampler, const struct type *type);

/* Lays a value that an assertion wants over one that the facets want. Either may be NULL. */
const struct node *overlay(struct sampler *sampler, const struct type *type, const struct node *own,
                           const struct node *wanted);

/* The array with items added or dropped, or the object with members and entries; NULL if that fails. */
const struct node *resized(struct sampler *sampler, const struct type *type, const struct node *holder,
                           uint64_t count);

/* A key that falls to this class, and that the object, unless it is NULL, lacks. Its data is NULL if none is
 * found. */
struct tenon_string sample_key(struct sampler *sampler, const struct type *type,
                               const struct key_class *class, const struct node *object);

/* A plain value of one TENON_JSON_... type. */
const struct node *example_of_type(struct arena *arena, unsigned json_type);

#endif

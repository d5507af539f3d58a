/* The schemas that describe one place in a value. */
#ifndef GENERATOR_CONJUNCTION_H
#define GENERATOR_CONJUNCTION_H

#include "model/merge/survey.h"

/*
 * A schema that applies only sometimes, such as a then. An assertion enforces it; here it only declares keys,
 * which closing must let through.
 */
struct conditional {
    const struct schema *schema;
    bool is_test; /* part of an if, so values that do not fit it are expected too */
};

typedef LIST(struct conditional) conditional_list;

/* A place as its parent sees it. */
struct place {
    schema_list schemas; /* all of them hold */
    conditional_list conditionals;
};

/* A schema, taken for its own keywords: its allOf are parts too. */
struct part {
    const struct schema *schema;
    size_t copies;                       /* of it, made by distributing unions so far */
    bool any_of_settled, one_of_settled; /* one of the branches is a part now */
};

struct conjunction {
    schema_list roots; /* the place's schemas, then the branches taken */
    LIST(struct part) parts;
    conditional_list conditionals;
    unsigned json_types;
};

struct conjunction conjoin(struct survey *survey, const struct place *place);

/* Takes one branch of the anyOf or oneOf of a part. */
struct conjunction take_branch(struct survey *survey, const struct conjunction *conjunction, size_t part,
                               const schema_list *branches, size_t branch);

/* Appends the schema and all that may apply to the same value, but for those visited in this walk. */
void gather_conditionals(struct survey *survey, struct conditional from, conditional_list *found);

/* Every schema that only sometimes applies to the conjunction's value and constrains these JSON types. */
conditional_list find_conditionals(struct survey *survey, const struct conjunction *conjunction,
                                   unsigned json_types);

/* The schema after which a type for these JSON types is named: the innermost that says it all. */
const struct schema *find_origin(struct survey *survey, const struct conjunction *conjunction,
                                 unsigned json_types, const struct schema *otherwise);

/*
 * The same within the named schema that says all that the conjunction says of any value but null, as in a
 * reference with nullable beside it. NULL if there is none.
 */
const struct schema *find_named_origin(struct survey *survey, const struct conjunction *conjunction,
                                       unsigned json_types);

/* Whether the part's own keywords, with its unsettled unions, say something about these JSON types. */
bool part_constrains(const struct part *part, unsigned json_types);

/* Appends what tells this conjunction from others, as far as these JSON types go. */
void add_conjunction_key(struct text *key, const struct conjunction *conjunction, unsigned json_types);

struct annotations place_annotations(struct survey *survey, const struct place *place);

/* An array of the distinct values of these JSON types that every part allows; NULL if none lists any. */
const struct node *common_values(struct arena *arena, const struct conjunction *conjunction,
                                 unsigned json_types);

#endif

/* OpenAPI's inheritance: which named schema extends which, and what their discriminators call them. */
#ifndef GENERATOR_FAMILY_H
#define GENERATOR_FAMILY_H

#include "load/loader.h"

typedef LIST(struct kin *) kin_list;

struct parent {
    const struct node *reference;
    struct kin *kin;
};

/* What a discriminator's mapping says. */
struct mapping {
    kin_list targets;        /* in the order written, without repeats */
    struct table by_kin;     /* -> an array of the values that stand for it */
    struct table by_name;    /* the same for references that lead nowhere, by their last step */
    const struct node *lost; /* the first of those */
};

/* A schema as written, among its relatives. Each part is worked out when it is first wanted. */
struct kin {
    struct target target;
    const struct node *tag;      /* the property that its own discriminator names, or NULL */
    const struct node *branches; /* its oneOf or anyOf, or NULL */
    bool is_named;               /* it stands in components/schemas, definitions or $defs */
    bool is_listed;              /* as a branch of a schema that it extends */

    LIST(struct parent) parents;
    kin_list heirs; /* the named schemas that extend it directly */
    kin_list bases; /* itself and its ancestors, if they have a discriminator; the nearest first */
    struct mapping *mapping;
    bool knows_parents, knows_bases, knows_branches, lists_heirs;

    const struct schema *body, *use; /* its readings; see discriminator.c */
};

/* A schema that only refers to another is that other. */
struct kin *kin_of(struct loader *loader, struct target target);

/* NULL unless the schema has a $ref that leads somewhere. */
struct kin *kin_referred_to(struct loader *loader, struct scope *scope, const struct node *schema);

/* This also notes, in the loader's parents, each reference by which it inherits from one of them. */
const kin_list *bases_of(struct loader *loader, struct kin *kin);

/* Whether it is a union of schemas that extend it. */
bool lists_heirs(struct loader *loader, struct kin *kin);

/* Whether it is a union with a discriminator, of schemas that do not extend it. */
bool is_union_of_others(struct loader *loader, struct kin *kin);

/* Both take a schema for its own first ancestor. */
kin_list list_ancestors(struct loader *loader, struct kin *kin);
bool descends_from(struct loader *loader, struct kin *kin, const struct kin *ancestor);

/* Itself, then all that its mapping names and all that descend from it. */
kin_list list_family(struct loader *loader, struct kin *base);

const struct mapping *mapping_of(struct loader *loader, struct kin *base);

/* An array of the values that the base's mapping gives the schema, or NULL. */
const struct node *mapped_values(struct loader *loader, struct kin *base, const struct kin *kin);

/* tag_values.c */

/* The values that a discriminator adds for a schema: at most one is set, and neither if it has its own. */
struct tag_values {
    const struct node *added;     /* an array */
    const struct node *unmatched; /* the enum that it lists, none of which is its name */
};

/* The base has the discriminator. Without an array of values from a mapping, the schema's name is the value.
 */
struct tag_values find_tag_values(struct loader *loader, struct target schema, struct target base,
                                  const struct node *mapped);

#endif

/*
 * The one resolved form of a module, which every back end only reads. Types, names and descriptors belong to
 * the module. The root, the limits, the rules and the digests belong to each of its entries.
 */
#ifndef GENERATOR_MODEL_MODEL_H
#define GENERATOR_MODEL_MODEL_H

#include "load/definition.h"
#include "model/type.h"
#include "tenon/gen/rules.h"

/* Values that a rule hands to a hook. */
struct hook_use {
    const struct type *type;
    struct span at;
};

/* A function that the user writes. Several rules may call the same one. */
struct hook {
    const char *name;
    const char *c_name;         /* the entry's name, then its own */
    const char *path;           /* of the first rule that calls it, as written */
    const char *code;           /* for its stub */
    LIST(struct hook_use) uses; /* at least one; once it is named, they all have one C type */
};

struct rule_set {
    struct tenon_rules tables;   /* without their hooks */
    const struct hook **hook_of; /* for each rule; NULL unless it is a hook */
    LIST(struct hook *) hooks;
    bool cites_evidence;
    uint64_t most_joined;    /* the values that one rule may sort: 0 if none does, or UNBOUNDED */
    uint64_t most_defaulted; /* of those, how many the defaults of one object can give */
};

/* A value that a program can parse and write as a whole. */
struct entry {
    struct arena *arena;
    const struct model *model;
    const struct definition *definition; /* with the limits */
    const char *key;                     /* NULL for the principal entry, which has the module's own name */
    const struct entry *alone;           /* itself before linking, from which schemas are printed */

    const char *name;             /* an identifier, which starts the names of its functions */
    bool is_second_tag;           /* a macro makes that name another tag of a type that is not its own */
    const char *c_member, *c_tag; /* a tool's, in struct NAME_call */

    const struct schema *origin; /* what its root is called after; set by linking */
    struct type *root;
    const struct rule_set *rules; /* NULL if none are declared */

    /* Only before linking. Its model is its own, or a joint one, of which it reaches a part. */
    type_list reached;     /* in the model's order */
    const bool *is_reused; /* by a type's index: several places of those refer to it */

    /* The last stage sets this, as its digest needs the back end that prints schemas. */
    const struct tenon_definition *parser; /* runs in this process, with no hooks and no fast lane */
};

typedef LIST(struct entry *) entry_list;

struct model {
    struct arena *arena;
    const char *name; /* an identifier: NAME */

    entry_list entries;
    entry_list tools; /* those that are the arguments of a tool */
    type_list types;  /* all that the entries reach; what a struct holds by value comes before it */
    const struct tenon_type *descriptors; /* one for each of types, at the same index */
};

/* False for the model of a lone root. */
static inline bool is_linked(const struct model *model)
{
    return model->entries.items[0]->alone != model->entries.items[0];
}

static inline const struct tenon_type *descriptor_of(const struct model *model, const struct type *type)
{
    return &model->descriptors[served_by(type)->index];
}

/* Whether the schema is the root as written, which in a joint model stands under its key like any other. */
static inline bool is_root_schema(const struct entry *entry, const struct schema *schema)
{
    return schema->place == PLACE_ROOT ||
           (entry->definition->is_joint && schema->node == entry->definition->root->node);
}

/* The key is NULL for the principal entry. NULL if there is no such entry. */
const struct entry *find_entry(const struct model *model, const char *key);

/* A parser of one of the entry's types, under the entry's limits but without its rules. */
struct tenon_definition parser_of_type(const struct entry *entry, const struct type *type);

/* Resets the parser and parses, giving it more memory from the arena until that is enough. */
enum tenon_status parse_growing(struct arena *arena, const struct tenon_definition *definition,
                                struct tenon_parser *parser, struct tenon_string json, void *value);

/* Parses with the schema alone, in memory from the arena. The parser then holds any violations. */
enum tenon_status parse_as(struct arena *arena, const struct entry *entry, const struct type *type,
                           struct tenon_string json, struct tenon_parser *parser, void **value);

#endif

/* The state of one load, and the steps that share it. Nothing outside load/ includes this. */
#ifndef GENERATOR_LOADER_H
#define GENERATOR_LOADER_H

#include "load/definition.h"
#include "load/pointer.h"
#include "load/subschemas.h"
#include "support/diagnostics.h"
#include "support/spelling.h"

enum draft {
    DRAFT_UNSTATED,
    DRAFT_03,
    DRAFT_04,
    DRAFT_06,
    DRAFT_07,
    DRAFT_2019,
    DRAFT_2020
};

/* A schema resource: what "#" means, and the base of relative references. */
struct scope {
    const struct node *root;
    const char *base;
    enum draft draft;
    struct scope *outer;          /* within the same file */
    struct table anchors;         /* name -> node */
    struct table dynamic_anchors; /* the same; one that is given twice leads to no node, but to the scope */
    const struct node *twin;      /* a different schema that claims the same base */
    struct tenon_string text;     /* of the root, once it has been compared */
};

/* A node that is meant as a schema. */
struct target {
    const struct node *node; /* NULL after an error */
    struct scope *scope;
    struct tenon_string name; /* its key, or its file's stem */
};

/* A node that is, or will be, read into a schema. */
struct reading {
    struct loader *loader;
    const struct node *node;
    struct scope *scope;
    struct schema *schema;
    bool is_read;
    const struct reading *outer; /* of the schema that it stands in, if that is read */
};

/* What all the definitions of a module share. None of it changes how any of them is read. */
struct library {
    struct definition *head; /* lists the sources */
    struct table documents;  /* real path -> node */
    struct table indexes;    /* for node_step */
    struct table patterns;   /* source -> pattern, for those that compiled */
};

/* What references are looked up in. The named schemas of one document share theirs. */
struct catalog {
    struct table files;     /* real path -> scope */
    struct table resources; /* URI -> scope */
    struct table scopes;    /* node -> scope */
};

/* Where a definition's schemas are, until they are read. */
struct bookmark {
    struct library *library;
    struct catalog *catalog;
    struct target root;
    const char *pointer;          /* to the root, within its file */
    const struct node *overrides; /* or NULL */
    bool is_held;                 /* a document lists the root as a schema, so it can be nothing else */
};

struct loader {
    struct diagnostics *diagnostics;
    struct arena *arena;
    struct definition *definition;
    const struct node *root_node;   /* NULL in a joint reading, like root_scope */
    struct scope *definition_scope; /* that the root stands in */
    struct scope *root_scope;       /* of the root's own keywords */

    struct library *library;
    struct catalog *catalog;
    struct table unreadable; /* a set of real paths */
    struct table patterns;   /* source -> the place for its pattern, which is NULL if it was refused */
    size_t pattern_steps;
    struct table readings; /* node -> reading */
    LIST(struct reading *) queue;
    size_t queue_done;
    size_t suggestion_work; /* words compared in search of suggestions */

    struct table searched; /* the set of scopes in which heirs were looked for */
    struct table kin;      /* node -> kin */
    struct table parents;  /* the value of a $ref -> the kin that it inherits from */
    struct table branches; /* the value of a $ref in a union -> the schema that it means */
    struct table tagged;   /* a schema and its tags -> the two together */

    /* What is at fault, or might be read differently under another root: see joint.c. */
    schema_list unsettled;
    bool has_unsettled_family;
};

static inline bool is_first_edition(const struct loader *loader)
{
    return loader->definition->options.edition == TENON_EDITION_1;
}

/* Whether what an author plainly meant counts for more than the letter of JSON Schema. */
static inline bool reads_as_meant(const struct loader *loader)
{
    return !loader->definition->options.open && !is_first_edition(loader);
}

/* Under one root, that root settles it. */
static inline void mark_unsettled(struct loader *loader, const struct schema *schema)
{
    if (loader->definition->is_joint)
        LIST_PUSH(loader->arena, loader->unsettled, schema);
}

static inline struct loader new_loader(struct diagnostics *diagnostics, struct definition *definition)
{
    return (struct loader){.diagnostics = diagnostics,
                           .arena = diagnostics->arena,
                           .definition = definition,
                           .library = definition->bookmark->library,
                           .catalog = definition->bookmark->catalog};
}

/* scope.c: files, and the identifiers in them. */
const struct node *fetch_document(struct diagnostics *diagnostics, struct library *library, const char *path,
                                  struct span wanted_at);
struct scope *add_document(struct loader *loader, const struct node *root);
struct scope *open_document(struct loader *loader, const char *path, struct span wanted_at);
struct scope *open_metaschema(struct loader *loader, const char *uri); /* NULL if the URI names none */
struct scope *scope_of(struct loader *loader, const struct node *node, struct scope *around);
struct scope *own_scope(struct loader *loader, const struct node *node, struct scope *outer);
bool ignores_siblings(const struct scope *scope, const struct node *node);

/* resource.c: NULL if there is none, which is reported to misses. */
struct scope *find_resource(struct loader *loader, struct scope *scope, const char *written, struct span at,
                            struct diagnostics *misses);

/* reference.c */
struct target resolve_reference(struct loader *loader, struct scope *scope, const struct node *reference);
struct target resolve_fragment(struct loader *loader, struct scope *scope, const char *fragment,
                               struct span at);
struct tenon_string file_stem(struct arena *arena, const char *path);

/* These look ahead, and say nothing if they find nothing. The second follows a schema's $ref, if it has one.
 */
struct target foresee_reference(struct loader *loader, struct scope *scope, const struct node *reference);
struct target foresee_target(struct loader *loader, struct target schema);

/* Offers a word, unless so many were offered that a broken file would take long to refuse. */
bool offer_spelling(struct loader *loader, struct suggestion *suggestion, const char *word);

/* root.c: tells a schema from the documents that only hold one. */
bool expect_schema(struct loader *loader, const struct node *node, const char *pointer);

/* The first edition took {"Invoice": {"type": ...}} for the schema inside. NULL for anything else. */
const struct node *titled_schema(const struct node *node);

bool is_schema(const struct node *node);
bool is_openapi(const struct node *node);
bool is_in_openapi(const struct scope *scope);
const struct node *definitions_of(const struct node *node); /* $defs or definitions, or NULL */
bool holds_own_references(const struct node *node);

/* Whether it is a key under which a provider's request keeps a schema. */
bool is_wrapper_key(struct tenon_string key);

/* readings.c */
struct reading *reading_of(struct loader *loader, struct target target);
struct schema *new_schema(struct loader *loader, struct span at);
struct schema *new_subschema(struct loader *loader, const struct schema *parent, enum schema_place place,
                             struct span at);

/* The schema is filled in by read_queued_schemas, so a chain of references takes no stack. */
struct schema *queue_schema(struct loader *loader, struct target target);

/* These report a value that the key cannot have, and return false. */
bool expect_kind(struct loader *loader, const struct node_child *pair, enum node_kind kind);
bool refuse_value(struct loader *loader, const struct node_child *pair, const char *expected);

/* schema_reader.c */
void read_queued_schemas(struct loader *loader);
struct schema *read_subschema(struct reading *parent, const struct node *node, enum schema_place place,
                              struct tenon_string step);
void make_nullable(struct loader *loader, struct schema *schema, struct span at);

/* discriminator.c: like queue_schema, but for what the discriminators around it make of the schema. */
const struct schema *queue_use(struct loader *loader, struct target target);
const struct schema *queue_referred(struct loader *loader, const struct node *reference,
                                    struct target target);

/* Settles what the references among the schema's branches mean, before they are read. */
void tag_branches(struct reading *reading);

/*
 * assertions.c: compiles the patterns, and warns of the unknown formats, that the roots still reach. It
 * follows the overrides, so that one can replace what an export has.
 */
void settle_strings(struct loader *loader, const definition_list *definitions);

/* cycles.c: false after an error. */
bool check_cycles(struct loader *loader);

/* override_editor.c */
void apply_overrides(struct loader *loader, const struct node *overrides);

/* contract.c: reads all but the schema and the overrides. */
void read_contract(struct loader *loader, const struct node *contract);

/* metaschema.c */

/* YAML, with every place that a pointer can name in the published one. NULL for any other URL. */
const struct source *find_metaschema(struct arena *arena, const char *uri);

/* override.c */
struct override {
    const struct node_child *pair;
    step_list steps;
    const struct node *keywords, *c_name, *c_name_parts;
    const struct node_child *nullable;
    struct schema *patch; /* the keywords, as a schema */
};

/* One for each member of the object. NULL after an error. */
const struct override *read_overrides(struct loader *loader, const struct node *overrides);

#endif

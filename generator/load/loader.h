/* The state of one load, and the steps that share it. Nothing outside load/ includes this. */
#ifndef GENERATOR_LOADER_H
#define GENERATOR_LOADER_H

#include "load/definition.h"
#include "load/pointer.h"
#include "load/subschemas.h"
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
    struct scope *outer;      /* within the same file */
    struct table anchors;     /* name -> node */
    const struct node *twin;  /* a different schema that claims the same base */
    struct tenon_string text; /* of the root, once it has been compared */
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
};

struct loader {
    struct diagnostics *diagnostics;
    struct arena *arena;
    struct definition *definition;
    struct scope *root_scope;

    struct table files;     /* real path -> scope */
    struct table resources; /* URI -> scope */
    struct table scopes;    /* node -> scope */
    struct table indexes;   /* for node_step */
    struct table patterns;  /* source -> pattern */
    size_t pattern_steps;
    struct table readings; /* node -> reading */
    LIST(struct reading *) queue;
    size_t queue_done;
    size_t suggestion_work; /* words compared in search of suggestions */
};

/* scope.c: files, and the identifiers in them. */
struct scope *add_document(struct loader *loader, const struct node *root);
struct scope *open_document(struct loader *loader, const char *path, struct span wanted_at);
struct scope *scope_of(struct loader *loader, const struct node *node, struct scope *around);
struct scope *own_scope(struct loader *loader, const struct node *node, struct scope *outer);
bool ignores_siblings(const struct scope *scope, const struct node *node);

/* DRAFT_UNSTATED unless the node is a string that names a draft. */
enum draft draft_named(const struct node *uri);

/* reference.c */
struct target resolve_reference(struct loader *loader, struct scope *scope, const struct node *reference);
struct target resolve_fragment(struct loader *loader, struct scope *scope, const char *fragment,
                               struct span at);
struct tenon_string file_stem(struct arena *arena, const char *path);

/* Offers a word, unless so many were offered that a broken file would take long to refuse. */
bool offer_spelling(struct loader *loader, struct suggestion *suggestion, const char *word);

/* root.c: tells a schema from the documents that only hold one. NULL after an error. */
const struct node *expect_schema(struct loader *loader, const struct node *node, const char *pointer);
bool holds_own_references(const struct node *node);

/* schema_reader.c */
struct schema *new_schema(struct loader *loader, struct span at);
struct schema *new_subschema(struct loader *loader, const struct schema *parent, enum schema_place place,
                             struct span at);
struct schema *read_subschema(struct reading *parent, const struct node *node, enum schema_place place,
                              struct tenon_string step);
void make_nullable(struct loader *loader, struct schema *schema, struct span at);

/* The schema is filled in by read_queued_schemas, so a chain of references takes no stack. */
struct schema *queue_schema(struct loader *loader, struct target target);
void read_queued_schemas(struct loader *loader);

/*
 * assertions.c: compiles the patterns, and warns of the unknown formats, that the root still reaches. It
 * follows the overrides, so that one can replace what an export has.
 */
void settle_strings(struct loader *loader);

/* cycles.c */
void check_cycles(struct loader *loader);

/* override_editor.c */
void apply_overrides(struct loader *loader, const struct node *overrides);

/* contract.c: reads all but the schema and the overrides. */
void read_contract(struct loader *loader, const struct node *contract);

/* These report a value that the key cannot have, and return false. */
bool expect_kind(struct loader *loader, const struct node_child *entry, enum node_kind kind);
bool refuse_value(struct loader *loader, const struct node_child *entry, const char *expected);

#endif

/* A definition as loaded: a bare schema, or a contract around one. */
#ifndef GENERATOR_DEFINITION_H
#define GENERATOR_DEFINITION_H

#include "load/schema.h"
#include "tenon/gen/descriptor.h"

/* The URLs that start with a prefix lie in a folder. */
struct mirror {
    const char *prefix, *folder;
};

/* What the command line says of how to read a definition. Zeroed options are the defaults. */
struct load_options {
    bool open; /* JSON Schema's own reading: undeclared keys are kept, not rejected */
    enum tenon_edition edition;
    bool names_only; /* stop before the schema is read: the definition has its name and hooks, but no root */
    bool needs_no_digests; /* unless it names hooks, whose generated header holds them */
    LIST(struct mirror) mirrors;
};

/* A function in a tools list. */
struct tool {
    const char *name, *description; /* the latter may be NULL */
    const struct node *listing;     /* the item of the list, as written */
};

struct definition {
    struct load_options options;
    const char *name;        /* its own, else the file's stem; not yet an identifier */
    const char *contract_id; /* its own, else the name */
    uint64_t version;        /* 1 unless it says otherwise */
    const char *pointer;     /* what followed the # after the file's name, or "" */
    const char *tool_name;   /* if that leads into a list of tools; else NULL */
    bool is_contract, has_own_name;
    struct span at;

    /* As an entry of a module. */
    const char *key;         /* as the document spells it; NULL for a root that has the module's own name */
    const struct tool *tool; /* whose arguments or output it describes, or NULL */
    bool is_output;
    const struct definition *holder; /* that has it among its named schemas or tools, or NULL */
    struct bookmark *bookmark;       /* the loader's own: where its root is */

    uint64_t max_output_bytes;
    uint64_t max_text_bytes; /* 0 for no limit */
    uint32_t max_depth;
    bool rejects_control_characters;

    LIST(enum tenon_route) routes;
    const struct node *rules; /* an array, as written and not yet checked; NULL if there are none */
    const struct node *accepted_findings; /* likewise; only lint reads them */
    const char *hooks;                    /* the path of the C file that the contract names, or NULL */

    bool is_joint;             /* its schemas are those of its whole document, as read_jointly leaves them */
    const struct schema *root; /* with the overrides applied */
    schema_list schemas;       /* every one that was read */
    LIST(const struct source *) sources; /* every file that was read, the definition's own first */
};

typedef LIST(struct definition *) definition_list;

/* Whether it is the head of a module that was given several files, and so stands in none of them. */
static inline bool is_several_files(const struct definition *definition)
{
    return !definition->at.source;
}

/* The argument is a file, or "-", with an optional #/pointer or #KEY. NULL if any error was reported. */
const struct definition *load_definition(struct diagnostics *diagnostics, const char *argument,
                                         const struct load_options *options);

/* The same for text in memory. The source's path names it and places its sibling files. */
const struct definition *load_definition_text(struct diagnostics *diagnostics, const struct source *source,
                                              const struct load_options *options);

/* Reads the schemas of a definition that open_module has listed. False if any error was reported. */
bool read_definition(struct diagnostics *diagnostics, struct definition *definition);

#endif

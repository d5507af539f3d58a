/* What `tenon gen` does: nothing reaches the disk until everything has been rendered. */
#ifndef GENERATOR_GENERATE_H
#define GENERATOR_GENERATE_H

#include "driver/compile_module.h"
#include "driver/routing.h"

struct generate_options {
    const char *folder;
    const char *hooks;   /* NULL for the contract's, else NAME_hooks.c in the folder */
    const char *depfile; /* or NULL */
    route_set routes;    /* 0 for the definition's, or failing those, every route that can */
    bool small;
    bool force; /* also replaces files that it did not write */
    bool check; /* only compares */
};

enum generate_result {
    GENERATE_DONE,
    GENERATE_STALE,
    GENERATE_FAILED
};

const char *hooks_path(struct arena *arena, const struct definition *definition, const char *name,
                       const struct generate_options *options);

/* The head is the module's. The stubs of hooks that the user's file lacks go to the stream. */
enum generate_result generate(struct diagnostics *diagnostics, const struct definition *head,
                              const struct model *model, const struct generate_options *options, FILE *stubs);

#endif

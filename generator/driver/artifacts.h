/* The files that are generated anew each time, in memory. */
#ifndef GENERATOR_ARTIFACTS_H
#define GENERATOR_ARTIFACTS_H

#include "driver/compile.h"
#include "driver/routing.h"

struct artifact {
    const char *name; /* without a folder */
    struct tenon_string text;
};

typedef LIST(struct artifact) artifact_list;

/* The header and the source come first, and the manifest last. */
artifact_list render_artifacts(const struct entry *entry, const struct routing *routing, bool small);

const char *route_file_name(const struct entry *entry, enum tenon_route route);

#endif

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

/* The header and the source come first. */
artifact_list render_artifacts(const struct compilation *compilation, const struct routing *routing,
                               bool small);

const char *route_file_name(const struct model *model, enum tenon_route route);

/* Whether the text of a manifest lists the artifact, with that very content. */
bool manifest_lists(struct arena *arena, const char *manifest, struct artifact artifact);

#endif

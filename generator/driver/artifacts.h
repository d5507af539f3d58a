/* The files that are generated anew each time, in memory. */
#ifndef GENERATOR_ARTIFACTS_H
#define GENERATOR_ARTIFACTS_H

#include "driver/routing.h"

struct artifact {
    const char *name; /* without a folder */
    struct tenon_string text;
};

typedef LIST(struct artifact) artifact_list;

/* A module, ready to be written. */
struct product {
    const struct definition *head;
    const struct model *model;
    const struct routing *const *routings; /* one for each entry */
    bool small;
};

/* Whether its schemas are too large to be written whole. */
bool has_pieces(const struct product *product);

/* The header and the source come first, and the manifest last. */
artifact_list render_artifacts(const struct product *product);

const char *route_file_name(const struct model *model, enum tenon_route route);

#endif

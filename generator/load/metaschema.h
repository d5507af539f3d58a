/* The schemas of schemas for drafts 04 to 07, which others refer to by their URLs. */
#ifndef GENERATOR_METASCHEMA_H
#define GENERATOR_METASCHEMA_H

#include "support/diagnostics.h"

/* YAML, with every place that a pointer can name in the published one. NULL for any other URL. */
const struct source *find_metaschema(struct arena *arena, const char *uri);

#endif

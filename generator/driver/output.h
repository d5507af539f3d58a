/* What gen must know of the files that it writes, beside their text. */
#ifndef GENERATOR_DRIVER_OUTPUT_H
#define GENERATOR_DRIVER_OUTPUT_H

#include "load/definition.h"
#include "model/model.h"
#include "support/arena.h"

/* depfile.c */

/* False, after an error, if Make's syntax cannot hold one of the paths. */
bool render_depfile(struct diagnostics *diagnostics, const struct definition *definition, const char *header,
                    const char *source, struct tenon_string *text);

/* Whether the text starts like such a rule for NAME.h and NAME.c, in any folder. */
bool is_depfile_of(struct arena *arena, const char *text, const char *name);

/* source_mark.c */
void mark_source(struct arena *arena, const char *manifest, const char *source);

/* A path to the source, which may be gone. NULL if the manifest has no mark. */
const char *marked_source(struct arena *arena, const char *manifest);

/* ownership.c */

/* The manifest that gen left at the path. NULL if there is no file, or if it is something else. */
const struct node *read_manifest(struct arena *arena, const char *path);

/* Whether the manifest, which may be NULL, lists the file with that text, whatever its line ends are now. */
bool manifest_lists(struct arena *arena, const struct node *manifest, const char *name,
                    struct tenon_string text);

/* Whether the text is C that gen wrote under the model's name, and that says that edits will be lost. */
bool is_generated_c(const struct model *model, struct tenon_string text);

/* The definition that the manifest came from, for a message. NULL if that is this one, or is gone. */
const char *other_definition(const struct model *model, const struct definition *definition,
                             const struct node *manifest, const char *path);

#endif

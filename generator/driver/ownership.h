/* Whose the files in an output folder are: this definition's, another's, or the user's. */
#ifndef GENERATOR_OWNERSHIP_H
#define GENERATOR_OWNERSHIP_H

#include "model/model.h"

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

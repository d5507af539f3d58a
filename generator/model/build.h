/* The stages that turn a definition into a model. */
#ifndef GENERATOR_MODEL_BUILD_H
#define GENERATOR_MODEL_BUILD_H

#include "model/model.h"

/* A model whose one entry is the definition's root. It has no names yet. NULL if any error was reported. */
struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition);

/*
 * One model for the definitions of a joint reading. Its entries, which are returned, are those that are
 * wanted and that come out in it just as they would alone. None after an error.
 */
entry_list build_jointly(struct diagnostics *diagnostics, const definition_list *definitions,
                         bool (*is_wanted)(const struct entry *));

/* The entry has its name by now. The schema is its canonical one, compact; for NULL, the digests are "". */
const struct tenon_definition *describe_parser(const struct entry *entry, const char *schema);

#endif

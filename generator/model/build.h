/* The stages that turn a definition into a model. */
#ifndef GENERATOR_MODEL_BUILD_H
#define GENERATOR_MODEL_BUILD_H

#include "model/model.h"

/* A model whose one entry is the definition's root. It has no names yet. NULL if any error was reported. */
struct model *build_model(struct diagnostics *diagnostics, const struct definition *definition);

/* The entry has its name and its schema by now. */
const struct tenon_definition *describe_parser(const struct entry *entry);

#endif

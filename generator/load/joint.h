/*
 * The named schemas of a document reach one another, so to read each alone is to read most of them many
 * times. A joint reading reads each once, and serves every entry for which it is just what reading alone
 * would give.
 */
#ifndef GENERATOR_LOAD_JOINT_H
#define GENERATOR_LOAD_JOINT_H

#include "load/definition.h"

/*
 * Takes named schemas of one holder, and returns copies of those that the joint reading serves, with NULL in
 * the place of any other. Such a root is not marked as one: it stands under its key, as the others see it.
 */
definition_list read_jointly(struct diagnostics *diagnostics, const definition_list *definitions);

#endif

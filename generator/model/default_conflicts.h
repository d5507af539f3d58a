/*
 * A check reads the payload's text, in which an absent member has no value, while the struct holds that
 * member's default. Where the default could change what the check finds, the struct would break a schema that
 * the text met.
 */
#ifndef GENERATOR_DEFAULT_CONFLICTS_H
#define GENERATOR_DEFAULT_CONFLICTS_H

#include "model/model.h"
#include "support/table.h"

/* Maps the address of each member with such a default to a check that it could change. Needs the descriptors.
 */
struct table find_default_conflicts(const struct entry *entry);

#endif

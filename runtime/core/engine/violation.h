/* The violations that a walk can find: of a constraint, or of structure, which is called a mismatch. */
#ifndef TENON_ENGINE_VIOLATION_H
#define TENON_ENGINE_VIOLATION_H

#include "engine/walk.h"
#include "value/constraint_rows.h"

/* The walk goes on after a semantic violation. The detail, a bound or a name, ends the message. */
void tenon_violate(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_constraint_row *row,
                   const char *detail);
void tenon_violate_count(struct tenon_walk *walk, struct tenon_spot spot,
                         const struct tenon_constraint_row *row, size_t bound);

/* Returns whether the walk goes on, which a quiet one does not. */
bool tenon_mismatch(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword,
                    const char *message);

/* The same for a value that has not been read. Returns what follows it. */
char *tenon_skip_mismatch(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword,
                          const char *message);

/* Both, for a value that is of none of the type's JSON types, nor of those that its place adds. */
bool tenon_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                      uint32_t further_types);
char *tenon_skip_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            uint32_t further_types);

#endif

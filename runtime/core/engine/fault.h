/* The faults that a walk can find. */
#ifndef TENON_FAULT_H
#define TENON_FAULT_H

#include "engine/walk.h"

/* Semantic faults, in the order of the table that describes them. */
enum tenon_flaw {
    TENON_FLAW_MINIMUM,
    TENON_FLAW_EXCLUSIVE_MINIMUM,
    TENON_FLAW_MAXIMUM,
    TENON_FLAW_EXCLUSIVE_MAXIMUM,
    TENON_FLAW_MULTIPLE,
    TENON_FLAW_ROUNDED_REFERENCE,
    TENON_FLAW_MIN_LENGTH,
    TENON_FLAW_MAX_LENGTH,
    TENON_FLAW_PATTERN,
    TENON_FLAW_FORMAT,
    TENON_FLAW_MIN_ITEMS,
    TENON_FLAW_MAX_ITEMS,
    TENON_FLAW_UNIQUE_ITEMS,
    TENON_FLAW_MIN_PROPERTIES,
    TENON_FLAW_MAX_PROPERTIES,
    TENON_FLAW_CONTAINS,
    TENON_FLAW_MIN_CONTAINS,
    TENON_FLAW_MAX_CONTAINS,
    TENON_FLAW_TEXT_SIZE,
    TENON_FLAW_CONTROL_CHARACTER
};

/* The walk goes on after a semantic fault. The detail, a bound or a name, ends the message. */
void tenon_flaw(struct tenon_walk *walk, struct tenon_spot spot, enum tenon_flaw flaw, const char *detail);
void tenon_flaw_count(struct tenon_walk *walk, struct tenon_spot spot, enum tenon_flaw flaw, size_t bound);

/* A fault of structure. Returns whether the walk goes on, which a quiet one does not. */
bool tenon_misfit(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword, const char *message);

/* The same for a value that has not been read. Returns what follows it. */
char *tenon_skip_misfit(struct tenon_walk *walk, struct tenon_spot spot, const char *keyword,
                        const char *message);

/* The same for a value that is of none of the type's JSON types, nor of those that its place adds. */
char *tenon_skip_wrong_type(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            uint32_t further_types);

#endif

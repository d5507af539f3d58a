/* The parts of the engine that read a value again. Each leaves the text as it found it, and pays for that. */
#ifndef TENON_TRIAL_H
#define TENON_TRIAL_H

#include "engine/walk.h"

/* What it costs to start reading again, in bytes. */
#define TENON_REWIND_COST 16

/* Undoes all that was read from there on. Like the others that return bool: whether the walk goes on. */
bool tenon_rewind(struct tenon_walk *walk, char *from);

/* Checks a value, with the violations counting as the walk's own. */
bool tenon_recheck(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type);

/* Checks a value quietly. */
enum tenon_fit tenon_try(struct tenon_walk *walk, char *at, const struct tenon_type *type);

/* The same for a union's branch. A value that fits stays read and stored. *end follows one of the right
 * structure. */
enum tenon_fit tenon_try_branch(struct tenon_walk *walk, char *at, const struct tenon_member *branch,
                                void *holder, char **end);

/* *value is where the object has that key's value, or NULL. */
bool tenon_find_value(struct tenon_walk *walk, char *object, struct tenon_string key, char **value);

/* tag.c. Whether one key of an object shows that it cannot fit a check, or a type that has assertions. */
bool tenon_has_wrong_tag(struct tenon_walk *walk, char *at, const struct tenon_type *type);

/* Whether an object starts with a key that the type does not allow. */
bool tenon_has_wrong_first_key(const struct tenon_walk *walk, char *at, const struct tenon_type *type);

/* tenon_bit_of each key of an object, and whether those show that it cannot fit the type. */
#define TENON_UNKNOWN_KEYS UINT64_MAX
uint64_t tenon_key_bits(struct tenon_walk *walk, char *at);
bool tenon_has_wrong_keys(uint64_t key_bits, const struct tenon_type *type);

/* assertion.c. A union's own violations say more than an anyOf or oneOf beside it, which is left in *unmet.
 */
bool tenon_check_assertions(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *type,
                            const char **unmet);

/* unevaluated.c */
bool tenon_check_unevaluated(struct tenon_walk *walk, struct tenon_spot spot, const struct tenon_type *owner,
                             const struct tenon_assertion *assertion);

#define TENON_NO_BRANCH_MESSAGE "expected a value that fits one of the alternatives"

#endif

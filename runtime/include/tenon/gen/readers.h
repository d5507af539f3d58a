/*
 * The parts of the engine that descriptors and definitions point at. Little else names them, so a program
 * carries only those that its types need.
 */
#ifndef TENON_GEN_READERS_H
#define TENON_GEN_READERS_H

#include "tenon/gen/descriptor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For a type's walk. */
tenon_walker tenon_walk_literal; /* a boolean or null */
tenon_walker tenon_walk_integer; /* a stored one */
tenon_walker tenon_walk_number;  /* a double, or a number that is only checked */
tenon_walker tenon_walk_string;  /* also an enum of strings */
tenon_walker tenon_walk_object;
tenon_walker tenon_walk_array; /* also a tuple */
tenon_walker tenon_walk_nullable;
tenon_walker tenon_walk_union;
tenon_walker tenon_walk_any; /* checks, raw JSON, assertions and other enums; it takes any type at all */

/* For the rules of an object, and of an array. */
extern const struct tenon_flag_reader tenon_flag_reader;
extern const struct tenon_entry_reader tenon_entry_reader;
tenon_repeat_checker tenon_check_repeats;

/* For a definition. */
extern const struct tenon_reshaper tenon_unwrapping_reshaper;
extern const struct tenon_reshaper tenon_full_reshaper;
extern const struct tenon_rule_runner tenon_rule_runner;
extern const struct tenon_second_attempt tenon_second_attempt;
void tenon_vet_defaults(struct tenon_judgement *judgement);

#ifdef __cplusplus
}
#endif

#endif

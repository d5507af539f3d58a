/* Reads a contract's terms from the options of tenon bind. */
#ifndef GENERATOR_CLI_TERMS_H
#define GENERATOR_CLI_TERMS_H

#include "cli/command.h"
#include "tenon/contract.h"
#include "tenon/gen/rules.h"

/* Heeds --evidence, --behavior and --set. False after an error. */
bool read_terms(struct invocation *invocation, const struct tenon_rules *rules, struct tenon_terms *terms);

#endif

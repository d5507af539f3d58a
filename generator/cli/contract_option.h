/* --contract FILE, for commands that judge bare payloads under a contract's evidence and settings. */
#ifndef GENERATOR_CONTRACT_OPTION_H
#define GENERATOR_CONTRACT_OPTION_H

#include "cli/records.h"

/* A note with the command that brings --contract up to date. */
void advise_binding_again(struct invocation *invocation);

/* As read_contract_option, but a contract that was bound to another definition is an error too. */
bool read_fitting_contract(struct invocation *invocation, const struct tenon_definition *definition,
                           struct tenon_contract **contract);

/* False after an error, such as evidence that is cited with no contract given. The contract may stay NULL. */
bool apply_contract_option(struct invocation *invocation, const struct judge *judge,
                           struct tenon_parser *parser, struct tenon_contract **contract);

#endif

/* Reads DEF, a command's first operand, with the options that go with it. */
#ifndef GENERATOR_DEFINITION_OPERAND_H
#define GENERATOR_DEFINITION_OPERAND_H

#include "cli/command.h"
#include "driver/compile_module.h"
#include "driver/judge.h"

/* False after a usage error. */
bool read_load_options(struct invocation *invocation, struct load_options *options);

/* Heeds --open, --refs, --name, --all and --entry. False after a usage error. */
bool read_module_options(struct invocation *invocation, struct module_options *options);

/* Heeds --open, --refs and --name. NULL after an error. */
const struct entry *compile_operand(struct invocation *invocation);

/* The module of those files, or of the first operand and each --with, before it is compiled. NULL after an
 * error. */
const struct module *open_module_of(struct invocation *invocation, word_list files, bool by_the_letter);
const struct module *open_operand_module(struct invocation *invocation, bool by_the_letter);

/* Like compile_operand, but DEF may be a whole module. */
const struct model *compile_operand_module(struct invocation *invocation, bool by_the_letter);

/* The entry that payloads are for without saying so: the only one, or the one that --entry names. Else NULL.
 */
const struct entry *implied_entry(const struct invocation *invocation, const struct model *model);

/* Heeds --hooks and --schema-only as well. False after an error; else call close_judge. */
bool open_operand_judge(struct invocation *invocation, struct judge *judge);

/* The same for each entry of a model: see open_judges. */
struct judge *open_model_judges(struct invocation *invocation, const struct model *model, bool compiled);

/* False, after a usage error, if --contract is given and no entry is implied. */
bool check_contract_has_entry(struct invocation *invocation, const struct model *model);

#endif

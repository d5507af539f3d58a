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

/* Heeds --hooks and --schema-only as well. False after an error; else call close_judge. */
bool open_operand_judge(struct invocation *invocation, struct judge *judge);

/* The same, once compile_operand has run. */
bool open_entry_judge(struct invocation *invocation, const struct entry *entry, struct judge *judge);

#endif

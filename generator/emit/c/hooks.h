/* The functions that the user writes: their prototypes and their stubs. */
#ifndef GENERATOR_C_HOOKS_H
#define GENERATOR_C_HOOKS_H

#include "emit/writer.h"
#include "model/model.h"

/* For NAME.h, after the types: NAME_check and every declared hook. */
void emit_hook_prototypes(struct writer *w, const struct entry *entry);

/* All of NAME_hooks.c. */
void emit_hooks_file(struct writer *w, const struct model *model);

/* One declared hook, which rejects until someone writes it. */
void emit_hook_stub(struct writer *w, const struct hook *hook);

#endif

/* The functions that the user writes: their prototypes and their stubs. */
#ifndef GENERATOR_C_HOOKS_H
#define GENERATOR_C_HOOKS_H

#include "emit/writer.h"
#include "model/model.h"

/* For NAME.h, after the types: NAME_check and every declared hook. */
void emit_hook_prototypes(struct writer *w, const struct entry *entry);

/* All of NAME_hooks.c. */
struct tenon_string render_hooks(const struct model *model);

/* Whether render_hooks gave that text for a linked module of this name, whatever entries it had then. */
bool are_untouched_stubs(const struct model *model, const char *text);

/* The entry's own check, which passes every value. */
void emit_check_stub(struct writer *w, const struct entry *entry);

/* One declared hook, which rejects until someone writes it. */
void emit_hook_stub(struct writer *w, const struct hook *hook);

#endif

/* What DEF names: a file, the contract that it may be, and the root that a #fragment picks. */
#ifndef GENERATOR_LOAD_OPERAND_H
#define GENERATOR_LOAD_OPERAND_H

#include "load/loader.h"

/*
 * Both give a definition whose schemas are not read yet, or NULL after an error. With names_only, it may have
 * no root. A library without a head gets this one.
 */
struct definition *open_operand(struct diagnostics *diagnostics, struct library *library,
                                const char *argument, const struct load_options *options);
struct definition *open_root(struct diagnostics *diagnostics, struct library *library,
                             const struct node *document, const char *fragment,
                             const struct load_options *options);

#endif

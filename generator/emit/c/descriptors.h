/* The model's descriptors as constant C, with the target's offsets and sizes in place of this process's. */
#ifndef GENERATOR_C_DESCRIPTORS_H
#define GENERATOR_C_DESCRIPTORS_H

#include "emit/writer.h"
#include "model/model.h"

/* Defines each type's descriptor and tables, after all that they point at. */
void emit_descriptors(struct writer *w, const struct model *model);

/* Such as "&type_of_invoice_line"; NULL for NULL. */
const char *descriptor_reference(const struct model *model, const struct tenon_type *descriptor);

#endif

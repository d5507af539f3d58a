/* Random answers for a descriptor: mostly right, in any spelling, and now and then a little wrong. */
#ifndef TESTS_DOCUMENTS_H
#define TESTS_DOCUMENTS_H

#include "support/text.h"
#include "tenon/gen/descriptor.h"

/* Shapes are the TENON_SHAPE_... of the dialect that it is mostly written in. */
struct tenon_string draw_document(struct arena *arena, uint64_t *random, const struct tenon_type *type,
                                  unsigned shapes);

/* Changes, drops or repeats a few bytes. */
struct tenon_string mutate_document(struct arena *arena, uint64_t *random, struct tenon_string json);

#endif

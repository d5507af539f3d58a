/* NAME_stream_start and the like. They are inline, so that only a program that calls them links the guide. */
#ifndef GENERATOR_EMIT_C_STREAM_H
#define GENERATOR_EMIT_C_STREAM_H

#include "emit/writer.h"
#include "model/model.h"

void emit_stream_functions(struct writer *w, const struct entry *entry);

#endif

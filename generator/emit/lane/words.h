/* Prints the hash tables of the fast lane. */
#ifndef GENERATOR_LANE_WORDS_H
#define GENERATOR_LANE_WORDS_H

#include "emit/writer.h"
#include "model/words.h"

/* Defines lane_table_NAME. */
void emit_word_table(struct writer *w, const struct word_table *table, const char *name);

#endif

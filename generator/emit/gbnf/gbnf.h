/* A grammar for llama.cpp that steers a model to the canonical shape. */
#ifndef GENERATOR_GBNF_H
#define GENERATOR_GBNF_H

#include "model/model.h"

/* Any model has one: what a grammar cannot say is left to the parser. The text is UTF-8, in the model's
 * arena. */
struct tenon_string emit_gbnf(const struct entry *entry);

/*
 * Whether it is a schema within a document, and reaches many types through others. Its rules are then named
 * by their content and not after C types, so that they are the same text in the grammar of every entry that
 * reaches them.
 */
bool shares_rules(const struct entry *entry);

/* The rules of a joint model whose entries all share theirs, each written once. */
const struct rule_book *write_rule_book(const struct model *model);

/* The same as emit_gbnf for such a schema, and quicker with the book of its model than with NULL. */
struct tenon_string excerpt_gbnf(const struct entry *entry, const struct rule_book *book);

#endif

/* Copies out of a grammar the rules that an expression reaches. */
#ifndef GENERATOR_GBNF_EXCERPT_H
#define GENERATOR_GBNF_EXCERPT_H

#include "support/table.h"
#include "support/text.h"

/* Stands before the rule of each object, and nowhere else. */
#define GBNF_PARAGRAPH "\n\n"

struct rule_index {
    struct arena *arena;
    struct table by_name;
    size_t count;
};

/* The text is as gbnf_define writes it, and must last. The marked are a set of names. */
struct rule_index index_rules(struct arena *arena, const char *text, const struct table *marked);

/* Appends the rules, in an order that depends on nothing else in the grammar. True if one of them is marked.
 */
bool add_excerpt(struct text *text, const struct rule_index *index, const char *expression);

#endif

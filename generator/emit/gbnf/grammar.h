/* A GBNF grammar while it is being written. An expression is text; a term is one that can take a repeat. */
#ifndef GENERATOR_GBNF_GRAMMAR_H
#define GENERATOR_GBNF_GRAMMAR_H

#include "model/model.h"
#include "pattern/charset.h"
#include "support/table.h"

/* llama.cpp refuses 2000, counting the rules within a group too, so only a name or a class takes a count. */
#define GBNF_MAX_REPEAT 1999

struct grammar {
    struct arena *arena;
    charset characters;             /* that a string may hold */
    struct text composites, leaves; /* the rules of objects, arrays and unions; then all others */
    struct table names;             /* that are taken, each with the last number that was put after it */
    struct table shared;            /* the names of leaves, by their text */
    struct table strings;           /* the terms of constrained strings, by what constrains them */
    struct table integers;          /* likewise */

    /* For rules that several entries share: see gbnf_name_for. */
    bool names_by_content;
    struct table numbered; /* the set of such names that were taken, and so got a number after all */
};

/* rules.c */

/* A name that no other rule has, made from any text. */
const char *gbnf_new_name(struct grammar *grammar, const char *hint);

/*
 * Likewise for a rule that says this content. Numbers depend on what came before, so where names go by
 * content, a hash of it stands in their place.
 */
const char *gbnf_name_for(struct grammar *grammar, const char *hint, struct tenon_string content);

/* The remark may be NULL, and is never the author's text. */
void gbnf_define(struct text *section, const char *name, const char *expression, const char *remark);

/* The name of a leaf with that expression and remark, which is defined if it is new. */
const char *gbnf_share(struct grammar *grammar, const char *hint, const char *expression, const char *remark);

/* The alternatives of an expression. A zeroed list is empty. */
typedef LIST(const char *) alternatives;

void gbnf_add_choice(struct grammar *grammar, alternatives *choices, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* NULL if there are none. */
const char *gbnf_any_of(struct grammar *grammar, const alternatives *choices);

/* The string is valid UTF-8. */
const char *gbnf_literal(struct grammar *grammar, struct tenon_string string);
const char *gbnf_class(struct grammar *grammar, const charset *set);

/* A space and the repeated term, or nothing. A count that does not fit is widened. */
const char *gbnf_repeat(struct grammar *grammar, const char *term, uint64_t min, uint64_t max);
bool gbnf_repeat_fits(uint64_t min, uint64_t max);

/* automaton.c: the JSON strings whose decoded text an automaton accepts, in GBNF. */

/* A term for one of the characters, escaped only where JSON requires it. */
const char *gbnf_characters(struct grammar *grammar, const charset *set);

/* A term, or NULL if no string is accepted. The remark may be NULL. */
const char *gbnf_automaton(struct grammar *grammar, const struct tenon_pattern *automaton, const char *hint,
                           struct tenon_string content, const char *remark);

/* number.c: JSON numbers in GBNF. Each function returns a term. */

/* Exact. The facet has both bounds, as an integer's always does. */
const char *gbnf_integer(struct grammar *grammar, const struct number_facet *facet);

/* Follows the bounds to the nearest whole numbers around them. */
const char *gbnf_number(struct grammar *grammar, const struct number_facet *facet);

/* string.c: JSON strings in GBNF. Each function returns a term, or NULL if no string fits. */

const char *gbnf_string(struct grammar *grammar, const struct string_facet *facet);

/* The keys that are no member's, and whose values the class at that index stores. */
const char *gbnf_key(struct grammar *grammar, const struct object_facet *object, size_t class_index);

#endif

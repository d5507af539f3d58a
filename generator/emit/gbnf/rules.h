/* A GBNF grammar while it is being written. An expression is text; a term is one that can take a repeat. */
#ifndef GENERATOR_GBNF_RULES_H
#define GENERATOR_GBNF_RULES_H

#include "model/model.h"
#include "pattern/charset.h"
#include "support/table.h"

/* llama.cpp refuses 2000, counting the rules within a group too, so only a name or a class takes a count. */
#define GBNF_MAX_REPEAT 1999

struct grammar {
    struct arena *arena;
    charset characters;         /* that a string may hold */
    struct text shapes, leaves; /* the rules of objects, arrays and unions; then all others */
    struct table names;         /* that are taken, each with the last number that was put after it */
    struct table shared;        /* the names of leaves, by their text */
    struct table strings;       /* the terms of constrained strings, by what constrains them */
    struct table integers;      /* likewise */
};

/* A name that no other rule has, made from any text. */
const char *gbnf_new_name(struct grammar *grammar, const char *hint);

/* The remark may be NULL, and is never the author's text. */
void gbnf_define(struct text *section, const char *name, const char *expression, const char *remark);

/* The name of a leaf with that expression and remark, which is defined if it is new. */
const char *gbnf_share(struct grammar *grammar, const char *hint, const char *expression, const char *remark);

/* Puts " | " before all but the first. */
void gbnf_add_choice(struct text *choices, const char *format, ...) PRINTF_LIKE(2, 3);

/* The string is valid UTF-8. */
const char *gbnf_literal(struct grammar *grammar, struct tenon_string string);
const char *gbnf_class(struct grammar *grammar, const charset *set);

/* A space and the repeated term, or nothing. A count that does not fit is widened. */
const char *gbnf_repeat(struct grammar *grammar, const char *term, uint64_t min, uint64_t max);
bool gbnf_repeat_fits(uint64_t min, uint64_t max);

#endif

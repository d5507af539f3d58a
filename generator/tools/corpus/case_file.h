/* Corpora as files: JSON Lines, or a folder that holds accept/ and reject/. */
#ifndef GENERATOR_CASE_FILE_H
#define GENERATOR_CASE_FILE_H

#include "tools/corpus/corpus.h"

struct stored_case {
    const char *file;
    size_t line; /* 0 for a file of its own */
    struct tenon_string payload;
    const char *expect;       /* "accepted", "rejected" or a code */
    const char *stage, *path; /* NULL if any will do */
    const char *entry;        /* the key of a module's entry, or NULL */
    const char *about;        /* or NULL */
    enum tenon_route route;   /* whose dialect the payload answers, if the case says */
};

typedef LIST(struct stored_case) case_list;

/* "FILE:LINE", or the file alone. */
const char *case_place(struct arena *arena, const struct stored_case *stored);

/* Appends the corpus's cases. False after an error. */
bool read_cases(struct diagnostics *diagnostics, const char *path, case_list *cases);

/* Adds a case to a corpus, which is created if need be. False after an error. */
bool store_case(struct diagnostics *diagnostics, const char *path, const struct stored_case *added);

/* The key is that of a module's entry, or NULL. */
void print_corpus(struct arena *arena, const struct corpus *corpus, const char *key, FILE *stream);

/* One item of a file of the JSON Schema Test Suite, without the cases that break a rule. */
void print_suite(struct arena *arena, const struct corpus *corpus, const char *name,
                 struct tenon_string schema, FILE *stream);

#endif

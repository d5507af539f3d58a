/* PCRE2 as an oracle for ECMA-262 patterns, on the syntax where the two can be made to agree. */
#ifndef FUZZ_PCRE_H
#define FUZZ_PCRE_H

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "fuzz.h"

enum oracle_answer {
    ORACLE_NO,
    ORACLE_YES,
    ORACLE_UNSURE
};

/* NULL if PCRE2 cannot be asked about this pattern. Free it with pcre2_code_free. */
pcre2_code *oracle_compile(struct arena *arena, const char *pattern);

/* Unsure past a limit on backtracking, and for characters that the two class differently by design. */
enum oracle_answer oracle_match(const pcre2_code *code, const char *pattern, struct tenon_string subject);

#endif

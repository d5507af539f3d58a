/* Compares all that a parser found with what a test expects. */
#ifndef TESTS_VERDICT_H
#define TESTS_VERDICT_H

#include "support/fixture.h"
#include "support/test.h"

/* Each violation as "stage path code", in order and joined by "; ". */
void assert_violations(const struct tenon_parser *parser, const char *expected);

/* Judges with the rules, and with just the memory that the definition calls enough. Keeps the parser's terms.
 */
enum tenon_status judge_by_rules(struct fixture *fixture, const char *json);

/* "" for an accepted payload. */
void assert_verdict(struct fixture *fixture, const char *json, const char *expected);

#endif

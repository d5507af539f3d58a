/* One answer to the incident assessment on its way from contract to receipt. */
#ifndef TESTS_HEARING_H
#define TESTS_HEARING_H

#include "incident/incident.h"
#include "support/verdict.h"
#include "tenon/contract.h"

#define DIGEST(digit)           \
    DIGEST_QUARTER(digit digit) \
    DIGEST_QUARTER(digit digit) DIGEST_QUARTER(digit digit) DIGEST_QUARTER(digit digit)
#define DIGEST_QUARTER(pair) pair pair pair pair pair pair pair pair

struct hearing {
    struct arena arena;
    struct tenon_protocol protocol;
    struct tenon_terms terms; /* the example's evidence */
    struct tenon_contract *contract;
    struct tenon_envelope envelope; /* sound, with the example's answer */

    struct tenon_generation *generation;
    struct tenon_parser parser;
    struct incident incident;
    struct tenon_receipt receipt;
    struct tenon_error error;
};

/* For cmocka: the state is a hearing. */
int open_hearing(void **state);
int close_hearing(void **state);
#define HEARING_TEST(test) cmocka_unit_test_setup_teardown(test, open_hearing, close_hearing)

/* Binds the terms again, and makes the envelope answer the new contract. */
void rebind(struct hearing *hearing);

/* Replaces the contract or the generation by reading its text. */
void reread_contract(struct hearing *hearing, const char *json);
void reread_generation(struct hearing *hearing, const char *json);

/* Judges the generation as it stands. */
enum tenon_status replay(struct hearing *hearing);

/* Records the envelope, and judges both it and the record read back. */
void assert_outcome(struct hearing *hearing, enum tenon_status outcome, const char *violations);

/* The text must hold the old part. Its first occurrence is replaced. */
const char *edited(struct hearing *hearing, const char *text, const char *old, const char *replacement);

#endif

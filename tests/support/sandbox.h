/* A temporary folder in which a test writes files and runs the product, as a user would. */
#ifndef TESTS_SANDBOX_H
#define TESTS_SANDBOX_H

#include "support/text.h"

struct sandbox {
    struct arena arena;
    const char *folder;
    const char *out, *err; /* what the last command printed */
};

/* cmocka's setup and teardown. The state is a struct sandbox. */
int open_sandbox(void **state);
int close_sandbox(void **state);
#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, open_sandbox, close_sandbox)

void put_file(struct sandbox *box, const char *name, const char *text);
const char *file_text(struct sandbox *box, const char *name);

/* Runs a line of shell in the folder, where `tenon` is the program and $TOP the checkout. */
void expect_exit(struct sandbox *box, int status, const char *command);

/* The same, with standard output and error on one terminal. `out` is all that it was sent. */
void expect_on_terminal(struct sandbox *box, int status, const char *command);

void expect_mention(const char *text, const char *part);

#endif

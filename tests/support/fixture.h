/* A model built from a definition's text, and payloads judged by its engine. */
#ifndef TESTS_FIXTURE_H
#define TESTS_FIXTURE_H

#include "model/model.h"

struct fixture {
    struct arena arena;
    struct diagnostics diagnostics;
    const struct entry *entry; /* NULL if the definition was refused */

    /* Of the last payload. */
    struct tenon_parser parser;
    void *value;
};

/* The text is JSON or YAML. try_fixture leaves a refusal to the test; open_fixture fails the test. */
void try_fixture(struct fixture *fixture, const char *definition, bool open);
void open_fixture(struct fixture *fixture, const char *definition, bool open);
void close_fixture(struct fixture *fixture);

/* Whether an error or warning of that name was reported. */
bool has_diagnostic(const struct fixture *fixture, const char *name);

/* Judges by the schema alone. */
enum tenon_status judge_payload(struct fixture *fixture, const char *json);

/* Each fails the test, showing the payload and its violations. */
void expect_accepted(struct fixture *fixture, const char *json);
void expect_rejected(struct fixture *fixture, const char *json);
void expect_violation(struct fixture *fixture, const char *json, enum tenon_stage stage, const char *path,
                      const char *code);

#endif

/* One thread's means to judge payloads. Its memory grows to what the largest one needs, and is reused. */
#ifndef GENERATOR_CHECKER_H
#define GENERATOR_CHECKER_H

#include "support/file.h"
#include "tools/validate/validate.h"

struct payload {
    struct source source; /* the text is the payload alone */
    uint64_t first_line;
};

struct checker {
    const struct validation *validation;
    const struct tenon_definition *copied;
    struct tenon_definition copy; /* which stores nothing, for a verdict alone */
    struct arena arena;
    struct tenon_parser parser;
    void *value;
    const struct tenon_definition *definition; /* of that value */
    struct text verdicts;                      /* not yet written */
    struct text scratch;
    uint64_t accepted_count, rejected_count;
    const char *failure; /* why a payload got no verdict */
};

/* The checker must not move while it is open. */
void open_checker(struct checker *checker, const struct validation *validation);

/* Appends the verdict. False if there is none. */
bool check_payload(struct checker *checker, const struct payload *payload);

/* The same for a status that the checker's parser has just given. */
bool add_verdict(struct checker *checker, const struct payload *payload, enum tenon_status status);

/* A quicker way through the first lines, for as long as they are plainly accepted. Returns how many those
 * are. */
size_t accept_lines(struct checker *checker, const struct line *lines, size_t count);

/* After TENON_OUT_OF_MEMORY. False if a payload of that size gets no more. */
bool give_more_memory(struct checker *checker, size_t payload_size);

/* Writes the verdicts so far, and adds up their counts. False if they could not be written. */
bool hand_in_verdicts(struct checker *checker, struct validation *validation);

/* False, after an error, if a payload got no verdict. */
bool close_checker(struct checker *checker, struct diagnostics *diagnostics);

/* Does those two after one file. Judged is its label, or NULL if it got no verdict. */
bool finish_file(struct checker *checker, struct diagnostics *diagnostics, struct validation *validation,
                 const char *judged);

/* The most bytes that a payload may have. */
size_t payload_limit(const struct validation *validation);

/* envelope.c */

/* A payload for a whole module: {"entry": KEY, "value": ...}, or a call, {"name": KEY, "arguments": ...}. */
struct envelope {
    const char *key;
    bool is_call;
    struct payload content;
};

/* False if the payload is neither. */
bool open_envelope(struct arena *arena, const struct payload *payload, struct envelope *envelope);

#endif

/* The small objects that a dialect puts round a value: the wrapper, {"value": ...}, and a pair. */
#ifndef TENON_ENGINE_WRAPPER_H
#define TENON_ENGINE_WRAPPER_H

#include "engine/walk.h"

#define TENON_HOLDER_KEY(key) "\"" key "\"", sizeof(key) + 1

/* If that mark and that key come next, returns the key's value. It passes on a NULL. */
static inline char *tenon_value_of_next(struct tenon_reader *reader, char *at, char mark, const char *key,
                                        size_t size)
{
    if (!at || *(at = tenon_skip_space(at)) != mark || memcmp(at = tenon_skip_space(at + 1), key, size) != 0)
        return NULL;
    return tenon_skip_colon(reader, at + size);
}

/* What follows the brace that comes next, or NULL. It passes on a NULL. */
static inline char *tenon_past_brace(char *at)
{
    return at && *(at = tenon_skip_space(at)) == '}' ? at + 1 : NULL;
}

/* The first byte of the answer's value, or NULL if its wrapper is not plainly spelt. */
char *tenon_open_answer(struct tenon_walk *walk);

/* Whether the answer ends after the value that ends there. False for NULL. */
bool tenon_close_answer(struct tenon_walk *walk, char *at);

/* Where the parts of {"key": ..., "value": ...} or {"value": ...} stand. */
struct tenon_holder {
    const char *key, *value, *value_end, *end;
};

/* Takes valid JSON, however it is spelt. Returns the keyword that it breaks, or NULL. */
const char *tenon_read_holder(const char *at, const char *text_end, bool has_key,
                              struct tenon_holder *holder);

/* Copies an answer, with spaces for the wrapper that it should have. Returns its value in the text, or
 * reports. */
const char *tenon_unwrap(struct tenon_judgement *judgement, const char *text, size_t size, char *canonical);

/* A reshaper's read. */
bool tenon_read_answer_by_engine(struct tenon_walk *walk, const char *json, void *out);

#endif

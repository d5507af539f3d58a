/*
 * JSON that is being put together, as a jansson tree. Schemas and the caller's numbers go in as verbatim
 * text, since jansson would round or refuse them. So a caller's body is read through a view, and the tree is
 * written here, which also takes less than half of what json_dump does. The first error is remembered, and a
 * value that is NULL counts as one, so callers check once.
 */
#ifndef TENON_CLIENT_DRAFT_H
#define TENON_CLIENT_DRAFT_H

#include <jansson.h>

#include "buffer.h"
#include "provider.h"

struct tenon_draft {
    json_t *body;
    struct tenon_error *error;
    bool failed;
};

/* The caller's body may be NULL. */
struct tenon_draft tenon_draft_start(const char *body, struct tenon_error *error);

/* Appends the body as compact JSON, and frees the draft. False if anything failed. */
bool tenon_draft_finish(struct tenon_draft *draft, struct tenon_bytes *out);

/* Only the first error is reported. */
void tenon_draft_fail(struct tenon_draft *draft, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void tenon_draft_fail_for_memory(struct tenon_draft *draft);

json_t *tenon_verbatim(const char *json, size_t size);

/* Strings of text that is known to be UTF-8. The second frees its bytes. */
json_t *tenon_draft_string(struct tenon_string text);
json_t *tenon_take_string(struct tenon_bytes *text);

/* The text of a string that is not verbatim JSON, or NULL. */
const char *tenon_draft_text(const json_t *value);

/* Paths are keys joined by dots. What is null counts as absent. */
json_t *tenon_draft_get(json_t *object, const char *path);
void tenon_draft_erase(json_t *object, const char *path);

bool tenon_draft_has_text(json_t *object, const char *path, const char *text);

/* Whether the body has that. Any object stands for {}. False without a path. */
bool tenon_draft_holds(const struct tenon_draft *draft, struct tenon_fixed fixed);

/* These take over the value. Objects on the way are made as needed. */
void tenon_draft_set(struct tenon_draft *draft, json_t *object, const char *path, json_t *value);
void tenon_draft_insert(struct tenon_draft *draft, json_t *list, size_t index, json_t *value);
void tenon_draft_append(struct tenon_draft *draft, json_t *list, json_t *value);

/* Does nothing without a path. */
void tenon_draft_fix(struct tenon_draft *draft, struct tenon_fixed fixed);

/* The body's list at that path, made if it is absent. NULL after a failure. */
json_t *tenon_draft_list(struct tenon_draft *draft, const char *path);

#endif

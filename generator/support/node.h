/* A JSON value that keeps its order, its exact numbers and, if it was read from a file, its position. */
#ifndef GENERATOR_NODE_H
#define GENERATOR_NODE_H

#include "support/diagnostics.h"

enum node_kind {
    NODE_NULL,
    NODE_BOOLEAN,
    NODE_NUMBER,
    NODE_STRING,
    NODE_ARRAY,
    NODE_OBJECT
};

struct node_child {
    struct tenon_string key; /* in an object */
    struct span key_at;
    const struct node *value;
};

struct node {
    enum node_kind kind;
    struct span at;
    bool truth;
    struct tenon_string text; /* a decoded string, or a number spelt as JSON; a NUL follows it */
    LIST(struct node_child) children;
    const struct tenon_string *compact; /* its text, if a node that is printed many times keeps that */
};

/* NULL if the key is absent, or if object is NULL or no object. */
const struct node *node_get(const struct node *object, const char *key);
const struct node_child *node_find(const struct node *object, struct tenon_string key);

/* One TENON_JSON_... bit. */
unsigned node_json_type(const struct node *node);

/* Strings and keys are not copied. */
struct node *node_null(struct arena *arena);
struct node *node_boolean(struct arena *arena, bool truth);
struct node *node_number(struct arena *arena, const char *text);
struct node *node_count(struct arena *arena, uint64_t count);
struct node *node_string(struct arena *arena, struct tenon_string text);
struct node *node_text(struct arena *arena, const char *text);
struct node *node_array(struct arena *arena);
struct node *node_object(struct arena *arena);
void node_push(struct arena *arena, struct node *array, const struct node *value);

/* These append: the caller knows that the key is new. */
void node_add(struct arena *arena, struct node *object, const char *key, const struct node *value);
void node_add_key(struct arena *arena, struct node *object, struct tenon_string key,
                  const struct node *value);

/* Such as "a string", for messages. */
const char *node_kind_name(enum node_kind kind);

/* Appends a JSON string, with its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void text_add_json_string(struct text *text, struct tenon_string string);

/* JSON text, without a final line end. */
struct tenon_string node_compact(struct arena *arena, const struct node *node);
struct tenon_string node_indented(struct arena *arena, const struct node *node);
void text_add_compact(struct text *text, const struct node *node);

#endif

/* A place in a JSON value. Values are never changed: an edit copies the way to the root. */
#ifndef GENERATOR_TRAIL_H
#define GENERATOR_TRAIL_H

#include "load/pointer.h"
#include "tenon/gen/rules.h"

struct trail {
    const struct trail *parent; /* NULL at the root */
    const struct node *node;
    size_t position; /* among the parent's children */
};

typedef LIST(const struct node *) node_list;
typedef LIST(const struct trail *) trail_list;

struct trail trail_to_child(const struct trail *parent, size_t position);
const char *trail_pointer(struct arena *arena, const struct trail *trail);

/* Returns the new root. */
const struct node *replace_at(struct arena *arena, const struct trail *trail, const struct node *value);

/* The places that a rule's steps lead to, but for nulls. */
trail_list select_trails(struct arena *arena, const struct trail *from, tenon_steps steps);

/* The count of children if the key is absent. */
size_t position_of_key(const struct node *object, struct tenon_string key);

/* Copies, with a child replaced, added or left out. */
struct node *with_child(struct arena *arena, const struct node *holder, size_t position,
                        const struct node *value);
struct node *with_key(struct arena *arena, const struct node *object, struct tenon_string key,
                      const struct node *value);
struct node *without_child(struct arena *arena, const struct node *holder, size_t position);

#endif

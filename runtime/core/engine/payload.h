/* A whole payload's way through syntax and structure. Each that returns bool says whether it passed them. */
#ifndef TENON_ENGINE_PAYLOAD_H
#define TENON_ENGINE_PAYLOAD_H

#include "engine/start.h"
#include "tenon/gen/shape.h"

/* These take a walk that is fresh, and one that has ended. A violation of syntax is placed in the original.
 */
bool tenon_run_engine(struct tenon_walk *walk, const char *original, void *out);
bool tenon_conclude(const struct tenon_walk *walk, const char *original);

/* Works out its line and column. */
void tenon_locate_violation(struct tenon_violation *violation, const char *json);

void tenon_report_too_complex(struct tenon_judgement *judgement);

/* again.c: what follows once the work has run out. */
struct tenon_second_attempt {
    void (*give_up)(struct tenon_walk *walk); /* reports that, unless the syntax is wrong */

    /* Takes a judgement that has given up, and the memory that it began with. */
    bool (*read)(struct tenon_judgement *judgement, struct tenon_memory memory, const char *json, size_t size,
                 void *out);
};

/* The place for the root, zeroed; NULL if the definition stores nothing. */
static inline void *tenon_root_place(const struct tenon_definition *definition, void *out)
{
    return definition->size ? memset(out, 0, definition->size) : NULL;
}

/* Takes a fresh walk, and reads in the dialect of the parser's route. */
TENON_INLINE bool tenon_read_copy(struct tenon_walk *walk, const char *json, void *out)
{
    const struct tenon_definition *definition = walk->judgement->definition;
    enum tenon_route route = walk->judgement->parser->route;

    walk->shapes = route ? tenon_answer_shapes(definition, route) : 0;
    return walk->shapes && definition->reshaper ? definition->reshaper->read(walk, json, out)
                                                : tenon_run_engine(walk, json, out);
}

/* Makes the copy too. */
TENON_INLINE bool tenon_read_payload(struct tenon_judgement *judgement, const char *json, size_t size,
                                     void *out)
{
    struct tenon_walk walk;

    return (TENON_FOR_SPEED ? tenon_start_walk_inline(&walk, judgement, json, size)
                            : tenon_start_walk(&walk, judgement, json, size)) &&
           tenon_read_copy(&walk, json, out);
}

#endif

/* Has the engine read a part of the guide's text. */
#ifndef TENON_CONSULT_H
#define TENON_CONSULT_H

#include "engine/walk.h"
#include "guide/guide.h"

/* One of the course's definition, with a whole budget of work for the text so far. */
struct tenon_judgement tenon_guide_judgement(const struct tenon_guide *guide, struct tenon_parser *parser,
                                             struct tenon_memory memory);

/*
 * Walks one value of the text as the member, in the route's shape, and stores it unless the holder is NULL.
 * Returns how many violations it has, or SIZE_MAX if the walk stopped.
 */
size_t tenon_walk_span(struct tenon_judgement *judgement, struct tenon_string value,
                       const struct tenon_member *member, void *holder, const struct tenon_path *path);

/* The same for an object or array, without the assertions and the enum that it must meet as a whole. */
size_t tenon_walk_children(struct tenon_judgement *judgement, struct tenon_string value,
                           const struct tenon_type *type, void *place);

/* TENON_STOP_CLOSED if the value is sure not to fit the type. */
enum tenon_stop tenon_consult(struct tenon_guide *guide, const struct tenon_type *type,
                              struct tenon_span value);

static inline struct tenon_string tenon_text_in(const struct tenon_guide *guide, struct tenon_span span)
{
    struct tenon_string text = {guide->course->text + span.start, span.end - span.start};

    return text;
}

/* A member that is all of its holder. */
static inline struct tenon_member tenon_lone_member(const struct tenon_type *type)
{
    struct tenon_member member = {{NULL, 0}, type, NULL, 0, 0, 0, 0};

    return member;
}

/* A parser on which violations leave no trace and take no memory. */
struct tenon_parser tenon_deaf_parser(const struct tenon_course *course);

#endif

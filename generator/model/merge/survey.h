/*
 * Facts about source schemas that take in all that applies to the same value. Each is worked out once, and
 * the loader has bounded how deep such schemas nest.
 */
#ifndef GENERATOR_SURVEY_H
#define GENERATOR_SURVEY_H

#include "load/schema.h"
#include "tenon/gen/descriptor.h"

struct survey {
    struct arena *arena;
    struct summary *summaries; /* by schema index */
    size_t walk;               /* numbers the current walk, which visits a schema once */
    size_t visits;
};

struct survey *survey_new(struct arena *arena, size_t schema_count);

/* The JSON types that its own keywords, other than type, allOf and unions, say something about. */
unsigned locally_constrained_types(const struct schema *schema);

/* The same, with all that it refers to; a union says something about all types. */
unsigned constrained_types(struct survey *survey, const struct schema *schema);

/* No value of another JSON type fits it. */
unsigned possible_types(struct survey *survey, const struct schema *schema);

bool admits_anything(struct survey *survey, const struct schema *schema);

/* Its own, falling back to those of what it refers to or makes nullable. */
const struct annotations *annotations_of(struct survey *survey, const struct schema *schema);
void fill_annotations(struct annotations *annotations, const struct annotations *from);

void start_walk(struct survey *survey);

/* True the first time in a walk. */
bool visit(struct survey *survey, const struct schema *schema);

/* Appends the schema and all of its allOf, in the order written, but for those visited in this walk. */
void flatten(struct survey *survey, const struct schema *schema, schema_list *flat);

#endif

/* The names and expressions from which the fast lane's functions are made. */
#ifndef GENERATOR_LANE_READS_H
#define GENERATOR_LANE_READS_H

#include "emit/lane/plan.h"
#include "emit/writer.h"

struct lane_emitter {
    struct writer *w;
    struct arena *arena;
    const struct model *model;
    const struct lane_step *steps;
    bool makes_calls; /* in the function that is being written */
};

/* Of the type's function; its word table adds a suffix. */
const char *lane_name(const struct lane_emitter *e, const struct type *type);

const char *descriptor_address(const struct lane_emitter *e, const struct type *type);

/* A count as a size_t on any target. */
const char *count_literal(const struct lane_emitter *e, uint64_t count);

/* A call that reads the value at "at" into the place, which is an address, and yields what follows it. */
const char *read_call(const struct lane_emitter *e, const struct type *type, const char *place,
                      const char *depth);

/* lane_record.c: the body of a record's function. */
void emit_record_reader(const struct lane_emitter *e, const struct type *type);

#endif

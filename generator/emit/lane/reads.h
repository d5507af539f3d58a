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
    const struct type *type;   /* whose steps are being written */
    bool is_inline, is_shared; /* as planned for it */
};

/* Of the type's function or table that has that role, such as "read". */
const char *lane_name(const struct lane_emitter *e, const char *role, const struct type *type);

const char *descriptor_address(const struct lane_emitter *e, const struct type *type);

/* A count as a size_t on any target. */
const char *count_literal(const struct lane_emitter *e, uint64_t count);

/* The member of what a pointer to that struct points at, as an lvalue of its C type. */
const char *member_of(const struct lane_emitter *e, const char *c_struct, const char *pointer,
                      const char *c_type, const char *member);

/* The same for "out"; and the address of a member of it that holds that type. */
const char *out_member(const struct lane_emitter *e, const char *c_type, const char *member);
const char *out_place(const struct lane_emitter *e, const struct type *type, const char *member);

/* A statement that reads the value at the cursor "in" into the place, which is an address. */
void emit_read(const struct lane_emitter *e, const struct type *type, const char *place);

/* Opens a function of steps, which read at "in" into "out". */
void open_steps(const struct lane_emitter *e, const char *role, const struct type *type);
void close_function(const struct lane_emitter *e);

/* list.c, record.c and choice.c */
void emit_array_steps(const struct lane_emitter *e, const struct type *type);
void emit_map_steps(const struct lane_emitter *e, const struct type *type);
void emit_record_steps(const struct lane_emitter *e, const struct type *type);
void emit_union_steps(const struct lane_emitter *e, const struct type *type);

#endif

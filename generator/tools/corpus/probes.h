/* For each constraint of one type, values just within it and values that break it alone. */
#ifndef GENERATOR_PROBES_H
#define GENERATOR_PROBES_H

#include "tools/corpus/sampler.h"

struct probe {
    const char *about; /* such as "maxLength: just within" */
    bool is_valid;
    node_list values; /* any one will do; empty if none was found */
};

typedef LIST(struct probe) probe_list;

/* A value of each JSON type that it does not take. */
probe_list probe_json_types(struct sampler *sampler, const struct type *type);

/* The type's own constraints, not those of its members, items or branches. */
probe_list probe_constraints(struct sampler *sampler, const struct type *type);

#endif

/* Compiles the named schemas of each document together, as far as that gives what each would be alone. */
#ifndef GENERATOR_DRIVER_JOINT_H
#define GENERATOR_DRIVER_JOINT_H

#include "model/model.h"

struct joint_work {
    const struct entry **entries; /* one for each definition; NULL if that has to be compiled alone */
    struct diagnostics found;     /* which hold for some entry */
    struct diagnostics failure;   /* why a joint model could not be built; each entry may still get through */
};

struct joint_work compile_jointly(struct arena *arena, const definition_list *definitions);

#endif

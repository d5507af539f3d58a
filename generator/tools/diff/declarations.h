/* What a header declares, as data to compare. */
#ifndef GENERATOR_DECLARATIONS_H
#define GENERATOR_DECLARATIONS_H

#include "model/model.h"

/* A member, a flag, a constant or a hook. */
struct declaration {
    const char *name;
    const char *meaning; /* what it stands for in a payload, such as: the key "total" */
    const char *form;    /* its C type, or its number */
    const char *path;
    bool is_member; /* so its position counts too */
};

typedef LIST(struct declaration) declaration_list;

/* A struct or an enum with what belongs to it, or what belongs to none. */
struct declared_type {
    const char *name; /* such as "struct invoice"; "" for none */
    const char *path; /* the first that leads to it */
    enum type_kind kind;
    declaration_list parts;
};

typedef LIST(struct declared_type) declared_type_list;

declared_type_list list_declarations(const struct entry *entry);

#endif

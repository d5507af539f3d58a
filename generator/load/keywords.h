/* The keywords of JSON Schema: how each is read, and where it goes. */
#ifndef GENERATOR_KEYWORDS_H
#define GENERATOR_KEYWORDS_H

#include "load/loader.h"

enum {
    KEYWORD_CONSTRAINS = 1 << 0,
    KEYWORD_HOLDS_SCHEMAS = 1 << 1,       /* its value is a schema, or an array of them */
    KEYWORD_HOLDS_NAMED_SCHEMAS = 1 << 2, /* its value is an object of schemas */
    KEYWORD_OF_PLACE = 1 << 3, /* an override puts it at the place itself, not in a schema behind it */
    KEYWORD_FOREIGN = 1 << 4   /* an annotation that other tools read */
};

/* Bytes of struct schema. */
struct field {
    size_t offset, size;
};

struct keyword {
    const char *name;
    unsigned flags;
    void (*read)(struct reading *reading, const struct node_child *entry,
                 void *field); /* NULL if it says nothing alone */
    struct field fields[2];    /* what it sets; read is given the first */
};

/* NULL if there is no such keyword. */
const struct keyword *find_keyword(struct tenon_string name);

void consider_keywords(struct suggestion *suggestion);

/* Of a schema as written: the string that its discriminator names, and its oneOf or anyOf. NULL if none. */
const struct node *discriminating_property(const struct node *schema);
const struct node *branches_of(const struct node *schema);

void read_keyword(struct reading *reading, const struct node_child *entry);

/* The TENON_JSON_... bits of a type's name, or 0. */
unsigned json_types_named(struct tenon_string name);

/* assertions.c: keywords whose values are data. */
void read_type(struct reading *reading, const struct node_child *entry, void *field);
void read_enum(struct reading *reading, const struct node_child *entry, void *field);
void read_const(struct reading *reading, const struct node_child *entry, void *field);
void read_bound(struct reading *reading, const struct node_child *entry, void *field);
void read_positive(struct reading *reading, const struct node_child *entry, void *field);
void read_min_count(struct reading *reading, const struct node_child *entry, void *field);
void read_max_count(struct reading *reading, const struct node_child *entry, void *field);
void read_flag(struct reading *reading, const struct node_child *entry, void *field);
void read_pattern(struct reading *reading, const struct node_child *entry, void *field);
void read_format(struct reading *reading, const struct node_child *entry, void *field);
void read_required(struct reading *reading, const struct node_child *entry, void *field);
void add_required(struct loader *loader, struct schema *schema, const struct node_child *names);
void drop_repeated_required(struct schema *schema);
const struct pattern *shared_pattern(struct loader *loader, struct tenon_string source, struct span at);

/* value_names.c: a list of names beside enum, or x-ms-enum's pairs of name and value. */
void read_value_names(struct reading *reading, const struct node_child *entry, void *field);
void read_named_values(struct reading *reading, const struct node_child *entry, void *field);

/* applicators.c: keywords whose values are schemas. */
void read_reference(struct reading *reading, const struct node_child *entry, void *field);
void read_recursive_reference(struct reading *reading, const struct node_child *entry, void *field);
void read_dynamic_reference(struct reading *reading, const struct node_child *entry, void *field);
void read_combination(struct reading *reading, const struct node_child *entry, void *field);
void read_check(struct reading *reading, const struct node_child *entry, void *field);
void read_contains_count(struct reading *reading, const struct node_child *entry, void *field);
void read_consequence(struct reading *reading, const struct node_child *entry, void *field);
void read_properties(struct reading *reading, const struct node_child *entry, void *field);
void read_pattern_properties(struct reading *reading, const struct node_child *entry, void *field);
void read_other_properties(struct reading *reading, const struct node_child *entry, void *field);
void read_dependents(struct reading *reading, const struct node_child *entry, void *field);
void read_prefix_items(struct reading *reading, const struct node_child *entry, void *field);
void read_items(struct reading *reading, const struct node_child *entry, void *field);
void read_additional_items(struct reading *reading, const struct node_child *entry, void *field);
void read_other_items(struct reading *reading, const struct node_child *entry, void *field);

#endif

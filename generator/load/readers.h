/* The functions that read keywords into a schema. Each is given the field that its keyword sets. */
#ifndef GENERATOR_LOAD_READERS_H
#define GENERATOR_LOAD_READERS_H

#include "load/keywords.h"

/* annotations.c: keywords that constrain nothing. */
void read_prose(struct reading *reading, const struct node_child *pair, void *field);
void read_examples(struct reading *reading, const struct node_child *pair, void *field);
void read_deprecated(struct reading *reading, const struct node_child *pair, void *field);
void read_default(struct reading *reading, const struct node_child *pair, void *field);
void read_discriminator(struct reading *reading, const struct node_child *pair, void *field);
void read_draft(struct reading *reading, const struct node_child *pair, void *field);
void read_identifier(struct reading *reading, const struct node_child *pair, void *field);

/* assertions.c: keywords whose values are data. */
void read_type(struct reading *reading, const struct node_child *pair, void *field);
void read_enum(struct reading *reading, const struct node_child *pair, void *field);
void read_const(struct reading *reading, const struct node_child *pair, void *field);
void read_bound(struct reading *reading, const struct node_child *pair, void *field);
void read_positive(struct reading *reading, const struct node_child *pair, void *field);
void read_min_count(struct reading *reading, const struct node_child *pair, void *field);
void read_max_count(struct reading *reading, const struct node_child *pair, void *field);
void read_flag(struct reading *reading, const struct node_child *pair, void *field);
void read_pattern(struct reading *reading, const struct node_child *pair, void *field);
void read_format(struct reading *reading, const struct node_child *pair, void *field);
void read_required(struct reading *reading, const struct node_child *pair, void *field);
void add_required(struct loader *loader, struct schema *schema, const struct node_child *names);
void drop_repeated_required(struct schema *schema);
const struct pattern *shared_pattern(struct loader *loader, struct tenon_string source, struct span at);

/* value_names.c: a list of names beside enum, or x-ms-enum's pairs of name and value. */
void read_value_names(struct reading *reading, const struct node_child *pair, void *field);
void read_named_values(struct reading *reading, const struct node_child *pair, void *field);

/* applicators.c: keywords whose values are schemas. */
void read_reference(struct reading *reading, const struct node_child *pair, void *field);
void read_recursive_reference(struct reading *reading, const struct node_child *pair, void *field);
void read_dynamic_reference(struct reading *reading, const struct node_child *pair, void *field);
void read_combination(struct reading *reading, const struct node_child *pair, void *field);
void read_check(struct reading *reading, const struct node_child *pair, void *field);
void read_contains_count(struct reading *reading, const struct node_child *pair, void *field);
void read_consequence(struct reading *reading, const struct node_child *pair, void *field);
void read_properties(struct reading *reading, const struct node_child *pair, void *field);
void read_pattern_properties(struct reading *reading, const struct node_child *pair, void *field);
void read_other_properties(struct reading *reading, const struct node_child *pair, void *field);
void read_dependents(struct reading *reading, const struct node_child *pair, void *field);
void read_prefix_items(struct reading *reading, const struct node_child *pair, void *field);
void read_items(struct reading *reading, const struct node_child *pair, void *field);
void read_additional_items(struct reading *reading, const struct node_child *pair, void *field);
void read_other_items(struct reading *reading, const struct node_child *pair, void *field);

/* slips.c */
void report_unknown_keyword(struct reading *reading, const struct node_child *pair);
void report_unknown_format(struct loader *loader, const struct schema *schema);

/* For a keyword that checks nothing unless another stands beside it. */
void report_lone_keyword(struct reading *reading, const struct node_child *pair, const char *missing);

/* Reports the keywords of a schema that are for a type which it does not have. */
void report_idle_keywords(struct reading *reading);

#endif

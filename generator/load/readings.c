/* Makes schemas, one for each node, which schema_reader.c then fills in. */
#include "load/loader.h"

bool refuse_value(struct loader *loader, const struct node_child *pair, const char *expected)
{
    report_error(loader->diagnostics, pair->value->at, "invalid-value", "'%s' takes %s", pair->key.data,
                 expected);
    return false;
}

bool expect_kind(struct loader *loader, const struct node_child *pair, enum node_kind kind)
{
    return pair->value->kind == kind ||
           refuse_value(loader, pair,
                        arena_printf(loader->arena, "%s, not %s", node_kind_name(kind),
                                     node_kind_name(pair->value->kind)));
}

struct schema *new_schema(struct loader *loader, struct span at)
{
    struct schema *schema = NEW(loader->arena, struct schema);

    clear_schema(schema);
    schema->index = loader->definition->schemas.count;
    schema->at = at;
    LIST_PUSH(loader->arena, loader->definition->schemas, schema);
    return schema;
}

struct schema *new_subschema(struct loader *loader, const struct schema *parent, enum schema_place place,
                             struct span at)
{
    struct schema *schema = new_schema(loader, at);

    schema->parent = parent;
    schema->place = place;
    return schema;
}

struct reading *reading_of(struct loader *loader, struct target target)
{
    struct reading *reading = table_get(&loader->readings, &target.node, sizeof target.node);

    if (reading)
        return reading;
    reading = NEW(loader->arena, struct reading);
    *reading = (struct reading){.loader = loader,
                                .node = target.node,
                                .scope = scope_of(loader, target.node, target.scope),
                                .schema = new_subschema(loader, NULL, PLACE_DEFINITION, target.node->at)};
    reading->schema->node = target.node;
    reading->schema->step = target.name;
    table_put(loader->arena, &loader->readings, &target.node, sizeof target.node, reading);
    return reading;
}

struct schema *queue_schema(struct loader *loader, struct target target)
{
    struct reading *reading = reading_of(loader, target);

    /* The first reference names it, and which is the first depends on the root. */
    if (!reading->schema->parent && target.name.data && !string_equal(reading->schema->step, target.name))
        mark_unsettled(loader, reading->schema);
    LIST_PUSH(loader->arena, loader->queue, reading);
    return reading->schema;
}

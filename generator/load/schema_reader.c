/* Turns nodes into schemas, each once. Subschemas are read in place, and the targets of $ref from a queue. */
#include "load/keywords.h"
#include "load/slips.h"
#include "tenon/gen/descriptor.h"

bool refuse_value(struct loader *loader, const struct node_child *entry, const char *expected)
{
    report_error(loader->diagnostics, entry->value->at, "invalid-value", "'%s' takes %s", entry->key.data,
                 expected);
    return false;
}

bool expect_kind(struct loader *loader, const struct node_child *entry, enum node_kind kind)
{
    return entry->value->kind == kind ||
           refuse_value(loader, entry,
                        arena_printf(loader->arena, "%s, not %s", node_kind_name(kind),
                                     node_kind_name(entry->value->kind)));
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

static bool lists_null(const struct node *values)
{
    for (size_t i = 0; i < values->children.count; i++)
        if (values->children.items[i].value->kind == NODE_NULL)
            return true;
    return false;
}

/* Moves the constraints into the first branch of anyOf: [rest, null]. */
static void wrap_in_nullable(struct loader *loader, struct schema *schema, struct span at)
{
    struct schema *rest = new_subschema(loader, schema, PLACE_SAME_VALUE, schema->at);
    struct schema *null = new_subschema(loader, schema, PLACE_BRANCH, at);
    struct schema whole = *schema, blank = *rest;
    slot_list slots = {0};

    *rest = whole;
    copy_identity(rest, &blank);
    rest->annotations = (struct annotations){.format = whole.annotations.format};
    list_subschemas(loader->arena, rest, &slots);
    for (size_t i = 0; i < slots.count; i++)
        if ((*slots.items[i])->parent == schema)
            ((struct schema *)*slots.items[i])->parent = rest;

    null->step = string_of("1");
    null->json_types = TENON_JSON_NULL;

    clear_schema(schema);
    copy_identity(schema, &whole);
    schema->annotations = whole.annotations;
    schema->annotations.format = NULL;
    LIST_PUSH(loader->arena, schema->any_of, rest);
    LIST_PUSH(loader->arena, schema->any_of, null);
}

void make_nullable(struct loader *loader, struct schema *schema, struct span at)
{
    if (schema->values && !lists_null(schema->values))
        report_warning(loader->diagnostics, at, "nullable-enum",
                       "null is still rejected, since it is not among the values; add it to 'enum'");
    else if (schema->all_of.count || schema->any_of.count || schema->one_of.count)
        wrap_in_nullable(loader, schema, at);
    else
        schema->json_types |= TENON_JSON_NULL;
}

static bool is_ignored_beside_reference(struct reading *reading, const struct node_child *entry)
{
    const struct keyword *keyword = find_keyword(entry->key);

    if (!keyword || !(keyword->flags & KEYWORD_CONSTRAINS) || string_is(entry->key, "$ref"))
        return false;
    /* To heed nullable would accept what the draft rejects. */
    if (reads_as_meant(reading->loader) && !string_is(entry->key, "nullable"))
        return false;
    report_warning(reading->loader->diagnostics, entry->key_at, "ignored-keyword",
                   "'%s' checks nothing beside '$ref' in this draft; put both in an 'allOf'",
                   entry->key.data);
    return true;
}

static void read_keywords(struct reading *reading)
{
    const struct node *node = reading->node;
    const struct node_child *nullable = node_find(node, string_of("nullable"));
    bool is_reference_alone = ignores_siblings(reading->scope, node);

    tag_branches(reading);
    for (size_t i = 0; i < node->children.count; i++)
        if (!is_reference_alone || !is_ignored_beside_reference(reading, &node->children.items[i]))
            read_keyword(reading, &node->children.items[i]);
    drop_repeated_required(reading->schema);
    if (reads_as_meant(reading->loader))
        report_idle_keywords(reading);
    if (nullable && !is_reference_alone && expect_kind(reading->loader, nullable, NODE_BOOLEAN) &&
        nullable->value->truth)
        make_nullable(reading->loader, reading->schema, nullable->key_at);
}

static void read_schema(struct reading *reading)
{
    const struct node *node = reading->node;

    if (reading->is_read)
        return;
    reading->is_read = true;
    if (node->kind == NODE_OBJECT)
        read_keywords(reading);
    else if (node->kind == NODE_BOOLEAN)
        reading->schema->json_types = node->truth ? TENON_JSON_ANY : 0;
    else if (node->kind == NODE_STRING && json_types_named(node->text))
        report_error(reading->loader->diagnostics, node->at, "invalid-value",
                     "a schema is an object; write {\"type\": \"%s\"}", node->text.data);
    else
        report_error(reading->loader->diagnostics, node->at, "invalid-value",
                     "a schema is an object or a boolean, not %s; check what this is nested in",
                     node_kind_name(node->kind));
}

static struct reading *reading_of(struct loader *loader, struct target target)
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

struct schema *read_subschema(struct reading *parent, const struct node *node, enum schema_place place,
                              struct tenon_string step)
{
    struct reading *reading = reading_of(parent->loader, (struct target){node, parent->scope, step});

    if (reading->schema->place != PLACE_ROOT) {
        reading->outer = parent;
        reading->schema->parent = parent->schema;
        reading->schema->place = place;
        reading->schema->step = step;
    }
    read_schema(reading);
    return reading->schema;
}

struct schema *queue_schema(struct loader *loader, struct target target)
{
    struct reading *reading = reading_of(loader, target);

    LIST_PUSH(loader->arena, loader->queue, reading);
    return reading->schema;
}

void read_queued_schemas(struct loader *loader)
{
    while (loader->queue_done < loader->queue.count)
        read_schema(loader->queue.items[loader->queue_done++]);
}

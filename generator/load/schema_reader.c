/* Turns nodes into schemas, each once. Subschemas are read in place, and the targets of $ref from a queue. */
#include "load/document/document.h"
#include "load/readers.h"
#include "tenon/gen/descriptor.h"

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

static void (*const readers[READER_COUNT])(struct reading *, const struct node_child *, void *) = {
    [READ_TYPE] = read_type,
    [READ_PROSE] = read_prose,
    [READ_PROPERTIES] = read_properties,
    [READ_REQUIRED] = read_required,
    [READ_REFERENCE] = read_reference,
    [READ_OTHER_PROPERTIES] = read_other_properties,
    [READ_ITEMS] = read_items,
    [READ_ENUM] = read_enum,
    [READ_CONST] = read_const,
    [READ_DEFAULT] = read_default,
    [READ_FORMAT] = read_format,
    [READ_PATTERN] = read_pattern,
    [READ_BOUND] = read_bound,
    [READ_POSITIVE] = read_positive,
    [READ_MIN_COUNT] = read_min_count,
    [READ_MAX_COUNT] = read_max_count,
    [READ_CONTAINS_COUNT] = read_contains_count,
    [READ_FLAG] = read_flag,
    [READ_COMBINATION] = read_combination,
    [READ_CHECK] = read_check,
    [READ_CONSEQUENCE] = read_consequence,
    [READ_PATTERN_PROPERTIES] = read_pattern_properties,
    [READ_DEPENDENTS] = read_dependents,
    [READ_PREFIX_ITEMS] = read_prefix_items,
    [READ_ADDITIONAL_ITEMS] = read_additional_items,
    [READ_OTHER_ITEMS] = read_other_items,
    [READ_RECURSIVE_REFERENCE] = read_recursive_reference,
    [READ_DYNAMIC_REFERENCE] = read_dynamic_reference,
    [READ_EXAMPLES] = read_examples,
    [READ_DEPRECATED] = read_deprecated,
    [READ_DISCRIMINATOR] = read_discriminator,
    [READ_DRAFT] = read_draft,
    [READ_IDENTIFIER] = read_identifier,
    [READ_VALUE_NAMES] = read_value_names,
    [READ_NAMED_VALUES] = read_named_values,
};

/* Python writes these for a float that has no bound, or no value yet. True if the keyword is left out. */
static bool skip_non_finite(struct reading *reading, const struct node_child *pair,
                            const struct keyword *keyword)
{
    bool holds_data =
        keyword->reader && !(keyword->flags & (KEYWORD_HOLDS_SCHEMAS | KEYWORD_HOLDS_NAMED_SCHEMAS));
    const struct node *number = holds_data ? find_non_finite(pair->value) : NULL;
    bool is_upper = strcmp(keyword->name, "maximum") == 0 || strcmp(keyword->name, "exclusiveMaximum") == 0;

    if (!number)
        return false;
    if (!(keyword->flags & KEYWORD_CONSTRAINS))
        report_warning(reading->loader->diagnostics, number->at, "ignored-keyword",
                       "'%s' is left out: JSON has no %s", pair->key.data, number->text.data);
    else if (keyword->reader != READ_BOUND ||
             !string_is(pair->value->text, is_upper ? "Infinity" : "-Infinity"))
        refuse_non_finite(reading->loader->diagnostics, number);
    return true;
}

static void read_keyword(struct reading *reading, const struct node_child *pair)
{
    const struct keyword *keyword = find_keyword(pair->key);

    if (!keyword) {
        if (!is_extension(pair->key))
            report_unknown_keyword(reading, pair);
    } else if (keyword->reader && !skip_non_finite(reading, pair, keyword))
        readers[keyword->reader](reading, pair, (char *)reading->schema + keyword->fields[0].offset);
}

static bool is_ignored_beside_reference(struct reading *reading, const struct node_child *pair)
{
    const struct keyword *keyword = find_keyword(pair->key);

    if (!keyword || !(keyword->flags & KEYWORD_CONSTRAINS) || string_is(pair->key, "$ref"))
        return false;
    /* To heed nullable would accept what the draft rejects. */
    if (reads_as_meant(reading->loader) && !string_is(pair->key, "nullable"))
        return false;
    report_warning(reading->loader->diagnostics, pair->key_at, "ignored-keyword",
                   "'%s' checks nothing beside '$ref' in this draft; put both in an 'allOf'", pair->key.data);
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
    size_t errors_before = reading->loader->diagnostics->error_count;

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
    if (reading->loader->diagnostics->error_count > errors_before)
        mark_unsettled(reading->loader, reading->schema);
}

struct schema *read_subschema(struct reading *parent, const struct node *node, enum schema_place place,
                              struct tenon_string step)
{
    struct reading *reading = reading_of(parent->loader, (struct target){node, parent->scope, step});

    /* Of several parents, the last one names it. */
    if (reading->schema->parent)
        mark_unsettled(parent->loader, reading->schema);
    if (reading->schema->place != PLACE_ROOT) {
        reading->outer = parent;
        reading->schema->parent = parent->schema;
        reading->schema->place = place;
        reading->schema->step = step;
    }
    read_schema(reading);
    return reading->schema;
}

void read_queued_schemas(struct loader *loader)
{
    while (loader->queue_done < loader->queue.count)
        read_schema(loader->queue.items[loader->queue_done++]);
}

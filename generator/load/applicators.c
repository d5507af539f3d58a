/* Reads the keywords whose values are schemas, or lead to them. */
#include "load/readers.h"

static const struct tenon_string NO_STEP = {"", 0};

void read_reference(struct reading *reading, const struct node_child *pair, void *field)
{
    struct loader *loader = reading->loader;

    if (pair->value->kind != NODE_STRING) {
        refuse_value(loader, pair, "a string (in YAML, quote one that starts with #)");
        return;
    }

    struct target target = resolve_reference(loader, reading->scope, pair->value);

    if (target.node)
        LIST_PUSH(loader->arena, *(schema_list *)field, queue_referred(loader, pair->value, target));
    else
        mark_unsettled(loader, reading->schema);
}

static void refuse_dynamic_reference(struct reading *reading, const struct node_child *pair)
{
    report_error(
        reading->loader->diagnostics, pair->key_at, "unsupported-keyword",
        "'%s' is not supported, since its target depends on the way to it; name the target with '$ref'",
        pair->key.data);
}

/* Whether there is no one root for the target to depend on. */
static bool is_left_unsettled(struct reading *reading)
{
    mark_unsettled(reading->loader, reading->schema);
    return reading->loader->definition->is_joint;
}

/* The outermost resource that has the anchor wins, so the way matters unless that is the root's. */
void read_dynamic_reference(struct reading *reading, const struct node_child *pair, void *field)
{
    struct loader *loader = reading->loader;
    struct scope *root = loader->root_scope;

    if (is_left_unsettled(reading) || !expect_kind(loader, pair, NODE_STRING))
        return;

    struct target target = resolve_reference(loader, reading->scope, pair->value);
    const struct node *anchor = node_get(target.node, "$dynamicAnchor");
    const char *fragment = strchr(pair->value->text.data, '#');

    if (anchor && fragment && string_is(anchor->text, fragment + 1)) {
        const void *outermost = table_get(&root->dynamic_anchors, anchor->text.data, anchor->text.size);

        if (!outermost || outermost == root) {
            refuse_dynamic_reference(reading, pair);
            return;
        }
        target = (struct target){outermost, root, anchor->text};
    }
    if (target.node)
        LIST_PUSH(loader->arena, *(schema_list *)field, queue_use(loader, target));
}

static bool is_recursive_anchor(const struct node *schema)
{
    const struct node *anchor = node_get(schema, "$recursiveAnchor");

    return anchor && anchor->truth;
}

/*
 * It is "#" unless an outer resource could take its place. In a document that is no schema itself, "#" is the
 * nearest schema around it that has the anchor, or else the outermost.
 */
void read_recursive_reference(struct reading *reading, const struct node_child *pair, void *field)
{
    struct loader *loader = reading->loader;
    const struct node *root = reading->scope->root;
    const struct reading *around = reading;

    if (is_left_unsettled(reading))
        return;
    if (!string_is(pair->value->text, "#") ||
        (is_recursive_anchor(root) && reading->scope != loader->root_scope)) {
        refuse_dynamic_reference(reading, pair);
        return;
    }
    if (is_schema(root) || root == loader->root_node) {
        read_reference(reading, pair, field);
        return;
    }
    while (around->outer && !is_recursive_anchor(around->node))
        around = around->outer;
    LIST_PUSH(loader->arena, *(schema_list *)field,
              queue_use(loader, (struct target){around->node, around->scope, around->schema->step}));
}

static void read_list(struct reading *reading, const struct node *array, enum schema_place place,
                      schema_list *list)
{
    struct arena *arena = reading->loader->arena;

    for (size_t i = 0; i < array->children.count; i++) {
        struct tenon_string step =
            place == PLACE_SAME_VALUE ? NO_STEP : string_of(arena_printf(arena, "%zu", i));

        LIST_PUSH(arena, *list, read_subschema(reading, array->children.items[i].value, place, step));
    }
}

void read_combination(struct reading *reading, const struct node_child *pair, void *field)
{
    if (pair->value->kind != NODE_ARRAY || pair->value->children.count == 0)
        refuse_value(reading->loader, pair, "an array of at least one schema");
    else
        read_list(reading, pair->value, field == &reading->schema->all_of ? PLACE_SAME_VALUE : PLACE_BRANCH,
                  field);
}

static void read_one(struct reading *reading, const struct node_child *pair, enum schema_place place,
                     void *field)
{
    *(const struct schema **)field = read_subschema(reading, pair->value, place, NO_STEP);
}

void read_check(struct reading *reading, const struct node_child *pair, void *field)
{
    read_one(reading, pair, PLACE_CHECK, field);
}

void read_contains_count(struct reading *reading, const struct node_child *pair, void *field)
{
    (field == &reading->schema->contains_count.min ? read_min_count : read_max_count)(reading, pair, field);
    if (!node_get(reading->node, "contains"))
        report_lone_keyword(reading, pair, "'contains'");
}

void read_consequence(struct reading *reading, const struct node_child *pair, void *field)
{
    if (node_get(reading->node, "if"))
        read_one(reading, pair, PLACE_SAME_VALUE, field);
    else
        report_lone_keyword(reading, pair, "'if'");
}

void read_properties(struct reading *reading, const struct node_child *pair, void *field)
{
    struct arena *arena = reading->loader->arena;
    struct schema *schema = reading->schema;

    (void)field;
    if (!expect_kind(reading->loader, pair, NODE_OBJECT))
        return;
    schema->properties_after = schema->all_of.count;
    schema->has_no_properties = pair->value->children.count == 0 && reads_as_meant(reading->loader) &&
                                !node_get(reading->node, "additionalProperties") &&
                                !node_get(reading->node, "unevaluatedProperties");
    for (size_t i = 0; i < pair->value->children.count; i++) {
        const struct node_child *child = &pair->value->children.items[i];
        const struct node *required = node_get(child->value, "required");
        const struct schema *property = read_subschema(reading, child->value, PLACE_PROPERTY, child->key);

        LIST_PUSH(arena, schema->properties, (struct named_schema){child->key, child->key_at, property});
        if (required && required->truth)
            LIST_PUSH(arena, schema->required, (struct named_schema){child->key, required->at, NULL});
    }
}

void read_pattern_properties(struct reading *reading, const struct node_child *pair, void *field)
{
    (void)field;
    if (!expect_kind(reading->loader, pair, NODE_OBJECT))
        return;
    for (size_t i = 0; i < pair->value->children.count; i++) {
        const struct node_child *child = &pair->value->children.items[i];
        const struct pattern *pattern = shared_pattern(reading->loader, child->key, child->key_at);
        const struct schema *schema = read_subschema(reading, child->value, PLACE_ENTRY, child->key);

        if (!pattern)
            mark_unsettled(reading->loader, reading->schema);
        LIST_PUSH(reading->loader->arena, reading->schema->pattern_properties,
                  (struct pattern_schema){pattern, schema});
    }
}

/* Beside an old draft's $ref, false is meant to forbid other keys than the target's, and not those too. */
void read_other_properties(struct reading *reading, const struct node_child *pair, void *field)
{
    if (ignores_siblings(reading->scope, reading->node) && pair->value->kind == NODE_BOOLEAN &&
        !node_get(reading->node, "properties") && !node_get(reading->node, "unevaluatedProperties"))
        field = &reading->schema->unevaluated_properties;
    read_one(reading, pair, PLACE_ENTRY, field);
}

/* The older "dependencies" takes both names and schemas. */
void read_dependents(struct reading *reading, const struct node_child *pair, void *field)
{
    struct loader *loader = reading->loader;

    (void)field;
    if (!expect_kind(loader, pair, NODE_OBJECT))
        return;
    for (size_t i = 0; i < pair->value->children.count; i++) {
        const struct node_child *child = &pair->value->children.items[i];
        bool lists_names = string_is(pair->key, "dependentRequired") ||
                           (string_is(pair->key, "dependencies") && child->value->kind == NODE_ARRAY);
        struct schema *schema =
            lists_names ? new_subschema(loader, reading->schema, PLACE_SAME_VALUE, child->value->at)
                        : read_subschema(reading, child->value, PLACE_SAME_VALUE, NO_STEP);

        if (lists_names) {
            schema->is_name_list = true;
            add_required(loader, schema, child);
            drop_repeated_required(schema);
        }
        LIST_PUSH(loader->arena, reading->schema->dependents,
                  (struct named_schema){child->key, child->key_at, schema});
    }
}

void read_prefix_items(struct reading *reading, const struct node_child *pair, void *field)
{
    if (expect_kind(reading->loader, pair, NODE_ARRAY))
        read_list(reading, pair->value, PLACE_PREFIX_ITEM, field);
}

void read_other_items(struct reading *reading, const struct node_child *pair, void *field)
{
    read_one(reading, pair, PLACE_ITEMS, field);
}

/* Before 2020-12, an array of items was the prefix, and additionalItems was what follows it. */
void read_items(struct reading *reading, const struct node_child *pair, void *field)
{
    if (pair->value->kind != NODE_ARRAY)
        read_other_items(reading, pair, field);
    else if (node_get(reading->node, "prefixItems"))
        refuse_value(reading->loader, pair, "one schema when it follows 'prefixItems'");
    else
        read_prefix_items(reading, pair, &reading->schema->prefix_items);
}

void read_additional_items(struct reading *reading, const struct node_child *pair, void *field)
{
    const struct node *items = node_get(reading->node, "items");

    if (items && items->kind == NODE_ARRAY)
        read_other_items(reading, pair, field);
    else if (!items && (node_get(reading->node, "prefixItems") || pair->value->kind == NODE_OBJECT))
        report_lone_keyword(reading, pair, "an array of 'items'");
}

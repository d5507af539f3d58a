/* Providers' hard limits, counted on the schema as it would be sent. */
#include "route/lowering.h"

#include "tenon/scan.h"

struct totals {
    size_t properties, optional_properties, unions, enum_values, characters;
    size_t long_enum_characters; /* of the largest long enum */
};

void reach_level(const struct draft *draft, size_t level)
{
    struct lowering *lowering = draft->lowering;
    size_t limit = lowering->capabilities->limits.levels;

    if (level > lowering->deepest_level)
        lowering->deepest_level = level;
    if (limit && level > limit)
        add_finding(draft, FINDING_OVER_LIMIT, "too-deep", "properties", draft->type->origin->at,
                    "objects nest %zu deep, and the route takes %zu; flatten them", level, limit);
}

static size_t child_count(const struct node *node)
{
    return node ? node->children.count : 0;
}

static size_t length_of(struct tenon_string text)
{
    return text.size > 0 ? tenon_utf8_length(text.data, text.size) : 0;
}

static void count_values(const struct schema_limits *limits, const struct node *schema, struct totals *totals)
{
    const struct node *values = node_get(schema, "enum"), *constant = node_get(schema, "const");
    size_t characters = constant ? length_of(constant->text) : 0;

    for (size_t i = 0; i < child_count(values); i++)
        characters += length_of(values->children.items[i].value->text);
    totals->enum_values += child_count(values);
    totals->characters += characters;
    if (child_count(values) > limits->long_enum_values && characters > totals->long_enum_characters)
        totals->long_enum_characters = characters;
}

static void count_schema(const struct schema_limits *limits, const struct node *schema, struct totals *totals)
{
    const struct node *properties = node_get(schema, "properties"), *branches = node_get(schema, "anyOf");
    const struct node *lists[] = {properties, branches, node_get(schema, "$defs")};
    const struct node *items = node_get(schema, "items");

    totals->properties += child_count(properties);
    totals->optional_properties += child_count(properties) - child_count(node_get(schema, "required"));
    totals->unions += branches || child_count(node_get(schema, "type")) > 0;
    count_values(limits, schema, totals);
    if (items)
        count_schema(limits, items, totals);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->children.count; i++) {
            totals->characters += length_of(lists[list]->children.items[i].key);
            count_schema(limits, lists[list]->children.items[i].value, totals);
        }
    }
}

void check_totals(const struct draft *root, const struct node *schema)
{
    const struct schema_limits *limits = &root->lowering->capabilities->limits;
    struct totals totals = {0};

    count_schema(limits, schema, &totals);

    const struct {
        size_t count, limit;
        const char *name, *keyword, *what, *remedy;
    } rows[] = {
        {totals.properties, limits->properties, "too-many-properties", "properties", "properties",
         "split the request"},
        {totals.optional_properties, limits->optional_properties, "too-many-optional", "required",
         "optional properties", "make some required"},
        {totals.unions, limits->unions, "too-many-unions", "anyOf", "unions and nullable values",
         "make some optional instead of nullable"},
        {totals.enum_values, limits->enum_values, "too-many-enum-values", "enum", "enum values",
         "use a string, checked by a hook"},
        {totals.long_enum_characters, limits->long_enum_characters, "enum-too-long", "enum",
         "characters in one long enum", "shorten the values"},
        {totals.characters, limits->characters, "too-many-characters", "properties",
         "characters in names and enum values", "shorten them"},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].limit && rows[i].count > rows[i].limit)
            add_finding(root, FINDING_OVER_LIMIT, rows[i].name, rows[i].keyword, root->type->origin->at,
                        "the schema has %zu %s, and the route takes %zu; %s", rows[i].count, rows[i].what,
                        rows[i].limit, rows[i].remedy);
}

/* Providers' hard limits, counted on the schema as it would be sent. */
#include "route/lowering.h"

#include "tenon/gen/scan.h"

struct totals {
    size_t properties, enum_values, characters;
    size_t optional_properties, unions; /* of those properties that are not behind a $ref */
    size_t long_enum_characters;        /* of the largest long enum */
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

void check_inlined_size(const struct draft *draft)
{
    const struct lowering *lowering = draft->lowering;
    size_t limit = lowering->capabilities->limits.inlined_bytes;

    if (limit && lowering->size > limit && !lowering->is_blocked)
        add_finding(
            draft, FINDING_OVER_LIMIT, "too-large", "$ref", draft->type->origin->at,
            "the route has no $ref, and with every reference written out the schema passes %zu bytes; "
            "use gemini-json-schema, or share less",
            limit);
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

static void count_members(const struct node *schema, struct totals *totals)
{
    const struct node *properties = node_get(schema, "properties");

    totals->optional_properties += child_count(properties) - child_count(node_get(schema, "required"));
    for (size_t i = 0; i < child_count(properties); i++) {
        const struct node *member = properties->children.items[i].value;

        totals->unions += node_get(member, "anyOf") || child_count(node_get(member, "type")) > 0;
    }
}

static void count_schema(const struct schema_limits *limits, const struct node *schema, bool is_inline,
                         struct totals *totals)
{
    if (!limits->properties && !(is_inline && limits->optional_properties))
        return;

    const struct node *properties = node_get(schema, "properties"), *definitions = node_get(schema, "$defs");
    const struct node *lists[] = {properties, node_get(schema, "anyOf"), definitions};
    const struct node *items = node_get(schema, "items");

    totals->properties += child_count(properties);
    if (is_inline)
        count_members(schema, totals);
    count_values(limits, schema, totals);
    if (items)
        count_schema(limits, items, is_inline, totals);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; lists[list] && i < lists[list]->children.count; i++) {
            totals->characters += length_of(lists[list]->children.items[i].key);
            count_schema(limits, lists[list]->children.items[i].value,
                         is_inline && lists[list] != definitions, totals);
        }
    }
}

void check_totals(const struct draft *root, const struct node *schema)
{
    const struct schema_limits *limits = &root->lowering->capabilities->limits;
    struct totals totals = {0};

    check_inlined_size(root);
    count_schema(limits, schema, true, &totals);

    const struct {
        size_t count, limit;
        const char *name, *keyword, *what, *remedy;
        bool depends_on_request;
    } rows[] = {
        {totals.properties, limits->properties, "too-many-properties", "properties", "properties",
         "split the request", false},
        {totals.optional_properties, limits->optional_properties, "too-many-optional", "required",
         "optional properties", "make some required, or nest them in an object", true},
        {totals.unions, limits->unions, "too-many-unions", "anyOf", "unions and nullable values",
         "make some optional instead of nullable, or nest them in an object", true},
        {totals.enum_values, limits->enum_values, "too-many-enum-values", "enum", "enum values",
         "use a string, checked by a hook", false},
        {totals.long_enum_characters, limits->long_enum_characters, "enum-too-long", "enum",
         "characters in one long enum", "shorten the values", false},
        {totals.characters, limits->characters, "too-many-characters", "properties",
         "characters in names and enum values", "shorten them", false},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        bool depends = rows[i].depends_on_request;

        if (!rows[i].limit || rows[i].count <= rows[i].limit)
            continue;
        root->lowering->passes_inline_limits |= depends;
        add_finding(root, depends ? FINDING_OVER_SOME_LIMIT : FINDING_OVER_LIMIT, rows[i].name,
                    rows[i].keyword, root->type->origin->at, "the schema has %zu %s, and %s %zu; %s",
                    rows[i].count, rows[i].what,
                    depends ? "most models decode strictly only up to" : "the route takes", rows[i].limit,
                    rows[i].remedy);
    }
}

#include "load/keywords.h"

#include <string.h>

#include "load/document/document.h"
#include "load/slips.h"

static bool is_usable_annotation(struct reading *reading, const struct node_child *entry, enum node_kind kind)
{
    if (entry->value->kind != kind && entry->value->kind != NODE_NULL)
        report_warning(reading->loader->diagnostics, entry->key_at, "ignored-keyword",
                       "'%s' is left out: it takes %s", entry->key.data, node_kind_name(kind));
    return entry->value->kind == kind;
}

static void read_prose(struct reading *reading, const struct node_child *entry, void *field)
{
    if (is_usable_annotation(reading, entry, NODE_STRING))
        *(const struct node **)field = entry->value;
}

static void read_examples(struct reading *reading, const struct node_child *entry, void *field)
{
    if (is_usable_annotation(reading, entry, NODE_ARRAY))
        *(const struct node **)field = entry->value;
}

static void read_deprecated(struct reading *reading, const struct node_child *entry, void *field)
{
    *(bool *)field = is_usable_annotation(reading, entry, NODE_BOOLEAN) && entry->value->truth;
}

static void read_default(struct reading *reading, const struct node_child *entry, void *field)
{
    (void)reading;
    *(const struct node **)field = entry->value;
}

/* OpenAPI 2 gives the name alone. */
static void read_discriminator(struct reading *reading, const struct node_child *entry, void *field)
{
    const struct node *name = node_get(entry->value, "propertyName");

    read_prose(reading, &(struct node_child){entry->key, entry->key_at, name ? name : entry->value}, field);
}

const struct node *discriminating_property(const struct node *schema)
{
    const struct node *given = node_get(schema, "discriminator"), *name = node_get(given, "propertyName");

    name = name ? name : given;
    return name && name->kind == NODE_STRING && !node_get(schema, "items") ? name : NULL;
}

const struct node *branches_of(const struct node *schema)
{
    const struct node *branches = node_get(schema, "oneOf");

    branches = branches ? branches : node_get(schema, "anyOf");
    return branches && branches->kind == NODE_ARRAY ? branches : NULL;
}

static void check_draft(struct reading *reading, const struct node_child *entry, void *field)
{
    (void)field;
    if (expect_kind(reading->loader, entry, NODE_STRING) && draft_named(entry->value) == DRAFT_UNSTATED &&
        !strstr(entry->value->text.data, "json-schema.org/schema"))
        report_warning(reading->loader->diagnostics, entry->value->at, "unknown-draft",
                       "'%s' is not a known draft, so the schema is read as 2020-12",
                       entry->value->text.data);
}

static void check_identifier(struct reading *reading, const struct node_child *entry, void *field)
{
    (void)field;
    expect_kind(reading->loader, entry, NODE_STRING);
}

#define FIELD(member)                                                                     \
    {                                                                                     \
        offsetof(struct schema, member), sizeof(__typeof__(((struct schema *)0)->member)) \
    }
#define ASSERTS KEYWORD_CONSTRAINS
#define APPLIES (KEYWORD_CONSTRAINS | KEYWORD_HOLDS_SCHEMAS)
#define APPLIES_BY_NAME (KEYWORD_CONSTRAINS | KEYWORD_HOLDS_NAMED_SCHEMAS)
#define COMBINES (APPLIES | KEYWORD_OF_PLACE)
#define NAMES_VALUES (KEYWORD_FOREIGN | KEYWORD_OF_PLACE)

/* The commonest come first. */
static const struct keyword keywords[] = {
    {"type", ASSERTS, read_type, {FIELD(json_types)}},
    {"description", KEYWORD_OF_PLACE, read_prose, {FIELD(annotations.description)}},
    {"title", KEYWORD_OF_PLACE, read_prose, {FIELD(annotations.title)}},
    {"properties", APPLIES_BY_NAME, read_properties, {FIELD(properties), FIELD(has_no_properties)}},
    {"required", ASSERTS, read_required, {FIELD(required)}},
    {"$ref", ASSERTS | KEYWORD_OF_PLACE, read_reference, {FIELD(all_of), FIELD(properties_after)}},
    {"additionalProperties", APPLIES, read_other_properties, {FIELD(additional_properties)}},
    {"items", APPLIES, read_items, {FIELD(items)}},
    {"enum", ASSERTS, read_enum, {FIELD(values), FIELD(is_const)}},
    {"const", ASSERTS, read_const, {FIELD(values), FIELD(is_const)}},
    {"default", KEYWORD_OF_PLACE, read_default, {FIELD(annotations.fallback)}},
    {"format", ASSERTS, read_format, {FIELD(format), FIELD(annotations.format)}},
    {"pattern", ASSERTS, read_pattern, {FIELD(pattern)}},
    {"minimum", ASSERTS, read_bound, {FIELD(minimum)}},
    {"maximum", ASSERTS, read_bound, {FIELD(maximum)}},
    {"exclusiveMinimum", ASSERTS, read_bound, {FIELD(minimum)}},
    {"exclusiveMaximum", ASSERTS, read_bound, {FIELD(maximum)}},
    {"multipleOf", ASSERTS, read_positive, {FIELD(predicates[TENON_CONSTRAINT_MULTIPLE_OF])}},
    {"minLength", ASSERTS, read_min_count, {FIELD(length.min), FIELD(length.min_at)}},
    {"maxLength", ASSERTS, read_max_count, {FIELD(length.max), FIELD(length.max_at)}},
    {"minItems", ASSERTS, read_min_count, {FIELD(item_count.min), FIELD(item_count.min_at)}},
    {"maxItems", ASSERTS, read_max_count, {FIELD(item_count.max), FIELD(item_count.max_at)}},
    {"minProperties", ASSERTS, read_min_count, {FIELD(property_count.min), FIELD(property_count.min_at)}},
    {"maxProperties", ASSERTS, read_max_count, {FIELD(property_count.max), FIELD(property_count.max_at)}},
    {"minContains", ASSERTS, read_contains_count, {FIELD(contains_count.min), FIELD(contains_count.min_at)}},
    {"maxContains", ASSERTS, read_contains_count, {FIELD(contains_count.max), FIELD(contains_count.max_at)}},
    {"uniqueItems", ASSERTS, read_flag, {FIELD(unique_items)}},
    {"allOf", COMBINES, read_combination, {FIELD(all_of), FIELD(properties_after)}},
    {"anyOf", COMBINES, read_combination, {FIELD(any_of)}},
    {"oneOf", COMBINES, read_combination, {FIELD(one_of)}},
    {"not", APPLIES, read_check, {FIELD(negated)}},
    {"if", APPLIES, read_check, {FIELD(condition)}},
    {"then", APPLIES, read_consequence, {FIELD(then_schema)}},
    {"else", APPLIES, read_consequence, {FIELD(else_schema)}},
    {"patternProperties", APPLIES_BY_NAME, read_pattern_properties, {FIELD(pattern_properties)}},
    {"unevaluatedProperties", COMBINES, read_other_properties, {FIELD(unevaluated_properties)}},
    {"propertyNames", APPLIES, read_check, {FIELD(property_names)}},
    {"dependencies", APPLIES_BY_NAME, read_dependents, {FIELD(dependents)}},
    {"dependentRequired", ASSERTS, read_dependents, {FIELD(dependents)}},
    {"dependentSchemas", APPLIES_BY_NAME, read_dependents, {FIELD(dependents)}},
    {"prefixItems", APPLIES, read_prefix_items, {FIELD(prefix_items)}},
    {"additionalItems", APPLIES, read_additional_items, {FIELD(items)}},
    {"unevaluatedItems", COMBINES, read_other_items, {FIELD(unevaluated_items)}},
    {"contains", APPLIES, read_check, {FIELD(contains)}},
    {"$recursiveRef",
     ASSERTS | KEYWORD_OF_PLACE,
     read_recursive_reference,
     {FIELD(all_of), FIELD(properties_after)}},
    {"$dynamicRef",
     ASSERTS | KEYWORD_OF_PLACE,
     read_dynamic_reference,
     {FIELD(all_of), FIELD(properties_after)}},
    {"nullable", ASSERTS, NULL, {{0}}},
    {"examples", KEYWORD_OF_PLACE, read_examples, {FIELD(annotations.examples)}},
    {"deprecated", KEYWORD_OF_PLACE, read_deprecated, {FIELD(annotations.deprecated)}},
    {"discriminator", KEYWORD_OF_PLACE, read_discriminator, {FIELD(discriminator)}},
    {"$schema", 0, check_draft, {{0}}},
    {"$id", 0, check_identifier, {{0}}},
    {"$anchor", 0, check_identifier, {{0}}},
    {"$dynamicAnchor", 0, check_identifier, {{0}}},
    {.name = "$defs", .flags = KEYWORD_HOLDS_NAMED_SCHEMAS},
    {.name = "definitions", .flags = KEYWORD_HOLDS_NAMED_SCHEMAS},
    {.name = "id"},
    {.name = "$comment"},
    {.name = "$recursiveAnchor"},
    {.name = "$vocabulary"},
    {.name = "readOnly"},
    {.name = "writeOnly"},
    {.name = "contentEncoding"},
    {.name = "contentMediaType"},
    {.name = "contentSchema"},
    {"enumNames", NAMES_VALUES, read_value_names, {FIELD(annotations.value_names)}},
    {"x-enumNames", NAMES_VALUES, read_value_names, {FIELD(annotations.value_names)}},
    {"x-enum-names", NAMES_VALUES, read_value_names, {FIELD(annotations.value_names)}},
    {"x-enum-varnames", NAMES_VALUES, read_value_names, {FIELD(annotations.value_names)}},
    {"x-ms-enum", NAMES_VALUES, read_named_values, {FIELD(annotations.value_names)}},
    {.name = "example", .flags = KEYWORD_FOREIGN},
    {.name = "externalDocs", .flags = KEYWORD_FOREIGN},
    {.name = "xml", .flags = KEYWORD_FOREIGN},
    {.name = "comment", .flags = KEYWORD_FOREIGN},
    {.name = "markdownDescription", .flags = KEYWORD_FOREIGN},
    {.name = "enumDescriptions", .flags = KEYWORD_FOREIGN},
    {.name = "markdownEnumDescriptions", .flags = KEYWORD_FOREIGN},
    {.name = "deprecationMessage", .flags = KEYWORD_FOREIGN},
    {.name = "errorMessage", .flags = KEYWORD_FOREIGN},
    {.name = "defaultSnippets", .flags = KEYWORD_FOREIGN},
    {.name = "propertyOrder", .flags = KEYWORD_FOREIGN},
    {.name = "propertyOrdering", .flags = KEYWORD_FOREIGN},
};

const struct keyword *find_keyword(struct tenon_string name)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i].name[0] == name.data[0] && string_is(name, keywords[i].name))
            return &keywords[i];
    return NULL;
}

void consider_keywords(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (!(keywords[i].flags & KEYWORD_FOREIGN))
            consider_spelling(suggestion, keywords[i].name);
}

/* Python writes these for a float that has no bound, or no value yet. True if the keyword is left out. */
static bool skip_non_finite(struct reading *reading, const struct node_child *entry,
                            const struct keyword *keyword)
{
    bool holds_data =
        keyword->read && !(keyword->flags & (KEYWORD_HOLDS_SCHEMAS | KEYWORD_HOLDS_NAMED_SCHEMAS));
    const struct node *number = holds_data ? find_non_finite(entry->value) : NULL;
    bool is_upper = strcmp(keyword->name, "maximum") == 0 || strcmp(keyword->name, "exclusiveMaximum") == 0;

    if (!number)
        return false;
    if (!(keyword->flags & KEYWORD_CONSTRAINS))
        report_warning(reading->loader->diagnostics, number->at, "ignored-keyword",
                       "'%s' is left out: JSON has no %s", entry->key.data, number->text.data);
    else if (keyword->read != read_bound ||
             !string_is(entry->value->text, is_upper ? "Infinity" : "-Infinity"))
        refuse_non_finite(reading->loader->diagnostics, number);
    return true;
}

void read_keyword(struct reading *reading, const struct node_child *entry)
{
    const struct keyword *keyword = find_keyword(entry->key);

    if (!keyword) {
        if (!is_extension(entry->key))
            report_unknown_keyword(reading, entry);
    } else if (keyword->read && !skip_non_finite(reading, entry, keyword))
        keyword->read(reading, entry, (char *)reading->schema + keyword->fields[0].offset);
}

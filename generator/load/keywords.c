#include "load/keywords.h"

#include <string.h>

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
    {"type", ASSERTS, READ_TYPE, {FIELD(json_types)}},
    {"description", KEYWORD_OF_PLACE, READ_PROSE, {FIELD(annotations.description)}},
    {"title", KEYWORD_OF_PLACE, READ_PROSE, {FIELD(annotations.title)}},
    {"properties", APPLIES_BY_NAME, READ_PROPERTIES, {FIELD(properties), FIELD(has_no_properties)}},
    {"required", ASSERTS, READ_REQUIRED, {FIELD(required)}},
    {"$ref", ASSERTS | KEYWORD_OF_PLACE, READ_REFERENCE, {FIELD(all_of), FIELD(properties_after)}},
    {"additionalProperties", APPLIES, READ_OTHER_PROPERTIES, {FIELD(additional_properties)}},
    {"items", APPLIES, READ_ITEMS, {FIELD(items)}},
    {"enum", ASSERTS, READ_ENUM, {FIELD(values), FIELD(is_const)}},
    {"const", ASSERTS, READ_CONST, {FIELD(values), FIELD(is_const)}},
    {"default", KEYWORD_OF_PLACE, READ_DEFAULT, {FIELD(annotations.fallback)}},
    {"format", ASSERTS, READ_FORMAT, {FIELD(format), FIELD(annotations.format)}},
    {"pattern", ASSERTS, READ_PATTERN, {FIELD(pattern)}},
    {"minimum", ASSERTS, READ_BOUND, {FIELD(minimum)}},
    {"maximum", ASSERTS, READ_BOUND, {FIELD(maximum)}},
    {"exclusiveMinimum", ASSERTS, READ_BOUND, {FIELD(minimum)}},
    {"exclusiveMaximum", ASSERTS, READ_BOUND, {FIELD(maximum)}},
    {"multipleOf", ASSERTS, READ_POSITIVE, {FIELD(predicates[TENON_CONSTRAINT_MULTIPLE_OF])}},
    {"minLength", ASSERTS, READ_MIN_COUNT, {FIELD(length.min), FIELD(length.min_at)}},
    {"maxLength", ASSERTS, READ_MAX_COUNT, {FIELD(length.max), FIELD(length.max_at)}},
    {"minItems", ASSERTS, READ_MIN_COUNT, {FIELD(item_count.min), FIELD(item_count.min_at)}},
    {"maxItems", ASSERTS, READ_MAX_COUNT, {FIELD(item_count.max), FIELD(item_count.max_at)}},
    {"minProperties", ASSERTS, READ_MIN_COUNT, {FIELD(property_count.min), FIELD(property_count.min_at)}},
    {"maxProperties", ASSERTS, READ_MAX_COUNT, {FIELD(property_count.max), FIELD(property_count.max_at)}},
    {"minContains", ASSERTS, READ_CONTAINS_COUNT, {FIELD(contains_count.min), FIELD(contains_count.min_at)}},
    {"maxContains", ASSERTS, READ_CONTAINS_COUNT, {FIELD(contains_count.max), FIELD(contains_count.max_at)}},
    {"uniqueItems", ASSERTS, READ_FLAG, {FIELD(unique_items)}},
    {"allOf", COMBINES, READ_COMBINATION, {FIELD(all_of), FIELD(properties_after)}},
    {"anyOf", COMBINES, READ_COMBINATION, {FIELD(any_of)}},
    {"oneOf", COMBINES, READ_COMBINATION, {FIELD(one_of)}},
    {"not", APPLIES, READ_CHECK, {FIELD(negated)}},
    {"if", APPLIES, READ_CHECK, {FIELD(condition)}},
    {"then", APPLIES, READ_CONSEQUENCE, {FIELD(then_schema)}},
    {"else", APPLIES, READ_CONSEQUENCE, {FIELD(else_schema)}},
    {"patternProperties", APPLIES_BY_NAME, READ_PATTERN_PROPERTIES, {FIELD(pattern_properties)}},
    {"unevaluatedProperties", COMBINES, READ_OTHER_PROPERTIES, {FIELD(unevaluated_properties)}},
    {"propertyNames", APPLIES, READ_CHECK, {FIELD(property_names)}},
    {"dependencies", APPLIES_BY_NAME, READ_DEPENDENTS, {FIELD(dependents)}},
    {"dependentRequired", ASSERTS, READ_DEPENDENTS, {FIELD(dependents)}},
    {"dependentSchemas", APPLIES_BY_NAME, READ_DEPENDENTS, {FIELD(dependents)}},
    {"prefixItems", APPLIES, READ_PREFIX_ITEMS, {FIELD(prefix_items)}},
    {"additionalItems", APPLIES, READ_ADDITIONAL_ITEMS, {FIELD(items)}},
    {"unevaluatedItems", COMBINES, READ_OTHER_ITEMS, {FIELD(unevaluated_items)}},
    {"contains", APPLIES, READ_CHECK, {FIELD(contains)}},
    {"$recursiveRef",
     ASSERTS | KEYWORD_OF_PLACE,
     READ_RECURSIVE_REFERENCE,
     {FIELD(all_of), FIELD(properties_after)}},
    {"$dynamicRef",
     ASSERTS | KEYWORD_OF_PLACE,
     READ_DYNAMIC_REFERENCE,
     {FIELD(all_of), FIELD(properties_after)}},
    {"nullable", ASSERTS, READ_NOTHING, {{0}}},
    {"examples", KEYWORD_OF_PLACE, READ_EXAMPLES, {FIELD(annotations.examples)}},
    {"deprecated", KEYWORD_OF_PLACE, READ_DEPRECATED, {FIELD(annotations.deprecated)}},
    {"discriminator", KEYWORD_OF_PLACE, READ_DISCRIMINATOR, {FIELD(discriminator)}},
    {"$schema", 0, READ_DRAFT, {{0}}},
    {"$id", 0, READ_IDENTIFIER, {{0}}},
    {"$anchor", 0, READ_IDENTIFIER, {{0}}},
    {"$dynamicAnchor", 0, READ_IDENTIFIER, {{0}}},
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
    {"enumNames", NAMES_VALUES, READ_VALUE_NAMES, {FIELD(annotations.value_names)}},
    {"x-enumNames", NAMES_VALUES, READ_VALUE_NAMES, {FIELD(annotations.value_names)}},
    {"x-enum-names", NAMES_VALUES, READ_VALUE_NAMES, {FIELD(annotations.value_names)}},
    {"x-enum-varnames", NAMES_VALUES, READ_VALUE_NAMES, {FIELD(annotations.value_names)}},
    {"x-ms-enum", NAMES_VALUES, READ_NAMED_VALUES, {FIELD(annotations.value_names)}},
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

static void consider_keywords(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (!(keywords[i].flags & KEYWORD_FOREIGN))
            consider_spelling(suggestion, keywords[i].name);
}

bool is_extension(struct tenon_string name)
{
    return name.data[0] == '_' || strncmp(name.data, "x-", 2) == 0;
}

const char *successor_of(struct tenon_string name)
{
    if (string_is(name, "extends"))
        return "allOf";
    if (string_is(name, "divisibleBy"))
        return "multipleOf";
    return string_is(name, "disallow") ? "not" : NULL;
}

struct suggestion suggest_keyword(struct tenon_string name)
{
    struct suggestion suggestion = {.written = name, .meant = successor_of(name)};

    if (find_keyword(name))
        return suggestion;
    /* Without a space after its colon, YAML takes "maxLength:20" for a key. */
    suggestion.written.size = strcspn(name.data, ":");
    consider_keywords(&suggestion);
    return suggestion;
}

static const struct {
    const char *name;
    unsigned json_types;
} type_names[] = {
    {"string", TENON_JSON_STRING}, {"object", TENON_JSON_OBJECT}, {"integer", TENON_JSON_INTEGER},
    {"number", TENON_JSON_NUMBER}, {"array", TENON_JSON_ARRAY},   {"boolean", TENON_JSON_BOOLEAN},
    {"null", TENON_JSON_NULL},
};

unsigned json_types_named(struct tenon_string name)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        if (string_is(name, type_names[i].name))
            return type_names[i].json_types;
    return 0;
}

void consider_type_names(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(type_names); i++)
        consider_spelling(suggestion, type_names[i].name);
}

enum draft draft_named(const struct node *uri)
{
    static const char *const marks[] = {
        [DRAFT_03] = "/draft-03/", [DRAFT_04] = "/draft-04/",  [DRAFT_06] = "/draft-06/",
        [DRAFT_07] = "/draft-07/", [DRAFT_2019] = "/2019-09/", [DRAFT_2020] = "/2020-12/"};

    if (uri && uri->kind == NODE_STRING && strstr(uri->text.data, "json-schema.org/"))
        for (enum draft draft = DRAFT_03; draft <= DRAFT_2020; draft++)
            if (strstr(uri->text.data, marks[draft]))
                return draft;
    return DRAFT_UNSTATED;
}

/*
 * Slips: what an author plainly meant as a check, and JSON Schema would pass over in silence. They are
 * errors, and only warnings where JSON Schema's own reading is asked for.
 */
#include "load/readers.h"

enum {
    SHORT_KEYWORD = 6, /* letters; ordinary words lie one edit from such a one */
    MAX_KEYWORDS = 64  /* that are looked at beside an unknown one */
};

#define REPORT_SLIP(loader, ...) \
    (reads_as_meant(loader) ? report_error : report_warning)((loader)->diagnostics, __VA_ARGS__)

/* The keyword for what other validators call by this name, or for its singular or short form; or NULL. */
static const char *keyword_for_synonym(const struct reading *reading, const struct node_child *pair)
{
    static const struct {
        const char *name;
        enum node_kind value;
        const char *type, *keyword; /* the type is that of the schema, or NULL for any */
    } synonyms[] = {
        {"min", NODE_NUMBER, "string", "minLength"},
        {"max", NODE_NUMBER, "string", "maxLength"},
        {"min", NODE_NUMBER, "array", "minItems"},
        {"max", NODE_NUMBER, "array", "maxItems"},
        {"min", NODE_NUMBER, NULL, "minimum"},
        {"max", NODE_NUMBER, NULL, "maximum"},
        {"minValue", NODE_NUMBER, NULL, "minimum"},
        {"maxValue", NODE_NUMBER, NULL, "maximum"},
        {"ge", NODE_NUMBER, NULL, "minimum"},
        {"le", NODE_NUMBER, NULL, "maximum"},
        {"gt", NODE_NUMBER, NULL, "exclusiveMinimum"},
        {"lt", NODE_NUMBER, NULL, "exclusiveMaximum"},
        {"minLen", NODE_NUMBER, NULL, "minLength"},
        {"maxLen", NODE_NUMBER, NULL, "maxLength"},
        {"regex", NODE_STRING, NULL, "pattern"},
        {"unique", NODE_BOOLEAN, "array", "uniqueItems"},
        {"exclusiveMin", NODE_NUMBER, NULL, "exclusiveMinimum"},
        {"exclusiveMax", NODE_NUMBER, NULL, "exclusiveMaximum"},
        {"property", NODE_OBJECT, "object", "properties"},
        {"patternProperty", NODE_OBJECT, NULL, "patternProperties"},
        {"additionalProperty", NODE_BOOLEAN, NULL, "additionalProperties"},
        {"additionalProperty", NODE_OBJECT, NULL, "additionalProperties"},
        {"unevaluatedProperty", NODE_BOOLEAN, NULL, "unevaluatedProperties"},
        {"minProperty", NODE_NUMBER, NULL, "minProperties"},
        {"maxProperty", NODE_NUMBER, NULL, "maxProperties"},
    };
    const struct node *type = node_get(reading->node, "type");

    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (pair->value->kind == synonyms[i].value && is_respelling(pair->key, synonyms[i].name) &&
            (!synonyms[i].type || (type && string_is(type->text, synonyms[i].type))))
            return node_get(reading->node, synonyms[i].keyword) ? NULL : synonyms[i].keyword;
    return NULL;
}

/* Tells "iten": {...} from "when": "always" and "href": "/a". */
static bool could_take(const struct reading *reading, const struct keyword *keyword, const struct node *value)
{
    if (strcmp(keyword->name, "then") == 0 || strcmp(keyword->name, "else") == 0)
        return node_get(reading->node, "if") != NULL;
    if (strcmp(keyword->name, "type") == 0)
        return !node_get(reading->node, "type");
    if (strcmp(keyword->name, "$ref") == 0)
        return value->kind == NODE_STRING && strpbrk(value->text.data, "#.") &&
               !node_get(reading->node, "type");
    if (strcmp(keyword->name, "enum") == 0)
        return value->kind == NODE_ARRAY;
    return !(keyword->flags & KEYWORD_HOLDS_SCHEMAS) || value->children.count > 0;
}

static bool was_meant_to_check(const struct reading *reading, const struct node_child *pair,
                               const struct suggestion *suggestion)
{
    const struct keyword *meant = find_keyword(string_of(suggestion->meant));

    return ((meant->flags & KEYWORD_CONSTRAINS) || strcmp(meant->name, "discriminator") == 0) &&
           (strlen(meant->name) > SHORT_KEYWORD || is_respelling(pair->key, meant->name) ||
            could_take(reading, meant, pair->value));
}

/* As in {"type": "object", "name": {"type": "string"}}, which takes every object. */
static bool is_stray_property(const struct reading *reading, const struct node_child *pair)
{
    const struct node *type = node_get(reading->node, "type"), *inner_type = node_get(pair->value, "type");

    for (size_t i = 0; i < reading->node->children.count && i < MAX_KEYWORDS; i++) {
        const struct keyword *keyword = find_keyword(reading->node->children.items[i].key);

        if (keyword && (keyword->flags & KEYWORD_CONSTRAINS) && keyword->reader != READ_TYPE &&
            keyword->reader != READ_REQUIRED)
            return false;
    }
    return type && string_is(type->text, "object") && inner_type && json_types_named(inner_type->text);
}

static void report_misspelling(struct reading *reading, const struct node_child *pair, const char *meant,
                               bool is_error)
{
    (is_error ? report_error : report_warning)(reading->loader->diagnostics, pair->key_at, "misspelt-keyword",
                                               "'%s' is not a keyword and checks nothing; did you mean '%s'?",
                                               pair->key.data, meant);
    if (is_error)
        report_note(reading->loader->diagnostics, (struct span){0}, "if it is deliberate, write 'x-%s'",
                    pair->key.data);
}

void report_unknown_keyword(struct reading *reading, const struct node_child *pair)
{
    struct loader *loader = reading->loader;
    struct suggestion suggestion = suggest_keyword(pair->key);
    const char *synonym = keyword_for_synonym(reading, pair);

    if (reading->scope->draft == DRAFT_03 && successor_of(pair->key))
        report_error(loader->diagnostics, pair->key_at, "unsupported-keyword",
                     "draft 03's '%s' is not supported; write '%s'", pair->key.data, suggestion.meant);
    else if (suggestion.meant && pair->value->kind == NODE_NULL && strchr(pair->key.data, ':'))
        report_error(loader->diagnostics, pair->key_at, "misspelt-keyword",
                     "'%s' is read as one key; put a plain space after the colon", pair->key.data);
    else if (synonym)
        report_misspelling(reading, pair, synonym, reads_as_meant(loader));
    else if (suggestion.meant)
        report_misspelling(reading, pair, suggestion.meant,
                           loader->definition->is_contract ||
                               (reads_as_meant(loader) && was_meant_to_check(reading, pair, &suggestion)));
    else if (is_stray_property(reading, pair))
        REPORT_SLIP(loader, pair->key_at, "misplaced-keyword",
                    "'%s' is not a keyword and checks nothing; put it under 'properties'", pair->key.data);
    else
        report_warning(loader->diagnostics, pair->key_at, "unknown-keyword",
                       "unknown keyword '%s' checks nothing; remove it, or start its name with 'x-'",
                       pair->key.data);
}

static bool is_among(struct tenon_string name, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (string_is(name, words[i]))
            return true;
    return false;
}

static const char *suggest_format(struct tenon_string name)
{
    static const char *const checked[] = {
        "date-time", "date", "time",      "duration", "email",        "hostname",      "ipv4",        "ipv6",
        "uri",       "uuid", "idn-email", "regex",    "uri-template", "uri-reference", "json-pointer"};
    /* Near one of those, and formats in their own right. */
    static const char *const others[] = {"cuid", "ulid", "mime", "data", "name"};
    struct suggestion suggestion = {.written = name};

    if (is_among(name, others, COUNT_OF(others)) || is_among(name, checked, COUNT_OF(checked)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(checked); i++)
        consider_spelling(&suggestion, checked[i]);
    return suggestion.meant;
}

void report_unknown_format(struct loader *loader, const struct schema *schema)
{
    static const char *const harmless[] = {"int8",   "int16", "int32", "int64", "uint8",  "uint16",  "uint32",
                                           "uint64", "int",   "uint",  "float", "double", "password"};
    const struct node *name = schema->annotations.format;
    const char *meant = suggest_format(name->text);
    bool is_checked_otherwise =
        schema->pattern || schema->values || !(schema->json_types & TENON_JSON_STRING);

    if (is_extension(name->text) || is_among(name->text, harmless, COUNT_OF(harmless)))
        return;
    if (meant && !is_checked_otherwise)
        REPORT_SLIP(loader, name->at, "misspelt-format", "the format '%s' checks nothing; did you mean '%s'?",
                    name->text.data, meant);
    else
        report_warning(loader->diagnostics, name->at, "unknown-format",
                       "the format '%s' is not checked; add a pattern or a hook to enforce it",
                       name->text.data);
}

/* Such as true, 0 or []: what could reject nothing wherever it stood. */
static bool asks_nothing(const struct node_child *pair)
{
    const struct node *value = pair->value;

    if (value->kind == NODE_BOOLEAN)
        return string_is(pair->key, "required") || value->truth != string_is(pair->key, "uniqueItems");
    if (value->kind == NODE_NUMBER)
        return strncmp(pair->key.data, "min", 3) == 0 && string_is(value->text, "0");
    return value->children.count == 0 && value->text.size == 0;
}

void report_lone_keyword(struct reading *reading, const struct node_child *pair, const char *missing)
{
    if (!asks_nothing(pair))
        REPORT_SLIP(reading->loader, pair->key_at, "misplaced-keyword",
                    "'%s' checks nothing without %s beside it; add that, or remove this", pair->key.data,
                    missing);
}

/* The JSON types of which the keyword says something. */
static unsigned types_checked_by(struct tenon_string name)
{
    static const char *const of_strings[] = {"minLength", "maxLength", "pattern"};
    static const char *const of_numbers[] = {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
                                             "multipleOf"};
    static const char *const of_arrays[] = {"minItems", "maxItems", "uniqueItems", "items"};
    static const char *const of_objects[] = {"minProperties", "maxProperties", "properties", "required"};

    if (is_among(name, of_strings, COUNT_OF(of_strings)))
        return TENON_JSON_STRING;
    if (is_among(name, of_numbers, COUNT_OF(of_numbers)))
        return TENON_JSON_NUMBER;
    if (is_among(name, of_arrays, COUNT_OF(of_arrays)))
        return TENON_JSON_ARRAY;
    return is_among(name, of_objects, COUNT_OF(of_objects)) ? TENON_JSON_OBJECT : TENON_JSON_ANY;
}

/* NULL for a type that has nothing to bound. */
static const char *remedy_for_type(unsigned json_types)
{
    if (json_types & TENON_JSON_ARRAY)
        return "an array takes minItems and maxItems, and what each item must be goes under 'items'";
    if (json_types & TENON_JSON_OBJECT)
        return "an object takes properties, additionalProperties, minProperties and maxProperties";
    if (json_types & TENON_JSON_STRING)
        return "a string takes minLength, maxLength, pattern and format";
    return json_types & TENON_JSON_NUMBER ? "a number takes minimum, maximum and multipleOf" : NULL;
}

/* A reference already says what the value holds, so a second account of that leaves nothing unchecked. */
static bool is_left_over(const struct reading *reading, const struct node_child *pair)
{
    return node_get(reading->node, "$ref") &&
           (string_is(pair->key, "items") || string_is(pair->key, "properties"));
}

void report_idle_keywords(struct reading *reading)
{
    unsigned json_types = reading->schema->json_types;
    const char *remedy = remedy_for_type(json_types);
    /* An API's description is not its reader's to mend, and its owner checks no more than it says. */
    bool is_published = is_in_openapi(reading->scope);

    for (size_t i = 0; remedy && json_types != TENON_JSON_ANY && i < reading->node->children.count; i++) {
        const struct node_child *pair = &reading->node->children.items[i];
        /* Numbers have formats of their own, but one on an array is meant for its items. */
        bool is_for_items =
            string_is(pair->key, "format") && reading->schema->format && json_types == TENON_JSON_ARRAY;

        if (!is_for_items && ((types_checked_by(pair->key) & json_types) || asks_nothing(pair)))
            continue;
        if (is_left_over(reading, pair))
            report_warning(
                reading->loader->diagnostics, pair->key_at, "ignored-keyword",
                "'%s' checks nothing for this type; the '$ref' beside it says what the value holds",
                pair->key.data);
        else
            (is_published ? report_warning : report_error)(
                reading->loader->diagnostics, pair->key_at, "misplaced-keyword",
                "'%s' checks nothing for this type, so replace or remove it: %s", pair->key.data, remedy);
    }
}

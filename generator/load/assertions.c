/* Reads the keywords whose values are data. */
#include <string.h>

#include "load/readers.h"
#include "tenon/gen/descriptor.h"
#include "tenon/gen/number.h"

enum {
    MAX_NUMBER_BYTES = 1100, /* any double, written out in full */
    MAX_STEPS_OF_ALL_PATTERNS = 6 * PATTERN_MAX_STEPS
};

static unsigned read_type_name(struct loader *loader, const struct node *name)
{
    unsigned json_types = name->kind == NODE_STRING ? json_types_named(name->text) : 0;
    struct suggestion suggestion = {.written = name->text};

    if (json_types)
        return json_types;
    consider_type_names(&suggestion);
    if (name->kind == NODE_NULL)
        report_error(loader->diagnostics, name->at, "invalid-value",
                     "a type is a string: write \"null\" in quotes");
    else if (name->kind != NODE_STRING)
        report_error(loader->diagnostics, name->at, "invalid-value",
                     "a type is a string such as \"object\", not %s", node_kind_name(name->kind));
    else
        report_error(loader->diagnostics, name->at, "invalid-value", "unknown type '%s'%s", name->text.data,
                     suggestion.meant
                         ? did_you_mean(loader->arena, &suggestion)
                         : "; the types are object, array, string, integer, number, boolean and null");
    return 0;
}

void read_type(struct reading *reading, const struct node_child *pair, void *field)
{
    const struct node *value = pair->value;
    unsigned *json_types = field;

    *json_types = value->kind == NODE_ARRAY ? 0 : read_type_name(reading->loader, value);
    if (value->kind == NODE_ARRAY && value->children.count == 0)
        refuse_value(reading->loader, pair, "at least one type");
    for (size_t i = 0; value->kind == NODE_ARRAY && i < value->children.count; i++)
        *json_types |= read_type_name(reading->loader, value->children.items[i].value);
}

void read_enum(struct reading *reading, const struct node_child *pair, void *field)
{
    if (expect_kind(reading->loader, pair, NODE_ARRAY))
        *(const struct node **)field = pair->value;
}

void read_const(struct reading *reading, const struct node_child *pair, void *field)
{
    struct loader *loader = reading->loader;
    struct schema *schema = reading->schema;
    struct node *values = node_array(loader->arena);

    (void)field;
    values->at = pair->value->at;
    node_push(loader->arena, values, pair->value);
    if (node_get(reading->node, "enum")) {
        schema = new_subschema(loader, reading->schema, PLACE_SAME_VALUE, pair->key_at);
        LIST_PUSH(loader->arena, reading->schema->all_of, schema);
    }
    schema->values = values;
    schema->is_const = true;
}

/* The parser reads a bound's or a predicate's digits for each number that it judges. */
static bool expect_short_number(struct loader *loader, const struct node_child *pair)
{
    if (pair->value->text.size > MAX_NUMBER_BYTES)
        report_error(loader->diagnostics, pair->value->at, "number-too-long",
                     "'%s' is over the limit of %d characters; round it", pair->key.data, MAX_NUMBER_BYTES);
    return pair->value->text.size <= MAX_NUMBER_BYTES;
}

/* In draft 04, exclusiveMinimum is a boolean that qualifies minimum. */
void read_bound(struct reading *reading, const struct node_child *pair, void *field)
{
    struct bound *bound = field;
    bool is_lower = bound == &reading->schema->minimum, is_exclusive = pair->key.data[0] == 'e';
    const char *plain_name = is_lower ? "minimum" : "maximum";
    const struct node *qualifier =
        node_get(reading->node, is_lower ? "exclusiveMinimum" : "exclusiveMaximum");

    if (is_exclusive && pair->value->kind == NODE_BOOLEAN) {
        if (pair->value->truth && !node_get(reading->node, plain_name))
            report_error(reading->loader->diagnostics, pair->key_at, "invalid-value",
                         "'%s: true' needs '%s' beside it; or give it the bound as a number", pair->key.data,
                         plain_name);
        return;
    }
    if (!expect_kind(reading->loader, pair, NODE_NUMBER) || !expect_short_number(reading->loader, pair))
        return;

    struct bound given = {pair->value->text.data, is_exclusive || (qualifier && qualifier->truth),
                          pair->key_at};
    int order = bound->text ? compare_numbers(given.text, bound->text) : 0;

    if (!bound->text || (is_lower ? order > 0 : order < 0) || (order == 0 && given.exclusive))
        *bound = given;
}

static size_t significant_digits(const char *number)
{
    const char *first = number + strspn(number, "0."), *end = number + strcspn(number, "eE");

    while (end > first && (end[-1] == '0' || end[-1] == '.'))
        end--;
    return (size_t)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
}

void read_positive(struct reading *reading, const struct node_child *pair, void *field)
{
    const struct node *value = pair->value;

    if (value->kind != NODE_NUMBER || compare_numbers(value->text.data, "0") <= 0)
        refuse_value(reading->loader, pair, "a number above zero");
    else if (significant_digits(value->text.data) > TENON_DIVISOR_MAX_DIGITS)
        report_error(reading->loader->diagnostics, value->at, "invalid-value",
                     "'%s' is over the limit of %d significant digits; round it", pair->key.data,
                     TENON_DIVISOR_MAX_DIGITS);
    else if (expect_short_number(reading->loader, pair))
        *(const struct node **)field = value;
}

static void read_count(struct loader *loader, const struct node_child *pair, uint64_t *count)
{
    const struct node *value = pair->value;
    bool negative;

    if (node_json_type(value) != TENON_JSON_INTEGER || compare_numbers(value->text.data, "0") < 0)
        refuse_value(loader, pair, "a whole number that is not negative");
    else if (!tenon_number_to_integer(value->text.data, value->text.size, count, &negative))
        *count = UNBOUNDED;
}

void read_min_count(struct reading *reading, const struct node_child *pair, void *field)
{
    struct count_range *range = (void *)((char *)field - offsetof(struct count_range, min));

    read_count(reading->loader, pair, &range->min);
    range->min_at = pair->key_at;
}

void read_max_count(struct reading *reading, const struct node_child *pair, void *field)
{
    struct count_range *range = (void *)((char *)field - offsetof(struct count_range, max));

    read_count(reading->loader, pair, &range->max);
    range->max_at = pair->key_at;
}

void read_flag(struct reading *reading, const struct node_child *pair, void *field)
{
    *(bool *)field = expect_kind(reading->loader, pair, NODE_BOOLEAN) && pair->value->truth;
}

static const struct pattern *compile_within_budget(struct loader *loader, struct tenon_string source,
                                                   struct span at)
{
    if (loader->pattern_steps > MAX_STEPS_OF_ALL_PATTERNS)
        return NULL;

    const struct pattern *pattern = table_get(&loader->library->patterns, source.data, source.size);

    if (!pattern && (pattern = compile_pattern(loader->diagnostics, source, at)))
        table_put(loader->arena, &loader->library->patterns, source.data, source.size, pattern);
    /* One that is refused may have taken them all, and its own error says enough. */
    loader->pattern_steps += pattern ? pattern->steps : PATTERN_MAX_STEPS;
    if (pattern && loader->pattern_steps > MAX_STEPS_OF_ALL_PATTERNS && loader->diagnostics->error_count == 0)
        report_error(loader->diagnostics, at, "pattern-too-large",
                     "the patterns up to this one are together over the limit of %d million steps; simplify "
                     "those with counted repeats",
                     MAX_STEPS_OF_ALL_PATTERNS / 1000000);
    return pattern;
}

const struct pattern *shared_pattern(struct loader *loader, struct tenon_string source, struct span at)
{
    const struct pattern **pattern = table_get(&loader->patterns, source.data, source.size);

    if (!pattern) {
        pattern = NEW(loader->arena, const struct pattern *);
        *pattern = compile_within_budget(loader, source, at);
        table_put(loader->arena, &loader->patterns, source.data, source.size, pattern);
    }
    return *pattern;
}

/* It is only noted here, for settle_strings. */
void read_pattern(struct reading *reading, const struct node_child *pair, void *field)
{
    struct pattern noted = {.source = pair->value->text, .at = pair->value->at};

    if (expect_kind(reading->loader, pair, NODE_STRING))
        *(const struct pattern **)field = arena_copy(reading->loader->arena, &noted, sizeof noted);
}

/* What draft 03, Pydantic and others call a format that is checked. */
static const char *standard_format_name(const char *name)
{
    static const char *const synonyms[][2] = {{"url", "uri"},           {"guid", "uuid"},
                                              {"uuid1", "uuid"},        {"uuid3", "uuid"},
                                              {"uuid4", "uuid"},        {"uuid5", "uuid"},
                                              {"uuid6", "uuid"},        {"uuid7", "uuid"},
                                              {"uuid8", "uuid"},        {"uriref", "uri-reference"},
                                              {"host-name", "hostname"}};

    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (strcmp(name, synonyms[i][0]) == 0)
            return synonyms[i][1];
    return name;
}

void read_format(struct reading *reading, const struct node_child *pair, void *field)
{
    const struct tenon_format **format = field;
    const struct node *name = pair->value;

    if (!expect_kind(reading->loader, pair, NODE_STRING))
        return;
    if (strlen(name->text.data) == name->text.size)
        *format = tenon_format_named(reads_as_meant(reading->loader) ? standard_format_name(name->text.data)
                                                                     : name->text.data);
    if (is_first_edition(reading->loader) &&
        (*format == &tenon_format_regex || *format == &tenon_format_idn_email ||
         *format == &tenon_format_idn_hostname))
        *format = NULL;
    if (!*format)
        reading->schema->annotations.format = name;
}

void settle_strings(struct loader *loader, const definition_list *definitions)
{
    bool *is_settled = NEW_ARRAY(loader->arena, bool, loader->definition->schemas.count);
    slot_list slots = {0};

    for (size_t i = 0; i < definitions->count; i++)
        LIST_PUSH(loader->arena, slots, &definitions->items[i]->root);
    for (size_t i = 0; i < slots.count; i++) {
        struct schema *schema = (struct schema *)*slots.items[i];

        if (is_settled[schema->index])
            continue;
        is_settled[schema->index] = true;
        if (schema->pattern &&
            !(schema->pattern = shared_pattern(loader, schema->pattern->source, schema->pattern->at)))
            mark_unsettled(loader, schema);
        if (schema->annotations.format)
            report_unknown_format(loader, schema);
        list_subschemas(loader->arena, schema, &slots);
    }
}

void add_required(struct loader *loader, struct schema *schema, const struct node_child *names)
{
    if (names->value->kind != NODE_ARRAY) {
        refuse_value(loader, names, "an array of names");
        return;
    }
    for (size_t i = 0; i < names->value->children.count; i++) {
        const struct node *name = names->value->children.items[i].value;

        if (name->kind == NODE_STRING)
            LIST_PUSH(loader->arena, schema->required, (struct named_schema){name->text, name->at, NULL});
        else
            report_error(loader->diagnostics, name->at, "invalid-value",
                         "a required name is a string, not %s; quote it", node_kind_name(name->kind));
    }
}

/* Draft 03's "required: true" on a property is read with the object's properties. */
void read_required(struct reading *reading, const struct node_child *pair, void *field)
{
    (void)field;
    if (pair->value->kind != NODE_BOOLEAN)
        add_required(reading->loader, reading->schema, pair);
    else if (pair->value->truth && reading->schema->place == PLACE_DEFINITION &&
             reading->loader->definition->is_joint)
        mark_unsettled(reading->loader, reading->schema);
    else if (pair->value->truth && reading->schema->place == PLACE_DEFINITION)
        report_error(
            reading->loader->diagnostics, pair->key_at, "invalid-value",
            "'required: true' cannot stand here; list the name under 'required' in the enclosing object");
}

void drop_repeated_required(struct schema *schema)
{
    struct arena scratch = {0};
    struct table seen = {0};
    size_t kept = 0;

    if (schema->required.count < 2)
        return;
    for (size_t i = 0; i < schema->required.count; i++) {
        struct named_schema required = schema->required.items[i];

        if (table_add(&scratch, &seen, required.name.data, required.name.size))
            schema->required.items[kept++] = required;
    }
    schema->required.count = kept;
    arena_free(&scratch);
}

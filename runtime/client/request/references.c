/* Writes a dialect out in full, for a server that drops each $ref. A dialect names only "#" and
 * "#/$defs/NAME". */
#include "request/sections.h"
#include "view.h"

#define DEFINITIONS "#/$defs/"

enum {
    MAX_NESTED_REFERENCES = 16,
    MAX_GROWTH_BYTES = 256 << 10 /* since each level of references can double the text */
};

struct expander {
    struct tenon_view view;
    const struct tenon_span *definitions;
    const struct tenon_span *open[MAX_NESTED_REFERENCES];
    size_t open_count, max_size;
    struct tenon_bytes out;
};

static void add_schema(struct expander *expander, const struct tenon_span *schema);

static void add_span(struct expander *expander, const struct tenon_span *span, const char *after)
{
    tenon_bytes_append(&expander->out, span->text, span->size);
    tenon_bytes_add(&expander->out, after);
}

/* Each member or item is written with a comma after it, so the last one's makes way. */
static void close_with(struct expander *expander, const char *closer)
{
    struct tenon_bytes *out = &expander->out;

    out->size -= out->size > 0 && out->data[out->size - 1] == ',';
    tenon_bytes_add(out, closer);
}

/* NULL where the reference leads back to a schema that is open, or too far. */
static const struct tenon_span *target_of(struct expander *expander, const struct tenon_span *reference)
{
    const struct tenon_span *target = NULL;

    if (reference && tenon_has_prefix(reference->text + 1, reference->size - 1, DEFINITIONS))
        for (const struct tenon_span *key = NULL; (key = tenon_next_key(expander->definitions, key));)
            if (tenon_span_equals(key, reference->text + 1 + strlen(DEFINITIONS),
                                  reference->size - 2 - strlen(DEFINITIONS)))
                target = key + 1;
    for (size_t i = 0; i < expander->open_count; i++)
        if (expander->open[i] == target)
            return NULL;
    return expander->open_count < MAX_NESTED_REFERENCES && expander->out.size < expander->max_size ? target
                                                                                                   : NULL;
}

/* An object or list whose values are schemas. */
static void add_schemas(struct expander *expander, const struct tenon_span *holder)
{
    bool is_object = tenon_span_has_type(holder, '{');

    tenon_bytes_add(&expander->out, is_object ? "{" : "[");
    for (const struct tenon_span *at = holder + 1; at < tenon_span_after(holder); at = tenon_span_after(at)) {
        if (is_object)
            add_span(expander, at++, ":");
        add_schema(expander, at);
        tenon_bytes_add(&expander->out, ",");
    }
    close_with(expander, is_object ? "}" : "]");
}

static bool has_key(const struct tenon_span *object, const struct tenon_span *wanted)
{
    for (const struct tenon_span *key = NULL; (key = tenon_next_key(object, key));)
        if (key->size == wanted->size && memcmp(key->text, wanted->text, key->size) == 0)
            return true;
    return false;
}

static bool is_overridden(const struct tenon_span *key, const struct tenon_span *const *referrers,
                          size_t count)
{
    while (count > 0 && !has_key(referrers[count - 1], key))
        count--;
    return count > 0;
}

static void add_keyword(struct expander *expander, const struct tenon_span *key)
{
    add_span(expander, key, ":");
    if (tenon_span_is(key, "properties") || tenon_span_is(key, "anyOf") || tenon_span_is(key, "prefixItems"))
        add_schemas(expander, key + 1);
    else if (tenon_span_is(key, "items") || tenon_span_is(key, "additionalProperties"))
        add_schema(expander, key + 1);
    else
        add_span(expander, key + 1, "");
    tenon_bytes_add(&expander->out, ",");
}

/* What stands beside a reference, such as a description, goes before what its target says. */
static void add_schema(struct expander *expander, const struct tenon_span *schema)
{
    const struct tenon_span *referrers[MAX_NESTED_REFERENCES + 1];
    size_t open_before = expander->open_count;

    if (!tenon_span_has_type(schema, '{')) {
        add_span(expander, schema, "");
        return;
    }
    tenon_bytes_add(&expander->out, "{");
    for (size_t count = 0; schema; count++) {
        for (const struct tenon_span *key = NULL; (key = tenon_next_key(schema, key));)
            if (!tenon_span_is(key, "$ref") && !tenon_span_is(key, "$defs") &&
                !is_overridden(key, referrers, count))
                add_keyword(expander, key);
        referrers[count] = schema;
        schema = target_of(expander, tenon_find_typed(&expander->view, schema, "$ref", '"'));
        if (schema)
            expander->open[expander->open_count++] = schema;
    }
    expander->open_count = open_before;
    close_with(expander, "}");
}

json_t *tenon_without_references(const char *schema)
{
    struct expander expander = {.max_size = strlen(schema) + MAX_GROWTH_BYTES};
    const struct tenon_span *root = tenon_view_read(&expander.view, schema, strlen(schema));

    expander.definitions = tenon_find(&expander.view, root, "$defs");
    if (root)
        add_schema(&expander, root);

    json_t *value =
        root && !expander.out.failed ? tenon_verbatim(expander.out.data, expander.out.size) : NULL;

    tenon_bytes_free(&expander.out);
    tenon_view_free(&expander.view);
    return value;
}

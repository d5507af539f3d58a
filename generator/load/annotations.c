/* Reads the keywords that constrain nothing. */
#include "load/readers.h"

static bool is_usable_annotation(struct reading *reading, const struct node_child *pair, enum node_kind kind)
{
    if (pair->value->kind != kind && pair->value->kind != NODE_NULL)
        report_warning(reading->loader->diagnostics, pair->key_at, "ignored-keyword",
                       "'%s' is left out: it takes %s", pair->key.data, node_kind_name(kind));
    return pair->value->kind == kind;
}

void read_prose(struct reading *reading, const struct node_child *pair, void *field)
{
    if (is_usable_annotation(reading, pair, NODE_STRING))
        *(const struct node **)field = pair->value;
}

void read_examples(struct reading *reading, const struct node_child *pair, void *field)
{
    if (is_usable_annotation(reading, pair, NODE_ARRAY))
        *(const struct node **)field = pair->value;
}

void read_deprecated(struct reading *reading, const struct node_child *pair, void *field)
{
    *(bool *)field = is_usable_annotation(reading, pair, NODE_BOOLEAN) && pair->value->truth;
}

void read_default(struct reading *reading, const struct node_child *pair, void *field)
{
    (void)reading;
    *(const struct node **)field = pair->value;
}

/* OpenAPI 2 gives the name alone. */
void read_discriminator(struct reading *reading, const struct node_child *pair, void *field)
{
    const struct node *name = node_get(pair->value, "propertyName");

    read_prose(reading, &(struct node_child){pair->key, pair->key_at, name ? name : pair->value}, field);
}

void read_draft(struct reading *reading, const struct node_child *pair, void *field)
{
    (void)field;
    if (expect_kind(reading->loader, pair, NODE_STRING) && draft_named(pair->value) == DRAFT_UNSTATED &&
        !strstr(pair->value->text.data, "json-schema.org/schema"))
        report_warning(reading->loader->diagnostics, pair->value->at, "unknown-draft",
                       "'%s' is not a known draft, so the schema is read as 2020-12", pair->value->text.data);
}

void read_identifier(struct reading *reading, const struct node_child *pair, void *field)
{
    (void)field;
    expect_kind(reading->loader, pair, NODE_STRING);
}

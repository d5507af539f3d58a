/* A contract's overrides, read and checked but not yet applied. */
#include "load/loader.h"

#include <string.h>

#include "load/keywords.h"

static bool is_identifier(const struct node *node)
{
    static const char characters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    return node->kind == NODE_STRING && node->text.data[0] > '9' &&
           strspn(node->text.data, characters) == node->text.size;
}

static bool expect_identifier(struct loader *loader, const struct node_child *pair)
{
    return is_identifier(pair->value) || refuse_value(loader, pair, "a C identifier");
}

static void check_c_name_part(struct loader *loader, const struct node_child *part)
{
    if (string_is(part->key, "member") || string_is(part->key, "type"))
        expect_identifier(loader, part);
    else if (!string_is(part->key, "values") && !string_is(part->key, "branches"))
        report_error(loader->diagnostics, part->key_at, "unknown-key",
                     "c_name takes member, type, values and branches, not '%s'", part->key.data);
    else if (expect_kind(loader, part, NODE_OBJECT))
        for (size_t i = 0; i < part->value->children.count; i++)
            expect_identifier(loader, &part->value->children.items[i]);
}

static void read_c_name(struct loader *loader, struct override *override, const struct node_child *pair)
{
    if (pair->value->kind != NODE_OBJECT) {
        override->c_name = expect_identifier(loader, pair) ? pair->value : NULL;
        return;
    }
    for (size_t i = 0; i < pair->value->children.count; i++)
        check_c_name_part(loader, &pair->value->children.items[i]);
    override->c_name = node_get(pair->value, "member");
    override->c_name_parts = pair->value;
}

/* Keywords that set more than their own fields, or that nothing would read, are not taken half way. */
static void check_override_keyword(struct loader *loader, const struct node *keywords,
                                   const struct node_child *pair)
{
    if (string_is(pair->key, "items") && pair->value->kind == NODE_ARRAY)
        refuse_value(loader, pair, "one schema in an override; write 'prefixItems'");
    else if (string_is(pair->key, "const") && node_get(keywords, "enum"))
        refuse_value(loader, pair, "the place of 'enum' in an override; give one of the two");
    else if (string_is(pair->key, "required") && pair->value->kind == NODE_BOOLEAN)
        refuse_value(loader, pair, "an array of names, in an override of the enclosing object");
}

static void read_override(struct loader *loader, struct override *override)
{
    const struct node *value = override->pair->value;
    struct node *keywords = node_object(loader->arena);

    keywords->at = value->at;
    for (size_t i = 0; i < value->children.count; i++) {
        const struct node_child *pair = &value->children.items[i];
        struct suggestion suggestion = {.written = pair->key};

        consider_spelling(&suggestion, "c_name");
        check_override_keyword(loader, value, pair);
        if (string_is(pair->key, "nullable"))
            override->nullable = expect_kind(loader, pair, NODE_BOOLEAN) ? pair : NULL;
        else if (string_is(pair->key, "c_name"))
            read_c_name(loader, override, pair);
        else if (!find_keyword(pair->key) && !is_extension(pair->key) && !suggest_keyword(pair->key).meant)
            report_error(loader->diagnostics, pair->key_at, "unknown-key",
                         "an override takes keywords and c_name, not '%s'%s", pair->key.data,
                         did_you_mean(loader->arena, &suggestion));
        else
            LIST_PUSH(loader->arena, keywords->children, *pair);
    }
    override->keywords = keywords;
    override->patch =
        queue_schema(loader, (struct target){keywords, loader->root_scope, string_of("override")});
}

const struct override *read_overrides(struct loader *loader, const struct node *overrides)
{
    struct override *list = NEW_ARRAY(loader->arena, struct override, overrides->children.count + 1);
    size_t errors_before = loader->diagnostics->error_count;

    for (size_t i = 0; i < overrides->children.count; i++) {
        const struct node_child *pair = list[i].pair = &overrides->children.items[i];

        if (!split_pointer(loader->arena, pair->key, &list[i].steps))
            report_error(loader->diagnostics, pair->key_at, "unknown-path",
                         "'%s' is not a pointer into the payload, such as /lines/*/price", pair->key.data);
        else if (expect_kind(loader, pair, NODE_OBJECT))
            read_override(loader, &list[i]);
    }
    read_queued_schemas(loader);
    return loader->diagnostics->error_count == errors_before ? list : NULL;
}

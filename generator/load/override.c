#include "load/override.h"

#include <string.h>

#include "load/keywords.h"
#include "load/slips.h"

static bool is_identifier(const struct node *node)
{
    static const char characters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    return node->kind == NODE_STRING && node->text.data[0] > '9' &&
           strspn(node->text.data, characters) == node->text.size;
}

static bool expect_identifier(struct loader *loader, const struct node_child *entry)
{
    return is_identifier(entry->value) || refuse_value(loader, entry, "a C identifier");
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

static void read_c_name(struct loader *loader, struct override *override, const struct node_child *entry)
{
    if (entry->value->kind != NODE_OBJECT) {
        override->c_name = expect_identifier(loader, entry) ? entry->value : NULL;
        return;
    }
    for (size_t i = 0; i < entry->value->children.count; i++)
        check_c_name_part(loader, &entry->value->children.items[i]);
    override->c_name = node_get(entry->value, "member");
    override->c_name_parts = entry->value;
}

/* Keywords that set more than their own fields, or that nothing would read, are not taken half way. */
static void check_override_keyword(struct loader *loader, const struct node *keywords,
                                   const struct node_child *entry)
{
    if (string_is(entry->key, "items") && entry->value->kind == NODE_ARRAY)
        refuse_value(loader, entry, "one schema in an override; write 'prefixItems'");
    else if (string_is(entry->key, "const") && node_get(keywords, "enum"))
        refuse_value(loader, entry, "the place of 'enum' in an override; give one of the two");
    else if (string_is(entry->key, "required") && entry->value->kind == NODE_BOOLEAN)
        refuse_value(loader, entry, "an array of names, in an override of the enclosing object");
}

static void read_override(struct loader *loader, struct override *override)
{
    const struct node *value = override->entry->value;
    struct node *keywords = node_object(loader->arena);

    keywords->at = value->at;
    for (size_t i = 0; i < value->children.count; i++) {
        const struct node_child *entry = &value->children.items[i];
        struct suggestion suggestion = {.written = entry->key};

        consider_spelling(&suggestion, "c_name");
        check_override_keyword(loader, value, entry);
        if (string_is(entry->key, "nullable"))
            override->nullable = expect_kind(loader, entry, NODE_BOOLEAN) ? entry : NULL;
        else if (string_is(entry->key, "c_name"))
            read_c_name(loader, override, entry);
        else if (!find_keyword(entry->key) && !is_extension(entry->key) && !suggest_keyword(entry->key).meant)
            report_error(loader->diagnostics, entry->key_at, "unknown-key",
                         "an override takes keywords and c_name, not '%s'%s", entry->key.data,
                         did_you_mean(loader->arena, &suggestion));
        else
            LIST_PUSH(loader->arena, keywords->children, *entry);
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
        const struct node_child *entry = list[i].entry = &overrides->children.items[i];

        if (!split_pointer(loader->arena, entry->key, &list[i].steps))
            report_error(loader->diagnostics, entry->key_at, "unknown-path",
                         "'%s' is not a pointer into the payload, such as /lines/*/price", entry->key.data);
        else if (expect_kind(loader, entry, NODE_OBJECT))
            read_override(loader, &list[i]);
    }
    read_queued_schemas(loader);
    return loader->diagnostics->error_count == errors_before ? list : NULL;
}

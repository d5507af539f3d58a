/* What a schema, as written, says of the property that a discriminator names. */
#include "load/family.h"

#include "load/keywords.h"

enum {
    MAX_PARTS = 512
};

typedef LIST(struct target) target_list;

struct parts {
    struct loader *loader;
    target_list list;
    struct table seen;
};

static void add_part(struct parts *parts, struct target part)
{
    if (part.node && parts->list.count < MAX_PARTS &&
        table_add(parts->loader->arena, &parts->seen, &part.node, sizeof part.node)) {
        part.scope = scope_of(parts->loader, part.node, part.scope);
        LIST_PUSH(parts->loader->arena, parts->list, part);
    }
}

static void add_each(struct parts *parts, const struct node *array, struct scope *scope)
{
    for (size_t i = 0; array && i < array->children.count; i++)
        add_part(parts, (struct target){.node = array->children.items[i].value, .scope = scope});
}

/* Adds all that the parts take in through $ref and allOf, and through unions if asked. */
static void complete(struct parts *parts, bool with_branches)
{
    for (size_t i = 0; i < parts->list.count; i++) {
        struct target part = parts->list.items[i];

        add_part(parts, foresee_target(parts->loader, part));
        add_each(parts, node_get(part.node, "allOf"), part.scope);
        add_each(parts, with_branches ? branches_of(part.node) : NULL, part.scope);
    }
}

/* Of a schema's tag. */
struct declaration {
    bool is_declared, is_forbidden;
    const struct node *listed; /* the shortest array of its values, or NULL */
};

static const struct node *listed_values(struct arena *arena, const struct node *schema)
{
    const struct node *only = node_get(schema, "const"), *values = node_get(schema, "enum");

    if (!only)
        return values && values->kind == NODE_ARRAY ? values : NULL;

    struct node *one = node_array(arena);

    node_push(arena, one, only);
    return one;
}

static struct declaration find_declaration(struct loader *loader, struct target schema,
                                           const struct node *tag, bool with_branches)
{
    struct parts objects = {.loader = loader}, tags = {.loader = loader};
    struct declaration found = {0};

    add_part(&objects, schema);
    complete(&objects, with_branches);
    for (size_t i = 0; i < objects.list.count; i++) {
        struct target part = objects.list.items[i];
        const struct node *property = node_get(node_get(part.node, "properties"), tag->text.data);
        const struct node *others = node_get(part.node, "additionalProperties");

        add_part(&tags, (struct target){.node = property, .scope = part.scope});
        found.is_forbidden |= others && others->kind == NODE_BOOLEAN && !others->truth;
    }
    found.is_declared = tags.list.count > 0;
    complete(&tags, false);
    for (size_t i = 0; i < tags.list.count; i++) {
        const struct node *listed = listed_values(loader->arena, tags.list.items[i].node);

        if (listed && (!found.listed || listed->children.count < found.listed->children.count))
            found.listed = listed;
    }
    return found;
}

/* A mapping's keys are strings, so it has nothing to say of other values. */
static bool are_all_mapped(const struct node *listed, const struct node *mapped)
{
    for (size_t i = 0; i < listed->children.count; i++) {
        const struct node *value = listed->children.items[i].value;
        bool is_mapped = value->kind != NODE_STRING;

        for (size_t j = 0; j < mapped->children.count && !is_mapped; j++)
            is_mapped = string_equal(value->text, mapped->children.items[j].value->text);
        if (!is_mapped)
            return false;
    }
    return true;
}

/* The name, as the enum spells it: CREDIT_CARD for CreditCard. NULL if it is not there. */
static const struct node *find_name(const struct node *listed, struct tenon_string name)
{
    const struct node *found = NULL;

    for (size_t i = 0; i < listed->children.count; i++) {
        const struct node *value = listed->children.items[i].value;

        if (value->kind == NODE_STRING &&
            (string_equal(value->text, name) || (!found && is_respelling(value->text, name.data))))
            found = value;
    }
    return found;
}

struct tag_values find_tag_values(struct loader *loader, struct target schema, struct target base,
                                  const struct node *mapped)
{
    const struct node *tag = discriminating_property(base.node);
    struct declaration own = find_declaration(loader, schema, tag, false);
    const struct node *listed = own.listed ? own.listed : find_declaration(loader, base, tag, false).listed;
    struct tag_values none = {0};

    /* A union inside a union leaves the tag to its branches, unless a mapping knows better. */
    if (!own.is_declared &&
        (own.is_forbidden ||
         (branches_of(schema.node) && (!mapped || find_declaration(loader, schema, tag, true).listed))))
        return none;
    if (listed && (listed->children.count < 2 || (mapped && are_all_mapped(listed, mapped))))
        return none;
    if (mapped)
        return (struct tag_values){.added = mapped};

    const struct node *name =
        listed ? find_name(listed, schema.name) : node_string(loader->arena, schema.name);
    struct node *added = node_array(loader->arena);

    if (!name)
        return (struct tag_values){.unmatched = listed};
    node_push(loader->arena, added, name);
    return (struct tag_values){.added = added};
}

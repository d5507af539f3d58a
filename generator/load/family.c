#include "load/family.h"

#include <string.h>

#include "load/keywords.h"
#include "load/uri.h"

enum {
    MAX_ALIASES = 4,      /* in a row */
    MAX_GENERATIONS = 256 /* more are refused as a chain of references */
};

static bool is_alias(const struct node *schema)
{
    for (size_t i = 0; schema->kind == NODE_OBJECT && i < schema->children.count; i++) {
        const struct keyword *keyword = find_keyword(schema->children.items[i].key);

        if (keyword && (keyword->flags & KEYWORD_CONSTRAINS) && keyword->reader != READ_REFERENCE)
            return false;
    }
    return node_get(schema, "$ref") && !node_get(schema, "discriminator");
}

struct kin *kin_of(struct loader *loader, struct target target)
{
    for (int i = 0; i < MAX_ALIASES && node_get(target.node, "$ref") && is_alias(target.node); i++) {
        struct target next = foresee_target(loader, target);

        if (!next.node)
            break;
        target = next;
    }

    struct kin *kin = table_get(&loader->kin, &target.node, sizeof target.node);

    if (kin)
        return kin;
    kin = NEW(loader->arena, struct kin);
    kin->target = target;
    kin->target.scope = scope_of(loader, target.node, target.scope);
    kin->tag = discriminating_property(target.node);
    kin->branches = branches_of(target.node);
    table_put(loader->arena, &loader->kin, &target.node, sizeof target.node, kin);
    return kin;
}

struct kin *kin_referred_to(struct loader *loader, struct scope *scope, const struct node *schema)
{
    struct target target = foresee_target(loader, (struct target){.node = schema, .scope = scope});

    return target.node ? kin_of(loader, target) : NULL;
}

static void add_parent(struct loader *loader, struct kin *kin, const struct node *part)
{
    struct kin *parent = kin_referred_to(loader, kin->target.scope, part);

    if (parent)
        LIST_PUSH(loader->arena, kin->parents, (struct parent){node_get(part, "$ref"), parent});
}

static void find_parents(struct loader *loader, struct kin *kin)
{
    const struct node *node = kin->target.node, *parts = node_get(node, "allOf");

    if (kin->knows_parents)
        return;
    kin->knows_parents = true;
    if (node_get(node, "properties"))
        add_parent(loader, kin, node);
    for (size_t i = 0; parts && i < parts->children.count; i++)
        add_parent(loader, kin, parts->children.items[i].value);
}

static void index_named_schemas(struct loader *loader, struct scope *scope, const struct node *schemas)
{
    for (size_t i = 0; schemas && schemas->kind == NODE_OBJECT && i < schemas->children.count; i++) {
        const struct node_child *named = &schemas->children.items[i];
        struct kin *kin = kin_of(loader, (struct target){named->value, scope, named->key});

        if (kin->is_named)
            continue;
        kin->is_named = true;
        /* A schema in a file of its own goes by the name that the document gives it. */
        if (kin->target.node->at.source != named->value->at.source)
            kin->target.name = named->key;
        find_parents(loader, kin);
        for (size_t j = 0; j < kin->parents.count; j++)
            LIST_PUSH(loader->arena, kin->parents.items[j].kin->heirs, kin);
    }
}

/* A base does not name its heirs, so they are looked for among all the named schemas of a document. */
static void index_heirs(struct loader *loader, struct scope *scope)
{
    for (; scope && table_add(loader->arena, &loader->searched, &scope, sizeof scope); scope = scope->outer) {
        index_named_schemas(loader, scope, node_get(node_get(scope->root, "components"), "schemas"));
        index_named_schemas(loader, scope, node_get(scope->root, "definitions"));
        index_named_schemas(loader, scope, node_get(scope->root, "$defs"));
    }
}

static void add_once(struct arena *arena, kin_list *list, struct table *seen, struct kin *kin)
{
    if (table_add(arena, seen, &kin, sizeof kin))
        LIST_PUSH(arena, *list, kin);
}

kin_list list_ancestors(struct loader *loader, struct kin *kin)
{
    kin_list line = {0};
    struct table seen = {0};

    add_once(loader->arena, &line, &seen, kin);
    for (size_t i = 0; i < line.count && i < MAX_GENERATIONS; i++) {
        struct kin *next = line.items[i];

        find_parents(loader, next);
        for (size_t j = 0; j < next->parents.count; j++)
            add_once(loader->arena, &line, &seen, next->parents.items[j].kin);
    }
    return line;
}

bool descends_from(struct loader *loader, struct kin *kin, const struct kin *ancestor)
{
    kin_list line = list_ancestors(loader, kin);

    for (size_t i = 0; i < line.count; i++)
        if (line.items[i] == ancestor)
            return true;
    return false;
}

bool lists_heirs(struct loader *loader, struct kin *kin)
{
    for (size_t i = 0; !kin->knows_branches && kin->branches && i < kin->branches->children.count; i++) {
        struct kin *branch =
            kin_referred_to(loader, kin->target.scope, kin->branches->children.items[i].value);

        if (branch && branch != kin && descends_from(loader, branch, kin)) {
            kin->lists_heirs = true;
            LIST_PUSH(loader->arena, kin->heirs, branch);
            branch->is_listed = true;
        }
    }
    kin->knows_branches = true;
    return kin->lists_heirs;
}

bool is_union_of_others(struct loader *loader, struct kin *kin)
{
    return kin->tag && kin->branches && !lists_heirs(loader, kin);
}

/* A mapping gives a reference, or only the name of a schema beside the base. */
static struct target find_mapped(struct loader *loader, const struct kin *base, const struct node *written)
{
    static const char *const holders[] = {"#/components/schemas", "#/definitions", "#/$defs"};
    struct target target = {0};

    for (size_t i = 0; i < COUNT_OF(holders) && !target.node && !strpbrk(written->text.data, "#/"); i++)
        target = foresee_reference(
            loader, base->target.scope,
            node_text(loader->arena, pointer_to_key(loader->arena, holders[i], written->text)));
    return target.node ? target : foresee_reference(loader, base->target.scope, written);
}

/* True if it is the first for that key. */
static bool add_value(struct arena *arena, struct table *table, const void *key, size_t size,
                      struct tenon_string value)
{
    struct node *values = table_get(table, key, size);

    if (!values)
        table_put(arena, table, key, size, values = node_array(arena));
    node_push(arena, values, node_string(arena, value));
    return values->children.count == 1;
}

static void add_mapped(struct loader *loader, struct kin *base, const struct node_child *pair)
{
    struct mapping *mapping = base->mapping;
    struct target target = find_mapped(loader, base, pair->value);

    if (target.node) {
        struct kin *kin = kin_of(loader, target);

        if (add_value(loader->arena, &mapping->by_kin, &kin, sizeof kin, pair->key))
            LIST_PUSH(loader->arena, mapping->targets, kin);
    } else {
        /* Tools that move schemas mend each $ref, and forget the mapping. */
        const char *name = pair->value->text.data + folder_size(pair->value->text.data);

        add_value(loader->arena, &mapping->by_name, name, strlen(name), pair->key);
        mapping->lost = mapping->lost ? mapping->lost : pair->value;
    }
}

const struct mapping *mapping_of(struct loader *loader, struct kin *base)
{
    const struct node *entries = node_get(node_get(base->target.node, "discriminator"), "mapping");

    if (base->mapping)
        return base->mapping;
    base->mapping = NEW(loader->arena, struct mapping);
    for (size_t i = 0; entries && entries->kind == NODE_OBJECT && i < entries->children.count; i++)
        if (entries->children.items[i].value->kind == NODE_STRING)
            add_mapped(loader, base, &entries->children.items[i]);
    return base->mapping;
}

const struct node *mapped_values(struct loader *loader, struct kin *base, const struct kin *kin)
{
    const struct mapping *mapping = mapping_of(loader, base);
    const struct node *values = table_get(&mapping->by_kin, &kin, sizeof kin);

    return values ? values : table_get(&mapping->by_name, kin->target.name.data, kin->target.name.size);
}

/* What has no name of its own, such as the body of a request, uses a base and is no kind of it. */
static bool is_kind_of(struct loader *loader, struct kin *kin, struct kin *base)
{
    index_heirs(loader, kin->target.scope);
    loader->has_unsettled_family |= !kin->is_named && kin->is_listed;
    return kin->is_named || kin->is_listed || mapped_values(loader, base, kin);
}

static void find_bases(struct loader *loader, struct kin *kin, int generation)
{
    struct table seen = {0};

    if (kin->knows_bases || generation > MAX_GENERATIONS)
        return;
    kin->knows_bases = true;
    if (kin->tag)
        add_once(loader->arena, &kin->bases, &seen, kin);
    find_parents(loader, kin);
    for (size_t i = 0; i < kin->parents.count; i++) {
        const struct parent *parent = &kin->parents.items[i];

        find_bases(loader, parent->kin, generation + 1);
        /* To extend a union of others is to extend each of its branches. */
        if (!parent->kin->bases.count || is_union_of_others(loader, parent->kin))
            continue;
        for (size_t j = 0; j < parent->kin->bases.count && kin->bases.count < MAX_GENERATIONS; j++) {
            if (is_kind_of(loader, kin, parent->kin->bases.items[j])) {
                add_once(loader->arena, &kin->bases, &seen, parent->kin->bases.items[j]);
                table_put(loader->arena, &loader->parents, &parent->reference, sizeof parent->reference,
                          parent->kin);
            }
        }
    }
}

const kin_list *bases_of(struct loader *loader, struct kin *kin)
{
    find_bases(loader, kin, 0);
    return &kin->bases;
}

kin_list list_family(struct loader *loader, struct kin *base)
{
    kin_list family = {0};
    struct table seen = {0};

    index_heirs(loader, base->target.scope);
    index_heirs(loader, loader->definition_scope);
    add_once(loader->arena, &family, &seen, base);
    for (size_t i = 0; i < family.count; i++) {
        struct kin *kin = family.items[i];

        if (is_union_of_others(loader, kin))
            continue;
        /* Its heirs stand in the order in which they were met. */
        loader->has_unsettled_family |= kin->lists_heirs;
        for (size_t j = 0; kin->tag && j < mapping_of(loader, kin)->targets.count; j++) {
            struct kin *mapped = kin->mapping->targets.items[j];

            /* An heir may repeat the mapping of its base, siblings and all. */
            if (descends_from(loader, mapped, kin) ||
                (bases_of(loader, kin)->count == 1 && !bases_of(loader, mapped)->count))
                add_once(loader->arena, &family, &seen, mapped);
        }
        for (size_t j = 0; j < kin->heirs.count; j++)
            add_once(loader->arena, &family, &seen, kin->heirs.items[j]);
    }
    return family;
}

/*
 * Turns OpenAPI's discriminators into plain schemas. A schema of a family has three readings:
 *
 *   its body    its own keywords, without any union of its heirs: this is what they extend;
 *   tagged      its body, with the tag required to have the value that stands for it;
 *   in use      a union of it and its heirs, each tagged: this is what any other reference means.
 */
#include "load/family.h"
#include "load/keywords.h"

/* To JSON Schema, a discriminator is an unknown keyword. */
static bool heeds_discriminators(const struct loader *loader, const struct scope *scope)
{
    return reads_as_meant(loader) ||
           (!is_first_edition(loader) && (is_in_openapi(scope) || is_in_openapi(loader->definition_scope)));
}

/* Each reading of a schema takes the place and the name of the schema as written. */
static struct schema *name_after(const struct loader *loader, struct schema *schema, const struct kin *kin)
{
    bool is_root = kin->target.node == loader->root_node;

    schema->node = kin->target.node;
    schema->place = is_root ? PLACE_ROOT : PLACE_DEFINITION;
    schema->step = is_root ? string_of("") : kin->target.name;
    return schema;
}

static const struct schema *body_of(struct loader *loader, struct kin *kin)
{
    const struct node *whole = kin->target.node;

    if (!bases_of(loader, kin)->count || !lists_heirs(loader, kin))
        return queue_schema(loader, kin->target);
    if (kin->body)
        return kin->body;

    struct node *body = node_object(loader->arena);

    body->at = whole->at;
    for (size_t i = 0; i < whole->children.count; i++)
        if (whole->children.items[i].value != kin->branches)
            LIST_PUSH(loader->arena, body->children, whole->children.items[i]);
    table_put(loader->arena, &loader->catalog->scopes, &body, sizeof body, kin->target.scope);
    kin->body = name_after(loader, queue_schema(loader, (struct target){.node = body}), kin);
    return kin->body;
}

static struct schema *new_stand_in(struct loader *loader, const struct kin *kin)
{
    return name_after(loader, new_schema(loader, kin->target.node->at), kin);
}

static void add_tag(struct loader *loader, struct schema *schema, const struct node *tag,
                    const struct node *values)
{
    struct schema *property = new_subschema(loader, schema, PLACE_PROPERTY, tag->at);

    property->step = tag->text;
    property->values = values;
    property->is_const = values->children.count == 1;
    LIST_PUSH(loader->arena, schema->properties, (struct named_schema){tag->text, tag->at, property});
    LIST_PUSH(loader->arena, schema->required, (struct named_schema){tag->text, tag->at, NULL});
}

static bool have_same_tag(const struct kin *a, const struct kin *b)
{
    return string_equal(a->tag->text, b->tag->text);
}

/* The values of the nearest mapping for the tag of this base, or NULL. */
static const struct node *mapped_by_any(struct loader *loader, const kin_list *bases, const struct kin *base,
                                        const struct kin *kin)
{
    const struct node *values = NULL;

    for (size_t i = 0; i < bases->count && !values; i++)
        if (have_same_tag(bases->items[i], base))
            values = mapped_values(loader, bases->items[i], kin);
    return values;
}

/* Below a base that has a tag of its own, every heir shares that base's value for the tags above. */
static struct tag_values values_for(struct loader *loader, struct kin *kin, const kin_list *bases,
                                    const struct kin *base)
{
    const struct node *mapped = mapped_by_any(loader, bases, base, kin);
    struct target named = kin->target;

    for (size_t i = 0; !mapped && i < bases->count; i++) {
        struct kin *between = bases->items[i];

        if (!have_same_tag(between, base) && descends_from(loader, between, base)) {
            mapped = mapped_by_any(loader, bases, base, between);
            named.name = between->target.name;
        }
    }
    return find_tag_values(loader, named, base->target, mapped);
}

/* Whether one of the first bases has the same tag as this one. */
static bool shares_tag(const kin_list *bases, size_t count, const struct kin *base)
{
    for (size_t i = 0; i < count; i++)
        if (have_same_tag(bases->items[i], base))
            return true;
    return false;
}

/* One of the schemas that a tag chooses from. */
struct choice {
    const struct schema *schema;
    bool is_tagged;               /* here, and not by its author */
    const struct node *unmatched; /* see tag_values */
};

/* Adds the tag of each base. Equal results are one schema, and so one C type. */
static struct choice add_tags(struct loader *loader, struct kin *kin, const struct schema *untagged,
                              const kin_list *bases)
{
    struct tag_values *values = NEW_ARRAY(loader->arena, struct tag_values, bases->count + 1);
    struct choice choice = {.schema = untagged};
    struct text key = text_new(loader->arena);

    text_printf(&key, "%zu", untagged->index);
    for (size_t i = 0; i < bases->count; i++) {
        if (!shares_tag(bases, i, bases->items[i]))
            values[i] = values_for(loader, kin, bases, bases->items[i]);
        if (values[i].added)
            text_printf(&key, " %s%s", bases->items[i]->tag->text.data,
                        node_compact(loader->arena, values[i].added).data);
        choice.is_tagged |= values[i].added != NULL;
        choice.unmatched = choice.unmatched ? choice.unmatched : values[i].unmatched;
    }

    struct schema *schema = table_get(&loader->tagged, key.data, key.size);

    if (choice.is_tagged && !schema) {
        schema = new_stand_in(loader, kin);
        LIST_PUSH(loader->arena, schema->all_of, untagged);
        schema->properties_after = 1;
        for (size_t i = 0; i < bases->count; i++)
            if (values[i].added)
                add_tag(loader, schema, bases->items[i]->tag, values[i].added);
        table_put(loader->arena, &loader->tagged, key.data, key.size, schema);
    }
    choice.schema = schema ? schema : untagged;
    return choice;
}

/* The chooser, which may be NULL, is the base or union that offers the schema. Its mapping counts first. */
static struct choice tagged(struct loader *loader, struct kin *kin, struct kin *chooser)
{
    const kin_list *inherited = bases_of(loader, kin);
    bool leaves_tag_to_branches = is_union_of_others(loader, kin);
    kin_list bases = {0};

    for (size_t i = chooser && chooser->tag ? 0 : 1; i <= inherited->count; i++) {
        struct kin *base = i ? inherited->items[i - 1] : chooser;

        if (!leaves_tag_to_branches || !have_same_tag(base, kin))
            LIST_PUSH(loader->arena, bases, base);
    }
    return add_tags(loader, kin, body_of(loader, kin), &bases);
}

static bool has_mapping(struct loader *loader, const kin_list *bases)
{
    for (size_t i = 0; i < bases->count; i++)
        if (mapping_of(loader, bases->items[i])->targets.count)
            return true;
    return false;
}

/* A base that lists or maps its heirs, and leaves itself out, is never a value's own schema. */
static bool is_abstract(struct loader *loader, struct kin *kin)
{
    const kin_list *bases = bases_of(loader, kin);

    if (!bases->count || is_union_of_others(loader, kin) ||
        mapped_by_any(loader, bases, bases->items[0], kin))
        return false;
    return lists_heirs(loader, kin) || (kin->tag && mapping_of(loader, kin)->targets.count);
}

static void refuse_unmatched(struct loader *loader, const struct kin *base, const struct kin *kin)
{
    report_error(loader->diagnostics, base->tag->at, "unmapped-schema",
                 "no value of '%s' stands for '%s'; name one in the discriminator's 'mapping'",
                 base->tag->text.data, kin->target.name.data);
}

/* Whether the schema has no values but all those that a base lists for the whole family. */
static bool has_no_value(struct loader *loader, const kin_list *bases, struct choice choice)
{
    for (size_t i = 0; choice.unmatched && i < bases->count; i++)
        if (find_tag_values(loader, bases->items[i]->target, bases->items[i]->target, NULL).unmatched ==
            choice.unmatched)
            return true;
    return false;
}

static void add_relative(struct loader *loader, struct schema *family, struct kin *base, struct kin *kin)
{
    const kin_list *bases = bases_of(loader, base);
    struct choice choice = tagged(loader, kin, bases_of(loader, kin)->count ? NULL : base);

    if (has_no_value(loader, bases, choice)) {
        if (!kin->tag && !kin->heirs.count && !has_mapping(loader, bases))
            refuse_unmatched(loader, bases->items[0], kin);
        return;
    }
    /* The union has taken its name. */
    if (kin == base && choice.is_tagged) {
        ((struct schema *)choice.schema)->parent = family;
        ((struct schema *)choice.schema)->place = PLACE_BRANCH;
    }
    LIST_PUSH(loader->arena, family->any_of, choice.schema);
}

static const struct schema *unite_family(struct loader *loader, struct kin *base, const kin_list *family)
{
    struct schema *schema = new_stand_in(loader, base);
    struct schema *null = new_subschema(loader, schema, PLACE_BRANCH, schema->at);

    schema->discriminator = bases_of(loader, base)->items[0]->tag;
    LIST_PUSH(loader->arena, schema->all_of, body_of(loader, base));
    for (size_t i = 0; i < family->count; i++)
        if (!is_abstract(loader, family->items[i]))
            add_relative(loader, schema, base, family->items[i]);
    /* Null has no tag, so the base alone says whether it may stand here. */
    null->json_types = TENON_JSON_NULL;
    LIST_PUSH(loader->arena, schema->any_of, null);
    return schema;
}

static bool is_union(struct loader *loader, struct kin *kin)
{
    return is_union_of_others(loader, kin) || lists_heirs(loader, kin);
}

static const struct schema *make_use(struct loader *loader, struct kin *kin)
{
    if (is_union(loader, kin))
        return queue_schema(loader, kin->target);

    kin_list family = list_family(loader, kin);

    if (kin->tag && mapping_of(loader, kin)->lost)
        resolve_reference(loader, kin->target.scope, mapping_of(loader, kin)->lost);
    if (family.count > 1)
        return unite_family(loader, kin, &family);
    /* A discriminator with nothing to choose from says nothing. */
    return kin->tag && kin->bases.count == 1 ? body_of(loader, kin) : tagged(loader, kin, NULL).schema;
}

static const struct schema *in_use(struct loader *loader, struct kin *kin)
{
    if (!kin->use)
        kin->use = make_use(loader, kin);
    return kin->use;
}

const struct schema *queue_use(struct loader *loader, struct target target)
{
    struct kin *kin = heeds_discriminators(loader, target.scope) ? kin_of(loader, target) : NULL;

    /* A schema that only refers to another leaves this to its own reference. */
    return kin && kin->target.node == target.node && bases_of(loader, kin)->count
               ? in_use(loader, kin)
               : queue_schema(loader, target);
}

const struct schema *queue_referred(struct loader *loader, const struct node *reference, struct target target)
{
    const struct schema *branch = table_get(&loader->branches, &reference, sizeof reference);
    struct kin *parent = table_get(&loader->parents, &reference, sizeof reference);

    return branch ? branch : parent ? body_of(loader, parent) : queue_use(loader, target);
}

/* Whether a union that lists the schema offers its heirs too. */
static bool brings_heirs(struct loader *loader, struct kin *kin, struct kin *chooser)
{
    if (!bases_of(loader, kin)->count || kin == chooser)
        return false;
    return is_union(loader, kin) || ((!chooser->tag || kin->tag || descends_from(loader, kin, chooser)) &&
                                     list_family(loader, kin).count > 1);
}

static struct choice choose_branch(struct loader *loader, struct kin *kin, struct kin *chooser,
                                   bool are_heirs_listed)
{
    const kin_list *bases = bases_of(loader, kin);

    if (are_heirs_listed || !brings_heirs(loader, kin, chooser))
        return chooser->tag || bases->count > (kin->tag != NULL) || are_heirs_listed
                   ? tagged(loader, kin, chooser)
                   : (struct choice){0};
    if (!chooser->tag || shares_tag(bases, bases->count, chooser))
        return (struct choice){0};
    return add_tags(loader, kin, in_use(loader, kin), &(kin_list){&chooser, 1, 1});
}

/* The schema that each branch refers to, or NULL; and the set of the schemas that those inherit from. */
static struct kin **list_branches(struct loader *loader, const struct kin *chooser, struct table *extended)
{
    struct kin **branches = NEW_ARRAY(loader->arena, struct kin *, chooser->branches->children.count + 1);

    for (size_t i = 0; i < chooser->branches->children.count; i++) {
        branches[i] =
            kin_referred_to(loader, chooser->target.scope, chooser->branches->children.items[i].value);
        if (!branches[i] || !bases_of(loader, branches[i])->count)
            continue;

        kin_list line = list_ancestors(loader, branches[i]);

        for (size_t j = 1; j < line.count; j++)
            if (bases_of(loader, line.items[j])->count && !is_union_of_others(loader, line.items[j]))
                table_add(loader->arena, extended, &line.items[j], sizeof line.items[j]);
    }
    return branches;
}

void tag_branches(struct reading *reading)
{
    struct loader *loader = reading->loader;

    if (!branches_of(reading->node) || !heeds_discriminators(loader, reading->scope))
        return;

    struct kin *chooser =
        kin_of(loader, (struct target){reading->node, reading->scope, reading->schema->step});
    struct table extended = {0};
    struct kin **branches = list_branches(loader, chooser, &extended);
    const struct node *unmatched = NULL;

    for (size_t i = 0; i < chooser->branches->children.count; i++) {
        const struct node *reference = node_get(chooser->branches->children.items[i].value, "$ref");
        bool is_extended = table_get(&extended, &branches[i], sizeof branches[i]) != NULL;
        struct choice choice =
            branches[i] ? choose_branch(loader, branches[i], chooser, is_extended) : (struct choice){0};

        if (choice.schema && (choice.is_tagged || branches[i]->bases.count))
            table_put(loader->arena, &loader->branches, &reference, sizeof reference, choice.schema);
        unmatched = i == 0 || choice.unmatched == unmatched ? choice.unmatched : NULL;
    }
    /* Every branch takes every value, so the tag would choose nothing. */
    if (unmatched && chooser->tag && chooser->branches->children.count > 1)
        refuse_unmatched(loader, chooser, branches[0]);
}

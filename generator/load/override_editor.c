/*
 * Applies a contract's overrides. Each follows its path from the root and edits the schemas at its end. A
 * schema that only this path reaches is edited in place, which keeps its C name; a shared one is copied.
 */
#include <string.h>

#include "load/keywords.h"
#include "load/loader.h"
#include "tenon/gen/descriptor.h"

enum {
    MAX_EDIT_DEPTH = 1024
};

struct editor {
    struct loader *loader;
    LIST(size_t) uses; /* by index: how many places hold the schema, or more */
    struct schema blank;
    const struct override *override;
    struct table indexes; /* properties -> a table from name to property */
    struct table results; /* visit -> schema */
    size_t furthest_step;
    struct suggestion suggestion; /* for that step */
};

enum action {
    ACTION_FOLLOW,  /* the path, from a step */
    ACTION_REPLACE, /* the constraints that the override has */
    ACTION_REMOVE   /* the same, since they are set elsewhere */
};

/* One schema under edit. */
struct visit {
    struct editor *editor;
    const struct schema *original;
    struct schema *edited; /* NULL until it changes */
    bool is_shared;
    int depth;
};

static const struct schema *visit_schema(struct visit visit, enum action action, size_t step);

static size_t *uses_of(struct editor *editor, const struct schema *schema)
{
    while (editor->uses.count <= schema->index)
        LIST_PUSH(editor->loader->arena, editor->uses, 0);
    return &editor->uses.items[schema->index];
}

static void count_uses_by(struct editor *editor, const struct schema *schema)
{
    slot_list slots = {0};

    list_subschemas(editor->loader->arena, (struct schema *)schema, &slots);
    for (size_t i = 0; i < slots.count; i++)
        ++*uses_of(editor, *slots.items[i]);
}

static void unshare_lists(struct arena *arena, struct schema *schema)
{
    LIST_UNSHARE(arena, schema->properties);
    LIST_UNSHARE(arena, schema->pattern_properties);
    LIST_UNSHARE(arena, schema->dependents);
    LIST_UNSHARE(arena, schema->prefix_items);
    LIST_UNSHARE(arena, schema->all_of);
    LIST_UNSHARE(arena, schema->any_of);
    LIST_UNSHARE(arena, schema->one_of);
}

static struct schema *edit(struct visit *visit)
{
    if (!visit->edited && !visit->is_shared)
        visit->edited = (struct schema *)visit->original;
    if (!visit->edited) {
        struct schema *copy = new_schema(visit->editor->loader, visit->original->at);
        size_t index = copy->index;

        *copy = *visit->original;
        copy->index = index;
        unshare_lists(visit->editor->loader->arena, copy);
        count_uses_by(visit->editor, copy);
        visit->edited = copy;
    }
    return visit->edited;
}

static const struct schema *current(const struct visit *visit)
{
    return visit->edited ? visit->edited : visit->original;
}

/* NULL if nothing changed. A copy is named after the place that it now serves. */
static const struct schema *visit_child(struct visit *visit, const struct schema *child, enum action action,
                                        size_t step)
{
    struct editor *editor = visit->editor;
    struct visit inner = {editor, child, NULL, visit->is_shared || *uses_of(editor, child) > 1,
                          visit->depth + 1};
    const struct schema *result = visit_schema(inner, action, step);

    if (!result)
        return NULL;

    struct schema *parent = edit(visit), *copy = (struct schema *)result;

    if (result != child && ++*uses_of(editor, result) == 1) {
        copy->parent = parent;
        if (child->place == PLACE_DEFINITION || child->place == PLACE_ROOT ||
            child->parent->at.offset != parent->at.offset)
            copy->place = PLACE_SAME_VALUE;
    }
    if (result != child)
        --*uses_of(editor, child);
    return result;
}

/* Visits the subschema in a member of struct schema, and stores what becomes of it. */
#define VISIT(visit, member, action, step)                                                      \
    do {                                                                                        \
        const struct schema *result = visit_child(visit, current(visit)->member, action, step); \
                                                                                                \
        if (result)                                                                             \
            (visit)->edited->member = result;                                                   \
    } while (0)

static bool has_keyword(const struct editor *editor, const struct schema *schema,
                        const struct keyword *keyword)
{
    for (size_t i = 0; i < COUNT_OF(keyword->fields); i++) {
        struct field field = keyword->fields[i];

        if (memcmp((const char *)schema + field.offset, (const char *)&editor->blank + field.offset,
                   field.size) != 0)
            return true;
    }
    return false;
}

/* Copies the override's keywords of one sort from its patch, or from the blank schema to remove them. */
static void copy_keywords(struct visit *visit, const struct schema *from, bool of_place)
{
    struct editor *editor = visit->editor;
    const struct node *keywords = editor->override->keywords;

    for (size_t i = 0; i < keywords->children.count; i++) {
        const struct keyword *keyword = find_keyword(keywords->children.items[i].key);

        if (!keyword || (bool)(keyword->flags & KEYWORD_OF_PLACE) != of_place ||
            (from == &editor->blank && !has_keyword(editor, current(visit), keyword)))
            continue;
        for (size_t j = 0; j < COUNT_OF(keyword->fields); j++) {
            struct field field = keyword->fields[j];

            memcpy((char *)edit(visit) + field.offset, (const char *)from + field.offset, field.size);
        }
    }
    if (visit->edited && from != &editor->blank)
        unshare_lists(editor->loader->arena, visit->edited);
}

/* The index of X in [X, null] or [null, X]; else SIZE_MAX. */
static size_t nullable_branch(schema_list branches)
{
    for (size_t i = 0; branches.count == 2 && i < 2; i++)
        if (branches.items[1 - i]->json_types == TENON_JSON_NULL)
            return i;
    return SIZE_MAX;
}

/* A schema that only stands for another hands the new constraints on to it. */
static void replace_constraints(struct visit *visit, enum action action)
{
    const struct schema *schema = current(visit);
    size_t any = nullable_branch(schema->any_of), one = nullable_branch(schema->one_of);
    bool hands_on =
        schema->all_of.count + (any != SIZE_MAX) + (one != SIZE_MAX) == 1 && !schema->properties.count;
    enum action inner = hands_on ? action : ACTION_REMOVE;

    copy_keywords(
        visit, action == ACTION_REPLACE && !hands_on ? visit->editor->override->patch : &visit->editor->blank,
        false);
    for (size_t i = 0; i < schema->all_of.count; i++)
        VISIT(visit, all_of.items[i], inner, 0);
    if (any != SIZE_MAX)
        VISIT(visit, any_of.items[any], inner, 0);
    if (one != SIZE_MAX)
        VISIT(visit, one_of.items[one], inner, 0);
}

static void arrive(struct visit *visit)
{
    const struct override *override = visit->editor->override;
    struct schema *schema = edit(visit);

    override->patch->parent = schema;
    override->patch->place = PLACE_SAME_VALUE;
    count_uses_by(visit->editor, override->patch);
    copy_keywords(visit, override->patch, true);
    replace_constraints(visit, ACTION_REPLACE);
    if (override->c_name)
        schema->annotations.c_name = override->c_name;
    if (override->c_name_parts)
        schema->annotations.c_name_parts = override->c_name_parts;
    if (override->nullable && !override->nullable->value->truth)
        schema->json_types &= ~(unsigned)TENON_JSON_NULL;
    else if (override->nullable)
        make_nullable(visit->editor->loader, schema, override->nullable->key_at);
}

static void follow_every_item(struct visit *visit, size_t step)
{
    const struct schema *schema = visit->original;

    for (size_t i = 0; i < schema->prefix_items.count; i++)
        VISIT(visit, prefix_items.items[i], ACTION_FOLLOW, step);
    for (size_t i = 0; i < schema->pattern_properties.count; i++)
        VISIT(visit, pattern_properties.items[i].schema, ACTION_FOLLOW, step);
    if (schema->items && schema->items->json_types)
        VISIT(visit, items, ACTION_FOLLOW, step);
    if (schema->additional_properties && schema->additional_properties->json_types)
        VISIT(visit, additional_properties, ACTION_FOLLOW, step);
}

static void note_dead_end(struct editor *editor, const struct schema *schema, size_t step)
{
    if (step < editor->furthest_step)
        return;
    if (step > editor->furthest_step)
        editor->suggestion = (struct suggestion){0};
    editor->furthest_step = step;
    editor->suggestion.written = editor->override->steps.items[step];
    if (schema->items && schema->items->json_types)
        editor->suggestion.meant = "*";
    for (size_t i = 0; i < schema->properties.count; i++)
        if (!offer_spelling(editor->loader, &editor->suggestion, schema->properties.items[i].name.data))
            return;
}

static void follow_alternatives(struct visit *visit, size_t step)
{
    const struct schema *schema = visit->original;

    for (size_t i = 0; i < schema->any_of.count; i++)
        VISIT(visit, any_of.items[i], ACTION_FOLLOW, step);
    for (size_t i = 0; i < schema->one_of.count; i++)
        VISIT(visit, one_of.items[i], ACTION_FOLLOW, step);
    for (size_t i = 0; i < schema->dependents.count; i++)
        VISIT(visit, dependents.items[i].schema, ACTION_FOLLOW, step);
    if (schema->then_schema)
        VISIT(visit, then_schema, ACTION_FOLLOW, step);
    if (schema->else_schema)
        VISIT(visit, else_schema, ACTION_FOLLOW, step);
}

static const struct named_schema *find_property(struct editor *editor, const struct schema *schema,
                                                struct tenon_string name)
{
    struct arena *arena = editor->loader->arena;
    const struct named_schema *properties = schema->properties.items;
    struct table *names = table_get(&editor->indexes, &properties, sizeof properties);

    if (!names) {
        names = NEW(arena, struct table);
        for (size_t i = 0; i < schema->properties.count; i++)
            table_put(arena, names, properties[i].name.data, properties[i].name.size, &properties[i]);
        table_put(arena, &editor->indexes, &properties, sizeof properties, names);
    }
    return table_get(names, name.data, name.size);
}

/* Where a member is declared outright, what branches say of it tells them apart, and stays as it is. */
static void follow_step(struct visit *visit, size_t step)
{
    const struct schema *schema = visit->original;
    struct tenon_string name = visit->editor->override->steps.items[step];
    const struct named_schema *first = schema->properties.items,
                              *property = find_property(visit->editor, schema, name);

    if (property)
        VISIT(visit, properties.items[property - first].schema, ACTION_FOLLOW, step + 1);
    if (string_is(name, "*"))
        follow_every_item(visit, step + 1);
    else if (step_index(name) < schema->prefix_items.count)
        VISIT(visit, prefix_items.items[step_index(name)], ACTION_FOLLOW, step + 1);
    for (size_t i = 0; i < schema->all_of.count; i++)
        VISIT(visit, all_of.items[i], ACTION_FOLLOW, step);
    if (!visit->edited)
        follow_alternatives(visit, step);
    if (!visit->edited)
        note_dead_end(visit->editor, schema, step);
}

/* The edited schema or its copy; NULL if nothing changed. Results are kept, since references can double. */
static const struct schema *visit_schema(struct visit visit, enum action action, size_t step)
{
    struct editor *editor = visit.editor;
    size_t key[] = {visit.original->index, action, step};
    const struct schema *known = table_get(&editor->results, key, sizeof key);

    if (known)
        return known == &editor->blank ? NULL : known;
    if (visit.depth > MAX_EDIT_DEPTH)
        report_error(editor->loader->diagnostics, editor->override->pair->key_at, "too-deep",
                     "this path passes over the limit of %d schemas", MAX_EDIT_DEPTH);
    else if (action != ACTION_FOLLOW)
        replace_constraints(&visit, action);
    else if (step < editor->override->steps.count)
        follow_step(&visit, step);
    else
        arrive(&visit);
    table_put(editor->loader->arena, &editor->results, key, sizeof key,
              visit.edited ? visit.edited : &editor->blank);
    return visit.edited;
}

static void apply_override(struct editor *editor, const struct override *override)
{
    struct loader *loader = editor->loader;
    const struct schema *root = loader->definition->root;

    editor->override = override;
    editor->results = (struct table){0};
    editor->furthest_step = 0;
    editor->suggestion = (struct suggestion){0};

    const struct schema *result =
        visit_schema((struct visit){editor, root, NULL, *uses_of(editor, root) > 0, 0}, ACTION_FOLLOW, 0);

    if (result)
        loader->definition->root = result;
    else
        report_error(loader->diagnostics, override->pair->key_at, "unknown-path",
                     "'%s' leads nowhere: the payload has no '%s' there%s", override->pair->key.data,
                     override->steps.items[editor->furthest_step].data,
                     did_you_mean(loader->arena, &editor->suggestion));
}

void apply_overrides(struct loader *loader, const struct node *overrides)
{
    const struct override *list = read_overrides(loader, overrides);
    struct editor editor = {.loader = loader};

    if (!list)
        return;
    clear_schema(&editor.blank);
    for (size_t i = 0; i < loader->definition->schemas.count; i++)
        count_uses_by(&editor, loader->definition->schemas.items[i]);
    for (size_t i = 0; i < overrides->children.count; i++)
        apply_override(&editor, &list[i]);
    check_cycles(loader);
}

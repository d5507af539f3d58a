/* A stem is a tag without its prefix, as the source gives it: a key in $defs, a title, or a path. */
#include "names/passes.h"

#include "names/c_types.h"
#include "names/spelling.h"

const char *shortened(struct arena *arena, const char *stem)
{
    size_t size = strlen(stem);

    if (size <= LONGEST_NAME + strlen("_0000"))
        return stem;

    const char *tail = stem + size - LONGEST_NAME * 3 / 4, *word = strchr(tail, '_');

    return with_hash(arena, word && word[1] ? word + 1 : tail, hash_spelling(string_of(stem)));
}

static const char *step_word(const struct stems *stems, const struct schema *schema)
{
    const char *branch = table_get(&stems->branch_names, &schema, sizeof schema);

    if (schema->annotations.c_name)
        return spell_snake_case(stems->arena, schema->annotations.c_name->text);
    switch (schema->place) {
    case PLACE_DEFINITION:
    case PLACE_PROPERTY:
        return spell_snake_case(stems->arena, schema->step);
    case PLACE_ITEMS:
        return "item";
    case PLACE_PREFIX_ITEM:
        return join_words(stems->arena, "item", spell_snake_case(stems->arena, schema->step));
    case PLACE_ENTRY:
        return "value";
    default:
        return branch ? spell_snake_case(stems->arena, string_of(branch)) : "";
    }
}

/* Exports title each property after its key. Such a title says less than the path does. */
static const char *own_title(const struct stems *stems, const struct schema *schema, const char *word)
{
    const char *title = title_as_name(stems->arena, schema->annotations.title);
    bool is_record = schema->properties.count > 0;

    if (!title || !word[0] || schema->annotations.c_name || schema->place == PLACE_BRANCH ||
        schema->place == PLACE_DEFINITION)
        return NULL;
    return (is_record || schema->values) && strcmp(title, word) != 0 ? title : NULL;
}

const char *stem_of(struct stems *stems, const struct schema *schema)
{
    const char *stem = table_get(&stems->by_schema, &schema, sizeof schema);

    if (stem)
        return stem;
    stem = schema->place == PLACE_ROOT ? "" : step_word(stems, schema);
    if (schema->parent) {
        const char *title = own_title(stems, schema, stem);

        stem = title
                   ? title
                   : shortened(stems->arena, join_words(stems->arena, stem_of(stems, schema->parent), stem));
    }
    table_put(stems->arena, &stems->by_schema, &schema, sizeof schema, stem);
    return stem;
}

static void note_branch_names(struct stems *stems, const struct type *type)
{
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->choice.branches.count; i++) {
        const struct member *branch = &type->choice.branches.items[i];
        const struct schema *origin = branch->type->origin;

        if (origin != type->origin && origin->place == PLACE_BRANCH)
            table_put(stems->arena, &stems->branch_names, &origin, sizeof origin, branch->c_name);
    }
}

static void note_entry(struct stems *stems, const struct entry *entry)
{
    if (entry->key)
        table_put(stems->arena, &stems->by_schema, &entry->origin, sizeof entry->origin,
                  entry->name + strlen(entry->model->name) + 1);
    else if (!root_is_wrapped(entry) && entry->root->kind != TYPE_NULLABLE)
        table_put(stems->arena, &stems->by_schema, &entry->root->origin, sizeof entry->root->origin, "");
}

struct stems find_stems(const struct model *model)
{
    struct stems stems = {.arena = model->arena};

    for (size_t i = 0; i < model->types.count; i++)
        note_branch_names(&stems, model->types.items[i]);
    for (size_t i = model->entries.count; i-- > 0;)
        note_entry(&stems, model->entries.items[i]);
    return stems;
}

const struct schema *namesake_of(const struct stems *stems, const struct schema *schema)
{
    while (schema->parent && !step_word(stems, schema)[0])
        schema = schema->parent;
    return schema;
}

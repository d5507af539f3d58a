/* The stem of a type's tables in the source: its C name, or else its holder's stem and its place there. */
#include <string.h>

#include "model/constraints.h"
#include "names/passes.h"
#include "names/spelling.h"

struct stemmer {
    const struct model *model;
    struct table counts; /* how many types have wanted each stem */
};

static void give_stem(struct stemmer *stemmer, struct type *type, const char *wanted)
{
    struct arena *arena = stemmer->model->arena;
    size_t *count = (size_t *)table_get(&stemmer->counts, wanted, strlen(wanted));

    type->c_stem = wanted;
    while (count && table_get(&stemmer->counts, type->c_stem, strlen(type->c_stem)))
        type->c_stem = arena_printf(arena, "%s_%zu", wanted, ++*count + 1);
    table_put(arena, &stemmer->counts, type->c_stem, strlen(type->c_stem), NEW(arena, size_t));
}

static void stem_child(struct stemmer *stemmer, const struct type *holder, struct type *child,
                       const char *word)
{
    if (!child || child->c_stem || (child->c_name && child->kind != TYPE_ARRAY))
        return;

    const char *stem = strlen(holder->c_stem) < LONGEST_NAME ? holder->c_stem : stemmer->model->name;

    give_stem(
        stemmer, child,
        join_words(stemmer->model->arena, stem, spell_snake_case(stemmer->model->arena, string_of(word))));
}

static void stem_members(struct stemmer *stemmer, const struct type *holder, const member_list *members)
{
    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];
        const char *word = member->c_name ? member->c_name : member->key.data ? member->key.data : "item";

        if (member->type)
            stem_child(stemmer, holder, member->type->is_folded ? member->type->inner : member->type, word);
    }
}

static void stem_children(struct stemmer *stemmer, const struct type *type)
{
    stem_members(stemmer, type, &type->object.members);
    stem_members(stemmer, type, &type->array.prefix);
    stem_members(stemmer, type, &type->choice.branches);
    stem_child(stemmer, type, type->array.items, "item");
    stem_child(stemmer, type, type->object.names, "key");
    for (size_t i = 0; i < type->object.classes.count; i++)
        stem_child(stemmer, type, type->object.classes.items[i].type, "value");
    for (size_t i = 0; i < type->assertions.count; i++) {
        const struct assertion *assertion = &type->assertions.items[i];

        for (size_t j = 0; j < assertion->operands.count; j++)
            stem_child(stemmer, type, assertion->operands.items[j], assertion_keyword(assertion->kind));
    }
}

void name_tables(const struct namer *namer)
{
    const struct model *model = namer->model;
    struct stemmer stemmer = {model, {0}};

    for (size_t i = 0; i < model->types.count; i++)
        model->types.items[i]->c_stem = NULL;
    for (size_t i = 0; i < model->entries.count; i++)
        if (!model->entries.items[i]->root->c_stem)
            give_stem(&stemmer, model->entries.items[i]->root, model->entries.items[i]->name);
    /* Holders come later than what they hold. */
    for (size_t i = model->types.count; i-- > 0;) {
        struct type *type = model->types.items[i];

        if (type->is_folded)
            continue;
        if (!type->c_stem)
            give_stem(&stemmer, type, type->c_name ? type->c_name : model->name);
        stem_children(&stemmer, type);
    }
}

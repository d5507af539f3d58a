/* Makes the simplest type that holds any of several. */
#include "model/merge/builder.h"

#include <string.h>

#include "model/merge/facets.h"
#include "model/values.h"

struct gathering {
    struct arena *arena;
    member_list branches, typeless; /* the latter go last: they hold what no branch describes */
    struct table seen;
    unsigned covered; /* JSON types of which some typeless branch holds every value */
    bool may_overlap;
};

static void gather(struct gathering *gathering, const struct member *branch)
{
    const struct type *type = branch->type;

    if (type->kind == TYPE_NEVER || !table_add(gathering->arena, &gathering->seen, &type, sizeof type))
        return;
    if (type->kind == TYPE_UNION && type->assertions.count == 0) {
        gathering->may_overlap |= strcmp(type->choice.keyword, "anyOf") == 0;
        for (size_t i = 0; i < type->choice.branches.count; i++)
            gather(gathering, &type->choice.branches.items[i]);
    } else if (!type->is_typeless) {
        LIST_PUSH(gathering->arena, gathering->branches, *branch);
    } else if (type->json_types & ~gathering->covered) {
        gathering->covered |= type->assertions.count ? 0 : type->json_types;
        LIST_PUSH(gathering->arena, gathering->typeless, *branch);
    }
}

/* Whether the branches are one enum, written a value at a time. */
static bool is_spelt_out_enum(const member_list *branches)
{
    const struct type *first = branches->items[0].type;

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *type = branches->items[i].type;

        if (!type->values || type->assertions.count || type->kind != first->kind || type->kind == TYPE_RAW ||
            type->number.bits != first->number.bits || type->number.is_unsigned != first->number.is_unsigned)
            return false;
    }
    return true;
}

/* What each value means steers the model, so it moves into the enum's description. */
static void describe_values(struct arena *arena, struct type *merged, const member_list *branches)
{
    const struct node *own = merged->annotations.description;
    struct text text = text_new(arena);

    if (own)
        text_append(&text, own->text.data, own->text.size);
    for (size_t i = 0; i < branches->count; i++) {
        const struct member *branch = &branches->items[i];
        const struct node *values = branch->type->values;
        const struct node *meaning =
            branch->annotations.description ? branch->annotations.description : branch->annotations.title;

        if (meaning && values->children.count == 1)
            text_printf(&text, "%s%s: %s", text.size ? "\n" : "",
                        node_compact(arena, values->children.items[0].value).data, meaning->text.data);
    }
    if (text.size)
        merged->annotations.description = node_string(arena, text_string(&text));
}

/* A branch's title names its one value. */
static void name_values(struct arena *arena, struct type *merged, const member_list *branches)
{
    struct node *names = node_object(arena);

    for (size_t i = 0; i < branches->count; i++) {
        const struct member *branch = &branches->items[i];
        const struct node *values = branch->type->values, *own = branch->type->annotations.value_names;

        for (size_t j = 0; own && j < own->children.count; j++)
            LIST_PUSH(arena, names->children, own->children.items[j]);
        if (!own && branch->annotations.title && values->children.count == 1)
            node_add_key(arena, names, branch->annotations.title->text, values->children.items[0].value);
    }
    if (names->children.count)
        merged->annotations.value_names = names;
}

static struct type *merge_enum(struct builder *builder, const member_list *branches,
                               const struct schema *origin)
{
    const struct type *first = branches->items[0].type;
    struct type *merged = new_type(builder, first->kind, 0, origin);
    struct node *values = node_array(builder->arena);
    struct table seen = {0};

    for (size_t i = 0; i < branches->count; i++) {
        const struct type *type = branches->items[i].type;

        merged->json_types |= type->json_types;
        for (size_t j = 0; j < type->values->children.count; j++)
            if (add_to_set(builder->arena, &seen, type->values->children.items[j].value))
                node_push(builder->arena, values, type->values->children.items[j].value);
    }
    values->at = origin->at;
    merged->values = values;
    if (merged->kind == TYPE_INTEGER)
        settle_integer(builder->arena, merged);
    describe_values(builder->arena, merged, branches);
    name_values(builder->arena, merged, branches);
    return merged;
}

/* As in "anyOf": [{"$ref": ...}, {"type": "null"}], where null has been taken out already. */
static const struct type *only_named_union(const member_list *branches)
{
    const struct type *only = NULL;

    for (size_t i = 0; i < branches->count; i++) {
        if (branches->items[i].type->kind == TYPE_NEVER)
            continue;
        if (only)
            return NULL;
        only = branches->items[i].type;
    }
    if (!only || only->kind != TYPE_UNION || only->assertions.count)
        return NULL;
    if (only->choice.restated)
        return only->choice.restated;
    return only->origin->place != PLACE_BRANCH || only->named_origin ? only : NULL;
}

struct type *unite(struct builder *builder, const member_list *branches, const char *keyword,
                   const struct schema *origin, bool must_be_new)
{
    struct gathering gathering = {.arena = builder->arena};
    member_list *kept = &gathering.branches;

    for (size_t i = 0; i < branches->count; i++)
        gather(&gathering, &branches->items[i]);
    for (size_t i = 0; i < gathering.typeless.count; i++)
        LIST_PUSH(builder->arena, *kept, gathering.typeless.items[i]);
    builder->work += kept->count;
    if (kept->count == 0)
        return new_type(builder, TYPE_NEVER, 0, origin);
    if (kept->count == 1 && !must_be_new)
        return kept->items[0].type;
    if (is_spelt_out_enum(kept))
        return merge_enum(builder, kept, origin);

    struct type *type = new_type(builder, TYPE_UNION, 0, origin);

    for (size_t i = 0; i < kept->count; i++) {
        kept->items[i].required = true;
        type->json_types |= kept->items[i].type->json_types;
    }
    type->choice.branches = *kept;
    type->choice.keyword = gathering.may_overlap ? "anyOf" : keyword;
    type->choice.restated = must_be_new ? NULL : only_named_union(branches);
    return type;
}

static const struct member *find_member(const struct type *object, struct tenon_string key)
{
    for (size_t i = 0; i < object->object.members.count; i++)
        if (string_equal(object->object.members.items[i].key, key))
            return &object->object.members.items[i];
    return NULL;
}

/* Sets the discriminator if every branch that takes objects has strings of its own for this key. */
static bool try_discriminator(struct arena *arena, struct union_facet *choice, struct tenon_string key)
{
    struct union_facet tagged = *choice;
    struct table taken = {0};

    for (size_t i = 0; i < choice->branches.count; i++) {
        const struct type *branch = choice->branches.items[i].type;

        if (!(branch->json_types & TENON_JSON_OBJECT))
            continue;

        const struct member *member = branch->kind == TYPE_OBJECT ? find_member(branch, key) : NULL;

        if (!member || member->type->kind != TYPE_ENUM)
            return false;
        for (size_t j = 0; j < member->type->values->children.count; j++) {
            const struct node *value = member->type->values->children.items[j].value;

            if (!add_to_set(arena, &taken, value))
                return false;
            LIST_PUSH(arena, tagged.tags, (struct tag){value->text, i});
        }
    }
    tagged.discriminator = key;
    *choice = tagged;
    return true;
}

void find_discriminator(struct arena *arena, struct type *type)
{
    const struct type *first = NULL;
    size_t object_count = 0;

    for (size_t i = 0; i < type->choice.branches.count; i++) {
        const struct type *branch = type->choice.branches.items[i].type;

        if (branch->json_types & TENON_JSON_OBJECT) {
            first = first ? first : branch;
            object_count++;
        }
    }
    if (object_count < 2 || type->choice.by_key)
        return;
    if (type->origin->discriminator &&
        try_discriminator(arena, &type->choice, type->origin->discriminator->text))
        return;
    for (size_t i = 0; i < first->object.members.count; i++) {
        const struct member *member = &first->object.members.items[i];

        if (member->type->kind == TYPE_ENUM && try_discriminator(arena, &type->choice, member->key))
            return;
    }
}

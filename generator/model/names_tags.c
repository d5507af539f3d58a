/*
 * The tags of structs and enums. A type asks for the name that its place in the source gives it: its key in
 * $defs, its title, or its path. Only if that is taken does it fall back on the place where it is first used.
 */
#include <stdlib.h>
#include <string.h>

#include "model/names_passes.h"
#include "model/names_spelling.h"

/* A type, and how its user refers to it. */
struct use {
    struct type *type;
    const char *holder; /* the user's tag */
    const char *word;
};

struct tagger {
    const struct namer *namer;
    struct arena *arena;
    struct scope scope;
    struct table stems;        /* schema -> its stem */
    struct table branch_names; /* schema of a branch -> the branch's name */
    struct table shared;       /* a wanted tag of a list, entry or nullable -> the tag that it got */
    bool *is_visited;
    LIST(struct use) pending;
    type_list named;
};

static bool has_tag(const struct type *type)
{
    return type->kind != TYPE_CHECK && !scalar_name(type);
}

static const char *join(struct arena *arena, const char *stem, const char *word)
{
    if (!stem[0] || !word[0])
        return stem[0] ? stem : word;
    return arena_printf(arena, "%s%s%s", stem, stem[strlen(stem) - 1] == '_' ? "" : "_", word);
}

/* Keeps the last words of a long path, which say the most, after a hash of it all. */
static const char *shortened(struct arena *arena, const char *stem)
{
    size_t size = strlen(stem);

    if (size <= LONGEST_NAME + strlen("_0000"))
        return stem;

    const char *tail = stem + size - LONGEST_NAME * 3 / 4, *word = strchr(tail, '_');

    return with_hash(arena, word && word[1] ? word + 1 : tail, hash_spelling(string_of(stem)));
}

static const char *step_word(const struct tagger *tagger, const struct schema *schema)
{
    const char *branch = table_get(&tagger->branch_names, &schema, sizeof schema);

    if (schema->annotations.c_name)
        return spell_snake_case(tagger->arena, schema->annotations.c_name->text);
    switch (schema->place) {
    case PLACE_DEFINITION:
    case PLACE_PROPERTY:
        return spell_snake_case(tagger->arena, schema->step);
    case PLACE_ITEMS:
        return "item";
    case PLACE_PREFIX_ITEM:
        return join(tagger->arena, "item", spell_snake_case(tagger->arena, schema->step));
    case PLACE_ENTRY:
        return "value";
    default:
        return branch ? spell_snake_case(tagger->arena, string_of(branch)) : "";
    }
}

/* Exports title each property after its key. Such a title says less than the path does. */
static const char *own_title(const struct tagger *tagger, const struct schema *schema, const char *word)
{
    const char *title = title_as_name(tagger->arena, &schema->annotations);
    bool is_record = schema->properties.count > 0;

    if (!title || !word[0] || schema->annotations.c_name || schema->place == PLACE_BRANCH)
        return NULL;
    return (is_record || schema->values) && strcmp(title, word) != 0 ? title : NULL;
}

/* A tag without its prefix, from the source alone. The root's is empty. */
static const char *stem_of(struct tagger *tagger, const struct schema *schema)
{
    const char *stem = table_get(&tagger->stems, &schema, sizeof schema);

    if (stem)
        return stem;
    stem = schema->place == PLACE_ROOT ? "" : step_word(tagger, schema);
    if (schema->parent) {
        const char *title = own_title(tagger, schema, stem);

        stem = title ? title
                     : shortened(tagger->arena, join(tagger->arena, stem_of(tagger, schema->parent), stem));
    }
    table_put(tagger->arena, &tagger->stems, &schema, sizeof schema, stem);
    return stem;
}

static const char *prefixed(const struct tagger *tagger, const char *stem)
{
    return join(tagger->arena, tagger->namer->model->name, stem);
}

static const char *without_prefix(const struct tagger *tagger, const char *tag)
{
    tag += strlen(tagger->namer->model->name);
    return tag + (*tag == '_');
}

static struct claim claim_for(const struct type *type, const char *tag)
{
    struct claim claim = {.name = tag};

    if (type->kind == TYPE_UNION)
        claim.companions[0] = (struct companion){"", "_tag"};
    if (type->kind == TYPE_TUPLE && type->array.items)
        claim.companions[0] = (struct companion){"", "_rest"};
    return claim;
}

static bool try_tag(struct tagger *tagger, struct type *type, const char *tag)
{
    if (try_claim(&tagger->scope, claim_for(type, tag)))
        type->c_name = tag;
    return type->c_name != NULL;
}

/* What a list, entry or nullable of this type is called after, if it is the same wherever it is used. */
static const char *shared_name(const struct tagger *tagger, const struct type *type)
{
    if (!has_tag(type))
        return scalar_name(type);
    return type->c_name && type->origin->place == PLACE_DEFINITION ? without_prefix(tagger, type->c_name)
                                                                   : NULL;
}

/* One tag for all the structs that wrap the held type in the same way. */
static const char *shared_tag(struct tagger *tagger, const struct type *held, struct claim claim)
{
    const char *key = arena_printf(tagger->arena, "%s %s", claim.name, c_type_name(tagger->arena, held));
    const char *tag = table_get(&tagger->shared, key, strlen(key));

    if (!tag) {
        tag = claim_name(&tagger->scope, claim, string_of(key));
        table_put(tagger->arena, &tagger->shared, key, strlen(key), tag);
    }
    return tag;
}

static bool try_shared_tag(struct tagger *tagger, struct type *type)
{
    const struct type *held = type->kind == TYPE_ARRAY      ? type->array.items
                              : type->kind == TYPE_NULLABLE ? type->inner
                                                            : NULL;
    const char *name = held ? shared_name(tagger, held) : NULL;

    if (!name)
        return false;
    name =
        type->kind == TYPE_ARRAY ? join(tagger->arena, name, "list") : join(tagger->arena, "nullable", name);
    type->c_name = shared_tag(tagger, held, (struct claim){.name = prefixed(tagger, name)});
    return true;
}

static void tag_type(struct tagger *tagger, const struct use *use)
{
    struct type *type = use->type;

    if (type->c_name || try_shared_tag(tagger, type))
        return;

    const char *stem = stem_of(tagger, type->origin);
    const char *word = spell_snake_case(tagger->arena, string_of(use->word));
    const char *by_use = join(tagger->arena, without_prefix(tagger, use->holder), word);

    /* The plain name is left for the value, which is all that a member's struct shows. */
    if (type->kind == TYPE_NULLABLE)
        stem = join(tagger->arena, "nullable", stem);
    if (!try_tag(tagger, type, prefixed(tagger, stem)))
        type->c_name =
            claim_name(&tagger->scope, claim_for(type, prefixed(tagger, shortened(tagger->arena, by_use))),
                       string_of(arena_printf(tagger->arena, "%s.%s", use->holder, use->word)));
}

static void tag_entry(struct tagger *tagger, struct type *type)
{
    const struct type *value = type->object.entry_value;
    const char *shared = shared_name(tagger, value);
    struct claim claim = {join(tagger->arena, shared ? prefixed(tagger, shared) : type->c_name, "entry"),
                          {{"", "_list"}}};

    type->object.c_entry =
        shared ? shared_tag(tagger, value, claim) : claim_name(&tagger->scope, claim, string_of(claim.name));
}

static void add_use(struct tagger *tagger, const struct type *holder, struct type *type, const char *word)
{
    if (type && has_tag(type))
        LIST_PUSH(tagger->arena, tagger->pending, (struct use){type, holder->c_name, word});
}

/* They are taken from the end, so the first member goes in last. */
static void add_uses_within(struct tagger *tagger, const struct type *type)
{
    const member_list *members = type->kind == TYPE_OBJECT  ? &type->object.members
                                 : type->kind == TYPE_TUPLE ? &type->array.prefix
                                 : type->kind == TYPE_UNION ? &type->choice.branches
                                                            : &(member_list){0};

    add_use(tagger, type, type->inner, "value");
    add_use(tagger, type, type->object.entry_value, "value");
    add_use(tagger, type, type->array.items, "item");
    for (size_t i = members->count; i-- > 0;) {
        const struct member *member = &members->items[i];

        add_use(tagger, type, type->kind == TYPE_UNION ? member->type : member_value_type(member),
                member->c_name);
    }
}

/* In the order of the text, depth first, so that what is added at the end is named last. */
static void tag_pending(struct tagger *tagger)
{
    while (tagger->pending.count) {
        struct use use = tagger->pending.items[--tagger->pending.count];

        if (tagger->is_visited[use.type->index])
            continue;
        tagger->is_visited[use.type->index] = true;
        tag_type(tagger, &use);
        if (use.type->kind == TYPE_OBJECT && use.type->object.entry_value)
            tag_entry(tagger, use.type);
        LIST_PUSH(tagger->arena, tagger->named, use.type);
        add_uses_within(tagger, use.type);
    }
}

/* A union comes before a branch of the same schema, as the schema's name belongs to the whole. */
static int compare_definitions(const void *first, const void *second)
{
    const struct type *a = *(struct type *const *)first, *b = *(struct type *const *)second;

    if (a->origin->at.offset != b->origin->at.offset)
        return a->origin->at.offset < b->origin->at.offset ? -1 : 1;
    if (a->origin != b->origin)
        return a->origin->index < b->origin->index ? -1 : 1;
    if ((a->kind == TYPE_UNION) != (b->kind == TYPE_UNION))
        return a->kind == TYPE_UNION ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static void tag_definitions(struct tagger *tagger)
{
    const type_list *types = &tagger->namer->model->types;
    type_list defined = {0};

    for (size_t i = 0; i < types->count; i++) {
        struct type *type = types->items[i];

        if (has_tag(type) && type->kind != TYPE_NULLABLE && type->origin->place == PLACE_DEFINITION)
            LIST_PUSH(tagger->arena, defined, type);
    }
    if (defined.count)
        qsort(defined.items, defined.count, sizeof *defined.items, compare_definitions);
    for (size_t i = 0; i < defined.count; i++) {
        struct type *type = defined.items[i];
        const char *stem = stem_of(tagger, type->origin);

        if (!type->c_name && stem[0] && (i == 0 || type->origin != defined.items[i - 1]->origin))
            type->c_name =
                claim_name(&tagger->scope, claim_for(type, prefixed(tagger, stem)), type->origin->step);
    }
}

static void note_branch_names(struct tagger *tagger, const struct type *type)
{
    for (size_t i = 0; type->kind == TYPE_UNION && i < type->choice.branches.count; i++) {
        const struct member *branch = &type->choice.branches.items[i];
        const struct schema *origin = branch->type->origin;

        if (origin != type->origin && origin->place == PLACE_BRANCH)
            table_put(tagger->arena, &tagger->branch_names, &origin, sizeof origin, branch->c_name);
    }
}

static void tag_root(struct tagger *tagger)
{
    const struct model *model = tagger->namer->model;

    if (root_is_wrapped(model)) {
        try_claim(&tagger->scope, (struct claim){.name = model->name});
    } else {
        try_tag(tagger, model->root, model->name);
        if (model->root->kind != TYPE_NULLABLE)
            table_put(tagger->arena, &tagger->stems, &model->root->origin, sizeof model->root->origin, "");
    }
    if (has_tag(model->root))
        LIST_PUSH(tagger->arena, tagger->pending, (struct use){model->root, model->name, "value"});
}

type_list name_tags(const struct namer *namer)
{
    const struct model *model = namer->model;
    struct tagger tagger = {.namer = namer,
                            .arena = namer->arena,
                            .scope = {.arena = namer->arena, .reserved = namer->reserved},
                            .is_visited = NEW_ARRAY(namer->arena, bool, model->types.count)};

    for (size_t i = 0; i < model->types.count; i++)
        note_branch_names(&tagger, model->types.items[i]);
    tag_root(&tagger);
    tag_definitions(&tagger);
    tag_pending(&tagger);

    /* What is left: the nullables of members, which a hook or a default can still refer to. */
    for (size_t i = model->types.count; i-- > 0;)
        if (has_tag(model->types.items[i]) && !tagger.is_visited[i])
            LIST_PUSH(namer->arena, tagger.pending,
                      (struct use){model->types.items[i], model->name, "nullable"});
    tag_pending(&tagger);
    return tagger.named;
}

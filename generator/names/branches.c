/* A branch is named by what it is, never by where it stands among the others. */
#include <string.h>

#include "model/merge/outline.h"
#include "names/passes.h"
#include "names/spelling.h"

enum {
    FINGERPRINT_DEPTH = 8
};

static const char *json_type_name(const struct type *type)
{
    switch (type->kind == TYPE_NULLABLE ? type->inner->json_types : type->json_types) {
    case 0:
        return "never";
    case TENON_JSON_NULL:
        return "null";
    case TENON_JSON_BOOLEAN:
        return "boolean";
    case TENON_JSON_INTEGER:
        return "integer";
    case TENON_JSON_FRACTION:
    case TENON_JSON_NUMBER:
        return "number";
    case TENON_JSON_STRING:
        return "string";
    case TENON_JSON_ARRAY:
        return "array";
    case TENON_JSON_OBJECT:
        return "object";
    default:
        return "other";
    }
}

/* The one string that the type accepts, or NULL. */
static const struct node *only_string(const struct type *type)
{
    return type->kind == TYPE_ENUM && type->values->children.count == 1
               ? type->values->children.items[0].value
               : NULL;
}

static const char *name_in_source(struct arena *arena, const struct type *type, const struct type *branch)
{
    const struct schema *origin = branch->origin;

    if (origin != type->origin && origin->place == PLACE_DEFINITION)
        return spell_snake_case(arena, origin->step);

    const char *title = origin == type->origin ? NULL : title_as_name(arena, origin->annotations.title);

    if (title)
        return title;
    return only_string(branch) ? spell_snake_case(arena, only_string(branch)->text) : json_type_name(branch);
}

static void count_use(struct arena *arena, struct table *counts, struct tenon_string key)
{
    size_t *count = table_get(counts, key.data, key.size);

    if (!count)
        table_put(arena, counts, key.data, key.size, count = NEW(arena, size_t));
    ++*count;
}

static size_t use_count(const struct table *counts, struct tenon_string key)
{
    const size_t *count = table_get(counts, key.data, key.size);

    return count ? *count : 0;
}

/* How many branches have each key, and how many require it. */
struct key_counts {
    struct table declared, required;
};

static struct key_counts count_keys(struct arena *arena, const member_list *branches)
{
    struct key_counts counts = {0};

    for (size_t i = 0; i < branches->count; i++) {
        const member_list *members = &branches->items[i].type->object.members;

        for (size_t j = 0; j < members->count; j++) {
            count_use(arena, &counts.declared, members->items[j].key);
            if (members->items[j].required)
                count_use(arena, &counts.required, members->items[j].key);
        }
    }
    return counts;
}

static const char *name_by_key(struct arena *arena, const struct member *member)
{
    return arena_printf(arena, "with_%s", spell_snake_case(arena, member->key));
}

static const char *distinguish_object(struct arena *arena, const member_list *members,
                                      const struct key_counts *counts)
{
    const struct member *own_required = NULL, *own = NULL;

    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];

        if (member->required && only_string(member->type))
            return spell_snake_case(arena, only_string(member->type)->text);
        if (!own_required && member->required && use_count(&counts->required, member->key) == 1)
            own_required = member;
        if (!own && use_count(&counts->declared, member->key) == 1)
            own = member;
    }
    own = own_required ? own_required : own;
    return own ? name_by_key(arena, own) : NULL;
}

/* What sets a branch apart from others of its JSON type, or NULL. */
static const char *distinguish(struct arena *arena, const struct type *branch,
                               const struct key_counts *counts)
{
    if (branch->kind == TYPE_OBJECT)
        return branch->object.members.count ? distinguish_object(arena, &branch->object.members, counts)
                                            : "map";
    if (branch->kind == TYPE_ARRAY)
        return arena_printf(arena, "%s_list", name_in_source(arena, branch, branch->array.items));
    if (branch->kind == TYPE_TUPLE)
        return "tuple";
    if (branch->kind == TYPE_ENUM)
        return "choice";
    if (branch->string.formats.count)
        return spell_snake_case(arena, string_of(branch->string.formats.items[0]->name));
    return NULL;
}

/* What a branch's suffix is made from, if it needs one. */
static struct tenon_string branch_spelling(struct arena *arena, const struct type *branch)
{
    struct text spelling = text_new(arena);

    if (branch->origin->place != PLACE_BRANCH)
        text_append(&spelling, branch->origin->step.data, branch->origin->step.size);
    if (branch->values)
        text_add(&spelling, node_compact(arena, branch->values).data);
    for (size_t i = 0; i < branch->string.patterns.count; i++)
        text_add(&spelling, branch->string.patterns.items[i]->source.data);
    for (size_t i = 0; i < branch->object.members.count; i++) {
        const struct member *member = &branch->object.members.items[i];

        if (member->required)
            text_append(&spelling, member->key.data, member->key.size);
        if (member->required && member->type->is_const)
            text_add(&spelling, node_compact(arena, member->type->values).data);
    }
    return text_string(&spelling);
}

static uint32_t fingerprint(struct namer *namer, const struct type *type, size_t depth)
{
    size_t key[] = {type->index, depth};
    const uint32_t *known = table_get(&namer->fingerprints, key, sizeof key);

    if (known)
        return *known;

    struct arena scratch = {0};
    type_list children = {0};
    uint32_t hash = depth ? fingerprint(namer, type, 0) : hash_spelling(outline_type(&scratch, type));

    if (depth)
        list_children(&scratch, type, &children);
    for (size_t i = 0; i < children.count; i++)
        hash = (hash + fingerprint(namer, children.items[i], depth - 1)) * 16777619u;
    arena_free(&scratch);
    table_put(namer->arena, &namer->fingerprints, key, sizeof key,
              arena_copy(namer->arena, &hash, sizeof hash));
    return hash;
}

struct contest {
    struct namer *namer;
    struct type *type;
    const struct type *holder; /* the object whose classes of keys the branches stand for, or NULL */
    struct key_counts key_counts;
    struct scope scope;
    struct claim *claims; /* one for each branch */
};

static struct claim reworded(const struct namer *namer, struct claim claim, const char *words)
{
    claim.name = as_member_name(namer->arena, words, namer->macro_prefix);
    return claim;
}

/* NULL if the source gives the branch a better name than its JSON type. */
static const char *distinct_words(const struct contest *contest, const struct type *branch)
{
    struct arena *arena = contest->namer->arena;
    bool is_vague = strcmp(name_in_source(arena, contest->type, branch), json_type_name(branch)) == 0;

    return is_vague ? distinguish(arena, branch, &contest->key_counts) : NULL;
}

/* Among other branches, any const of an object could be its tag, and any key could set it apart. */
static void stake_branch(struct contest *contest, struct claim claim, const struct type *branch)
{
    const struct namer *namer = contest->namer;
    const char *own = name_in_source(namer->arena, contest->type, branch);
    const char *distinct = distinct_words(contest, branch);

    stake(&contest->scope, reworded(namer, claim, own));
    if (distinct)
        stake(&contest->scope, reworded(namer, claim, distinct));
    for (size_t i = 0; i < branch->object.members.count; i++) {
        const struct member *member = &branch->object.members.items[i];
        const struct node *tag = only_string(member->type);

        if (tag)
            stake(&contest->scope, reworded(namer, claim, spell_snake_case(namer->arena, tag->text)));
        if (strcmp(own, "object") == 0)
            stake(&contest->scope, reworded(namer, claim, name_by_key(namer->arena, member)));
    }
}

static void stake_branches(struct contest *contest)
{
    const struct namer *namer = contest->namer;
    const struct union_facet *choice = &contest->type->choice;

    for (size_t i = 0; i < choice->branches.count; i++) {
        const struct type *branch = choice->branches.items[i].type;
        struct claim claim = {.owner = &contest->claims[i],
                              .hash = hash_spelling(branch_spelling(namer->arena, branch))};

        contest->claims[i] = reworded(namer, claim, name_in_source(namer->arena, contest->type, branch));
        stake_branch(contest, claim, branch);
    }
    /* Backwards, as a branch with several tags is named after the first. */
    for (size_t i = choice->tags.count; i-- > 0;) {
        struct claim *claim = &contest->claims[choice->tags.items[i].branch];

        *claim = reworded(namer, *claim, spell_snake_case(namer->arena, choice->tags.items[i].value));
    }
    for (size_t i = 0; i < choice->branches.count; i++)
        stake(&contest->scope, contest->claims[i]);
}

static const char *settle_branch(struct contest *contest, size_t index)
{
    const struct type *branch = contest->type->choice.branches.items[index].type;
    const struct pattern *keys =
        contest->holder ? contest->holder->object.classes.items[index].pattern : NULL;
    struct claim claim = contest->claims[index];

    if (is_uncontested(&contest->scope, claim))
        return settle(&contest->scope, claim);

    const char *distinct =
        strcmp(claim.name, json_type_name(branch)) == 0 ? distinct_words(contest, branch) : NULL;

    claim.fingerprint =
        keys ? hash_spelling(keys->source) : fingerprint(contest->namer, branch, FINGERPRINT_DEPTH);
    return settle(&contest->scope, distinct ? reworded(contest->namer, claim, distinct) : claim);
}

/* A contract picks a branch by its name, and may give it any that no other branch keeps. */
static void rename_chosen_branches(const struct namer *namer, struct type *type)
{
    const struct node *choices = chosen_parts(namer->arena, type, "branches");
    struct scope scope = new_scope(namer);
    struct table by_name = {0};

    for (size_t i = 0; choices->children.count && i < type->choice.branches.count; i++) {
        struct member *branch = &type->choice.branches.items[i];

        table_put(namer->arena, &by_name, branch->c_name, strlen(branch->c_name), branch);
        if (!node_get(choices, branch->c_name))
            seize(&scope, (struct claim){.name = branch->c_name});
    }
    for (size_t i = 0; i < choices->children.count; i++) {
        const struct node_child *choice = &choices->children.items[i];
        struct member *branch = table_get(&by_name, choice->key.data, choice->key.size);

        if (branch)
            branch->c_name =
                take_chosen_member(namer->diagnostics, &scope, choice->value, namer->macro_prefix);
        else
            report_error(namer->diagnostics, choice->key_at, "unknown-key",
                         "no branch here is called '%s'; give its name in a header made without this c_name",
                         choice->key.data);
    }
}

void name_branches(struct namer *namer, struct type *type, const struct type *holder)
{
    member_list *branches = &type->choice.branches;
    struct contest contest = {namer,
                              type,
                              holder,
                              count_keys(namer->arena, branches),
                              new_scope(namer),
                              NEW_ARRAY(namer->arena, struct claim, branches->count)};

    stake_branches(&contest);
    for (size_t i = 0; i < branches->count; i++)
        branches->items[i].c_name = settle_branch(&contest, i);
    rename_chosen_branches(namer, type);
}

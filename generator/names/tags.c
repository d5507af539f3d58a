/*
 * The tags of structs and enums. A type asks for the name that the source gives it. If that is contested, it
 * falls back on the path by which the payload first reaches it. A key in $defs outranks both, and an
 * entry's key all three.
 */
#include "names/passes.h"
#include "names/spelling.h"

/* A type, and how its user refers to it. */
struct use {
    struct type *type;
    const struct type *holder; /* NULL for the root, and for what no struct holds */
    const char *word;
};

typedef LIST(struct use) use_list;

/* What is known of a type while the tags are handed out. */
struct entrant {
    struct use whole; /* of a branch that shares its union's schema, or an entry's union; else zero */
    const struct entry *owner; /* whose own schema it is, if that has a key */
    const char *path;
    struct claim by_source, by_path;
};

struct tagger {
    const struct namer *namer;
    struct arena *arena;
    struct stems stems;
    struct scope scope;
    struct scope definitions, enums; /* the stakes of those alone */
    struct table shared;             /* what a list, entry or nullable holds -> the place for its tag */
    struct entrant *entrants;        /* by a type's index */
};

static bool has_tag(const struct type *type)
{
    return type->kind != TYPE_CHECK && !scalar_name(type);
}

static const char *prefixed(const struct tagger *tagger, const char *stem)
{
    return join_words(tagger->arena, tagger->namer->model->name, stem);
}

static const char *extended(const struct tagger *tagger, const char *stem, const char *word)
{
    return shortened(tagger->arena,
                     join_words(tagger->arena, stem, spell_snake_case(tagger->arena, string_of(word))));
}

static void add_use(struct arena *arena, use_list *uses, struct use use)
{
    if (use.type && (has_tag(use.type) || (is_numeric(use.type) && use.type->values)))
        LIST_PUSH(arena, *uses, use);
}

/* The last comes first. */
static void add_uses_within(struct arena *arena, use_list *uses, const struct type *type)
{
    const member_list *members = stored_members(type);

    add_use(arena, uses, (struct use){type->inner, type, "value"});
    add_use(arena, uses, (struct use){type->object.entry_value, type, "value"});
    add_use(arena, uses, (struct use){type->array.items, type, "item"});
    for (size_t i = members->count; i-- > 0;) {
        const struct member *member = &members->items[i];

        add_use(arena, uses,
                (struct use){type->kind == TYPE_UNION ? member->type : member_value_type(member), type,
                             member->c_name});
    }
}

/* A schema's name belongs to the whole, so its parts are named after that. */
static void find_parts(struct tagger *tagger, const struct type *whole)
{
    use_list uses = {0};

    if (whole->kind == TYPE_UNION ? whole->choice.by_key : whole->object.classes.count < 2)
        return;
    add_uses_within(tagger->arena, &uses, whole);
    for (size_t i = 0; i < uses.count; i++) {
        const struct type *part = uses.items[i].type;

        if (whole->kind == TYPE_UNION
                ? namesake_of(&tagger->stems, part->origin) == namesake_of(&tagger->stems, whole->origin)
                : part == whole->object.entry_value)
            tagger->entrants[part->index].whole = uses.items[i];
    }
}

static bool is_definition(const struct tagger *tagger, const struct type *type)
{
    const struct entrant *entrant = &tagger->entrants[type->index];

    return entrant->owner ||
           (type->origin->place == PLACE_DEFINITION && type->kind != TYPE_NULLABLE && !entrant->whole.holder);
}

static const char *type_stem(struct tagger *tagger, const struct type *type)
{
    const struct entry *principal = tagger->namer->principal;
    struct use whole = tagger->entrants[type->index].whole;
    const char *stem = stem_of(&tagger->stems, type->origin);

    if (principal && type == principal->root && (!root_is_wrapped(principal) || (!has_tag(type) && !stem[0])))
        return "";
    if (chosen_tag(type))
        return chosen_tag(type)->text.data;
    if (whole.holder)
        return extended(tagger, type_stem(tagger, whole.holder), whole.word);
    /* The plain name is left for the value, which is all that a member's struct shows. */
    if (type->kind == TYPE_NULLABLE)
        return join_words(tagger->arena, "nullable", stem);
    return stem[0] ? stem : "value";
}

static void enter(struct tagger *tagger, struct use use)
{
    const struct type *type = use.type;
    struct entrant *entrant = &tagger->entrants[type->index];
    const struct entrant *holder = use.holder ? &tagger->entrants[use.holder->index] : NULL;
    const char *stem = type_stem(tagger, type), *above = holder ? holder->path : "";
    const char *path = above[0] && use.holder->inner ? above : extended(tagger, above, use.word);
    struct claim claim = {
        .owner = type,
        .name = prefixed(tagger, type->inner ? join_words(tagger->arena, "nullable", path) : path),
        .hash =
            hash_spelling(string_of(arena_printf(tagger->arena, "%s.%s", prefixed(tagger, above), use.word))),
        .fingerprint = holder ? (holder->by_path.fingerprint + holder->by_path.hash) * 16777619u : 0,
        .companion = companion_of(type)};

    entrant->path = !stem[0] || chosen_tag(type) || is_definition(tagger, type) ? stem : path;
    entrant->by_path = entrant->by_source = claim;
    entrant->by_source.name = prefixed(tagger, stem);
    if (is_definition(tagger, type))
        entrant->by_source.hash = hash_spelling(type->origin->step);
    tagger->namer->wanted[type->index] =
        (struct wanted_tags){entrant->by_source.name, prefixed(tagger, entrant->path)};
}

/* Enters what the uses reach, depth first in the order of the text. Returns the new types that have a tag. */
static type_list enter_all(struct tagger *tagger, use_list pending)
{
    type_list entered = {0};

    while (pending.count) {
        struct use use = pending.items[--pending.count];

        if (tagger->entrants[use.type->index].path)
            continue;
        enter(tagger, use);
        if (has_tag(use.type))
            LIST_PUSH(tagger->arena, entered, use.type);
        add_uses_within(tagger->arena, &pending, use.type);
    }
    return entered;
}

/* What a list, entry or nullable of this type is called after, if it is the same wherever it is used. */
static const char *shared_word(struct tagger *tagger, const struct type *held)
{
    if (!has_tag(held))
        return scalar_name(held);
    return is_definition(tagger, held) ? type_stem(tagger, held) : NULL;
}

/* NULL unless all the lists or nullables that hold the same type share their struct with this one. */
static const char *shared_stem(struct tagger *tagger, const struct type *type)
{
    const struct type *held = type->kind == TYPE_ARRAY ? type->array.items : type->inner;
    const char *word =
        held && !type->c_name && !is_definition(tagger, type) ? shared_word(tagger, held) : NULL;

    if (!word)
        return NULL;
    return type->inner ? join_words(tagger->arena, "nullable", word)
                       : join_words(tagger->arena, word, "list");
}

/* Equal claims have one owner, which is the place for the tag that they get. */
static struct claim common_claim(struct tagger *tagger, const char *name, const struct type *held)
{
    struct tenon_string key =
        string_of(arena_printf(tagger->arena, "%s %s", name, c_type_name(tagger->arena, held)));
    const char **tag = table_get(&tagger->shared, key.data, key.size);

    if (!tag)
        table_put(tagger->arena, &tagger->shared, key.data, key.size, tag = NEW(tagger->arena, const char *));
    return (struct claim){.owner = tag, .name = name, .hash = hash_spelling(key)};
}

static const char *settle_common(struct tagger *tagger, struct claim claim)
{
    const char **tag = (const char **)claim.owner;

    if (!*tag)
        *tag = settle(&tagger->scope, claim);
    return *tag;
}

static struct claim shared_claim(struct tagger *tagger, const struct type *type)
{
    return common_claim(tagger, prefixed(tagger, shared_stem(tagger, type)),
                        type->inner ? type->inner : type->array.items);
}

/* The tag is the map's, as it has it or wants it. */
static struct claim entry_claim(struct tagger *tagger, const struct type *map, const char *tag)
{
    const char *word = shared_word(tagger, map->object.entry_value);
    const char *name = join_words(tagger->arena, word ? prefixed(tagger, word) : tag, "entry");
    struct claim claim = {.owner = &map->object, .name = name, .hash = hash_spelling(string_of(name))};

    if (word)
        claim = common_claim(tagger, name, map->object.entry_value);
    claim.companion = "_list";
    return claim;
}

static void tag_if_chosen(struct tagger *tagger, struct type *type)
{
    if (!type->c_name && chosen_tag(type))
        type->c_name = take_chosen(tagger->namer->diagnostics, &tagger->scope,
                                   tagger->entrants[type->index].by_source, chosen_tag(type));
}

static void stake_own(struct tagger *tagger, struct type *type)
{
    const struct entrant *entrant = &tagger->entrants[type->index];

    if (type->c_name || shared_stem(tagger, type))
        return;
    stake(&tagger->scope, entrant->by_source);
    stake(is_definition(tagger, type) ? &tagger->definitions : &tagger->scope,
          is_definition(tagger, type) ? entrant->by_source : entrant->by_path);
    if (type->kind == TYPE_ENUM)
        stake(&tagger->enums, entrant->by_source);
}

/* It does not outrank another enum, since C would let TAG_to_text take either. */
static bool try_definition_tag(struct tagger *tagger, struct type *type, struct claim claim)
{
    if (is_uncontested(&tagger->definitions, claim) &&
        (type->kind != TYPE_ENUM || is_uncontested(&tagger->enums, claim)) && seize(&tagger->scope, claim))
        type->c_name = claim.name;
    return type->c_name != NULL;
}

/* One schema can give several types. No key tells those apart, so they are named by their paths. */
static void tag_if_definition(struct tagger *tagger, struct type *type)
{
    const struct entrant *entrant = &tagger->entrants[type->index];

    if (!type->c_name && is_definition(tagger, type) &&
        !try_definition_tag(tagger, type, entrant->by_source) &&
        !try_definition_tag(tagger, type, suffixed(tagger->arena, entrant->by_source)))
        type->c_name = settle(&tagger->scope, entrant->by_path);
}

static void stake_shared(struct tagger *tagger, struct type *type)
{
    if (shared_stem(tagger, type))
        stake(&tagger->scope, shared_claim(tagger, type));
    if (type->kind == TYPE_OBJECT && type->object.entry_value)
        stake(&tagger->scope, entry_claim(tagger, type, tagger->entrants[type->index].by_source.name));
}

static void settle_tags(struct tagger *tagger, struct type *type)
{
    const struct entrant *entrant = &tagger->entrants[type->index];

    if (shared_stem(tagger, type))
        type->c_name = settle_common(tagger, shared_claim(tagger, type));
    else if (!type->c_name)
        type->c_name =
            settle(&tagger->scope, is_uncontested(&tagger->scope, entrant->by_source) ? entrant->by_source
                                                                                      : entrant->by_path);
    if (type->kind == TYPE_OBJECT && type->object.entry_value) {
        struct claim claim = entry_claim(tagger, type, type->c_name);

        type->object.c_entry =
            claim.owner == &type->object ? settle(&tagger->scope, claim) : settle_common(tagger, claim);
    }
}

static void tag_types(struct tagger *tagger, type_list types)
{
    static void (*const rounds[])(struct tagger *, struct type *) = {
        tag_if_chosen, stake_own, tag_if_definition, stake_shared, settle_tags};

    for (size_t i = 0; i < COUNT_OF(rounds); i++)
        for (size_t j = 0; j < types.count; j++)
            rounds[i](tagger, types.items[j]);
}

/* An entry that only refers to another schema has no type of its own. */
static void find_owned_type(struct tagger *tagger, const struct entry *entry)
{
    const struct type *type = entry_value_type(entry);
    struct entrant *entrant = &tagger->entrants[type->index];

    if (has_tag(type) && !entrant->owner && !chosen_tag(type) &&
        namesake_of(&tagger->stems, type->origin) == entry->origin)
        entrant->owner = entry;
}

static void tag_principal(struct tagger *tagger, const struct entry *entry)
{
    if (root_is_wrapped(entry)) {
        seize(&tagger->scope, (struct claim){.name = entry->name});
    } else {
        seize(&tagger->scope, tagger->entrants[entry->root->index].by_source);
        entry->root->c_name = entry->name;
    }
}

/* The name is the entry's also if no type takes it. */
static void tag_entry(struct tagger *tagger, const struct entry *entry)
{
    struct type *type = entry_value_type(entry);
    const struct entrant *entrant = &tagger->entrants[type->index];

    seize(&tagger->scope, (struct claim){.name = entry->name, .companion = companion_of(type)});
    if (entrant->owner == entry && !type->c_name) {
        type->c_name = entry->name;
        stake(&tagger->definitions, entrant->by_source);
    }
}

static void tag_from_entries(struct tagger *tagger)
{
    const struct namer *namer = tagger->namer;
    use_list uses = {0};

    for (size_t i = namer->by_key.count; i-- > 0;) {
        const struct entry *entry = namer->by_key.items[i];

        find_owned_type(tagger, entry);
        add_use(tagger->arena, &uses,
                (struct use){entry->root, NULL, stem_of(&tagger->stems, entry->origin)});
    }
    if (namer->principal)
        add_use(tagger->arena, &uses, (struct use){namer->principal->root, NULL, "value"});

    type_list types = enter_all(tagger, uses);

    if (namer->model->tools.count)
        seize(&tagger->scope, call_claim(namer));
    if (namer->principal)
        tag_principal(tagger, namer->principal);
    for (size_t i = 0; i < namer->by_key.count; i++)
        tag_entry(tagger, namer->by_key.items[i]);
    tag_types(tagger, types);
}

void name_tags(const struct namer *namer)
{
    const type_list *types = &namer->model->types;
    struct scope empty = new_scope(namer);
    struct tagger tagger = {namer,
                            namer->arena,
                            find_stems(namer->model),
                            empty,
                            empty,
                            empty,
                            {0},
                            NEW_ARRAY(namer->arena, struct entrant, types->count)};
    use_list left = {0};

    for (size_t i = 0; i < types->count; i++)
        find_parts(&tagger, types->items[i]);
    tag_from_entries(&tagger);

    /* The nullables of members, which a hook or a default can still refer to, contest nothing. */
    for (size_t i = types->count; i-- > 0;)
        if (has_tag(types->items[i]) && !types->items[i]->c_name)
            LIST_PUSH(namer->arena, left, (struct use){types->items[i], NULL, "nullable"});
    tag_types(&tagger, enter_all(&tagger, left));
}

/* The names in capitals. Each is a type's tag and some words, and they all share one scope. */
#include "model/values.h"
#include "names/passes.h"
#include "names/spelling.h"

struct constant {
    const struct type *type; /* whose tag it starts with; NULL for the struct that wraps the root */
    const char *words;
    const char *key_words;     /* a bound's words, had its member's name been uncontested; else NULL */
    const struct node *choice; /* from c_name, or NULL */
    struct claim claim;
    const char **c_name;
};

struct contest {
    const struct namer *namer;
    struct arena *arena;
    struct scope scope;
    LIST(struct constant) constants;
    struct table numbers; /* a named integer's spelling and value -> the place for the name that it gets */
};

static const char *spelt(struct arena *arena, const char *tag, const char *words)
{
    return upper_case(arena, arena_printf(arena, "%s_%s", tag, words));
}

static struct wanted_tags wanted_tags(const struct namer *namer, const struct type *type)
{
    return type ? namer->wanted[type->index] : (struct wanted_tags){namer->model->name, namer->model->name};
}

static const char *tag_of(const struct namer *namer, const struct type *type)
{
    return type && type->c_name ? type->c_name : wanted_tags(namer, type).by_source;
}

static void enter(struct contest *contest, struct constant constant, struct tenon_string spelling)
{
    const char *tag = tag_of(contest->namer, constant.type);

    if (constant.choice)
        constant.words = constant.choice->text.data;
    constant.claim = (struct claim){.owner = constant.claim.owner ? constant.claim.owner : constant.c_name,
                                    .name = spelt(contest->arena, tag, constant.words),
                                    .hash = hash_spelling(spelling),
                                    .fingerprint = hash_spelling(string_of(tag))};
    LIST_PUSH(contest->arena, contest->constants, constant);
}

/* The word that c_name gives to each of the type's values, or NULL. */
static const struct node **choices_of_values(const struct namer *namer, const struct type *type)
{
    const struct node *choices = chosen_parts(namer->arena, type, "values");
    size_t count =
        type->values && (type->kind == TYPE_ENUM || is_numeric(type)) ? type->values->children.count : 0;
    const struct node **words = NEW_ARRAY(namer->arena, const struct node *, count);
    struct table by_text = {0};

    for (size_t i = 0; choices->children.count && i < count; i++) {
        struct tenon_string text = type->values->children.items[i].value->text;

        table_put(namer->arena, &by_text, text.data, text.size, &words[i]);
    }
    for (size_t i = 0; i < choices->children.count; i++) {
        const struct node_child *choice = &choices->children.items[i];
        const struct node **word = table_get(&by_text, choice->key.data, choice->key.size);

        if (word)
            *word = choice->value;
        else
            report_error(namer->diagnostics, choice->key_at, "unknown-key",
                         "'%s' is not among the values here; give one that 'enum' lists", choice->key.data);
    }
    return words;
}

static void enter_enum(struct contest *contest, struct type *type, const struct node **choices)
{
    type->c_constants = NEW_ARRAY(contest->arena, const char *, type->values->children.count);
    for (size_t i = 0; i < type->values->children.count; i++) {
        struct tenon_string value = type->values->children.items[i].value->text;

        enter(contest,
              (struct constant){.type = type,
                                .words = spell_snake_case(contest->arena, value),
                                .choice = choices[i],
                                .c_name = &type->c_constants[i]},
              value);
    }
}

static void enter_branches(struct contest *contest, struct type *type)
{
    for (size_t i = 0; i < type->choice.branches.count; i++) {
        struct member *branch = &type->choice.branches.items[i];
        struct tenon_string name = string_of(branch->c_name);

        branch->c_tag = NULL; /* in a module, it still has the one from its entry alone */
        enter(contest,
              (struct constant){
                  .type = type, .words = spell_snake_case(contest->arena, name), .c_name = &branch->c_tag},
              name);
    }
}

static const char **add_macro(struct arena *arena, struct type *holder, struct macro macro)
{
    struct macro *added = arena_copy(arena, &macro, sizeof macro);

    LIST_PUSH(arena, holder->macros, added);
    return &added->c_name;
}

/* Numbers have no C type to tell them apart, so those that agree on a name and its value share the macro. */
static void enter_number(struct contest *contest, struct type *type, const struct node *value,
                         struct constant constant)
{
    struct arena *arena = contest->arena;
    struct tenon_string number = normal_form(arena, value);
    const char *key =
        arena_printf(arena, "%s %s", spelt(arena, tag_of(contest->namer, type), constant.words), number.data);

    if (!table_get(&contest->numbers, key, strlen(key)))
        table_put(arena, &contest->numbers, key, strlen(key), NEW(arena, const char *));
    constant.type = type;
    constant.claim.owner = table_get(&contest->numbers, key, strlen(key));
    constant.c_name =
        add_macro(arena, type,
                  (struct macro){.number = value->text.data,
                                 .type = type,
                                 .meaning = arena_printf(arena, "the value %s", value->text.data)});
    enter(contest, constant, number);
}

static void enter_numbers(struct contest *contest, struct type *type, const struct node **choices)
{
    const struct node *names = type->annotations.value_names;
    struct table unchosen = {0};

    for (size_t i = 0; i < type->values->children.count; i++) {
        const struct node *value = type->values->children.items[i].value;

        if (choices[i])
            enter_number(contest, type, value,
                         (struct constant){.words = choices[i]->text.data, .choice = choices[i]});
        else if (names)
            add_to_set(contest->arena, &unchosen, value);
    }
    for (size_t i = 0; names && i < names->children.count; i++) {
        const struct node_child *name = &names->children.items[i];

        if (is_in_set(contest->arena, &unchosen, name->value))
            enter_number(contest, type, name->value,
                         (struct constant){.words = spell_snake_case(contest->arena, name->key)});
    }
}

/* A member, and the struct that has it. */
struct bounded {
    struct type *holder;
    const struct type *tagged; /* the holder, or NULL if the struct only wraps it */
    const struct member *member;
};

static void enter_bound(struct contest *contest, const struct bounded *bounded, const char *noun,
                        const char *number)
{
    struct arena *arena = contest->arena;
    const struct member *member = bounded->member;
    struct tenon_string name = string_of(member->c_name);
    struct macro macro = {.number = number,
                          .type = member_value_type(member),
                          .meaning = arena_printf(arena, "the %s of %s", noun,
                                                  member->key.data ? member->key.data : member->c_name)};
    struct constant constant = {.type = bounded->tagged,
                                .words = arena_printf(arena, "%s_%s", spell_snake_case(arena, name), noun),
                                .c_name = add_macro(arena, bounded->holder, macro)};

    if (member->key.data && !member->annotations.c_name)
        constant.key_words = arena_printf(arena, "%s_%s", spell_snake_case(arena, member->key), noun);
    enter(contest, constant, name);
}

static void enter_counts(struct contest *contest, const struct bounded *bounded, struct count_range range,
                         const char *least, const char *most)
{
    if (range.min)
        enter_bound(contest, bounded, least, arena_printf(contest->arena, "%" PRIu64, range.min));
    if (range.max != UNBOUNDED)
        enter_bound(contest, bounded, most, arena_printf(contest->arena, "%" PRIu64, range.max));
}

static void enter_bounds(struct contest *contest, const struct bounded *bounded)
{
    const struct type *type = member_value_type(bounded->member);
    const struct bound *low = &type->number.minimum, *high = &type->number.maximum;

    if (type->kind == TYPE_STRING)
        enter_counts(contest, bounded, type->string.length, "min_length", "max_length");
    if (type->kind == TYPE_ARRAY)
        enter_counts(contest, bounded, type->array.count, "min_items", "max_items");
    if (is_numeric(type) && low->at.source)
        enter_bound(contest, bounded, low->exclusive ? "exclusive_minimum" : "minimum", low->text);
    if (is_numeric(type) && high->at.source)
        enter_bound(contest, bounded, high->exclusive ? "exclusive_maximum" : "maximum", high->text);
}

static void enter_type(struct contest *contest, struct type *type)
{
    const struct node **choices = choices_of_values(contest->namer, type);
    const member_list *members = stored_members(type);

    if (type->kind == TYPE_ENUM)
        enter_enum(contest, type, choices);
    else if (type->kind == TYPE_UNION)
        enter_branches(contest, type);
    else if (is_numeric(type) && type->values && tag_of(contest->namer, type))
        enter_numbers(contest, type, choices);
    else
        for (size_t i = 0; i < members->count; i++)
            enter_bounds(contest, &(struct bounded){type, type, &members->items[i]});
}

/* It also stakes the names that it would have, had its type or member been named otherwise. */
static void stake_constant(struct contest *contest, const struct constant *constant)
{
    struct wanted_tags wanted = wanted_tags(contest->namer, constant->type);
    const char *tags[] = {wanted.by_source, wanted.by_path};
    struct claim claim = constant->claim;

    stake(&contest->scope, claim);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        if (!constant->key_words && strcmp(tags[i], tag_of(contest->namer, constant->type)) == 0)
            continue;
        claim.name =
            spelt(contest->arena, tags[i], constant->key_words ? constant->key_words : constant->words);
        stake(&contest->scope, claim);
    }
}

/* A claim's owner is the place for its name, which several constants may share. */
static void settle_constant(struct contest *contest, const struct constant *constant)
{
    const char **name = (const char **)constant->claim.owner;

    if (!*name)
        *name = constant->choice ? take_chosen(contest->namer->diagnostics, &contest->scope, constant->claim,
                                               constant->choice)
                                 : settle(&contest->scope, constant->claim);
    *constant->c_name = *name;
}

static void seize_fixed(struct contest *contest, const char *tag, const char *words)
{
    seize(&contest->scope, (struct claim){.name = spelt(contest->arena, tag, words)});
}

static void name_module_constants(struct contest *contest, const struct model *model)
{
    seize_fixed(contest, model->name, "GENERATED_H");
    for (size_t i = 0; i < model->entries.count; i++) {
        seize_fixed(contest, model->entries.items[i]->name, "SCHEMA_SHA256");
        seize_fixed(contest, model->entries.items[i]->name, "MEMORY_MAX");
    }
    for (size_t i = 0; i < model->tools.count; i++) {
        struct entry *tool = model->tools.items[i];

        tool->c_tag = settle(&contest->scope, (struct claim){.owner = tool,
                                                             .name = upper_case(contest->arena, tool->name),
                                                             .hash = hash_spelling(string_of(tool->key))});
    }
}

void name_constants(const struct namer *namer)
{
    const struct model *model = namer->model;
    const struct entry *principal = namer->principal;
    struct contest contest = {.namer = namer, .arena = namer->arena, .scope = new_scope(namer)};

    name_module_constants(&contest, model);
    for (size_t i = 0; i < model->types.count; i++)
        enter_type(&contest, model->types.items[i]);
    if (principal && root_is_wrapped(principal))
        enter_bounds(&contest,
                     &(struct bounded){principal->root, NULL,
                                       &(struct member){.type = principal->root, .c_name = "value"}});
    for (size_t i = 0; i < contest.constants.count; i++)
        (contest.constants.items[i].choice ? settle_constant : stake_constant)(&contest,
                                                                               &contest.constants.items[i]);
    for (size_t i = 0; i < contest.constants.count; i++)
        settle_constant(&contest, &contest.constants.items[i]);
}

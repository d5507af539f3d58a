#include "names/names.h"

#include <string.h>

#include "names/passes.h"
#include "names/scope.h"
#include "names/spelling.h"

const char *name_as_identifier(struct arena *arena, const char *name)
{
    if (is_plain_identifier(string_of(name)) && name[0] != '_' && name[strlen(name) - 1] != '_')
        return name;

    const char *words = name[0] ? spell_keeping_case(arena, string_of(name)) : "schema";

    return is_plain_identifier(string_of(words)) ? words : arena_printf(arena, "schema_%s", words);
}

bool is_reserved_model_name(struct arena *arena, const char *identifier)
{
    struct arena scratch = arena_beside(arena);
    /* Some file systems take String.h for string.h. */
    bool is_reserved = is_reserved_word(reserved_words(&scratch), identifier) ||
                       is_library_name(&scratch, lower_case(&scratch, identifier));

    arena_free(&scratch);
    return is_reserved;
}

void list_key_words(struct arena *arena, const char *key, const char *words[KEY_WORD_COUNT])
{
    words[0] = spell_snake_case(arena, string_of(key));
    words[1] = with_hash(arena, words[0], hash_spelling(string_of(key)));
    words[2] = join_words(arena, words[0], "tool");
}

/* A choice that would name nothing is a mistake in its path. */
static void check_choices(const struct namer *namer, const struct type *type)
{
    const struct node *tag = chosen_tag(type), *branches = chosen_parts(namer->arena, type, "branches");

    if (tag && namer->principal && type == namer->principal->root && !root_is_wrapped(namer->principal))
        report_error(namer->diagnostics, tag->at, "invalid-value",
                     "the root's type is named by the tenon file's 'name'; set that instead");
    else if (tag && scalar_name(type) && !(is_numeric(type) && type->values))
        report_error(namer->diagnostics, tag->at, "invalid-value",
                     "the value here has no type of its own to name; 'member' names its member");
    if (branches->children.count && type->kind != TYPE_UNION)
        report_error(namer->diagnostics, branches->children.items[0].key_at, "invalid-value",
                     "the value here has no branches; give the path of a union");
}

static void name_within(struct namer *namer, struct type *type)
{
    check_choices(namer, type);
    if (type->kind == TYPE_OBJECT || type->kind == TYPE_TUPLE)
        name_members(namer, type);
    if (type->kind == TYPE_OBJECT && type->object.classes.count > 1)
        name_branches(namer, type->object.entry_value, type);
    if (type->kind == TYPE_UNION && !type->choice.by_key)
        name_branches(namer, type, NULL);
    if (type->kind == TYPE_NULLABLE && type->choice.branches.count) {
        type->choice.branches.items[0].c_name = "value";
        type->choice.branches.items[0].c_flag = "has_value";
    }
}

const char *model_name_from(struct arena *arena, const char *wanted)
{
    const char *name = name_as_identifier(arena, wanted);

    return is_reserved_model_name(arena, name) ? arena_printf(arena, "%s_schema", lower_case(arena, name))
                                               : name;
}

void name_model(struct diagnostics *diagnostics, struct model *model, const char *name)
{
    struct arena *arena = model->arena;

    model->name = model_name_from(arena, name);

    struct arena scratch = arena_beside(arena);
    struct namer namer = {.arena = arena,
                          .scratch = &scratch,
                          .diagnostics = diagnostics,
                          .model = model,
                          .reserved = reserved_words(&scratch),
                          .macro_prefix = upper_case(arena, arena_printf(arena, "%s_", model->name)),
                          .wanted = NEW_ARRAY(arena, struct wanted_tags, model->types.count)};

    name_entries(&namer);
    for (size_t i = 0; i < model->types.count; i++)
        name_within(&namer, model->types.items[i]);
    name_tags(&namer);
    find_second_tags(&namer);
    name_constants(&namer);
    name_hooks(&namer);
    name_tables(&namer);
    arena_free(&scratch);
}

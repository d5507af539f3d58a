/* A branch is named by what it is, never by where it stands among the others. */
#include <string.h>

#include "model/names_passes.h"
#include "model/names_spelling.h"

enum {
    LONGEST_TITLE = 32 /* a longer one is a sentence */
};

const char *title_as_name(struct arena *arena, const struct annotations *annotations)
{
    const struct node *title = annotations->title;

    if (!title || title->text.size == 0 || title->text.size > LONGEST_TITLE)
        return NULL;

    const char *name = spell_snake_case(arena, title->text);

    return strlen(name) <= LONGEST_TITLE ? name : NULL;
}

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

    const char *title = origin == type->origin ? NULL : title_as_name(arena, &origin->annotations);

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
    return own ? arena_printf(arena, "with_%s", spell_snake_case(arena, own->key)) : NULL;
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

const char **describe_branches(struct arena *arena, const struct type *type)
{
    const member_list *branches = &type->choice.branches;
    const char **names = NEW_ARRAY(arena, const char *, branches->count);
    struct key_counts key_counts = count_keys(arena, branches);
    struct table name_counts = {0};

    for (size_t i = 0; i < type->choice.tags.count; i++)
        if (!names[type->choice.tags.items[i].branch])
            names[type->choice.tags.items[i].branch] =
                spell_snake_case(arena, type->choice.tags.items[i].value);
    for (size_t i = 0; i < branches->count; i++) {
        if (!names[i])
            names[i] = name_in_source(arena, type, branches->items[i].type);
        count_use(arena, &name_counts, string_of(names[i]));
    }
    for (size_t i = 0; i < branches->count; i++) {
        const struct type *branch = branches->items[i].type;
        bool is_vague =
            use_count(&name_counts, string_of(names[i])) > 1 && strcmp(names[i], json_type_name(branch)) == 0;
        const char *distinct = is_vague ? distinguish(arena, branch, &key_counts) : NULL;

        names[i] = distinct ? distinct : names[i];
    }
    return names;
}

/* Parses each default with the engine. A valid one becomes its member's fallback; others are dropped. */
#include "model/shortcuts.h"
#include "model/stages.h"

#include "value/value.h"

/* Of the defaults within one default, how many may leave members to yet other defaults. */
enum {
    MOST_NESTED = 256,
    ENDLESS = MOST_NESTED + 1
};

struct member_state {
    bool is_begun;
    unsigned nested; /* how many such defaults its own brings along; ENDLESS until it is settled */
};

struct settler {
    struct diagnostics *diagnostics;
    const struct entry *entry;
    struct table conflicts;
    struct member_state **states; /* for each type and member */
    unsigned depth;               /* of the members that are being settled */
};

/* What a default leaves to the defaults of its members. */
struct nesting {
    bool has_any;
    unsigned count;
    bool is_unsafe;
};

/* NULL if the type rejects it. */
static const void *parse_default(const struct entry *entry, const struct type *type, const struct node *json,
                                 struct tenon_parser *parser)
{
    void *value;

    return parse_as(entry->arena, entry, type, node_compact(entry->arena, json), parser, &value) ==
                   TENON_ACCEPTED
               ? value
               : NULL;
}

static void settle_member(struct settler *settler, size_t type_index, size_t index);

static void settle_absent_member(struct settler *settler, size_t type_index, size_t index,
                                 struct nesting *nesting)
{
    const struct member *member =
        &settler->entry->model->types.items[type_index]->object.members.items[index];

    if (!member->annotations.fallback)
        return;
    if (settler->depth < MOST_NESTED)
        settle_member(settler, type_index, index);
    nesting->has_any = true;
    nesting->count +=
        settler->states[type_index][index].is_begun ? settler->states[type_index][index].nested : ENDLESS;
}

/* On a cycle of types, these may not have had their turn yet. */
static void settle_absent_members(struct settler *settler, struct tenon_value value, struct nesting *nesting)
{
    struct tenon_children children;
    struct tenon_path step;

    value = tenon_resolve(value);
    if (!tenon_children_of(value, &children))
        return;
    for (size_t i = 0; i < children.count && nesting->count < ENDLESS; i++) {
        struct tenon_value child = tenon_child(&children, i, &step);

        if (child.presence == TENON_IS_ABSENT && children.keyed)
            settle_absent_member(settler, (size_t)(value.type - settler->entry->model->descriptors), i,
                                 nesting);
        else
            settle_absent_members(settler, child, nesting);
    }
}

/* Takes the default as parsed. Returns it with the defaults of its own members, or NULL if it is unsafe. */
static const void *complete_default(struct settler *settler, const struct member *member, const void *value,
                                    struct nesting *nesting)
{
    const struct type *type = member_value_type(member);
    const struct type *check = table_get(&settler->conflicts, &member, sizeof member);
    const struct node *json = member->annotations.fallback;
    struct tenon_parser parser;

    if (check) {
        report_warning(
            settler->diagnostics, json->at, "unsafe-default",
            "the default of '%s' is not used, since it could break a check that the answer passes; "
            "require the member, or test its has_ flag",
            member->key.data);
        report_note(settler->diagnostics, check->origin->at, "this is the check");
        nesting->is_unsafe = true;
        return NULL;
    }
    settle_absent_members(settler, tenon_held(descriptor_of(settler->entry->model, type), value), nesting);
    if (nesting->count > MOST_NESTED) {
        report_warning(
            settler->diagnostics, json->at, "unsafe-default",
            "the default of '%s' is not used, since it would hold itself, or over %d other defaults; "
            "write out the members that it leaves to them",
            member->key.data, MOST_NESTED);
        nesting->is_unsafe = true;
        return NULL;
    }
    return nesting->has_any ? parse_default(settler->entry, type, json, &parser) : value;
}

/* NULL if the member gets none. */
static const void *find_fallback(struct settler *settler, struct member *member, struct nesting *nesting)
{
    const struct node *json = member->annotations.fallback;
    struct tenon_parser parser;

    if (!json || (json->kind == NODE_NULL && member->type->kind == TYPE_NULLABLE))
        return NULL;

    const void *value = parse_default(settler->entry, member_value_type(member), json, &parser);

    if (!value) {
        const struct tenon_violation *first = parser.violations;

        report_warning(settler->diagnostics, json->at, "invalid-default",
                       "the default of '%s' breaks its own schema, and is not used: %s%s%s", member->key.data,
                       first->path, first->path[0] ? ": " : "", first->message);
        member->annotations.fallback = NULL;
    }
    if (!value || member->required || member->type->kind == TYPE_NULL)
        return NULL;
    return settler->entry->definition->options.edition == TENON_EDITION_1
               ? value
               : complete_default(settler, member, value, nesting);
}

void attach_default(const struct model *model, const struct type *type, size_t index)
{
    const struct member *member = &type->object.members.items[index];
    const struct tenon_type *record = descriptor_of(model, type);

    if (!member->fallback)
        return;
    ((struct tenon_member *)&record->object->members[index])->fallback =
        member->by_pointer ? (const void *)&member->fallback : member->fallback;
    note_fallback(record, index);
}

static void settle_member(struct settler *settler, size_t type_index, size_t index)
{
    const struct entry *entry = settler->entry;
    struct member *member = &entry->model->types.items[type_index]->object.members.items[index];
    struct member_state *state = &settler->states[type_index][index];
    struct nesting nesting = {0};

    if (state->is_begun)
        return;
    *state = (struct member_state){true, ENDLESS};
    settler->depth++;
    member->fallback = find_fallback(settler, member, &nesting);
    settler->depth--;
    /* The check may lie above another root, and a cycle is cut where it is entered. */
    entry->model->types.items[type_index]->is_unsettled |= nesting.is_unsafe;
    state->nested = member->fallback ? nesting.has_any + nesting.count : 0;
    attach_default(entry->model, entry->model->types.items[type_index], index);
}

void settle_defaults(struct diagnostics *diagnostics, const struct entry *entry)
{
    struct settler settler = {diagnostics, entry, find_default_conflicts(entry),
                              NEW_ARRAY(entry->arena, struct member_state *, entry->model->types.count), 0};

    for (size_t i = 0; i < entry->model->types.count; i++)
        settler.states[i] =
            NEW_ARRAY(entry->arena, struct member_state, entry->model->types.items[i]->object.members.count);
    for (size_t i = 0; i < entry->model->types.count; i++) {
        struct type *type = entry->model->types.items[i];
        struct tenon_parser parser;

        for (size_t j = 0; j < type->object.members.count; j++)
            settle_member(&settler, i, j);
        for (size_t j = 0; j < type->choice.branches.count; j++)
            type->choice.branches.items[j].annotations.fallback = NULL;
        if (type->annotations.fallback && !parse_default(entry, type, type->annotations.fallback, &parser))
            type->annotations.fallback = NULL;
    }
}

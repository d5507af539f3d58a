/* Which descriptors a source needs. A compiler would warn of any other. */
#include "emit/c/tables.h"

struct search {
    const struct model *model;
    struct descriptor_use *uses;
    LIST(const struct tenon_type *) waiting;
};

/* From is NULL for an entry. */
static void note_use(struct search *search, const struct tenon_type *from, const struct tenon_type *to)
{
    if (!to)
        return;

    struct descriptor_use *use = &search->uses[to - search->model->descriptors];

    if (!use->is_reached)
        LIST_PUSH(search->model->arena, search->waiting, to);
    use->is_reached = true;
    use->is_root |= !from;
    use->is_early |= from && from <= to;
}

static void note_members(struct search *search, const struct tenon_type *from,
                         const struct tenon_member *members, size_t count)
{
    for (size_t i = 0; i < count; i++)
        note_use(search, from, members[i].type);
}

static void note_uses_by(struct search *search, const struct tenon_type *from)
{
    if (from->object) {
        note_members(search, from, from->object->members, from->object->member_count);
        for (size_t i = 0; i < from->object->class_count; i++)
            note_use(search, from, from->object->classes[i].type);
        note_use(search, from, from->object->names);
        note_use(search, from, from->object->entry_value);
    }
    if (from->array) {
        note_members(search, from, from->array->prefix, from->array->prefix_count);
        note_use(search, from, from->array->items);
    }
    if (from->choice)
        note_members(search, from, from->choice->branches, from->choice->branch_count);
    for (size_t i = 0; i < from->assertion_count; i++)
        for (size_t j = 0; j < from->assertions[i].operand_count; j++)
            note_use(search, from, from->assertions[i].operands[j]);
}

const struct descriptor_use *find_descriptor_uses(const struct model *model)
{
    struct search search = {model, NEW_ARRAY(model->arena, struct descriptor_use, model->types.count), {0}};

    for (size_t i = 0; i < model->entries.count; i++)
        note_use(&search, NULL, model->entries.items[i]->parser->root);
    while (search.waiting.count)
        note_uses_by(&search, search.waiting.items[--search.waiting.count]);
    return search.uses;
}

#include "model/link/likeness.h"

#include "model/merge/outline.h"
#include "support/table.h"

/* A type with any other constraint is alike to none, as its label may not say all. */
#define LABELS_HANDLE (TENON_HAS_DRAFT_2020 | TENON_HAS(EACH))

static void add_address(struct text *label, const void *address)
{
    text_append(label, &address, sizeof address);
}

static void add_word(struct text *label, const char *word)
{
    text_append(label, word ? word : "", word ? strlen(word) + 1 : 1);
}

static void add_members(struct text *label, const member_list *members, enum likeness likeness)
{
    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];

        text_append(label, (const bool[]){member->required, member->by_pointer}, 2 * sizeof(bool));
        add_word(label,
                 member->fallback ? node_compact(label->arena, member->annotations.fallback).data : NULL);
        if (likeness == ALIKE_IN_C)
            add_address(label, member->annotations.c_name);
    }
}

/* All that a descriptor holds beside the outline and the children. */
static void add_details(struct text *label, const struct type *type)
{
    const struct number_facet *number = &type->number;
    const bool flags[] = {type->is_const,      type->choice.by_key,
                          number->is_unsigned, number->stated_minimum.exclusive,
                          type->is_empty,      number->stated_maximum.exclusive};

    text_append(label, flags, sizeof flags);
    text_append(label, &type->constraints, sizeof type->constraints);
    text_append(label, &type->size, sizeof type->size);
    for (size_t i = 0; i < type->assertions.count; i++)
        text_append(label, &type->assertions.items[i].is_distributed, sizeof(bool));
    for (size_t i = 0; i < number->predicates.count; i++)
        text_add_char(label, (char)number->predicates.items[i].constraint);
    add_word(label, number->stated_minimum.text);
    add_word(label, number->stated_maximum.text);
    add_word(label, type->choice.keyword);
    add_word(label, type->choice.discriminator.data);
}

static void write_label(struct text *label, const struct specimen *specimen, enum likeness likeness)
{
    const struct type *type = specimen->type;
    struct tenon_string outline = outline_type(label->arena, type);

    add_address(label, type->constraints & ~LABELS_HANDLE ? type : specimen->mark);
    text_append(label, outline.data, outline.size + 1);
    add_details(label, type);
    add_members(label, &type->object.members, likeness);
    add_members(label, &type->array.prefix, likeness);
    for (size_t i = 0; likeness == ALIKE_IN_C && i < type->chosen_names.count; i++)
        add_address(label, type->chosen_names.items[i]);
}

/* One round of sorting. Specimens with equal labels end up in one class. */
struct round {
    struct arena scratch;
    struct table firsts; /* a label -> the place in likes of the first specimen that has it */
    size_t *likes;
};

static void file_under(struct round *round, const struct text *label, size_t specimen)
{
    const size_t *first = table_get(&round->firsts, label->data, label->size);

    round->likes[specimen] = first ? *first : specimen;
    if (!first)
        table_put(&round->scratch, &round->firsts, label->data, label->size, &round->likes[specimen]);
}

static void sort_by_labels(struct round *round, const struct specimen *specimens, size_t count,
                           enum likeness likeness)
{
    for (size_t i = 0; i < count; i++) {
        struct arena passing = {0};
        struct text label = text_new(&passing);

        write_label(&label, &specimens[i], likeness);
        file_under(round, &label, i);
        arena_free(&passing);
    }
}

/* Splits each class by the classes of its members' children. */
static void sort_by_children(struct round *round, const struct specimen *specimens, size_t count,
                             const size_t *likes)
{
    struct text label = text_new(&round->scratch);
    type_list children = {0};

    for (size_t i = 0; i < count; i++) {
        children.count = 0;
        list_children(&round->scratch, specimens[i].type, &children);
        text_truncate(&label, 0);
        text_append(&label, &likes[i], sizeof *likes);
        for (size_t j = 0; j < children.count; j++)
            text_append(&label, &likes[specimens[i].first + children.items[j]->index], sizeof *likes);
        file_under(round, &label, i);
    }
}

const size_t *find_likes(struct arena *arena, const struct specimen *specimens, size_t count,
                         enum likeness likeness, size_t most_steps)
{
    size_t *likes = NEW_ARRAY(arena, size_t, count), *spare = NEW_ARRAY(arena, size_t, count);
    struct round round = {.scratch = arena_beside(arena), .likes = likes};

    sort_by_labels(&round, specimens, count, likeness);
    for (size_t steps = count; steps <= most_steps; steps += count) {
        arena_free(&round.scratch);
        round = (struct round){.scratch = arena_beside(arena), .likes = spare};
        sort_by_children(&round, specimens, count, likes);
        if (memcmp(likes, spare, count * sizeof *likes) == 0) {
            arena_free(&round.scratch);
            return likes;
        }
        memcpy(likes, spare, count * sizeof *likes);
    }
    arena_free(&round.scratch);
    return NULL;
}

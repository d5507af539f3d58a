#include "emit/lane/plan.h"

#include <string.h>

#include "tenon/gen/lane.h"

enum {
    /* Compiling takes time for each value that the lane reads, so those nearest the root get one. */
    MOST_READS = 500,
    MOST_INLINE_READS = 100,
    MOST_INLINE_MEMBERS = 32,
    /* Past this, looking a key up beats comparing it with each member's. */
    MOST_COMPARED_KEYS = 12,
    MOST_WORDS = 1024,
    LONGEST_WORD = 64,
    MULTIPLIERS_TRIED = 64
};

/* Whether JSON spells it without escapes. */
static bool is_plain_word(struct tenon_string word)
{
    for (size_t i = 0; i < word.size; i++)
        if ((unsigned char)word.data[i] < ' ' || word.data[i] == '"' || word.data[i] == '\\')
            return false;
    return word.size <= LONGEST_WORD;
}

/* Returns how many steps the words lie past their own slots. */
static size_t place_words(const struct word_table *table, uint32_t multiplier, uint32_t *slots)
{
    size_t steps = 0;

    memset(slots, 0, table->slot_count * sizeof *slots);
    for (size_t i = 0; i < table->word_count; i++) {
        char padded[LONGEST_WORD + sizeof TENON_WORD_PADDING] = {0};
        size_t size = table->words[i].size;

        memcpy(padded, table->words[i].data, size);
        padded[size] = '"';

        uint32_t *slot = slots + tenon_word_slot(padded, size + 1, multiplier, table->shift);

        for (; *slot; slot++)
            steps++;
        *slot = (uint32_t)i + 1;
    }
    return steps;
}

/* Probing never wraps round: it runs on past the hashed slots, to an empty one at the end. */
static struct word_table build_table(struct arena *arena, const struct tenon_string *words, size_t count)
{
    struct word_table table = {.words = words, .word_count = count, .shift = 63};
    size_t hashed = 2, fewest = SIZE_MAX;

    for (; hashed < 4 * count; hashed *= 2)
        table.shift--;
    table.slot_count = hashed + count;

    uint32_t *slots = NEW_ARRAY(arena, uint32_t, table.slot_count);

    for (uint32_t multiplier = 1; multiplier < 2 * MULTIPLIERS_TRIED && fewest; multiplier += 2) {
        size_t steps = place_words(&table, multiplier, slots);

        table.multiplier = steps < fewest ? multiplier : table.multiplier;
        fewest = steps < fewest ? steps : fewest;
    }
    place_words(&table, table.multiplier, slots);
    while (table.slot_count > hashed && !slots[table.slot_count - 2])
        table.slot_count--;
    table.slots = slots;
    return table;
}

typedef LIST(struct tenon_string) word_list;

static word_list words_of(struct arena *arena, const struct type *type)
{
    word_list words = {0};

    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->values->children.count; i++)
        LIST_PUSH(arena, words, type->values->children.items[i].value->text);
    for (size_t i = 0; i < type->object.members.count; i++)
        LIST_PUSH(arena, words, type->object.members.items[i].key);
    for (size_t i = 0; i < type->choice.tags.count; i++)
        LIST_PUSH(arena, words, type->choice.tags.items[i].value);
    return words;
}

static bool are_plain_words(word_list words)
{
    for (size_t i = 0; i < words.count; i++)
        if (!is_plain_word(words.items[i]))
            return false;
    return words.count <= MOST_WORDS;
}

static unsigned by_first_byte(unsigned json_types)
{
    return json_types & TENON_JSON_NUMBER ? json_types | TENON_JSON_NUMBER : json_types;
}

bool is_picked_by_json_type(const struct type *type, const struct member *branch)
{
    unsigned own = by_first_byte(branch->type->json_types);

    for (size_t i = 0; i < type->choice.branches.count; i++)
        if (&type->choice.branches.items[i] != branch &&
            type->choice.branches.items[i].type->json_types & own)
            return false;
    return own && !is_picked_by_tag(type, branch);
}

bool is_picked_by_tag(const struct type *type, const struct member *branch)
{
    for (size_t i = 0; i < type->choice.tags.count; i++)
        if (&type->choice.branches.items[type->choice.tags.items[i].branch] == branch)
            return true;
    return false;
}

/* A record, whose other keys are left to the engine, or a map of one class. */
static bool can_cover_object(const struct object_facet *object)
{
    if (object->names || object->classes.count > 1 ||
        (object->classes.count && object->classes.items[0].pattern))
        return false;
    if (object->members.count == 0)
        return object->entry_value != NULL;
    return object->count.min == 0 && object->count.max >= object->members.count;
}

static bool can_cover_tuple(const struct array_facet *array)
{
    for (size_t i = 0; i < array->prefix.count; i++) {
        const struct member *item = &array->prefix.items[i];

        if (!item->required || item->by_pointer || item->type->kind == TYPE_NULLABLE)
            return false;
    }
    return !array->items && !array->unique && array->prefix.count &&
           array->count.min <= array->prefix.count && array->count.max >= array->prefix.count;
}

static bool can_compare(const struct type *type)
{
    return type->kind == TYPE_STRING || type->kind == TYPE_ENUM || type->kind == TYPE_INTEGER ||
           type->kind == TYPE_BOOLEAN;
}

static bool can_cover(const struct type *type)
{
    if (type->assertions.count || type->is_empty || (type->values && type->kind != TYPE_ENUM))
        return false;
    switch (type->kind) {
    case TYPE_BOOLEAN:
    case TYPE_STRING:
    case TYPE_NULLABLE:
        return true;
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return !(type->constraints & (TENON_HAS(MULTIPLE_OF) | TENON_HAS(EACH))) &&
               type->json_types & TENON_JSON_INTEGER;
    case TYPE_ENUM:
        return !is_limited(type->string.length) && !type->string.patterns.count &&
               !type->string.formats.count;
    case TYPE_OBJECT:
        return can_cover_object(&type->object);
    case TYPE_ARRAY:
        return !type->array.unique || can_compare(type->array.items);
    case TYPE_TUPLE:
        return can_cover_tuple(&type->array);
    case TYPE_UNION:
        return type->choice.branches.count <= MOST_READS && is_plain_word(type->choice.discriminator);
    default:
        return false;
    }
}

/* The types that the lane's function for this one reads. */
static type_list contents_of(struct arena *arena, const struct type *type)
{
    const member_list *fields = type->kind == TYPE_TUPLE ? &type->array.prefix : &type->object.members;
    type_list contents = {0};

    for (size_t i = 0; i < fields->count; i++)
        LIST_PUSH(arena, contents, member_value_type(&fields->items[i]));
    for (size_t i = 0; i < type->choice.branches.count; i++) {
        const struct member *branch = &type->choice.branches.items[i];

        if (is_picked_by_tag(type, branch) || is_picked_by_json_type(type, branch))
            LIST_PUSH(arena, contents, branch->type);
    }
    if (type->kind == TYPE_ARRAY)
        LIST_PUSH(arena, contents, type->array.items);
    if (type->kind == TYPE_OBJECT && fields->count == 0)
        LIST_PUSH(arena, contents, type->object.entry_value);
    return contents;
}

static bool needs_table(const struct type *type, size_t word_count)
{
    return word_count > (type->kind == TYPE_OBJECT ? MOST_COMPARED_KEYS : type->kind == TYPE_ENUM ? 1 : 0);
}

static void choose_covered(const struct model *model, struct lane_step *steps)
{
    bool *is_reached = NEW_ARRAY(model->arena, bool, model->types.count);
    type_list reached = {0};
    size_t reads = 0;

    for (size_t i = 0; i < model->entries.count; i++)
        LIST_PUSH(model->arena, reached, model->entries.items[i]->root);
    for (size_t i = 0; i < reached.count; i++) {
        const struct type *type = reached.items[i];

        if (is_reached[type->index] || !can_cover(type))
            continue;
        is_reached[type->index] = true;

        type_list contents = contents_of(model->arena, type);
        word_list words = words_of(model->arena, type);

        if (reads + contents.count > MOST_READS || !are_plain_words(words) ||
            (type->kind == TYPE_UNION && !contents.count))
            continue;
        reads += contents.count;
        steps[type->index].is_covered = true;
        steps[type->index].makes_calls = reads > MOST_INLINE_READS || contents.count > MOST_INLINE_MEMBERS;
        if (needs_table(type, words.count))
            steps[type->index].table = build_table(model->arena, words.items, words.count);
        for (size_t j = 0; j < contents.count; j++)
            LIST_PUSH(model->arena, reached, contents.items[j]);
    }
}

/* A union may give a value to the engine, whose trials and objects take memory. */
static bool takes_no_memory(const struct lane_step *steps, const struct type *type)
{
    const member_list *fields = type->kind == TYPE_TUPLE ? &type->array.prefix : &type->object.members;

    if (!steps[type->index].is_covered)
        return false;
    if (type->kind == TYPE_NULLABLE)
        return steps[type->inner->index].takes_no_memory;
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i].by_pointer ||
            !steps[member_value_type(&fields->items[i])->index].takes_no_memory)
            return false;
    return type->kind < TYPE_OBJECT || fields->count;
}

const struct lane_step *plan_lane(const struct model *model)
{
    struct lane_step *steps = NEW_ARRAY(model->arena, struct lane_step, model->types.count);

    choose_covered(model, steps);
    for (size_t i = 0; i < model->types.count; i++)
        steps[i].takes_no_memory = takes_no_memory(steps, model->types.items[i]);
    return steps;
}

#include "emit/lane/plan.h"

#include <string.h>

#include "support/table.h"

/*
 * The budget of a module. Compiling takes time for each value that the lane reads, and some twenty times as
 * much where it is read inline in each layout. So the types nearest an entry get that, the next get calls,
 * and the rest are left to the engine.
 */
enum {
    MOST_READS = 600,
    MOST_FUNCTIONS = 64, /* in a module of many entries, whose types tend to be many and small */
    MOST_INLINE_READS = 64,
    MOST_INLINE_MEMBERS = 24
};

/* Past this, looking a key or a tag up beats comparing it with each. */
#define MOST_COMPARED_WORDS 8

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

/* What the lane's steps check in a type of that kind. A type with any other constraint is the engine's. */
static tenon_constraint_set handled_constraints(enum type_kind kind)
{
    switch (kind) {
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return TENON_HAS_BOUNDS;
    case TYPE_STRING:
        return TENON_HAS_LENGTHS | TENON_HAS(PATTERN) | TENON_HAS(FORMAT);
    case TYPE_ENUM:
        return TENON_HAS_VALUES;
    case TYPE_OBJECT:
        return TENON_HAS_PROPERTY_COUNTS;
    case TYPE_ARRAY:
        return TENON_HAS_ITEM_COUNTS | TENON_HAS(UNIQUE_ITEMS);
    case TYPE_TUPLE:
        return TENON_HAS_ITEM_COUNTS;
    default:
        return 0;
    }
}

/* A record, whose other keys are left to the engine, or a map. */
static bool can_cover_object(const struct object_facet *object)
{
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
    return !array->items && array->prefix.count && array->count.min <= array->prefix.count &&
           array->count.max >= array->prefix.count;
}

static bool can_compare(const struct type *type)
{
    return type->kind == TYPE_STRING || type->kind == TYPE_ENUM || type->kind == TYPE_INTEGER ||
           type->kind == TYPE_BOOLEAN;
}

static bool can_cover(const struct type *type)
{
    if (type->is_empty || type->constraints & ~handled_constraints(type->kind))
        return false;
    switch (type->kind) {
    case TYPE_BOOLEAN:
    case TYPE_STRING:
    case TYPE_ENUM:
    case TYPE_NULLABLE:
        return true;
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return type->json_types & TENON_JSON_INTEGER;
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
    if (type->kind == TYPE_NULLABLE)
        LIST_PUSH(arena, contents, type->inner);
    if (type->kind == TYPE_ARRAY)
        LIST_PUSH(arena, contents, type->array.items);
    if (type->kind == TYPE_OBJECT && fields->count == 0)
        LIST_PUSH(arena, contents, type->object.entry_value);
    return contents;
}

struct planner {
    struct arena *arena;
    struct lane_step *steps;
    size_t functions_left;
    size_t reads, inline_reads; /* so far */
    struct table names;
};

static void plan_table(struct arena *arena, const struct type *type, word_list words, struct lane_step *step)
{
    if (words.count <= (type->kind == TYPE_ENUM ? 1 : MOST_COMPARED_WORDS))
        return;
    if (type->kind != TYPE_ENUM || !hash_short_words(arena, words, &step->table))
        step->table = hash_words(arena, words);
}

/* Lists that differ only in their bounds share a struct. */
static const char *unique_name(struct planner *planner, const char *c_name)
{
    const char *name = c_name;

    for (size_t ordinal = 2; !table_add(planner->arena, &planner->names, name, strlen(name)); ordinal++)
        name = arena_printf(planner->arena, "%s_%zu", c_name, ordinal);
    return name;
}

static bool cover(struct planner *planner, const struct type *type, size_t reads)
{
    struct lane_step *step = &planner->steps[type->index];
    word_list words = words_of(planner->arena, type);
    bool needs_function = type->kind >= TYPE_OBJECT;

    if (planner->reads + reads > MOST_READS || (needs_function && !planner->functions_left) ||
        !are_plain_words(words) || (type->kind == TYPE_UNION && !reads))
        return false;
    step->is_covered = true;
    step->name = type->c_name ? unique_name(planner, type->c_name) : NULL;
    step->is_inline = reads <= MOST_INLINE_MEMBERS && planner->inline_reads + reads <= MOST_INLINE_READS;
    planner->functions_left -= needs_function;
    planner->reads += reads;
    planner->inline_reads += step->is_inline ? reads : 0;
    plan_table(planner->arena, type, words, step);
    return true;
}

/* An object reads what it holds in two places: in order and in any order, or as entries and as pairs. */
static bool can_merge(const struct lane_step *steps, const struct type *holder, const struct type *held)
{
    return steps[holder->index].is_inline && holder->kind != TYPE_OBJECT && held->use_count == 1 &&
           !held->is_recursive;
}

/* Breadth first, so that the budget goes to what lies nearest the root. */
static void cover_from(struct planner *planner, struct type *root, bool *is_reached)
{
    struct lane_step *steps = planner->steps;
    type_list reached = {0};

    LIST_PUSH(planner->arena, reached, root);
    for (size_t i = 0; i < reached.count; i++) {
        const struct type *type = served_by(reached.items[i]);

        if (is_reached[type->index] || !can_cover(type))
            continue;
        is_reached[type->index] = true;

        type_list contents = contents_of(planner->arena, type);

        if (!cover(planner, type, contents.count))
            continue;
        for (size_t j = 0; j < contents.count; j++) {
            struct type *content = served_by(contents.items[j]);

            steps[content->index].is_merged = can_merge(steps, type, content);
            LIST_PUSH(planner->arena, reached, content);
        }
    }
}

/* The entries take from the budget in their order. */
static void choose_covered(const struct model *model, struct lane_step *steps)
{
    struct planner planner = {.arena = model->arena,
                              .steps = steps,
                              .functions_left = model->entries.count > 1 ? MOST_FUNCTIONS : SIZE_MAX};
    bool *is_reached = NEW_ARRAY(model->arena, bool, model->types.count);

    for (size_t i = 0; i < model->entries.count; i++)
        if (model->entries.items[i]->root->kind >= TYPE_OBJECT)
            cover_from(&planner, model->entries.items[i]->root, is_reached);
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
    /* A delegate comes before the types that it serves. */
    for (size_t i = 0; i < model->types.count; i++) {
        const struct type *type = model->types.items[i];

        if (type->delegate) {
            steps[type->delegate->index].is_shared = true;
            steps[i] = steps[type->delegate->index];
        } else {
            steps[i].takes_no_memory = takes_no_memory(steps, type);
        }
    }
    return steps;
}

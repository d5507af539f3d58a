/*
 * Two bounds are worked out, each a line over the payload's size. By the text, every item, entry and pointer
 * is charged to bytes that nothing else is charged to. By the schema, what maxItems and maxProperties bound
 * is counted in full, and only the rest is charged.
 */
#include "model/memory_needs.h"

#include "model/rereading.h"
#include "tenon/gen/normal.h"

enum {
    BARE_KEY = sizeof "\"\":" - 1,
    /* For each byte: the keys of an object whose keys must differ, or the copy of raw JSON. */
    KEYS_PER_BYTE = 4,
    /* For each byte, as in "1,", and for each item: the normal forms that uniqueItems compares. */
    UNIQUE_PER_BYTE = 12,
    UNIQUE_PER_ITEM = 32
};

/* NAME_MEMORY_MAX must be the size of an array on any target. */
#define LARGEST_STATIC_BUFFER INT32_MAX

struct type_needs {
    uint64_t own_bytes; /* the least text of a value, without that of its items, entries and pointers */
    uint64_t counted;   /* what a value stores beyond itself, as far as the schema bounds that */
    bool is_endless;    /* it can store more than that */
    uint64_t open;      /* the largest item, entry or pointer's target that a value can be in the middle of */
};

struct measurer {
    const struct entry *entry;
    struct type_needs *types;
    const bool *is_repeated; /* by index: a payload can hold any number of its values */
    const struct type *type; /* being measured */

    uint64_t stored_per_byte, uncounted_per_byte;
    uint64_t keys_per_byte;
    /* Normal forms, of which one set lives at a time. */
    struct tenon_memory_line compared_by_text, compared_by_schema;
};

static uint64_t aligned(uint64_t size)
{
    return (size + TENON_ALIGNMENT - 1) / TENON_ALIGNMENT * TENON_ALIGNMENT;
}

static const bool *find_repeated_types(struct arena *arena, const struct entry *entry)
{
    const type_list *types = &entry->reached;
    bool *is_repeated = NEW_ARRAY(arena, bool, entry->model->types.count);
    type_list reached = {0};

    for (size_t i = 0; i < types->count; i++) {
        struct type *type = types->items[i];

        if (type->is_recursive)
            LIST_PUSH(arena, reached, type);
        if (type->array.items && type->array.count.max == UNBOUNDED)
            LIST_PUSH(arena, reached, type->array.items);
        if (type->object.entry_value && type->object.count.max == UNBOUNDED)
            LIST_PUSH(arena, reached, type->object.entry_value);
    }
    while (reached.count) {
        const struct type *type = reached.items[--reached.count];

        if (!is_repeated[type->index])
            list_children(arena, type, &reached);
        is_repeated[type->index] = true;
    }
    return is_repeated;
}

/* A type that comes later lies on a cycle, or below one. */
static struct type_needs needs_of(const struct measurer *m, const struct type *type)
{
    struct type_needs needs = m->types[type->index];

    needs.is_endless |= type->index >= m->type->index;
    return needs;
}

/* Adds up to count values that are kept apart, each in that much memory, and that take these bytes besides
 * their own. */
static void add_kept(struct measurer *m, struct type_needs *needs, const struct type *kept, uint64_t memory,
                     uint64_t bytes, uint64_t count)
{
    struct type_needs inner = needs_of(m, kept);
    uint64_t per_byte = (memory + bytes + inner.own_bytes - 1) / (bytes + inner.own_bytes);

    raise_to(&m->stored_per_byte, per_byte);
    raise_to(&needs->open, memory);
    needs->is_endless |= count == UNBOUNDED || (count && inner.is_endless);
    if (count == UNBOUNDED || m->is_repeated[m->type->index])
        raise_to(&m->uncounted_per_byte, per_byte);
    else
        needs->counted = sum(needs->counted, product(count, sum(memory, inner.counted)));
}

/* The bytes are those of its key or its comma. */
static void add_field(struct measurer *m, struct type_needs *needs, const struct member *field,
                      uint64_t bytes)
{
    const struct type *value = member_value_type(field);
    struct type_needs inner = needs_of(m, value);

    if (field->by_pointer) {
        add_kept(m, needs, value, aligned(value->size), bytes, 1);
        return;
    }
    needs->counted = sum(needs->counted, inner.counted);
    needs->is_endless |= inner.is_endless;
    if (field->required && field->key.data)
        needs->own_bytes +=
            bytes + smaller(inner.own_bytes, value == field->type ? UNBOUNDED : strlen("null"));
}

/* Entries wait on the scratch, and are then copied. The closing brace stands for the last one's comma. */
static void add_object(struct measurer *m, struct type_needs *needs, const struct object_facet *object)
{
    needs->own_bytes += !object->entry_value;
    for (size_t i = 0; i < object->members.count; i++)
        add_field(m, needs, &object->members.items[i], BARE_KEY + object->members.items[i].key.size);
    if (object->entry_value) {
        add_kept(m, needs, object->entry_value, 2 * aligned(object->entry_size), BARE_KEY + 1,
                 object->count.max);
        m->keys_per_byte = KEYS_PER_BYTE;
    }
}

/* Strings that must differ are sorted in a second copy. */
static void add_array(struct measurer *m, struct type_needs *needs, const struct array_facet *array)
{
    for (size_t i = 0; i < array->prefix.count; i++)
        add_field(m, needs, &array->prefix.items[i], 1);
    if (array->items)
        add_kept(m, needs, array->items,
                 aligned(array->items->size) * (array->unique && array->items->kind == TYPE_STRING ? 2 : 1),
                 1, array->count.max);
}

static void add_branches(const struct measurer *m, struct type_needs *needs, const member_list *branches)
{
    needs->own_bytes = m->type->json_types & TENON_JSON_NULL ? strlen("null") : UINT32_MAX;
    for (size_t i = 0; i < branches->count; i++) {
        struct type_needs branch = needs_of(m, branches->items[i].type);

        needs->own_bytes = smaller(needs->own_bytes, branch.own_bytes);
        needs->is_endless |= branch.is_endless;
        raise_to(&needs->counted, branch.counted);
    }
}

static uint64_t shortest_scalar(const struct type *type)
{
    uint64_t shortest = UINT32_MAX;

    if (type->kind != TYPE_ENUM)
        return type->kind == TYPE_STRING ? strlen("\"\"") : type->kind == TYPE_BOOLEAN ? strlen("true") : 1;
    for (size_t i = 0; i < type->values->children.count; i++)
        shortest = smaller(shortest, strlen("\"\"") + type->values->children.items[i].value->text.size);
    return shortest;
}

static struct type_needs measure_stored(struct measurer *m, const struct type *type)
{
    struct type_needs needs = {.own_bytes = shortest_scalar(type)};

    m->type = type;
    if (type->kind == TYPE_OBJECT)
        add_object(m, &needs, &type->object);
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE)
        add_array(m, &needs, &type->array);
    if (type->choice.branches.count)
        add_branches(m, &needs, &type->choice.branches);
    if (type->kind == TYPE_RAW) {
        needs.counted = TENON_ALIGNMENT;
        needs.is_endless = !type->values;
        m->keys_per_byte = KEYS_PER_BYTE;
    }
    return needs;
}

static uint64_t normal_per_byte(const struct type *type)
{
    return type && !(type->json_types & (TENON_JSON_ARRAY | TENON_JSON_OBJECT)) ? 1 : TENON_NORMAL_PER_BYTE;
}

static void measure_compared(struct measurer *m, const struct type *type)
{
    const struct tenon_allowed *allowed = descriptor_of(m->entry->model, type)->allowed;
    const struct array_facet *array = &type->array;

    if (array->unique) {
        raise_to(&m->compared_by_text.per_byte, UNIQUE_PER_BYTE);
        raise_to(&m->compared_by_schema.per_byte, normal_per_byte(array->prefix.count ? NULL : array->items));
        raise_to(&m->compared_by_schema.fixed, product(array->count.max, UNIQUE_PER_ITEM));
    }
    if (allowed && allowed->other_count) {
        raise_to(&m->compared_by_text.per_byte, normal_per_byte(type));
        raise_to(&m->compared_by_schema.per_byte, normal_per_byte(type));
    }
}

/* Rules run once comparing is over, so the two share their memory. */
static void measure_joined(struct measurer *m, const struct rule_set *rules)
{
    if (!rules || !rules->most_joined)
        return;
    raise_to(&m->compared_by_text.per_byte, TENON_JOIN_BYTES_PER_VALUE / 2);
    raise_to(&m->compared_by_text.per_byte, product(rules->most_defaulted, TENON_JOIN_BYTES_PER_VALUE / 2));
    raise_to(&m->compared_by_schema.fixed, product(rules->most_joined, TENON_JOIN_BYTES_PER_VALUE));
}

static void measure_types(struct measurer *m, const type_list *types)
{
    /* The first round finds each type's own bytes, which the lists on a cycle need before its turn. */
    for (int round = 0; round < 2; round++) {
        m->stored_per_byte = m->uncounted_per_byte = 0;
        for (size_t i = 0; i < types->count; i++)
            if (types->items[i]->kind != TYPE_CHECK)
                m->types[types->items[i]->index] = measure_stored(m, types->items[i]);
    }
    for (size_t i = 0; i < types->count; i++)
        measure_compared(m, types->items[i]);
    measure_joined(m, m->entry->rules);
}

/* The scratch of one value: a bit for each member, twice in a dialect, and the checks behind unevaluated
 * keywords. */
static uint64_t scratch_of(const struct type *type, size_t type_count)
{
    size_t members = type->object.members.count;
    bool lists_checks =
        type->constraints & (TENON_HAS(UNEVALUATED_ITEMS) | TENON_HAS(UNEVALUATED_PROPERTIES));

    return (members > 64 ? 2 * aligned(members / 8 + 1) : 0) +
           (lists_checks ? TENON_ALIGNMENT * (uint64_t)type_count : 0);
}

/* What the values that are still being read can hold, when just an opening bracket has paid for each. */
static uint64_t measure_open(const struct measurer *m, uint64_t per_byte, bool skips_counted)
{
    const type_list *types = &m->entry->reached;
    uint64_t levels = (uint64_t)m->entry->definition->max_depth + 1, once = 0, each_level = 0;

    for (size_t i = 0; i < types->count; i++) {
        const struct type *type = types->items[i];
        const struct type_needs *needs = &m->types[type->index];
        uint64_t open = skips_counted && !needs->is_endless && !m->is_repeated[type->index] ? 0 : needs->open;
        uint64_t unpaid = open - smaller(open, per_byte), scratch = scratch_of(type, types->count);

        if (type->is_recursive)
            raise_to(&each_level, unpaid);
        once = sum(once, type->is_recursive ? product(levels, scratch) : sum(unpaid, scratch));
    }
    return sum(once, product(levels, each_level));
}

static struct tenon_memory_line add_lines(struct tenon_memory_line a, struct tenon_memory_line b)
{
    return (struct tenon_memory_line){sum(a.fixed, b.fixed), sum(a.per_byte, b.per_byte)};
}

/* 0 if a static buffer cannot hold what the largest payload needs. */
static uint64_t most_needed(const struct entry *entry, struct tenon_memory_needs needs)
{
    uint64_t limit = entry->definition->max_output_bytes;
    struct tenon_definition parser = {.max_output_bytes = (size_t)limit, .memory = needs};
    size_t bound = limit <= LARGEST_STATIC_BUFFER ? tenon_memory_bound(&parser, SIZE_MAX) : SIZE_MAX;

    return bound <= LARGEST_STATIC_BUFFER ? bound - TENON_MEMORY_FOR(limit, 0) : 0;
}

struct tenon_memory_needs measure_memory_needs(const struct entry *entry,
                                               const struct tenon_definition *parser)
{
    struct arena scratch = arena_beside(entry->arena);
    struct measurer m = {.entry = entry,
                         .types = NEW_ARRAY(&scratch, struct type_needs, entry->model->types.count),
                         .is_repeated = find_repeated_types(&scratch, entry)};

    measure_types(&m, &entry->reached);

    const struct type_needs *root = &m.types[entry->root->index];
    bool counts_compared = m.compared_by_schema.fixed != UNBOUNDED;
    /* An answer in a dialect may be rewritten into a text of its own size. */
    struct tenon_memory_line always = {2 * TENON_NORMAL_FIXED + TENON_JOIN_BYTES_PER_VALUE,
                                       m.keys_per_byte + (parser->reshaper != NULL)};
    struct tenon_memory_line by_text = {measure_open(&m, m.stored_per_byte, false), m.stored_per_byte};
    struct tenon_memory_line by_schema = {sum(root->counted, measure_open(&m, m.uncounted_per_byte, true)),
                                          m.uncounted_per_byte};
    struct tenon_memory_needs needs = {
        .by_text = add_lines(always, add_lines(by_text, m.compared_by_text)),
        .by_schema = add_lines(
            always, add_lines(by_schema, counts_compared ? m.compared_by_schema : m.compared_by_text)),
        .work_per_byte = parser->second_attempt ? most_work_per_byte(entry) : 0,
    };

    needs.most = root->is_endless || !counts_compared ? 0 : most_needed(entry, needs);
    arena_free(&scratch);
    return needs;
}

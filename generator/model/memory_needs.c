/*
 * Two bounds are worked out. One follows the payload's size: every item, entry and pointer is charged to
 * bytes of text that nothing else is charged to. The other follows the schema's maxItems and maxProperties.
 */
#include "model/memory_needs.h"

#include "tenon/gen/normal.h"

enum {
    STRING_SIZE = 16,
    VIOLATION_SIZE = 64,
    HOOK_CODE_SIZE = 64,
    KEY_STEP_SIZE = 1 + 2 * (TENON_MAX_KEY_BYTES + 1),
    INDEX_STEP_SIZE = 1 + 20,
    SHORTEST_ENTRY = sizeof "\"\":," - 1,
    /* For each byte: the keys of an object whose keys must differ, or the copy of raw JSON. */
    KEYS_PER_BYTE = 4,
    /* For each byte: the compact text and the memo of a second attempt. */
    SECOND_ATTEMPT_PER_BYTE = 2,
    /* For each byte, as in "1,", and for each item: the normal forms that uniqueItems compares. */
    UNIQUE_PER_BYTE = 12,
    UNIQUE_PER_ITEM = 32
};

/* NAME_MEMORY_MAX must be the size of an array on any target. */
#define LARGEST_STATIC_BUFFER INT32_MAX

struct type_needs {
    uint64_t own_bytes; /* the least text of a value, without that of its items, entries and pointers */
    uint64_t most;      /* that one value stores beyond itself; UNBOUNDED if the schema sets no bound */
    uint64_t path;      /* the longest pointer into a value */
};

/* What grows with the payload in one bound, and in the other. */
struct rate {
    uint64_t per_byte;
    uint64_t bounded_per_byte, bounded_fixed;
};

struct measurer {
    const struct entry *entry;
    struct type_needs *types;
    const struct type *type; /* being measured */
    uint64_t open;           /* what one of its values holds while the next level is read */

    uint64_t stored_per_byte;
    uint64_t keys_per_byte;
    struct rate comparing; /* normal forms, of which one set lives at a time */
};

static uint64_t sum(uint64_t a, uint64_t b)
{
    return a > UNBOUNDED - b ? UNBOUNDED : a + b;
}

static uint64_t product(uint64_t a, uint64_t b)
{
    return b && a > UNBOUNDED / b ? UNBOUNDED : a * b;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void raise_to(uint64_t *value, uint64_t least)
{
    *value = *value > least ? *value : least;
}

static uint64_t aligned(uint64_t size)
{
    return (size + TENON_ALIGNMENT - 1) / TENON_ALIGNMENT * TENON_ALIGNMENT;
}

/* A type that comes later lies on a cycle, or below one. */
static struct type_needs needs_of(const struct measurer *m, const struct type *type)
{
    if (!type || (type->kind == TYPE_CHECK && type->array.items == type && type->array.implicit_items))
        return (struct type_needs){0, 0, 0};
    if (type->index < m->type->index)
        return m->types[type->index];
    return (struct type_needs){m->types[type->index].own_bytes, UNBOUNDED, UNBOUNDED};
}

static void charge(struct measurer *m, uint64_t memory, uint64_t bytes)
{
    if (m->type->kind == TYPE_CHECK)
        return;
    raise_to(&m->stored_per_byte, (memory + bytes - 1) / bytes);
    raise_to(&m->open, memory);
}

static void add_field(struct measurer *m, struct type_needs *needs, const struct member *field, bool has_key)
{
    const struct type *value = field->type ? member_value_type(field) : NULL;
    struct type_needs inner = needs_of(m, value);
    uint64_t bytes = has_key ? SHORTEST_ENTRY + field->key.size : 1;

    raise_to(&needs->path, sum(has_key ? 1 + 2 * field->key.size : INDEX_STEP_SIZE, inner.path));
    needs->most = sum(needs->most, inner.most);
    if (value && field->by_pointer) {
        charge(m, aligned(value->size), bytes + inner.own_bytes);
        needs->most = sum(needs->most, aligned(value->size));
    } else if (field->required && has_key) {
        needs->own_bytes += bytes + (value == field->type ? inner.own_bytes : smaller(inner.own_bytes, 4));
    }
}

/* Items and entries wait on the scratch, and are then copied to their list. */
static void add_list(struct measurer *m, struct type_needs *needs, const struct type *item, uint64_t size,
                     uint64_t bytes, uint64_t count)
{
    struct type_needs inner = needs_of(m, item);

    charge(m, 2 * aligned(size), bytes + inner.own_bytes);
    needs->most = sum(needs->most, product(count, sum(2 * aligned(size), inner.most)));
}

static void add_object(struct measurer *m, struct type_needs *needs, const struct object_facet *object)
{
    raise_to(&needs->path, KEY_STEP_SIZE);
    for (size_t i = 0; i < object->members.count; i++)
        add_field(m, needs, &object->members.items[i], true);
    for (size_t i = 0; i < object->classes.count; i++)
        raise_to(&needs->path, sum(KEY_STEP_SIZE, needs_of(m, object->classes.items[i].type).path));
    if (object->entry_value)
        add_list(m, needs, object->entry_value, object->entry_size, SHORTEST_ENTRY, object->count.max);
    if (object->classes.count && m->type->kind != TYPE_CHECK)
        m->keys_per_byte = KEYS_PER_BYTE;
    /* A bit for each member, once for the engine and once for undoing a dialect's shapes. */
    m->open += STRING_SIZE + (object->members.count > 64 ? 2 * aligned(object->members.count / 8 + 1) : 0);
}

static uint64_t normal_per_byte(const struct type *type)
{
    return type && !(type->json_types & (TENON_JSON_ARRAY | TENON_JSON_OBJECT)) ? 1 : TENON_NORMAL_PER_BYTE;
}

static void add_array(struct measurer *m, struct type_needs *needs, const struct array_facet *array)
{
    raise_to(&needs->path, sum(INDEX_STEP_SIZE, needs_of(m, array->items).path));
    for (size_t i = 0; i < array->prefix.count; i++)
        add_field(m, needs, &array->prefix.items[i], false);
    if (array->items)
        add_list(m, needs, array->items, array->items->size, 1, array->count.max);
    if (array->unique) {
        raise_to(&m->comparing.per_byte, UNIQUE_PER_BYTE);
        raise_to(&m->comparing.bounded_per_byte, normal_per_byte(array->prefix.count ? NULL : array->items));
        raise_to(&m->comparing.bounded_fixed, product(array->count.max, UNIQUE_PER_ITEM));
    }
}

static void add_branches(const struct measurer *m, struct type_needs *needs, const member_list *branches)
{
    needs->own_bytes = m->type->kind == TYPE_NULLABLE ? sizeof "null" - 1 : UINT32_MAX;
    for (size_t i = 0; i < branches->count; i++) {
        struct type_needs branch = needs_of(m, branches->items[i].type);

        needs->own_bytes = smaller(needs->own_bytes, branch.own_bytes);
        raise_to(&needs->most, branch.most);
        raise_to(&needs->path, branch.path);
    }
}

/* Returns the scratch that lists the checks which apply to one value, for its unevaluated keywords. */
static uint64_t add_assertions(const struct measurer *m, struct type_needs *needs)
{
    uint64_t listed = 0;

    for (size_t i = 0; i < m->type->assertions.count; i++) {
        const struct assertion *assertion = &m->type->assertions.items[i];
        bool descends = assertion->kind == TENON_ASSERT_UNEVALUATED_PROPERTIES ||
                        assertion->kind == TENON_ASSERT_UNEVALUATED_ITEMS;

        for (size_t j = 0; j < assertion->operands.count; j++)
            raise_to(&needs->path,
                     sum(descends ? KEY_STEP_SIZE : 0, needs_of(m, assertion->operands.items[j]).path));
        if (descends)
            listed = TENON_ALIGNMENT * (uint64_t)m->entry->model->types.count;
    }
    return listed;
}

static struct type_needs measure_type(struct measurer *m, const struct type *type)
{
    const struct tenon_type *descriptor = descriptor_of(m->entry->model, type);
    struct type_needs needs = {type->kind == TYPE_STRING || type->kind == TYPE_ENUM ? 2 : 1, 0, 0};

    m->type = type;
    m->open = 0;
    if (descriptor->object)
        add_object(m, &needs, &type->object);
    if (descriptor->array)
        add_array(m, &needs, &type->array);
    if (descriptor->choice)
        add_branches(m, &needs, &type->choice.branches);
    if (type->kind == TYPE_RAW) {
        needs.most = type->values ? TENON_ALIGNMENT : UNBOUNDED;
        needs.path = UNBOUNDED;
        m->keys_per_byte = KEYS_PER_BYTE;
    }
    if (descriptor->allowed && descriptor->allowed->other_count) {
        raise_to(&m->comparing.per_byte, normal_per_byte(type));
        raise_to(&m->comparing.bounded_per_byte, normal_per_byte(type));
    }
    return needs;
}

/* Returns what the values that are still being read can hold, before their text has paid for it. */
static uint64_t measure_types(struct measurer *m)
{
    uint64_t levels = (uint64_t)m->entry->definition->max_depth + 1, once = 0, each_level = STRING_SIZE,
             lists = 0;

    /* The first round finds each type's own bytes, which the lists on a cycle need before its turn. */
    for (size_t i = 0; i < m->entry->model->types.count; i++)
        m->types[i] = measure_type(m, m->entry->model->types.items[i]);
    m->stored_per_byte = 0;
    for (size_t i = 0; i < m->entry->model->types.count; i++) {
        const struct type *type = m->entry->model->types.items[i];

        m->types[i] = measure_type(m, type);
        lists = sum(lists, product(add_assertions(m, &m->types[i]), type->is_recursive ? levels : 1));
        if (type->is_recursive)
            raise_to(&each_level, m->open);
        else
            once = sum(once, m->open);
    }
    return sum(sum(once, lists), product(levels, each_level));
}

/* A full set of semantic violations may give way to one of structure, and that to a fault of syntax. */
static uint64_t violations_size(uint64_t longest_path)
{
    uint64_t texts =
        aligned(smaller(longest_path, TENON_MAX_PATH_BYTES) + 1) + aligned(TENON_MAX_MESSAGE_BYTES + 1);

    return (2 * TENON_MAX_VIOLATIONS + 1) * texts +
           (uint64_t)(TENON_MAX_VIOLATIONS + 1) * (VIOLATION_SIZE + HOOK_CODE_SIZE);
}

/* Only then can the work run out, and a second attempt follow. */
static bool reads_values_again(const struct entry *entry)
{
    for (size_t i = 0; i < entry->model->types.count; i++) {
        const struct type *type = entry->model->types.items[i];
        const struct object_facet *object = &type->object;

        if (type->kind == TYPE_UNION || (type->kind == TYPE_NULLABLE && type->values) ||
            type->assertions.count || type->array.unique || object->names ||
            (object->classes.count && object->classes.items[0].pattern))
            return true;
    }
    return false;
}

struct tenon_memory_needs measure_memory_needs(const struct entry *entry)
{
    struct measurer m = {entry, NEW_ARRAY(entry->arena, struct type_needs, entry->model->types.count),
                         .open = 0};
    uint64_t open = measure_types(&m), limit = entry->definition->max_output_bytes;
    const struct type_needs *root = &m.types[entry->root->index];
    uint64_t joined = entry->rules ? entry->rules->most_joined : 0;
    uint64_t fixed = sum(open, violations_size(root->path) + 2 * (uint64_t)TENON_NORMAL_FIXED +
                                   TENON_JOIN_BYTES_PER_VALUE);
    /* The one byte is the canonical text of an answer in a dialect. Rules run once comparing is over. */
    uint64_t always = 1 + m.keys_per_byte, passing = m.comparing.per_byte;

    if (reads_values_again(entry)) {
        fixed = sum(fixed, TENON_MEMO_FIXED + 2 * TENON_ALIGNMENT);
        always += SECOND_ATTEMPT_PER_BYTE;
    }
    if (joined) {
        raise_to(&passing, TENON_JOIN_BYTES_PER_VALUE / 2);
        raise_to(&passing, product(entry->rules->most_defaulted, TENON_JOIN_BYTES_PER_VALUE / 2));
    }

    struct tenon_memory_needs needs = {fixed, sum(always + m.stored_per_byte, passing), 0};
    uint64_t most =
        sum(sum(root->most, m.comparing.bounded_fixed), product(joined, TENON_JOIN_BYTES_PER_VALUE));

    if (most == UNBOUNDED || limit > LARGEST_STATIC_BUFFER)
        return needs;
    most =
        smaller(sum(most, (always + m.comparing.bounded_per_byte) * limit), product(needs.per_byte, limit));
    most = sum(most, fixed);
    needs.most = sum(TENON_MEMORY_FOR(limit, 0), most) <= LARGEST_STATIC_BUFFER ? most : 0;
    return needs;
}

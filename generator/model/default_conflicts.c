/*
 * A check reads the payload's text, in which an absent member has no value, while the struct holds that
 * member's default. Where the default could change what the check finds, the struct would break a schema that
 * the text met.
 */
#include "model/stages.h"

#include "json/sort.h"

/* The changes in a check's finding that would turn the whole verdict from yes to no. */
enum {
    HARM_IF_FAILS = 1,
    HARM_IF_PASSES = 2,
    HARM_EITHER_WAY = HARM_IF_FAILS | HARM_IF_PASSES
};

/* How far a tag is looked for through allOf. */
enum {
    TAG_SEARCH_DEPTH = 3
};

/* A check that reads a value which is stored as that type. */
struct reading {
    const struct type *check, *stored;
    size_t harm;
};

struct conflict_search {
    const struct entry *entry;
    bool *holds_default; /* for each type, at any depth */
    LIST(struct reading) readings;
    struct table seen, conflicts;
};

static size_t reversed(size_t harm)
{
    return harm == HARM_EITHER_WAY ? harm : harm ^ HARM_EITHER_WAY;
}

static void add_reading(struct conflict_search *search, const struct type *check, const struct type *stored,
                        size_t harm)
{
    struct reading reading = {check, stored, harm};

    if (check && stored && harm && search->holds_default[stored->index] &&
        table_add(search->entry->arena, &search->seen, &reading, sizeof reading))
        LIST_PUSH(search->entry->arena, search->readings, reading);
}

static bool accepts(const struct entry *entry, const struct type *type, const struct node *json)
{
    struct arena scratch = {0};
    struct tenon_parser parser;
    void *value;
    enum tenon_status status = parse_as(&scratch, entry, type, node_compact(&scratch, json), &parser, &value);

    arena_free(&scratch);
    return status == TENON_ACCEPTED;
}

static const struct member *member_named(const struct entry *entry, const struct type *type,
                                         struct tenon_string key)
{
    const struct tenon_object_rules *rules = descriptor_of(entry->model, type)->object;
    uint32_t count = rules ? rules->member_count : 0;
    uint32_t index =
        count ? tenon_search_strings(rules->members, rules->member_order, count, sizeof *rules->members, key)
              : 0;

    return index < count ? &type->object.members.items[index] : NULL;
}

/* Whether a constant or a missing member makes the check fail for every such object, with or without
 * defaults. */
static bool never_passes(const struct entry *entry, const struct type *check, const struct type *stored,
                         unsigned depth)
{
    for (size_t i = 0; i < check->object.members.count; i++) {
        const struct member *asked = &check->object.members.items[i],
                            *held = member_named(entry, stored, asked->key);

        if (!held && asked->required && !stored->object.classes.count)
            return true;
        if (held && asked->type && (asked->required || held->required) && held->type->values &&
            held->type->values->children.count == 1 &&
            !accepts(entry, asked->type, held->type->values->children.items[0].value))
            return true;
    }
    for (size_t i = 0; depth && i < check->assertions.count; i++)
        if (check->assertions.items[i].kind == TENON_ASSERT_ALL_OF &&
            never_passes(entry, check->assertions.items[i].operands.items[0], stored, depth - 1))
            return true;
    return false;
}

static void read_member(struct conflict_search *search, struct reading reading, const struct member *held,
                        const struct type *asked, bool is_required)
{
    const struct node *json = held->required ? NULL : held->annotations.fallback;
    size_t change = is_required ? HARM_IF_PASSES : HARM_IF_FAILS;

    add_reading(search, asked, held->type, reading.harm);
    if (json && json->kind != NODE_NULL && (reading.harm & change) &&
        accepts(search->entry, asked, json) == is_required)
        table_put(search->entry->arena, &search->conflicts, &held, sizeof held, reading.check);
}

/* A check that only asks whether a member is there, or counts members, holds for the has_ flags. */
static bool reads_value(const struct member *asked)
{
    return asked && asked->type && asked->type->json_types;
}

static void read_object(struct conflict_search *search, struct reading reading)
{
    const struct object_facet *asked = &reading.check->object, *held = &reading.stored->object;

    for (size_t i = 0; i < held->members.count; i++) {
        const struct member *member = &held->members.items[i];
        const struct member *same = member_named(search->entry, reading.check, member->key);
        bool is_declared = same && same->type;

        if (reads_value(same))
            read_member(search, reading, member, same->type, same->required);
        for (size_t j = 0; j < asked->classes.count; j++) {
            const struct key_class *class = &asked->classes.items[j];

            if (class->pattern ? pattern_matches(class->pattern, member->key)
                               : !is_declared && !class->implicit) {
                is_declared = true;
                read_member(search, reading, member, class->type, false);
            }
        }
    }
    for (size_t i = 0; held->entry_value && i < asked->members.count; i++)
        if (!member_named(search->entry, reading.stored, asked->members.items[i].key))
            add_reading(search, asked->members.items[i].type, held->entry_value, reading.harm);
    for (size_t i = 0; i < asked->classes.count; i++)
        if (!asked->classes.items[i].implicit)
            add_reading(search, asked->classes.items[i].type, held->entry_value, reading.harm);
}

static const struct type *item_at(const struct array_facet *array, size_t index)
{
    return index < array->prefix.count ? array->prefix.items[index].type
           : array->implicit_items     ? NULL
                                       : array->items;
}

static void read_array(struct conflict_search *search, struct reading reading)
{
    const struct array_facet *asked = &reading.check->array, *held = &reading.stored->array;

    for (size_t i = 0; i <= asked->prefix.count || i <= held->prefix.count; i++)
        add_reading(search, item_at(asked, i), item_at(held, i), reading.harm);
}

static void read_contains(struct conflict_search *search, const struct assertion *contains,
                          const struct array_facet *held, size_t harm)
{
    harm = (contains->count.min ? harm : 0) | (contains->count.max != UNBOUNDED ? reversed(harm) : 0);
    for (size_t i = 0; i <= held->prefix.count; i++)
        add_reading(search, contains->operands.items[0], item_at(held, i), harm);
}

/* False for the check that stands in for a missing then or else. */
static bool constrains(const struct type *check)
{
    return check->array.items != check || !check->array.implicit_items;
}

static size_t harm_of_operand(struct reading reading, const struct assertion *assertion, size_t index)
{
    /* A union's branch was merged from the alternative that it passes, so its defaults have met that one. */
    bool is_own_branch = reading.check->kind == TYPE_UNION;

    switch (assertion->kind) {
    case TENON_ASSERT_ONE_OF:
        return is_own_branch ? HARM_IF_PASSES : HARM_EITHER_WAY;
    case TENON_ASSERT_NOT:
        return reversed(reading.harm);
    case TENON_ASSERT_IF:
        if (index > 0)
            return reading.harm;
        return (constrains(assertion->operands.items[1]) ? reversed(reading.harm) : 0) |
               (constrains(assertion->operands.items[2]) ? reading.harm : 0);
    case TENON_ASSERT_ALL_OF:
    case TENON_ASSERT_ANY_OF:
    case TENON_ASSERT_DEPENDENT:
        return reading.harm;
    default:
        return 0;
    }
}

static void read_assertions(struct conflict_search *search, struct reading reading)
{
    for (size_t i = 0; i < reading.check->assertions.count; i++) {
        const struct assertion *assertion = &reading.check->assertions.items[i];

        if (assertion->kind == TENON_ASSERT_CONTAINS)
            read_contains(search, assertion, &reading.stored->array, reading.harm);
        for (size_t j = 0; j < assertion->operands.count; j++)
            add_reading(search, assertion->operands.items[j], reading.stored,
                        harm_of_operand(reading, assertion, j));
    }
}

static void follow_reading(struct conflict_search *search, struct reading reading)
{
    const struct type *stored = reading.stored;

    for (size_t i = 0; i < stored->choice.branches.count; i++)
        add_reading(search, reading.check, stored->choice.branches.items[i].type, reading.harm);
    if (stored->choice.branches.count || !(reading.check->json_types & stored->json_types))
        return;
    if (stored->kind != TYPE_OBJECT)
        read_array(search, reading);
    else if (!never_passes(search->entry, reading.check, stored, TAG_SEARCH_DEPTH))
        read_object(search, reading);
    else
        return;
    read_assertions(search, reading);
}

static bool has_own_default(const struct type *type)
{
    for (size_t i = 0; type->kind == TYPE_OBJECT && i < type->object.members.count; i++)
        if (type->object.members.items[i].annotations.fallback)
            return true;
    return false;
}

/* Children come first, but for those on a cycle, which are taken to hold one. */
static bool *find_holders_of_defaults(const struct entry *entry)
{
    bool *holds = NEW_ARRAY(entry->arena, bool, entry->model->types.count);
    type_list children = {0};

    for (size_t i = 0; i < entry->model->types.count; i++) {
        const struct type *type = entry->model->types.items[i];

        children.count = 0;
        if (type->kind != TYPE_CHECK)
            list_children(entry->arena, type, &children);
        holds[i] = has_own_default(type);
        for (size_t j = 0; j < children.count; j++)
            holds[i] |= children.items[j]->kind != TYPE_CHECK &&
                        (children.items[j]->index >= i || holds[children.items[j]->index]);
    }
    return holds;
}

struct table find_default_conflicts(const struct entry *entry)
{
    struct conflict_search search = {.entry = entry, .holds_default = find_holders_of_defaults(entry)};

    for (size_t i = 0; i < entry->model->types.count; i++)
        read_assertions(&search, (struct reading){entry->model->types.items[i], entry->model->types.items[i],
                                                  HARM_IF_FAILS});
    for (size_t i = 0; i < search.readings.count; i++)
        follow_reading(&search, search.readings.items[i]);
    return search.conflicts;
}

#include "model/rules/path.h"

#include <string.h>

#include "load/pointer.h"
#include "support/spelling.h"
#include "support/table.h"

struct type_set {
    struct arena *arena;
    struct table seen;
    type_list list;
};

static bool is_new(struct type_set *set, const struct type *type)
{
    return table_add(set->arena, &set->seen, &type, sizeof type);
}

static void add_type(struct type_set *set, struct type *type)
{
    if (type && type->kind == TYPE_NULLABLE)
        type = type->inner;
    if (type && type->kind != TYPE_NULL && type->kind != TYPE_NEVER && is_new(set, type))
        LIST_PUSH(set->arena, set->list, type);
}

static void add_member_types(struct type_set *set, member_list members)
{
    for (size_t i = 0; i < members.count; i++)
        add_type(set, members.items[i].type);
}

type_list flatten_unions(struct arena *arena, type_list types)
{
    struct type_set set = {.arena = arena};
    type_list leaves = {0};

    for (size_t i = 0; i < types.count; i++)
        add_type(&set, types.items[i]);
    for (size_t i = 0; i < set.list.count; i++) {
        struct type *type = set.list.items[i];

        if (type->kind == TYPE_UNION)
            add_member_types(&set, type->choice.branches);
        else
            LIST_PUSH(arena, leaves, type);
    }
    return leaves;
}

/* Returns how many values one container can hold. */
static uint64_t add_every_child(struct type_set *set, const struct type *type)
{
    if (type->kind == TYPE_OBJECT) {
        add_member_types(set, type->object.members);
        add_type(set, type->object.entry_value);
        return type->object.entry_value ? type->object.count.max : type->object.members.count;
    }
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_TUPLE)
        return 0;
    add_member_types(set, type->array.prefix);
    add_type(set, type->array.items);
    return type->array.items ? type->array.count.max : type->array.prefix.count;
}

type_list held_types(struct arena *arena, type_list types)
{
    struct type_set set = {.arena = arena};

    for (size_t i = 0; i < types.count; i++)
        add_type(&set, types.items[i]);
    for (size_t i = 0; i < set.list.count; i++) {
        const struct type *held = set.list.items[i];

        if (held->kind == TYPE_UNION)
            add_member_types(&set, held->choice.branches);
        add_every_child(&set, held);
    }
    return set.list;
}

const struct type *find_incomparable(struct arena *arena, type_list types)
{
    type_list held = held_types(arena, types);

    for (size_t i = 0; i < held.count; i++)
        if (held.items[i]->kind == TYPE_RAW || held.items[i]->object.entry_value)
            return held.items[i];
    return NULL;
}

const char *describe_type(const struct type *type)
{
    static const char *const kinds[] = {
        [TYPE_BOOLEAN] = "a boolean", [TYPE_INTEGER] = "an integer", [TYPE_NUMBER] = "a number",
        [TYPE_STRING] = "a string",   [TYPE_ENUM] = "a string",      [TYPE_RAW] = "JSON of no declared shape",
        [TYPE_OBJECT] = "an object",  [TYPE_ARRAY] = "an array",     [TYPE_TUPLE] = "an array",
        [TYPE_UNION] = "a union",     [TYPE_CHECK] = NULL,
    };

    if (type->kind == TYPE_OBJECT && type->object.entry_value)
        return "an object with keys of the model's choice";
    return kinds[type->kind] ? kinds[type->kind] : "null";
}

static struct type *child_named(const struct type *type, const char *step, struct suggestion *suggestion)
{
    size_t index = tenon_step_index(step);

    if (type->kind == TYPE_OBJECT) {
        for (size_t i = 0; i < type->object.members.count; i++) {
            const struct member *member = &type->object.members.items[i];

            if (string_is(member->key, step))
                return member->type;
            consider_spelling(suggestion, member->key.data);
        }
        /* Under --open a misspelt member would otherwise pass for an undeclared one. */
        if (type->object.classes.count == 1 && type->object.classes.items[0].implicit)
            return NULL;
        return type->object.entry_value;
    }
    if ((type->kind != TYPE_ARRAY && type->kind != TYPE_TUPLE) || index == SIZE_MAX ||
        index >= type->array.count.max)
        return NULL;
    return index < type->array.prefix.count ? type->array.prefix.items[index].type : type->array.items;
}

static void report_dead_end(struct diagnostics *diagnostics, const struct node *path, const char *step,
                            type_list from, const struct suggestion *suggestion)
{
    const struct type *type = from.count ? from.items[0] : NULL;
    bool is_list = type && (type->kind == TYPE_ARRAY || type->kind == TYPE_TUPLE);

    report_error(diagnostics, path->at, "rule-path", "'%s' leads nowhere: %s has no value at '%s'%s",
                 path->text.data, type ? describe_type(type) : "null", step,
                 is_list ? "; write '*' for every item" : did_you_mean(diagnostics->arena, suggestion));
    if (!*step)
        report_note(diagnostics, path->at, "a path has no final '/', and the whole value is \"\"");
    else if (type)
        report_note(diagnostics, type->origin->at, "the path has come as far as this schema");
}

static size_t widest_container_in(const struct node *json)
{
    size_t widest = json->kind == NODE_ARRAY || json->kind == NODE_OBJECT ? json->children.count : 0;

    for (size_t i = 0, count = widest; i < count; i++) {
        size_t inner = widest_container_in(json->children.items[i].value);

        widest = inner > widest ? inner : widest;
    }
    return widest;
}

/* A default is paid for by no text, so the bound on memory needs to know how many values it can give. */
static void count_defaulted(type_list from, const char *step, struct selection *selection)
{
    bool every = strcmp(step, "*") == 0;
    uint64_t fan_out = 1 + (every ? selection->widest_default : 0), added = 0;

    for (size_t i = 0; i < from.count; i++) {
        for (size_t j = 0; j < from.items[i]->object.members.count; j++) {
            const struct member *member = &from.items[i]->object.members.items[j];

            if (member->fallback && (every || string_is(member->key, step))) {
                size_t widest = widest_container_in(member->annotations.fallback);

                selection->widest_default =
                    widest > selection->widest_default ? widest : selection->widest_default;
                fan_out += every;
                added++;
            }
        }
    }
    selection->most_defaulted = selection->most_defaulted > (UNBOUNDED - added) / fan_out
                                    ? UNBOUNDED
                                    : selection->most_defaulted * fan_out + added;
}

static bool follow_step(struct diagnostics *diagnostics, const struct node *path, const char *step,
                        struct selection *selection)
{
    type_list from = flatten_unions(diagnostics->arena, selection->types);
    struct type_set next = {.arena = diagnostics->arena};
    struct suggestion suggestion = {.written = string_of(step)};
    uint64_t fan_out = 1;

    for (size_t i = 0; i < from.count; i++) {
        if (strcmp(step, "*") == 0) {
            uint64_t count = add_every_child(&next, from.items[i]);

            fan_out = count > fan_out ? count : fan_out;
        } else {
            add_type(&next, child_named(from.items[i], step, &suggestion));
        }
    }
    if (next.list.count == 0)
        report_dead_end(diagnostics, path, step, from, &suggestion);
    count_defaulted(from, step, selection);
    selection->types = next.list;
    selection->most = selection->most > UNBOUNDED / fan_out ? UNBOUNDED : selection->most * fan_out;
    return next.list.count > 0;
}

static bool follow_steps(struct diagnostics *diagnostics, type_list from, const struct node *path,
                         struct selection *selection)
{
    struct type_set start = {.arena = diagnostics->arena};

    for (size_t i = 0; i < from.count; i++)
        add_type(&start, from.items[i]);
    selection->types = start.list;
    selection->most = 1;
    for (size_t i = 0; i < selection->step_count; i++)
        if (!follow_step(diagnostics, path, selection->steps[i], selection))
            return false;
    if (selection->types.count == 0)
        report_error(diagnostics, path->at, "rule-path", "the schema allows no value for this rule to judge");
    return selection->types.count > 0;
}

static bool is_text(const struct node *node)
{
    return node->kind == NODE_STRING && strlen(node->text.data) == node->text.size;
}

/* False if the text is no JSON Pointer. */
static bool read_steps(struct arena *arena, struct tenon_string pointer, struct selection *selection)
{
    step_list decoded = {0};
    const char **steps;

    if (!split_pointer(arena, pointer, &decoded))
        return false;
    steps = NEW_ARRAY(arena, const char *, decoded.count + 1);
    for (size_t i = 0; i < decoded.count; i++)
        steps[i] = arena_copy(arena, decoded.items[i].data, decoded.items[i].size);
    *selection = (struct selection){.steps = steps, .step_count = decoded.count};
    return true;
}

bool select_pointer(struct diagnostics *diagnostics, type_list from, const struct node *pointer,
                    struct selection *selection)
{
    if (is_text(pointer) && read_steps(diagnostics->arena, pointer->text, selection))
        return follow_steps(diagnostics, from, pointer, selection);
    report_error(diagnostics, pointer->at, "rule-path",
                 "expected a JSON Pointer into the payload, such as /claims/*/id; in a key, write '~' as ~0 "
                 "and '/' as ~1");
    return false;
}

bool select_member(struct diagnostics *diagnostics, type_list from, const struct node *name,
                   struct selection *selection)
{
    const char **steps = NEW_ARRAY(diagnostics->arena, const char *, 2);

    if (!is_text(name) || name->text.data[0] == '/')
        return select_pointer(diagnostics, from, name, selection);
    steps[0] = name->text.data;
    *selection = (struct selection){.steps = steps, .step_count = 1};
    return follow_steps(diagnostics, from, name, selection);
}

#include "tools/diff/declarations.h"

#include "load/pointer.h"
#include "names/names.h"
#include "names/spelling.h"

/* A type, and the first path to it. */
struct reached {
    const struct type *type;
    const char *path;
};

struct lister {
    struct arena *arena;
    LIST(struct reached) queue;
    bool *is_reached;
    struct table tags;
    declared_type_list types; /* the first holds what belongs to no type */
};

/* Returns its C type. */
static const char *reach(struct lister *lister, const struct type *type, const char *path)
{
    if (!lister->is_reached[type->index])
        LIST_PUSH(lister->arena, lister->queue, (struct reached){type, path});
    lister->is_reached[type->index] = true;
    return c_type_name(lister->arena, type);
}

static const char *quoted(struct arena *arena, const char *lead, struct tenon_string text)
{
    return arena_printf(arena, "%s %s", lead, node_compact(arena, node_string(arena, text)).data);
}

static void add_member(struct lister *lister, struct declared_type *to, const struct member *member,
                       const char *meaning, const char *path)
{
    struct arena *arena = lister->arena;
    const char *form = reach(lister, member_value_type(member), path);

    LIST_PUSH(arena, to->parts,
              (struct declaration){member->c_name, meaning,
                                   member->by_pointer ? arena_printf(arena, "const %s *", form) : form, path,
                                   true});
    if (member->c_flag)
        LIST_PUSH(arena, to->parts,
                  (struct declaration){member->c_flag,
                                       arena_printf(arena, "whether %s is %s", meaning,
                                                    member->required ? "not null" : "present"),
                                       "bool", path, true});
    if (member->c_null_flag)
        LIST_PUSH(arena, to->parts,
                  (struct declaration){member->c_null_flag,
                                       arena_printf(arena, "whether %s is null", meaning), "bool", path,
                                       true});
}

static void add_list(struct lister *lister, struct declared_type *to, const char *name, const char *meaning,
                     const struct type *item)
{
    const char *path = arena_printf(lister->arena, "%s/*", to->path);

    LIST_PUSH(lister->arena, to->parts,
              (struct declaration){name, meaning,
                                   arena_printf(lister->arena, "a list of %s", reach(lister, item, path)),
                                   path, true});
}

static void add_object(struct lister *lister, struct declared_type *to, const struct object_facet *object)
{
    struct arena *arena = lister->arena;

    for (size_t i = 0; i < object->members.count; i++) {
        const struct member *member = &object->members.items[i];

        add_member(lister, to, member, quoted(arena, "the key", member->key),
                   pointer_to_key(arena, to->path, member->key));
    }
    if (!object->entry_value)
        return;
    add_list(lister, to, object->c_entries, "the entries", object->entry_value);
    LIST_PUSH(arena, to->parts,
              (struct declaration){arena_printf(arena, "struct %s", object->c_entry), "an entry", "",
                                   to->path, false});
    if (object->members.count == 0)
        LIST_PUSH(arena, to->parts,
                  (struct declaration){"count", "the number of entries", "size_t", to->path, true});
}

static void add_array(struct lister *lister, struct declared_type *to, const struct type *type)
{
    for (size_t i = 0; i < type->array.prefix.count; i++)
        add_member(lister, to, &type->array.prefix.items[i], arena_printf(lister->arena, "item %zu", i),
                   arena_printf(lister->arena, "%s/%zu", to->path, i));
    if (type->array.items)
        add_list(lister, to, type->kind == TYPE_TUPLE ? "rest" : "items", "the items", type->array.items);
}

static void add_constant(struct arena *arena, struct declared_type *to, const char *name, const char *meaning,
                         size_t index)
{
    LIST_PUSH(arena, to->parts,
              (struct declaration){name, meaning, arena_printf(arena, "%zu", index + 1), to->path, false});
}

static void add_branches(struct lister *lister, struct declared_type *to, const member_list *branches)
{
    for (size_t i = 0; i < branches->count; i++) {
        const struct member *branch = &branches->items[i];
        const char *name = arena_printf(lister->arena, "as.%s", branch->c_name);

        LIST_PUSH(lister->arena, to->parts,
                  (struct declaration){name, name, reach(lister, branch->type, to->path), to->path, false});
        add_constant(lister->arena, to, branch->c_tag, name, i);
    }
}

/* A named number's meaning is its value, and a bound's value changes only with what is accepted. */
static void add_macros(struct lister *lister, struct declared_type *to, struct reached reached)
{
    struct arena *arena = lister->arena;

    for (size_t i = 0; i < reached.type->macros.count; i++) {
        const struct macro *macro = reached.type->macros.items[i];

        LIST_PUSH(arena, to->parts,
                  (struct declaration){macro->c_name, macro->meaning, "", reached.path, false});
    }
}

static void add_type(struct lister *lister, struct reached reached)
{
    const struct type *type = reached.type;
    struct declared_type declared = {c_type_name(lister->arena, type), reached.path, type->kind, {0}};

    add_macros(lister, type->c_name ? &declared : &lister->types.items[0], reached);
    add_object(lister, &declared, &type->object);
    add_array(lister, &declared, type);
    if (type->kind == TYPE_UNION)
        add_branches(lister, &declared, &type->choice.branches);
    if (type->kind == TYPE_NULLABLE)
        add_member(lister, &declared, &type->choice.branches.items[0], "the value", reached.path);
    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->values->children.count; i++)
        add_constant(lister->arena, &declared, type->c_constants[i],
                     quoted(lister->arena, "the value", type->values->children.items[i].value->text), i);
    if (type->c_name && table_add(lister->arena, &lister->tags, type->c_name, strlen(type->c_name)))
        LIST_PUSH(lister->arena, lister->types, declared);
}

/* What stands apart from the types: the prefix, the root's wrapper, a macro that only some schemas have, and
 * hooks. */
static struct declared_type declare_rest(struct lister *lister, const struct entry *entry)
{
    struct arena *arena = lister->arena;
    struct declared_type rest = {"", "", TYPE_NEVER, {0}};
    const char *root = reach(lister, entry->root, "");

    LIST_PUSH(arena, rest.parts, (struct declaration){entry->name, "the prefix", "", "", false});
    for (size_t i = 0; entry->c_tag && i < entry->model->tools.count; i++)
        if (entry->model->tools.items[i] == entry)
            add_constant(arena, &rest, entry->c_tag, "a call of the tool", i);
    if (entry->key)
        LIST_PUSH(arena, rest.parts, (struct declaration){"its value", "the payload", root, "", false});
    if (root_is_wrapped(entry))
        LIST_PUSH(arena, rest.parts, (struct declaration){"value", "the payload", root, "", false});
    if (entry->parser->memory.most)
        LIST_PUSH(arena, rest.parts,
                  (struct declaration){arena_printf(arena, "%s_MEMORY_MAX", upper_case(arena, entry->name)),
                                       "the most memory", "", "", false});
    for (size_t i = 0; entry->rules && i < entry->rules->hooks.count; i++) {
        const struct hook *hook = entry->rules->hooks.items[i];

        LIST_PUSH(arena, rest.parts,
                  (struct declaration){
                      hook->c_name, hook->c_name,
                      arena_printf(arena, "a hook on %s", c_type_name(arena, hook->uses.items[0].type)),
                      hook->path, false});
    }
    return rest;
}

declared_type_list list_declarations(const struct entry *entry)
{
    struct lister lister = {.arena = entry->arena,
                            .is_reached = NEW_ARRAY(entry->arena, bool, entry->model->types.count)};
    struct declared_type rest = declare_rest(&lister, entry);

    LIST_PUSH(lister.arena, lister.types, rest);
    for (size_t i = 0; i < lister.queue.count; i++)
        add_type(&lister, lister.queue.items[i]);
    return lister.types;
}

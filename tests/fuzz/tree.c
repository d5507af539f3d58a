#include "tree.h"

#include <string.h>

#include "load/document/document.h"

enum {
    INFLATED_BYTES = 24000,
    MOST_VALUES = 4000 /* aliases can make a short text stand for many more */
};

struct variation {
    struct arena *arena;
    uint64_t *random;
    const struct node *root, *graft;
};

static bool is_within(const struct node *node, size_t *budget)
{
    for (size_t i = 0; i < node->children.count; i++)
        if (!(*budget)-- || !is_within(node->children.items[i].value, budget))
            return false;
    return true;
}

const struct node *tree_of(struct arena *arena, struct tenon_string text)
{
    struct diagnostics diagnostics = {.arena = arena};
    struct source *source = NEW(arena, struct source);
    size_t budget = MOST_VALUES;

    *source = (struct source){"tree", text};

    const struct node *root = parse_document(&diagnostics, source);

    return root && is_within(root, &budget) ? root : NULL;
}

/* Some value within the node, with its key if it has one. */
static struct node_child any_part(const struct variation *v, const struct node *node)
{
    struct node_child part = {.key = {"", 0}, .value = node};

    while (part.value->children.count && (part.value == node || !one_in(v->random, 3)))
        part = part.value->children.items[random_below(v->random, part.value->children.count)];
    part.key = part.key.data ? part.key : string_of("");
    return part;
}

static const struct node *any_value(const struct variation *v)
{
    static const char *const values[] = {"null",
                                         "true",
                                         "false",
                                         "0",
                                         "1",
                                         "-1",
                                         "2.5",
                                         "1e2",
                                         "1e400",
                                         "[]",
                                         "{}",
                                         "\"\"",
                                         "\"a\"",
                                         "\"\\u0000\"",
                                         "\"\\u001bé😀\"",
                                         "[[[[[[[[[]]]]]]]]]",
                                         "18446744073709551615",
                                         "{\"key\":\"a\",\"value\":null}",
                                         ("\"" MARKED_WORD "\""),
                                         ("{\"" MARKED_WORD "\":1}"),
                                         MARKED_NUMBER};

    if (v->graft && !one_in(v->random, 3))
        return v->graft;
    return one_in(v->random, 2) ? any_part(v, v->root).value
                                : tree_of(v->arena, string_of(PICK(v->random, values)));
}

static struct node_child new_child(const struct variation *v, const struct node *holder)
{
    if (v->graft)
        return v->graft->children.count ? v->graft->children.items[0] : any_part(v, v->root);
    if (holder->children.count && one_in(v->random, 2))
        return holder->children.items[random_below(v->random, holder->children.count)];
    return one_in(v->random, 4) ? (struct node_child){.key = string_of(MARKED_WORD), .value = any_value(v)}
                                : any_part(v, v->root);
}

static void add_children(const struct variation *v, struct node *holder)
{
    size_t count = holder->kind == NODE_ARRAY && one_in(v->random, 16) ? 40 : 1;

    for (; count > 0; count--) {
        struct node_child child = new_child(v, holder);

        child.key = child.key.data ? child.key : string_of("");
        LIST_PUSH(v->arena, holder->children, child);
    }
}

static const struct node *vary(const struct variation *v, const struct node *node)
{
    if (node->kind == NODE_NUMBER && one_in(v->random, 2))
        return node_count(v->arena, random_below(v->random, 8));
    if (node->kind == NODE_BOOLEAN && one_in(v->random, 2))
        return node_boolean(v->arena, !node->truth);
    if (node->kind < NODE_ARRAY || (node != v->root && one_in(v->random, 8)))
        return any_value(v);

    struct node *copy = arena_copy(v->arena, node, sizeof *node);
    size_t count = node->children.count, choice = count ? random_below(v->random, 10) : 0;
    struct node_child *items = arena_copy(v->arena, node->children.items, count * sizeof *items);
    struct node_child *chosen = &items[count ? random_below(v->random, count) : 0];

    copy->children.items = items;
    copy->children.capacity = count;
    if (choice < 2) {
        add_children(v, copy);
    } else if (choice == 2) {
        *chosen = items[--copy->children.count];
    } else if (choice == 3) {
        *chosen = items[0];
        items[0] = node->children.items[chosen - items];
    } else {
        chosen->value = vary(v, chosen->value);
    }
    return copy;
}

const struct node *vary_tree(struct arena *arena, uint64_t *random, const struct node *root,
                             const struct node *graft)
{
    return vary(&(struct variation){arena, random, root, graft}, root);
}

struct tenon_string vary_json(struct arena *arena, uint64_t *random, struct tenon_string json)
{
    const struct node *root = tree_of(arena, json);

    return root ? node_compact(arena, vary_tree(arena, random, root, NULL)) : json;
}

struct tenon_string inflate_json(struct arena *arena, uint64_t *random, struct tenon_string json)
{
    const struct node *root = tree_of(arena, json), *inner = root;
    struct node *holder = NULL;

    for (; inner && inner->children.count && (!holder || !one_in(random, 4));
         inner = inner->children.items[random_below(random, inner->children.count)].value)
        holder = (struct node *)inner;
    if (!holder)
        return json;
    for (size_t i = 0, count = INFLATED_BYTES / (node_compact(arena, inner).size + 1); i < count; i++) {
        if (holder->kind == NODE_ARRAY)
            node_push(arena, holder, inner);
        else if (i % 4 == 0)
            node_add(arena, holder, arena_printf(arena, "%zx", i / 4), inner);
    }
    return node_compact(arena, root);
}

static void add_yaml(struct text *yaml, struct table *anchors, const struct node *node, int indent)
{
    const char *anchor = table_get(anchors, &node, sizeof node);

    if (anchor || !node->children.count) {
        text_printf(yaml, " %s%s\n", anchor ? "*" : "",
                    anchor ? anchor : node_compact(yaml->arena, node).data);
        return;
    }

    char *name = arena_printf(yaml->arena, "a%zu", yaml->size);

    table_put(yaml->arena, anchors, arena_copy(yaml->arena, &node, sizeof node), sizeof node, name);
    text_printf(yaml, " &%s\n", name);
    for (size_t i = 0; i < node->children.count; i++) {
        text_printf(yaml, "%*s", indent, "");
        if (node->kind == NODE_OBJECT)
            text_add_json_string(yaml, node->children.items[i].key);
        text_add_char(yaml, node->kind == NODE_OBJECT ? ':' : '-');
        add_yaml(yaml, anchors, node->children.items[i].value, indent + 1);
    }
}

struct tenon_string tree_as_yaml(struct arena *arena, const struct node *root)
{
    struct text yaml = text_new(arena);

    text_add(&yaml, "---");
    add_yaml(&yaml, &(struct table){0}, root, 0);
    return text_string(&yaml);
}

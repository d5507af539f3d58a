#include "model/values.h"

#include "tenon/gen/normal.h"

struct tenon_string normal_form(struct arena *arena, const struct node *value)
{
    struct tenon_string json = node_compact(arena, value), normal;
    size_t size = tenon_aligned(tenon_normal_memory(json.size));
    struct arena scratch = {0};
    unsigned char *bytes = arena_alloc(size > 1024 ? &scratch : arena, size, 1);
    struct tenon_memory memory = {bytes, bytes + size};

    if (!tenon_normalize(&memory, json.data, json.size, &normal))
        exit_out_of_memory();
    normal.data = arena_copy(arena, normal.data, normal.size);
    arena_free(&scratch);
    return normal;
}

/* Strings are most values, and need no normal form. */
static struct tenon_string set_key(struct arena *arena, const struct node *value)
{
    if (value->kind != NODE_STRING)
        return normal_form(arena, value);

    struct text key = text_new(arena);

    text_add_char(&key, '"');
    text_append(&key, value->text.data, value->text.size);
    return text_string(&key);
}

bool is_in_set(struct arena *arena, const struct table *set, const struct node *value)
{
    struct tenon_string key = set_key(arena, value);

    return table_get(set, key.data, key.size) != NULL;
}

bool add_to_set(struct arena *arena, struct table *set, const struct node *value)
{
    struct tenon_string key = set_key(arena, value);

    return table_add(arena, set, key.data, key.size);
}

static const struct node *intersect(struct arena *arena, const struct node *values, const struct node *others)
{
    struct node *common = node_array(arena);
    struct table set = {0};

    for (size_t i = 0; i < others->children.count; i++)
        add_to_set(arena, &set, others->children.items[i].value);
    for (size_t i = 0; i < values->children.count; i++)
        if (is_in_set(arena, &set, values->children.items[i].value))
            node_push(arena, common, values->children.items[i].value);
    common->at = values->at;
    return common;
}

static const struct node *distinct(struct arena *arena, const struct node *values, unsigned json_types)
{
    struct node *kept = node_array(arena);
    struct table seen = {0};

    for (size_t i = 0; i < values->children.count; i++) {
        const struct node *value = values->children.items[i].value;

        if ((node_json_type(value) & json_types) && add_to_set(arena, &seen, value))
            node_push(arena, kept, value);
    }
    kept->at = values->at;
    return kept;
}

const struct node *common_values(struct arena *arena, const struct conjunction *conjunction,
                                 unsigned json_types)
{
    const struct node *common = NULL;

    for (size_t i = 0; i < conjunction->parts.count; i++) {
        const struct node *values = conjunction->parts.items[i].schema->values;

        if (values)
            common = common ? intersect(arena, common, values) : distinct(arena, values, json_types);
    }
    return common;
}

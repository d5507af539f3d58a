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

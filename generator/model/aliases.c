#include "model/aliases.h"

#include "support/table.h"
#include "tenon/gen/shape.h"

/* A byte for each byte of the key as JSON spells it, and a number if that is taken. */
static struct tenon_string free_alias(struct arena *arena, struct table *taken, struct tenon_string quoted)
{
    struct text alias = text_new(arena);

    for (size_t i = 1; i + 1 < quoted.size; i++)
        text_append(&alias, tenon_is_tool_key(&quoted.data[i], 1) ? &quoted.data[i] : "_", 1);
    if (alias.size == 0)
        text_add_char(&alias, '_');

    size_t stem_size = alias.size;
    size_t *repeats = table_get(taken, alias.data, alias.size);

    while (repeats && table_get(taken, alias.data, alias.size)) {
        text_truncate(&alias, stem_size);
        text_printf(&alias, "_%zu", ++*repeats + 1);
    }
    table_put(arena, taken, alias.data, alias.size, NEW(arena, size_t));
    return text_string(&alias);
}

static void take_keys(struct arena *arena, struct table *taken, const member_list *members)
{
    for (size_t i = 0; i < members->count; i++)
        table_put(arena, taken, members->items[i].key.data, members->items[i].key.size, NEW(arena, size_t));
}

alias_list choose_aliases(struct arena *arena, const member_list *members)
{
    alias_list aliases = {0};
    struct table taken = {0};

    for (size_t i = 0; i < members->count; i++) {
        struct tenon_string key = members->items[i].key;

        if (tenon_is_tool_key(key.data, key.size))
            continue;
        if (taken.count == 0)
            take_keys(arena, &taken, members);

        struct tenon_string quoted = node_compact(arena, node_string(arena, key));
        struct tenon_string alias = free_alias(arena, &taken, quoted);

        if (tenon_is_tool_key(alias.data, alias.size))
            LIST_PUSH(arena, aliases, (struct tenon_key_alias){alias, quoted, (uint32_t)i});
    }
    return aliases;
}

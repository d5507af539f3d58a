#include "model/merge/outline.h"

static void spell_range(struct text *text, struct count_range range)
{
    text_printf(text, " %" PRIu64 "-%" PRIu64, range.min, range.max);
}

static void spell_bytes(struct text *text, struct tenon_string bytes)
{
    text_printf(text, " %zu:", bytes.size);
    text_append(text, bytes.data, bytes.size);
}

static void spell_bound(struct text *text, const struct bound *bound)
{
    text_printf(text, " %s%s", bound->exclusive ? ">" : "=", bound->text ? bound->text : "");
}

static void spell_contents(struct text *text, const struct type *type)
{
    for (size_t i = 0; i < type->object.members.count; i++) {
        text_printf(text, " member%d%d", type->object.members.items[i].required,
                    !type->object.members.items[i].type);
        spell_bytes(text, type->object.members.items[i].key);
    }
    for (size_t i = 0; i < type->object.classes.count; i++) {
        const struct key_class *class = &type->object.classes.items[i];

        text_printf(text, " class%d", class->implicit);
        if (class->pattern)
            spell_bytes(text, class->pattern->source);
    }
    for (size_t i = 0; i < type->assertions.count; i++) {
        const struct assertion *assertion = &type->assertions.items[i];

        text_printf(text, " assert%d/%zu", assertion->kind, assertion->operands.count);
        spell_bytes(text, assertion->key);
        spell_range(text, assertion->count);
    }
    text_printf(text, " %d %zu %d%d%d %zu", !type->object.names, type->array.prefix.count, !type->array.items,
                type->array.implicit_items, type->array.unique, type->choice.branches.count);
}

struct tenon_string outline_type(struct arena *arena, const struct type *type)
{
    struct text text = text_new(arena);

    text_printf(&text, "%d %u %s", type->kind, type->json_types,
                type->values ? node_compact(arena, type->values).data : "");
    spell_range(&text, type->string.length);
    spell_range(&text, type->object.count);
    spell_range(&text, type->array.count);
    spell_bound(&text, &type->number.minimum);
    spell_bound(&text, &type->number.maximum);
    for (size_t i = 0; i < type->string.patterns.count; i++)
        spell_bytes(&text, type->string.patterns.items[i]->source);
    for (size_t i = 0; i < type->string.formats.count; i++)
        text_printf(&text, " %s", type->string.formats.items[i]->name);
    for (size_t i = 0; i < type->number.predicates.count; i++)
        text_printf(&text, " /%s", type->number.predicates.items[i].argument);
    spell_contents(&text, type);
    return text_string(&text);
}

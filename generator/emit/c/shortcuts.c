#include "emit/c/shortcuts.h"

#include "model/shortcuts.h"

#define NAMED(shortcut) [TENON_SHORTCUT_##shortcut] = #shortcut

const char *shortcut_value(struct arena *arena, const struct tenon_type *descriptor)
{
    static const char *const names[] = {NAMED(TEXT),     NAMED(BOUNDED_TEXT), NAMED(UNSTORED_TEXT),
                                        NAMED(CONSTANT), NAMED(ENUM),         NAMED(INTEGER),
                                        NAMED(DOUBLE),   NAMED(BOOL),         NAMED(OBJECT),
                                        NAMED(ARRAY),    NAMED(UNION)};

    return descriptor->shortcut
               ? arena_printf(arena, "TENON_UNLESS_FOR_SIZE(TENON_SHORTCUT_%s)", names[descriptor->shortcut])
               : NULL;
}

static const char *words_value(struct constants *constants, const struct word_table *hashed)
{
    struct arena *arena = constants->w->text.arena;
    struct initialiser words = {.arena = arena}, slots = {.arena = arena};

    for (size_t i = 0; i < hashed->words.count; i++)
        add_item(&words,
                 arena_printf(arena, "TENON_WORD(%s)", c_string(constants->w, hashed->words.items[i])));
    for (size_t i = 0; i < hashed->slot_count; i++)
        add_item(&slots, c_unsigned(arena, hashed->slots[i]));

    const char *word_array = declare_array(constants, "struct tenon_word", "words", &words);
    const char *slot_array = declare_array(constants, "uint16_t", "slots", &slots);

    return arena_printf(arena, "{%s, %s, %" PRIu32 ", %" PRIu32 "}", word_array, slot_array,
                        hashed->multiplier, hashed->shift);
}

static void add_members(struct initialiser *fields, const char *name, uint64_t bits)
{
    add_field(fields, name, bits ? arena_printf(fields->arena, "0x%" PRIx64, bits) : NULL);
}

const char *declare_shortcut_table(struct constants *constants, const struct tenon_type *descriptor)
{
    const struct shortcut_table *table = shortcut_table_of(descriptor);
    struct initialiser fields = {.arena = constants->w->text.arena};

    if (!table)
        return NULL;
    add_field(&fields, "words", words_value(constants, &table->hashed));
    add_members(&fields, "required", table->runtime.required);
    add_members(&fields, "texts", table->runtime.texts);
    add_members(&fields, "filled", table->runtime.filled);
    if (descriptor->object)
        add_field(&fields, "keys",
                  arena_printf(fields.arena, "{0x%" PRIx64 ", 0x%" PRIx64 "}", table->runtime.keys.required,
                               table->runtime.keys.allowed));
    return arena_printf(fields.arena, "TENON_UNLESS_FOR_SIZE(%s)",
                        declare_constant(constants, "struct tenon_shortcut_table", "table", braced(&fields)));
}

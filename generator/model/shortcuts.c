#include "model/shortcuts.h"

#include "engine/engine.h"
#include "value/constraints.h"

/* A stored type has words of one kind. A check may have two, and its keys are then the more useful. */
static word_list words_to_look_up(struct arena *arena, const struct tenon_type *type)
{
    word_list words = {0};

    if (type->object) {
        for (uint32_t i = 0; i < type->object->member_count; i++)
            LIST_PUSH(arena, words, type->object->members[i].key);
    } else if (type->choice) {
        for (uint32_t i = 0; i < type->choice->tag_count; i++)
            LIST_PUSH(arena, words, type->choice->tags[i].value);
    } else if (type->allowed) {
        for (uint32_t i = 0; i < type->allowed->string_count; i++)
            LIST_PUSH(arena, words, type->allowed->strings[i]);
    }
    return words;
}

static struct tenon_words lay_out_words(struct arena *arena, const struct word_table *hashed)
{
    struct tenon_word *words = NEW_ARRAY(arena, struct tenon_word, hashed->words.count);
    uint16_t *slots = NEW_ARRAY(arena, uint16_t, hashed->slot_count);

    for (size_t i = 0; i < hashed->words.count; i++) {
        struct tenon_string word = hashed->words.items[i];
        char *text = NEW_ARRAY(arena, char, word.size + sizeof "\"" TENON_WORD_PADDING);

        memcpy(text, word.data, word.size);
        text[word.size] = '"';
        words[i] = (struct tenon_word){text, word.size + 1};
    }
    for (size_t i = 0; i < hashed->slot_count; i++)
        slots[i] = (uint16_t)hashed->slots[i];
    return (struct tenon_words){words, slots, hashed->multiplier, hashed->shift};
}

static uint64_t bit_of_member(size_t index)
{
    return index < 64 ? UINT64_C(1) << index : 0;
}

static void sort_members(const struct tenon_type *record, struct tenon_shortcut_table *table)
{
    for (uint32_t i = 0; i < record->object->member_count; i++) {
        const struct tenon_member *member = &record->object->members[i];

        if (!(member->flags & TENON_MEMBER_OPTIONAL))
            table->required |= bit_of_member(i);
        if (record->storage != TENON_STORE_OBJECT || !member->flags || member->flags & TENON_MEMBER_POINTER)
            continue;
        if (member->type->storage == TENON_STORE_STRING)
            table->texts |= bit_of_member(i);
        else if (member->type->storage > TENON_STORE_ENUM && member->type->storage != TENON_STORE_ARRAY)
            table->filled |= bit_of_member(i);
    }
}

static const struct tenon_shortcut_table *make_table(struct arena *arena, const struct tenon_type *type)
{
    word_list words = words_to_look_up(arena, type);

    if (!words.count || !are_plain_words(words) ||
        (type->choice && !is_plain_word(type->choice->discriminator)))
        return NULL;

    struct shortcut_table *table = NEW(arena, struct shortcut_table);

    table->hashed = hash_words(arena, words);
    table->runtime.words = lay_out_words(arena, &table->hashed);
    if (type->object) {
        sort_members(type, &table->runtime);
        table->runtime.keys = tenon_demands_of(type->object);
    }
    return &table->runtime;
}

/* Each shortcut names the constraints that it handles, so a new one is left to the general code. */
static enum tenon_shortcut shortcut_for_strings(const struct tenon_type *type)
{
    if (!type->allowed && tenon_has_only(type, TENON_HAS_LENGTHS))
        return type->constraints ? TENON_SHORTCUT_BOUNDED_TEXT : TENON_SHORTCUT_TEXT;
    if (!type->allowed || !type->table || type->object || !tenon_has_only(type, TENON_HAS_VALUES))
        return TENON_SHORTCUT_NONE;
    return type->allowed->string_count == 1 ? TENON_SHORTCUT_CONSTANT : TENON_SHORTCUT_ENUM;
}

static enum tenon_shortcut shortcut_for_check(const struct tenon_type *check)
{
    if (check->json_types & TENON_JSON_STRING)
        return check->object || check->array ? TENON_SHORTCUT_NONE : shortcut_for_strings(check);
    return check->json_types & TENON_JSON_BOOLEAN && !check->constraints ? TENON_SHORTCUT_BOOL
                                                                         : TENON_SHORTCUT_NONE;
}

static enum tenon_shortcut shortcut_for_union(const struct tenon_type *type)
{
    size_t string_count = 0;
    bool takes_any = false;

    if (type->constraints)
        return TENON_SHORTCUT_NONE;
    for (uint32_t i = 0; i < type->choice->branch_count; i++) {
        const struct tenon_type *branch = type->choice->branches[i].type;

        string_count += (branch->json_types & TENON_JSON_STRING) != 0;
        takes_any |= branch->storage == TENON_STORE_STRING && branch->json_types && !branch->constraints;
    }
    return takes_any && string_count == 1 && !type->table ? TENON_SHORTCUT_UNSTORED_TEXT
                                                          : TENON_SHORTCUT_UNION;
}

static enum tenon_shortcut choose_shortcut(const struct tenon_type *type)
{
    switch (type->storage) {
    case TENON_STORE_NOTHING:
        return shortcut_for_check(type);
    case TENON_STORE_STRING:
    case TENON_STORE_ENUM:
        return shortcut_for_strings(type);
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        return tenon_has_only(type, TENON_HAS_BOUNDS) ? TENON_SHORTCUT_INTEGER : TENON_SHORTCUT_NONE;
    case TENON_STORE_DOUBLE:
        return tenon_has_only(type, TENON_HAS_BOUNDS) && type->json_types == TENON_JSON_NUMBER
                   ? TENON_SHORTCUT_DOUBLE
                   : TENON_SHORTCUT_NONE;
    case TENON_STORE_BOOL:
        return type->constraints ? TENON_SHORTCUT_NONE : TENON_SHORTCUT_BOOL;
    case TENON_STORE_OBJECT:
        return type->constraints ? TENON_SHORTCUT_NONE : TENON_SHORTCUT_OBJECT;
    case TENON_STORE_ARRAY:
        return tenon_has_only(type, TENON_HAS_ITEM_COUNTS) ? TENON_SHORTCUT_ARRAY : TENON_SHORTCUT_NONE;
    case TENON_STORE_UNION:
        return shortcut_for_union(type);
    case TENON_STORE_RAW:
        return type->json_types & TENON_JSON_STRING && !type->constraints ? TENON_SHORTCUT_UNSTORED_TEXT
                                                                          : TENON_SHORTCUT_NONE;
    default:
        return TENON_SHORTCUT_NONE;
    }
}

void plan_shortcuts(struct arena *arena, struct tenon_type *descriptor)
{
    descriptor->table = make_table(arena, descriptor);
    descriptor->shortcut =
        (uint8_t)(descriptor->json_types ? choose_shortcut(descriptor) : TENON_SHORTCUT_NONE);
}

void note_fallback(const struct tenon_type *record, size_t member)
{
    if (record->table)
        ((struct tenon_shortcut_table *)record->table)->filled |= bit_of_member(member);
}

#include "model/words.h"

#include <string.h>

enum {
    MOST_WORDS = 1024,
    LONGEST_WORD = 64,
    MULTIPLIERS_TRIED = 64,
    MOST_SHORT_WORDS = 24,
    MOST_ROW_BITS = 6,
    PERFECT_MULTIPLIERS_TRIED = 512
};

bool needs_no_escape(struct tenon_string word)
{
    for (size_t i = 0; i < word.size; i++)
        if ((unsigned char)word.data[i] < ' ' || word.data[i] == '"' || word.data[i] == '\\')
            return false;
    return true;
}

bool is_plain_word(struct tenon_string word)
{
    return needs_no_escape(word) && word.size <= LONGEST_WORD;
}

/* As a text has it: with the quote that closes it, and padding. */
struct closed_word {
    char text[LONGEST_WORD + sizeof TENON_WORD_PADDING];
    size_t size;
};

static struct closed_word closed(struct tenon_string word)
{
    struct closed_word padded = {.size = word.size + 1};

    memcpy(padded.text, word.data, word.size);
    padded.text[word.size] = '"';
    return padded;
}

/* Returns how many steps the words lie past their own slots. */
static size_t place_words(const struct word_table *table, uint32_t multiplier, uint32_t *slots)
{
    size_t steps = 0;

    memset(slots, 0, table->slot_count * sizeof *slots);
    for (size_t i = 0; i < table->words.count; i++) {
        struct closed_word word = closed(table->words.items[i]);
        uint32_t *slot = slots + tenon_word_slot(word.text, word.size, multiplier, table->shift);

        for (; *slot; slot++)
            steps++;
        *slot = (uint32_t)i + 1;
    }
    return steps;
}

/* Probing never wraps round: it runs on past the hashed slots, to an empty one at the end. */
struct word_table hash_words(struct arena *arena, word_list words)
{
    struct word_table table = {.words = words, .shift = 63};
    size_t count = words.count, hashed = 2, fewest = SIZE_MAX;

    for (; hashed < 4 * count; hashed *= 2)
        table.shift--;
    table.slot_count = hashed + count;

    uint32_t *slots = NEW_ARRAY(arena, uint32_t, table.slot_count);

    for (uint32_t multiplier = 1; multiplier < 2 * MULTIPLIERS_TRIED && fewest; multiplier += 2) {
        size_t steps = place_words(&table, multiplier, slots);

        table.multiplier = steps < fewest ? multiplier : table.multiplier;
        fewest = steps < fewest ? steps : fewest;
    }
    place_words(&table, table.multiplier, slots);
    while (table.slot_count > hashed && !slots[table.slot_count - 2])
        table.slot_count--;
    table.slots = slots;
    return table;
}

word_list words_of(struct arena *arena, const struct type *type)
{
    word_list words = {0};

    for (size_t i = 0; type->kind == TYPE_ENUM && i < type->values->children.count; i++)
        LIST_PUSH(arena, words, type->values->children.items[i].value->text);
    for (size_t i = 0; i < type->object.members.count; i++)
        LIST_PUSH(arena, words, type->object.members.items[i].key);
    for (size_t i = 0; i < type->choice.tags.count; i++)
        LIST_PUSH(arena, words, type->choice.tags.items[i].value);
    return words;
}

bool are_plain_words(word_list words)
{
    for (size_t i = 0; i < words.count; i++)
        if (!is_plain_word(words.items[i]))
            return false;
    return words.count <= MOST_WORDS;
}

struct tenon_short_words short_words_of(const struct word_table *table)
{
    struct tenon_short_words sizes = {NULL, 8, 0, table->multiplier, table->shift};

    for (size_t i = 0; i < table->words.count; i++) {
        uint32_t size = (uint32_t)table->words.items[i].size + 1;

        sizes.hashed_size = size < sizes.hashed_size ? size : sizes.hashed_size;
        sizes.longest = size > sizes.longest ? size : sizes.longest;
    }
    return sizes;
}

/* False if two words fall in one row. */
static bool place_short_words(const struct word_table *table, uint32_t *rows)
{
    struct tenon_short_words hash = short_words_of(table);

    memset(rows, 0, table->slot_count * sizeof *rows);
    for (size_t i = 0; i < table->words.count; i++) {
        uint32_t *row = rows + tenon_short_word_row(closed(table->words.items[i]).text, &hash);

        if (*row)
            return false;
        *row = (uint32_t)i + 1;
    }
    return true;
}

bool hash_short_words(struct arena *arena, word_list words, struct word_table *table)
{
    uint32_t rows[1 << MOST_ROW_BITS];

    *table = (struct word_table){.words = words, .is_short = true};
    if (words.count > MOST_SHORT_WORDS || short_words_of(table).longest > TENON_LONGEST_SHORT_WORD + 1)
        return false;
    for (uint32_t bits = 1; bits <= MOST_ROW_BITS; bits++) {
        table->slot_count = (size_t)1 << bits;
        table->shift = 64 - bits;
        for (uint32_t tried = 0; words.count <= table->slot_count && tried < PERFECT_MULTIPLIERS_TRIED;
             tried++) {
            table->multiplier = 2 * tried + 1;
            if (place_short_words(table, rows)) {
                table->slots = arena_copy(arena, rows, table->slot_count * sizeof *rows);
                return true;
            }
        }
    }
    return false;
}

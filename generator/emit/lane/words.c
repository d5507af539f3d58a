#include "emit/lane/words.h"

static void emit_short_words(struct writer *w, const struct word_table *table, const char *name)
{
    struct tenon_short_words hash = short_words_of(table);

    open_block(w, "static const struct tenon_short_word lane_rows_%s[] =", name);
    for (const uint32_t *row = table->slots; row < table->slots + table->slot_count; row++)
        if (*row)
            write_line(w, "TENON_SHORT_WORD(%s, %" PRIu32 "),", c_string(w, table->words.items[*row - 1]),
                       *row);
        else
            write_line(w, "TENON_NO_WORD,");
    close_block(w, ";");
    open_block(w, "static const struct tenon_short_words lane_table_%s =", name);
    write_line(w, ".rows = lane_rows_%s,", name);
    write_line(w, ".hashed_size = %" PRIu32 ", .longest = %" PRIu32 ",", hash.hashed_size, hash.longest);
}

static void emit_any_words(struct writer *w, const struct word_table *table, const char *name)
{
    open_block(w, "static const struct tenon_word lane_words_%s[] =", name);
    for (size_t i = 0; i < table->words.count; i++)
        write_line(w, "TENON_WORD(%s),", c_string(w, table->words.items[i]));
    close_block(w, ";");
    open_block(w, "static const uint16_t lane_slots_%s[] =", name);
    write_numbers(w, table->slots, table->slot_count);
    close_block(w, ";");
    open_block(w, "static const struct tenon_words lane_table_%s =", name);
    write_line(w, ".words = lane_words_%s,\n.slots = lane_slots_%s,", name, name);
}

void emit_word_table(struct writer *w, const struct word_table *table, const char *name)
{
    (table->is_short ? emit_short_words : emit_any_words)(w, table, name);
    write_line(w, ".multiplier = %" PRIu32 ", .shift = %" PRIu32 ",", table->multiplier, table->shift);
    close_block(w, ";");
    write_blank_line(w);
}

#include "next.h"

#include "ahead.h"

#define BIT(byte) (UINT32_C(1) << (byte) % 32)
#define DIGIT_BITS (UINT32_C(0x3ff) << '0' % 32)

static void add_openers(struct byte_set *set, uint32_t types)
{
    set->words['0' / 32] |=
        (types & TENON_JSON_NUMBER ? DIGIT_BITS | BIT('-') : 0) | (types & TENON_JSON_STRING ? BIT('"') : 0);
    set->words['[' / 32] |= types & TENON_JSON_ARRAY ? BIT('[') : 0;
    set->words['a' / 32] |= (types & TENON_JSON_OBJECT ? BIT('{') : 0) |
                            (types & TENON_JSON_NULL ? BIT('n') : 0) |
                            (types & TENON_JSON_BOOLEAN ? BIT('t') | BIT('f') : 0);
}

static uint32_t types_of_child(const struct tenon_reading *holder, bool is_first_item)
{
    const struct tenon_holding *holding = &holder->as.holder;
    const struct tenon_array_rules *list = holder->type->array;

    if (is_first_item)
        return holder->type->storage == TENON_STORE_ARRAY && list->items ? list->items->json_types
                                                                         : TENON_JSON_ANY;
    return holding->child->json_types |
           (holding->member && holding->member->flags & TENON_MEMBER_NULLABLE ? TENON_JSON_NULL : 0);
}

static void add_separators(struct byte_set *set, const struct tenon_level *holder)
{
    if (holder->outer)
        add_bytes(set, holder->opener == '{' ? ",}" : ",]");
}

static void add_between_values(struct byte_set *set, const struct tenon_guide *guide)
{
    static const char *const marks[] = {[TENON_AT_VALUE] = "",
                                        [TENON_AT_FIRST_ITEM] = "]",
                                        [TENON_AT_KEY] = "\"",
                                        [TENON_AT_FIRST_KEY] = "\"}",
                                        [TENON_AT_COLON] = ":"};

    if (guide->mode == TENON_AT_COMMA)
        add_separators(set, guide->level);
    else
        add_bytes(set, marks[guide->mode]);
    for (uint64_t left = guide->mode <= TENON_AT_FIRST_ITEM ? guide->level->live : 0; left; left &= left - 1)
        add_openers(
            set, types_of_child(tenon_first_reading(guide->level, left), guide->mode == TENON_AT_FIRST_ITEM));
}

struct word_bytes {
    struct byte_set set;
    struct tenon_string part; /* of the character under way */
    bool is_simple;
};

static bool add_word_byte(void *context, struct word rest)
{
    struct word_bytes *w = context;
    unsigned char first = rest.text.size ? (unsigned char)*rest.text.data : 0;
    bool needs_escape = first < 0x7f && !is_plain(first);

    if (!w->part.size) {
        set_bit(w->set.words, !first ? '"' : needs_escape ? '\\' : first);
        if (first && !w->is_simple)
            set_bit(w->set.words, '\\');
    } else if (*w->part.data != '\\') {
        if (rest.text.size > w->part.size)
            set_bit(w->set.words, (unsigned char)rest.text.data[w->part.size]);
    } else if (tenon_escape_letter(first)) {
        set_bit(w->set.words, (unsigned char)tenon_escape_letter(first));
    }
    if (w->part.size && *w->part.data == '\\' && !(w->is_simple && tenon_escape_letter(first)))
        set_bit(w->set.words, 'u');
    return false;
}

static struct byte_set bytes_in_string(const struct cursor *cursor, enum guess guess)
{
    const struct tenon_guide *guide = &cursor->guide;
    struct word_bytes w = {.part = {guide->course->text + guide->character, guide->size - guide->character},
                           .is_simple = guess == GUESS_SIMPLE};

    if (w.part.size > 1 && *w.part.data == '\\')
        add_bytes(&w.set, "0123456789abcdefABCDEF\\u");
    else if (guess == GUESS_WORDS || !tenon_open_readings(cursor))
        tenon_any_word_ahead(cursor, add_word_byte, &w);
    else if (!w.part.size)
        memset(w.set.words + 1, 0xff, sizeof w.set.words - sizeof *w.set.words);
    else if (*w.part.data == '\\')
        add_bytes(&w.set, "\"\\/bfnrtu");
    else
        w.set.words[0x80 / 32] = w.set.words[0xa0 / 32] = UINT32_MAX;
    return w.set;
}

const char *tenon_rest_of_literal(const struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;
    const char *literal = level->opener == 't' ? "true" : level->opener == 'f' ? "false" : "null";

    return literal + (cursor->guide.size - level->start);
}

struct byte_set tenon_next_bytes(const struct cursor *cursor, enum guess guess)
{
    const struct tenon_guide *guide = &cursor->guide;
    struct byte_set set = {{0}};

    if (is_in_string(cursor))
        return bytes_in_string(cursor, guess);
    if (guide->mode == TENON_IN_LITERAL) {
        set_bit(set.words, (unsigned char)*tenon_rest_of_literal(cursor));
        return set;
    }
    if (guess != GUESS_SIMPLE)
        set.words[0] = BIT('\t') | BIT('\n') | BIT('\r'), set.words[1] = BIT(' ');
    if (!is_in_number(cursor)) {
        add_between_values(&set, guide);
        return set;
    }
    set.words['0' / 32] |= DIGIT_BITS;
    add_bytes(&set, guide->mode == TENON_AFTER_E ? "+-" : ".eE");
    add_separators(&set, guide->level->outer);
    return set;
}

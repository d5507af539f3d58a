#include "support/documents.h"

#include <string.h>

#include "support/random.h"
#include "tenon/gen/shape.h"

struct drawing {
    struct text json;
    uint64_t *random;
    unsigned shapes;
    const struct tenon_type *root;
    size_t spacing;     /* 0 is compact, 1 spaced, 2 indented and 3 wild */
    const char *indent; /* of one level */
    bool shuffles, errs;
    size_t depth;
};

#define PICK(d, array) (array)[random_below((d)->random, COUNT_OF(array))]

static bool one_in(struct drawing *d, size_t odds)
{
    return random_below(d->random, odds) == 0;
}

static bool slips(struct drawing *d)
{
    return d->errs && one_in(d, 24);
}

static void add_line(struct drawing *d, size_t levels)
{
    text_add_char(&d->json, '\n');
    while (levels--)
        text_add(&d->json, d->indent);
}

/* Now and then a regular layout has wild white space too. */
static void add_mark(struct drawing *d, char mark)
{
    static const char *const spaces[] = {"", "", " ", "  ", "\t", "\r\n", "\n   ", "\n\n"};
    size_t spacing = one_in(d, 64) ? 3 : d->spacing;

    if (spacing == 3)
        text_add(&d->json, PICK(d, spaces));
    if (spacing == 2 && strchr("]}", mark))
        add_line(d, d->depth - 1);
    text_add_char(&d->json, mark);
    if (spacing == 3)
        text_add(&d->json, PICK(d, spaces));
    else if (spacing == 2 && strchr("[{,", mark))
        add_line(d, d->depth);
    else if (spacing && strchr(",:", mark))
        text_add_char(&d->json, ' ');
}

static void add_word(struct drawing *d, struct tenon_string word)
{
    text_add_char(&d->json, '"');
    for (size_t i = 0; i < word.size; i++) {
        unsigned char byte = (unsigned char)word.data[i];

        if (byte < ' ' || byte == '"' || byte == '\\' || (byte < 0x80 && one_in(d, 1500)))
            text_printf(&d->json, "\\u%04x", byte);
        else
            text_add_char(&d->json, word.data[i]);
    }
    text_add(&d->json, slips(d) ? "x\"" : "\"");
}

static void draw_string(struct drawing *d, const struct tenon_string_rules *rules)
{
    static const char *const pieces[] = {
        "a", "b", "z", " ", "é", "🔥", "\\n", "\\\"", "\\\\", "\\u00e9", "\\ud83d\\udd25"};
    static const char *const wrong[] = {"\\u0000", "\\u001b", "\x7f", "\\ud800", "\\x", "\t", "\xc3"};
    size_t least = rules ? rules->min_length : 0,
           most = rules && rules->max_length < 200 ? rules->max_length : 200;
    size_t length = least + random_below(d->random, 1 + random_below(d->random, most - least + 1)) + slips(d);
    size_t variety = one_in(d, 2) || (rules && rules->pattern_count) ? 3 : COUNT_OF(pieces);

    text_add_char(&d->json, '"');
    if (rules && rules->format_count)
        text_printf(&d->json, "2024-02-%d", 29 + slips(d));
    else
        for (length -= length && slips(d); length > 0; length--)
            text_add(&d->json, pieces[random_below(d->random, variety)]);
    text_printf(&d->json, "%s\"", slips(d) ? PICK(d, wrong) : "");
}

static void draw_number(struct drawing *d, const struct tenon_type *type)
{
    static const char *const odd[] = {"-0",
                                      "1e2",
                                      "1.0",
                                      "01",
                                      "1.",
                                      "-",
                                      "256",
                                      "-129",
                                      "1e400",
                                      "0.0",
                                      "1.5",
                                      "-1.25",
                                      "12345678",
                                      "9223372036854775808",
                                      "1.00000000000000000001"};
    const struct tenon_number_rules *rules = type->number;
    uint64_t bits = random_next(d->random) >> random_below(d->random, 64);

    if (slips(d) || !rules) {
        text_add(&d->json, PICK(d, odd));
    } else if (type->storage == TENON_STORE_DOUBLE) {
        double lowest = rules->lowest < -1e6 ? -1e6 : rules->lowest,
               highest = rules->highest > 1e6 ? 1e6 : rules->highest;

        text_printf(&d->json, "%.*g", 1 + (int)(bits % 18),
                    lowest + (highest - lowest) * (double)random_below(d->random, 9974) / 9973);
    } else {
        uint64_t span = rules->highest_integer - rules->lowest_integer + 1;

        bits = span ? rules->lowest_integer + bits % span : one_in(d, 2) ? bits : 0 - bits;
        if (type->storage == TENON_STORE_SIGNED)
            text_printf(&d->json, "%" PRId64, (int64_t)bits);
        else
            text_printf(&d->json, "%" PRIu64, bits);
    }
}

static void draw_value(struct drawing *d, const struct tenon_type *type);

static void draw_member(struct drawing *d, const struct tenon_member *member)
{
    if (member->flags & TENON_MEMBER_NULLABLE && (one_in(d, 3) || d->depth > 5))
        text_add(&d->json, "null");
    else
        draw_value(d, member->type);
}

static size_t draw_count(struct drawing *d, size_t least, size_t most)
{
    size_t count = least + (d->depth > 5 ? 0 : random_below(d->random, 4));

    return (count < most ? count : most) + slips(d);
}

static void add_key(struct drawing *d, size_t *written, struct tenon_string key)
{
    if ((*written)++)
        add_mark(d, ',');
    add_word(d, key);
    add_mark(d, ':');
}

static struct tenon_string draw_key(struct drawing *d, const struct tenon_type *record, size_t member)
{
    const struct tenon_object_rules *rules = record->object;

    for (uint32_t i = 0; i < tenon_aliases_in_force(d->shapes, d->root, record); i++)
        if (rules->aliases[i].member == member && !one_in(d, 8))
            return rules->aliases[i].name;
    return rules->members[member].key;
}

static void draw_members(struct drawing *d, const struct tenon_type *type, size_t *written)
{
    const struct tenon_object_rules *rules = type->object;
    size_t *order = NEW_ARRAY(d->json.arena, size_t, rules->member_count);
    size_t absent_odds = 1 + random_below(d->random, 4);

    for (size_t i = 0; i < rules->member_count; i++) {
        size_t other = d->shuffles ? random_below(d->random, i + 1) : i;

        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < rules->member_count; i++) {
        const struct tenon_member *member = &rules->members[order[i]];
        bool absent =
            member->flags & TENON_MEMBER_OPTIONAL ? one_in(d, absent_odds) || d->depth > 5 : slips(d);

        if (absent && !(d->shapes & TENON_SHAPE_NULLS && !one_in(d, 8)))
            continue;
        add_key(d, written, draw_key(d, type, order[i]));
        if (absent)
            text_add(&d->json, "null");
        else
            draw_member(d, member);
        i -= slips(d);
    }
}

static void draw_pair(struct drawing *d, const struct tenon_type *type)
{
    size_t written = 0, key_position = d->shuffles && one_in(d, 48);

    add_mark(d, '{');
    for (size_t i = 0; i < 2; i++) {
        add_key(d, &written, string_of(i == key_position ? TENON_PAIR_KEY : TENON_PAIR_VALUE));
        if (i == key_position)
            draw_string(d, NULL);
        else
            draw_value(d, type);
    }
    add_mark(d, '}');
}

static void draw_entries(struct drawing *d, const struct tenon_object_rules *rules, bool as_pairs,
                         size_t written)
{
    for (size_t count = draw_count(d, rules->min_count, rules->max_count); count > 0; count--) {
        const struct tenon_type *type = rules->classes[random_below(d->random, rules->class_count)].type;

        if (written++)
            add_mark(d, ',');
        if (as_pairs) {
            draw_pair(d, type);
        } else {
            draw_string(d, NULL);
            add_mark(d, ':');
            draw_value(d, type);
        }
    }
}

static void draw_pairs(struct drawing *d, const struct tenon_object_rules *rules)
{
    add_mark(d, '[');
    draw_entries(d, rules, true, 0);
    add_mark(d, ']');
}

static void draw_object(struct drawing *d, const struct tenon_type *type)
{
    const struct tenon_object_rules *rules = type->object;
    const char *added = tenon_added_key(d->shapes, type);
    size_t written = 0;

    add_mark(d, '{');
    draw_members(d, type, &written);
    if (added && !one_in(d, 4)) {
        add_key(d, &written, string_of(added));
        if (tenon_spills(type))
            draw_pairs(d, rules);
        else
            text_add(&d->json, slips(d) ? "1" : "true");
    } else if (rules->class_count && (!rules->member_count || one_in(d, 4))) {
        draw_entries(d, rules, false, written);
    }
    add_mark(d, '}');
}

static void draw_array(struct drawing *d, const struct tenon_array_rules *rules)
{
    size_t count = draw_count(d, rules->min_count, rules->items ? rules->max_count : rules->prefix_count);

    add_mark(d, '[');
    for (size_t i = 0; i < count; i++) {
        if (i)
            add_mark(d, ',');
        if (i < rules->prefix_count)
            draw_member(d, &rules->prefix[i]);
        else
            draw_value(d, rules->items);
    }
    add_mark(d, ']');
}

static void draw_value(struct drawing *d, const struct tenon_type *type)
{
    static const char *const any[] = {
        "null", "true", "1", "\"a\"", "[]", "{}", "{\"a\": [1, \" \"]}", "[{\"key\":\"a\",\"value\":{}}]"};

    d->depth++;
    if (!type || type->storage == TENON_STORE_RAW || d->depth > 16 || d->json.size > 50000 || slips(d))
        text_add(&d->json, PICK(d, any));
    else if (type->allowed && type->allowed->string_count)
        add_word(d, type->allowed->strings[random_below(d->random, type->allowed->string_count)]);
    else if (type->choice)
        draw_member(d, &type->choice->branches[random_below(d->random, type->choice->branch_count)]);
    else if (type->object && tenon_comes_as_pairs(d->shapes, type) && !slips(d))
        draw_pairs(d, type->object);
    else if (type->object)
        draw_object(d, type);
    else if (type->array)
        draw_array(d, type->array);
    else if (type->string)
        draw_string(d, type->string);
    else if (type->number)
        draw_number(d, type);
    else
        text_add(&d->json, type->storage != TENON_STORE_BOOL ? "null" : one_in(d, 2) ? "true" : "false");
    d->depth--;
}

struct tenon_string draw_document(struct arena *arena, uint64_t *random, const struct tenon_type *type,
                                  unsigned shapes)
{
    static const char *const indents[] = {"  ", "    ", "\t", "", "         "};
    struct drawing d = {text_new(arena), random, shapes, type, random_below(random, 4), .depth = 0};
    bool is_wrapped = tenon_comes_wrapped(shapes, type) && !one_in(&d, 8);

    d.indent = PICK(&d, indents);
    d.shuffles = one_in(&d, 2);
    d.errs = one_in(&d, 3);
    text_add(&d.json, is_wrapped ? "{\"value\":" : "");
    draw_value(&d, type);
    text_add(&d.json, is_wrapped ? "}" : "");
    return text_string(&d.json);
}

struct tenon_string mutate_document(struct arena *arena, uint64_t *random, struct tenon_string json)
{
    static const char bytes[] = "\"\\,:{}[] \n\t0-.enx\x01\xff";
    struct text mutated = text_new(arena);
    size_t cut = random_below(random, json.size + 1), resume = cut + random_below(random, 3);

    resume -= resume && random_below(random, 4) == 0 ? random_below(random, resume < 8 ? resume : 8) : 0;
    text_append(&mutated, json.data, cut);
    if (random_below(random, 2))
        text_append(&mutated, &bytes[random_below(random, sizeof bytes)], 1);
    if (resume < json.size && random_below(random, 16))
        text_append(&mutated, json.data + resume, json.size - resume);
    return text_string(&mutated);
}

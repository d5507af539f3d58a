#include "generator/emit/gbnf/gbnf_reader.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "pattern/charset.h"
#include "support/table.h"
#include "support/test.h"
#include "tenon/gen/scan.h"

enum {
    REPETITION_THRESHOLD = 2000,
    MAX_SAMPLE_DEPTH = 150,
    MAX_SAMPLE_SIZE = 20000
};

enum gbnf_kind {
    GBNF_UNDEFINED,
    GBNF_SET,
    GBNF_SEQUENCE,
    GBNF_CHOICE,
    GBNF_REPEAT
};

struct gbnf_node {
    enum gbnf_kind kind;
    charset set;
    LIST(const struct gbnf_node *) parts;
    size_t min, max;
};

struct gbnf_reader {
    struct arena *arena;
    const char *at;
    struct table rules;
    size_t undefined_count;
    unsigned depth;
};

static struct gbnf_node *read_choice(struct gbnf_reader *reader);

static struct gbnf_node *new_node(struct gbnf_reader *reader, enum gbnf_kind kind)
{
    return arena_copy(reader->arena, &(struct gbnf_node){.kind = kind}, sizeof(struct gbnf_node));
}

static bool take(struct gbnf_reader *reader, char character)
{
    bool seen = *reader->at == character;

    reader->at += seen;
    return seen;
}

static void skip_space(struct gbnf_reader *reader)
{
    reader->at += strspn(reader->at, reader->depth ? " \n" : " ");
}

static struct gbnf_node *read_name(struct gbnf_reader *reader)
{
    size_t size = strspn(reader->at, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-");
    struct gbnf_node *rule = table_get(&reader->rules, reader->at, size);

    if (!size)
        fail_msg("expected a name at: %.40s", reader->at);
    if (!rule) {
        rule = new_node(reader, GBNF_UNDEFINED);
        table_put(reader->arena, &reader->rules, reader->at, size, rule);
        reader->undefined_count++;
    }
    reader->at += size;
    return rule;
}

static uint32_t read_character(struct gbnf_reader *reader)
{
    if ((unsigned char)*reader->at >= 0x80)
        return tenon_utf8_decode(&reader->at);
    assert_in_range(*reader->at, ' ', '~');
    if (!take(reader, '\\'))
        return (uint32_t)*reader->at++;

    char letter = *reader->at++;
    size_t size = letter == 'x' ? 2 : letter == 'u' ? 4 : 0;

    assert_non_null(strchr("xunt\\\"", letter));
    assert_false(letter == 'u' && *reader->at == '0'); /* llguidance would drop the zero */
    reader->at += size;
    assert_false(letter == 'x' && isxdigit((unsigned char)*reader->at)); /* XGrammar would read on */
    if (size)
        return (uint32_t)strtoul(arena_copy(reader->arena, reader->at - size, size), NULL, 16);
    return letter == 'n' ? '\n' : letter == 't' ? '\t' : (uint32_t)letter;
}

static struct gbnf_node *read_class(struct gbnf_reader *reader)
{
    struct gbnf_node *node = new_node(reader, GBNF_SET);

    assert_false(take(reader, '^'));
    while (!take(reader, ']')) {
        uint32_t first = read_character(reader);

        charset_add(reader->arena, &node->set, first, take(reader, '-') ? read_character(reader) : first);
    }
    charset_tidy(&node->set);
    return node;
}

static struct gbnf_node *read_literal(struct gbnf_reader *reader)
{
    struct gbnf_node *node = new_node(reader, GBNF_SEQUENCE);

    while (!take(reader, '"')) {
        struct gbnf_node *one = new_node(reader, GBNF_SET);
        uint32_t character = read_character(reader);

        one->set = charset_of(reader->arena, character, character);
        LIST_PUSH(reader->arena, node->parts, one);
    }
    return node;
}

static struct gbnf_node *read_group(struct gbnf_reader *reader)
{
    reader->depth++;

    struct gbnf_node *node = read_choice(reader);

    assert_true(take(reader, ')'));
    reader->depth--;
    return node;
}

static size_t read_count(struct gbnf_reader *reader)
{
    char *end;
    size_t count = strtoul(reader->at, &end, 10);

    assert_true(end > reader->at && count < REPETITION_THRESHOLD);
    reader->at = end;
    return count;
}

static struct gbnf_node *read_term(struct gbnf_reader *reader)
{
    bool is_group = take(reader, '(');
    struct gbnf_node *term = is_group            ? read_group(reader)
                             : take(reader, '"') ? read_literal(reader)
                             : take(reader, '[') ? read_class(reader)
                                                 : read_name(reader);
    struct gbnf_node *repeat = new_node(reader, GBNF_REPEAT);

    repeat->min = *reader->at == '+';
    repeat->max = *reader->at == '?' ? 1 : SIZE_MAX;
    if (take(reader, '{')) {
        assert_false(is_group); /* the rules within would multiply the count */
        repeat->min = read_count(reader);
        repeat->max = !take(reader, ',') ? repeat->min : *reader->at == '}' ? SIZE_MAX : read_count(reader);
        assert_true(take(reader, '}') && repeat->min <= repeat->max);
    } else if (!take(reader, '?') && !take(reader, '*') && !take(reader, '+')) {
        return term;
    }
    LIST_PUSH(reader->arena, repeat->parts, term);
    return repeat;
}

static struct gbnf_node *read_choice(struct gbnf_reader *reader)
{
    struct gbnf_node *choice = new_node(reader, GBNF_CHOICE);

    do {
        struct gbnf_node *sequence = new_node(reader, GBNF_SEQUENCE);

        for (skip_space(reader); !strchr("|)\n", *reader->at); skip_space(reader))
            LIST_PUSH(reader->arena, sequence->parts, read_term(reader));
        LIST_PUSH(reader->arena, choice->parts, sequence);
    } while (take(reader, '|'));
    return choice;
}

const struct gbnf_node *read_gbnf(struct arena *arena, const char *text)
{
    struct gbnf_reader reader = {arena, .at = text};

    while (*reader.at) {
        if (*reader.at == '#') {
            reader.at += strcspn(reader.at, "\n");
        } else if (*reader.at != '\n') {
            struct gbnf_node *rule = read_name(&reader);

            assert_int_equal(rule->kind, GBNF_UNDEFINED);
            assert_memory_equal(reader.at, " ::=", 4);
            reader.at += 4;
            *rule = *read_choice(&reader);
            reader.undefined_count--;
        }
        assert_true(take(&reader, '\n'));
    }
    assert_int_equal(reader.undefined_count, 0);
    return table_get(&reader.rules, "root", 4);
}

typedef LIST(const char *) place_list;

static void add_places(struct arena *arena, place_list *places, place_list more)
{
    for (size_t i = 0; i < more.count; i++) {
        size_t same = 0;

        while (same < places->count && places->items[same] != more.items[i])
            same++;
        if (same == places->count)
            LIST_PUSH(arena, *places, more.items[i]);
    }
}

/* Where the node can end, if it starts at one of the places. */
static place_list advance(struct arena *arena, const struct gbnf_node *node, place_list from)
{
    place_list to = {0};

    for (size_t i = 0; node->kind == GBNF_SET && i < from.count; i++) {
        const char *at = from.items[i];

        if (*at && charset_has(&node->set, tenon_utf8_decode(&at)))
            LIST_PUSH(arena, to, at);
    }
    for (size_t i = 0; node->kind == GBNF_CHOICE && i < node->parts.count; i++)
        add_places(arena, &to, advance(arena, node->parts.items[i], from));
    for (size_t i = 0; node->kind == GBNF_SEQUENCE && from.count && i < node->parts.count; i++)
        from = advance(arena, node->parts.items[i], from);
    for (size_t i = 0; node->kind == GBNF_REPEAT && from.count; i++) {
        if (i >= node->min)
            add_places(arena, &to, from);
        from = i < node->max ? advance(arena, node->parts.items[0], from) : (place_list){0};
    }
    return node->kind == GBNF_SEQUENCE ? from : to;
}

bool gbnf_admits(const struct gbnf_node *root, const char *text)
{
    struct arena arena = {0};
    place_list ends = advance(&arena, root, (place_list){&text, 1, 1});
    bool admitted = false;

    for (size_t i = 0; i < ends.count; i++)
        admitted |= !*ends.items[i];
    arena_free(&arena);
    return admitted;
}

/* The ends of a range and of a count are where faults hide, so they come up often. */
static size_t pick_between(uint64_t *random, size_t low, size_t high)
{
    size_t way = random_below(random, 4);

    return way == 0 ? low : way == 1 ? high : low + random_below(random, high - low + 1);
}

static bool sample(struct text *text, const struct gbnf_node *node, uint64_t *random, unsigned depth)
{
    size_t count = node->parts.count;

    if (depth > MAX_SAMPLE_DEPTH || text->size > MAX_SAMPLE_SIZE)
        return false;
    if (node->kind == GBNF_CHOICE)
        return sample(text, node->parts.items[random_below(random, count)], random, depth + 1);
    if (node->kind == GBNF_SET) {
        struct code_range range = node->set.items[random_below(random, node->set.count)];
        char bytes[4];

        text_append(text, bytes,
                    tenon_utf8_encode((uint32_t)pick_between(random, range.first, range.last), bytes));
    }
    if (node->kind == GBNF_REPEAT)
        count = pick_between(random, node->min, node->max - node->min < 40 ? node->max : node->min + 2);
    for (size_t i = 0; i < count; i++)
        if (!sample(text, node->parts.items[node->kind == GBNF_REPEAT ? 0 : i], random, depth))
            return false;
    return true;
}

const char *sample_gbnf(struct arena *arena, const struct gbnf_node *root, uint64_t *random)
{
    struct text text = text_new(arena);

    return sample(&text, root, random, 0) ? text.data : NULL;
}

/*
 * Glushkov's construction, with counted repeats written out: a place for each character or class. The start
 * and the end of the text count as characters, which ^ and $ take. Place 0 takes anything, and is the search.
 */
#include "pattern/places.h"

#include "pattern/dfa.h"

enum {
    MAX_PLACES = TENON_PATTERN_PLACE_WORDS * 32,
    MAX_LINK_WORDS = 512,             /* bounds the work for each character */
    STEPS = TENON_PATTERN_PLACE_WORDS /* for one expression or link */
};

struct place_set {
    uint32_t words[TENON_PATTERN_PLACE_WORDS];
};

struct fragment {
    struct place_set first, last;
    bool may_be_empty;
};

struct link {
    struct place_set from, to;
};

struct place_builder {
    struct arena *arena;
    struct budget *budget;
    LIST(charset) sets; /* for each place */
    LIST(struct link) links;
    struct place_set successors, starts, ends;
};

static void add_place(struct place_set *set, size_t place)
{
    set->words[place / 32] |= 1u << place % 32;
}

static void add_places(struct place_set *set, const struct place_set *more)
{
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        set->words[i] |= more->words[i];
}

static bool overlap(const struct place_set *a, const struct place_set *b)
{
    for (size_t i = 0; i < COUNT_OF(a->words); i++)
        if (a->words[i] & b->words[i])
            return true;
    return false;
}

static bool is_one_step(const struct place_set *from, const struct place_set *to)
{
    for (size_t i = 0, used = 0; i < COUNT_OF(from->words); i++) {
        uint32_t word = from->words[i], carry = i ? from->words[i - 1] >> 31 : 0;

        used += word != 0;
        if (used > 1 || (word & (word - 1)) || to->words[i] != (word << 1 | carry))
            return false;
    }
    return true;
}

static struct fragment give_up(struct place_builder *builder)
{
    builder->budget->left = 0;
    return (struct fragment){0};
}

/* An end of the text can be taken only once and in order, so of anchors that meet, only ^$ would be right. */
static bool anchors_clash(const struct place_builder *builder, const struct link *link)
{
    bool after_end = overlap(&link->from, &builder->ends);

    return (after_end && overlap(&link->to, &builder->ends)) ||
           ((after_end || overlap(&link->from, &builder->starts)) && overlap(&link->to, &builder->starts));
}

static void add_link(struct place_builder *builder, struct link link)
{
    if (!spend(builder->budget, STEPS) || !overlap(&link.from, &link.from) || !overlap(&link.to, &link.to))
        return;
    if (anchors_clash(builder, &link) || builder->links.count == MAX_LINK_WORDS)
        give_up(builder);
    else if (is_one_step(&link.from, &link.to))
        add_places(&builder->successors, &link.to);
    else
        LIST_PUSH(builder->arena, builder->links, link);
}

static void append(struct place_builder *builder, struct fragment *whole, const struct fragment *next)
{
    add_link(builder, (struct link){whole->last, next->first});
    if (whole->may_be_empty)
        add_places(&whole->first, &next->first);
    if (!next->may_be_empty)
        *whole = (struct fragment){.first = whole->first};
    add_places(&whole->last, &next->last);
}

static struct fragment build_place(struct place_builder *builder, charset set, enum anchor anchor)
{
    struct place_set place = {0};

    if (builder->sets.count == MAX_PLACES)
        return give_up(builder);
    add_place(&place, builder->sets.count);
    LIST_PUSH(builder->arena, builder->sets, set);
    if (anchor != ANCHOR_NONE)
        add_places(anchor == ANCHOR_START ? &builder->starts : &builder->ends, &place);
    return (struct fragment){place, place, false};
}

static struct fragment build(struct place_builder *builder, const struct expression *expression);

static struct fragment build_repeat(struct place_builder *builder, const struct expression *repeat)
{
    bool loops = repeat->max == REPEAT_FOREVER;
    uint32_t copies = loops ? repeat->min + !repeat->min : repeat->max;
    struct fragment whole = {.may_be_empty = true}, copy = {0};
    struct place_set early_ends = {0};

    for (uint32_t i = 0; i < copies && builder->budget->left; i++) {
        if (i >= repeat->min)
            add_places(&early_ends, &whole.last);
        copy = build(builder, repeat->body);
        append(builder, &whole, &copy);
    }
    if (loops)
        add_link(builder, (struct link){copy.last, copy.first});
    add_places(&whole.last, &early_ends);
    whole.may_be_empty |= repeat->min == 0;
    return whole;
}

static struct fragment build_parts(struct place_builder *builder, const struct expression *expression)
{
    struct fragment whole = {.may_be_empty = expression->kind == EXPRESSION_SEQUENCE};

    for (size_t i = 0; i < expression->parts.count; i++) {
        struct fragment part = build(builder, expression->parts.items[i]);

        if (expression->kind == EXPRESSION_SEQUENCE) {
            append(builder, &whole, &part);
        } else {
            add_places(&whole.first, &part.first);
            add_places(&whole.last, &part.last);
            whole.may_be_empty |= part.may_be_empty;
        }
    }
    return whole;
}

static struct fragment build(struct place_builder *builder, const struct expression *expression)
{
    if (!spend(builder->budget, STEPS))
        return give_up(builder);
    if (expression->kind == EXPRESSION_SET || expression->anchor != ANCHOR_NONE)
        return build_place(builder, expression->set, expression->anchor);
    if (expression->kind == EXPRESSION_REPEAT)
        return build_repeat(builder, expression);
    return expression->body ? give_up(builder) : build_parts(builder, expression);
}

/* The places that take each class, and then the end of the text. */
static struct place_set *list_takers(struct place_builder *builder, const struct alphabet *alphabet)
{
    size_t count = alphabet->lowest.count;
    struct place_set *takers = NEW_ARRAY(builder->arena, struct place_set, count + 1);

    for (size_t place = 0; place < builder->sets.count; place++)
        for (size_t i = 0; i < count; i++)
            if (charset_has(&builder->sets.items[place], alphabet->lowest.items[i]))
                add_place(&takers[i], place);
    takers[count] = builder->ends;
    return takers;
}

static void pack_places(struct arena *arena, struct place_builder *builder, const struct alphabet *alphabet,
                        const struct place_set *last, struct tenon_pattern *automaton)
{
    const struct place_set *takers = list_takers(builder, alphabet);
    LIST(const struct place_set *) sets = {0};
    LIST(uint32_t) words = {0};

    automaton->class_count = (uint32_t)alphabet->lowest.count + 1;
    automaton->link_count = (uint32_t)builder->links.count;
    LIST_PUSH(builder->arena, sets, &builder->successors);
    LIST_PUSH(builder->arena, sets, last);
    LIST_PUSH(builder->arena, sets, &builder->starts);
    for (size_t i = 0; i < automaton->class_count; i++)
        LIST_PUSH(builder->arena, sets, &takers[i]);
    for (size_t i = 0; i < builder->links.count; i++) {
        LIST_PUSH(builder->arena, sets, &builder->links.items[i].from);
        LIST_PUSH(builder->arena, sets, &builder->links.items[i].to);
    }
    for (size_t i = 0; i < sets.count; i++)
        for (size_t j = 0; j < automaton->word_count; j++)
            LIST_PUSH(arena, words, sets.items[i]->words[j]);
    automaton->places = words.items;
    pack_classes(arena, alphabet, NULL, automaton);
}

bool build_places(struct arena *arena, const struct expression *expression, struct budget *budget,
                  struct tenon_pattern *automaton)
{
    struct arena scratch = {0};
    struct place_builder builder = {&scratch, .budget = budget};
    struct fragment whole = build_place(&builder, (charset){0}, ANCHOR_NONE),
                    found = build(&builder, expression);
    struct alphabet alphabet;

    append(&builder, &whole, &found);
    automaton->word_count = (uint32_t)(builder.sets.count + 31) / 32;

    bool fits = builder.links.count * automaton->word_count <= MAX_LINK_WORDS &&
                build_alphabet(&scratch, builder.sets.items, builder.sets.count, budget, &alphabet) &&
                alphabet.lowest.count <= MAX_CLASSES &&
                spend(budget, builder.sets.count * alphabet.lowest.count);

    if (fits)
        pack_places(arena, &builder, &alphabet, &whole.last, automaton);
    arena_free(&scratch);
    return fits;
}

const struct expression *without_upper_counts(struct arena *arena, const struct expression *expression)
{
    struct expression *copy = arena_copy(arena, expression, sizeof *copy);

    copy->parts = (expression_list){0};
    for (size_t i = 0; i < expression->parts.count; i++)
        LIST_PUSH(arena, copy->parts, without_upper_counts(arena, expression->parts.items[i]));
    if (copy->kind == EXPRESSION_REPEAT) {
        copy->body = without_upper_counts(arena, copy->body);
        if (copy->max > 1 && copy->max > copy->min)
            copy->max = REPEAT_FOREVER;
    }
    return copy;
}

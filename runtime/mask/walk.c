#include "walk.h"

#include "guide/spelling.h"
#include "move.h"
#include "next.h"
#include "spell.h"

struct walk {
    const struct filling *filling;
    const struct trie *trie;
    uint32_t most_spaces; /* in the trie of spaced tokens */
};

static void put_tokens(const struct walk *w, uint32_t first, uint32_t end, bool is_allowed)
{
    const uint16_t *spaces =
        w->trie == &w->filling->vocabulary->spaced ? w->filling->vocabulary->spaces : NULL;

    for (uint32_t i = first; i < end; i++)
        put_bit(w->filling->mask, w->trie->numbers[i],
                is_allowed && (!spaces || spaces[i] <= w->most_spaces));
}

/* How many more plain characters the string takes, whichever they are. It may say too few. */
static uint32_t plain_room(const struct cursor *cursor)
{
    const struct strand *strand = &cursor->strands[tenon_lowest_bit(cursor->guide.level->live)];

    if (cursor->has_words || !strand->is_free || is_near_limit(cursor, 2 * LOOKAHEAD) ||
        cursor->ground->course.max_text_bytes != SIZE_MAX)
        return 0;
    return strand->max_length - tenon_string_length(&cursor->guide);
}

static void walk_below(const struct walk *w, const struct trie_node *node, uint32_t depth,
                       const struct cursor *cursor, struct byte_set next)
{
    const struct trie_node *child = first_child(w->trie, node), *end = child + node->child_count;
    bool is_string = cursor->guide.mode == TENON_IN_STRING;
    unsigned sure_kinds = is_string ? PLAIN_KINDS : 1 << SLICE_DIGITS;
    uint32_t sure = !(node->kinds & sure_kinds) ? 0
                    : is_string                 ? plain_room(cursor)
                                                : tenon_digits_left(cursor);

    for (; child < end; child++) {
        struct cursor trial;

        if (!has_bit(next.words, child->byte))
            continue;
        if (!(child->kinds & ~sure_kinds) && child->height < GREATEST_HEIGHT &&
            child->height - depth <= sure) {
            put_tokens(w, child->first, child->end, true);
            continue;
        }
        trial = branch_of(cursor);
        if (!tenon_move(&trial, (char)child->byte))
            continue;
        put_tokens(w, child->first, end_of_own(w->trie, child), true);
        if (child->child_count)
            walk_below(w, child, depth + 1, &trial, tenon_next_bytes(&trial, GUESS_ALL));
    }
}

/* How long a run of white space is matters only to its bound, so one space stands for them all. */
static void walk_spaced(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->spaced, 0};
    struct cursor trial = branch_of(cursor);

    if (!tenon_move(&trial, ' '))
        return;
    w.most_spaces = spaces_left(&trial) + 1;
    put_tokens(&w, 0, end_of_own(w.trie, w.trie->nodes), true);
    walk_below(&w, w.trie->nodes, 0, &trial, tenon_next_bytes(&trial, GUESS_ALL));
}

void tenon_walk_tokens(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->all, 0};
    struct byte_set next = tenon_next_bytes(cursor, GUESS_ALL);

    if (!is_in_string(cursor) && !is_near_limit(cursor, LOOKAHEAD)) {
        walk_spaced(filling, cursor);
        next.words[0] = 0;
        put_bit(next.words, ' ', false);
    }
    walk_below(&w, w.trie->nodes, 0, cursor, next);
}

static void walk_words_below(const struct walk *w, const struct trie_node *node, uint32_t depth,
                             const struct cursor *cursor)
{
    const struct trie_node *child = first_child(w->trie, node), *end = child + node->child_count;
    struct byte_set next = tenon_next_bytes(cursor, GUESS_WORDS);

    for (; child < end; child++) {
        struct cursor trial;
        bool goes_on;

        if (!has_bit(next.words, child->byte))
            continue;
        trial = branch_of(cursor);
        goes_on = tenon_move(&trial, (char)child->byte);
        if (!goes_on || !is_in_string(&trial))
            put_tokens(w, child->first, child->end, false);
        if (!goes_on)
            continue;
        put_tokens(w, child->first, end_of_own(w->trie, child), true);
        if (child->child_count && !is_in_string(&trial))
            walk_below(w, child, depth + 1, &trial, tenon_next_bytes(&trial, GUESS_ALL));
        else if (child->child_count && trial.has_words)
            walk_words_below(w, child, depth + 1, &trial);
    }
}

void tenon_walk_words(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->all, 0};

    walk_words_below(&w, w.trie->nodes, 0, cursor);
}

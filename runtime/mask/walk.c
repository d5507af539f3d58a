#include "walk.h"

#include "ahead.h"
#include "move.h"
#include "next.h"

#define MANY_CHILDREN 8

struct walk {
    const struct filling *filling;
    const struct trie *trie;
    const uint16_t *spaces; /* NULL but in the trie of spaced tokens */
    uint32_t most_spaces;
};

static inline void allow_tokens(const struct walk *w, uint32_t first, uint32_t end)
{
    uint32_t *mask = w->filling->mask;

    for (uint32_t i = first; i < end; i++)
        if (!w->spaces || w->spaces[i] <= w->most_spaces)
            set_bit(mask, w->trie->numbers[i]);
}

static void forbid_tokens(const struct walk *w, const struct trie_node *node)
{
    for (uint32_t i = node->first; i < node->end; i++)
        put_bit(w->filling->mask, w->trie->numbers[i], false);
}

static void prepare_for_children(const struct trie_node *node, struct cursor *cursor)
{
    if (node->child_count >= MANY_CHILDREN && cursor->guide.mode == TENON_IN_STRING)
        tenon_shortlist_words(cursor);
}

static void walk_below(const struct walk *w, const struct trie_node *node, uint32_t depth,
                       const struct cursor *cursor, struct byte_set next);

static void walk_on(const struct walk *w, const struct trie_node *node, uint32_t depth, struct cursor *cursor)
{
    allow_tokens(w, node->first, end_of_own(w->trie, node));
    if (!node->child_count)
        return;
    prepare_for_children(node, cursor);
    walk_below(w, node, depth, cursor, tenon_next_bytes(cursor, GUESS_ALL));
}

/* A walk through a string that takes any plain text. The cursor is moved only for what is not plain. */
struct skim {
    const struct walk *walk;
    const struct cursor *cursor;
    uint32_t depth; /* of the cursor */
    bool ends_alike, has_ended;
    struct byte_set after_end; /* once it has */
    char text[GREATEST_HEIGHT];
};

static bool has_child_in(const struct trie *trie, const struct trie_node *node, const struct byte_set *bytes)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        if (has_bit(bytes->words, first_child(trie, node)[i].byte))
            return true;
    return false;
}

/* The node's byte comes after so many that have been skimmed. */
static void skim(struct skim *s, const struct trie_node *node, uint32_t size)
{
    const struct trie *trie = s->walk->trie;
    struct cursor trial;

    s->text[size++] = (char)node->byte;
    if (is_plain(node->byte)) {
        allow_tokens(s->walk, node->first, end_of_own(trie, node));
        for (uint32_t i = 0; i < node->child_count; i++)
            if (first_child(trie, node)[i].byte >= ' ')
                skim(s, &first_child(trie, node)[i], size);
    } else if (node->byte == '"' && s->has_ended && !has_child_in(trie, node, &s->after_end)) {
        allow_tokens(s->walk, node->first, end_of_own(trie, node));
    } else if (trial = branch_of(s->cursor),
               tenon_move_through(&trial, (struct tenon_string){s->text, size})) {
        if (node->byte == '"' && s->ends_alike && !s->has_ended) {
            s->after_end = tenon_next_bytes(&trial, GUESS_ALL);
            s->has_ended = true;
        }
        walk_on(s->walk, node, s->depth + size, &trial);
    }
}

/* Takes the children that it skims out of the set. */
static void skim_below(const struct walk *w, const struct trie_node *node, uint32_t depth,
                       const struct cursor *cursor, struct byte_set *next)
{
    struct byte_set words = tenon_next_bytes(cursor, GUESS_WORDS);
    struct skim s;

    s.walk = w;
    s.cursor = cursor;
    s.depth = depth;
    s.ends_alike = tenon_ends_alike(cursor);
    s.has_ended = false;
    for (uint32_t i = 0; i < node->child_count; i++) {
        const struct trie_node *child = &first_child(w->trie, node)[i];

        if (is_plain(child->byte) && !has_bit(words.words, child->byte)) {
            skim(&s, child, 0);
            put_bit(next->words, child->byte, false);
        }
    }
}

static void walk_below(const struct walk *w, const struct trie_node *node, uint32_t depth,
                       const struct cursor *cursor, struct byte_set next)
{
    const struct trie_node *child = first_child(w->trie, node), *end = child + node->child_count;
    uint32_t digits = node->kinds & 1 << SLICE_DIGITS ? tenon_digits_left(cursor) : 0;

    if (cursor->guide.mode == TENON_IN_STRING && node->height < GREATEST_HEIGHT &&
        tenon_takes_any_text(cursor, node->height - depth))
        skim_below(w, node, depth, cursor, &next);
    for (; child < end; child++) {
        struct cursor trial;

        if (!has_bit(next.words, child->byte))
            continue;
        if (child->kinds == 1 << SLICE_DIGITS && child->height - depth <= digits)
            allow_tokens(w, child->first, child->end);
        else if (trial = branch_of(cursor), tenon_move(&trial, (char)child->byte))
            walk_on(w, child, depth + 1, &trial);
    }
}

/* How long a run of white space is matters only to its bound, so one space stands for them all. */
static void walk_spaced(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->spaced, filling->vocabulary->spaces, 0};
    struct cursor trial = branch_of(cursor);

    if (!tenon_move(&trial, ' '))
        return;
    w.most_spaces = spaces_left(&trial) + 1;
    walk_on(&w, w.trie->nodes, 0, &trial);
}

void tenon_walk_tokens(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->all, NULL, 0};
    struct byte_set next = tenon_next_bytes(cursor, GUESS_ALL);

    if (!is_in_string(cursor) && !is_near_limit(cursor)) {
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
            forbid_tokens(w, child);
        if (!goes_on)
            continue;
        if (!is_in_string(&trial)) {
            walk_on(w, child, depth + 1, &trial);
            continue;
        }
        allow_tokens(w, child->first, end_of_own(w->trie, child));
        if (child->child_count && trial.has_words) {
            prepare_for_children(child, &trial);
            walk_words_below(w, child, depth + 1, &trial);
        }
    }
}

void tenon_walk_words(const struct filling *filling, const struct cursor *cursor)
{
    struct walk w = {filling, &filling->vocabulary->all, NULL, 0};

    walk_words_below(&w, w.trie->nodes, 0, cursor);
}

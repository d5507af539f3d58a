/*
 * In a string that is not chosen from a list, most tokens pass, so they are not walked. Insiders come as
 * whole sets. Heads after which the same readings can close share one walk of the tails. Words are put right
 * last.
 */
#include "fill.h"

#include <stdlib.h>

#include "ahead.h"
#include "move.h"
#include "next.h"
#include "rest.h"
#include "json/sort.h"

struct string_filling {
    const struct filling *filling;
    const struct cursor *cursor;
    uint64_t *signatures; /* the readings that can close after each head */
    size_t model;         /* the head whose tails are being walked, for all that are like it */
    bool minds_content, minds_size;
};

static bool is_like_model(const struct string_filling *s, size_t head)
{
    const struct head *heads = s->filling->vocabulary->heads;

    return s->signatures[head] == s->signatures[s->model] &&
           (!s->minds_size || heads[head].text.size == heads[s->model].text.size);
}

static bool find_insiders(struct fill_memory *memory, const struct tenon_vocabulary *v,
                          const struct spelt *spelt, uint32_t *set)
{
    uint32_t *further = memory->sets + SET_AUTOMATON * v->words;

    for (size_t i = 0; i < spelt->strand->count; i++) {
        if (!tenon_find_insiders(&memory->insiders, v, spelt->strand->automata[i], spelt->states[i],
                                 spelt->room, i ? further : set))
            return false;
        if (i)
            intersect(set, further, v->words);
    }
    return true;
}

static bool can_close_after(struct spelt spelt, const struct head *head)
{
    const char *at = head->text.data, *end = at + head->text.size;
    struct character character;

    for (; at < end; at += character.size)
        if (!tenon_read_character(at, end, &character) || !tenon_extend_spelt(&spelt, &character))
            return false;
    return tenon_spelt_is_whole(&spelt);
}

static void sign_heads(struct string_filling *s, const struct spelt *spelt, uint64_t reading)
{
    const struct tenon_vocabulary *v = s->filling->vocabulary;
    const struct automaton *a = *spelt->strand->automata;
    struct room room = spelt->room;
    bool is_simple = spelt->strand->is_free && room.size >= v->longest && room.bytes >= v->longest;

    for (size_t i = 0; i < v->head_count; i++) {
        const struct head *head = &v->heads[i];
        unsigned char first = (unsigned char)*head->text.data;

        if (is_simple
                ? head->length >= room.min_length && head->length <= room.max_length &&
                      !(head->broken_bans >> a->bans & 1)
                : (!is_plain(first) || state_after(a, *spelt->states, a->pattern->ascii_classes[first])) &&
                      can_close_after(*spelt, head))
            s->signatures[i] |= reading;
    }
}

static void try_closers(const struct string_filling *s, const struct head *head)
{
    const struct tenon_vocabulary *v = s->filling->vocabulary;
    struct cursor closed = branch_of(s->cursor);
    struct byte_set next;

    if (!tenon_move_through(&closed, head->text) || !tenon_move(&closed, '"'))
        return;
    next = tenon_next_bytes(&closed, GUESS_ALL);
    for (uint32_t i = head->first; i < head->end; i++) {
        struct tenon_string text = text_of_token(v, v->closers[i].token);
        struct tenon_string tail = {text.data + head->text.size + 1, text.size - head->text.size - 1};
        struct cursor trial = branch_of(&closed);

        if (!tail.size ||
            (has_bit(next.words, (unsigned char)*tail.data) && tenon_move_through(&trial, tail)))
            set_bit(s->filling->mask, v->closers[i].token);
    }
}

static void allow_tails(const struct string_filling *s, uint32_t first, uint32_t end)
{
    const struct tenon_vocabulary *v = s->filling->vocabulary;

    for (uint32_t i = first; i < end; i++) {
        const struct closer *closer = &v->closers[v->tails.numbers[i]];

        if (is_like_model(s, closer->head))
            set_bit(s->filling->mask, closer->token);
    }
}

/* The closers below a tail that has read the string, and so may fare differently after each head. */
struct tail_ranges {
    struct {
        uint32_t first, end;
    } items[16];
    size_t count; /* more than there are items if all must be tried */
};

static bool has_recalled_string(const struct string_filling *s)
{
    uint32_t offset = s->cursor->ground->looked_back;

    return offset && offset >= s->cursor->guide.level->start;
}

static void walk_tails(const struct string_filling *s, const struct trie_node *node,
                       const struct cursor *cursor, struct tail_ranges *doubtful)
{
    const struct trie *tails = &s->filling->vocabulary->tails;
    const struct trie_node *child = first_child(tails, node), *end = child + node->child_count;
    struct byte_set next = child < end ? tenon_next_bytes(cursor, GUESS_ALL) : (struct byte_set){{0}};
    struct ground *ground = cursor->ground;

    allow_tails(s, node->first, end_of_own(tails, node));
    for (; child < end; child++) {
        struct cursor trial;
        bool goes_on;

        if (!has_bit(next.words, child->byte))
            continue;
        trial = branch_of(cursor);
        ground->looked_back = ground->has_asked_engine = 0;
        goes_on = tenon_move(&trial, (char)child->byte);
        if (ground->has_asked_engine || has_recalled_string(s)) {
            size_t at = doubtful->count++ % (sizeof doubtful->items / sizeof *doubtful->items);

            doubtful->items[at].first = child->first;
            doubtful->items[at].end = child->end;
        } else if (goes_on) {
            walk_tails(s, child, &trial, doubtful);
        }
    }
}

static void try_tails(const struct string_filling *s, uint32_t first, uint32_t end)
{
    const struct tenon_vocabulary *v = s->filling->vocabulary;

    for (uint32_t i = first; i < end; i++) {
        const struct closer *closer = &v->closers[v->tails.numbers[i]];
        struct cursor trial = branch_of(s->cursor);

        if (is_like_model(s, closer->head) && tenon_move_through(&trial, text_of_token(v, closer->token)))
            set_bit(s->filling->mask, closer->token);
    }
}

static bool is_ended(void *context, struct word rest)
{
    (void)context;
    return !rest.text.size;
}

/* False if the head cannot stand for the others, as when it makes a word. */
static bool fill_closers_like(struct string_filling *s, const struct head *head)
{
    const struct trie_node *root = s->filling->vocabulary->tails.nodes;
    struct cursor closed = branch_of(s->cursor);
    struct tail_ranges doubtful = {.count = 0};
    bool can_close;

    if (!tenon_move_through(&closed, head->text) || tenon_any_word_ahead(&closed, is_ended, NULL))
        return false;
    closed.ground->looked_back = 0;
    can_close = tenon_move(&closed, '"');
    if (has_recalled_string(s)) {
        try_closers(s, head);
        return false;
    }
    if (can_close)
        walk_tails(s, root, &closed, &doubtful);
    if (doubtful.count > sizeof doubtful.items / sizeof *doubtful.items)
        try_tails(s, 0, root->end);
    else
        for (size_t i = 0; i < doubtful.count; i++)
            try_tails(s, doubtful.items[i].first, doubtful.items[i].end);
    return true;
}

static void fill_closers(struct string_filling *s)
{
    const struct tenon_vocabulary *v = s->filling->vocabulary;

    for (size_t i = 0; i < v->head_count; i++) {
        if (!s->signatures[s->model = i])
            continue;
        if (s->minds_content)
            try_closers(s, &v->heads[i]);
        else if (fill_closers_like(s, &v->heads[i]))
            for (size_t j = v->head_count; j-- > i;)
                s->signatures[j] = is_like_model(s, j) ? 0 : s->signatures[j];
    }
}

/* Puts right the closers whose head is the rest of a word. */
static bool retry_word(void *context, struct word rest)
{
    struct string_filling *s = context;
    const struct tenon_vocabulary *v = s->filling->vocabulary;

    if (rest.text.size && !has_bit(v->head_endings.words, (unsigned char)rest.text.data[rest.text.size - 1]))
        return false;
    for (const struct head *head = v->heads;
         head < v->heads + v->head_count && head->value.size <= rest.text.size; head++) {
        if (!tenon_same_string(head->value, rest.text) || s->signatures[head - v->heads])
            continue;
        s->signatures[head - v->heads] = 1; /* so that a word that is offered twice is tried once */
        for (uint32_t i = head->first; i < head->end; i++)
            put_bit(s->filling->mask, v->closers[i].token, false);
        try_closers(s, head);
    }
    return false;
}

static void put_words_right(struct string_filling *s)
{
    if (!tenon_is_boundless(s->cursor)) {
        tenon_walk_words(s->filling, s->cursor);
        return;
    }
    memset(s->signatures, 0, s->filling->vocabulary->head_count * sizeof *s->signatures);
    tenon_any_word_ahead(s->cursor, retry_word, s);
}

static bool fill_string(struct fill_memory *memory, const struct filling *filling,
                        const struct cursor *cursor, uint64_t readings)
{
    const struct tenon_vocabulary *v = filling->vocabulary;
    struct string_filling s = {
        filling, cursor, memory->signatures, 0, !tenon_ignores_content(cursor), is_near_limit(cursor)};
    uint32_t *all = memory->sets + SET_UNION * v->words, *one = memory->sets + SET_READING * v->words;

    memset(s.signatures, 0, v->head_count * sizeof *s.signatures);
    for (uint64_t left = readings; left; left &= left - 1) {
        struct spelt spelt;

        tenon_spelt_of(cursor, tenon_lowest_bit(left), &spelt);
        if (!find_insiders(memory, v, &spelt, left == readings ? all : one))
            return false;
        if (left != readings)
            unite(all, one, v->words);
        sign_heads(&s, &spelt, tenon_first_of(left));
    }
    memcpy(filling->mask, all, TENON_MASK_WORDS(v->count) * sizeof *all);
    fill_closers(&s);
    if (cursor->has_words)
        put_words_right(&s);
    return true;
}

static bool allocate(struct fill_memory *memory, const struct tenon_vocabulary *v)
{
    if (!memory->sets)
        memory->sets = malloc(SCRATCH_SETS * v->words * sizeof *memory->sets);
    if (!memory->signatures)
        memory->signatures = malloc((v->head_count + 1) * sizeof *memory->signatures);
    return memory->sets && memory->signatures;
}

/* The limit can come near between two tokens, and show that a reading has no way to finish. */
static uint64_t open_readings_with_room(const struct cursor *cursor)
{
    uint64_t readings = cursor->guide.mode == TENON_IN_STRING ? tenon_open_readings(cursor) : 0;
    struct spelt spelt;

    for (uint64_t left = is_near_limit(cursor) ? readings : 0; left; left &= left - 1)
        if (!tenon_spelt_of(cursor, tenon_lowest_bit(left), &spelt))
            readings &= ~tenon_first_of(left);
    return readings;
}

static void fill(struct fill_memory *memory, const struct filling *filling, const struct cursor *cursor)
{
    uint64_t readings = open_readings_with_room(cursor);

    if (readings) {
        if (!allocate(memory, filling->vocabulary) || !fill_string(memory, filling, cursor, readings))
            cursor->ground->lacks_memory = true;
        return;
    }
    memset(filling->mask, 0, TENON_MASK_WORDS(filling->vocabulary->count) * sizeof *filling->mask);
    tenon_walk_tokens(filling, cursor);
}

void tenon_fill(struct fill_memory *memory, const struct filling *filling, const struct cursor *cursor)
{
    struct cursor root = branch_for_token(cursor);

    if (is_in_string(&root))
        tenon_shortlist_words(&root);
    tenon_settle_levels(&root);
    fill(memory, filling, &root);
    tenon_unsettle_levels(cursor->ground);
}

void tenon_free_fill_memory(struct fill_memory *memory)
{
    tenon_free_insider_cache(&memory->insiders);
    free(memory->sets);
    free(memory->signatures);
}

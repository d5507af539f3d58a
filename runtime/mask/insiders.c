#include "insiders.h"

#include <stdlib.h>
#include <string.h>

#define MOST_CLASSES (1 << TENON_PATTERN_CLASS_BITS)
#define MOST_FRONTIER 24
#define BOUNDLESS (NEVER - 1) /* stands for any part of a room that is ample */

struct finder {
    const struct tenon_vocabulary *vocabulary;
    const struct automaton *automaton;
    uint32_t *set;
    uint16_t untried[GREATEST_HEIGHT + 1]; /* the kinds that have unsettled tokens of up to so many bytes */
    char token[LONGEST_TOKEN];
};

struct class_list {
    uint16_t items[MOST_CLASSES];
    uint32_t count;
};

static void list_classes(struct class_list *list, const struct automaton *a, const char *characters,
                         bool is_wide)
{
    uint32_t seen[MOST_CLASSES / 32] = {0};

    for (unsigned byte = ' '; !characters && byte < 0x7f; byte++)
        if (is_plain(byte))
            set_bit(seen, a->pattern->ascii_classes[byte]);
    for (; characters && *characters; characters++)
        set_bit(seen, a->pattern->ascii_classes[(unsigned char)*characters]);
    list->count = 0;
    for (uint16_t i = 0; i + 1u < a->pattern->class_count; i++)
        if (has_bit(seen, i) || (is_wide && a->classes[i].has_wide))
            list->items[list->count++] = i;
}

/* The states that texts of one length lead to. */
struct frontier {
    uint16_t states[MOST_FRONTIER];
    uint32_t count;
    bool has_losses; /* some such text cannot be finished, or there are too many states to tell */
};

static struct frontier advance(const struct automaton *a, const struct frontier *from,
                               const struct class_list *classes, const struct room *room)
{
    struct frontier to = {.count = 0};

    for (size_t i = 0; i < from->count; i++) {
        for (size_t j = 0; j < classes->count; j++) {
            uint32_t state = state_after(a, from->states[i], classes->items[j]), at = 0;

            while (at < to.count && to.states[at] != state)
                at++;
            if (at == MOST_FRONTIER || (at == to.count && !can_match(a, state, room)))
                to.has_losses = true;
            else if (at == to.count)
                to.states[to.count++] = (uint16_t)state;
        }
    }
    return to;
}

static void add_slice(uint32_t *restrict set, const uint32_t *restrict slice,
                      const uint32_t *restrict short_ones, size_t words)
{
    for (size_t i = 0; i < in_blocks(words); i++)
        set[i] |= slice[i] & short_ones[i];
}

static bool has_ample_bytes(const struct room *room)
{
    return room->size == BOUNDLESS && room->bytes == BOUNDLESS;
}

/* Leaves the slice's tokens of more than so many bytes to be tried one by one. */
static void leave_untried(struct finder *f, size_t index, size_t size)
{
    for (size_t height = size + 1; height <= GREATEST_HEIGHT; height++)
        f->untried[height] |= (uint16_t)(1u << index);
}

/* The wide tokens of that length, which has been paid for at a byte each. False if its states disagree. */
static bool add_wide_tokens(struct finder *f, const struct frontier *frontier, uint32_t length,
                            const struct room *room)
{
    const struct tenon_vocabulary *v = f->vocabulary;
    const uint32_t *fitting, *no_longer = v->at_most[length], *shorter = v->at_most[length - 1];
    uint32_t *restrict set = f->set, size = 0;

    for (size_t i = 0; i < frontier->count; i++) {
        uint32_t most = length + spare_bytes(f->automaton, frontier->states[i], room);

        most = most < LONGEST_SEQUENCE * length ? most : LONGEST_SEQUENCE * length;
        most = most < COUNTED_LENGTH ? most : COUNTED_LENGTH;
        if (size && most != size)
            return false;
        size = most;
    }
    fitting = v->wide_within[size];
    for (size_t i = 0; i < in_blocks(v->words); i++)
        set[i] |= fitting[i] & no_longer[i] & ~shorter[i];
    return true;
}

/* Adds the slice's tokens up to the greatest length at which all pass, and notes which are left to try. */
static void settle_slice(struct finder *f, size_t index, uint32_t state, struct room room)
{
    const struct slice *slice = &tenon_slices[index];
    const struct tenon_vocabulary *v = f->vocabulary;
    struct frontier last = {{(uint16_t)state}, 1, false}, next = last;
    struct class_list classes;
    uint32_t length = 0;
    bool is_endless = !room.min_length && room.max_length == BOUNDLESS && has_ample_bytes(&room);
    bool minds_sizes = slice->is_wide && !has_ample_bytes(&room);

    list_classes(&classes, f->automaton, slice->leads, slice->is_wide);
    for (; length < COUNTED_LENGTH; length++, last = next) {
        if (length == 1)
            list_classes(&classes, f->automaton, slice->body, slice->is_wide);
        next = spend(&room, 1, 1) ? advance(f->automaton, &last, &classes, &room)
                                  : (struct frontier){.has_losses = true};
        if (next.has_losses || (minds_sizes && !add_wide_tokens(f, &next, length + 1, &room)))
            break;
        if (length && is_endless && next.count == last.count &&
            !memcmp(next.states, last.states, next.count * sizeof *next.states)) {
            add_slice(f->set, v->slices[index], v->insiders, v->words);
            return;
        }
    }
    if (length && !minds_sizes)
        add_slice(f->set, v->slices[index], v->at_most[length], v->words);
    if (next.count || minds_sizes)
        leave_untried(f, index, next.count ? length : COUNTED_LENGTH);
}

/* Whether it could take an ordinary wide character, in any state. */
static bool takes_wide(const struct automaton *a)
{
    for (size_t i = 0; i + 1 < a->pattern->class_count; i++)
        for (uint32_t state = TENON_PATTERN_MATCHED + 1;
             a->classes[i].has_wide && state < a->pattern->state_count; state++)
            if (state_after(a, state, i) != TENON_PATTERN_FAILED)
                return true;
    return false;
}

/* The token has so many bytes, and its last character starts there. */
static void try_below(struct finder *f, const struct trie_node *node, uint32_t size, uint32_t start,
                      uint32_t state, struct room room)
{
    const struct trie *trie = &f->vocabulary->all;
    const struct automaton *a = f->automaton;

    for (const struct trie_node *child = first_child(trie, node), *end = child + node->child_count;
         child < end; child++) {
        struct character character = {.is_whole = true};
        struct room left = room;
        uint32_t next = state;

        if (!(child->kinds & f->untried[child->height]))
            continue;
        f->token[size] = (char)child->byte;
        if (start == size && is_plain(child->byte)) {
            next = state_after(a, state, a->pattern->ascii_classes[child->byte]);
            if (!next || !spend(&left, 1, 1) || !can_match(a, next, &left))
                continue;
        } else if (!tenon_read_character(f->token + start, f->token + size + 1, &character) ||
                   !tenon_pass_character(a, &next, &left, &character)) {
            continue;
        }
        for (uint32_t i = child->first, own_end = end_of_own(trie, child); i < own_end; i++)
            set_bit(f->set, trie->numbers[i]);
        if (child->child_count)
            try_below(f, child, size + 1, character.is_whole ? size + 1 : start, next, left);
    }
}

static bool can_reach_any_text(const struct automaton *a)
{
    for (size_t i = 0; i + 1 < a->pattern->class_count; i++)
        for (uint32_t state = TENON_PATTERN_MATCHED + 1; state < a->pattern->state_count; state++)
            if (state_after(a, state, i) == TENON_PATTERN_MATCHED)
                return true;
    return false;
}

static void work_out(const struct tenon_vocabulary *v, const struct automaton *a, uint32_t state,
                     struct room room, uint32_t *set)
{
    struct finder f = {.vocabulary = v, .automaton = a, .set = memset(set, 0, v->words * sizeof *set)};
    bool is_ascii = state != TENON_PATTERN_MATCHED && !takes_wide(a) && !can_reach_any_text(a);

    for (size_t height = 0; height <= GREATEST_HEIGHT; height++)
        f.untried[height] = 1 << KIND_OTHER_INSIDER;
    for (size_t i = 0; i < SLICE_COUNT; i++)
        if (!(is_ascii && tenon_slices[i].is_wide))
            settle_slice(&f, i, state, room);
    try_below(&f, v->all.nodes, 0, 0, state, room);
}

static void copy_without(uint32_t *restrict set, const uint32_t *restrict all,
                         const uint32_t *restrict left_out, size_t words)
{
    for (size_t i = 0; i < in_blocks(words); i++)
        set[i] = all[i] & ~left_out[i];
}

static void find_in_any_text(const struct tenon_vocabulary *v, unsigned bans, uint32_t length, uint32_t *set)
{
    const uint32_t *fitting =
        length >= v->longest ? v->insiders : v->at_most[length < COUNTED_LENGTH ? length : COUNTED_LENGTH];

    if (bans)
        copy_without(set, fitting, v->banned[bans], v->words);
    else
        memcpy(set, fitting, v->words * sizeof *set);
    for (size_t i = 0; length > COUNTED_LENGTH && length < v->longest && i < v->long_count; i++) {
        uint32_t token = v->long_insiders[i].token;

        if (v->long_insiders[i].length <= length && !has_bit(v->banned[bans], token))
            set_bit(set, token);
    }
}

/* Makes rooms equal that no token can tell apart. */
static struct room clipped(const struct tenon_vocabulary *v, const struct automaton *a, struct room room)
{
    uint64_t ample = (uint64_t)v->longest + LONGEST_CHARACTER + a->farthest +
                     (uint64_t)LONGEST_SEQUENCE * room.min_length + 64;

    room.max_length = room.max_length > ample ? BOUNDLESS : room.max_length;
    room.size = room.size > ample ? BOUNDLESS : room.size;
    room.bytes = room.bytes > ample ? BOUNDLESS : room.bytes;
    return room;
}

/* The entry with that key, or else the one that has gone unused longest. */
static struct cached_insiders *entry_for(struct insider_cache *cache, const struct cached_insiders *key,
                                         bool *is_found)
{
    struct cached_insiders *oldest = cache->entries;

    for (struct cached_insiders *entry = cache->entries; entry < cache->entries + CACHED_SETS; entry++) {
        if ((*is_found = entry->automaton == key->automaton && entry->state == key->state &&
                         !memcmp(&entry->room, &key->room, sizeof key->room)))
            return entry;
        oldest = entry->last_use < oldest->last_use ? entry : oldest;
    }
    return oldest;
}

bool tenon_find_insiders(struct insider_cache *cache, const struct tenon_vocabulary *vocabulary,
                         const struct automaton *automaton, uint32_t state, struct room room, uint32_t *set)
{
    struct cached_insiders key = {automaton, state, clipped(vocabulary, automaton, room), NULL, 0}, *entry;
    size_t size = vocabulary->words * sizeof *set;
    bool is_found;

    if (state == TENON_PATTERN_MATCHED && has_ample_bytes(&key.room)) {
        find_in_any_text(vocabulary, automaton->bans, room.max_length, set);
        return true;
    }
    entry = entry_for(cache, &key, &is_found);
    if (!is_found) {
        if (!(key.set = entry->set ? entry->set : malloc(size)))
            return false;
        *entry = key;
        work_out(vocabulary, automaton, state, key.room, entry->set);
    }
    entry->last_use = ++cache->clock;
    memcpy(set, entry->set, size);
    return true;
}

void tenon_free_insider_cache(struct insider_cache *cache)
{
    for (size_t i = 0; i < CACHED_SETS; i++)
        free(cache->entries[i].set);
}

/* Hopcroft's algorithm: splits blocks of states until no class leads part of one block into another. */
#include <string.h>

#include "pattern/dfa.h"

/* Its states stand together in `order`, the marked ones first. */
struct block {
    uint32_t first, marked_end, end;
};

struct partition {
    struct block *blocks;
    uint32_t *order, *places, *block_of; /* the last two by state */
    uint32_t *touched;                   /* blocks with marked states */
    uint32_t block_count, touched_count;
};

/* The states from which a class leads to a state: a linked list for each pair, of states plus one. */
struct sources {
    uint32_t *first, *next;
};

static void mark(struct partition *partition, uint32_t state)
{
    struct block *block = &partition->blocks[partition->block_of[state]];
    uint32_t displaced = partition->order[block->marked_end];

    if (block->marked_end == block->first)
        partition->touched[partition->touched_count++] = partition->block_of[state];
    partition->order[partition->places[state]] = displaced;
    partition->places[displaced] = partition->places[state];
    partition->order[block->marked_end] = state;
    partition->places[state] = block->marked_end++;
}

/* The smaller part becomes the new block, which bounds the whole work by n log n for each class. */
static void split_touched(struct partition *partition)
{
    while (partition->touched_count) {
        struct block *block = &partition->blocks[partition->touched[--partition->touched_count]];
        struct block marked = {block->first, block->first, block->marked_end};
        struct block rest = {block->marked_end, block->marked_end, block->end};
        bool fewer_marked = marked.end - marked.first <= rest.end - rest.first;
        struct block smaller = fewer_marked ? marked : rest;

        *block = fewer_marked ? rest : marked;
        if (smaller.first == smaller.end)
            continue;
        for (uint32_t i = smaller.first; i < smaller.end; i++)
            partition->block_of[partition->order[i]] = partition->block_count;
        partition->blocks[partition->block_count++] = smaller;
    }
}

static struct sources find_sources(struct arena *arena, const struct dfa *dfa)
{
    struct sources sources = {NEW_ARRAY(arena, uint32_t, dfa->next.count),
                              NEW_ARRAY(arena, uint32_t, dfa->next.count)};

    for (size_t i = 0; i < dfa->next.count; i++) {
        uint32_t *first = &sources.first[dfa->next.items[i] * dfa->class_count + i % dfa->class_count];

        sources.next[i] = *first;
        *first = (uint32_t)(i / dfa->class_count) + 1;
    }
    return sources;
}

static struct partition split_by_acceptance(struct arena *arena, const struct dfa *dfa)
{
    uint32_t count = (uint32_t)dfa->accepts.count;
    struct partition partition = {NEW_ARRAY(arena, struct block, count), NEW_ARRAY(arena, uint32_t, count),
                                  NEW_ARRAY(arena, uint32_t, count),     NEW_ARRAY(arena, uint32_t, count),
                                  NEW_ARRAY(arena, uint32_t, count),     .block_count = 1};

    partition.blocks[0].end = count;
    for (uint32_t state = 0; state < count; state++)
        partition.order[state] = partition.places[state] = state;
    for (uint32_t state = 0; state < count; state++)
        if (dfa->accepts.items[state])
            mark(&partition, state);
    split_touched(&partition);
    return partition;
}

const uint32_t *find_equal_states(struct arena *arena, const struct dfa *dfa)
{
    struct partition partition = split_by_acceptance(arena, dfa);
    struct sources sources = find_sources(arena, dfa);
    uint32_t *targets = NEW_ARRAY(arena, uint32_t, dfa->accepts.count);

    for (uint32_t splitter = 1; splitter < partition.block_count; splitter++) {
        struct block block = partition.blocks[splitter];

        memcpy(targets, partition.order + block.first, (block.end - block.first) * sizeof *targets);
        for (size_t class_index = 0; class_index < dfa->class_count; class_index++) {
            for (uint32_t i = 0; i < block.end - block.first; i++)
                for (uint32_t source = sources.first[targets[i] * dfa->class_count + class_index]; source;
                     source = sources.next[(source - 1) * dfa->class_count + class_index])
                    mark(&partition, source - 1);
            split_touched(&partition);
        }
    }
    return partition.block_of;
}

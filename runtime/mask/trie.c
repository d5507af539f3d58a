/* A radix sort from the first byte on, whose buckets are the nodes. */
#include "trie.h"

#include <stdlib.h>
#include <string.h>

#define RANKS 257
#define FEW_KEYS 24

struct builder {
    struct trie_node *nodes;
    uint32_t node_count;
    struct trie_key *keys, *spare;
};

/* A key that ends comes before all that go on. */
static unsigned rank_of(const struct trie_key *key, uint32_t depth)
{
    return depth < key->size ? 1u + (unsigned char)key->bytes[depth] : 0;
}

static void sort_few(struct trie_key *keys, size_t count, uint32_t depth)
{
    unsigned ranks[FEW_KEYS];

    for (size_t i = 0, at; i < count; i++) {
        struct trie_key key = keys[i];

        unsigned rank = rank_of(&key, depth);

        for (at = i; at > 0 && ranks[at - 1] > rank; at--) {
            keys[at] = keys[at - 1];
            ranks[at] = ranks[at - 1];
        }
        keys[at] = key;
        ranks[at] = rank;
    }
}

static void sort_many(struct trie_key *keys, struct trie_key *spare, size_t count, uint32_t depth)
{
    uint32_t starts[RANKS + 1] = {0};

    for (size_t i = 0; i < count; i++)
        starts[rank_of(&keys[i], depth) + 1]++;
    for (size_t rank = 1; rank < RANKS; rank++)
        starts[rank] += starts[rank - 1];
    for (size_t i = 0; i < count; i++)
        spare[starts[rank_of(&keys[i], depth)]++] = keys[i];
    memcpy(keys, spare, count * sizeof *keys);
}

static void add_children(struct builder *b, struct trie_node *node, uint32_t depth)
{
    struct trie_node *child = NULL;

    node->children = b->node_count;
    for (uint32_t i = node->first; i < node->end; i++) {
        unsigned rank = rank_of(&b->keys[i], depth);

        if (!rank) {
            node->kinds |= b->keys[i].kinds;
            continue;
        }
        if (!child || child->byte != rank - 1) {
            child = &b->nodes[b->node_count++];
            *child = (struct trie_node){.first = i & MOST_KEYS, .byte = (uint8_t)(rank - 1)};
            node->child_count++;
        }
        child->end = (i + 1) & MOST_KEYS;
    }
}

/* Most nodes lie on the way to just one key. */
static void grow_chain(struct builder *b, struct trie_node *node, uint32_t depth)
{
    const struct trie_key *key = &b->keys[node->first];
    struct trie_node link = *node;

    link.kinds = key->kinds;
    link.height = (uint8_t)(key->size < GREATEST_HEIGHT ? key->size : GREATEST_HEIGHT);
    for (link.child_count = 1; depth < key->size; node = &b->nodes[link.children]) {
        link.children = b->node_count++;
        *node = link;
        link.byte = (uint8_t)key->bytes[depth++];
    }
    link.child_count = 0;
    *node = link;
}

static void grow(struct builder *b, struct trie_node *node, uint32_t depth)
{
    size_t count = (size_t)(node->end - node->first);

    if (count < FEW_KEYS)
        sort_few(b->keys + node->first, count, depth);
    else
        sort_many(b->keys + node->first, b->spare, count, depth);
    add_children(b, node, depth);
    node->height = (uint8_t)(depth < GREATEST_HEIGHT ? depth : GREATEST_HEIGHT);
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct trie_node *child = &b->nodes[node->children + i];

        (child->end - child->first == 1 ? grow_chain : grow)(b, child, depth + 1);
        node->kinds |= child->kinds;
        if (child->height > node->height)
            node->height = child->height;
    }
}

bool tenon_build_trie(struct trie *trie, struct trie_key *keys, size_t count)
{
    struct builder b = {.node_count = 1, .keys = keys, .spare = calloc(count + 1, sizeof *keys)};
    size_t most_nodes = 1;

    for (size_t i = 0; i < count; i++)
        most_nodes += keys[i].size;
    trie->nodes = b.nodes = calloc(most_nodes, sizeof *b.nodes);
    trie->numbers = calloc(count + 1, sizeof *trie->numbers);
    if (!b.spare || !b.nodes || !trie->numbers) {
        free(b.spare);
        return false;
    }
    b.nodes->end = (uint32_t)count & MOST_KEYS;
    grow(&b, b.nodes, 0);
    free(b.spare);
    for (size_t i = 0; i < count; i++)
        trie->numbers[i] = keys[i].number;
    if ((b.nodes = realloc(b.nodes, b.node_count * sizeof *b.nodes)))
        trie->nodes = b.nodes;
    return true;
}

void tenon_free_trie(struct trie *trie)
{
    free(trie->nodes);
    free(trie->numbers);
}

/* A trie of byte strings that have numbers. Siblings lie side by side, and so do the numbers below a node. */
#ifndef TENON_MASK_TRIE_H
#define TENON_MASK_TRIE_H

#include "tenon/parser.h"

#define MOST_KEYS ((UINT32_C(1) << 24) - 1)
#define GREATEST_HEIGHT UINT8_MAX /* stands for any more too */

struct trie_key {
    const char *bytes;
    uint32_t size;
    unsigned number : 24;
    uint16_t kinds; /* a set, which means nothing to the trie */
};

struct trie_node {
    unsigned first : 24, byte : 8; /* its own numbers come first, then those of its children */
    unsigned end : 24, height : 8; /* the size of the longest key that goes through it */
    uint32_t children;
    uint16_t child_count;
    uint16_t kinds; /* of all the keys that go through it */
};

struct trie {
    struct trie_node *nodes; /* the root is the first */
    uint32_t *numbers;
};

/* Sorts the keys, and keeps no pointer to them or their bytes. False without memory; it must still be freed.
 */
bool tenon_build_trie(struct trie *trie, struct trie_key *keys, size_t count);
void tenon_free_trie(struct trie *trie);

static inline const struct trie_node *first_child(const struct trie *trie, const struct trie_node *node)
{
    return trie->nodes + node->children;
}

/* Where the numbers of the keys that end at this node end. */
static inline uint32_t end_of_own(const struct trie *trie, const struct trie_node *node)
{
    return node->child_count ? first_child(trie, node)->first : node->end;
}

#endif

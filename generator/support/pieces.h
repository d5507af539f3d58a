/* Texts that have much in common, each kept as a list of pieces. Equal pieces are stored once. */
#ifndef GENERATOR_PIECES_H
#define GENERATOR_PIECES_H

#include "support/table.h"
#include "support/text.h"

/* Set arena and leave the rest zero. */
struct piece_store {
    struct arena *arena;
    struct table known;
    LIST(const char *) room;
};

/* The text, which has no NUL, cut before each place where the mark stands. NULL follows the last piece. */
const char *const *cut_into_pieces(struct piece_store *store, const char *text, const char *mark);

const char *join_pieces(struct arena *arena, const char *const *pieces);

#endif

#include "support/pieces.h"

#include <string.h>

static const char *keep_piece(struct piece_store *store, const char *bytes, size_t size)
{
    const char *piece = table_get(&store->known, bytes, size);

    if (!piece) {
        piece = arena_copy(store->arena, bytes, size);
        table_put(store->arena, &store->known, bytes, size, piece);
    }
    return piece;
}

const char *const *cut_into_pieces(struct piece_store *store, const char *text, const char *mark)
{
    store->room.count = 0;
    while (*text) {
        const char *next = strstr(text + 1, mark);
        size_t size = next ? (size_t)(next - text) : strlen(text);

        LIST_PUSH(store->arena, store->room, keep_piece(store, text, size));
        text += size;
    }
    LIST_PUSH(store->arena, store->room, NULL);
    return arena_copy(store->arena, store->room.items, store->room.count * sizeof *store->room.items);
}

const char *join_pieces(struct arena *arena, const char *const *pieces)
{
    size_t size = 0;

    for (size_t i = 0; pieces[i]; i++)
        size += strlen(pieces[i]);

    char *text = NEW_ARRAY(arena, char, size + 1), *end = text;

    for (size_t i = 0; pieces[i]; i++)
        end = stpcpy(end, pieces[i]);
    return text;
}

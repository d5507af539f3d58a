#include "support/spelling.h"

enum {
    LONGEST_WORD = 48
};

struct folded {
    char letters[LONGEST_WORD];
    size_t size;
};

/* False if the word is too long to compare. */
static bool fold(struct tenon_string word, struct folded *folded)
{
    folded->size = 0;
    if (word.size > LONGEST_WORD)
        return false;
    for (size_t i = 0; i < word.size; i++) {
        char letter = word.data[i];

        if (letter != '_' && letter != '-' && letter != ' ')
            folded->letters[folded->size++] =
                (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
    return true;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(const struct folded *a, const struct folded *b)
{
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1];

    for (size_t i = 0; i <= a->size; i++)
        for (size_t j = 0; j <= b->size; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            edits[i][j] = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                  edits[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1])
                edits[i][j] = smaller(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[a->size][b->size];
}

void consider_spelling(struct suggestion *suggestion, const char *word)
{
    struct folded written, known;

    if (!fold(suggestion->written, &written) || !fold(string_of(word), &known))
        return;

    size_t allowed = known.size < 4 ? 0 : known.size < 9 ? 1 : 2;

    if (written.size > known.size + allowed || known.size > written.size + allowed)
        return;

    size_t distance = edit_distance(&written, &known);

    if (distance <= allowed && (!suggestion->meant || distance < suggestion->distance)) {
        suggestion->meant = word;
        suggestion->distance = distance;
    }
}

bool is_respelling(struct tenon_string written, const char *word)
{
    struct suggestion suggestion = {.written = written};

    consider_spelling(&suggestion, word);
    return suggestion.meant && suggestion.distance == 0;
}

const char *did_you_mean(struct arena *arena, const struct suggestion *suggestion)
{
    return suggestion->meant ? arena_printf(arena, "; did you mean '%s'?", suggestion->meant) : "";
}

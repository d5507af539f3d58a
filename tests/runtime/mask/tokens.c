#include "tokens.h"

#include <stdlib.h>
#include <string.h>

#include "support/file.h"
#include "support/random.h"
#include "support/text.h"

static void add(struct arena *arena, struct tokens *tokens, const char *bytes, size_t size)
{
    LIST_PUSH(arena, tokens->list, (struct tenon_token){arena_copy(arena, bytes, size), size});
}

static struct tokens indexed(struct arena *arena, struct tokens tokens)
{
    tokens.end = (uint32_t)tokens.list.count;
    add(arena, &tokens, "", 0);
    for (size_t byte = 0; byte < COUNT_OF(tokens.of_byte); byte++)
        tokens.of_byte[byte] = tokens.end;
    for (uint32_t i = 0; i < tokens.end; i++)
        if (tokens.list.items[i].size == 1)
            tokens.of_byte[(unsigned char)*tokens.list.items[i].bytes] = i;
    tokens.vocabulary = tenon_vocabulary_new(tokens.list.items, tokens.list.count, &tokens.end, 1);
    return tokens;
}

struct tokens made_up_tokens(struct arena *arena)
{
    static const char *const pieces[] = {"\"",
                                         "\"",
                                         "\",",
                                         "\":",
                                         "\"}",
                                         "\"]",
                                         ",\"",
                                         ":\"",
                                         "{\"",
                                         "[\"",
                                         "}",
                                         "]",
                                         ",",
                                         " ",
                                         "\n  ",
                                         "a",
                                         "b",
                                         "id",
                                         "e",
                                         "Z",
                                         "low",
                                         "kind",
                                         "0",
                                         "1",
                                         "25",
                                         "007",
                                         ".",
                                         "-",
                                         "_",
                                         "/",
                                         "@",
                                         ":",
                                         "true",
                                         "null",
                                         "é",
                                         "日本",
                                         "😀",
                                         "\xf0\x9f",
                                         "\x98\x80",
                                         "\xc3",
                                         "\xa9",
                                         "\xc2\x85",
                                         "\x7f",
                                         "\\",
                                         "\\n",
                                         "\\\"",
                                         "\\u",
                                         "\\u00",
                                         "\\u0061",
                                         "\\ud83d",
                                         "\\ude00",
                                         "\\b",
                                         "abcdefghijklmnopq"};
    struct tokens tokens = {0};
    uint64_t random = 1;

    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        add(arena, &tokens, &(char){(char)byte}, 1);
    add(arena, &tokens, "", 0);
    for (size_t i = 0; i < 1000; i++) {
        struct text text = text_new(arena);

        text_add(&text, pieces[i % COUNT_OF(pieces)]);
        for (size_t more = i < COUNT_OF(pieces) ? 0 : 1 + random_below(&random, 3); more; more--)
            text_add(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        add(arena, &tokens, text.data, text.size);
    }
    for (size_t size = 20; size < 60; size += 7) {
        add(arena, &tokens, arena_printf(arena, "%*s", (int)size, ""), size);
        add(arena, &tokens, memset(arena_printf(arena, "%*s", (int)size, ""), 'a', size), size);
    }
    return indexed(arena, tokens);
}

struct tokens read_tokens(struct diagnostics *diagnostics, const char *path)
{
    struct line_reader *reader = open_lines(diagnostics, path, 4096);
    struct tokens tokens = {0};

    for (struct line line; reader && read_line(reader, &line);) {
        char bytes[2048];

        for (size_t i = 0; i < line.text.size / 2; i++)
            bytes[i] =
                (char)strtol((char[]){line.text.data[2 * i + 1], line.text.data[2 * i + 2], '\0'}, NULL, 16);
        add(diagnostics->arena, &tokens, bytes, line.text.size / 2);
    }
    return reader && close_lines(reader) ? indexed(diagnostics->arena, tokens) : tokens;
}

#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "tenon/gen/scan.h"

struct fuzz_input unpack_input(struct arena *arena, const void *bytes, size_t size)
{
    struct fuzz_input input = {.text = {"", 0}};

    if (size >= sizeof input.options) {
        memcpy(input.options, bytes, sizeof input.options);
        input.text.size = size - sizeof input.options;
        input.text.data = arena_copy(arena, (const char *)bytes + sizeof input.options, input.text.size);
    }
    return input;
}

struct tenon_string pack_input(struct arena *arena, const struct fuzz_input *input)
{
    struct text packed = text_new(arena);

    text_append(&packed, input->options, sizeof input->options);
    text_append(&packed, input->text.data, input->text.size);
    return text_string(&packed);
}

struct fuzz_input empty_input(uint64_t *random)
{
    struct fuzz_input input = {.text = {"", 0}};

    for (size_t i = 0; i < sizeof input.options; i++)
        input.options[i] = (unsigned char)random_next(random);
    return input;
}

uint64_t seed_of(const struct fuzz_input *input)
{
    return (uint64_t)input->options[2] << 8 | input->options[3];
}

void broken_promise(const char *file, int line, const char *promise, const char *a, const char *b)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n%s\n%s\n", file, line, promise, a, b);
    abort();
}

void require_same(const char *file, int line, const char *promise, const char *a, const char *b)
{
    if (a && b ? strcmp(a, b) != 0 : a != b)
        broken_promise(file, line, promise, a ? a : "NULL", b ? b : "NULL");
}

bool one_in(uint64_t *random, size_t odds)
{
    return random_below(random, odds) == 0;
}

void *exact_block(size_t size)
{
    void *block = malloc(size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI): no byte may be spare */

    REQUIRE(block);
    return block;
}

char *exact_copy(struct tenon_string text)
{
    return memcpy(exact_block(text.size), text.data, text.size);
}

bool is_utf8(struct tenon_string text)
{
    return tenon_utf8_valid_size(text.data, text.size) == text.size;
}

static bool skip_digits(const char **text)
{
    size_t count = strspn(*text, DIGITS);

    *text += count;
    return count > 0;
}

bool is_json_number(const char *text)
{
    text += *text == '-';
    if (*text == '0')
        text++;
    else if (!skip_digits(&text))
        return false;
    if (*text == '.' && (text++, !skip_digits(&text)))
        return false;
    if (*text != 'e' && *text != 'E')
        return !*text;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return skip_digits(&text) && !*text;
}

struct tenon_string take_field(struct arena *arena, struct tenon_string *rest, char separator)
{
    const char *end = memchr(rest->data, separator, rest->size);
    size_t size = end ? (size_t)(end - rest->data) : rest->size, taken = size + (end != NULL);
    struct tenon_string field = {arena_copy(arena, rest->data, size), size};

    *rest = (struct tenon_string){rest->data + taken, rest->size - taken};
    return field;
}

struct tenon_string splice(struct arena *arena, uint64_t *random, struct tenon_string text, const char *piece)
{
    struct text spliced = text_new(arena);
    size_t cut = random_below(random, text.size + 1);
    size_t resume = one_in(random, 2) ? cut : cut + random_below(random, 4);

    text_append(&spliced, text.data, cut);
    text_add(&spliced, piece);
    if (resume < text.size)
        text_append(&spliced, text.data + resume, text.size - resume);
    return text_string(&spliced);
}

struct tenon_string contents_of(struct arena *arena, const char *path)
{
    struct text contents = text_new(arena);
    FILE *file = fopen(path, "rb");
    char block[4096];

    if (!file)
        broken_promise(__FILE__, __LINE__, "the file opens, from the top of the checkout", path, "");
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        text_append(&contents, block, size);
    fclose(file);
    return text_string(&contents);
}

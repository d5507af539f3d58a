#include "record.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "tenon/gen/scan.h"

struct tenon_block {
    struct tenon_block *next;
    max_align_t bytes[];
};

bool tenon_fail_with(struct tenon_error *error, enum tenon_error_code code, const char *format, ...)
{
    va_list arguments;

    if (error) {
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
        error->message[tenon_valid_text(error->message).size] = '\0';
        error->code = code;
    }
    return false;
}

bool tenon_fail_for_memory(struct tenon_error *error)
{
    return tenon_fail_with(error, TENON_ERROR_MEMORY, "out of memory");
}

bool tenon_fail_to_digest(struct tenon_error *error)
{
    return tenon_fail_with(error, TENON_ERROR_SYSTEM, "libcrypto cannot compute SHA-256");
}

void *tenon_allocate(struct tenon_block **blocks, size_t count, size_t size, struct tenon_error *error)
{
    struct tenon_block *block =
        count <= (SIZE_MAX - sizeof *block) / size ? malloc(sizeof *block + count * size) : NULL;

    if (!block) {
        tenon_fail_for_memory(error);
        return NULL;
    }
    block->next = *blocks;
    *blocks = block;
    return block->bytes;
}

static void free_last_block(struct tenon_block **blocks)
{
    struct tenon_block *last = *blocks;

    *blocks = last->next;
    free(last);
}

void tenon_free_blocks(struct tenon_block *blocks)
{
    while (blocks)
        free_last_block(&blocks);
}

struct tenon_string tenon_whole_text(const char *text)
{
    return (struct tenon_string){text, text ? strlen(text) : 0};
}

struct tenon_string tenon_valid_text(const char *text)
{
    return (struct tenon_string){text, text ? tenon_utf8_valid_size(text, strlen(text)) : 0};
}

struct tenon_definition tenon_part_of(const struct tenon_definition *definition,
                                      const struct tenon_type *type)
{
    struct tenon_definition part = *definition;

    part.root = type;
    part.size = type->size;
    part.rules = NULL;
    part.check = NULL;
    part.lane = NULL;
    return part;
}

static bool explain_rejection(const struct tenon_parser *parser, const char *lead, struct tenon_error *error)
{
    const struct tenon_violation *first = parser->violations;

    if (parser->violation_count == 0)
        return tenon_fail(error, "%s: %s", lead, parser->misuse);
    if (first->line)
        return tenon_fail(error, "%s: line %zu, column %zu: %s", lead, first->line, first->column,
                          first->message);
    return tenon_fail(error, "%s: %s%s%s", lead, first->path, *first->path ? ": " : "", first->message);
}

bool tenon_grow_parser(struct tenon_block **blocks, struct tenon_parser *parser, size_t text_size,
                       struct tenon_error *error)
{
    size_t half = parser->memory ? parser->capacity : 2 * (text_size + 1024);

    if (parser->memory)
        free_last_block(blocks);

    void *memory = tenon_allocate(blocks, half, 2, error);

    tenon_parser_init(parser, memory, memory ? 2 * half : 0);
    parser->needs_all_violations = true;
    return memory != NULL;
}

bool tenon_record_parse(struct tenon_block **blocks, const struct tenon_definition *definition,
                        const char *lead, struct tenon_string json, void *out, struct tenon_error *error)
{
    for (struct tenon_parser parser = {0}; tenon_grow_parser(blocks, &parser, json.size, error);) {
        enum tenon_status status = tenon_parse(definition, &parser, json.data, json.size, out);

        if (status != TENON_OUT_OF_MEMORY)
            return status == TENON_ACCEPTED || explain_rejection(&parser, lead, error);
    }
    return false;
}

bool tenon_record_write(struct tenon_block **blocks, const struct tenon_type *type, const void *value,
                        size_t expected_size, struct tenon_string *json, struct tenon_error *error)
{
    for (json->size = expected_size;; free_last_block(blocks)) {
        char *text = tenon_allocate(blocks, json->size + 1, 1, error);
        enum tenon_write_status status;

        if (!text)
            return false;
        json->data = text;
        status = tenon_write(type, value, text, json->size + 1, &json->size);
        if (status != TENON_WRITE_TOO_SMALL)
            return status == TENON_WRITTEN || tenon_fail(error, "a text holds NUL or is not UTF-8");
    }
}

/* UTF-8 sorts as UTF-16 does, but for U+E000 to U+FFFF, which there come after the surrogate pairs. */
static unsigned utf16_rank(char byte)
{
    unsigned value = (unsigned char)byte;

    return value == 0xee || value == 0xef ? value + 0x100 : value;
}

static int compare_keys(const void *left, const void *right)
{
    const char *a = ((const struct tenon_string *)left)->data,
               *b = ((const struct tenon_string *)right)->data;

    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (int)utf16_rank(*a) - (int)utf16_rank(*b);
}

void tenon_sort_entries(const void *entries, size_t count, size_t entry_size)
{
    /* They lie in a block of ours: only the generated struct calls them const. */
    if (count > 1)
        qsort((void *)entries, count, entry_size, compare_keys);
}

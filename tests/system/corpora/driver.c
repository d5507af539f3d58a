/*
 * Runs payloads through generated parsers, with the input and the memory sized exactly so that a sanitizer
 * sees any overrun. A line of input is a parser's index, a space and a payload; a line of output is the first
 * violation, or the value written back from a copy, once the parser's memory is gone.
 */
#include <stdlib.h>
#include <string.h>

#include "tenon/gen/descriptor.h"

/* Written by check_compiled.py. */
extern const struct tenon_definition *const definitions[];

static void *allocate(size_t size)
{
    void *block = malloc(size ? size : 1);

    if (!block)
        abort();
    return block;
}

static void print_value(const struct tenon_definition *definition, const void *value)
{
    size_t size = 0;

    if (tenon_write_checked(definition, value, 0, NULL, 0, &size) != TENON_WRITE_TOO_SMALL)
        abort();

    char *text = allocate(size + 1);

    if (tenon_write_checked(definition, value, 0, text, size + 1, &size) != TENON_WRITTEN)
        abort();
    printf("accepted %s\n", text);
    free(text);
}

static void print_copy(const struct tenon_definition *definition, const void *value,
                       struct tenon_parser *parser)
{
    size_t size = tenon_copy(definition, value, NULL, 0);
    void *copy = allocate(size);

    if (size < definition->size || tenon_copy(definition, value, copy, size) != size)
        abort();
    memset(parser->memory, '#', parser->capacity);
    print_value(definition, copy);
    free(copy);
}

static void judge(const struct tenon_definition *definition, const char *payload, size_t size)
{
    size_t memory_size = tenon_memory_bound(definition, size);
    void *memory = allocate(memory_size), *value = allocate(definition->size);
    char *input = memcpy(allocate(size), payload, size);
    struct tenon_parser parser;

    tenon_parser_init(&parser, memory, memory_size);

    enum tenon_status status = tenon_parse(definition, &parser, input, size, value);

    free(input);
    if (status == TENON_ACCEPTED)
        print_copy(definition, value, &parser);
    else
        printf("%s %s\n", tenon_status_name(status), parser.violation_count ? parser.violations[0].code : "");
    free(value);
    free(memory);
}

int main(void)
{
    char *line = NULL, *payload;
    size_t capacity = 0;

    for (ssize_t size; (size = getline(&line, &capacity, stdin)) > 0;) {
        const struct tenon_definition *definition = definitions[strtoul(line, &payload, 10)];

        judge(definition, payload + 1, (size_t)(line + size - payload) - 2);
    }
    free(line);
    return 0;
}

/* The only file of the core that calls stdio, so that a program without it need not link it. */
#include <string.h>

#include "tenon/gen/scan.h"

/* Controls, line separators and the marks that reorder text. */
static bool misleads_a_terminal(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) || code_point == 0x61c ||
           code_point == 0x200e || code_point == 0x200f || (code_point >= 0x2028 && code_point <= 0x202e) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

static void print_valid_text(const char *text, const char *end, FILE *stream)
{
    while (text < end) {
        const char *start = text;
        uint32_t code_point = tenon_utf8_decode(&text);

        if (misleads_a_terminal(code_point))
            fprintf(stream, "\\u%04lx", (unsigned long)code_point);
        else
            fwrite(start, 1, (size_t)(text - start), stream);
    }
}

/* A hook's text can be any bytes. */
static void print_safely(const char *before, const char *text, FILE *stream)
{
    const char *end = text + strlen(text);

    fputs(before, stream);
    while (text < end) {
        const char *invalid = text + tenon_utf8_valid_size(text, (size_t)(end - text));

        print_valid_text(text, invalid, stream);
        if (invalid == end)
            return;
        fprintf(stream, "\\x%02x", (unsigned char)*invalid);
        text = invalid + 1;
    }
}

static void print_violation(const struct tenon_violation *violation, FILE *stream)
{
    fputs(tenon_stage_name(violation->stage), stream);
    if (violation->line)
        fprintf(stream, " at line %lu, column %lu", (unsigned long)violation->line,
                (unsigned long)violation->column);
    else if (*violation->path)
        print_safely(" at ", violation->path, stream);
    print_safely(": ", violation->message, stream);
    print_safely(" [", violation->code, stream);
    if (*violation->keyword)
        print_safely(", ", violation->keyword, stream);
    fputs("]\n", stream);
}

void tenon_print_violations(const struct tenon_parser *parser, FILE *stream)
{
    if (parser->misuse) {
        print_safely("misuse: ", parser->misuse, stream);
        fputc('\n', stream);
    }
    for (size_t i = 0; i < parser->violation_count; i++)
        print_violation(&parser->violations[i], stream);
    if (parser->more_violations)
        fputs("further violations were left out\n", stream);
}

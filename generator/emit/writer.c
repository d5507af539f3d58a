#include "emit/writer.h"

#include <string.h>

#include "support/diagnostics.h"
#include "support/printable.h"

enum {
    INDENT = 4,
    LINE_WIDTH = 110,
    LITERAL_WIDTH = 80,    /* of each piece of a string literal */
    LONGEST_LITERAL = 4095 /* that C99 promises */
};

struct writer writer_new(struct arena *arena)
{
    return (struct writer){.text = text_new(arena), .line = text_new(arena), .prefix = "tenon"};
}

static void indent(struct writer *w)
{
    for (unsigned i = 0; i < w->depth; i++)
        text_append(&w->text, "    ", INDENT);
}

static void write_lines(struct writer *w, const char *text)
{
    do {
        size_t size = strcspn(text, "\n");

        if (size && text[0] != '#')
            indent(w);
        text_append(&w->text, text, size);
        text_add_char(&w->text, '\n');
        text += size;
    } while (*text++);
}

PRINTF_LIKE(2, 0)
static void write_formatted(struct writer *w, const char *format, va_list arguments, const char *suffix)
{
    text_truncate(&w->line, 0);
    text_vprintf(&w->line, format, arguments);
    text_add(&w->line, suffix);
    write_lines(w, w->line.data);
}

void write_line(struct writer *w, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_formatted(w, format, arguments, "");
    va_end(arguments);
}

static bool ends_with(const struct writer *w, const char *end)
{
    size_t size = strlen(end);

    return w->text.size >= size && strcmp(w->text.data + w->text.size - size, end) == 0;
}

void write_blank_line(struct writer *w)
{
    if (w->text.size && !ends_with(w, "\n\n") && !ends_with(w, "{\n"))
        text_add_char(&w->text, '\n');
    if (w->depth == 0)
        w->paragraph = w->text.size;
}

void open_block(struct writer *w, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_formatted(w, format, arguments, " {");
    va_end(arguments);
    w->depth++;
}

void open_function(struct writer *w, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    write_formatted(w, format, arguments, "\n{");
    va_end(arguments);
    w->depth++;
}

void close_block(struct writer *w, const char *suffix)
{
    if (ends_with(w, "\n\n"))
        text_truncate(&w->text, w->text.size - 1);
    w->depth--;
    write_line(w, "}%s", suffix);
}

/* Whether the character would complete a comment marker or a trigraph. */
static bool completes_token(const struct text *text, char c)
{
    const char *end = text->data + text->size;

    if (text->size >= 1 && ((end[-1] == '*' && c == '/') || (end[-1] == '/' && c == '*')))
        return true;
    return text->size >= 2 && end[-2] == '?' && end[-1] == '?' && strchr("=/'()!<>-", c);
}

/* Valid UTF-8, whose only control character is the line feed. */
static const char *visible_lines(struct arena *arena, struct tenon_string text)
{
    struct text visible = text_new(arena);
    size_t start = 0;

    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];

        if (c != '\n' && c != '\r' && c != '\t')
            continue;
        text_add_visible(&visible, (struct tenon_string){text.data + start, i - start});
        if (c != '\n' || i == 0 || text.data[i - 1] != '\r')
            text_add_char(&visible, c == '\t' ? ' ' : '\n');
        start = i + 1;
    }
    text_add_visible(&visible, (struct tenon_string){text.data + start, text.size - start});
    return visible.data;
}

static const char *comment_text(struct arena *arena, struct tenon_string text)
{
    struct text inert = text_new(arena);

    for (const char *at = visible_lines(arena, text); *at; at++) {
        if (completes_token(&inert, *at))
            text_add_char(&inert, ' ');
        text_add_char(&inert, *at);
    }
    return inert.data;
}

/* How much of the text belongs on one line: up to a line feed, or the last space that fits. */
static size_t wrapped_size(const char *text, size_t width)
{
    size_t size = 0, last_space = 0;

    for (; text[size] && text[size] != '\n'; size++) {
        if (text[size] == ' ' && size && text[size - 1] != ' ')
            last_space = size;
        if (size >= width && last_space)
            return last_space;
    }
    return size;
}

typedef LIST(struct tenon_string) line_list;

static line_list wrap(struct arena *arena, const char *text, size_t width)
{
    line_list lines = {0};

    for (text += strspn(text, " \n"); *text;) {
        size_t size = wrapped_size(text, width);
        struct tenon_string line = {text, size};

        while (line.size && line.data[line.size - 1] == ' ')
            line.size--;
        if (line.size || (lines.count && lines.items[lines.count - 1].size))
            LIST_PUSH(arena, lines, line);
        text += size + strspn(text + size, " ");
        text += *text == '\n';
    }
    if (lines.count && lines.items[lines.count - 1].size == 0)
        lines.count--;
    return lines;
}

void write_comment(struct writer *w, struct tenon_string text)
{
    if (text.size == 0)
        return;

    struct arena *arena = w->text.arena;
    line_list lines =
        wrap(arena, comment_text(arena, text), LINE_WIDTH - w->depth * INDENT - strlen("/*  */"));

    if (lines.count == 1) {
        write_line(w, "/* %.*s */", (int)lines.items[0].size, lines.items[0].data);
    } else if (lines.count) {
        write_line(w, "/*");
        for (size_t i = 0; i < lines.count; i++)
            write_line(w, " *%s%.*s", lines.items[i].size ? " " : "", (int)lines.items[i].size,
                       lines.items[i].data);
        write_line(w, " */");
    }
}

void write_trailing_comment(struct writer *w, struct tenon_string text)
{
    text_truncate(&w->text, w->text.size - 1);
    text_printf(&w->text, " /* %s */\n", comment_text(w->text.arena, text));
}

void write_numbers(struct writer *w, const uint32_t *numbers, size_t count)
{
    size_t line = 0;

    for (size_t i = 0; i < count; i++) {
        if (i && w->text.size - line + strlen("4294967295u,") <= LINE_WIDTH) {
            w->text.data[w->text.size - 1] = ' ';
        } else {
            line = w->text.size;
            indent(w);
        }
        text_printf(&w->text, "%" PRIu32 "%s,\n", numbers[i], numbers[i] > INT32_MAX ? "u" : "");
    }
}

/* Returns the end of what it wrote. An octal escape has three digits, so that no digit can extend it. */
static char *put_escaped(char *out, unsigned char byte)
{
    bool starts_trigraph = byte == '?' && out[-1] == '?';

    if (byte == '"' || byte == '\\' || byte == '\n' || starts_trigraph) {
        *out++ = '\\';
        *out++ = (char)(byte == '\n' ? 'n' : byte);
    } else if (byte >= ' ' && byte <= '~') {
        *out++ = (char)byte;
    } else {
        out += snprintf(out, sizeof "\\000", "\\%03o", byte);
    }
    return out;
}

static void add_literal(struct text *literal, struct tenon_string text)
{
    size_t at = 0;

    do {
        char piece[LITERAL_WIDTH + sizeof "\\000\""] = "\"", *out = piece + 1;
        const char *full = piece + LITERAL_WIDTH + (at > 0);

        if (at)
            text_add(literal, "\n    ");
        while (at < text.size && out < full) {
            out = put_escaped(out, (unsigned char)text.data[at]);
            if (text.data[at++] == '\n')
                break;
        }
        *out++ = '"';
        text_append(literal, piece, (size_t)(out - piece));
    } while (at < text.size);
}

/* Compilers take far longer literals than C99 promises. The mark only stops -pedantic from saying so. */
void write_text_constant(struct writer *w, const char *name, struct tenon_string text)
{
    if (text.size > LONGEST_LITERAL)
        text_add(&w->text, "#ifdef __GNUC__\n__extension__\n#endif\n");
    text_printf(&w->text, "static const char %s[] =\n    ", name);
    add_literal(&w->text, text);
    text_add(&w->text, ";\n\n");
    w->paragraph = w->text.size;
}

static const char *declare_long_string(struct writer *w, struct tenon_string text)
{
    struct arena *arena = w->text.arena;
    const char *name = arena_printf(arena, "%s_text_%zu", w->prefix, w->long_string_count++);
    const char *unfinished = arena_copy(arena, w->text.data + w->paragraph, w->text.size - w->paragraph);

    text_truncate(&w->text, w->paragraph);
    write_text_constant(w, name, text);
    text_add(&w->text, unfinished);
    return name;
}

const char *c_string(struct writer *w, struct tenon_string text)
{
    if (text.size > LONGEST_LITERAL)
        return declare_long_string(w, text);

    struct text literal = text_new(w->text.arena);

    add_literal(&literal, text);
    return literal.data;
}

void keep_texts_apart(struct writer *w)
{
    write_blank_line(w);
    write_line(w, "/* A text that the linker can drop along with the table that points at it. */\n"
                  "#undef TENON_APART\n#ifdef __cplusplus\n#define TENON_APART(literal) literal\n"
                  "#else\n#define TENON_APART(literal) (const char[]){literal}\n#endif");
    write_blank_line(w);
    w->keeps_texts_apart = true;
}

const char *c_table_literal(const struct writer *w, const char *literal)
{
    return w->keeps_texts_apart ? arena_printf(w->text.arena, "TENON_APART(%s)", literal) : literal;
}

const char *c_table_string(struct writer *w, struct tenon_string text)
{
    return text.size > LONGEST_LITERAL ? c_string(w, text) : c_table_literal(w, c_string(w, text));
}

const char *c_counted_string(struct writer *w, struct tenon_string text)
{
    return arena_printf(w->text.arena, "{%s, %zu}", c_table_string(w, text), text.size);
}

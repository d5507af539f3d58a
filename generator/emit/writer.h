/* Writes C. It owns braces, indentation and the escaping of schema text. */
#ifndef GENERATOR_WRITER_H
#define GENERATOR_WRITER_H

#include "support/text.h"

struct writer {
    struct text text;
    struct text line; /* before it is indented */
    unsigned depth;
    const char *prefix; /* of the names that c_string declares */
    size_t paragraph;   /* where the last blank line outside any block ends */
    size_t long_string_count;
    bool keeps_texts_apart;
};

struct writer writer_new(struct arena *arena);

/* Each line of the text is indented, but for a preprocessor directive. */
void write_line(struct writer *w, const char *format, ...) PRINTF_LIKE(2, 3);

/* Never two in a row, and none at the start of a block. */
void write_blank_line(struct writer *w);

/* "HEAD {", or for a function the brace on its own line. close_block writes "}" and the suffix. */
void open_block(struct writer *w, const char *format, ...) PRINTF_LIKE(2, 3);
void open_function(struct writer *w, const char *format, ...) PRINTF_LIKE(2, 3);
void close_block(struct writer *w, const char *suffix);

/* Any text, made safe and wrapped. Nothing for empty text. */
void write_comment(struct writer *w, struct tenon_string text);

/* The same for a short text, at the end of the last line. */
void write_trailing_comment(struct writer *w, struct tenon_string text);

/* The items of an initialiser, each followed by a comma, as many to a line as fit. */
void write_numbers(struct writer *w, const uint32_t *numbers, size_t count);

/*
 * An expression of type const char * for any bytes; it may span lines. Text past the length that C99 allows a
 * literal becomes an array, declared after the last blank line outside any block.
 */
const char *c_string(struct writer *w, struct tenon_string text);

/* A static array that holds any bytes, as a paragraph outside any block. */
void write_text_constant(struct writer *w, const char *name, struct tenon_string text);

/*
 * A compiler pools the literals of all tables, and the linker can drop none of them. From here on, the three
 * functions below make each an object of its own, which goes when its table does.
 */
void keep_texts_apart(struct writer *w);

/* For a table: a literal or a macro for one, and any bytes as in c_string. */
const char *c_table_literal(const struct writer *w, const char *literal);
const char *c_table_string(struct writer *w, struct tenon_string text);

/* The initialiser of a struct tenon_string. */
const char *c_counted_string(struct writer *w, struct tenon_string text);

#endif

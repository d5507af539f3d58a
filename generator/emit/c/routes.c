#include "emit/c/routes.h"

#include <ctype.h>

#include "emit/c/initialiser.h"

enum {
    PIECES_PER_LINE = 8
};

static const char *route_constant(struct arena *arena, enum tenon_route route)
{
    char *constant = arena_printf(arena, "TENON_ROUTE_%s", tenon_route_name(route));

    for (char *c = constant; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    return constant;
}

/* What has been declared, each with its name. */
struct declared {
    const struct model *model;
    struct table texts;  /* by digest */
    struct table pieces; /* by address */
};

/* A protocol's text: whole, in pieces, or absent. */
struct routed_text {
    const char *whole;
    const char *const *pieces;
    const char *sha256;
};

/* The values of the two members for a text, of which at most one is not NULL. */
struct text_members {
    const char *whole, *pieces;
};

static const char *declare_piece(struct writer *w, struct declared *declared, const char *piece)
{
    const char *name = table_get(&declared->pieces, &piece, sizeof piece);

    if (!name) {
        name = arena_printf(w->text.arena, "%s_p%zu", declared->model->name, declared->pieces.count + 1);
        write_text_constant(w, name, string_of(piece));
        table_put(w->text.arena, &declared->pieces, &piece, sizeof piece, name);
    }
    return name;
}

/* Each piece is an array of its own, so that a linker keeps only those of the entries that are used. */
static void declare_pieces(struct writer *w, struct declared *declared, const char *const *pieces,
                           const char *name)
{
    for (size_t i = 0; pieces[i]; i++)
        declare_piece(w, declared, pieces[i]);
    text_printf(&w->text, "static const char *const %s[] = {", name);
    for (size_t i = 0; pieces[i]; i++) {
        text_add(&w->text, i % PIECES_PER_LINE ? " " : "\n    ");
        text_add(&w->text, declare_piece(w, declared, pieces[i]));
        text_add_char(&w->text, ',');
    }
    write_line(w, " NULL};");
    write_blank_line(w);
}

/* It is declared under that name, unless one with its digest has been. */
static struct text_members declare_text(struct writer *w, struct declared *declared, struct routed_text text,
                                        const char *name)
{
    if (!text.sha256)
        return (struct text_members){"NULL", "NULL"};

    /* The same text may be whole for the principal entry, and in pieces for another. */
    const char *key = arena_printf(w->text.arena, "%s%d", text.sha256, !text.whole);
    const char *known = table_get(&declared->texts, key, strlen(key));

    if (!known && text.whole)
        write_text_constant(w, name, string_of(text.whole));
    else if (!known)
        declare_pieces(w, declared, text.pieces, name);
    known = known ? known : name;
    table_put(w->text.arena, &declared->texts, key, strlen(key), known);
    return text.whole ? (struct text_members){known, "NULL"} : (struct text_members){"NULL", known};
}

static void emit_dialects(struct writer *w, const struct entry *entry, const struct tenon_protocol *protocol,
                          struct declared *declared)
{
    struct text_members *texts = NEW_ARRAY(w->text.arena, struct text_members, protocol->dialect_count);

    for (size_t i = 0; i < protocol->dialect_count; i++) {
        const struct tenon_dialect *dialect = &protocol->dialects[i];

        texts[i] = declare_text(
            w, declared, (struct routed_text){dialect->schema, dialect->pieces, dialect->schema_sha256},
            arena_printf(w->text.arena, "%s_dialect_%zu", entry->name, i + 1));
    }
    open_block(w, "static const struct tenon_dialect %s_dialects[] =", entry->name);
    for (size_t i = 0; i < protocol->dialect_count; i++)
        write_line(w, "{%s, %s,\n %s, %s},", route_constant(w->text.arena, protocol->dialects[i].route),
                   texts[i].whole, c_text(w, protocol->dialects[i].schema_sha256), texts[i].pieces);
    close_block(w, ";");
    write_blank_line(w);
}

static void emit_protocol(struct writer *w, const struct entry *entry, const struct tenon_protocol *protocol,
                          struct declared *declared)
{
    struct arena *arena = w->text.arena;

    write_blank_line(w);

    struct text_members schema = declare_text(
        w, declared,
        (struct routed_text){protocol->schema, protocol->schema_pieces, entry->parser->schema_sha256},
        arena_printf(arena, "%s_schema_text", entry->name));
    struct text_members grammar = declare_text(
        w, declared,
        (struct routed_text){protocol->grammar, protocol->grammar_pieces, protocol->grammar_sha256},
        arena_printf(arena, "%s_grammar_text", entry->name));

    if (protocol->dialect_count > 0)
        emit_dialects(w, entry, protocol, declared);
    open_block(w, "const struct tenon_protocol %s_protocol =", entry->name);
    write_line(w, "&%s_definition,", entry->name);
    write_line(w, "%s,", schema.whole);
    write_line(w, "%s,",
               protocol->dialect_count > 0 ? arena_printf(arena, "%s_dialects", entry->name) : "NULL");
    write_line(w, "%zu,", protocol->dialect_count);
    write_line(w, "%s,", grammar.whole);
    write_line(w, "%s,", protocol->grammar_sha256 ? c_text(w, protocol->grammar_sha256) : "NULL");
    write_line(w, "false,");
    write_line(w, "%s,\n%s,", schema.pieces, grammar.pieces);
    close_block(w, ";");
}

static size_t size_of_whole(const char *text)
{
    return text ? strlen(text) : 0;
}

size_t size_of_texts(const struct tenon_protocol *const *protocols, size_t count)
{
    size_t size = 0;

    for (size_t i = 0; i < count; i++) {
        size += size_of_whole(protocols[i]->schema) + size_of_whole(protocols[i]->grammar);
        for (size_t j = 0; j < protocols[i]->dialect_count; j++)
            size += size_of_whole(protocols[i]->dialects[j].schema);
    }
    return size;
}

void emit_protocols(struct writer *w, const struct model *model,
                    const struct tenon_protocol *const *protocols)
{
    struct declared declared = {.model = model};

    text_reserve(&w->text, size_of_texts(protocols, model->entries.count)); /* repeats make up for escapes */
    for (size_t i = 0; i < model->entries.count; i++)
        emit_protocol(w, model->entries.items[i], protocols[i], &declared);
}

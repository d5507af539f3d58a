#include "emit/c/routes.h"

#include <ctype.h>

#include "emit/c/initialiser.h"

static const char *route_constant(struct arena *arena, enum tenon_route route)
{
    char *constant = arena_printf(arena, "TENON_ROUTE_%s", tenon_route_name(route));

    for (char *c = constant; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    return constant;
}

/* The name of an array that holds the text, which is declared unless one with its digest has been. */
static const char *declare_text(struct writer *w, struct table *declared, const char *text,
                                const char *digest, const char *name)
{
    const char *known = table_get(declared, digest, strlen(digest));

    if (known)
        return known;
    write_text_constant(w, name, string_of(text));
    table_put(w->text.arena, declared, digest, strlen(digest), name);
    return name;
}

static void emit_dialects(struct writer *w, const struct entry *entry, const struct tenon_protocol *protocol,
                          struct table *declared)
{
    const char **names = NEW_ARRAY(w->text.arena, const char *, protocol->dialect_count);

    for (size_t i = 0; i < protocol->dialect_count; i++)
        names[i] =
            declare_text(w, declared, protocol->dialects[i].schema, protocol->dialects[i].schema_sha256,
                         arena_printf(w->text.arena, "%s_dialect_%zu", entry->name, i + 1));
    open_block(w, "static const struct tenon_dialect %s_dialects[] =", entry->name);
    for (size_t i = 0; i < protocol->dialect_count; i++)
        write_line(w, "{%s, %s,\n %s},", route_constant(w->text.arena, protocol->dialects[i].route), names[i],
                   c_text(w, protocol->dialects[i].schema_sha256));
    close_block(w, ";");
    write_blank_line(w);
}

static void emit_protocol(struct writer *w, const struct entry *entry, const struct tenon_protocol *protocol,
                          struct table *declared)
{
    struct arena *arena = w->text.arena;
    const char *schema, *grammar = "NULL";

    write_blank_line(w);
    schema = declare_text(w, declared, protocol->schema, entry->parser->schema_sha256,
                          arena_printf(arena, "%s_schema_text", entry->name));
    if (protocol->grammar)
        grammar = declare_text(w, declared, protocol->grammar, protocol->grammar_sha256,
                               arena_printf(arena, "%s_grammar_text", entry->name));
    if (protocol->dialect_count > 0)
        emit_dialects(w, entry, protocol, declared);

    open_block(w, "const struct tenon_protocol %s_protocol =", entry->name);
    write_line(w, "&%s_definition,", entry->name);
    write_line(w, "%s,", schema);
    write_line(w, "%s,",
               protocol->dialect_count > 0 ? arena_printf(arena, "%s_dialects", entry->name) : "NULL");
    write_line(w, "%zu,", protocol->dialect_count);
    write_line(w, "%s,", grammar);
    write_line(w, "%s,", protocol->grammar ? c_text(w, protocol->grammar_sha256) : "NULL");
    write_line(w, "false,");
    close_block(w, ";");
}

size_t size_of_texts(const struct tenon_protocol *const *protocols, size_t count)
{
    size_t size = 0;

    for (size_t i = 0; i < count; i++) {
        size += strlen(protocols[i]->schema) + (protocols[i]->grammar ? strlen(protocols[i]->grammar) : 0);
        for (size_t j = 0; j < protocols[i]->dialect_count; j++)
            size += strlen(protocols[i]->dialects[j].schema);
    }
    return size;
}

void emit_protocols(struct writer *w, const struct model *model,
                    const struct tenon_protocol *const *protocols)
{
    struct table declared = {0};

    text_reserve(&w->text, size_of_texts(protocols, model->entries.count)); /* repeats make up for escapes */
    for (size_t i = 0; i < model->entries.count; i++)
        emit_protocol(w, model->entries.items[i], protocols[i], &declared);
}

/* The functions that a program calls: their prototypes for NAME.h, and their bodies for NAME.c. */
#include "emit/c/parts.h"

#include <string.h>

#include "emit/c/descriptors.h"
#include "names/names.h"

enum {
    SIGNATURE_WIDTH = 108
};

const char *c_signature(struct arena *arena, const char *head, const char *parameters)
{
    struct text text = text_new(arena);
    size_t line = 0;

    text_printf(&text, "%s(", head);
    for (const char *at = parameters; *at; at += strspn(at, ", ")) {
        int size = (int)strcspn(at, ",");

        if (at > parameters && text.size - line + (size_t)size + strlen(", ") > SIGNATURE_WIDTH) {
            line = text.size + strlen(",\n");
            text_printf(&text, ",\n%*s", (int)strlen(head) + 1, "");
        } else if (at > parameters) {
            text_add(&text, ", ");
        }
        text_append(&text, at, (size_t)size);
        at += size;
    }
    text_add_char(&text, ')');
    return text.data;
}

static const char *parse_signature(const struct entry *entry, const char *attribute)
{
    return c_signature(
        entry->arena, arena_printf(entry->arena, "%senum tenon_status %s_parse", attribute, entry->name),
        arena_printf(entry->arena, "struct tenon_parser *parser, const char *json, size_t size, %s *out",
                     entry_type_name(entry)));
}

static const char *write_signature(const struct entry *entry, const char *attribute)
{
    return c_signature(
        entry->arena,
        arena_printf(entry->arena, "%senum tenon_write_status %s_write", attribute, entry->name),
        arena_printf(entry->arena, "const %s *value, char *buffer, size_t capacity, size_t *size",
                     entry_type_name(entry)));
}

static const char *to_text_signature(struct arena *arena, const struct type *type)
{
    return arena_printf(arena, "const char *%s_to_text(enum %s value)", type->c_name, type->c_name);
}

static const char *from_text_signature(struct arena *arena, const struct type *type)
{
    return arena_printf(arena, "enum %s %s_from_text(const char *text)", type->c_name, type->c_name);
}

static const char *find_signature(struct arena *arena, const struct type *type)
{
    return c_signature(
        arena,
        arena_printf(arena, "const %s *%s_find", c_type_name(arena, type->object.entry_value), type->c_name),
        arena_printf(arena, "const struct %s *map, const char *key", type->c_name));
}

static const char *make_index_signature(struct arena *arena, const struct type *type)
{
    return c_signature(arena, arena_printf(arena, "void %s_make_index", type->c_name),
                       arena_printf(arena, "const struct %s *map, uint32_t *index", type->c_name));
}

static const char *find_indexed_signature(struct arena *arena, const struct type *type)
{
    return c_signature(
        arena,
        arena_printf(arena, "const %s *%s_find_indexed", c_type_name(arena, type->object.entry_value),
                     type->c_name),
        arena_printf(arena, "const struct %s *map, const uint32_t *index, const char *key", type->c_name));
}

static void declare(struct writer *w, const char *comment, const char *prototype)
{
    write_blank_line(w);
    write_comment(w, string_of(comment));
    write_line(w, "%s;", prototype);
}

void emit_helper_prototypes(struct writer *w, const struct model *model)
{
    const char *enums = "Between enums and their JSON text. What is no value gives NULL, or 0.";
    const char *maps = "The value of the entry that has the key, or NULL. A search is linear, but "
                       "logarithmic with an index, which needs room for a number for each entry.";

    for (size_t i = 0; i < model->types.count; i++) {
        const struct type *type = model->types.items[i];

        if (type->kind == TYPE_ENUM) {
            declare(w, enums, to_text_signature(model->arena, type));
            write_line(w, "%s;", from_text_signature(model->arena, type));
            enums = "";
        }
    }
    for (size_t i = 0; i < model->types.count; i++) {
        if (model->types.items[i]->object.c_entry) {
            declare(w, maps, find_signature(model->arena, model->types.items[i]));
            write_line(w, "%s;", make_index_signature(model->arena, model->types.items[i]));
            write_line(w, "%s;", find_indexed_signature(model->arena, model->types.items[i]));
            maps = "";
        }
    }
}

/* They are inline, so that only a program that calls them needs their library. */
static void define_forward(struct writer *w, const struct entry *entry, const char *verb, const char *target,
                           const char *parameters, const char *arguments)
{
    open_function(
        w, "TENON_NODISCARD static inline enum tenon_status\n%s",
        c_signature(entry->arena, arena_printf(entry->arena, "%s_%s", entry->name, verb), parameters));
    write_line(w, "return %s(&%s_protocol, %s);", target, entry->name, arguments);
    close_block(w, "");
    write_blank_line(w);
}

/* Inline too, so that their code is linked only if they are called. */
static void define_value_functions(struct writer *w, const struct entry *entry)
{
    static const struct {
        const char *comment, *result, *verb, *before_value, *after_value, *callee, *arguments;
    } functions[] = {
        {"Writes a line for each member and item, with so many spaces for each level.",
         "TENON_NODISCARD static inline enum tenon_write_status", "write_indented", "",
         ", unsigned indent, char *buffer, size_t capacity, size_t *size", "write_checked",
         "value, indent, buffer, capacity, size"},
        {"Judges a value that the program built, as its text would be judged. Violations have paths.",
         "TENON_NODISCARD static inline enum tenon_status", "validate", "struct tenon_parser *parser, ", "",
         "validate", "parser, value"},
        {"Copies the value, struct first, if the buffer holds the size that it returns. 0 for a broken "
         "value.",
         "static inline size_t", "copy", "", ", void *buffer, size_t capacity", "copy",
         "value, buffer, capacity"},
    };

    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        write_comment(w, string_of(functions[i].comment));
        open_function(w, "%s\n%s", functions[i].result,
                      c_signature(entry->arena,
                                  arena_printf(entry->arena, "%s_%s", entry->name, functions[i].verb),
                                  arena_printf(entry->arena, "%sconst %s *value%s", functions[i].before_value,
                                               entry_type_name(entry), functions[i].after_value)));
        write_line(w, "return tenon_%s(&%s_definition, %s);", functions[i].callee, entry->name,
                   functions[i].arguments);
        close_block(w, "");
        write_blank_line(w);
    }
}

static void define_forwards(struct writer *w, const struct entry *entry)
{
    write_blank_line(w);
    write_line(w, "extern const struct tenon_definition %s_definition;", entry->name);
    write_line(w, "extern const struct tenon_protocol %s_protocol; /* in %s_routes.c */", entry->name,
               entry->model->name);
    write_blank_line(w);
    if (entry->definition->options.edition != TENON_EDITION_1) /* its hooks could have their names */
        define_value_functions(w, entry);
    write_line(
        w, "/* Judges a generation under a contract, and fills the receipt. Link with tenon-contract. */");
    define_forward(
        w, entry, "accept", "tenon_accept",
        arena_printf(entry->arena,
                     "struct tenon_parser *parser, const struct tenon_contract *contract, "
                     "const struct tenon_generation *generation, %s *out, struct tenon_receipt *receipt",
                     entry_type_name(entry)),
        "parser, contract, generation, out, receipt");
    write_line(w, "/* Asks a model, and accepts its answer. Link with tenon-client. */");
    define_forward(w, entry, "ask", "tenon_ask",
                   arena_printf(entry->arena,
                                "struct tenon_client *client, enum tenon_route route, const char *model, "
                                "const char *prompt, %s *out",
                                entry_type_name(entry)),
                   "client, route, model, prompt, out");
    if (entry->definition->options.edition == TENON_EDITION_1) /* a hook could have its name */
        return;
    write_line(
        w, "/* Goes on with a chat until it has calls for you, or this answer. Link with tenon-client. */");
    define_forward(w, entry, "next", "tenon_chat_next",
                   arena_printf(entry->arena, "struct tenon_chat *chat, %s *out", entry_type_name(entry)),
                   "chat, out");
}

void emit_prototypes(struct writer *w, const struct entry *entry)
{
    declare(w, "On failure *out is zeroed, and the parser holds the violations. Hooks run too.",
            parse_signature(entry, "TENON_NODISCARD "));
    declare(w, "This much memory is enough to parse any payload of that size.",
            arena_printf(entry->arena, "size_t %s_memory_bound(size_t size)", entry->name));
    declare(w,
            "Writes compact JSON and a NUL. *size is the text's, without the NUL, also if it does not fit.",
            write_signature(entry, "TENON_NODISCARD "));
    define_forwards(w, entry);
}

static void end_function(struct writer *w)
{
    close_block(w, "");
    write_blank_line(w);
}

static void define_conversions(struct writer *w, const struct model *model, const struct type *type)
{
    const char *descriptor = descriptor_reference(model, descriptor_of(model, type));

    open_function(w, "%s", to_text_signature(model->arena, type));
    write_line(w, "return tenon_enum_to_text(%s, (size_t)value);", descriptor);
    end_function(w);
    open_function(w, "%s", from_text_signature(model->arena, type));
    write_line(w, "return (enum %s)tenon_enum_from_text(%s, text);", type->c_name, descriptor);
    end_function(w);
}

static void define_find(struct writer *w, const struct model *model, const struct type *type)
{
    const char *value = c_type_name(model->arena, type->object.entry_value);
    const char *descriptor = descriptor_reference(model, descriptor_of(model, type));

    open_function(w, "%s", find_signature(model->arena, type));
    write_line(w, "return (const %s *)tenon_find_entry(%s, map, key);", value, descriptor);
    end_function(w);
    open_function(w, "%s", make_index_signature(model->arena, type));
    write_line(w, "tenon_index_entries(%s, map, index);", descriptor);
    end_function(w);
    open_function(w, "%s", find_indexed_signature(model->arena, type));
    write_line(w, "return (const %s *)tenon_find_indexed_entry(%s, map, index, key);", value, descriptor);
    end_function(w);
}

void emit_functions(struct writer *w, const struct entry *entry, bool has_lane, const char *own_writer)
{
    open_function(w, "%s", parse_signature(entry, ""));
    write_line(w, "return %s(&%s_definition, parser, json, size, out);",
               has_lane ? "tenon_parse" : "tenon_parse_by_engine", entry->name);
    end_function(w);
    open_function(w, "size_t %s_memory_bound(size_t size)", entry->name);
    write_line(w, "return tenon_memory_bound(&%s_definition, size);", entry->name);
    end_function(w);
    open_function(w, "%s", write_signature(entry, ""));
    if (own_writer)
        write_line(w,
                   "return tenon_write_with(TENON_OWN_WRITER(%s), &%s_definition, value,\n    buffer, "
                   "capacity, size);",
                   own_writer, entry->name);
    else
        write_line(w, "return tenon_write_checked(&%s_definition, value, 0, buffer, capacity, size);",
                   entry->name);
    end_function(w);
}

void emit_helpers(struct writer *w, const struct model *model)
{
    for (size_t i = 0; i < model->types.count; i++) {
        if (model->types.items[i]->kind == TYPE_ENUM)
            define_conversions(w, model, model->types.items[i]);
        else if (model->types.items[i]->object.c_entry)
            define_find(w, model, model->types.items[i]);
    }
}

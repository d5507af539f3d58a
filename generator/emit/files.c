#include "emit/files.h"

#include "emit/c/descriptors.h"
#include "emit/c/hooks.h"
#include "emit/c/initialiser.h"
#include "emit/c/parts.h"
#include "emit/c/routes.h"
#include "emit/c/stream.h"
#include "emit/lane/lane.h"
#include "names/names.h"
#include "names/spelling.h"
#include "tenon/gen/readers.h"

static struct writer start_file(const struct model *model, const char *prefix)
{
    struct writer w = writer_new(model->arena);

    w.prefix = prefix;
    write_line(&w, GENERATED_BANNER);
    return w;
}

static struct tenon_string finish_file(struct writer *w)
{
    write_blank_line(w);
    text_truncate(&w->text, w->text.size - 1);
    return text_string(&w->text);
}

static void write_paragraph(struct writer *w, const char *lines)
{
    write_blank_line(w);
    write_line(w, "%s", lines);
    write_blank_line(w);
}

static void emit_abi_guard(struct writer *w, const struct model *model)
{
    write_line(w, "#if TENON_ABI_VERSION != %d", TENON_ABI_VERSION);
    write_line(w,
               "#error \"%s.h needs runtime ABI %d: regenerate it with the tenon that matches your runtime\"",
               model->name, TENON_ABI_VERSION);
    write_line(w, "#endif");
    write_blank_line(w);
}

static void emit_constants(struct writer *w, const struct entry *entry)
{
    const char *prefix = upper_case(entry->arena, entry->name);
    const struct tenon_definition *parser = entry->parser;

    write_line(w, "/* Of the canonical schema's compact text. */");
    write_line(w, "#define %s_SCHEMA_SHA256 \"%s\"", prefix, parser->schema_sha256);
    write_blank_line(w);
    if (parser->memory.most) {
        write_line(w, "/* Bytes of memory that are enough for any payload, up to the limit of %zu bytes. */",
                   parser->max_output_bytes);
        write_line(w, "#define %s_MEMORY_MAX TENON_MEMORY_FOR(%zuu, %" PRIu64 "u)", prefix,
                   parser->max_output_bytes, parser->memory.most);
    }
}

static void declare_entry(struct writer *w, const struct entry *entry)
{
    write_blank_line(w);
    if (entry->key)
        write_comment(w, string_of(arena_printf(entry->arena, "---- %s ----", entry->key)));
    write_blank_line(w);
    emit_constants(w, entry);
    emit_prototypes(w, entry);
    emit_stream_functions(w, entry);
    emit_hook_prototypes(w, entry);
}

static struct tenon_string render_declarations(const struct model *model)
{
    struct writer w = writer_new(model->arena);

    write_paragraph(&w, "#include \"tenon.h\"");
    emit_abi_guard(&w, model);
    emit_clash_check(&w, model);
    write_paragraph(&w, "#ifdef __cplusplus\nextern \"C\" {\n#endif");
    write_paragraph(
        &w, "/*\n"
            " * What a parsed value points at lives in the parser's memory until tenon_parser_reset, and is\n"
            " * never freed. has_x says that an optional member was present, or that a nullable one was not\n"
            " * null. Enums and tags start at 1, so zeroed memory is no answer.\n"
            " */");
    emit_types(&w, model);
    emit_helper_prototypes(&w, model);
    for (size_t i = 0; i < model->entries.count; i++)
        declare_entry(&w, model->entries.items[i]);
    emit_call_declarations(&w, model);
    write_paragraph(&w, "#ifdef __cplusplus\n}\n#endif");
    emit_tag_marks(&w, model);
    return text_string(&w.text);
}

/* The guard's value tells a second inclusion from another header of the same name, which it would hide. */
struct tenon_string render_header(const struct model *model)
{
    struct writer w = start_file(model, model->name);
    struct tenon_string declarations = render_declarations(model);
    const char *guard = arena_printf(model->arena, "%s_GENERATED_H", upper_case(model->arena, model->name));
    uint32_t mark = hash_spelling(declarations);

    write_line(&w, "#ifndef %s\n#define %s 0x%08" PRIx32 "u", guard, guard, mark);
    write_blank_line(&w);
    text_append(&w.text, declarations.data, declarations.size);
    write_line(&w, "#elif %s + 0 != 0x%08" PRIx32 "u && !defined " FIRST_HEADER_WINS, guard, mark);
    write_line(&w, "#error \"two different headers are named %s: regenerate one with another --name\"",
               model->name);
    write_line(&w, "#endif");
    return finish_file(&w);
}

static const char *line_value(struct arena *arena, struct tenon_memory_line line)
{
    return arena_printf(arena, "{.fixed = %s, .per_byte = %s}", c_unsigned(arena, line.fixed),
                        c_unsigned(arena, line.per_byte));
}

static const char *memory_needs_value(struct arena *arena, const struct tenon_memory_needs *needs)
{
    struct initialiser fields = {.arena = arena};

    add_field(&fields, "by_text", line_value(arena, needs->by_text));
    add_field(&fields, "by_schema", line_value(arena, needs->by_schema));
    add_field(&fields, "work_per_byte",
              needs->work_per_byte ? c_unsigned(arena, needs->work_per_byte) : NULL);
    add_field(&fields, "most", needs->most ? c_unsigned(arena, needs->most) : NULL);
    return braced(&fields);
}

static void add_readers(struct initialiser *fields, const struct tenon_definition *parser)
{
    if (parser->reshaper)
        add_field(fields, "reshaper",
                  parser->reshaper == &tenon_full_reshaper ? "&tenon_full_reshaper"
                                                           : "&tenon_unwrapping_reshaper");
    add_field(fields, "second_attempt", parser->second_attempt ? "&tenon_second_attempt" : NULL);
    add_field(fields, "vet_defaults", parser->vet_defaults ? "tenon_vet_defaults" : NULL);
    add_field(fields, "rule_runner", parser->rule_runner ? "&tenon_rule_runner" : NULL);
}

static void emit_definition(struct writer *w, const struct entry *entry, struct rule_fields rules,
                            const char *lane)
{
    const struct tenon_definition *parser = entry->parser;
    struct initialiser fields = {.arena = entry->arena};

    write_blank_line(w);
    add_field(&fields, "name", c_text(w, parser->name));
    add_field(&fields, "contract_id", c_text(w, parser->contract_id));
    add_field(&fields, "validator_release", c_text(w, parser->validator_release));
    add_field(&fields, "schema_sha256",
              c_table_literal(
                  w, arena_printf(entry->arena, "%s_SCHEMA_SHA256", upper_case(entry->arena, entry->name))));
    add_field(&fields, "rules_sha256", c_text(w, parser->rules_sha256));
    add_field(&fields, "root", descriptor_reference(entry->model, parser->root));
    add_field(&fields, "size", arena_printf(entry->arena, "sizeof(%s)", entry_type_name(entry)));
    add_count(&fields, "max_output_bytes", parser->max_output_bytes);
    add_count(&fields, "max_text_bytes", parser->max_text_bytes);
    add_count(&fields, "max_depth", parser->max_depth);
    add_flag(&fields, "rejects_control_characters", parser->rejects_control_characters);
    add_field(&fields, "memory", memory_needs_value(entry->arena, &parser->memory));
    add_field(&fields, "rules", rules.rules);
    add_field(&fields, "check", rules.check);
    add_field(&fields, "lane", lane);
    add_readers(&fields, parser);
    write_line(w, "const struct tenon_definition %s_definition = %s;", entry->name, braced(&fields));
    write_blank_line(w);
}

struct tenon_string render_source(const struct model *model, bool small)
{
    struct writer w = start_file(model, model->name);

    write_line(&w, "#include \"%s.h\"", model->name);
    write_paragraph(&w, "#ifdef TENON_JOINED /* the one header that `tenon runtime` writes holds it all */\n"
                        "#define TENON_GENERATED_SOURCE\n#include \"tenon.h\"\n"
                        "#else\n#include \"tenon/gen/generated.h\"\n#endif");
    if (is_linked(model))
        keep_texts_apart(&w);
    write_paragraph(&w, "TENON_BEGIN_TABLES");
    emit_descriptors(&w, model);

    const struct lane_functions *lanes =
        small ? NEW_ARRAY(model->arena, struct lane_functions, model->entries.count) : emit_lane(&w, model);

    for (size_t i = 0; i < model->entries.count; i++)
        emit_definition(&w, model->entries.items[i], emit_rules(&w, model->entries.items[i]),
                        lanes[i].reader);
    write_paragraph(&w, "TENON_END_TABLES");
    for (size_t i = 0; i < model->entries.count; i++)
        emit_functions(&w, model->entries.items[i], lanes[i].reader != NULL, lanes[i].writer);
    emit_helpers(&w, model);
    emit_call_parser(&w, model);
    return finish_file(&w);
}

struct tenon_string render_routes(const struct model *model, const struct tenon_protocol *const *protocols)
{
    struct writer w = start_file(model, arena_printf(model->arena, "%s_routes", model->name));

    write_line(&w, "#include \"%s.h\"", model->name);
    if (is_linked(model))
        keep_texts_apart(&w);
    emit_protocols(&w, model, protocols);
    emit_toolset(&w, model);
    return finish_file(&w);
}

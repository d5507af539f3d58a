/* What a tools list adds to a module. Each of these writes nothing for a module without tools. */
#include "emit/c/parts.h"

#include "emit/c/initialiser.h"
#include "names/names.h"

static const char *parse_signature(const struct model *model, const char *attribute)
{
    return c_signature(
        model->arena, arena_printf(model->arena, "%senum tenon_status %s_call_parse", attribute, model->name),
        arena_printf(model->arena,
                     "struct tenon_parser *parser, const char *name, const char *json, size_t size, "
                     "struct %s_call *out",
                     model->name));
}

static void declare_call(struct writer *w, const struct model *model)
{
    const entry_list *tools = &model->tools;

    open_block(w, "enum %s_call_tag", model->name);
    for (size_t i = 0; i < tools->count; i++)
        write_line(w, "%s%s%s", tools->items[i]->c_tag, i ? "" : " = 1", i + 1 < tools->count ? "," : "");
    close_block(w, ";");
    write_blank_line(w);
    write_line(w, "/* A call of one of the tools, with arguments that have passed. */");
    open_block(w, "struct %s_call", model->name);
    write_line(w, "const char *id; /* the provider's, in a conversation; else NULL */");
    write_line(w, "enum %s_call_tag tag;", model->name);
    open_block(w, "union");
    for (size_t i = 0; i < tools->count; i++)
        write_line(w, "%s %s;", entry_type_name(tools->items[i]), tools->items[i]->c_member);
    close_block(w, " as;");
    close_block(w, ";");
}

static void define_take_call(struct writer *w, const struct model *model)
{
    const char *name = model->name;

    write_line(
        w, "/* The chat's next call of one of these tools, until there is none. Link with tenon-client. */");
    open_function(
        w, "static inline bool %s",
        c_signature(model->arena, arena_printf(model->arena, "%s_take_call", name),
                    arena_printf(model->arena, "struct tenon_chat *chat, struct %s_call *call", name)));
    write_line(w, "size_t tag = tenon_chat_take_call(chat, &%s_tools, &call->id, &call->as);", name);
    write_blank_line(w);
    write_line(w, "call->tag = (enum %s_call_tag)tag;", name);
    write_line(w, "return tag != 0;");
    close_block(w, "");
}

void emit_call_declarations(struct writer *w, const struct model *model)
{
    if (model->tools.count == 0)
        return;
    write_blank_line(w);
    declare_call(w, model);
    write_blank_line(w);
    write_comment(
        w, string_of("Parses the arguments of the tool of that name; a size of 0 stands for {}. An unknown "
                     "name is rejected as unknown_tool. On failure the tag is 0."));
    write_line(w, "%s;", parse_signature(model, "TENON_NODISCARD "));
    write_blank_line(w);
    write_line(w, "/* A JSON array of the tools as their list has them, to serve to a client. */");
    write_line(w, "extern const struct tenon_json %s_tools_json;", model->name);
    write_line(w, "extern const struct tenon_toolset %s_tools; /* in %s_routes.c */", model->name,
               model->name);
    write_blank_line(w);
    define_take_call(w, model);
    write_blank_line(w);
}

static void define_list_text(struct writer *w, const struct model *model)
{
    struct node *list = node_array(model->arena);

    for (size_t i = 0; i < model->tools.count; i++)
        node_push(model->arena, list, model->tools.items[i]->definition->tool->listing);
    write_line(w, "const struct tenon_json %s_tools_json = %s;", model->name,
               c_counted_string(w, node_compact(model->arena, list)));
    write_blank_line(w);
}

void emit_call_parser(struct writer *w, const struct model *model)
{
    const entry_list *tools = &model->tools;

    if (tools->count == 0)
        return;
    write_blank_line(w);
    define_list_text(w, model);
    open_block(w, "static const struct tenon_callee %s_callees[] =", model->name);
    for (size_t i = 0; i < tools->count; i++)
        write_line(w, "{%s, &%s_definition},", c_text(w, tools->items[i]->definition->tool->name),
                   tools->items[i]->name);
    close_block(w, ";");
    write_blank_line(w);
    open_function(w, "%s", parse_signature(model, ""));
    write_line(w, "size_t tag;");
    write_line(w, "enum tenon_status status =");
    write_line(
        w, "    tenon_parse_call(%s_callees, %zu, parser, name, json, size, out ? &out->as : NULL, &tag);",
        model->name, tools->count);
    write_blank_line(w);
    open_block(w, "if (out)");
    write_line(w, "out->id = NULL;");
    write_line(w, "out->tag = (enum %s_call_tag)tag;", model->name);
    close_block(w, "");
    write_line(w, "return status;");
    close_block(w, "");
    write_blank_line(w);
}

void emit_toolset(struct writer *w, const struct model *model)
{
    const entry_list *tools = &model->tools;

    if (tools->count == 0)
        return;
    write_blank_line(w);
    open_block(w, "static const struct tenon_tool %s_tool_list[] =", model->name);
    for (size_t i = 0; i < tools->count; i++) {
        const struct tool *tool = tools->items[i]->definition->tool;

        write_line(w, "{%s,\n %s,\n &%s_protocol},", c_text(w, tool->name),
                   tool->description ? c_text(w, tool->description) : "NULL", tools->items[i]->name);
    }
    close_block(w, ";");
    write_blank_line(w);
    write_line(w, "const struct tenon_toolset %s_tools = {%s_tool_list, %zu};", model->name, model->name,
               tools->count);
}

#include "emit/lane/lane.h"

#include "emit/lane/reads.h"
#include "emit/lane/writers.h"
#include "names/names.h"

static void emit_tuple_steps(const struct lane_emitter *e, const struct type *type)
{
    const member_list *items = &type->array.prefix;

    open_steps(e, "steps", type);
    write_line(e->w, "tenon_lane_nest(in);");
    for (size_t i = 0; i < items->count; i++) {
        write_line(e->w, "tenon_lane_mark(in, '%c');", i ? ',' : '[');
        emit_read(e, items->items[i].type, out_place(e, items->items[i].type, items->items[i].c_name));
    }
    write_line(e->w, "tenon_lane_close(in, \"[]\");");
    close_function(e);
}

static void emit_nullable_steps(const struct lane_emitter *e, const struct type *type)
{
    open_steps(e, "steps", type);
    open_block(e->w, "if (tenon_lane_peek(in) == 'n')");
    write_line(e->w, "tenon_lane_by_engine(in, out, %s);\nreturn;", descriptor_address(e, type));
    close_block(e->w, "");
    write_line(e->w, "%s = true;", out_member(e, "bool", "has_value"));
    emit_read(e, type->inner, out_place(e, type->inner, "value"));
    close_function(e);
}

static void emit_steps(struct lane_emitter *e, const struct type *type)
{
    e->type = type;
    e->is_inline = e->steps[type->index].is_inline;
    e->is_shared = e->steps[type->index].is_shared;
    if (type->kind == TYPE_ARRAY)
        emit_array_steps(e, type);
    else if (type->kind == TYPE_TUPLE)
        emit_tuple_steps(e, type);
    else if (type->kind == TYPE_NULLABLE)
        emit_nullable_steps(e, type);
    else if (type->kind == TYPE_UNION)
        emit_union_steps(e, type);
    else if (type->object.members.count)
        emit_record_steps(e, type);
    else
        emit_map_steps(e, type);
}

static void emit_reader(const struct lane_emitter *e, const struct type *type)
{
    const struct lane_step *step = &e->steps[type->index];
    const char *macro = !step->is_inline ? "READER" : step->is_merged ? "MERGED_READER" : "READERS";

    write_line(e->w, "TENON_LANE_%s(%s, %s,\n    %s)", macro, lane_name(e, "read", type),
               lane_name(e, "steps", type), c_type_name(e->arena, type));
}

static const char *emit_entrance(const struct lane_emitter *e, const struct entry *entry)
{
    const char *name = arena_printf(e->arena, "%s_lane", entry->name);

    open_function(e->w, "static char *%s(struct tenon_lane *lane, char *at, size_t depth, void *out)", name);
    write_line(e->w, "struct tenon_cursor in = tenon_cursor_at(lane, at, depth, TENON_LAYOUT_ANY);");
    write_blank_line(e->w);
    write_line(e->w, "%s(&in, (%s *)out);", lane_name(e, "read", entry->root),
               c_type_name(e->arena, served_by(entry->root)));
    write_line(e->w, "return in.at;");
    close_function(e);
    return name;
}

const struct lane_functions *emit_lane(struct writer *w, const struct model *model)
{
    struct lane_emitter e = {.w = w, .arena = model->arena, .model = model, .steps = plan_lane(model)};
    const type_list *types = &model->types;
    struct lane_functions *functions = NEW_ARRAY(model->arena, struct lane_functions, model->entries.count);
    bool is_needed = false;

    for (size_t i = 0; i < model->entries.count; i++)
        is_needed |= has_lane_function(e.steps, model->entries.items[i]->root);
    if (!is_needed)
        return functions;
    write_blank_line(w);
    write_line(w, "/* The fast lane. It can only accept; whatever it does not, the engine judges. */");
    write_blank_line(w);
    for (size_t i = 0; i < types->count; i++)
        if (e.steps[i].table.words.count && !types->items[i]->delegate)
            emit_word_table(w, &e.steps[i].table, e.steps[i].name);
    for (size_t i = 0; i < types->count; i++)
        if (has_lane_function(e.steps, types->items[i]) && !types->items[i]->delegate)
            emit_reader(&e, types->items[i]);
    write_blank_line(w);
    for (size_t i = 0; i < types->count; i++)
        if (has_lane_function(e.steps, types->items[i]) && !types->items[i]->delegate)
            emit_steps(&e, types->items[i]);
    for (size_t i = 0; i < model->entries.count; i++)
        if (has_lane_function(e.steps, model->entries.items[i]->root))
            functions[i].reader = emit_entrance(&e, model->entries.items[i]);

    const char *const *writers = emit_writers(&e);

    for (size_t i = 0; i < model->entries.count; i++)
        functions[i].writer = writers[i];
    return functions;
}

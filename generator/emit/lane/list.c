/* The steps of an array, and of a map as an object or as a dialect's list of pairs. */
#include "emit/lane/reads.h"
#include "names/names.h"
#include "tenon/gen/shape.h"

struct lane_list {
    const char *c_item, *brackets;
    const struct type *value;
    const char *place;          /* of the value, within the item */
    const char *before, *after; /* the steps round the value, or NULL */
    struct count_range count;
    const char *comparer; /* that the items must pass, or "NULL" */
};

static void emit_loop(const struct lane_emitter *e, const struct lane_list *list)
{
    open_block(e->w,
               "for (bool more = tenon_lane_open(in, \"%s\"); more && tenon_lane_push(in, &list);\n"
               "     more = tenon_lane_more(in, \"%s\"))",
               list->brackets, list->brackets);
    write_line(e->w, "%s *item = (%s *)tenon_lane_last_item(&list);", list->c_item, list->c_item);
    write_blank_line(e->w);
    if (list->before)
        write_line(e->w, "%s", list->before);
    emit_read(e, list->value, list->place);
    if (list->after)
        write_line(e->w, "%s", list->after);
    close_block(e->w, "");
}

static void emit_start(const struct lane_emitter *e, const struct lane_list *list)
{
    write_line(e->w, "struct tenon_lane_list list = tenon_lane_start_list(in, sizeof *out->items, %s);",
               e->steps[list->value->index].takes_no_memory ? "true" : "false");
    write_blank_line(e->w);
}

static void emit_items(const struct lane_emitter *e, const struct lane_list *list)
{
    write_line(e->w, "tenon_lane_nest(in);");
    emit_loop(e, list);
    write_line(e->w, "tenon_lane_end_list(in, &list, out, %s, %s, %s);", count_literal(e, list->count.min),
               count_literal(e, list->count.max), list->comparer);
    close_function(e);
}

void emit_array_steps(const struct lane_emitter *e, const struct type *type)
{
    const struct array_facet *array = &type->array;
    const char *comparer =
        array->items->kind == TYPE_STRING ? "tenon_lane_strings_differ" : "tenon_lane_values_differ";
    struct lane_list list = {.c_item = c_type_name(e->arena, array->items),
                             .brackets = "[]",
                             .value = array->items,
                             .place = "item",
                             .count = array->count,
                             .comparer = array->unique ? comparer : "NULL"};

    open_steps(e, "steps", type);
    emit_start(e, &list);
    emit_items(e, &list);
}

static const char *entry_place(const struct lane_emitter *e, const char *c_type, const char *member)
{
    const char *c_entry = arena_printf(e->arena, "struct %s", e->type->object.c_entry);

    return arena_printf(e->arena, "&%s", member_of(e, c_entry, "item", c_type, member));
}

static void emit_pair_steps(const struct lane_emitter *e, const struct type *type, struct lane_list list)
{
    list.brackets = "[]";
    list.before =
        arena_printf(e->arena, "tenon_lane_pair_key(in, %s);", entry_place(e, "struct tenon_string", "key"));
    list.after = "tenon_lane_close(in, \"{}\");";
    write_line(e->w, "TENON_LANE_READER(%s, %s,\n    %s)", lane_name(e, "pairs", type),
               lane_name(e, "pair_steps", type), c_type_name(e->arena, type));
    write_blank_line(e->w);
    open_steps(e, "pair_steps", type);
    emit_start(e, &list);
    emit_items(e, &list);
}

void emit_map_steps(const struct lane_emitter *e, const struct type *type)
{
    bool is_paired = tenon_is_paired(descriptor_of(e->model, type));
    struct lane_list list = {.c_item = arena_printf(e->arena, "struct %s", type->object.c_entry),
                             .brackets = "{}",
                             .value = type->object.entry_value,
                             .place =
                                 entry_place(e, c_type_name(e->arena, type->object.entry_value), "value"),
                             .before = arena_printf(e->arena, "tenon_lane_entry_key(in, %s);",
                                                    entry_place(e, "struct tenon_string", "key")),
                             .count = type->object.count,
                             .comparer = "tenon_lane_strings_differ"};

    if (is_paired)
        emit_pair_steps(e, type, list);
    open_steps(e, "steps", type);
    emit_start(e, &list);
    if (is_paired) {
        open_block(e->w, "if (tenon_lane_has_pairs(in))");
        write_line(e->w, "%s(in, out);\nreturn;", lane_name(e, "pairs", type));
        close_block(e->w, "");
    }
    emit_items(e, &list);
}

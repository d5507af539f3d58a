#include "emit/lane/lane.h"

#include "emit/lane/reads.h"
#include "names/names.h"
#include "tenon/gen/shape.h"

static void emit_word_table(const struct lane_emitter *e, const struct type *type)
{
    const struct word_table *table = &e->steps[type->index].table;
    const char *name = lane_name(e, type);

    open_block(e->w, "static const struct tenon_word %s_words[] =", name);
    for (size_t i = 0; i < table->word_count; i++)
        write_line(e->w, "TENON_WORD(%s),", c_string(e->w, table->words[i]));
    close_block(e->w, ";");
    open_block(e->w, "static const uint16_t %s_slots[] =", name);
    write_numbers(e->w, table->slots, table->slot_count);
    close_block(e->w, ";");
    open_block(e->w, "static const struct tenon_words %s_table =", name);
    write_line(e->w, "%s_words, %s_slots, %" PRIu32 ", %" PRIu32 ",", name, name, table->multiplier,
               table->shift);
    close_block(e->w, ";");
    write_blank_line(e->w);
}

/* An array's items, or a map's entries. */
struct lane_list {
    const char *c_item;
    const struct type *value;
    const char *brackets;
    struct count_range count;
    const char *compared; /* "strings" or "values" if the items must differ, else NULL */
};

static void emit_list_loop(const struct lane_emitter *e, const struct lane_list *list, bool is_map)
{
    open_block(e->w, "for (bool more = *at != '%c'; more; more = tenon_lane_comma(&at))", list->brackets[1]);
    write_line(e->w, "%s *item = (%s *)tenon_lane_push(lane, &list);", list->c_item, list->c_item);
    write_blank_line(e->w);
    write_line(e->w, "if (!item)\n    return lane->dead_end;");
    if (is_map)
        write_line(e->w, "at = tenon_lane_entry_key(lane, at, &item->key);");
    write_line(e->w, "at = %s;", read_call(e, list->value, is_map ? "&item->value" : "item", "depth - 1"));
    close_block(e->w, "");
}

static void emit_list_reader(const struct lane_emitter *e, const struct lane_list *list, bool is_map)
{
    write_line(e->w, "struct tenon_lane_list list = tenon_lane_start_list(lane, sizeof *out->items, %s);",
               e->steps[list->value->index].takes_no_memory ? "true" : "false");
    write_blank_line(e->w);
    write_line(e->w, "if (%s!tenon_lane_open(&at, depth, '%c'))\n    return lane->dead_end;",
               is_map ? "tenon_lane_has_pairs(lane) || " : "", list->brackets[0]);
    emit_list_loop(e, list, is_map);
    write_line(e->w, "%s tenon_lane_end_list(lane, at, '%c', &list, out, %s, %s);",
               list->compared ? "at =" : "return", list->brackets[1], count_literal(e, list->count.min),
               count_literal(e, list->count.max));
    if (!list->compared)
        return;
    write_line(e->w,
               "if (at == lane->dead_end || !tenon_lane_%s_differ(lane, out->items, out->count, sizeof "
               "*out->items))",
               list->compared);
    write_line(e->w, "    return lane->dead_end;\nreturn at;");
}

static void emit_array_reader(const struct lane_emitter *e, const struct array_facet *array)
{
    const char *compared = array->items->kind == TYPE_STRING ? "strings" : "values";
    struct lane_list list = {c_type_name(e->arena, array->items), array->items, "[]", array->count,
                             array->unique ? compared : NULL};

    emit_list_reader(e, &list, false);
}

static void emit_map_reader(const struct lane_emitter *e, const struct object_facet *map)
{
    struct lane_list list = {arena_printf(e->arena, "struct %s", map->c_entry), map->entry_value, "{}",
                             map->count, "strings"};

    emit_list_reader(e, &list, true);
}

static void emit_tuple_reader(const struct lane_emitter *e, const member_list *items)
{
    for (size_t i = 0; i < items->count; i++) {
        const char *place = arena_printf(e->arena, "&out->%s", items->items[i].c_name);

        write_line(e->w, "if (!%s)\n    return lane->dead_end;",
                   i ? "tenon_lane_comma(&at)" : "tenon_lane_open(&at, depth, '[')");
        write_line(e->w, "at = %s;", read_call(e, items->items[i].type, place, "depth - 1"));
    }
    write_line(e->w, "return tenon_lane_close(lane, tenon_skip_space(at), ']', true);");
}

static void emit_nullable_reader(const struct lane_emitter *e, const struct type *type)
{
    write_line(e->w, "if (*at == 'n')\n    return tenon_lane_value(lane, at, depth, out, %s);",
               descriptor_address(e, type));
    write_line(e->w, "out->has_value = true;");
    write_line(e->w, "return %s;", read_call(e, type->inner, "&out->value", "depth"));
}

static void emit_branch(const struct lane_emitter *e, const struct member *branch)
{
    write_line(e->w, "out->tag = %s;", branch->c_tag);
    write_line(e->w, "return %s;",
               read_call(e, branch->type, arena_printf(e->arena, "&out->as.%s", branch->c_name), "depth"));
}

static void emit_tagged_branches(const struct lane_emitter *e, const struct type *type)
{
    const struct union_facet *choice = &type->choice;

    write_line(e->w, "switch (TENON_LANE_TAG(lane, at, depth, %s, &%s_table, %s)) {",
               c_string(e->w, choice->discriminator), lane_name(e, type), descriptor_address(e, type));
    for (size_t i = 0; i < choice->branches.count; i++) {
        if (!is_picked_by_tag(type, &choice->branches.items[i]))
            continue;
        for (size_t j = 0; j < choice->tags.count; j++)
            if (choice->tags.items[j].branch == i)
                write_line(e->w, "case %zu:", j + 1);
        e->w->depth++;
        emit_branch(e, &choice->branches.items[i]);
        e->w->depth--;
    }
    write_line(e->w, "default:\n    break;\n}");
}

static const char *json_types_literal(const struct lane_emitter *e, unsigned types)
{
    static const char *const names[] = {"NULL",   "BOOLEAN", "INTEGER", "FRACTION",
                                        "STRING", "ARRAY",   "OBJECT"};
    struct text text = text_new(e->arena);

    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (types >> i & 1)
            text_printf(&text, "%sTENON_JSON_%s", text.size ? " | " : "", names[i]);
    return types & (types - 1) ? arena_printf(e->arena, "(%s)", text.data) : text.data;
}

/* A list of pairs looks like an array, so its first byte would pick the wrong branch. */
static bool may_hold_pairs(const struct lane_emitter *e, const member_list *branches)
{
    for (size_t i = 0; i < branches->count; i++)
        if (branches->items[i].type->kind == TYPE_UNION ||
            tenon_is_paired(descriptor_of(e->model, branches->items[i].type)))
            return true;
    return false;
}

static void emit_union_reader(const struct lane_emitter *e, const struct type *type)
{
    const member_list *branches = &type->choice.branches;

    if (may_hold_pairs(e, branches))
        write_line(e->w, "if (*at == '[' && tenon_lane_has_pairs(lane))\n    return lane->dead_end;");
    if (type->choice.tags.count)
        emit_tagged_branches(e, type);
    for (size_t i = 0; i < branches->count; i++) {
        if (!is_picked_by_json_type(type, &branches->items[i]))
            continue;
        open_block(e->w, "if (tenon_json_types_of(*at) & %s)",
                   json_types_literal(e, branches->items[i].type->json_types));
        emit_branch(e, &branches->items[i]);
        close_block(e->w, "");
    }
    write_line(e->w, "return tenon_lane_value(lane, at, depth, out, %s);", descriptor_address(e, type));
}

static const char *reader_head(const struct lane_emitter *e, const struct type *type)
{
    return arena_printf(e->arena,
                        "static char *%s(struct tenon_lane *lane, char *at, size_t depth,\n    %s *out)",
                        lane_name(e, type), c_type_name(e->arena, type));
}

static void emit_reader(struct lane_emitter *e, const struct type *type)
{
    e->makes_calls = e->steps[type->index].makes_calls;
    open_function(e->w, "%s", reader_head(e, type));
    if (type->kind == TYPE_ARRAY)
        emit_array_reader(e, &type->array);
    else if (type->kind == TYPE_TUPLE)
        emit_tuple_reader(e, &type->array.prefix);
    else if (type->kind == TYPE_NULLABLE)
        emit_nullable_reader(e, type);
    else if (type->kind == TYPE_UNION)
        emit_union_reader(e, type);
    else if (type->object.members.count)
        emit_record_reader(e, type);
    else
        emit_map_reader(e, &type->object);
    close_block(e->w, "");
    write_blank_line(e->w);
}

static const char *emit_entrance(const struct lane_emitter *e, const struct entry *entry)
{
    const char *name = arena_printf(e->arena, "%s_lane", entry->name);

    open_function(e->w, "static char *%s(struct tenon_lane *lane, char *at, size_t depth, void *out)", name);
    write_line(e->w, "return %s;",
               read_call(e, entry->root,
                         arena_printf(e->arena, "(%s *)out", c_type_name(e->arena, entry->root)), "depth"));
    close_block(e->w, "");
    write_blank_line(e->w);
    return name;
}

const char *const *emit_lane(struct writer *w, const struct model *model)
{
    struct lane_emitter e = {w, model->arena, model, plan_lane(model), false};
    const type_list *types = &model->types;
    const char **entrances = NEW_ARRAY(model->arena, const char *, model->entries.count);
    bool is_needed = false;

    for (size_t i = 0; i < model->entries.count; i++)
        is_needed |= has_lane_function(e.steps, model->entries.items[i]->root);
    if (!is_needed)
        return entrances;
    write_blank_line(w);
    write_line(w, "/* The fast lane. It can only accept; whatever it does not, the engine judges. */");
    write_blank_line(w);
    for (size_t i = 0; i < types->count; i++)
        if (e.steps[i].table.word_count)
            emit_word_table(&e, types->items[i]);
    for (size_t i = 0; i < types->count; i++)
        if (has_lane_function(e.steps, types->items[i]))
            write_line(w, "%s;", reader_head(&e, types->items[i]));
    write_blank_line(w);
    for (size_t i = 0; i < types->count; i++)
        if (has_lane_function(e.steps, types->items[i]))
            emit_reader(&e, types->items[i]);
    for (size_t i = 0; i < model->entries.count; i++)
        if (has_lane_function(e.steps, model->entries.items[i]->root))
            entrances[i] = emit_entrance(&e, model->entries.items[i]);
    return entrances;
}

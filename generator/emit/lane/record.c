/*
 * A record's reader tries the members in the schema's order, so an answer in that order takes one round. For
 * any other order a small record goes round again, and a large one looks the key up and jumps to its member.
 */
#include "emit/lane/reads.h"
#include "names/names.h"
#include "tenon/gen/shape.h"

static bool is_nullable(const struct member *member)
{
    return member->type->kind == TYPE_NULLABLE;
}

/* Whether a store or two give it the value that it has when it is absent or null. */
static bool is_simply_blank(const struct member *member)
{
    const struct type *value = member_value_type(member);

    return !member->fallback && (member->by_pointer || value->kind == TYPE_ARRAY || value->kind < TYPE_RAW);
}

static void emit_blank(const struct lane_emitter *e, const struct member *member)
{
    const char *name = member->c_name;

    write_line(e->w, "out->%s = false;", member->c_flag);
    if (member_has_null_flag(member))
        write_line(e->w, "out->%s = false;", member->c_null_flag);
    if (!is_simply_blank(member))
        return;
    if (member->by_pointer)
        write_line(e->w, "out->%s = NULL;", name);
    else if (member_value_type(member)->kind == TYPE_STRING)
        write_line(e->w, "tenon_lane_blank(&out->%s);", name);
    else
        write_line(e->w, "memset(&out->%s, 0, sizeof out->%s);", name, name);
}

static void emit_value(const struct lane_emitter *e, const struct member *member)
{
    const struct type *value = member_value_type(member);
    const char *place = arena_printf(e->arena, "&out->%s", member->c_name);

    if (member->by_pointer) {
        const char *c_type = c_type_name(e->arena, value);

        write_line(e->w, "%s *value = (%s *)tenon_keep(lane->memory, sizeof *value);", c_type, c_type);
        write_blank_line(e->w);
        write_line(e->w, "out->%s = value;", member->c_name);
        write_line(e->w, "at = value ? %s : lane->dead_end;", read_call(e, value, "value", "depth - 1"));
    } else {
        write_line(e->w, "at = %s;", read_call(e, value, place, "depth - 1"));
    }
}

/* Returns the condition under which a value follows, or NULL if one always does. */
static const char *emit_flags(const struct lane_emitter *e, const struct member *member,
                              const struct tenon_member *described)
{
    if (member_has_null_flag(member)) {
        write_line(e->w, "out->%s = true;", member->c_flag);
        write_line(e->w, "out->%s = tenon_lane_null(&at);", member->c_null_flag);
        return arena_printf(e->arena, "!out->%s", member->c_null_flag);
    }
    if (is_nullable(member) || tenon_null_is_absence(described)) {
        write_line(e->w, "out->%s = !%s;", member->c_flag,
                   is_nullable(member) ? "tenon_lane_null(&at)" : "tenon_lane_absent(lane, &at)");
        return arena_printf(e->arena, "out->%s", member->c_flag);
    }
    if (!member->required)
        write_line(e->w, "out->%s = true;", member->c_flag);
    return NULL;
}

static void emit_member(const struct lane_emitter *e, const struct type *type, size_t index)
{
    const struct member *member = &type->object.members.items[index];
    const char *condition = emit_flags(e, member, &descriptor_of(e->model, type)->object->members[index]);
    bool has_block = condition || member->by_pointer;

    if (has_block)
        open_block(e->w, "if (%s)", condition ? condition : "at != lane->dead_end");
    emit_value(e, member);
    if (has_block)
        close_block(e->w, "");
    write_line(e->w, "if (!tenon_lane_%snext(lane, &at, seen, %zu))\n    goto close;",
               e->makes_calls ? "call_" : "", index);
}

static const char *key_test(const struct lane_emitter *e, const struct member *member)
{
    return arena_printf(e->arena, "TENON_LANE_%sKEY(lane, &at, %s)", e->makes_calls ? "CALL_" : "",
                        c_string(e->w, member->key));
}

static void emit_rounds(const struct lane_emitter *e, const struct type *type)
{
    const member_list *members = &type->object.members;

    open_block(e->w, "for (const char *round = NULL; round != at;)");
    write_line(e->w, "round = at;");
    for (size_t i = 0; i < members->count; i++) {
        open_block(e->w, "if (%s)", key_test(e, &members->items[i]));
        emit_member(e, type, i);
        close_block(e->w, "");
    }
    close_block(e->w, "");
    write_line(e->w, "return lane->dead_end;");
}

static void emit_jumps(const struct lane_emitter *e, const struct type *type)
{
    const member_list *members = &type->object.members;

    open_block(e->w, "for (;;)");
    write_line(e->w, "switch (tenon_lane_which(lane, at, &%s_table)) {", lane_name(e, type));
    write_line(e->w, "default:\n    return lane->dead_end;");
    for (size_t i = 0; i < members->count; i++) {
        write_line(e->w, "%scase %zu:", i ? "    /* fall through */\n" : "", i + 1);
        e->w->depth++;
        write_line(e->w, "if (!%s)\n    break;", key_test(e, &members->items[i]));
        emit_member(e, type, i);
        e->w->depth--;
    }
    write_line(e->w, "}");
    close_block(e->w, "");
}

static const char *has_required_members(const struct lane_emitter *e, const member_list *members)
{
    struct text condition = text_new(e->arena);

    for (size_t word = 0; 64 * word < members->count; word++) {
        uint64_t required = 0;

        for (size_t i = 64 * word; i < members->count && i / 64 == word; i++)
            required |= (uint64_t)members->items[i].required << i % 64;
        if (required)
            text_printf(&condition, "%stenon_lane_has_all(seen[%zu], 0x%" PRIx64 "u)",
                        condition.size ? " &&\n    " : "", word, required);
    }
    return condition.size ? condition.data : "true";
}

static void emit_close(const struct lane_emitter *e, const struct type *type)
{
    const member_list *members = &type->object.members;

    e->w->depth--;
    write_line(e->w, "close:");
    e->w->depth++;
    for (size_t i = 0; i < members->count; i++) {
        const struct member *member = &members->items[i];
        const char *or_null =
            member_has_null_flag(member) ? arena_printf(e->arena, " || out->%s", member->c_null_flag) : "";

        if (member_has_flag(member) && !is_simply_blank(member))
            write_line(e->w, "if (!out->%s%s)\n    tenon_lane_fill(out, %s, %zu);", member->c_flag, or_null,
                       descriptor_address(e, type), i);
    }
    write_line(e->w, "return tenon_lane_close(lane, at, '}', %s);", has_required_members(e, members));
}

void emit_record_reader(const struct lane_emitter *e, const struct type *type)
{
    const member_list *members = &type->object.members;

    write_line(e->w, "uint64_t seen[%zu] = {0};", (members->count + 63) / 64);
    write_blank_line(e->w);
    write_line(e->w, "if (!tenon_lane_open(&at, depth, '{'))\n    return lane->dead_end;");
    for (size_t i = 0; i < members->count; i++)
        if (member_has_flag(&members->items[i]))
            emit_blank(e, &members->items[i]);
    if (type->object.entry_value)
        write_line(e->w, "memset(&out->%s, 0, sizeof out->%s);", type->object.c_entries,
                   type->object.c_entries);
    write_line(e->w, "if (*at == '}')\n    goto close;");
    if (e->steps[type->index].table.word_count)
        emit_jumps(e, type);
    else
        emit_rounds(e, type);
    emit_close(e, type);
}

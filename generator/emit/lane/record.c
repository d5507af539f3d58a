/*
 * A record's steps expect its keys in the schema's order. At the first surprise they give the rest to a
 * function that takes any order, by comparing a few keys or by looking one up. A record that is not read
 * inline has only the latter steps.
 */
#include "emit/lane/reads.h"
#include "names/names.h"
#include "tenon/gen/shape.h"

/* A larger value is made blank by a call, and only if it has not come. */
#define MOST_BLANKED_BYTES 64

static bool is_nullable(const struct member *member)
{
    return member->type->kind == TYPE_NULLABLE;
}

/* Whether its blank value is zeros, but for the strings of it and of its members. */
static bool is_simply_blank(const struct member *member)
{
    const struct type *value = member_value_type(member);

    if (member->by_pointer || value->kind == TYPE_ARRAY || value->kind < TYPE_RAW)
        return true;
    for (size_t i = 0; i < value->object.members.count; i++)
        if (value->size > MOST_BLANKED_BYTES || !is_simply_blank(&value->object.members.items[i]))
            return false;
    return value->kind == TYPE_OBJECT;
}

static bool needs_filling(const struct member *member)
{
    return member_has_flag(member) && (member->fallback || !is_simply_blank(member));
}

static const char *flag(const struct lane_emitter *e, const char *name)
{
    return out_member(e, "bool", name);
}

static void emit_zeros(const struct lane_emitter *e, const char *name)
{
    write_line(e->w, "memset(&%s, 0, sizeof out->%s);", out_member(e, "char", name), name);
}

/* Shared steps copy the pointer, as its type names the struct that it points at. */
static void emit_pointer(const struct lane_emitter *e, const struct member *member, bool is_null)
{
    if (!e->is_shared)
        write_line(e->w, "out->%s = %s;", member->c_name, is_null ? "NULL" : "value");
    else if (is_null)
        emit_zeros(e, member->c_name);
    else
        write_line(e->w, "memcpy(&%s, &value, sizeof value);", out_member(e, "char", member->c_name));
}

static void emit_blank_strings(const struct lane_emitter *e, const struct member *member, const char *holder)
{
    const struct type *value = member_value_type(member);
    const char *within = arena_printf(e->arena, "%s%s.", holder, member->c_name);

    if (value->kind == TYPE_STRING)
        write_line(e->w, "%s = \"\";",
                   out_member(e, "const char *", arena_printf(e->arena, "%sdata", within)));
    for (size_t i = 0; !member->by_pointer && i < value->object.members.count; i++)
        emit_blank_strings(e, &value->object.members.items[i], within);
}

static void emit_blank(const struct lane_emitter *e, const struct member *member)
{
    const struct type *value = member_value_type(member);

    write_line(e->w, "%s = false;", flag(e, member->c_flag));
    if (member_has_null_flag(member))
        write_line(e->w, "%s = false;", flag(e, member->c_null_flag));
    if (needs_filling(member))
        return;
    if (member->by_pointer) {
        emit_pointer(e, member, true);
    } else if (value->kind == TYPE_STRING) {
        write_line(e->w, "tenon_lane_blank(%s);", out_place(e, value, member->c_name));
    } else {
        emit_zeros(e, member->c_name);
        emit_blank_strings(e, member, "");
    }
}

static void emit_blanks(const struct lane_emitter *e, const struct object_facet *record)
{
    for (size_t i = 0; i < record->members.count; i++)
        if (member_has_flag(&record->members.items[i]))
            emit_blank(e, &record->members.items[i]);
    if (record->entry_value)
        emit_zeros(e, record->c_entries);
}

static void emit_fills(const struct lane_emitter *e, const struct type *type)
{
    for (size_t i = 0; i < type->object.members.count; i++) {
        const struct member *member = &type->object.members.items[i];
        const char *or_null = member_has_null_flag(member)
                                  ? arena_printf(e->arena, " || %s", flag(e, member->c_null_flag))
                                  : "";

        if (needs_filling(member))
            write_line(e->w, "if (!%s%s)\n    tenon_lane_fill(out, %s, %zu);", flag(e, member->c_flag),
                       or_null, descriptor_address(e, type), i);
    }
}

static void emit_value(const struct lane_emitter *e, const struct member *member)
{
    const struct type *value = member_value_type(member);

    if (member->by_pointer) {
        const char *c_type = c_type_name(e->arena, value);

        write_line(e->w, "%s *value = (%s *)tenon_lane_keep(in, sizeof *value);", c_type, c_type);
        write_blank_line(e->w);
        emit_pointer(e, member, false);
        write_line(e->w, "if (value)");
        e->w->depth++;
        emit_read(e, value, "value");
        e->w->depth--;
    } else {
        emit_read(e, value, out_place(e, value, member->c_name));
    }
}

/* Returns the condition under which a value follows, or NULL if one always does. */
static const char *emit_flags(const struct lane_emitter *e, const struct member *member,
                              const struct tenon_member *described)
{
    if (member_has_null_flag(member)) {
        write_line(e->w, "%s = true;", flag(e, member->c_flag));
        write_line(e->w, "%s = tenon_lane_null(in);", flag(e, member->c_null_flag));
        return arena_printf(e->arena, "!%s", flag(e, member->c_null_flag));
    }
    if (is_nullable(member) || tenon_null_is_absence(described)) {
        write_line(e->w, "%s = !tenon_lane_%s(in);", flag(e, member->c_flag),
                   is_nullable(member) ? "null" : "absent");
        return flag(e, member->c_flag);
    }
    if (!member->required)
        write_line(e->w, "%s = true;", flag(e, member->c_flag));
    return NULL;
}

static void emit_member(const struct lane_emitter *e, const struct type *type, size_t index)
{
    const struct member *member = &type->object.members.items[index];
    const char *condition = emit_flags(e, member, &descriptor_of(e->model, type)->object->members[index]);
    bool has_block = condition || member->by_pointer;

    if (has_block)
        open_block(e->w, "if (%s)", condition ? condition : "in->at != in->lane->dead_end");
    emit_value(e, member);
    if (has_block)
        close_block(e->w, "");
}

static const char *key_of(const struct lane_emitter *e, const struct type *type, size_t index)
{
    return arena_printf(e->arena, "TENON_KEY(%s)", c_string(e->w, type->object.members.items[index].key));
}

static void emit_unseen_member(const struct lane_emitter *e, const struct type *type, size_t index)
{
    e->w->depth++;
    write_line(e->w, "tenon_lane_see(in, seen, %zu);", index);
    emit_member(e, type, index);
    e->w->depth--;
}

static void emit_key_comparisons(const struct lane_emitter *e, const struct type *type)
{
    for (size_t i = 0; i < type->object.members.count; i++) {
        write_line(e->w, "%sif (tenon_lane_key_is(in, %s)) {", i ? "} else " : "", key_of(e, type, i));
        emit_unseen_member(e, type, i);
    }
    write_line(e->w, "} else {\n    tenon_lane_hand_over(in);\n}");
}

static void emit_key_switch(const struct lane_emitter *e, const struct type *type)
{
    write_line(e->w, "switch (tenon_lane_which_key(in, &%s)) {", lane_name(e, "table", type));
    write_line(e->w, "default:\n    tenon_lane_hand_over(in);\n    break;");
    for (size_t i = 0; i < type->object.members.count; i++) {
        if (i)
            write_line(e->w,
                       "    if (!tenon_lane_then_comes(in, %s))\n        break;\n    /* fall through */",
                       key_of(e, type, i));
        write_line(e->w, "case %zu:", i + 1);
        emit_unseen_member(e, type, i);
    }
    write_line(e->w, "}");
}

static void emit_requirements(const struct lane_emitter *e, const member_list *members)
{
    for (size_t word = 0; 64 * word < members->count; word++) {
        uint64_t required = 0;

        for (size_t i = 64 * word; i < members->count && i / 64 == word; i++)
            required |= (uint64_t)members->items[i].required << i % 64;
        if (required)
            write_line(e->w, "tenon_lane_require(in, seen[%zu], 0x%" PRIx64 "u);", word, required);
    }
}

static void emit_any_order(const struct lane_emitter *e, const struct type *type)
{
    open_block(e->w, "for (bool more = tenon_lane_resume(in); more; more = tenon_lane_more(in, \"{}\"))");
    if (e->steps[type->index].table.words.count)
        emit_key_switch(e, type);
    else
        emit_key_comparisons(e, type);
    close_block(e->w, "");
    emit_requirements(e, &type->object.members);
}

static void emit_rest_function(const struct lane_emitter *e, const struct type *type)
{
    open_function(e->w,
                  "TENON_OUT_OF_LINE static char *%s(struct tenon_lane *lane, char *at,\n"
                  "    size_t depth, %s *out, uint64_t so_far)",
                  lane_name(e, "rest", type), c_type_name(e->arena, type));
    write_line(e->w, "struct tenon_cursor in[] = {tenon_cursor_resumed(lane, at, depth, so_far)};");
    write_line(e->w, "uint64_t seen[] = {so_far};");
    write_blank_line(e->w);
    emit_any_order(e, type);
    write_line(e->w, "return in->at;");
    close_function(e);
}

static void emit_schema_order(const struct lane_emitter *e, const struct type *type)
{
    const member_list *members = &type->object.members;
    bool may_stop = false;

    for (size_t i = 0; i < members->count; i++) {
        const char *comes = arena_printf(e->arena, "tenon_lane_next_is(in, %zu, %s)", i, key_of(e, type, i));

        may_stop |= members->items[i].required;
        if (members->items[i].required)
            write_line(e->w, "if (!%s)\n    goto surprise;", comes);
        else
            open_block(e->w, "if (%s)", comes);
        emit_member(e, type, i);
        if (!members->items[i].required)
            close_block(e->w, "");
    }
    write_line(e->w, "if (!tenon_lane_record_closes(in)) {%s", may_stop ? "\nsurprise:" : "");
    write_line(e->w, "    in->at = %s(in->lane, in->at, in->depth, out, in->seen);\n}",
               lane_name(e, "rest", type));
}

void emit_record_steps(const struct lane_emitter *e, const struct type *type)
{
    if (e->is_inline)
        emit_rest_function(e, type);
    open_steps(e, "steps", type);
    if (!e->is_inline) {
        write_line(e->w, "uint64_t seen[%zu] = {0};", (type->object.members.count + 63) / 64);
        write_blank_line(e->w);
    }
    emit_blanks(e, &type->object);
    write_line(e->w, "tenon_lane_nest(in);");
    if (e->is_inline)
        emit_schema_order(e, type);
    else
        emit_any_order(e, type);
    emit_fills(e, type);
    close_function(e);
}

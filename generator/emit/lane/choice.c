/* A union's steps pick the branch by a tag or by the value's first byte. What needs a trial is the engine's.
 */
#include "emit/lane/reads.h"
#include "tenon/gen/shape.h"

static void emit_branch(const struct lane_emitter *e, const struct member *branch)
{
    if (e->is_shared)
        write_line(e->w, "tenon_store_integer(&%s, sizeof out->tag, %s);", out_member(e, "char", "tag"),
                   branch->c_tag);
    else
        write_line(e->w, "out->tag = %s;", branch->c_tag);
    emit_read(e, branch->type, out_place(e, branch->type, arena_printf(e->arena, "as.%s", branch->c_name)));
    write_line(e->w, "return;");
}

static const char *has_tag_of(const struct lane_emitter *e, const struct union_facet *choice, size_t branch)
{
    struct text condition = text_new(e->arena);

    for (size_t i = 0; i < choice->tags.count; i++)
        if (choice->tags.items[i].branch == branch)
            text_printf(&condition, "%stenon_stands_at(tag, TENON_QUOTED(%s))",
                        condition.size ? " ||\n    " : "", c_string(e->w, choice->tags.items[i].value));
    return condition.data;
}

static void emit_tag_comparisons(const struct lane_emitter *e, const struct type *type)
{
    for (size_t i = 0; i < type->choice.branches.count; i++) {
        if (!is_picked_by_tag(type, &type->choice.branches.items[i]))
            continue;
        open_block(e->w, "if (%s)", has_tag_of(e, &type->choice, i));
        emit_branch(e, &type->choice.branches.items[i]);
        close_block(e->w, "");
    }
}

static void emit_tag_switch(const struct lane_emitter *e, const struct type *type)
{
    const struct union_facet *choice = &type->choice;

    write_line(e->w, "switch (tenon_lane_find_word(in->lane, tag, &%s)) {", lane_name(e, "table", type));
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

static void emit_tagged_branches(const struct lane_emitter *e, const struct type *type)
{
    open_block(e->w, "if (first == '{')");
    write_line(e->w, "char *tag = tenon_lane_tag(in, TENON_KEY(%s), %s);",
               c_string(e->w, type->choice.discriminator), descriptor_address(e, type));
    write_blank_line(e->w);
    if (e->steps[type->index].table.words.count)
        emit_tag_switch(e, type);
    else
        emit_tag_comparisons(e, type);
    close_block(e->w, "");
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

void emit_union_steps(const struct lane_emitter *e, const struct type *type)
{
    const member_list *branches = &type->choice.branches;

    open_steps(e, "steps", type);
    write_line(e->w, "char first = tenon_lane_peek(in);");
    write_blank_line(e->w);
    if (may_hold_pairs(e, branches)) {
        open_block(e->w, "if (first == '[' && tenon_lane_has_pairs(in))");
        write_line(e->w, "tenon_lane_by_engine(in, out, %s);\nreturn;", descriptor_address(e, type));
        close_block(e->w, "");
    }
    if (type->choice.tags.count)
        emit_tagged_branches(e, type);
    for (size_t i = 0; i < branches->count; i++) {
        if (!is_picked_by_json_type(type, &branches->items[i]))
            continue;
        open_block(e->w, "if (tenon_json_types_of(first) & %s)",
                   json_types_literal(e, branches->items[i].type->json_types));
        emit_branch(e, &branches->items[i]);
        close_block(e->w, "");
    }
    write_line(e->w, "tenon_lane_by_engine(in, out, %s);", descriptor_address(e, type));
    close_function(e);
}

#include "emit/lane/writers.h"

#define WRITER_ARGUMENTS "writer, at, type, bytes, depth"

static bool is_record(const struct type *type)
{
    return type->kind == TYPE_OBJECT && type->object.members.count;
}

static bool has_own_writer(const struct lane_emitter *e, const struct type *type)
{
    return has_lane_function(e->steps, type) && type->kind != TYPE_TUPLE &&
           (!is_record(type) || descriptor_of(e->model, type)->object->has_plain_keys);
}

static const char *writer_of(const struct lane_emitter *e, const struct type *type)
{
    static const char *const scalars[TYPE_CHECK] = {
        [TYPE_BOOLEAN] = "tenon_write_boolean", [TYPE_INTEGER] = "tenon_write_integer",
        [TYPE_NUMBER] = "tenon_write_double",   [TYPE_STRING] = "tenon_write_string",
        [TYPE_ENUM] = "tenon_write_enum",
    };

    if (has_own_writer(e, type))
        return lane_name(e, "write", type);
    return e->steps[type->index].is_covered && scalars[type->kind] ? scalars[type->kind] : "tenon_write_any";
}

/* The types whose writers this one's calls, in the order of its members or branches. */
static type_list parts_of(struct arena *arena, const struct type *type)
{
    const member_list *fields = type->kind == TYPE_UNION ? &type->choice.branches : &type->object.members;
    type_list parts = {0};

    for (size_t i = 0; i < fields->count; i++)
        LIST_PUSH(arena, parts, member_value_type(&fields->items[i]));
    if (!parts.count)
        LIST_PUSH(arena, parts,
                  type->kind == TYPE_NULLABLE ? type->inner
                  : type->kind == TYPE_ARRAY  ? type->array.items
                                              : type->object.entry_value);
    return parts;
}

static void emit_members(const struct lane_emitter *e, const struct type *type, type_list parts)
{
    write_line(e->w, "struct tenon_pen pen = {writer, at, %s, bytes, depth, '{'};",
               descriptor_address(e, type));
    write_blank_line(e->w);
    write_line(e->w, "if (!tenon_pen_suffices(&pen))\n    return tenon_write_any(" WRITER_ARGUMENTS ");");
    for (size_t i = 0; i < parts.count; i++)
        write_line(e->w, "tenon_put_member(&pen, %zu, TENON_KEY(%s), %s);", i,
                   c_string(e->w, type->object.members.items[i].key), writer_of(e, parts.items[i]));
    write_line(e->w, "return tenon_put_end(&pen);");
}

static void emit_branches(const struct lane_emitter *e, type_list parts)
{
    open_block(e->w, "static tenon_part_writer *const writers[] =");
    for (size_t i = 0; i < parts.count; i++)
        write_line(e->w, "%s,", writer_of(e, parts.items[i]));
    close_block(e->w, ";");
    write_blank_line(e->w);
    write_line(e->w, "return tenon_write_branch(" WRITER_ARGUMENTS ", writers);");
}

static void emit_writer(const struct lane_emitter *e, const struct type *type)
{
    type_list parts = parts_of(e->arena, type);

    open_function(e->w, "TENON_WRITER(%s)", writer_of(e, type));
    if (is_record(type))
        emit_members(e, type, parts);
    else if (type->kind == TYPE_UNION || type->kind == TYPE_NULLABLE)
        emit_branches(e, parts);
    else
        write_line(e->w, "return tenon_write_items(" WRITER_ARGUMENTS ", %s);", writer_of(e, parts.items[0]));
    close_function(e);
}

/* Declares the writers that this type needs, and lists their types. */
static void declare_writers(const struct lane_emitter *e, const struct type *type, bool *is_declared,
                            type_list *declared)
{
    struct type *served = served_by(type);

    if (!has_own_writer(e, served) || is_declared[served->index])
        return;
    is_declared[served->index] = true;
    LIST_PUSH(e->arena, *declared, served);
    write_line(e->w, "TENON_WRITER(%s);", writer_of(e, served));

    type_list parts = parts_of(e->arena, served);

    for (size_t i = 0; i < parts.count; i++)
        declare_writers(e, parts.items[i], is_declared, declared);
}

const char *const *emit_writers(const struct lane_emitter *e)
{
    const entry_list *entries = &e->model->entries;
    const char **roots = NEW_ARRAY(e->arena, const char *, entries->count);
    bool *is_declared = NEW_ARRAY(e->arena, bool, e->model->types.count);
    type_list declared = {0};

    for (size_t i = 0; i < entries->count; i++) {
        const struct type *root = entries->items[i]->root;

        declare_writers(e, root, is_declared, &declared);
        roots[i] = has_own_writer(e, root) ? writer_of(e, root) : NULL;
    }
    write_blank_line(e->w);
    for (size_t i = 0; i < declared.count; i++)
        emit_writer(e, declared.items[i]);
    return roots;
}

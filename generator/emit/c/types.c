/* The structs and enums of NAME.h, in the layout that the descriptors assume. */
#include "emit/c/parts.h"

#include <string.h>
#include <strings.h>

#include "emit/c/prose.h"
#include "names/names.h"

struct declarer {
    struct arena *arena;
    struct writer *w;
    const struct model *model;
    struct table macros;
    struct table declared; /* tags, as lists and entries share them */
};

static bool is_new(struct declarer *d, const char *tag)
{
    return table_add(d->arena, &d->declared, tag, strlen(tag));
}

static void write_list_members(struct writer *w, const char *item_type)
{
    write_line(w, "const %s *items;", item_type);
    write_line(w, "size_t count;");
}

static void end_declaration(struct writer *w)
{
    close_block(w, ";");
    write_blank_line(w);
}

static void declare_list(struct declarer *d, const char *tag, const char *item_type)
{
    if (!is_new(d, tag))
        return;
    open_block(d->w, "struct %s", tag);
    write_list_members(d->w, item_type);
    end_declaration(d->w);
}

/* The text is quoted unless the constant plainly spells it. */
static void quote_constant(struct declarer *d, const struct type *type, size_t index)
{
    const struct node *value = type->values->children.items[index].value;
    const char *constant = type->c_constants[index];

    if (strcasecmp(constant + strlen(type->c_name) + 1, value->text.data) != 0)
        write_trailing_comment(d->w, string_of(brief_json(d->arena, value)));
}

static void declare_enum(struct declarer *d, const struct type *type)
{
    size_t count = type->values->children.count;

    write_comment(d->w, type_prose(d->arena, type));
    open_block(d->w, "enum %s", type->c_name);
    for (size_t i = 0; i < count; i++) {
        write_line(d->w, "%s%s%s", type->c_constants[i], i ? "" : " = 1", i + 1 < count ? "," : "");
        quote_constant(d, type, i);
    }
    end_declaration(d->w);
}

static void write_member(struct declarer *d, const struct member *member)
{
    write_comment(d->w, member_prose(d->arena, member));
    write_line(d->w, member->by_pointer ? "const %s *%s;" : "%s %s;",
               c_type_name(d->arena, member_value_type(member)), member->c_name);
    if (member_has_null_flag(member))
        write_line(d->w, "TENON_TWO_FLAGS;");
    if (member_has_flag(member))
        write_line(d->w, "bool %s;", member->c_flag);
    if (member_has_null_flag(member))
        write_line(d->w, "bool %s;", member->c_null_flag);
}

static void open_struct(struct declarer *d, const struct type *type, const member_list *members)
{
    emit_macros(d->w, &d->macros, type);
    write_comment(d->w, type_prose(d->arena, type));
    open_block(d->w, "struct %s", type->c_name);
    for (size_t i = 0; i < members->count; i++)
        write_member(d, &members->items[i]);
}

static void declare_entry(struct declarer *d, const struct object_facet *object)
{
    if (!is_new(d, object->c_entry))
        return;
    open_block(d->w, "struct %s", object->c_entry);
    write_line(d->w, "struct tenon_string key;");
    write_line(d->w, "%s value;", c_type_name(d->arena, object->entry_value));
    end_declaration(d->w);
}

static void declare_object(struct declarer *d, const struct type *type)
{
    const struct object_facet *object = &type->object;
    const char *entry = object->c_entry ? arena_printf(d->arena, "struct %s", object->c_entry) : NULL;

    if (entry && object->entry_value->index < type->index)
        declare_entry(d, object);
    if (entry && object->members.count)
        declare_list(d, arena_printf(d->arena, "%s_list", object->c_entry), entry);
    open_struct(d, type, &object->members);
    if (entry && object->members.count) {
        write_line(d->w, "/* The keys that have no member above, in the order of the text. */");
        write_line(d->w, "%s_list %s;", entry, object->c_entries);
    } else if (entry) {
        write_list_members(d->w, entry);
    } else if (object->members.count == 0) {
        write_line(d->w, "struct tenon_nothing nothing;");
    }
    end_declaration(d->w);
}

static void declare_tuple(struct declarer *d, const struct type *type)
{
    if (type->array.items)
        declare_list(d, arena_printf(d->arena, "%s_rest", type->c_name),
                     c_type_name(d->arena, type->array.items));
    open_struct(d, type, &type->array.prefix);
    if (type->array.items)
        write_line(d->w, "struct %s_rest rest;", type->c_name);
    else if (type->array.prefix.count == 0)
        write_line(d->w, "struct tenon_nothing nothing;");
    end_declaration(d->w);
}

static bool is_root(const struct model *model, const struct type *type)
{
    for (size_t i = 0; i < model->entries.count; i++)
        if (model->entries.items[i]->root == type)
            return true;
    return false;
}

static void declare_nullable(struct declarer *d, const struct type *type)
{
    if (!is_new(d, type->c_name))
        return;
    if (is_root(d->model, type))
        write_comment(d->w, type_prose(d->arena, type));
    open_block(d->w, "struct %s", type->c_name);
    write_line(d->w, "%s value;", c_type_name(d->arena, type->inner));
    write_line(d->w, "bool has_value; /* false for null */");
    end_declaration(d->w);
}

static void declare_union(struct declarer *d, const struct type *type)
{
    const member_list *branches = &type->choice.branches;

    open_block(d->w, "enum %s_tag", type->c_name);
    for (size_t i = 0; i < branches->count; i++)
        write_line(d->w, "%s%s%s", branches->items[i].c_tag, i ? "" : " = 1",
                   i + 1 < branches->count ? "," : "");
    end_declaration(d->w);
    write_comment(d->w, type_prose(d->arena, type));
    open_block(d->w, "struct %s", type->c_name);
    write_line(d->w, "enum %s_tag tag;", type->c_name);
    open_block(d->w, "union");
    for (size_t i = 0; i < branches->count; i++) {
        write_comment(d->w, member_prose(d->arena, &branches->items[i]));
        write_line(d->w, "%s %s;", c_type_name(d->arena, branches->items[i].type), branches->items[i].c_name);
    }
    close_block(d->w, " as;");
    end_declaration(d->w);
}

static void declare_type(struct declarer *d, const struct type *type)
{
    if (type->kind == TYPE_ENUM)
        declare_enum(d, type);
    else if (type->kind == TYPE_OBJECT)
        declare_object(d, type);
    else if (type->kind == TYPE_ARRAY)
        declare_list(d, type->c_name, c_type_name(d->arena, type->array.items));
    else if (type->kind == TYPE_TUPLE)
        declare_tuple(d, type);
    else if (type->kind == TYPE_NULLABLE)
        declare_nullable(d, type);
    else if (type->kind == TYPE_UNION)
        declare_union(d, type);
    else if (is_numeric(type))
        emit_macros(d->w, &d->macros, type);
}

static void declare_wrapper(struct declarer *d, const struct entry *entry)
{
    struct member value = {.type = entry->root, .required = true, .c_name = "value"};

    value.annotations = entry->root->annotations;
    emit_macros(d->w, &d->macros, entry->root);
    open_block(d->w, "struct %s", entry->name);
    write_member(d, &value);
    end_declaration(d->w);
}

void emit_types(struct writer *w, const struct model *model)
{
    struct declarer d = {model->arena, w, model, {0}, {0}};

    for (size_t i = 0; i < model->types.count; i++)
        if (!model->types.items[i]->is_folded)
            declare_type(&d, model->types.items[i]);

    /* An entry holds its value whole, which recursion may have put after the map. */
    for (size_t i = 0; i < model->types.count; i++)
        if (model->types.items[i]->object.c_entry)
            declare_entry(&d, &model->types.items[i]->object);
    for (size_t i = 0; i < model->entries.count; i++) {
        const struct entry *entry = model->entries.items[i];

        if (root_is_wrapped(entry))
            declare_wrapper(&d, entry);
        if (entry->is_second_tag)
            write_line(w, "#define %s %s /* the same type */", entry->name, entry_value_type(entry)->c_name);
    }
}

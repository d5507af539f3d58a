/*
 * Under the name "order", a member "item" gives struct order_item, and so does the name "order_item". A
 * compiler would report that in its own words, or only warn of a macro, so each header looks for itself.
 */
#include "emit/c/parts.h"

#include "support/table.h"

enum {
    CHECK_WIDTH = 104
};

struct macro_names {
    struct arena *arena;
    LIST(const char *) list;
    struct table seen;
};

static void add_macro(struct macro_names *names, const char *name)
{
    if (table_add(names->arena, &names->seen, name, strlen(name)))
        LIST_PUSH(names->arena, names->list, name);
}

/* A tag of one word is some module's own name, which the include guard covers. */
static void add_mark(struct macro_names *names, const char *tag)
{
    if (tag && strchr(tag, '_'))
        add_macro(names, arena_printf(names->arena, "TENON_TAG_%s", tag));
}

static struct macro_names list_marks(const struct model *model)
{
    struct macro_names names = {.arena = model->arena};

    for (size_t i = 0; i < model->types.count; i++) {
        if (!model->types.items[i]->is_folded)
            add_mark(&names, model->types.items[i]->c_name);
        add_mark(&names, model->types.items[i]->object.c_entry);
    }
    for (size_t i = 0; i < model->entries.count; i++)
        add_mark(&names, model->entries.items[i]->name);
    if (model->tools.count)
        add_mark(&names, arena_printf(model->arena, "%s_call", model->name));
    return names;
}

void emit_clash_check(struct writer *w, const struct model *model)
{
    struct macro_names names = list_marks(model);
    struct text condition = text_new(model->arena);
    size_t line = 0;

    for (size_t i = 0; i < model->types.count; i++)
        for (size_t j = 0; j < model->types.items[i]->macros.count; j++)
            add_macro(&names, model->types.items[i]->macros.items[j]->c_name);
    if (names.list.count == 0)
        return;
    for (size_t i = 0; i < names.list.count; i++) {
        bool fits =
            condition.size - line + strlen(" || defined ") + strlen(names.list.items[i]) <= CHECK_WIDTH;

        text_add(&condition, i == 0 ? "" : fits ? " || " : " || \\\n    ");
        line = i == 0 || fits ? line : condition.size;
        text_printf(&condition, "defined %s", names.list.items[i]);
    }
    write_line(w, "#if %s", condition.data);
    write_line(
        w, "#error \"%s.h would define a name that another header has: regenerate one with another --name\"",
        model->name);
    write_line(w, "#endif");
    write_blank_line(w);
}

void emit_tag_marks(struct writer *w, const struct model *model)
{
    struct macro_names names = list_marks(model);

    write_blank_line(w);
    if (names.list.count)
        write_line(w, "/* Other generated headers look for these. */");
    for (size_t i = 0; i < names.list.count; i++)
        write_line(w, "#define %s", names.list.items[i]);
    write_blank_line(w);
}

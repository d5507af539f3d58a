#include "emit/c/initialiser.h"

#include <string.h>

#include "tenon/gen/number.h"

enum {
    SHORT_LIST = 44, /* fits after a declarator */
    ROW_WIDTH = 100
};

void add_item(struct initialiser *list, const char *item)
{
    LIST_PUSH(list->arena, list->items, item);
}

void add_field(struct initialiser *list, const char *name, const char *value)
{
    if (value)
        add_item(list, arena_printf(list->arena, ".%s = %s", name, value));
}

void add_count(struct initialiser *list, const char *name, size_t count)
{
    if (count)
        add_field(list, name, count == SIZE_MAX ? "SIZE_MAX" : c_unsigned(list->arena, count));
}

void add_flag(struct initialiser *list, const char *name, bool flag)
{
    add_field(list, name, flag ? "true" : NULL);
}

static void add_indented(struct text *text, const char *item, const char *indent)
{
    for (const char *end; (end = strchr(item, '\n')); item = end + 1) {
        text_append(text, item, (size_t)(end + 1 - item));
        text_add(text, indent);
    }
    text_add(text, item);
}

/* Separated by commas, with a new line, indented, before an item that does not fit. */
static const char *filled(struct arena *scratch, const struct initialiser *list, size_t width,
                          const char *indent)
{
    struct text text = text_new(scratch);
    size_t column = 0;

    for (size_t i = 0; i < list->items.count; i++) {
        const char *item = list->items.items[i];
        size_t size = strchr(item, '\n') ? ROW_WIDTH : strlen(item);

        if (i && column + size > width) {
            text_printf(&text, ",\n%s", indent);
            column = 0;
        } else if (i) {
            text_add(&text, ", ");
        }
        add_indented(&text, item, indent);
        column += size + strlen(", ");
    }
    return text.data;
}

static const char *as_block(const struct initialiser *list, size_t width)
{
    struct arena scratch = arena_beside(list->arena);
    const char *line = list->items.count <= SHORT_LIST ? filled(&scratch, list, SHORT_LIST, "") : NULL;
    const char *block = line && !strchr(line, '\n') ? arena_printf(list->arena, "{%s}", line)
                                                    : arena_printf(list->arena, "{\n    %s,\n}",
                                                                   filled(&scratch, list, width, "    "));

    arena_free(&scratch);
    return block;
}

const char *braced(const struct initialiser *list)
{
    return as_block(list, 0);
}

const char *braced_densely(const struct initialiser *list)
{
    struct arena scratch = arena_beside(list->arena);
    const char *block = arena_printf(list->arena, "{%s}", filled(&scratch, list, ROW_WIDTH, " "));

    arena_free(&scratch);
    return block;
}

const char *c_signed(struct arena *arena, int64_t value)
{
    if (value == INT64_MIN || value == INT64_MAX)
        return value < 0 ? "INT64_MIN" : "INT64_MAX";
    return arena_printf(arena, "%" PRId64, value);
}

const char *c_unsigned(struct arena *arena, uint64_t value)
{
    if (value <= INT64_MAX)
        return c_signed(arena, (int64_t)value);
    return value == UINT64_MAX ? "UINT64_MAX" : arena_printf(arena, "%" PRIu64 "u", value);
}

const char *c_double(struct arena *arena, double value)
{
    char text[TENON_NUMBER_TEXT_MAX];
    size_t size = tenon_double_to_text(value, text);
    const char *digits = arena_copy(arena, text, size);

    return strpbrk(digits, ".e") ? digits : arena_printf(arena, "%s.0", digits);
}

const char *c_text(struct writer *w, const char *text)
{
    return text ? c_table_string(w, string_of(text)) : NULL;
}

const char *new_constant_name(struct constants *constants, const char *noun)
{
    struct arena *arena = constants->w->text.arena;
    const char *name = arena_printf(arena, "%s_of_%s", noun, constants->stem);
    size_t *count = (size_t *)table_get(&constants->counts, name, strlen(name));

    if (count)
        return arena_printf(arena, "%s_%zu_of_%s", noun, ++*count + 1, constants->stem);
    table_put(arena, &constants->counts, name, strlen(name), NEW(arena, size_t));
    return name;
}

static const char *declare(struct constants *constants, const char *type, const char *noun,
                           const char *brackets, const char *value)
{
    struct writer *w = constants->w;
    struct arena *arena = w->text.arena;
    const char *key = arena_printf(arena, "%s%s%s", type, brackets, value);
    const char *name = table_get(&constants->names, key, strlen(key));
    bool is_pointer = type[strlen(type) - 1] == '*';

    if (name)
        return name;
    name = new_constant_name(constants, noun);
    table_put(arena, &constants->names, key, strlen(key), name);
    write_line(w, "static const %s%s %s%s = %s;", type, is_pointer ? "const" : "", name, brackets, value);
    return name;
}

const char *declare_constant(struct constants *constants, const char *type, const char *noun,
                             const char *value)
{
    return arena_printf(constants->w->text.arena, "&%s", declare(constants, type, noun, "", value));
}

const char *declare_array(struct constants *constants, const char *type, const char *noun,
                          const struct initialiser *items)
{
    if (items->items.count == 0)
        return NULL;

    bool has_designators = strncmp(items->items.items[0], "{.", 2) == 0;

    return declare(constants, type, noun, "[]", as_block(items, has_designators ? 0 : ROW_WIDTH));
}

/* The part of NAME.c that runs declared rules and hooks. */
#include "emit/c/parts.h"

#include "emit/c/descriptors.h"
#include "names/names.h"

static const char *const kind_constants[] = {
    [TENON_RULE_UNIQUE] = "TENON_RULE_UNIQUE",
    [TENON_RULE_EACH_IN] = "TENON_RULE_EACH_IN",
    [TENON_RULE_NOT_ALL_EMPTY] = "TENON_RULE_NOT_ALL_EMPTY",
    [TENON_RULE_ALLOWED] = "TENON_RULE_ALLOWED",
    [TENON_RULE_MAX_ITEMS] = "TENON_RULE_MAX_ITEMS",
    [TENON_RULE_CITES] = "TENON_RULE_CITES",
    [TENON_RULE_HOOK] = "TENON_RULE_HOOK",
};

static const char *string_or_null(struct writer *w, const char *text)
{
    return text ? c_string(w, string_of(text)) : "NULL";
}

/* Calling a typed hook through an untyped pointer would be undefined. */
static const char *emit_thunk(struct writer *w, const char *name, const char *hook, const char *c_type)
{
    open_function(w, "static void %s(const void *value, struct tenon_check *check)", name);
    write_line(w, "%s((const %s *)value, check);", hook, c_type);
    close_block(w, "");
    write_blank_line(w);
    return name;
}

static const char *emit_steps(struct writer *w, const char *name, tenon_steps steps)
{
    struct text items = text_new(w->text.arena);

    for (; *steps; steps++)
        text_printf(&items, "%s, ", string_or_null(w, *steps));
    write_line(w, "static const char *const %s[] = {%sNULL};", name, items.data);
    return name;
}

static const char *emit_operands(struct writer *w, const char *prefix, const struct tenon_rule *rule)
{
    struct arena *arena = w->text.arena;
    struct text items = text_new(arena);

    if (rule->operand_count == 0)
        return "NULL";
    for (size_t i = 0; i < rule->operand_count; i++)
        text_printf(&items, "%s%s", i ? ", " : "",
                    emit_steps(w, arena_printf(arena, "%s_path_%zu", prefix, i), rule->operands[i]));
    write_line(w, "static const tenon_steps %s_paths[] = {%s};", prefix, items.data);
    return arena_printf(arena, "%s_paths", prefix);
}

static const char *emit_narrowed(struct writer *w, const struct entry *entry, const char *prefix,
                                 const struct tenon_rule *rule)
{
    struct text items = text_new(w->text.arena);

    if (rule->narrowed_count == 0)
        return "NULL";
    for (size_t i = 0; i < rule->narrowed_count; i++)
        text_printf(&items, "%s%s", i ? ", " : "", descriptor_reference(entry->model, rule->narrowed[i]));
    write_line(w, "static const struct tenon_type *const %s_types[] = {%s};", prefix, items.data);
    return arena_printf(w->text.arena, "%s_types", prefix);
}

/* Writes what the rule points at, and returns its initialiser. */
static const char *emit_rule_parts(struct writer *w, const struct entry *entry, size_t index)
{
    struct arena *arena = w->text.arena;
    const struct tenon_rule *rule = &entry->rules->tables.items[index];
    const struct hook *hook = entry->rules->hook_of[index];
    const char *prefix = arena_printf(arena, "%s_rule_%zu", entry->name, index);
    const char *thunk =
        hook ? emit_thunk(w, prefix, hook->c_name, c_type_name(arena, hook->uses.items[0].type)) : "NULL";
    struct text row = text_new(arena);

    text_printf(&row, "%s, %s, ", kind_constants[rule->kind],
                emit_steps(w, arena_printf(arena, "%s_at", prefix), rule->at));
    text_printf(&row, "%s, %zu, ", emit_operands(w, prefix, rule), rule->operand_count);
    text_printf(&row, "%s, ", string_or_null(w, rule->code));
    text_printf(&row, "%s, ", string_or_null(w, rule->message));
    text_printf(&row, "%s, ", string_or_null(w, rule->setting));
    text_printf(&row, "%s, %zu, %s", emit_narrowed(w, entry, prefix, rule), rule->narrowed_count, thunk);
    write_blank_line(w);
    return row.data;
}

static const char *emit_rule_table(struct writer *w, const struct entry *entry)
{
    size_t count = entry->rules->tables.count;
    const char **rows = NEW_ARRAY(w->text.arena, const char *, count);

    for (size_t i = 0; i < count; i++)
        rows[i] = emit_rule_parts(w, entry, i);
    open_block(w, "static const struct tenon_rule %s_rule_list[] =", entry->name);
    for (size_t i = 0; i < count; i++)
        write_line(w, "{%s},", rows[i]);
    close_block(w, ";");
    write_line(w, "static const struct tenon_rules %s_rule_table = {%s_rule_list, %zu};", entry->name,
               entry->name, count);
    write_blank_line(w);
    return arena_printf(w->text.arena, "&%s_rule_table", entry->name);
}

struct rule_fields emit_rules(struct writer *w, const struct entry *entry)
{
    struct arena *arena = w->text.arena;
    struct rule_fields fields;

    write_blank_line(w);
    fields.rules = entry->rules ? emit_rule_table(w, entry) : "NULL";
    fields.check = emit_thunk(w, arena_printf(arena, "%s_check_thunk", entry->name),
                              arena_printf(arena, "%s_check", entry->name), entry_type_name(entry));
    return fields;
}

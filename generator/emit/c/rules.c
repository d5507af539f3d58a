/* The part of NAME.c that runs declared rules and hooks. */
#include "emit/c/parts.h"

#include "emit/c/descriptors.h"
#include "emit/c/initialiser.h"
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

/* Calling a typed hook through an untyped pointer would be undefined. */
static const char *emit_thunk(struct writer *w, const char *name, const char *hook, const char *c_type)
{
    write_blank_line(w);
    open_function(w, "static void %s(const void *value, struct tenon_check *check)", name);
    write_line(w, "%s((const %s *)value, check);", hook, c_type);
    close_block(w, "");
    write_blank_line(w);
    return name;
}

static const char *declare_steps(struct constants *constants, tenon_steps steps)
{
    struct initialiser items = {.arena = constants->w->text.arena};

    for (; *steps; steps++)
        add_item(&items, c_text(constants->w, *steps));
    add_item(&items, "NULL");
    return declare_array(constants, "char *", "rule_path", &items);
}

/* Writes what the rule points at, and returns its initialiser. */
static const char *rule_value(struct constants *constants, const struct entry *entry, size_t index)
{
    struct writer *w = constants->w;
    const struct tenon_rule *rule = &entry->rules->tables.items[index];
    const struct hook *hook = entry->rules->hook_of[index];
    struct initialiser fields = {.arena = entry->arena}, operands = fields, narrowed = fields;

    for (size_t i = 0; i < rule->operand_count; i++)
        add_item(&operands, declare_steps(constants, rule->operands[i]));
    for (size_t i = 0; i < rule->narrowed_count; i++)
        add_item(&narrowed, descriptor_reference(entry->model, rule->narrowed[i]));
    add_field(&fields, "kind", kind_constants[rule->kind]);
    add_field(&fields, "at", declare_steps(constants, rule->at));
    add_field(&fields, "operands", declare_array(constants, "tenon_steps", "rule_operands", &operands));
    add_count(&fields, "operand_count", rule->operand_count);
    add_field(&fields, "code", c_text(w, rule->code));
    add_field(&fields, "message", c_text(w, rule->message));
    add_field(&fields, "setting", c_text(w, rule->setting));
    add_field(&fields, "narrowed",
              declare_array(constants, "struct tenon_type *", "narrowed_types", &narrowed));
    add_count(&fields, "narrowed_count", rule->narrowed_count);
    if (hook)
        add_field(&fields, "hook",
                  emit_thunk(w, new_constant_name(constants, "hook"), hook->c_name,
                             c_type_name(entry->arena, hook->uses.items[0].type)));
    return braced_densely(&fields);
}

static const char *declare_rules(struct writer *w, const struct entry *entry)
{
    struct constants constants = {.w = w, .stem = entry->name};
    struct initialiser rows = {.arena = entry->arena}, fields = rows;

    for (size_t i = 0; i < entry->rules->tables.count; i++)
        add_item(&rows, rule_value(&constants, entry, i));
    add_field(&fields, "items", declare_array(&constants, "struct tenon_rule", "rule_list", &rows));
    add_count(&fields, "count", rows.items.count);
    return declare_constant(&constants, "struct tenon_rules", "rules",
                            rows.items.count ? braced(&fields) : "{0}");
}

struct rule_fields emit_rules(struct writer *w, const struct entry *entry)
{
    struct arena *arena = w->text.arena;
    struct rule_fields fields;

    write_blank_line(w);
    fields.rules = entry->rules ? declare_rules(w, entry) : NULL;
    fields.check = emit_thunk(w, arena_printf(arena, "%s_check_thunk", entry->name),
                              arena_printf(arena, "%s_check", entry->name), entry_type_name(entry));
    return fields;
}

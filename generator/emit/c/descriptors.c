/* Fields are printed in the order of their structs, which C++ insists on. */
#include "emit/c/descriptors.h"

#include <float.h>

#include "emit/c/shortcuts.h"
#include "emit/c/tables.h"
#include "model/constraints.h"
#include "model/readers.h"
#include "names/names.h"
#include "names/spelling.h"

#define NAMED(constant) [constant] = #constant

struct printer {
    struct arena *arena;
    struct writer *w;
    const struct model *model;
    struct constants *constants;
    struct default_printer defaults;
    struct table patterns; /* pattern -> its reference */
};

static const char *descriptor_name(const struct model *model, size_t index)
{
    return arena_printf(model->arena, "type_of_%s", model->types.items[index]->c_stem);
}

const char *descriptor_reference(const struct model *model, const struct tenon_type *descriptor)
{
    return descriptor ? arena_printf(model->arena, "&%s",
                                     descriptor_name(model, (size_t)(descriptor - model->descriptors)))
                      : NULL;
}

static struct initialiser new_list(const struct printer *p)
{
    return (struct initialiser){.arena = p->arena};
}

static void add_type(const struct printer *p, struct initialiser *fields, const char *name,
                     const struct tenon_type *type)
{
    add_field(fields, name, descriptor_reference(p->model, type));
}

static void add_string(const struct printer *p, struct initialiser *fields, const char *name,
                       struct tenon_string string)
{
    add_field(fields, name, string.data ? c_counted_string(p->w, string) : NULL);
}

static const char *offset_of(const struct printer *p, const char *tag, const char *member)
{
    return arena_printf(p->arena, "offsetof(struct %s, %s)", tag, member);
}

static const char *declare_record(const struct printer *p, const char *noun, const struct initialiser *fields)
{
    return declare_constant(p->constants, arena_printf(p->arena, "struct tenon_%s", noun), noun,
                            fields->items.count ? braced(fields) : "{0}");
}

static const char *declare_strings(const struct printer *p, const struct tenon_string *strings, size_t count)
{
    struct initialiser items = new_list(p);

    for (size_t i = 0; i < count; i++)
        add_item(&items, c_counted_string(p->w, strings[i]));
    return declare_array(p->constants, "struct tenon_string", "strings", &items);
}

static const char *declare_order(const struct printer *p, const uint32_t *order, size_t count)
{
    struct initialiser items = new_list(p);

    for (size_t i = 0; i < count; i++)
        add_item(&items, c_unsigned(p->arena, order[i]));
    return declare_array(p->constants, "uint32_t", "order", &items);
}

static const char *declare_allowed(const struct printer *p, const struct tenon_allowed *allowed)
{
    struct initialiser fields = new_list(p);

    add_field(&fields, "strings", declare_strings(p, allowed->strings, allowed->string_count));
    add_field(&fields, "string_order", declare_order(p, allowed->string_order, allowed->string_count));
    add_count(&fields, "string_count", allowed->string_count);
    add_field(&fields, "others", declare_strings(p, allowed->others, allowed->other_count));
    add_count(&fields, "other_count", allowed->other_count);
    add_field(&fields, "keyword", c_text(p->w, allowed->keyword));
    add_field(&fields, "expected", c_text(p->w, allowed->expected));
    return declare_record(p, "allowed", &fields);
}

static const char *declare_pattern(struct printer *p, const struct pattern *pattern)
{
    const char *reference = table_get(&p->patterns, &pattern, sizeof pattern);

    if (pattern && !reference) {
        reference = declare_automata(p->constants, pattern);
        table_put(p->arena, &p->patterns, &pattern, sizeof pattern, reference);
    }
    return reference;
}

static const char *declare_string_rules(struct printer *p, const struct type *type,
                                        const struct tenon_string_rules *rules)
{
    struct initialiser fields = new_list(p), patterns = new_list(p), formats = new_list(p);

    for (size_t i = 0; i < rules->pattern_count; i++)
        add_item(&patterns, declare_pattern(p, type->string.patterns.items[i]));
    for (size_t i = 0; i < rules->format_count; i++)
        add_item(&formats, arena_printf(p->arena, "&tenon_format_%s",
                                        spell_snake_case(p->arena, string_of(rules->formats[i]->name))));
    add_count(&fields, "min_length", rules->min_length);
    add_count(&fields, "max_length", rules->max_length);
    add_field(&fields, "patterns",
              declare_array(p->constants, "struct tenon_pattern *", "patterns", &patterns));
    add_count(&fields, "pattern_count", rules->pattern_count);
    add_field(&fields, "formats", declare_array(p->constants, "struct tenon_format *", "formats", &formats));
    add_count(&fields, "format_count", rules->format_count);
    add_field(&fields, "matches", rules->matches ? "tenon_pattern_matches" : NULL);
    return declare_record(p, "string_rules", &fields);
}

static const char *integer_limit(const struct printer *p, const struct type *type, uint64_t limit)
{
    if (type->number.is_unsigned || limit <= INT64_MAX)
        return limit ? c_unsigned(p->arena, limit) : NULL;
    return arena_printf(p->arena, "(uint64_t)%s", c_signed(p->arena, (int64_t)limit));
}

static const char *double_limit(const struct printer *p, double limit)
{
    if (limit == DBL_MAX || limit == -DBL_MAX)
        return limit > 0 ? "DBL_MAX" : "-DBL_MAX";
    return limit != 0 ? c_double(p->arena, limit) : NULL;
}

static const char *bound_value(const struct printer *p, struct tenon_bound bound)
{
    return bound.text ? arena_printf(p->arena, "{.text = %s%s}", c_text(p->w, bound.text),
                                     bound.exclusive ? ", .exclusive = true" : "")
                      : NULL;
}

static const char *predicate_value(const struct printer *p, const struct tenon_predicate *predicate)
{
    const char *name = spell_snake_case(p->arena, string_of(keyword_of(predicate->constraint)));
    struct initialiser fields = new_list(p);

    add_field(&fields, "constraint",
              arena_printf(p->arena, "TENON_CONSTRAINT_%s", upper_case(p->arena, name)));
    add_field(&fields, "argument", c_text(p->w, predicate->argument));
    add_field(&fields, "test", arena_printf(p->arena, "tenon_meets_%s", name));
    add_field(&fields, "row",
              arena_printf(p->arena, "&tenon_constraints[TENON_CONSTRAINT_%s]", upper_case(p->arena, name)));
    return braced_densely(&fields);
}

static const char *declare_number_rules(const struct printer *p, const struct type *type,
                                        const struct tenon_number_rules *rules)
{
    struct initialiser fields = new_list(p), predicates = new_list(p);

    for (size_t i = 0; i < rules->predicate_count; i++)
        add_item(&predicates, predicate_value(p, &rules->predicates[i]));
    add_field(&fields, "lowest_integer", integer_limit(p, type, rules->lowest_integer));
    add_field(&fields, "highest_integer", integer_limit(p, type, rules->highest_integer));
    add_field(&fields, "lowest", double_limit(p, rules->lowest));
    add_field(&fields, "highest", double_limit(p, rules->highest));
    add_field(&fields, "minimum", bound_value(p, rules->minimum));
    add_field(&fields, "maximum", bound_value(p, rules->maximum));
    add_field(&fields, "predicates",
              declare_array(p->constants, "struct tenon_predicate", "predicates", &predicates));
    add_count(&fields, "predicate_count", rules->predicate_count);
    return declare_record(p, "number_rules", &fields);
}

/* The names of the set bits, joined by |. NULL if there are none. */
static const char *bit_names(const struct printer *p, uint32_t bits, const char *const *names)
{
    struct text text = text_new(p->arena);

    for (; bits; bits >>= 1, names++)
        if (bits & 1)
            text_printf(&text, "%s%s", text.size ? " | " : "", *names);
    return text.size ? text.data : NULL;
}

static void add_offsets(const struct printer *p, struct initialiser *fields, const struct type *type,
                        const struct member *member)
{
    const char *tag = type->c_name, *name = member->c_name;

    add_field(fields, "offset", offset_of(p, tag, type->kind == TYPE_UNION ? "as" : name));
    if (member->has_offset)
        add_field(fields, "has_offset", offset_of(p, tag, member->c_flag));
    if (member->null_offset)
        add_field(fields, "null_offset", offset_of(p, tag, member->c_null_flag));
}

static const char *declare_members(struct printer *p, const struct type *type, const member_list *members,
                                   const struct tenon_member *descriptors)
{
    static const char *const flags[] = {"TENON_MEMBER_OPTIONAL", "TENON_MEMBER_NULLABLE",
                                        "TENON_MEMBER_POINTER"};
    struct initialiser rows = new_list(p);

    for (size_t i = 0; i < members->count; i++) {
        struct initialiser fields = new_list(p);

        add_string(p, &fields, "key", descriptors[i].key);
        add_type(p, &fields, "type", descriptors[i].type);
        if (type->kind != TYPE_CHECK) {
            add_field(&fields, "fallback", declare_default(&p->defaults, &members->items[i]));
            add_offsets(p, &fields, type, &members->items[i]);
        }
        add_field(&fields, "flags", bit_names(p, descriptors[i].flags, flags));
        add_item(&rows, braced_densely(&fields));
    }
    return declare_array(p->constants, "struct tenon_member", "members", &rows);
}

static const char *declare_aliases(struct printer *p, const struct tenon_object_rules *rules)
{
    struct initialiser rows = new_list(p);

    for (size_t i = 0; i < rules->alias_count; i++) {
        const struct tenon_key_alias *alias = &rules->aliases[i];

        add_item(&rows, arena_printf(p->arena, "{.name = %s, .quoted_key = %s, .member = %" PRIu32 "}",
                                     c_counted_string(p->w, alias->name),
                                     c_counted_string(p->w, alias->quoted_key), alias->member));
    }
    return declare_array(p->constants, "struct tenon_key_alias", "aliases", &rows);
}

static const char *declare_classes(struct printer *p, const struct type *type,
                                   const struct tenon_object_rules *rules)
{
    struct initialiser rows = new_list(p);

    for (size_t i = 0; i < rules->class_count; i++) {
        struct initialiser fields = new_list(p);

        add_field(&fields, "pattern", declare_pattern(p, type->object.classes.items[i].pattern));
        add_type(p, &fields, "type", rules->classes[i].type);
        add_item(&rows, braced_densely(&fields));
    }
    return declare_array(p->constants, "struct tenon_key_class", "classes", &rows);
}

static const char *declare_object_rules(struct printer *p, const struct type *type,
                                        const struct tenon_object_rules *rules)
{
    const struct object_facet *object = &type->object;
    struct initialiser fields = new_list(p);

    add_field(&fields, "members", declare_members(p, type, &object->members, rules->members));
    add_field(&fields, "member_order", declare_order(p, rules->member_order, rules->member_count));
    add_count(&fields, "member_count", rules->member_count);
    add_field(&fields, "classes", declare_classes(p, type, rules));
    add_count(&fields, "class_count", rules->class_count);
    add_type(p, &fields, "names", rules->names);
    add_count(&fields, "min_count", rules->min_count);
    add_count(&fields, "max_count", rules->max_count);
    add_type(p, &fields, "entry_value", rules->entry_value);
    if (object->c_entry) {
        add_field(&fields, "entries_offset", offset_of(p, type->c_name, object->c_entries));
        add_field(&fields, "entry_size", arena_printf(p->arena, "sizeof(struct %s)", object->c_entry));
        add_field(&fields, "entry_value_offset", offset_of(p, object->c_entry, "value"));
    }
    add_count(&fields, "required_count", rules->required_count);
    add_flag(&fields, "has_plain_keys", rules->has_plain_keys);
    add_count(&fields, "alias_count", rules->alias_count);
    add_field(&fields, "aliases", declare_aliases(p, rules));
    add_field(&fields, "flag_reader", rules->flag_reader ? "&tenon_flag_reader" : NULL);
    add_field(&fields, "entry_reader", rules->entry_reader ? "&tenon_entry_reader" : NULL);
    return declare_record(p, "object_rules", &fields);
}

static const char *declare_array_rules(struct printer *p, const struct type *type,
                                       const struct tenon_array_rules *rules)
{
    struct initialiser fields = new_list(p);

    add_field(&fields, "prefix", declare_members(p, type, &type->array.prefix, rules->prefix));
    add_count(&fields, "prefix_count", rules->prefix_count);
    add_type(p, &fields, "items", rules->items);
    if (type->kind == TYPE_TUPLE && rules->items)
        add_field(&fields, "items_offset", offset_of(p, type->c_name, "rest"));
    add_count(&fields, "min_count", rules->min_count);
    add_count(&fields, "max_count", rules->max_count);
    add_flag(&fields, "unique", rules->unique);
    add_field(&fields, "check_repeats", rules->check_repeats ? "tenon_check_repeats" : NULL);
    return declare_record(p, "array_rules", &fields);
}

static const char *declare_choice(struct printer *p, const struct type *type,
                                  const struct tenon_choice *choice)
{
    struct initialiser fields = new_list(p), tags = new_list(p);

    for (size_t i = 0; i < choice->tag_count; i++)
        add_item(&tags, arena_printf(p->arena, "{.value = %s, .branch = %" PRIu32 "}",
                                     c_counted_string(p->w, choice->tags[i].value), choice->tags[i].branch));
    add_field(&fields, "branches", declare_members(p, type, &type->choice.branches, choice->branches));
    add_count(&fields, "branch_count", choice->branch_count);
    if (type->kind == TYPE_UNION)
        add_field(&fields, "tag_size", arena_printf(p->arena, "sizeof(enum %s_tag)", type->c_name));
    add_field(&fields, "keyword", c_text(p->w, choice->keyword));
    add_string(p, &fields, "discriminator", choice->discriminator);
    add_field(&fields, "tags", declare_array(p->constants, "struct tenon_tag", "tags", &tags));
    add_count(&fields, "tag_count", choice->tag_count);
    add_field(&fields, "expected_tags", c_text(p->w, choice->expected_tags));
    return declare_record(p, "choice", &fields);
}

static const char *assertion_value(const struct printer *p, const struct tenon_assertion *assertion)
{
    static const char *const kinds[] = {
        NAMED(TENON_ASSERT_ALL_OF),
        NAMED(TENON_ASSERT_ANY_OF),
        NAMED(TENON_ASSERT_ONE_OF),
        NAMED(TENON_ASSERT_NOT),
        NAMED(TENON_ASSERT_IF),
        NAMED(TENON_ASSERT_DEPENDENT),
        NAMED(TENON_ASSERT_CONTAINS),
        NAMED(TENON_ASSERT_UNEVALUATED_PROPERTIES),
        NAMED(TENON_ASSERT_UNEVALUATED_ITEMS),
    };
    struct initialiser fields = new_list(p), operands = new_list(p);

    for (size_t i = 0; i < assertion->operand_count; i++)
        add_item(&operands, descriptor_reference(p->model, assertion->operands[i]));
    add_field(&fields, "kind", kinds[assertion->kind]);
    add_field(&fields, "operands", declare_array(p->constants, "struct tenon_type *", "operands", &operands));
    add_count(&fields, "operand_count", assertion->operand_count);
    add_string(p, &fields, "key", assertion->key);
    add_count(&fields, "min_count", assertion->min_count);
    add_count(&fields, "max_count", assertion->max_count);
    add_flag(&fields, "is_distributed", assertion->is_distributed);
    return braced_densely(&fields);
}

static const char *constraints_value(const struct printer *p, tenon_constraint_set constraints)
{
    struct text text = text_new(p->arena);

    for (const char *keyword; (keyword = take_keyword(&constraints));)
        text_printf(&text, "%sTENON_HAS(%s)", text.size ? " | " : "",
                    upper_case(p->arena, spell_snake_case(p->arena, string_of(keyword))));
    return text.size ? text.data : NULL;
}

static void add_rules(struct printer *p, struct initialiser *fields, const struct type *type)
{
    const struct tenon_type *d = descriptor_of(p->model, type);
    struct initialiser assertions = new_list(p);

    add_field(fields, "allowed", d->allowed ? declare_allowed(p, d->allowed) : NULL);
    add_field(fields, "string", d->string ? declare_string_rules(p, type, d->string) : NULL);
    add_field(fields, "number", d->number ? declare_number_rules(p, type, d->number) : NULL);
    add_field(fields, "object", d->object ? declare_object_rules(p, type, d->object) : NULL);
    add_field(fields, "array", d->array ? declare_array_rules(p, type, d->array) : NULL);
    add_field(fields, "choice", d->choice ? declare_choice(p, type, d->choice) : NULL);
    for (size_t i = 0; i < d->assertion_count; i++)
        add_item(&assertions, assertion_value(p, &d->assertions[i]));
    add_field(fields, "assertions",
              declare_array(p->constants, "struct tenon_assertion", "assertions", &assertions));
    add_count(fields, "assertion_count", d->assertion_count);
}

static const char *json_types_value(const struct printer *p, uint32_t json_types)
{
    static const char *const names[] = {"TENON_JSON_NULL",     "TENON_JSON_BOOLEAN", "TENON_JSON_INTEGER",
                                        "TENON_JSON_FRACTION", "TENON_JSON_STRING",  "TENON_JSON_ARRAY",
                                        "TENON_JSON_OBJECT"};

    if (json_types == TENON_JSON_ANY || json_types == TENON_JSON_NUMBER)
        return json_types == TENON_JSON_ANY ? "TENON_JSON_ANY" : "TENON_JSON_NUMBER";
    return bit_names(p, json_types, names);
}

static const char *descriptor_value(struct printer *p, const struct type *type, bool is_root)
{
    static const char *const storages[] = {
        NAMED(TENON_STORE_NOTHING),  NAMED(TENON_STORE_BOOL),   NAMED(TENON_STORE_SIGNED),
        NAMED(TENON_STORE_UNSIGNED), NAMED(TENON_STORE_DOUBLE), NAMED(TENON_STORE_STRING),
        NAMED(TENON_STORE_ENUM),     NAMED(TENON_STORE_RAW),    NAMED(TENON_STORE_OBJECT),
        NAMED(TENON_STORE_ARRAY),    NAMED(TENON_STORE_TUPLE),  NAMED(TENON_STORE_NULLABLE),
        NAMED(TENON_STORE_UNION),
    };
    const struct tenon_type *descriptor = descriptor_of(p->model, type);
    struct initialiser fields = new_list(p);

    add_field(&fields, "storage", storages[descriptor->storage]);
    add_field(&fields, "shortcut", shortcut_value(p->arena, descriptor));
    add_flag(&fields, "implicit_properties", descriptor->implicit_properties);
    add_flag(&fields, "implicit_items", descriptor->implicit_items);
    add_field(&fields, "json_types", json_types_value(p, descriptor->json_types));
    if (type->kind != TYPE_CHECK)
        add_field(&fields, "size", arena_printf(p->arena, "sizeof(%s)", c_type_name(p->arena, type)));
    add_rules(p, &fields, type);
    if (is_root || type->kind == TYPE_CHECK || type->kind == TYPE_UNION)
        add_count(&fields, "serial", descriptor->serial);
    add_field(&fields, "constraints", constraints_value(p, descriptor->constraints));
    add_field(&fields, "table", declare_shortcut_table(p->constants, descriptor));
    add_field(&fields, "walk", walker_of(descriptor).name);
    return braced(&fields);
}

void emit_descriptors(struct writer *w, const struct model *model)
{
    struct constants constants = {.w = w};
    struct printer p = {model->arena, w, model, &constants, {.constants = &constants}, {0}};
    const struct descriptor_use *uses = find_descriptor_uses(model);

    for (size_t i = 0; i < model->types.count; i++)
        if (uses[i].is_early)
            write_line(w, "TENON_FORWARD const struct tenon_type %s;", descriptor_name(model, i));
    for (size_t i = 0; i < model->types.count; i++) {
        if (!uses[i].is_reached)
            continue;
        write_blank_line(w);
        constants.stem = model->types.items[i]->c_stem;

        const char *value = descriptor_value(&p, model->types.items[i], uses[i].is_root);

        write_line(w, "%s const struct tenon_type %s = %s;", uses[i].is_early ? "TENON_FORWARD" : "static",
                   descriptor_name(model, i), value);
    }
    write_blank_line(w);
}

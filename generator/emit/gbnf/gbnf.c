/*
 * Objects, arrays and unions get a name when they are first referred to, and a rule later, so recursion needs
 * no care. Every function that returns an expression returns NULL if no value can be written.
 */
#include "emit/gbnf/gbnf.h"

#include <string.h>

#include "emit/gbnf/excerpt.h"
#include "emit/gbnf/grammar.h"
#include "model/constraints.h"
#include "model/merge/outline.h"

/* docs/reference/routes.md tells how far the rules say these. Any other constraint is named at the top. */
#define GRAMMAR_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS(EACH))

/* Wider than its type, but a rule cannot be empty. */
#define NO_VALUE "\"null\""
#define NO_VALUE_REMARK "no value fits, so the parser rejects this one too"

enum {
    MOST_UNSHARED_TYPES = 64
};

struct composites {
    struct grammar grammar;
    const struct definition *definition; /* whose root has no key of its own; or any of a joint model */
    struct table names;                  /* by the type's address */
    LIST(const struct type *) waiting;
    const char *any_array, *any_object, *any_value; /* NULL until one is needed */
    const char *rule, *remark;                      /* of the type that is being defined */
};

typedef LIST(const char *) expression_texts;

static const char *refer(struct composites *composites, const struct type *type);

static void leave_remark(struct composites *composites, const char *remark)
{
    composites->remark = composites->remark
                             ? arena_printf(composites->grammar.arena, "%s; %s", composites->remark, remark)
                             : remark;
}

/* A rule for a part of the type that is being defined. */
static const char *define_part(struct composites *composites, const char *suffix, const char *expression)
{
    const char *name = gbnf_new_name(
        &composites->grammar, arena_printf(composites->grammar.arena, "%s-%s", composites->rule, suffix));

    gbnf_define(&composites->grammar.composites, name, expression, NULL);
    return name;
}

static bool holds_nul(const struct node *node)
{
    for (size_t i = 0; i < node->children.count; i++) {
        const struct node_child *child = &node->children.items[i];

        if ((child->key.size && memchr(child->key.data, 0, child->key.size)) || holds_nul(child->value))
            return true;
    }
    return node->kind == NODE_STRING && memchr(node->text.data, 0, node->text.size);
}

static const char *json_literal(struct grammar *grammar, const struct node *node, const char *suffix)
{
    if (holds_nul(node))
        return NULL;
    return gbnf_literal(grammar, string_of(arena_printf(grammar->arena, "%s%s",
                                                        node_compact(grammar->arena, node).data, suffix)));
}

static const char *refer_to_values(struct grammar *grammar, const struct type *type)
{
    alternatives choices = {0};

    for (size_t i = 0; i < type->values->children.count; i++) {
        const struct node *value = type->values->children.items[i].value;
        const char *literal =
            node_json_type(value) & type->json_types ? json_literal(grammar, value, "") : NULL;

        if (literal)
            gbnf_add_choice(grammar, &choices, "%s", literal);
    }
    if (!choices.count || type->values->children.count == 1)
        return gbnf_any_of(grammar, &choices);
    return gbnf_share(grammar, type->c_name && !grammar->names_by_content ? type->c_name : "enum",
                      gbnf_any_of(grammar, &choices), NULL);
}

static alternatives any_of_types(struct composites *composites, unsigned json_types)
{
    struct grammar *grammar = &composites->grammar;
    alternatives choices = {0};

    if (json_types & TENON_JSON_OBJECT)
        gbnf_add_choice(grammar, &choices, "%s", composites->any_object);
    if (json_types & TENON_JSON_ARRAY)
        gbnf_add_choice(grammar, &choices, "%s", composites->any_array);
    if (json_types & TENON_JSON_STRING)
        gbnf_add_choice(grammar, &choices, "%s",
                        gbnf_string(grammar, &(struct string_facet){.length.max = UNBOUNDED}));
    if (json_types & TENON_JSON_FRACTION)
        gbnf_add_choice(grammar, &choices, "%s", gbnf_number(grammar, &(struct number_facet){0}));
    else if (json_types & TENON_JSON_INTEGER)
        gbnf_add_choice(
            grammar, &choices, "%s",
            gbnf_share(grammar, "integer", "\"-\"? (\"0\" | [1-9] [0-9]{0,20})", "digits are bounded"));
    if (json_types & TENON_JSON_BOOLEAN) {
        gbnf_add_choice(grammar, &choices, "\"true\"");
        gbnf_add_choice(grammar, &choices, "\"false\"");
    }
    if (json_types & TENON_JSON_NULL)
        gbnf_add_choice(grammar, &choices, "\"null\"");
    return choices;
}

static void define_any_value(struct composites *composites)
{
    struct grammar *grammar = &composites->grammar;
    const char *key = any_of_types(composites, TENON_JSON_STRING).items[0];

    composites->any_object = gbnf_new_name(grammar, "any-object");
    composites->any_array = gbnf_new_name(grammar, "any-array");

    alternatives kinds = any_of_types(composites, TENON_JSON_ANY);

    composites->any_value = gbnf_share(grammar, "any", gbnf_any_of(grammar, &kinds), NULL);

    const char *value = composites->any_value,
               *entry = arena_printf(grammar->arena, "%s \":\" sp %s", key, value);

    gbnf_define(&grammar->leaves, composites->any_object,
                arena_printf(grammar->arena, "\"{\" ws (%s (\",\" ws %s)* ws)? \"}\"", entry, entry),
                "repeated keys are left to the parser");
    gbnf_define(&grammar->leaves, composites->any_array,
                arena_printf(grammar->arena, "\"[\" ws (%s (\",\" ws %s)* ws)? \"]\"", value, value), NULL);
}

static const char *refer_to_plain(struct composites *composites, const struct type *type)
{
    if (!composites->any_value && type->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY))
        define_any_value(composites);

    alternatives choices = any_of_types(composites, type->json_types);
    const char *expression = gbnf_any_of(&composites->grammar, &choices);

    if (choices.count <= 1)
        return expression;
    return gbnf_share(&composites->grammar, type->kind == TYPE_BOOLEAN ? "boolean" : "any", expression, NULL);
}

static void add_path(struct text *path, const struct definition *definition, const struct schema *schema)
{
    bool is_root = !definition->is_joint && schema->node && schema->node == definition->root->node;
    struct tenon_string step = is_root ? string_of(definition->name) : schema->step;

    if (schema->parent)
        add_path(path, definition, schema->parent);
    if (path->size && step.size)
        text_add_char(path, '-');
    text_append(path, step.data, step.size);
}

static void describe_type(struct text *content, const struct definition *definition, const struct type *type)
{
    struct tenon_string outline = outline_type(content->arena, type);

    text_append(content, outline.data, outline.size);
    add_path(content, definition, type->origin);
}

/* Its C name has that of the entry in it, and depends on what else the entry reaches. Its path does not. */
static const char *name_by_content(struct composites *composites, const struct type *type)
{
    struct arena *arena = composites->grammar.arena;
    struct text path = text_new(arena), content = text_new(arena);
    type_list children = {0};

    add_path(&path, composites->definition, type->origin);
    describe_type(&content, composites->definition, type);
    list_children(arena, type, &children);
    for (size_t i = 0; i < children.count; i++)
        if (children.items[i]->kind != TYPE_CHECK)
            describe_type(&content, composites->definition, children.items[i]);
    return gbnf_name_for(&composites->grammar, path.size ? path.data : "value", text_string(&content));
}

static const char *refer_to_composite(struct composites *composites, const struct type *type)
{
    const char *name = table_get(&composites->names, &type, sizeof type);

    if (!name) {
        name = composites->grammar.names_by_content
                   ? name_by_content(composites, type)
                   : gbnf_new_name(&composites->grammar, type->c_name               ? type->c_name
                                                         : type->kind == TYPE_ARRAY ? "array"
                                                                                    : "value");
        table_put(composites->grammar.arena, &composites->names, &type, sizeof type, name);
        LIST_PUSH(composites->grammar.arena, composites->waiting, type);
    }
    return name;
}

static const char *refer(struct composites *composites, const struct type *type)
{
    if (!type || type->is_empty || type->kind == TYPE_NEVER)
        return NULL;
    if (type->values)
        return refer_to_values(&composites->grammar, type);
    switch (type->kind) {
    case TYPE_INTEGER:
        return gbnf_integer(&composites->grammar, &type->number);
    case TYPE_NUMBER:
        return gbnf_number(&composites->grammar, &type->number);
    case TYPE_STRING:
        return gbnf_string(&composites->grammar, &type->string);
    case TYPE_NULLABLE: {
        const char *inner = refer(composites, type->inner);

        return inner ? arena_printf(composites->grammar.arena, "(%s | \"null\")", inner) : "\"null\"";
    }
    case TYPE_OBJECT:
    case TYPE_ARRAY:
    case TYPE_TUPLE:
    case TYPE_UNION:
        return refer_to_composite(composites, type);
    default:
        return refer_to_plain(composites, type);
    }
}

static uint64_t count_after(uint64_t count, uint64_t taken)
{
    return count == UNBOUNDED ? count : count > taken ? count - taken : 0;
}

/* More of an item, each after a comma. */
static const char *further(struct composites *composites, const char *item, uint64_t min, uint64_t max)
{
    if (!item || !max)
        return "";
    if (!gbnf_repeat_fits(min, max))
        leave_remark(composites, "the count is left to the parser");
    return gbnf_repeat(
        &composites->grammar,
        define_part(composites, "more", arena_printf(composites->grammar.arena, "\",\" ws %s", item)), min,
        max);
}

static const char *bracketed(struct composites *composites, const char *brackets, const char *contents,
                             bool may_be_empty)
{
    const char *open = may_be_empty ? "(" : "", *close = may_be_empty ? ")?" : "";

    if (!contents)
        return may_be_empty
                   ? arena_printf(composites->grammar.arena, "\"%c\" ws \"%c\"", brackets[0], brackets[1])
                   : NULL;
    return arena_printf(composites->grammar.arena, "\"%c\" ws %s%s ws%s \"%c\"", brackets[0], open, contents,
                        close, brackets[1]);
}

static const char *array_expression(struct composites *composites, const struct array_facet *array)
{
    struct arena *arena = composites->grammar.arena;
    const char *item = refer(composites, array->items), *tail = "";
    expression_texts heads = {0};

    while (heads.count < array->count.max && heads.count < (array->prefix.count ? array->prefix.count : 1)) {
        const char *head =
            array->prefix.count ? refer(composites, array->prefix.items[heads.count].type) : item;

        if (!head)
            break;
        LIST_PUSH(arena, heads, head);
    }
    if (heads.count >= array->prefix.count)
        tail = further(composites, item, count_after(array->count.min, heads.count),
                       count_after(array->count.max, heads.count));
    for (size_t i = heads.count; i-- > 1;) {
        const char *rest =
            define_part(composites, "rest", arena_printf(arena, "\",\" ws %s%s", heads.items[i], tail));

        tail = gbnf_repeat(&composites->grammar, rest, i < array->count.min, 1);
    }
    if (array->unique)
        leave_remark(composites, "uniqueItems is left to the parser");
    return bracketed(composites, "[]", heads.count ? arena_printf(arena, "%s%s", heads.items[0], tail) : NULL,
                     !array->count.min);
}

/* What stands between two commas of an object: a member, or all of the entries. */
struct slot {
    const char *expression;
    bool required;
};

typedef LIST(struct slot) slot_list;

static const char *entry_term(struct composites *composites, const struct object_facet *object,
                              size_t member_count)
{
    alternatives choices = {0};

    for (size_t i = 0; i < object->classes.count; i++) {
        if (object->classes.items[i].implicit && object->members.count && object->count.min <= member_count) {
            leave_remark(composites, "keys that nothing declares are left out");
            continue;
        }

        const char *value = refer(composites, object->classes.items[i].type);
        const char *key = value ? gbnf_key(&composites->grammar, object, i) : NULL;

        if (key)
            gbnf_add_choice(&composites->grammar, &choices, "%s \":\" sp %s", key, value);
    }
    return choices.count ? define_part(composites, "entry", gbnf_any_of(&composites->grammar, &choices))
                         : NULL;
}

static void add_entries(struct composites *composites, const struct object_facet *object, slot_list *slots)
{
    size_t required_count = 0;

    for (size_t i = 0; i < slots->count; i++)
        required_count += slots->items[i].required;

    uint64_t min = count_after(object->count.min, slots->count),
             max = count_after(object->count.max, required_count);
    const char *entry = max ? entry_term(composites, object, slots->count) : NULL;

    if (required_count < slots->count && (object->count.min > 1 || object->count.max != UNBOUNDED))
        leave_remark(composites, "the number of keys is left to the parser");
    if (!entry)
        return;

    const char *more = further(composites, entry, count_after(min, 1), count_after(max, 1));

    leave_remark(composites, "repeated keys are left to the parser");
    LIST_PUSH(composites->grammar.arena, *slots,
              (struct slot){arena_printf(composites->grammar.arena, "%s%s", entry, more), min > 0});
}

/* Commas go after what stands before a required slot, and before all that follows it. */
static const char *around_required(struct composites *composites, const slot_list *slots, size_t required)
{
    struct text text = text_new(composites->grammar.arena);

    text_add(&text, "(\n   ");
    for (size_t i = 0; i < slots->count; i++) {
        bool optional = !slots->items[i].required;

        text_printf(&text, " %s%s%s%s%s\n   ", optional ? "(" : "", i > required ? "\",\" ws " : "",
                    slots->items[i].expression, i < required ? " \",\" ws" : "", optional ? ")?" : "");
    }
    text_truncate(&text, text.size - strlen("   "));
    text_add_char(&text, ')');
    return text.data;
}

/* One or more of the slots, with a rule for each: it, perhaps followed by later ones, or later ones alone. */
static const char *some_of(struct composites *composites, const slot_list *slots)
{
    const char *later = NULL;

    for (size_t i = slots->count; i-- > 0;) {
        const char *slot = slots->items[i].expression;

        later = define_part(
            composites, "from",
            later ? arena_printf(composites->grammar.arena, "%s (\",\" ws %s)? | %s", slot, later, later)
                  : slot);
    }
    return later;
}

static const char *object_expression(struct composites *composites, const struct object_facet *object)
{
    struct arena *arena = composites->grammar.arena;
    slot_list slots = {0};

    for (size_t i = 0; i < object->members.count; i++) {
        const struct member *member = &object->members.items[i];
        const char *key = json_literal(&composites->grammar, node_string(arena, member->key), ":");
        const char *value = key ? refer(composites, member->type) : NULL;

        if (value)
            LIST_PUSH(arena, slots,
                      (struct slot){arena_printf(arena, "%s sp %s", key, value), member->required});
        else if (member->required)
            return NULL;
    }
    add_entries(composites, object, &slots);
    for (size_t i = 0; i < slots.count; i++)
        if (slots.items[i].required)
            return bracketed(composites, "{}", around_required(composites, &slots, i), false);
    return bracketed(composites, "{}", some_of(composites, &slots), !object->count.min);
}

static const char *union_expression(struct composites *composites, const struct union_facet *choice)
{
    alternatives choices = {0};

    for (size_t i = 0; i < choice->branches.count; i++) {
        const char *branch = refer(composites, choice->branches.items[i].type);

        if (branch)
            gbnf_add_choice(&composites->grammar, &choices, "%s", branch);
    }
    return gbnf_any_of(&composites->grammar, &choices);
}

static void define_composite(struct composites *composites, const struct type *type)
{
    composites->rule = refer_to_composite(composites, type);
    composites->remark = NULL;

    const char *expression = type->kind == TYPE_OBJECT  ? object_expression(composites, &type->object)
                             : type->kind == TYPE_UNION ? union_expression(composites, &type->choice)
                                                        : array_expression(composites, &type->array);

    if (type->assertions.count)
        leave_remark(composites, "further conditions are left to the parser");
    gbnf_define(&composites->grammar.composites, composites->rule, expression ? expression : NO_VALUE,
                expression ? composites->remark : NO_VALUE_REMARK);
}

static charset allowed_characters(struct arena *arena, const struct definition *definition)
{
    struct code_range ranges[] = {{'\t', '\n'}, {'\r', '\r'}, {' ', '~'}, {0xa0, LAST_CODE_POINT}};
    charset text = charset_of_text(arena), printable = {ranges, COUNT_OF(ranges), COUNT_OF(ranges)};

    return definition->rejects_control_characters ? charset_intersection(arena, &text, &printable) : text;
}

static struct composites start_grammar(struct arena *arena, const struct definition *definition)
{
    struct composites composites = {.grammar = {arena, allowed_characters(arena, definition),
                                                .composites = text_new(arena), .leaves = text_new(arena)},
                                    .definition = definition};

    gbnf_new_name(&composites.grammar, "root");
    gbnf_share(&composites.grammar, "ws", "(\" \" | \"\\n\" [ \\t]{0,32})?", NULL);
    gbnf_share(&composites.grammar, "sp", "\" \"?", NULL);
    return composites;
}

static struct tenon_string finish_grammar(struct composites *composites)
{
    struct text *text = &composites->grammar.composites;

    for (size_t i = 0; i < composites->waiting.count; i++) {
        text_add_char(text, '\n');
        define_composite(composites, composites->waiting.items[i]);
    }
    text_printf(text, "\n%s", composites->grammar.leaves.data);
    return text_string(text);
}

static void add_head(struct text *text, const struct entry *entry, const char *root)
{
    tenon_constraint_set unhandled = 0;

    text_add(text, "# Generated by tenon. Edit the definition; changes made here will be lost.\n"
                   "# Keys come in the schema's order. The parser still judges every answer.\n");
    for (size_t i = 0; i < entry->reached.count; i++)
        unhandled |= entry->reached.items[i]->constraints & ~GRAMMAR_HANDLES;
    for (const char *keyword; (keyword = take_keyword(&unhandled));)
        text_printf(text, "# %s is left to the parser\n", keyword);
    gbnf_define(text, "root", root ? root : NO_VALUE, root ? NULL : NO_VALUE_REMARK);
}

bool shares_rules(const struct entry *entry)
{
    if (!entry->definition->pointer[0] || entry->reached.count <= MOST_UNSHARED_TYPES)
        return false;
    for (size_t i = 0; i < entry->reached.count; i++) {
        const struct schema *origin = entry->reached.items[i]->origin;

        if (origin->place == PLACE_DEFINITION && !is_root_schema(entry, origin))
            return true;
    }
    return false;
}

struct rule_book {
    struct rule_index index;
    struct table roots; /* an entry's root type -> its expression, if it has one */
};

static const struct rule_book *write_rules(struct arena *arena, const struct entry *const *entries,
                                           size_t count)
{
    struct composites composites = start_grammar(arena, entries[0]->definition);
    struct rule_book *book = NEW(arena, struct rule_book);

    composites.grammar.names_by_content = true;
    for (size_t i = 0; i < count; i++)
        table_put(arena, &book->roots, &entries[i]->root, sizeof entries[i]->root,
                  refer(&composites, entries[i]->root));
    book->index = index_rules(arena, finish_grammar(&composites).data, &composites.grammar.numbered);
    return book;
}

const struct rule_book *write_rule_book(const struct model *model)
{
    return write_rules(model->arena, (const struct entry *const *)model->entries.items, model->entries.count);
}

/* False if a name in it has a number, which depends on the book's other entries. */
static bool copy_rules(struct text *text, const struct rule_book *book, const struct entry *entry)
{
    const char *root = table_get(&book->roots, &entry->root, sizeof entry->root);

    text_truncate(text, 0);
    add_head(text, entry, root);
    return !root || !add_excerpt(text, &book->index, root);
}

struct tenon_string excerpt_gbnf(const struct entry *entry, const struct rule_book *book)
{
    struct text text = text_new(entry->arena);

    if (!book || !copy_rules(&text, book, entry))
        copy_rules(&text, write_rules(entry->arena, &entry, 1), entry);
    return text_string(&text);
}

struct tenon_string emit_gbnf(const struct entry *entry)
{
    if (shares_rules(entry))
        return excerpt_gbnf(entry, NULL);

    struct composites composites = start_grammar(entry->arena, entry->definition);
    const char *root = refer(&composites, entry->root);

    add_head(&composites.grammar.composites, entry, root);
    return finish_grammar(&composites);
}

#include "model/rules/kinds.h"

#include <ctype.h>
#include <string.h>

#include "model/rules/path.h"

#define KIND(kind) (1u << (kind))
#define TEXT_KINDS (KIND(TYPE_STRING) | KIND(TYPE_ENUM))
#define NUMBER_KINDS (KIND(TYPE_INTEGER) | KIND(TYPE_NUMBER))
#define SCALAR_KINDS (TEXT_KINDS | NUMBER_KINDS | KIND(TYPE_BOOLEAN))
#define CONTAINER_KINDS (KIND(TYPE_OBJECT) | KIND(TYPE_ARRAY) | KIND(TYPE_TUPLE))

const char *read_rule_word(struct rule_reader *reader, const char *key, const char *punctuation)
{
    const struct node *word = node_get(reader->node, key);
    bool fits = word->kind == NODE_STRING && word->text.size > 0 && word->text.size <= TENON_MAX_CODE_BYTES;

    for (size_t i = 0; fits && i < word->text.size; i++) {
        unsigned char character = (unsigned char)word->text.data[i];

        fits = character && character < 0x80 && (isalnum(character) || strchr(punctuation, character));
    }
    if (!fits)
        report_error(reader->diagnostics, word->at, "rule-name",
                     "'%s' takes 1 to %d letters, digits and characters of \"%s\"", key, TENON_MAX_CODE_BYTES,
                     punctuation);
    return fits ? word->text.data : NULL;
}

static bool select_from_root(struct rule_reader *reader, const struct node *pointer,
                             struct selection *selection)
{
    type_list root = {0};

    LIST_PUSH(reader->entry->arena, root, reader->entry->root);
    return select_pointer(reader->diagnostics, root, pointer, selection);
}

/* The kinds that the selection may have, as a set. */
static unsigned kinds_of(struct rule_reader *reader, const struct selection *selection)
{
    type_list leaves = flatten_unions(reader->entry->arena, selection->types);
    unsigned kinds = 0;

    for (size_t i = 0; i < leaves.count; i++)
        kinds |= KIND(leaves.items[i]->kind);
    return kinds;
}

static void report_wrong_type(struct rule_reader *reader, const struct node *path, const struct type *type,
                              const char *expected)
{
    report_error(reader->diagnostics, path->at, "rule-type", "'%s' needs %s, but '%s' can hold %s",
                 rule_kinds[reader->rule->kind].key, expected, path->text.data, describe_type(type));
    report_note(reader->diagnostics, type->origin->at, "that type comes from this schema");
}

static bool expect_kinds(struct rule_reader *reader, const struct node *path,
                         const struct selection *selection, unsigned kinds, const char *expected)
{
    type_list leaves = flatten_unions(reader->entry->arena, selection->types);

    for (size_t i = 0; i < leaves.count; i++) {
        if (!(kinds & KIND(leaves.items[i]->kind))) {
            report_wrong_type(reader, path, leaves.items[i], expected);
            return false;
        }
    }
    return true;
}

static tenon_steps *make_operands(struct rule_reader *reader, size_t count)
{
    tenon_steps *operands = NEW_ARRAY(reader->entry->arena, tenon_steps, count);

    reader->rule->operands = operands;
    reader->rule->operand_count = count;
    return operands;
}

static bool select_comparable(struct rule_reader *reader, const struct node *path,
                              struct selection *selection)
{
    const struct type *obstacle;

    if (!select_from_root(reader, path, selection))
        return false;
    if (selection->types.count > 1)
        return expect_kinds(reader, path, selection, SCALAR_KINDS, "scalars, or values of one type");
    obstacle = find_incomparable(reader->entry->arena, selection->types);
    if (obstacle)
        report_wrong_type(reader, path, obstacle, "scalars, or arrays and closed objects of them");
    return !obstacle;
}

static void note_join(struct rule_reader *reader, const struct selection *sorted)
{
    if (sorted->most > reader->set->most_joined)
        reader->set->most_joined = sorted->most;
    if (sorted->most_defaulted > reader->set->most_defaulted)
        reader->set->most_defaulted = sorted->most_defaulted;
}

/* A double that lost digits could refer to something that the answer did not name. */
static void note_references(struct rule_reader *reader, const struct selection *selection)
{
    type_list held = held_types(reader->entry->arena, selection->types);

    for (size_t i = 0; i < held.count && reader->entry->definition->options.edition != TENON_EDITION_1; i++) {
        if (held.items[i]->kind != TYPE_NUMBER)
            continue;
        held.items[i]->constraints |= TENON_HAS(EACH);
        ((struct tenon_type *)descriptor_of(reader->entry->model, held.items[i]))->constraints |=
            TENON_HAS(EACH);
    }
}

static void read_unique(struct rule_reader *reader, const struct node *path)
{
    struct selection values;

    if (!select_comparable(reader, path, &values))
        return;
    if (values.most == 1 && !strchr(path->text.data, '*'))
        report_error(reader->diagnostics, path->at, "rule-path",
                     "'%s' is one value, which nothing can repeat; write '*' for every item, as in '%s/*'",
                     path->text.data, path->text.data);
    note_join(reader, &values);
    reader->rule->at = values.steps;
    reader->rule->message =
        arena_printf(reader->entry->arena, "expected every value at %s to differ", path->text.data);
}

static bool can_be_equal(struct rule_reader *reader, const struct selection *a, const struct selection *b)
{
    unsigned a_kinds = kinds_of(reader, a), b_kinds = kinds_of(reader, b);

    if (a_kinds & b_kinds & CONTAINER_KINDS)
        return a->types.items[0] == b->types.items[0];
    return (a_kinds & b_kinds) || ((a_kinds & TEXT_KINDS) && (b_kinds & TEXT_KINDS)) ||
           ((a_kinds & NUMBER_KINDS) && (b_kinds & NUMBER_KINDS));
}

static void read_each(struct rule_reader *reader, const struct node *path)
{
    const struct node *target_path = node_get(reader->node, "in");
    struct selection references, targets;
    bool has_references = select_comparable(reader, path, &references);

    if (!select_comparable(reader, target_path, &targets) || !has_references)
        return;
    if (!can_be_equal(reader, &references, &targets))
        report_error(reader->diagnostics, path->at, "rule-type",
                     "'%s' holds %s and '%s' %s; compare scalars of one kind, or values of one $ref",
                     path->text.data, describe_type(references.types.items[0]), target_path->text.data,
                     describe_type(targets.types.items[0]));
    note_join(reader, &targets);
    note_references(reader, &references);
    note_references(reader, &targets);
    reader->rule->at = references.steps;
    *make_operands(reader, 1) = targets.steps;
    reader->rule->message =
        arena_printf(reader->entry->arena, "expected one of the values at %s", target_path->text.data);
}

/* Paths that start alike up to a '*' are judged for each value there. */
static void split_off_scope(struct rule_reader *reader, tenon_steps *paths, size_t count)
{
    size_t scope = 0;
    const char **at;
    bool shared = true;

    for (size_t step = 0; shared && paths[0][step]; step++) {
        for (size_t i = 0; shared && i < count; i++)
            shared = paths[i][step] && paths[i][step + 1] && strcmp(paths[i][step], paths[0][step]) == 0;
        if (shared && strcmp(paths[0][step], "*") == 0)
            scope = step + 1;
    }
    at = NEW_ARRAY(reader->entry->arena, const char *, scope + 1);
    memcpy(at, paths[0], scope * sizeof *at);
    reader->rule->at = at;
    for (size_t i = 0; i < count; i++)
        paths[i] += scope;
}

static void read_not_all_empty(struct rule_reader *reader, const struct node *list)
{
    size_t count = list->kind == NODE_ARRAY ? list->children.count : 0, found = 0;
    tenon_steps *paths = make_operands(reader, count);
    struct text message = text_new(reader->entry->arena);

    if (count == 0)
        report_error(reader->diagnostics, list->at, "rule-shape", "expected a list of paths, as in %s",
                     rule_kinds[TENON_RULE_NOT_ALL_EMPTY].example);
    text_add(&message, "expected something in");
    for (size_t i = 0; i < count; i++) {
        const struct node *path = list->children.items[i].value;
        struct selection selection;

        if (select_from_root(reader, path, &selection)) {
            paths[found++] = selection.steps;
            text_printf(&message, "%s %s", i == 0 ? "" : " or", path->text.data);
        }
    }
    if (found > 0)
        split_off_scope(reader, paths, found);
    reader->rule->message = message.data;
}

static void check_shared_setting(struct rule_reader *reader, struct span at)
{
    const struct tenon_rule *rule = reader->rule;
    const struct tenon_rule *first = table_get(&reader->settings, rule->setting, strlen(rule->setting));

    if (!first)
        table_put(reader->entry->arena, &reader->settings, rule->setting, strlen(rule->setting), rule);
    else if (first->kind != rule->kind || tenon_rule_takes_strings(first) != tenon_rule_takes_strings(rule))
        report_error(reader->diagnostics, at, "rule-setting",
                     "an earlier rule takes another kind of value from '%s'; give this one its own setting",
                     rule->setting);
}

static void read_setting(struct rule_reader *reader, const struct selection *selection)
{
    static const char *const contract_fields[] = {"require_strict_decoding", "strip_markdown_fence",
                                                  "max_output_bytes", "max_text_bytes"};
    type_list leaves = flatten_unions(reader->entry->arena, selection->types);
    const struct tenon_type **narrowed =
        NEW_ARRAY(reader->entry->arena, const struct tenon_type *, leaves.count);
    struct span at = node_get(reader->node, "setting")->at;
    struct tenon_rule *rule = reader->rule;

    for (size_t i = 0; i < leaves.count; i++)
        narrowed[i] = descriptor_of(reader->entry->model, leaves.items[i]);
    rule->narrowed = narrowed;
    rule->narrowed_count = leaves.count;
    rule->at = selection->steps;
    rule->setting = read_rule_word(reader, "setting", "_.-");
    if (!rule->setting)
        return;
    for (size_t i = 0; i < COUNT_OF(contract_fields); i++)
        if (strcmp(rule->setting, contract_fields[i]) == 0)
            report_error(reader->diagnostics, at, "rule-setting",
                         "'%s' is a field of every contract; choose another name", rule->setting);
    check_shared_setting(reader, at);
    rule->message = arena_printf(reader->entry->arena, "expected %s that the setting %s allows",
                                 rule->kind == TENON_RULE_ALLOWED ? "a value" : "a count", rule->setting);
}

static void read_allowed(struct rule_reader *reader, const struct node *path)
{
    struct selection selection;
    unsigned kinds;

    if (!select_from_root(reader, path, &selection))
        return;
    kinds = kinds_of(reader, &selection) & TEXT_KINDS ? TEXT_KINDS : KIND(TYPE_INTEGER) | KIND(TYPE_BOOLEAN);
    if (expect_kinds(reader, path, &selection, kinds, "either strings, or integers and booleans"))
        read_setting(reader, &selection);
}

static void read_max_items(struct rule_reader *reader, const struct node *path)
{
    struct selection selection;

    if (!select_from_root(reader, path, &selection))
        return;
    /* A union's other branches have no items, unless they are raw JSON, whose items nobody counts. */
    if (expect_kinds(reader, path, &selection,
                     kinds_of(reader, &selection) & CONTAINER_KINDS ? ~KIND(TYPE_RAW) : CONTAINER_KINDS,
                     "an array or a map"))
        read_setting(reader, &selection);
}

/* The name may be NULL, for the citation itself. */
static tenon_steps read_cited_text(struct rule_reader *reader, const struct node *path,
                                   struct selection selection, const struct node *name)
{
    if (!name)
        selection.steps += selection.step_count;
    else if (!select_member(reader->diagnostics, selection.types, name, &selection))
        return NULL;
    expect_kinds(reader, name ? name : path, &selection, TEXT_KINDS,
                 name ? "a string" : "a string, or 'id' to name the member that holds one");
    return selection.steps;
}

static void read_cites(struct rule_reader *reader, const struct node *path)
{
    const struct node *id = node_get(reader->node, "id"), *locator = node_get(reader->node, "locator");
    tenon_steps *operands = make_operands(reader, locator ? 2 : 1);
    struct selection citations;

    reader->set->cites_evidence = true;
    if (!select_from_root(reader, path, &citations))
        return;
    reader->rule->at = citations.steps;
    operands[0] = read_cited_text(reader, path, citations, id);
    if (locator)
        operands[1] = read_cited_text(reader, path, citations, locator);
    for (tenon_steps step = operands[0]; id && step && *step; step++)
        if (strcmp(*step, "*") == 0)
            report_error(reader->diagnostics, id->at, "rule-path",
                         "a citation has one id; move the '*' into the path of 'cites'");
}

static struct hook *declare_hook(struct rule_reader *reader, const char *name, const char *path)
{
    struct arena *arena = reader->entry->arena;
    struct hook *hook = table_get(&reader->hooks, name, strlen(name));

    if (!hook) {
        hook = NEW(arena, struct hook);
        *hook = (struct hook){.name = name, .path = path, .code = reader->rule->code};
        table_put(arena, &reader->hooks, name, strlen(name), hook);
        LIST_PUSH(arena, reader->set->hooks, hook);
    }
    reader->hook = hook;
    return hook;
}

static void read_hook(struct rule_reader *reader, const struct node *subject)
{
    struct arena *arena = reader->entry->arena;
    const struct node *path = node_get(reader->node, "at");
    const char *name = read_rule_word(reader, "hook", "_");
    struct selection selection;

    if (!path)
        path = node_text(arena, "");
    if (!select_from_root(reader, path, &selection) || !name)
        return;
    reader->rule->at = selection.steps;
    for (size_t i = 0; i < selection.types.count; i++) {
        struct hook *hook = declare_hook(reader, name, path->text.data);

        LIST_PUSH(arena, hook->uses, (struct hook_use){selection.types.items[i], subject->at});
    }
}

const struct rule_kind rule_kinds[] = {
    [TENON_RULE_UNIQUE] = {"unique", NULL, {0}, "duplicate_value", "{unique: /claims/*/id}", read_unique},
    [TENON_RULE_EACH_IN] =
        {"each", "in", {0}, "unknown_reference", "{each: /causes/*, in: /claims/*/id}", read_each},
    [TENON_RULE_NOT_ALL_EMPTY] = {"not_all_empty",
                                  NULL,
                                  {0},
                                  "all_empty",
                                  "{not_all_empty: [/claims, /unknowns]}",
                                  read_not_all_empty},
    [TENON_RULE_ALLOWED] = {"allowed",
                            "setting",
                            {0},
                            "value_not_allowed",
                            "{allowed: /severity, setting: allowed_severities}",
                            read_allowed},
    [TENON_RULE_MAX_ITEMS] = {"max_items",
                              "setting",
                              {0},
                              "too_many_items",
                              "{max_items: /claims, setting: max_claims}",
                              read_max_items},
    [TENON_RULE_CITES] = {"cites",
                          NULL,
                          {"id", "locator"},
                          NULL,
                          "{cites: /citations/*, id: evidence_id, locator: locator}",
                          read_cites},
    [TENON_RULE_HOOK] =
        {"hook", NULL, {"at"}, "hook_not_written", "{hook: totals_add_up, at: /lines/*}", read_hook},
};

#include "model/rules/rules.h"

#include <string.h>

#include "model/rules/kinds.h"
#include "support/digest.h"
#include "support/spelling.h"

static void report_unknown_kind(struct diagnostics *diagnostics, const struct node *node)
{
    struct text kinds = text_new(diagnostics->arena);
    const char *hint = "";

    for (size_t i = 0; i < COUNT_OF(rule_kinds); i++)
        text_printf(&kinds, "%s%s", i ? ", " : "", rule_kinds[i].key);
    for (size_t i = 0; node->kind == NODE_OBJECT && i < node->children.count && !*hint; i++) {
        struct suggestion suggestion = {.written = node->children.items[i].key};

        for (size_t kind = 0; kind < COUNT_OF(rule_kinds); kind++)
            consider_spelling(&suggestion, rule_kinds[kind].key);
        hint = did_you_mean(diagnostics->arena, &suggestion);
    }
    report_error(diagnostics, node->at, "rule-shape", "a rule is a mapping with one of the keys %s%s",
                 kinds.data, hint);
}

static void check_key(struct diagnostics *diagnostics, const struct rule_kind *kind,
                      const struct node_child *child)
{
    const char *keys[] = {kind->key, kind->required_key, kind->optional_keys[0], kind->optional_keys[1],
                          kind->code ? "code" : NULL};
    struct suggestion suggestion = {.written = child->key};

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i] && string_is(child->key, keys[i]))
            return;
        if (keys[i])
            consider_spelling(&suggestion, keys[i]);
    }
    report_error(diagnostics, child->key_at, "rule-shape", "a rule such as %s takes no '%s'%s", kind->example,
                 child->key.data, did_you_mean(diagnostics->arena, &suggestion));
}

static void read_rule(struct rule_reader *reader)
{
    const struct node *node = reader->node;
    const struct rule_kind *kind = rule_kinds;

    while (kind < rule_kinds + COUNT_OF(rule_kinds) && !node_get(node, kind->key))
        kind++;
    if (kind == rule_kinds + COUNT_OF(rule_kinds)) {
        report_unknown_kind(reader->diagnostics, node);
        return;
    }
    for (size_t i = 0; i < node->children.count; i++)
        check_key(reader->diagnostics, kind, &node->children.items[i]);
    reader->rule->kind = (enum tenon_rule_kind)(kind - rule_kinds);
    reader->rule->code = node_get(node, "code") ? read_rule_word(reader, "code", "_.-") : kind->code;
    if (kind->required_key && !node_get(node, kind->required_key))
        report_error(reader->diagnostics, node->at, "rule-shape", "this rule needs '%s' too, as in %s",
                     kind->required_key, kind->example);
    else
        kind->read(reader, node_get(node, kind->key));
}

const struct rule_set *read_rules(struct diagnostics *diagnostics, const struct entry *entry)
{
    const struct node *list = entry->definition->rules;

    if (!list)
        return NULL;

    size_t count = list->children.count;
    struct rule_set *set = NEW(entry->arena, struct rule_set);
    struct tenon_rule *rules = NEW_ARRAY(entry->arena, struct tenon_rule, count);
    struct rule_reader reader = {.diagnostics = diagnostics, .entry = entry, .set = set};

    set->tables = (struct tenon_rules){rules, count};
    set->hook_of = NEW_ARRAY(entry->arena, const struct hook *, count);
    for (size_t i = 0; i < count; i++) {
        reader.node = list->children.items[i].value;
        reader.rule = &rules[i];
        reader.hook = NULL;
        read_rule(&reader);
        set->hook_of[i] = reader.hook;
    }
    return set;
}

/* With its keys sorted, since their order in the source means nothing. */
static const struct node *rule_for_digest(struct arena *arena, const struct node *written,
                                          const struct tenon_rule *rule)
{
    static const char *const keys[] = {"allowed",       "at",      "cites", "code",    "each",
                                       "hook",          "id",      "in",    "locator", "max_items",
                                       "not_all_empty", "setting", "unique"};
    struct node *object = node_object(arena);

    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (strcmp(keys[i], "code") == 0 && rule->code)
            node_add(arena, object, "code", node_text(arena, rule->code));
        else if (node_get(written, keys[i]))
            node_add(arena, object, keys[i], node_get(written, keys[i]));
    }
    return object;
}

/* Stored contracts hold this digest, so the form of what is hashed can never change. */
const char *digest_rules(const struct entry *entry)
{
    struct arena *arena = entry->arena;
    const struct definition *definition = entry->definition;
    struct node *all = node_object(arena), *rules = node_array(arena);

    for (size_t i = 0; definition->rules && entry->rules && i < entry->rules->tables.count; i++)
        node_push(arena, rules,
                  rule_for_digest(arena, definition->rules->children.items[i].value,
                                  &entry->rules->tables.items[i]));
    node_add(arena, all, "control_characters",
             node_text(arena, definition->rejects_control_characters ? "reject" : "allow"));
    node_add(arena, all, "max_depth", node_count(arena, definition->max_depth));
    node_add(arena, all, "max_output_bytes", node_count(arena, definition->max_output_bytes));
    node_add(arena, all, "max_text_bytes", node_count(arena, definition->max_text_bytes));
    node_add(arena, all, "rules", rules);
    return sha256_of(arena, node_compact(arena, all));
}

#include "tools/many/score.h"

#include "load/document/document.h"
#include "load/pointer.h"
#include "model/values.h"
#include "record.h"
#include "tenon/gen/rules.h"
#include "tools/stats/accuracy.h"

struct scoring {
    struct arena *arena;
    bool is_answered;
    LIST(struct tenon_log_line_mark) marks;
};

/* Ids of evidence. */
struct id_set {
    struct table table;
    LIST(struct tenon_string) list;
};

const struct node *tree_of(struct arena *arena, struct tenon_string json)
{
    struct diagnostics ignored = {.arena = arena};
    struct source *source = NEW(arena, struct source);

    *source = (struct source){"", json};
    return json.size > 0 ? parse_json(&ignored, source) : NULL;
}

static const struct node *member_of(const struct node *object, struct tenon_string key)
{
    const struct node_child *child = node_find(object, key);

    return child ? child->value : NULL;
}

/* Members */

static bool is_null(const struct node *value)
{
    return !value || value->kind == NODE_NULL;
}

static bool is_nothing(const struct node *value)
{
    return is_null(value) || (value->kind == NODE_ARRAY && value->children.count == 0);
}

static bool matches(struct arena *arena, const struct node *expected, const struct node *given)
{
    if (is_nothing(expected) || is_nothing(given))
        return is_nothing(expected) && is_nothing(given);
    if (expected->kind != given->kind || expected->children.count == 0)
        return string_equal(normal_form(arena, expected), normal_form(arena, given));
    if (expected->kind == NODE_ARRAY && expected->children.count != given->children.count)
        return false;
    for (size_t i = 0; i < expected->children.count; i++) {
        const struct node_child *child = &expected->children.items[i];

        if (!matches(arena, child->value,
                     expected->kind == NODE_ARRAY ? given->children.items[i].value
                                                  : member_of(given, child->key)))
            return false;
    }
    return true;
}

static enum result result_of(const struct scoring *scoring, const struct node *expected,
                             const struct node *given)
{
    if (!scoring->is_answered)
        return RESULT_UNANSWERED;
    if (matches(scoring->arena, expected, given))
        return RESULT_RIGHT;
    return is_nothing(given) ? RESULT_ABSTAINED : RESULT_WRONG;
}

static void mark(struct scoring *scoring, const char *path, const struct node *expected,
                 const struct node *given)
{
    struct arena *arena = scoring->arena;

    if (expected->kind != NODE_OBJECT || expected->children.count == 0) {
        LIST_PUSH(arena, scoring->marks,
                  (struct tenon_log_line_mark){string_of(path),
                                               string_of(result_names[result_of(scoring, expected, given)])});
        return;
    }
    for (size_t i = 0; i < expected->children.count; i++) {
        const struct node_child *child = &expected->children.items[i];

        mark(scoring, pointer_to_key(arena, path, child->key), child->value, member_of(given, child->key));
    }
}

/* Citations */

/* Follows the steps, and then those that come after. */
static void collect_ids(struct arena *arena, const struct node *node, tenon_steps steps, tenon_steps after,
                        struct id_set *ids)
{
    if (!*steps && after) {
        collect_ids(arena, node, after, NULL, ids);
    } else if (!*steps) {
        if (node->kind == NODE_STRING && table_add(arena, &ids->table, node->text.data, node->text.size))
            LIST_PUSH(arena, ids->list, node->text);
    } else {
        for (size_t i = 0; i < node->children.count; i++)
            if (string_is(string_of(*steps), "*") ||
                (node->kind == NODE_ARRAY ? tenon_step_index(*steps) == i
                                          : string_is(node->children.items[i].key, *steps)))
                collect_ids(arena, node->children.items[i].value, steps + 1, after, ids);
    }
}

static struct id_set ids_cited_in(struct arena *arena, const struct tenon_rules *rules,
                                  const struct node *value)
{
    struct id_set ids = {0};

    for (size_t i = 0; value && rules && i < rules->count; i++) {
        const struct tenon_rule *rule = &rules->items[i];

        if (rule->kind == TENON_RULE_CITES)
            collect_ids(arena, value, rule->at, rule->operand_count > 0 ? rule->operands[0] : NULL, &ids);
    }
    return ids;
}

static void count_citations(struct id_set expected, struct id_set cited, struct tenon_log_line_score *score)
{
    score->has_citations = true;
    score->citations.expected = (int64_t)expected.list.count;
    score->citations.cited = (int64_t)cited.list.count;
    for (size_t i = 0; i < cited.list.count; i++)
        score->citations.agreed +=
            table_get(&expected.table, cited.list.items[i].data, cited.list.items[i].size) != NULL;
}

struct tenon_string accepted_json(struct arena *arena, const struct tenon_verdict *verdict)
{
    const struct tenon_receipt *receipt = &verdict->receipt;
    struct tenon_block *blocks = NULL;
    struct tenon_string json;

    if (receipt->outcome != TENON_ACCEPTED)
        return string_of("");
    /* What the parser accepts can be written. */
    if (!tenon_record_write(&blocks, receipt->definition->root, verdict->value,
                            receipt->generation->envelope.payload.size + 256, &json, NULL))
        exit_out_of_memory();
    json.data = arena_copy(arena, json.data, json.size);
    tenon_free_blocks(blocks);
    return json;
}

bool score_answer(struct arena *arena, struct expectation expectation, const struct tenon_verdict *verdict,
                  struct tenon_log_line_score *score)
{
    *score = (struct tenon_log_line_score){0};
    if (expectation.value.size == 0 && expectation.evidence.size == 0)
        return false;

    const struct tenon_rules *rules = verdict->receipt.definition->rules;
    const struct node *expected = tree_of(arena, expectation.value),
                      *given = tree_of(arena, accepted_json(arena, verdict));
    const struct node *listed = tree_of(arena, expectation.evidence);
    struct scoring scoring = {arena, .is_answered = given != NULL};
    struct id_set wanted = ids_cited_in(arena, rules, listed ? NULL : expected);

    if (expected)
        mark(&scoring, "", expected, given);
    score->members = (struct tenon_log_line_mark_list){scoring.marks.items, scoring.marks.count};
    if (listed)
        collect_ids(arena, listed, (const char *const[]){"*", NULL}, NULL, &wanted);
    if (listed || wanted.list.count > 0)
        count_citations(wanted, ids_cited_in(arena, rules, given), score);
    return true;
}

bool is_same_score(const struct tenon_log_line_score *a, const struct tenon_log_line_score *b)
{
    if (a->members.count != b->members.count || a->citations.expected != b->citations.expected ||
        a->citations.cited != b->citations.cited || a->citations.agreed != b->citations.agreed)
        return false;
    for (size_t i = 0; i < a->members.count; i++)
        if (!string_equal(a->members.items[i].path, b->members.items[i].path) ||
            !string_equal(a->members.items[i].result, b->members.items[i].result))
            return false;
    return true;
}

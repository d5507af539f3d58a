#include "tools/corpus/rule_cases.h"

#include <string.h>

#include "model/values.h"
#include "tools/corpus/scalars.h"

struct rule_run {
    struct arena *arena;
    const struct rule_context *context;
    const struct tenon_rule *rule;
    struct trail root;
    struct audit *audit;
};

static trail_list subjects(const struct rule_run *run)
{
    return select_trails(run->arena, &run->root, run->rule->at);
}

static trail_list operand(const struct rule_run *run, const struct trail *from, size_t index)
{
    return index < run->rule->operand_count ? select_trails(run->arena, from, run->rule->operands[index])
                                            : (trail_list){0};
}

static void note(const struct rule_run *run, const struct trail *at, enum tenon_stage stage, const char *code)
{
    add_violation(run->audit,
                  (struct violation){stage, trail_pointer(run->arena, at), code, code, run->rule});
}

static struct table set_of(struct arena *arena, trail_list trails)
{
    struct table set = {0};

    for (size_t i = 0; i < trails.count; i++)
        add_to_set(arena, &set, trails.items[i]->node);
    return set;
}

static bool has_content(const struct rule_run *run, const struct trail *subject)
{
    for (size_t i = 0; i < run->rule->operand_count; i++) {
        trail_list parts = operand(run, subject, i);

        for (size_t j = 0; j < parts.count; j++) {
            const struct node *part = parts.items[j]->node;

            if (part->kind == NODE_BOOLEAN || part->text.size || part->children.count)
                return true;
        }
    }
    return false;
}

/* NULL if the contract leaves the rule unset. */
static const struct tenon_setting *setting_of(const struct rule_run *run)
{
    const struct tenon_settings *settings = run->context->settings;

    for (size_t i = 0; settings && i < settings->count; i++)
        if (strcmp(settings->items[i].name, run->rule->setting) == 0)
            return &settings->items[i];
    return NULL;
}

static bool meets_setting(const struct rule_run *run, const struct node *value)
{
    const struct tenon_setting *setting = setting_of(run);

    if (!setting || run->rule->kind == TENON_RULE_MAX_ITEMS)
        return !setting || value->children.count <= setting->count;
    for (size_t i = 0; i < setting->count; i++)
        if (string_is(value->kind == NODE_STRING ? value->text : node_compact(run->arena, value),
                      setting->values[i]))
            return true;
    return false;
}

static void audit_rule(const struct rule_run *run)
{
    enum tenon_rule_kind kind = run->rule->kind;
    struct table set =
        set_of(run->arena, kind == TENON_RULE_EACH_IN ? operand(run, &run->root, 0) : (trail_list){0});
    trail_list found = subjects(run);

    if (kind == TENON_RULE_NOT_ALL_EMPTY && !*run->rule->at && found.count == 0)
        LIST_PUSH(run->arena, found, &run->root);
    for (size_t i = 0; i < found.count; i++) {
        const struct trail *at = found.items[i];
        bool is_met = kind == TENON_RULE_UNIQUE          ? add_to_set(run->arena, &set, at->node)
                      : kind == TENON_RULE_EACH_IN       ? is_in_set(run->arena, &set, at->node)
                      : kind == TENON_RULE_NOT_ALL_EMPTY ? has_content(run, at)
                                                         : meets_setting(run, at->node);

        if (!is_met)
            note(run, at, TENON_STAGE_SEMANTICS, run->rule->code);
    }
}

static const struct tenon_evidence *evidence_named(const struct tenon_manifest *manifest, const char *id)
{
    for (size_t i = 0; i < manifest->count; i++)
        if (strcmp(manifest->entries[i].id, id) == 0)
            return &manifest->entries[i];
    return NULL;
}

static void audit_citation(const struct rule_run *run, const struct trail *citation)
{
    trail_list ids = operand(run, citation, 0), locators = operand(run, citation, 1);
    const struct tenon_manifest *manifest = run->context->evidence;

    if (!manifest) {
        run->audit->lacks_manifest |= ids.count || locators.count;
        return;
    }

    const struct tenon_evidence *entry =
        ids.count ? evidence_named(manifest, ids.items[0]->node->text.data) : NULL;
    bool has_locator = locators.count == 0;

    for (size_t i = 0; entry && !has_locator && i < entry->locator_count; i++)
        has_locator = string_is(locators.items[0]->node->text, entry->locators[i]);
    if (ids.count && !entry)
        note(run, ids.items[0], TENON_STAGE_EVIDENCE, "unknown_evidence_id");
    else if (!has_locator)
        note(run, locators.items[0], TENON_STAGE_EVIDENCE, "unknown_locator");
}

void audit_rules(struct arena *arena, const struct rule_context *context, const struct node *payload,
                 struct audit *audit)
{
    struct rule_run run = {arena, context, NULL, {.node = payload}, audit};
    size_t count = context->rules ? context->rules->count : 0;

    for (size_t i = 0; i < count; i++) {
        run.rule = &context->rules->items[i];
        if (run.rule->kind != TENON_RULE_CITES && run.rule->kind != TENON_RULE_HOOK)
            audit_rule(&run);
    }
    if (audit->count != VIOLATIONS_NONE)
        return;
    for (size_t i = 0; i < count; i++) {
        run.rule = &context->rules->items[i];

        trail_list citations = run.rule->kind == TENON_RULE_CITES ? subjects(&run) : (trail_list){0};

        for (size_t j = 0; j < citations.count; j++)
            audit_citation(&run, citations.items[j]);
    }
}

/* Puts the value where the trail leads in the payload as it now is, which has the same shape. */
static const struct node *replaced(struct arena *arena, const struct node *payload, const struct trail *at,
                                   const struct node *value)
{
    if (!at->parent)
        return value;

    const struct node *holder = payload;
    LIST(size_t) positions = {0};

    for (const struct trail *step = at->parent; step->parent; step = step->parent)
        LIST_PUSH(arena, positions, step->position);
    while (positions.count)
        holder = holder->children.items[positions.items[--positions.count]].value;
    return replaced(arena, payload, at->parent, with_child(arena, holder, at->position, value));
}

static const struct node *mend_citation(const struct rule_run *run, const struct node *payload,
                                        const struct trail *citation, size_t index)
{
    const struct tenon_manifest *manifest = run->context->evidence;
    const struct tenon_evidence *entry = &manifest->entries[index % manifest->count];
    trail_list ids = operand(run, citation, 0), locators = operand(run, citation, 1);

    if (ids.count)
        payload = replaced(run->arena, payload, ids.items[0], node_text(run->arena, entry->id));
    if (locators.count && entry->locator_count)
        payload =
            replaced(run->arena, payload, locators.items[0],
                     node_text(run->arena, entry->locators[index / manifest->count % entry->locator_count]));
    return payload;
}

/* Numbers the repeats of a string or an integer. */
static const struct node *mend_repeats(const struct rule_run *run)
{
    const struct node *payload = run->root.node;
    trail_list found = subjects(run);
    struct table seen = {0};

    for (size_t i = 0; i < found.count; i++) {
        const struct node *value = found.items[i]->node;

        if (add_to_set(run->arena, &seen, value) ||
            (value->kind != NODE_STRING && value->kind != NODE_NUMBER))
            continue;
        value = value->kind == NODE_NUMBER
                    ? node_count(run->arena, i + 1)
                    : node_text(run->arena, arena_printf(run->arena, "%s%zu", value->text.data, i));
        payload = replaced(run->arena, payload, found.items[i], value);
    }
    return payload;
}

static const struct node *mend_disallowed(const struct rule_run *run)
{
    const struct tenon_setting *setting = setting_of(run);
    const struct node *payload = run->root.node;
    trail_list found =
        setting && setting->count && tenon_rule_takes_strings(run->rule) ? subjects(run) : (trail_list){0};

    for (size_t i = 0; i < found.count; i++)
        if (!meets_setting(run, found.items[i]->node))
            payload =
                replaced(run->arena, payload, found.items[i], node_text(run->arena, setting->values[0]));
    return payload;
}

static const struct node *mend_links(struct arena *arena, const struct rule_context *context,
                                     const struct node *payload)
{
    for (size_t i = 0; context->rules && i < context->rules->count; i++) {
        const struct rule_run run = {arena, context, &context->rules->items[i], {.node = payload}, NULL};
        bool cites = run.rule->kind == TENON_RULE_CITES && context->evidence && context->evidence->count;
        trail_list targets =
            run.rule->kind == TENON_RULE_EACH_IN ? operand(&run, &run.root, 0) : (trail_list){0};
        trail_list found = cites || targets.count ? subjects(&run) : (trail_list){0};

        for (size_t j = 0; j < found.count; j++)
            payload = targets.count
                          ? replaced(arena, payload, found.items[j], targets.items[j % targets.count]->node)
                          : mend_citation(&run, payload, found.items[j], j);
    }
    return payload;
}

const struct node *mend_references(struct arena *arena, const struct rule_context *context,
                                   const struct node *payload)
{
    for (size_t i = 0; context->rules && i < context->rules->count; i++) {
        const struct rule_run run = {arena, context, &context->rules->items[i], {.node = payload}, NULL};

        if (run.rule->kind == TENON_RULE_UNIQUE)
            payload = mend_repeats(&run);
        else if (run.rule->kind == TENON_RULE_ALLOWED)
            payload = mend_disallowed(&run);
    }
    return mend_links(arena, context, payload);
}

static void add_near_misses(struct arena *arena, trail_list trails, node_list *list)
{
    node_list misses = trails.count ? near_misses(arena, trails.items[0]->node) : (node_list){0};

    for (size_t i = 0; i < misses.count; i++)
        LIST_PUSH(arena, *list, replace_at(arena, trails.items[0], misses.items[i]));
}

node_list break_rule(struct arena *arena, const struct rule_context *context, const struct tenon_rule *rule,
                     const struct node *payload)
{
    const struct rule_run run = {arena, context, rule, {.node = payload}, NULL};
    trail_list found = subjects(&run);
    node_list list = {0};

    if (rule->kind == TENON_RULE_UNIQUE && found.count > 1) {
        const struct node *repeated = replace_at(arena, found.items[1], found.items[0]->node);

        LIST_PUSH(arena, list, repeated);
        LIST_PUSH(arena, list, mend_links(arena, context, repeated));
    }
    if (rule->kind == TENON_RULE_EACH_IN)
        add_near_misses(arena, found, &list);
    for (size_t i = 0; rule->kind == TENON_RULE_CITES && found.count && i < rule->operand_count; i++)
        add_near_misses(arena, operand(&run, found.items[0], i), &list);
    return list;
}

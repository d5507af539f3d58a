#include "rules/rules.h"

#include "rules/select.h"
#include "tenon/gen/number.h"

const struct tenon_setting *tenon_find_setting(const struct tenon_settings *settings, const char *name)
{
    for (size_t i = 0; settings && i < settings->count; i++)
        if (strcmp(settings->items[i].name, name) == 0)
            return &settings->items[i];
    return NULL;
}

const struct tenon_rule *tenon_rule_narrowed_by(const struct tenon_rules *rules, const char *setting,
                                                const struct tenon_rule *after)
{
    if (!rules)
        return NULL;
    for (size_t i = after ? (size_t)(after - rules->items) + 1 : 0; i < rules->count; i++)
        if (rules->items[i].setting && strcmp(rules->items[i].setting, setting) == 0)
            return &rules->items[i];
    return NULL;
}

const char *tenon_setting_misuse(const struct tenon_rules *rules, const struct tenon_settings *settings,
                                 const struct tenon_setting *setting)
{
    const struct tenon_rule *rule = tenon_rule_narrowed_by(rules, setting->name, NULL);

    if (!rule)
        return TENON_UNNAMED_SETTING;
    if (tenon_find_setting(settings, setting->name) != setting)
        return "a setting is given twice";
    if (rule->kind == TENON_RULE_MAX_ITEMS && setting->values)
        return "the setting of a max_items rule takes a count, and no values";
    if (rule->kind == TENON_RULE_ALLOWED && !setting->values && setting->count)
        return "the setting of an allowed rule takes values, not a count alone";
    return NULL;
}

const char *tenon_rules_misuse(const struct tenon_definition *definition, const struct tenon_parser *parser)
{
    const struct tenon_rules *rules = definition->rules;
    const char *misuse = NULL;

    for (size_t i = 0; rules && i < rules->count; i++) {
        if (rules->items[i].kind == TENON_RULE_CITES && !parser->evidence)
            return "the definition cites evidence, but the parser has no manifest: set its evidence";
        if (rules->items[i].kind == TENON_RULE_HOOK && !rules->items[i].hook)
            return "the definition declares hooks, which are not linked";
    }
    for (size_t i = 0; !misuse && parser->settings && i < parser->settings->count; i++)
        misuse = tenon_setting_misuse(rules, parser->settings, &parser->settings->items[i]);
    return misuse;
}

static bool raw_json_is_empty(const char *json)
{
    return !strcmp(json, "null") || !strcmp(json, "\"\"") || !strcmp(json, "[]") || !strcmp(json, "{}");
}

static void note_content(struct tenon_rule_run *run, struct tenon_value value, const struct tenon_path *path)
{
    struct tenon_children children;
    bool empty = false;

    (void)path;
    value = tenon_resolve(value);
    if (tenon_children_of(value, &children))
        empty = tenon_count_present(&children) == 0;
    else if (value.type->storage == TENON_STORE_STRING || value.type->storage == TENON_STORE_ENUM)
        empty = tenon_text_of(value).size == 0;
    else if (value.type->storage == TENON_STORE_RAW)
        empty = raw_json_is_empty(tenon_text_of(value).data);
    *(bool *)run->state |= !empty;
}

static void visit_not_all_empty(struct tenon_rule_run *run, struct tenon_value value,
                                const struct tenon_path *path)
{
    bool has_content = false;
    struct tenon_rule_run search = {run->judgement, run->rule, &has_content};

    for (size_t i = 0; i < run->rule->operand_count && !has_content; i++)
        tenon_select(&search, value, path, run->rule->operands[i], note_content);
    if (!has_content)
        tenon_report_rule(run, path, "not_all_empty");
}

static const char *spell_as_setting(struct tenon_value value, char digits[TENON_NUMBER_TEXT_MAX])
{
    uint64_t magnitude;
    bool negative;

    if (value.type->storage == TENON_STORE_BOOL)
        return *value.bytes ? "true" : "false";
    if (value.type->storage == TENON_STORE_STRING || value.type->storage == TENON_STORE_ENUM)
        return tenon_text_of(value).data;
    magnitude = tenon_magnitude_of(value, &negative);
    digits[tenon_integer_to_text(magnitude, negative, digits)] = '\0';
    return digits;
}

static void visit_allowed(struct tenon_rule_run *run, struct tenon_value value, const struct tenon_path *path)
{
    const struct tenon_setting *setting = (const struct tenon_setting *)run->state;
    char digits[TENON_NUMBER_TEXT_MAX];
    const char *text = spell_as_setting(tenon_resolve(value), digits);

    for (size_t i = 0; text && i < setting->count; i++)
        if (strcmp(setting->values[i], text) == 0)
            return;
    tenon_report_rule(run, path, "allowed");
}

static void visit_max_items(struct tenon_rule_run *run, struct tenon_value value,
                            const struct tenon_path *path)
{
    const struct tenon_setting *setting = (const struct tenon_setting *)run->state;
    struct tenon_children children;

    if (tenon_children_of(tenon_resolve(value), &children) && tenon_count_present(&children) > setting->count)
        tenon_report_rule(run, path, "max_items");
}

static void run_narrowing_rule(struct tenon_rule_run *run)
{
    const struct tenon_rule *rule = run->rule;
    const struct tenon_setting *found = tenon_find_setting(run->judgement->parser->settings, rule->setting);

    if (found) {
        struct tenon_setting setting = *found;
        struct tenon_rule_run narrowing = {run->judgement, rule, &setting};

        tenon_select_from_root(&narrowing, rule->at,
                               rule->kind == TENON_RULE_ALLOWED ? visit_allowed : visit_max_items);
    }
}

static void run_declared_rule(struct tenon_rule_run *run)
{
    switch (run->rule->kind) {
    case TENON_RULE_UNIQUE:
    case TENON_RULE_EACH_IN:
        /* With items dropped, what a reference names may be among them. */
        if (run->rule->kind == TENON_RULE_UNIQUE || !run->judgement->items_dropped)
            tenon_run_join(run);
        break;
    case TENON_RULE_NOT_ALL_EMPTY:
        if (*run->rule->at)
            tenon_select_from_root(run, run->rule->at, visit_not_all_empty);
        else /* also when the whole value is null */
            visit_not_all_empty(run, tenon_whole_value(run->judgement), NULL);
        break;
    case TENON_RULE_ALLOWED:
    case TENON_RULE_MAX_ITEMS:
        run_narrowing_rule(run);
        break;
    case TENON_RULE_CITES:
        tenon_select_from_root(run, run->rule->at, tenon_visit_citation);
        break;
    case TENON_RULE_HOOK:
        tenon_select_from_root(run, run->rule->at, tenon_visit_hooked);
        break;
    }
}

/* A default could meet these two on the answer's behalf, so they must also hold for what it wrote. */
static void run_with_and_without_defaults(struct tenon_rule_run *run)
{
    struct tenon_judgement *judgement = run->judgement;

    judgement->met_default = false;
    run_declared_rule(run);
    if (judgement->met_default &&
        (run->rule->kind == TENON_RULE_EACH_IN || run->rule->kind == TENON_RULE_NOT_ALL_EMPTY)) {
        judgement->sees_defaults = false;
        run_declared_rule(run);
        judgement->sees_defaults = true;
    }
}

/* Those whose kind lies in this range, in the author's order. */
static void run_declared_rules(struct tenon_judgement *judgement, enum tenon_rule_kind first,
                               enum tenon_rule_kind last)
{
    const struct tenon_rules *rules = judgement->definition->rules;

    for (size_t i = 0; i < rules->count && !judgement->out_of_memory; i++) {
        struct tenon_rule_run run = {judgement, &rules->items[i], NULL};

        if (run.rule->kind >= first && run.rule->kind <= last)
            run_with_and_without_defaults(&run);
    }
}

static void run_before_check(struct tenon_judgement *judgement, bool passed_schema)
{
    run_declared_rules(judgement, TENON_RULE_UNIQUE, TENON_RULE_MAX_ITEMS);
    if (passed_schema)
        run_declared_rules(judgement, TENON_RULE_HOOK, TENON_RULE_HOOK);
}

static void run_after_check(struct tenon_judgement *judgement)
{
    if (judgement->parser->violation_count == 0)
        run_declared_rules(judgement, TENON_RULE_CITES, TENON_RULE_CITES);
}

const struct tenon_rule_runner tenon_rule_runner = {tenon_rules_misuse, run_before_check, run_after_check};

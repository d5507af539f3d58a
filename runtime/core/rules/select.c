#include "rules/select.h"

static bool step_names_key(const char *step, const struct tenon_path *place)
{
    return strncmp(step, place->key, place->size) == 0 && step[place->size] == '\0';
}

size_t tenon_step_index(const char *step)
{
    size_t index = 0, digits = strspn(step, "0123456789");

    if (digits == 0 || digits > 9 || step[digits] || (step[0] == '0' && digits > 1))
        return SIZE_MAX;
    while (*step)
        index = index * 10 + (size_t)(*step++ - '0');
    return index;
}

void tenon_select(struct tenon_rule_run *run, struct tenon_value from, const struct tenon_path *path,
                  tenon_steps steps, tenon_visitor *visit)
{
    struct tenon_path place = {path, NULL, 0, false};
    struct tenon_children children;
    bool every;

    if (!*steps) {
        if (from.presence == TENON_IS_HELD && from.type->storage == TENON_STORE_NULLABLE)
            from = tenon_member_value(tenon_branch_of(from), from.bytes);
        if (tenon_resolve(from).presence == TENON_IS_HELD)
            visit(run, from, path);
        return;
    }
    if (!tenon_children_of(tenon_resolve(from), &children))
        return;
    every = strcmp(*steps, "*") == 0;
    for (size_t i = every || children.keyed ? 0 : tenon_step_index(*steps); i < children.count; i++) {
        struct tenon_value child = tenon_judged_child(run->judgement, &children, i, &place);

        if (!every && children.keyed && !step_names_key(*steps, &place))
            continue;
        tenon_select(run, child, &place, steps + 1, visit);
        if (!every)
            break;
    }
}

void tenon_select_from_root(struct tenon_rule_run *run, tenon_steps steps, tenon_visitor *visit)
{
    tenon_select(run, tenon_whole_value(run->judgement), NULL, steps, visit);
}

void tenon_report_rule(struct tenon_rule_run *run, const struct tenon_path *path, const char *keyword)
{
    tenon_report(run->judgement, TENON_STAGE_SEMANTICS, path, TENON_NO_OFFSET, run->rule->code, keyword,
                 run->rule->message);
}

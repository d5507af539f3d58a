#include "guide/watch.h"

#include "rules/rules.h"
#include "tenon/gen/read.h"

#define MOST_WATCHES 32

static bool is_in_force(const struct tenon_course *course, const struct tenon_rule *rule)
{
    if (rule->kind == TENON_RULE_CITES)
        return course->parser->evidence != NULL;
    return (rule->kind == TENON_RULE_MAX_ITEMS || tenon_rule_takes_strings(rule)) &&
           tenon_find_setting(course->parser->settings, rule->setting);
}

uint32_t tenon_root_watches(const struct tenon_course *course)
{
    const struct tenon_rules *rules = course->definition->rules;
    uint32_t watches = 0;

    for (size_t i = 0; rules && i < rules->count && i < MOST_WATCHES; i++)
        watches |= (uint32_t)is_in_force(course, &rules->items[i]) << i;
    return watches;
}

static const struct tenon_rule *first_watched(const struct tenon_course *course, uint32_t watches)
{
    return &course->definition->rules->items[tenon_lowest_bit(watches)];
}

/* NULL where the path ends. That of a citation goes on to its id. */
static const char *watched_step(const struct tenon_rule *rule, size_t index)
{
    for (tenon_steps at = rule->at; *at; at++)
        if (index-- == 0)
            return *at;
    return rule->kind == TENON_RULE_CITES ? rule->operands[0][index] : NULL;
}

static bool step_leads_to_child(const char *step, const struct tenon_reading *holder, uint32_t index)
{
    if (strcmp(step, "*") == 0)
        return true;
    if (holder->role == TENON_ROLE_LIST)
        return tenon_step_index(step) == index;
    return holder->as.holder.member && strcmp(step, holder->as.holder.member->key.data) == 0;
}

uint32_t tenon_child_watches(const struct tenon_course *course, const struct tenon_reading *holder,
                             uint32_t index)
{
    uint32_t watches = 0;

    for (uint32_t left = holder->watches; left; left &= left - 1) {
        const char *step = watched_step(first_watched(course, left), holder->steps);

        if (step && step_leads_to_child(step, holder, index))
            watches |= left & (0 - left);
    }
    return watches;
}

const struct tenon_rule *tenon_listing_rule(const struct tenon_course *course,
                                            const struct tenon_reading *reading)
{
    for (uint32_t left = reading->watches; left; left &= left - 1) {
        const struct tenon_rule *rule = first_watched(course, left);

        if (rule->kind != TENON_RULE_MAX_ITEMS && !watched_step(rule, reading->steps))
            return rule;
    }
    return NULL;
}

const struct tenon_rule *tenon_limiting_rule(const struct tenon_course *course,
                                             const struct tenon_reading *list, uint32_t index)
{
    for (uint32_t left = list->watches; left; left &= left - 1) {
        const struct tenon_rule *rule = first_watched(course, left);

        if (rule->kind == TENON_RULE_MAX_ITEMS && !watched_step(rule, list->steps) &&
            index >= tenon_find_setting(course->parser->settings, rule->setting)->count)
            return rule;
    }
    return NULL;
}

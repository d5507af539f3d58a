#include "trail.h"

#include <stdlib.h>

#include "rules/rules.h"
#include "value/constraints.h"
#include "json/text.h"

static const char *const no_steps[] = {NULL};

static uint32_t count_steps(tenon_steps steps)
{
    uint32_t count = 0;

    while (steps[count])
        count++;
    return count;
}

static void lay(struct ground *ground, const struct tenon_rule *rule, enum trail_role role, tenon_steps first,
                tenon_steps second)
{
    struct trail trail = {
        role,  rule, NULL, first, second, count_steps(first), count_steps(first) + count_steps(second),
        NEVER, 0};

    if (rule->setting && !(trail.setting = tenon_find_setting(ground->parser.settings, rule->setting)))
        return;
    while (trail.fixed_count < trail.step_count && strcmp(trail_step(&trail, trail.fixed_count), "*") != 0)
        trail.fixed_count++;
    ground->trails[ground->trail_count++] = trail;
}

static void lay_rule(struct ground *ground, const struct tenon_rule *rule)
{
    switch (rule->kind) {
    case TENON_RULE_UNIQUE:
        lay(ground, rule, TRAIL_UNIQUE, rule->at, no_steps);
        break;
    case TENON_RULE_EACH_IN:
        lay(ground, rule, TRAIL_REFERENCE, rule->at, no_steps);
        lay(ground, rule, TRAIL_TARGET, rule->operands[0], no_steps);
        break;
    case TENON_RULE_NOT_ALL_EMPTY:
        lay(ground, rule, TRAIL_NOT_ALL_EMPTY, rule->at, no_steps);
        break;
    case TENON_RULE_ALLOWED:
        lay(ground, rule, TRAIL_ALLOWED, rule->at, no_steps);
        break;
    case TENON_RULE_MAX_ITEMS:
        lay(ground, rule, TRAIL_LIMITED, rule->at, no_steps);
        break;
    case TENON_RULE_CITES:
        lay(ground, rule, TRAIL_ID, rule->at, rule->operands[0]);
        if (rule->operand_count > 1)
            lay(ground, rule, TRAIL_LOCATOR, rule->at, rule->operands[1]);
        break;
    case TENON_RULE_HOOK:
        break;
    }
}

/* The list whose items hold the targets, if only required members lead to it and from them. Else NULL. */
static const struct tenon_type *list_of_targets(const struct tenon_type *type, const struct trail *trail)
{
    const struct tenon_type *list = NULL;

    for (uint32_t i = 0; type && i < trail->step_count; i++) {
        struct tenon_string step = {trail_step(trail, i), strlen(trail_step(trail, i))};
        const struct tenon_member *member =
            type->storage == TENON_STORE_OBJECT ? tenon_find_member(type->object, step) : NULL;

        if (i == trail->fixed_count && type->storage == TENON_STORE_ARRAY)
            type = (list = type)->array->items;
        else
            type = member && !member->flags ? member->type : NULL;
    }
    return type ? list : NULL;
}

static void count_targets(const struct ground *ground, struct trail *target)
{
    const struct tenon_type *list = list_of_targets(ground->definition.root, target);

    target->most_targets = list ? least_of(capped(list->array->max_count), NEVER - 1) : NEVER;
    for (const struct trail *limit = ground->trails; list && limit < ground->trails + ground->trail_count;
         limit++) {
        uint32_t same = 0;

        while (same < least_of(limit->step_count, target->fixed_count) &&
               !strcmp(trail_step(limit, same), trail_step(target, same)))
            same++;
        if (limit->role == TRAIL_LIMITED && same == limit->step_count && same == target->fixed_count)
            target->most_targets = least_of(target->most_targets, capped(limit->setting->count));
    }
}

bool tenon_lay_trails(struct ground *ground)
{
    if (!ground->rules.count)
        return true;
    if (!(ground->trails = calloc(MOST_TRAILS, sizeof *ground->trails)))
        return false;
    for (size_t i = 0; i < ground->rules.count && ground->trail_count + 2 <= MOST_TRAILS; i++)
        lay_rule(ground, &ground->rules.items[i]);
    for (size_t i = 0; i < ground->trail_count; i++)
        if (ground->trails[i].role == TRAIL_TARGET)
            count_targets(ground, &ground->trails[i]);
    return true;
}

uint64_t tenon_trails_ending(const struct ground *ground, const struct site *site, unsigned roles)
{
    uint64_t ending = 0;

    for (uint64_t left = site->trails; left; left &= left - 1) {
        const struct trail *trail = first_trail(ground, left);

        if (trail->step_count == site->steps && roles >> trail->role & 1)
            ending |= tenon_first_of(left);
    }
    return ending;
}

/* A child is named by one of these. */
struct name {
    const char *key, *quoted_key;
    size_t index;
};

static bool step_names(const char *step, struct name name)
{
    if (step[0] == '*' && !step[1])
        return true;
    if (name.quoted_key)
        return tenon_reads_as(name.quoted_key, step, strlen(step));
    return name.key ? strcmp(step, name.key) == 0
                    : name.index != SIZE_MAX && tenon_step_index(step) == name.index;
}

static struct site site_below(const struct ground *ground, const struct site *site, struct name name)
{
    struct site below = {.steps = site->steps + 1};

    for (uint64_t left = site->trails; left; left &= left - 1) {
        const struct trail *trail = first_trail(ground, left);

        if (site->steps < trail->step_count && step_names(trail_step(trail, site->steps), name))
            below.trails |= tenon_first_of(left);
    }
    return below;
}

struct site tenon_member_site(const struct ground *ground, const struct site *site,
                              const struct tenon_object_rules *record, const char *key)
{
    struct site below = site_below(ground, site, (struct name){.key = key, .index = SIZE_MAX});

    below.record = record;
    return below;
}

struct site tenon_item_site(const struct ground *ground, const struct site *site, size_t index)
{
    return site_below(ground, site, (struct name){.index = index});
}

struct site tenon_child_site(const struct ground *ground, const struct tenon_level *level,
                             const struct site *site, bool has_closed)
{
    if (!level->outer)
        return (struct site){.trails = ground->trail_count ? UINT64_MAX >> (64 - ground->trail_count) : 0};
    if (level->opener == '[')
        return tenon_item_site(ground, site, level->count - has_closed);
    return site_below(ground, site, (struct name){.quoted_key = ground->course.text + level->key.start});
}

struct site tenon_level_site(const struct ground *ground, const struct tenon_level *level)
{
    struct site outer = {0};

    if (!ground->trail_count || !level->outer)
        return outer;
    outer = tenon_level_site(ground, level->outer);
    return tenon_child_site(ground, level->outer, &outer, false);
}

void tenon_enter_scalar(struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;

    cursor->trails = tenon_level_site(cursor->ground, level->is_key ? level->outer : level).trails;
}

struct site tenon_scalar_site(const struct cursor *cursor, const struct tenon_reading *reading)
{
    const struct tenon_level *level = cursor->guide.level, *outer = level->outer;
    struct site site = level->is_key ? (struct site){0} : site_around(cursor);

    site.is_key = level->is_key;
    site.record = tenon_first_reading(outer, reading->parents)->as.holder.object;
    site.peers = outer->start + 1;
    for (uint64_t left = level->is_key ? 0 : reading->parents; left; left &= left - 1)
        if (!wants_unique_items(tenon_first_reading(outer, left)))
            site.peers = 0;
    return site;
}

/* The paths of the declared rules, each from the root, and which of them lead to a value. */
#ifndef TENON_MASK_TRAIL_H
#define TENON_MASK_TRAIL_H

#include "cursor.h"

/* What the values at a trail's end are to its rule. */
enum trail_role {
    TRAIL_UNIQUE,
    TRAIL_REFERENCE, /* its target's trail is the next */
    TRAIL_TARGET,
    TRAIL_ALLOWED,
    TRAIL_LIMITED,
    TRAIL_ID,
    TRAIL_LOCATOR, /* its id's trail is the one before */
    TRAIL_NOT_ALL_EMPTY
};

struct trail {
    enum trail_role role;
    const struct tenon_rule *rule;
    const struct tenon_setting *setting;
    tenon_steps first, second; /* the one after the other */
    uint32_t first_count, step_count;
    uint32_t most_targets; /* NEVER unless they are the items of one list, or one member of each */
    uint32_t fixed_count;  /* of the steps before any "*" */
};

/* Leaves out the rules for which there are too few trails. False without memory. */
bool tenon_lay_trails(struct ground *ground);

static inline const char *trail_step(const struct trail *trail, uint32_t index)
{
    return index < trail->first_count ? trail->first[index] : trail->second[index - trail->first_count];
}

/* Those that end at the site and have one of a set of roles. */
uint64_t tenon_trails_ending(const struct ground *ground, const struct site *site, unsigned roles);

static inline uint64_t trails_at(const struct ground *ground, const struct site *site, unsigned roles)
{
    return site->trails ? tenon_trails_ending(ground, site, roles) : 0;
}

static inline const struct trail *first_trail(const struct ground *ground, uint64_t trails)
{
    return &ground->trails[tenon_lowest_bit(trails)];
}

/* A NULL key is one that no rule names. */
struct site tenon_member_site(const struct ground *ground, const struct site *site,
                              const struct tenon_object_rules *record, const char *key);
struct site tenon_item_site(const struct ground *ground, const struct site *site, size_t index);

/* Of a level's current child, or if that has just closed, of its last. It has no peers or record. */
struct site tenon_child_site(const struct ground *ground, const struct tenon_level *level,
                             const struct site *site, bool has_closed);

/* Of a level's own value, likewise. */
struct site tenon_level_site(const struct ground *ground, const struct tenon_level *level);

/* Once the guide has opened a scalar or a key. */
void tenon_enter_scalar(struct cursor *cursor);

/* Of the scalar that the cursor is in, or of the record whose key it is in. It has no peers or record. */
static inline struct site site_around(const struct cursor *cursor)
{
    const struct tenon_level *level = cursor->guide.level;

    return (struct site){.trails = cursor->trails, .steps = (uint32_t)(level->depth - level->is_key)};
}

/* Of the scalar or key that the cursor is in, under one reading. */
struct site tenon_scalar_site(const struct cursor *cursor, const struct tenon_reading *reading);

static inline bool wants_unique_items(const struct tenon_reading *holder)
{
    return holder->role == TENON_ROLE_LIST && holder->type->array && holder->type->array->unique;
}

#endif

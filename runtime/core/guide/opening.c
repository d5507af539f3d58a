#include "guide/opening.h"

#include "guide/consult.h"
#include "guide/holder.h"
#include "guide/watch.h"
#include "guide/words.h"
#include "tenon/gen/shape.h"

/* A level being filled. */
struct opening {
    const struct tenon_guide *guide;
    struct tenon_level *level;
    bool is_crowded, lacks_memory;

    /* For the readings that continue one parent. */
    uint64_t parents;
    uint32_t watches;
    uint16_t steps;
};

static void offer_reading(struct opening *o, const struct tenon_type *type, enum tenon_role role, bool unsure)
{
    struct tenon_reading *reading;

    for (uint64_t left = o->level->live; left; left &= left - 1) {
        reading = tenon_first_reading(o->level, left);
        if (reading->type == type && reading->role == role && reading->watches == o->watches &&
            reading->steps == o->steps) {
            reading->parents |= o->parents;
            reading->unsure |= unsure;
            return;
        }
    }
    if (o->level->live == UINT64_MAX) {
        o->is_crowded = true;
    } else if ((reading = tenon_add_reading(o->guide, o->level, type, role, o->parents))) {
        reading->watches = o->watches;
        reading->steps = o->steps;
        reading->unsure = unsure;
    } else {
        o->lacks_memory = true;
    }
}

static enum tenon_role role_for(char first)
{
    return first == '{' ? TENON_ROLE_RECORD : first == '[' ? TENON_ROLE_LIST : TENON_ROLE_SCALAR;
}

/* Offers a reading for each alternative that can start as the value does. */
static void offer_type(struct opening *o, const struct tenon_type *type, bool unsure)
{
    char first = o->level->opener;
    enum tenon_role role = role_for(first);

    unsure |= (type->constraints &
               ~(TENON_GUIDE_HANDLES | (first == '"' && !type->choice ? TENON_HAS_VALUES : 0))) != 0;
    if (type->storage == TENON_STORE_UNION || type->storage == TENON_STORE_NULLABLE) {
        for (uint32_t i = 0; i < type->choice->branch_count; i++) {
            const struct tenon_member *branch = &type->choice->branches[i];

            if (first == 'n' && branch->flags & TENON_MEMBER_NULLABLE)
                offer_reading(o, &tenon_unknown_value, role, unsure);
            else
                offer_type(o, branch->type, unsure);
        }
    } else if (role != TENON_ROLE_SCALAR && tenon_comes_as_pairs(o->guide->course->shapes, type)) {
        if (first == '[')
            offer_reading(o, type, TENON_ROLE_PAIRS, unsure);
    } else if (type->json_types & tenon_json_types_of(first)) {
        offer_reading(o, type, role, unsure);
    }
}

/* A dialect's holders add no step to the path. */
static void inherit_watches(struct opening *o, const struct tenon_reading *parent)
{
    const struct tenon_holding *holder = &parent->as.holder;
    bool is_step = parent->role == TENON_ROLE_RECORD || parent->role == TENON_ROLE_LIST ||
                   parent->role == TENON_ROLE_PAIR;

    o->watches = parent->watches;
    o->steps = 0;
    if (!parent->watches)
        return;
    if (is_step && (holder->slot > TENON_SLOT_ENTRY || parent->type->storage == TENON_STORE_RAW))
        o->watches = 0;
    else if (is_step)
        o->watches = tenon_child_watches(o->guide->course, parent, o->level->outer->count);
    o->steps = o->watches ? (uint16_t)(parent->steps + is_step) : 0;
}

static void offer_child(struct opening *o, const struct tenon_reading *parent)
{
    const struct tenon_holding *holder = &parent->as.holder;
    char first = o->level->opener;

    inherit_watches(o, parent);
    if (holder->slot == TENON_SLOT_SPILL) {
        if (first == '[')
            offer_reading(o, holder->child, TENON_ROLE_SPILL, false);
    } else if (holder->slot == TENON_SLOT_WRAPPER || holder->slot == TENON_SLOT_PAIR) {
        if (first == '{')
            offer_reading(o, holder->child,
                          holder->slot == TENON_SLOT_PAIR ? TENON_ROLE_PAIR : TENON_ROLE_WRAPPER, false);
    } else if (first == 'n' && holder->member && tenon_takes_null(o->guide->course, parent, holder->member)) {
        offer_reading(o, &tenon_unknown_value, TENON_ROLE_SCALAR, false);
    } else {
        offer_type(o, holder->child, false);
    }
}

/* Leaves one reading in place of too many. */
static void give_up_alternatives(struct opening *o, uint64_t parents)
{
    o->level->live = o->level->below = o->watches = 0;
    o->parents = parents;
    offer_reading(o, &tenon_unknown_value, role_for(o->level->opener), true);
}

static enum tenon_stop count_child_of(struct tenon_guide *guide, struct tenon_reading *reading,
                                      const void *argument)
{
    return tenon_count_child(guide->course, reading, *(const char *)argument);
}

bool tenon_push_value(struct tenon_guide *guide)
{
    struct opening o = {guide, tenon_begin_level(guide), false, false, 0, 0, 0};
    struct tenon_level *level = o.level, *outer = guide->level;
    bool holds;

    if (!level)
        return tenon_halt(guide, TENON_STOP_MEMORY);
    holds = role_for(level->opener) != TENON_ROLE_SCALAR;
    if (holds && ++level->depth > guide->course->max_depth)
        return tenon_halt(guide, TENON_STOP_TEXT);
    if (!tenon_sift(guide, count_child_of, &level->opener))
        return false;
    for (uint64_t left = outer->live; left; left &= left - 1) {
        o.parents = tenon_first_of(left);
        offer_child(&o, tenon_first_reading(outer, left));
    }
    if (o.is_crowded)
        give_up_alternatives(&o, outer->live);
    for (uint64_t left = holds ? level->live : 0; left; left &= left - 1)
        o.lacks_memory |= !tenon_begin_holder(guide, level, tenon_first_reading(level, left));
    if (o.lacks_memory || !level->live)
        return tenon_halt(guide, o.lacks_memory ? TENON_STOP_MEMORY : TENON_STOP_TYPE);
    guide->level = level;
    return true;
}

const char *tenon_end_of_plain_number(const struct tenon_type *type, char *at)
{
    const struct tenon_number_rules *rules = type->number;
    int64_t integer = 0;
    double real;
    const char *end;

    if (!rules)
        return NULL;
    if (type->storage == TENON_STORE_DOUBLE && type->json_types == TENON_JSON_NUMBER)
        return tenon_read_double_between(at, &real, rules->lowest, rules->highest);
    end = tenon_read_integer(at, &integer);
    if (type->storage == TENON_STORE_SIGNED)
        return integer >= (int64_t)rules->lowest_integer && integer <= (int64_t)rules->highest_integer ? end
                                                                                                       : NULL;
    return type->storage == TENON_STORE_UNSIGNED && integer >= 0 &&
                   (uint64_t)integer >= rules->lowest_integer && (uint64_t)integer <= rules->highest_integer
               ? end
               : NULL;
}

static bool needs_engine(const struct tenon_guide *guide, const struct tenon_reading *reading)
{
    const struct tenon_level *level = guide->level;
    const struct tenon_type *type = reading->type;

    if (reading->unsure)
        return true;
    if (reading->role != TENON_ROLE_SCALAR)
        return tenon_may_repeat(level, reading);
    if (tenon_json_types_of(level->opener) != TENON_JSON_NUMBER ||
        (!type->number && (type->json_types & TENON_JSON_NUMBER) == TENON_JSON_NUMBER))
        return false;
    return !tenon_end_of_plain_number(type, guide->course->text + level->start);
}

/* Returns the parents that go on. The engine is asked once for each of them that no sure reading continues.
 */
static uint64_t judge_closing(struct tenon_guide *guide, struct tenon_span value)
{
    const struct tenon_level *level = guide->level;
    uint64_t passed = 0, doubtful = 0;

    for (uint64_t left = level->live; left; left &= left - 1) {
        const struct tenon_reading *reading = tenon_first_reading(level, left);

        if (reading->role == TENON_ROLE_SCALAR || tenon_may_close(level, reading))
            *(needs_engine(guide, reading) ? &doubtful : &passed) |= reading->parents;
    }
    for (doubtful &= ~passed; doubtful; doubtful &= doubtful - 1) {
        const struct tenon_holding *holder = &tenon_first_reading(level->outer, doubtful)->as.holder;
        enum tenon_stop stop =
            holder->slot >= TENON_SLOT_WRAPPER ? TENON_GOES_ON : tenon_consult(guide, holder->child, value);

        if (stop == TENON_STOP_MEMORY)
            return tenon_halt(guide, stop);
        passed |= stop == TENON_GOES_ON ? tenon_first_of(doubtful) : 0;
    }
    return passed ? passed : tenon_halt(guide, TENON_STOP_CLOSED);
}

bool tenon_pop_value(struct tenon_guide *guide, uint32_t end)
{
    struct tenon_span value = {guide->level->start, end};
    uint64_t parents = judge_closing(guide, value);

    if (!parents || !tenon_pop_level(guide))
        return false;
    guide->level->live = parents;
    guide->level->last = value;
    guide->level->count++;
    guide->mode = TENON_AT_COMMA;
    return !guide->course->shapes || tenon_sift(guide, tenon_take_child, NULL);
}

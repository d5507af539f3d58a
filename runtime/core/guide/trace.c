#include "guide/trace.h"

#include "engine/walk.h"
#include "guide/level.h"
#include "json/text.h"

/* False without memory. */
static bool step_by_key(const struct tenon_guide *guide, struct tenon_open_value *value,
                        struct tenon_span span, struct tenon_memory *memory)
{
    const struct tenon_member *member = value->reading->as.holder.member;
    const char *text = guide->course->text;
    struct tenon_string key =
        member ? member->key : tenon_decode_part(text + span.start, text + span.end - 1, memory);

    value->step.key = key.data;
    value->step.size = key.size;
    value->step.chosen = !member;
    value->child_path = &value->step;
    return key.data != NULL;
}

static bool find_child_path(const struct tenon_guide *guide, struct tenon_open_value *value,
                            struct tenon_memory *memory)
{
    const struct tenon_holding *holder = &value->reading->as.holder;

    value->step.parent = value->child_path = value->path;
    switch (value->reading->role) {
    case TENON_ROLE_LIST:
        value->step.size = value->level->count - (!value->inner && guide->mode == TENON_AT_COMMA);
        value->child_path = &value->step;
        return true;
    case TENON_ROLE_RECORD:
        return !value->level->key.end || holder->slot > TENON_SLOT_ENTRY ||
               step_by_key(guide, value, value->level->key, memory);
    case TENON_ROLE_PAIR:
        return !holder->pair_key.end || step_by_key(guide, value, holder->pair_key, memory);
    default:
        return true;
    }
}

static bool requires_foreign_key(const struct tenon_object_rules *rules,
                                 const struct tenon_object_rules *other)
{
    for (uint32_t i = 0; i < rules->member_count && !other->class_count; i++)
        if (!(rules->members[i].flags & TENON_MEMBER_OPTIONAL) &&
            !tenon_find_member(other, rules->members[i].key))
            return true;
    return false;
}

/* Whether no object or array is of both branches. */
static bool branches_are_apart(const struct tenon_choice *choice, const struct tenon_type *a,
                               const struct tenon_type *b)
{
    const struct tenon_member *tag;

    if (!(a->json_types & b->json_types & (TENON_JSON_OBJECT | TENON_JSON_ARRAY)))
        return true;
    if (a->storage != TENON_STORE_OBJECT || b->storage != TENON_STORE_OBJECT)
        return false;
    tag = choice->tag_count ? tenon_find_member(a->object, choice->discriminator) : NULL;
    return (tag && !(tag->flags & TENON_MEMBER_OPTIONAL)) || requires_foreign_key(a->object, b->object) ||
           requires_foreign_key(b->object, a->object);
}

const struct tenon_member *tenon_branch_towards(const struct tenon_type *from, const struct tenon_type *type)
{
    for (uint32_t i = 0; from->choice && i < from->choice->branch_count; i++) {
        const struct tenon_member *branch = &from->choice->branches[i];

        if (branch->type == type || tenon_branch_towards(branch->type, type))
            return branch;
    }
    return NULL;
}

static bool has_earlier_rival(const struct tenon_type *from, const struct tenon_type *type)
{
    const struct tenon_member *branch = tenon_branch_towards(from, type);

    if (!branch)
        return false;
    for (const struct tenon_member *earlier = from->choice->branches; earlier < branch; earlier++)
        if (!branches_are_apart(from->choice, earlier->type, type))
            return true;
    return has_earlier_rival(branch->type, type);
}

const struct tenon_open_value *tenon_trace(const struct tenon_guide *guide, struct tenon_memory *memory)
{
    struct tenon_open_value *document = NULL, *value;
    uint64_t live = guide->level->live;

    for (const struct tenon_level *level = guide->level; level; level = level->outer) {
        if (!level->is_key) {
            if (!(value = (struct tenon_open_value *)tenon_keep(memory, sizeof *value)))
                return NULL;
            memset(value, 0, sizeof *value);
            value->level = level;
            value->reading = tenon_is_single(live) ? tenon_first_reading(level, live) : NULL;
            value->inner = document;
            document = value;
        }
        live = tenon_parents_of(level, live);
    }
    for (value = document; value && value->reading; value = value->inner) {
        if (!find_child_path(guide, value, memory))
            return NULL;
        if (!value->inner)
            break;
        value->inner->path = value->child_path;
        value->inner->has_rival =
            guide->course->shapes && value->inner->reading &&
            has_earlier_rival(value->reading->as.holder.child, value->inner->reading->type);
    }
    return document;
}

static bool is_dialects_holder(const struct tenon_open_value *value)
{
    return value && value->reading &&
           (value->reading->role == TENON_ROLE_WRAPPER || value->reading->role == TENON_ROLE_SPILL ||
            value->reading->role == TENON_ROLE_PAIR);
}

static struct tenon_span wrapped_value(const char *text, struct tenon_span wrapper)
{
    const char *end = text + wrapper.end, *key = tenon_end_of_space(text + wrapper.start + 1, end);
    const char *value = tenon_end_of_space(tenon_end_of_space(tenon_end_of_string(key), end) + 1, end);
    struct tenon_span span = {(uint32_t)(value - text), (uint32_t)(tenon_end_of_value(value, end) - text)};

    return span;
}

bool tenon_find_latest_child(const struct tenon_guide *guide, const struct tenon_open_value *value,
                             struct tenon_latest_child *child)
{
    const struct tenon_holding *holder;

    for (child->is_spilt = false; is_dialects_holder(value->inner); value = value->inner)
        child->is_spilt |= value->inner->reading->role == TENON_ROLE_SPILL;
    holder = &value->reading->as.holder;
    child->holder = value;
    child->open = value->inner;
    child->closed = value->level->last;
    switch (value->reading->role) {
    case TENON_ROLE_PAIR:
        child->closed = holder->pair_value;
        return holder->pair_key.end && (child->open || child->closed.end);
    case TENON_ROLE_RECORD:
        return value->child_path != value->path && (child->open || child->closed.end > value->level->key.end);
    case TENON_ROLE_LIST:
        return child->open || guide->mode == TENON_AT_COMMA;
    case TENON_ROLE_PAIRS:
    case TENON_ROLE_SPILL:
        return false;
    default:
        if (holder->slot == TENON_SLOT_WRAPPER && value->level->count)
            child->closed = wrapped_value(guide->course->text, child->closed);
        return child->open || value->level->count;
    }
}

bool tenon_member_has_closed(const struct tenon_open_value *value, uint32_t index)
{
    const struct tenon_level *level = value->level;
    const struct tenon_holding *record = &value->reading->as.holder;

    if (value->reading->role == TENON_ROLE_LIST)
        return index < level->count;
    return tenon_has_seen(level, value->reading, index) &&
           !(record->member == &record->object->members[index] && level->key.end > level->last.end);
}

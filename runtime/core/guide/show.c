#include "guide/show.h"

#include "guide/consult.h"
#include "guide/level.h"
#include "tenon/gen/lookup.h"

/* A function that returns bool is false if memory ran out, or the engine found a fault that the guide let
 * pass. */
struct showing {
    const struct tenon_guide *guide;
    struct tenon_parser parser;
    struct tenon_judgement judgement;
    bool is_latest_only;
};

static bool show_open_value(struct showing *s, const struct tenon_open_value *value, void *place);

static void begin_showing(struct showing *s, const struct tenon_guide *guide, struct tenon_memory memory)
{
    s->guide = guide;
    s->parser = tenon_deaf_parser(guide->course);
    s->judgement = tenon_guide_judgement(guide, &s->parser, memory);
    s->is_latest_only = false;
}

static void *keep_zeroed(struct showing *s, size_t size)
{
    void *block = tenon_keep(&s->judgement.memory, size);

    s->judgement.out_of_memory |= !block;
    return block ? memset(block, 0, size) : NULL;
}

static void blank_member(const struct tenon_member *member, unsigned char *holder)
{
    memset(holder + member->offset, 0, tenon_member_size(member));
    tenon_make_blank(member, holder);
}

bool tenon_shows_children(const struct tenon_open_value *value)
{
    enum tenon_storage storage =
        value->reading && !value->has_rival ? value->reading->type->storage : TENON_STORE_NOTHING;

    return storage == TENON_STORE_OBJECT || storage == TENON_STORE_ARRAY || storage == TENON_STORE_TUPLE;
}

static bool can_show(const struct tenon_latest_child *child, const struct tenon_member *member)
{
    const struct tenon_reading *reading = child->open ? child->open->reading : NULL;

    if (!child->open)
        return true;
    return reading && (tenon_shows_children(child->open) || reading->type->storage == TENON_STORE_STRING) &&
           (member->type == reading->type || tenon_branch_towards(member->type, reading->type));
}

static bool show_open_member(struct showing *s, const struct tenon_open_value *value,
                             const struct tenon_member *member, unsigned char *holder)
{
    const struct tenon_type *type = member->type;
    const struct tenon_member *branch = tenon_branch_towards(type, value->reading->type);
    unsigned char *place = holder + member->offset;

    if (member->flags & (TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE))
        *(bool *)(holder + member->has_offset) = true;
    if (member->flags & TENON_MEMBER_POINTER) {
        if (!(place = (unsigned char *)keep_zeroed(s, type->size)))
            return false;
        memcpy(holder + member->offset, (const void *)&place, sizeof place);
    }
    memset(place, 0, type->size);
    if (!branch)
        return show_open_value(s, value, place);
    if (type->storage == TENON_STORE_UNION)
        tenon_store_integer(place, type->choice->tag_size, (uint64_t)(branch - type->choice->branches) + 1);
    return show_open_member(s, value, branch, place);
}

static bool show_child(struct showing *s, const struct tenon_latest_child *child,
                       const struct tenon_member *member, void *holder)
{
    if (child->open)
        return show_open_member(s, child->open, member, (unsigned char *)holder);
    memset((unsigned char *)holder + member->offset, 0, tenon_member_size(member));
    return tenon_walk_span(&s->judgement, tenon_text_in(s->guide, child->closed), member, holder, NULL) == 0;
}

/* Returns a new last item, zeroed; NULL without memory. */
static unsigned char *lengthen_list(struct showing *s, unsigned char *place, size_t item_size)
{
    struct tenon_list list;
    unsigned char *items;

    memcpy(&list, place, sizeof list);
    if (!(items = (unsigned char *)keep_zeroed(s, (list.count + 1) * item_size)))
        return NULL;
    if (list.count)
        memcpy(items, list.items, list.count * item_size);
    list.items = items;
    list.count++;
    memcpy(place, &list, sizeof list);
    return items + (list.count - 1) * item_size;
}

static bool show_item(struct showing *s, const struct tenon_latest_child *child,
                      const struct tenon_type *type, unsigned char *place)
{
    struct tenon_member item = tenon_lone_member(type->array->items);

    if (!can_show(child, &item))
        return !s->is_latest_only;
    place = lengthen_list(s, place + (type->storage == TENON_STORE_TUPLE ? type->array->items_offset : 0),
                          item.type->size);
    return place && show_child(s, child, &item, place);
}

static bool show_entry(struct showing *s, const struct tenon_latest_child *child,
                       const struct tenon_object_rules *rules, unsigned char *place)
{
    uint32_t key_class = child->holder->reading->as.holder.key_class;
    struct tenon_string key = {child->holder->step.key, child->holder->step.size};
    struct tenon_member value = tenon_lone_member(rules->entry_value);

    if (!rules->entry_value || key_class == rules->class_count)
        return !s->is_latest_only;
    if (rules->class_count > 1)
        value = rules->entry_value->choice->branches[key_class];
    if (!can_show(child, &value))
        return !s->is_latest_only;
    if (!(place = lengthen_list(s, place + rules->entries_offset, rules->entry_size)))
        return false;
    memcpy(place, &key, sizeof key);
    place += rules->entry_value_offset;
    if (rules->class_count > 1)
        tenon_store_integer(place, rules->entry_value->choice->tag_size, key_class + 1);
    return show_child(s, child, &value, place);
}

static bool show_latest_child(struct showing *s, const struct tenon_open_value *value, unsigned char *place)
{
    const struct tenon_type *type = value->reading->type;
    const struct tenon_member *member;
    struct tenon_latest_child child;

    if (!tenon_find_latest_child(s->guide, value, &child))
        return !s->is_latest_only;
    /* A spill shows once it has closed, and what has closed is shown already. */
    if (!s->is_latest_only && (child.is_spilt || (!child.open && child.holder == value)))
        return true;
    if ((member = child.holder->reading->as.holder.member))
        return can_show(&child, member) ? show_child(s, &child, member, place) : !s->is_latest_only;
    return value->reading->role == TENON_ROLE_LIST ? show_item(s, &child, type, place)
                                                   : show_entry(s, &child, type->object, place);
}

static size_t count_closed_children(const struct tenon_open_value *value)
{
    uint32_t begun = value->reading->as.holder.count;

    if (value->reading->role != TENON_ROLE_RECORD)
        return value->level->count;
    return begun && value->inner ? begun - 1 : begun;
}

/* Blanks the members that have not closed, whatever their defaults. Returns how many violations their lack
 * is. */
static size_t blank_what_is_to_come(const struct tenon_open_value *value, unsigned char *place)
{
    const struct tenon_type *type = value->reading->type;
    bool is_list = value->reading->role == TENON_ROLE_LIST;
    const struct tenon_member *members = is_list ? type->array->prefix : type->object->members;
    uint32_t count = is_list ? type->array->prefix_count : type->object->member_count;
    size_t violations =
        count_closed_children(value) < (is_list ? type->array->min_count : type->object->min_count);

    for (uint32_t i = 0; i < count; i++) {
        if (!tenon_member_has_closed(value, i)) {
            blank_member(&members[i], place);
            violations += !is_list && !(members[i].flags & TENON_MEMBER_OPTIONAL);
        }
    }
    return violations;
}

/* Has the engine read the value as if it ended after the last child that closed. */
static bool show_closed_children(struct showing *s, const struct tenon_open_value *value,
                                 unsigned char *place)
{
    const struct tenon_level *level = value->level;
    struct tenon_span span = {level->start, level->last.end + 1};
    char *end = s->guide->course->text + level->last.end, covered = *end;
    size_t violations;

    *end = level->opener == '{' ? '}' : ']';
    violations =
        tenon_walk_children(&s->judgement, tenon_text_in(s->guide, span), value->reading->type, place);
    *end = covered;
    return violations <= blank_what_is_to_come(value, place);
}

static bool show_open_value(struct showing *s, const struct tenon_open_value *value, void *place)
{
    const char *text = s->guide->course->text;
    struct tenon_member whole = tenon_lone_member(value->reading->type);

    if (whole.type->storage == TENON_STORE_STRING) {
        *(struct tenon_string *)place =
            tenon_decode_part(text + value->level->start, text + s->guide->character, &s->judgement.memory);
        return ((struct tenon_string *)place)->data != NULL;
    }
    if (s->is_latest_only)
        tenon_make_blank(&whole, place);
    else if (!show_closed_children(s, value, (unsigned char *)place))
        return false;
    return show_latest_child(s, value, (unsigned char *)place);
}

enum tenon_showing tenon_show(const struct tenon_guide *guide, const struct tenon_open_value *document,
                              enum tenon_extent extent, struct tenon_memory *memory, void *out)
{
    struct tenon_member root = tenon_lone_member(guide->course->definition->root);
    struct tenon_latest_child child;
    struct showing s;

    begin_showing(&s, guide, *memory);
    s.is_latest_only = extent == TENON_SHOW_LATEST;
    memset(out, 0, guide->course->definition->size);
    if (!tenon_find_latest_child(guide, document, &child) || !can_show(&child, &root) ||
        !show_child(&s, &child, &root, out))
        return s.judgement.out_of_memory ? TENON_SHOWING_LACKS_MEMORY : TENON_NOTHING_TO_SHOW;
    memory->low = s.judgement.memory.low;
    return TENON_SHOWN;
}

bool tenon_shows_entry(const struct tenon_guide *guide, const struct tenon_open_value *value,
                       struct tenon_memory memory, const char *key)
{
    const struct tenon_type *type = value->reading->type;
    struct showing s;
    unsigned char *place;

    begin_showing(&s, guide, memory);
    return type->object->entry_value && (place = (unsigned char *)keep_zeroed(&s, type->size)) &&
           show_closed_children(&s, value, place) && tenon_find_entry(type, place, key);
}

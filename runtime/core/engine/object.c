#include "engine/object.h"

#include "engine/trial.h"
#include "engine/violation.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/shape.h"
#include "value/stored.h"
#include "json/sort.h"

/* False if it had been seen. */
static inline bool mark_seen(struct tenon_object_walk *object, uint32_t index)
{
    uint64_t bit = UINT64_C(1) << index % 64;

    if (object->seen[index / 64] & bit)
        return false;
    object->seen[index / 64] |= bit;
    object->next_member = index + 1;
    object->member_count++;
    return true;
}

/* Checks the value against the classes from that one on whose patterns match its key. */
static bool recheck_classes(struct tenon_walk *walk, const struct tenon_object_rules *rules, uint32_t first,
                            struct tenon_spot value)
{
    for (uint32_t i = first; i < rules->class_count && rules->classes[i].pattern; i++)
        if (tenon_pattern_matches(rules->classes[i].pattern, value.path->key, value.path->size) &&
            !tenon_recheck(walk, value, rules->classes[i].type))
            return false;
    return true;
}

static char *walk_entry(struct tenon_walk *walk, struct tenon_object_walk *object, uint32_t class_index,
                        struct tenon_string key, struct tenon_spot value)
{
    const struct tenon_object_rules *rules = object->rules;
    bool stores =
        object->place && rules->entry_value && object->count <= rules->max_count && !walk->has_mismatch;
    unsigned char *entry = (unsigned char *)tenon_push_zeroed(walk, stores ? rules->entry_size : sizeof key);

    if (!entry)
        return NULL;
    memcpy(entry, &key, sizeof key);
    object->key_count++;
    if (!stores)
        return tenon_walk_value(walk, value, rules->classes[class_index].type, NULL);
    object->entry_count++;
    entry += rules->entry_value_offset;
    if (rules->class_count == 1)
        return tenon_walk_value(walk, value, rules->entry_value, entry);
    tenon_store_integer(entry, rules->entry_value->choice->tag_size, class_index + 1);
    return tenon_walk_member(walk, value, &rules->entry_value->choice->branches[class_index], entry);
}

static char *skip_unwanted(struct tenon_walk *walk, struct tenon_spot key, char *value, const char *keyword,
                           const char *message)
{
    return tenon_mismatch(walk, key, keyword, message) ? tenon_skip_value(&walk->reader, value) : NULL;
}

char *tenon_walk_other_key(struct tenon_walk *walk, struct tenon_object_walk *object,
                           struct tenon_spot key_spot, char *at)
{
    struct tenon_string key = {key_spot.path->key, key_spot.path->size};
    struct tenon_spot value = {at, key_spot.path};
    uint32_t index = tenon_class_of_key(object->rules, key);

    if (index == object->rules->class_count)
        return skip_unwanted(walk, key_spot, at, "additionalProperties",
                             "expected only keys that the schema declares");
    if (!recheck_classes(walk, object->rules, index + 1, value))
        return NULL;
    if (object->is_check)
        return tenon_walk_value(walk, value, object->rules->classes[index].type, NULL);
    return tenon_vet_text(walk, key_spot, key) ? walk_entry(walk, object, index, key, value) : NULL;
}

static void leave_absent(struct tenon_walk *walk, const struct tenon_member *member, void *holder)
{
    if (holder) {
        tenon_make_absent(member, holder);
        walk->defaults_filled += member->fallback != NULL;
    }
}

static inline char *walk_member_value(struct tenon_walk *walk, struct tenon_object_walk *object,
                                      const struct tenon_member *member, struct tenon_spot value)
{
    if (*value.at != 'n' || !tenon_comes_as_null(walk->shapes, member))
        return tenon_walk_member(walk, value, member, object->place);
    object->count--;
    leave_absent(walk, member, object->place);
    return tenon_skip_value(&walk->reader, value.at);
}

/* The member that a key names, or NULL. An alias becomes the member's own key. */
static const struct tenon_member *resolve_key(const struct tenon_walk *walk, const struct tenon_type *type,
                                              struct tenon_string *key)
{
    const struct tenon_key_alias *alias =
        walk->shapes ? tenon_alias_named(walk->shapes, walk->judgement->definition->root, type, *key) : NULL;

    if (alias)
        *key = type->object->members[alias->member].key;
    return tenon_find_member(type->object, *key);
}

TENON_OUT_OF_LINE static char *walk_property(struct tenon_walk *walk, struct tenon_object_walk *object,
                                             char *key_at, const struct tenon_path *parent)
{
    const struct tenon_object_rules *rules = object->rules;
    enum tenon_fit name =
        rules->names && *key_at == '"' ? tenon_try(walk, key_at, rules->names) : TENON_FIT_WHOLE;
    struct tenon_string key;
    char *at = name == TENON_FIT_UNKNOWN ? NULL : tenon_read_key(&walk->reader, key_at, &key);

    if (!at)
        return NULL;

    const struct tenon_member *member = resolve_key(walk, object->type, &key);
    struct tenon_path path = {parent, key.data, key.size, !member};
    struct tenon_spot key_spot = {key_at, &path}, value = {at, &path};

    object->count++;
    if (member && !mark_seen(object, (uint32_t)(member - rules->members)) && !object->is_check)
        return walk->shapes ? NULL : skip_unwanted(walk, key_spot, at, "duplicate_key", TENON_REPEAT_MESSAGE);
    if (name != TENON_FIT_WHOLE)
        return skip_unwanted(walk, key_spot, at, "propertyNames",
                             "expected a key that fits \"propertyNames\"");
    if (!member || !member->type)
        return tenon_walk_other_key(walk, object, key_spot, at);
    if ((walk->reader.has_nul || walk->shapes) && !object->is_check && !tenon_refuse_nul(walk, key_spot, key))
        return NULL;
    if (rules->class_count && !recheck_classes(walk, rules, 0, value))
        return NULL;
    return walk_member_value(walk, object, member, value);
}

/* Steps over the key if it is the next member's, spelt without escapes, and has not been seen. */
static inline const struct tenon_member *take_expected_key(const struct tenon_reader *reader,
                                                           struct tenon_object_walk *object, char **at)
{
    char *key = *at + 1;

    if (object->next_member >= object->expected_count || **at != '"')
        return NULL;

    const struct tenon_member *member = &object->rules->members[object->next_member];
    size_t size = member->key.size;

    if ((size_t)(tenon_next_stop(reader->text, reader->bitmap, key) - key) != size || key[size] != '"' ||
        !tenon_same_bytes(key, member->key.data, size) || !member->type ||
        !mark_seen(object, object->next_member))
        return NULL;
    object->count++;
    *at = key + size + 1;
    return member;
}

static inline char *walk_next_property(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                                       const struct tenon_path *parent)
{
    const struct tenon_member *member = take_expected_key(&walk->reader, object, &at);

    if (!member)
        return walk_property(walk, object, at, parent);

    struct tenon_path path = {parent, member->key.data, member->key.size, false};
    struct tenon_spot value = {tenon_skip_colon(&walk->reader, at), &path};

    if (!value.at)
        return NULL;
    if (member->flags || !object->place)
        return walk_member_value(walk, object, member, value);
    return tenon_walk_value(walk, value, member->type, (unsigned char *)object->place + member->offset);
}

static bool settle_absent_members(struct tenon_walk *walk, const struct tenon_object_walk *object,
                                  struct tenon_spot spot)
{
    for (uint32_t i = 0; i < object->rules->member_count; i++) {
        const struct tenon_member *member = &object->rules->members[i];
        struct tenon_path path = {spot.path, member->key.data, member->key.size, false};

        if (object->seen[i / 64] >> i % 64 & 1)
            continue;
        if (!(member->flags & TENON_MEMBER_OPTIONAL)) {
            if (!tenon_mismatch(walk, tenon_spot_at(spot.at, &path),
                                walk->required_keyword ? walk->required_keyword : "required",
                                "expected this member, which is missing"))
                return false;
        } else {
            leave_absent(walk, member, object->place);
        }
    }
    return true;
}

static bool store_entries(struct tenon_walk *walk, const struct tenon_object_walk *object)
{
    const struct tenon_object_rules *rules = object->rules;
    struct tenon_list list = {
        tenon_gather(&walk->judgement->memory, object->top, object->entry_count, rules->entry_size),
        object->entry_count};

    if (!list.items)
        return tenon_exhausted(walk) != NULL;
    memcpy((unsigned char *)object->place + rules->entries_offset, &list, sizeof list);
    return true;
}

/* The entries have been stored, so their keys can move together over them. */
static bool check_repeated_keys(struct tenon_walk *walk, const struct tenon_object_walk *object,
                                const struct tenon_path *parent)
{
    struct tenon_string *keys = (struct tenon_string *)(void *)object->top;
    const unsigned char *slot = object->top;
    const struct tenon_string *repeat;

    for (size_t i = 0; i < object->key_count; i++) {
        slot -= tenon_aligned(i < object->entry_count ? object->rules->entry_size : sizeof *keys);
        memmove(--keys, slot, sizeof *keys);
    }
    if (!(repeat = tenon_find_repeat(keys, object->key_count, sizeof *keys)))
        return true;

    struct tenon_path path = {parent, repeat->data, repeat->size, true};

    return tenon_mismatch(walk, tenon_spot_at((char *)repeat->data - 1, &path), "duplicate_key",
                          TENON_REPEAT_MESSAGE);
}

bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot)
{
    const struct tenon_object_rules *rules = object->rules;

    if (object->member_count < rules->member_count && !settle_absent_members(walk, object, spot))
        return false;
    if (object->entry_count && !store_entries(walk, object))
        return false;
    if (object->key_count > 1 && !check_repeated_keys(walk, object, spot.path))
        return false;
    if (object->count < rules->min_count)
        tenon_violate_count(walk, spot, TENON_CONSTRAINT_MIN_PROPERTIES, rules->min_count);
    if (object->count > rules->max_count) {
        tenon_violate_count(walk, spot, TENON_CONSTRAINT_MAX_PROPERTIES, rules->max_count);
        walk->judgement->items_dropped |=
            object->place && object->entry_count < object->key_count && !walk->quiet;
    }
    walk->judgement->memory.high = object->high;
    return true;
}

bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place)
{
    const struct tenon_object_rules *rules = type->object;
    size_t words = ((size_t)rules->member_count + 63) / 64;

    object->type = type;
    object->rules = rules;
    object->is_check = tenon_is_check(type);
    object->place = object->is_check ? NULL : place;
    object->few_seen = object->next_member = 0;
    object->expected_count = tenon_keys_have_rules(rules) ? 0 : rules->member_count;
    object->count = object->member_count = object->entry_count = object->key_count = 0;
    object->high = walk->judgement->memory.high;
    object->seen =
        words <= 1 ? &object->few_seen : (uint64_t *)tenon_push_zeroed(walk, words * sizeof(uint64_t));
    object->top = walk->judgement->memory.high;
    return object->seen != NULL;
}

char *tenon_walk_object(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    struct tenon_reader *reader = &walk->reader;
    struct tenon_object_walk object;
    char *at;

    if (!tenon_begin_object(walk, &object, type, place))
        return NULL;
    for (at = tenon_enter(reader, start); at && *at != '}';)
        at = tenon_advance(reader, walk_next_property(walk, &object, at, path), '}');
    at = tenon_leave(reader, at);
    return at && tenon_finish_object(walk, &object, tenon_spot_at(start, path)) ? at : NULL;
}

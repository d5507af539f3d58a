/* Reads any object, a key at a time. */
#include "engine/object.h"

#include "engine/violation.h"
#include "tenon/gen/shape.h"
#include "json/sort.h"

static char *skip_unwanted(struct tenon_walk *walk, struct tenon_spot key, char *value, const char *keyword,
                           const char *message)
{
    return tenon_mismatch(walk, key, keyword, message) ? tenon_skip_value(&walk->reader, value) : NULL;
}

char *tenon_skip_unknown_key(struct tenon_walk *walk, struct tenon_spot key, char *value)
{
    return skip_unwanted(walk, key, value, "additionalProperties",
                         "expected only keys that the schema declares");
}

TENON_INLINE char *walk_member_value(struct tenon_walk *walk, struct tenon_object_walk *object,
                                     const struct tenon_member *member, struct tenon_spot value)
{
    if (!member->flags)
        return tenon_walk_value(walk, value, member->type,
                                object->place ? (unsigned char *)object->place + member->offset : NULL);
    if (!tenon_stands_for_absence(walk, member, value.at))
        return object->rules->flag_reader->walk(walk, value.at, value.path, member, object->place);
    object->count--;
    tenon_leave_absent(walk, object->rules, member, object->place);
    return tenon_skip_null(&walk->reader, value.at);
}

/* The member that a key names, or NULL. An alias becomes the member's own key. */
static const struct tenon_member *resolve_key(const struct tenon_walk *walk, const struct tenon_type *type,
                                              struct tenon_string *key)
{
    const struct tenon_definition *definition = walk->judgement->definition;
    const struct tenon_key_alias *alias =
        tenon_may_reshape(walk)
            ? definition->reshaper->alias_named(walk->shapes, definition->root, type, *key)
            : NULL;

    if (alias)
        *key = type->object->members[alias->member].key;
    return tenon_find_member(type->object, *key);
}

TENON_OUT_OF_LINE static char *walk_property(struct tenon_walk *walk, struct tenon_object_walk *object,
                                             char *key_at, const struct tenon_path *parent)
{
    const struct tenon_object_rules *rules = object->rules;
    enum tenon_fit name = rules->names && *key_at == '"'
                              ? rules->entry_reader->try_name(walk, key_at, rules->names)
                              : TENON_FIT_WHOLE;
    struct tenon_string key;
    char *at = name == TENON_FIT_UNKNOWN ? NULL : tenon_read_key(&walk->reader, key_at, &key);

    if (!at)
        return NULL;

    const struct tenon_member *member = resolve_key(walk, object->type, &key);
    struct tenon_path path = {parent, key.data, key.size, !member};
    struct tenon_spot key_spot = {key_at, &path}, value = {at, &path};

    object->count++;
    if (member && !tenon_mark_seen(object, (uint32_t)(member - rules->members)) && !object->is_check)
        return tenon_may_reshape(walk)
                   ? NULL
                   : skip_unwanted(walk, key_spot, at, "duplicate_key", TENON_REPEAT_MESSAGE);
    if (name != TENON_FIT_WHOLE)
        return skip_unwanted(walk, key_spot, at, "propertyNames", TENON_KEY_NAME_MESSAGE);
    if (!member || !member->type)
        return rules->class_count ? rules->entry_reader->walk_other_key(walk, object, key_spot, at)
                                  : tenon_skip_unknown_key(walk, key_spot, at);
    if ((walk->reader.has_nul || walk->shapes) && !object->is_check && !tenon_refuse_nul(walk, key_spot, key))
        return NULL;
    if (rules->class_count && !rules->entry_reader->recheck_classes(walk, rules, 0, value))
        return NULL;
    return walk_member_value(walk, object, member, value);
}

/* What a key that no member declares must hold, where keys have no more to meet than being equal; or NULL. */
TENON_INLINE const struct tenon_type *type_of_others(const struct tenon_object_rules *rules)
{
    return rules->class_count && rules->classes->type->json_types ? rules->classes->type : NULL;
}

/* The shortcut to the value of such a key, if it has no escapes and nothing is wrong with it. */
TENON_INLINE char *take_property(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                                 const struct tenon_path *parent)
{
    const struct tenon_object_rules *rules = object->rules;
    struct tenon_string key = tenon_plain_text_at(&walk->reader, at);
    uint32_t index = key.data ? tenon_index_of_key(object->type, key) : 0;
    bool is_member = index < rules->member_count, is_declared = is_member && rules->members[index].type;
    struct tenon_path path = {parent, key.data, key.size, !is_member};
    char *value;

    if (!key.data || key.size > walk->plain_text_bytes ||
        (!is_declared && (!type_of_others(rules) || walk->shapes)) ||
        (is_member && !tenon_mark_seen(object, index)))
        return walk_property(walk, object, at, parent);
    if (!(value = tenon_skip_colon(&walk->reader, at + key.size + 2)))
        return NULL;
    object->count++;
    if (is_declared)
        return walk_member_value(walk, object, &rules->members[index], tenon_spot_at(value, &path));
    if (object->is_check)
        return tenon_walk_value_at(walk, value, &path, rules->classes->type, NULL);
    at[1 + key.size] = '\0';
    walk->reader.reach = value;
    return tenon_walk_entry(walk, object, 0, key, tenon_spot_at(value, &path));
}

static bool report_missing(struct tenon_walk *walk, const struct tenon_member *member,
                           struct tenon_spot object)
{
    struct tenon_path path = {object.path, member->key.data, member->key.size, false};

    return tenon_mismatch(walk, tenon_spot_at(object.at, &path),
                          walk->required_keyword ? walk->required_keyword : "required",
                          "expected this member, which is missing");
}

TENON_OUT_OF_LINE static bool settle_absent_members(struct tenon_walk *walk,
                                                    const struct tenon_object_walk *object, char *start,
                                                    const struct tenon_path *path)
{
    const struct tenon_object_rules *rules = object->rules;

    for (size_t first = 0; first < rules->member_count; first += 64) {
        for (uint64_t absent = object->unseen[first / 64]; absent; absent &= absent - 1) {
            const struct tenon_member *member = &rules->members[first + tenon_lowest_bit(absent)];

            if (member->flags & TENON_MEMBER_OPTIONAL)
                tenon_leave_absent(walk, rules, member, object->place);
            else if (!report_missing(walk, member, tenon_spot_at(start, path)))
                return false;
        }
    }
    return true;
}

TENON_INLINE bool finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                                struct tenon_spot spot)
{
    const struct tenon_object_rules *rules = object->rules;

    if (object->few_unseen && (object->place || object->missing_count) &&
        !settle_absent_members(walk, object, spot.at, spot.path))
        return false;
    if (rules->entry_reader && !rules->entry_reader->finish(walk, object, spot.at, spot.path))
        return false;
    walk->judgement->memory.high = object->high;
    return true;
}

/* The word of the unseen that is not full, for so many members. */
static inline uint64_t last_unseen(uint32_t member_count)
{
    return (UINT64_C(1) << member_count % 64) - 1;
}

TENON_OUT_OF_LINE static bool push_unseen(struct tenon_walk *walk, struct tenon_object_walk *object)
{
    uint32_t count = object->rules->member_count;

    object->unseen = (uint64_t *)tenon_push_zeroed(walk, ((size_t)count + 63) / 64 * sizeof(uint64_t));
    object->top = walk->judgement->memory.high;
    if (!object->unseen)
        return false;
    memset(object->unseen, 0xff, count / 64 * sizeof(uint64_t));
    if (count % 64)
        object->unseen[count / 64] = last_unseen(count);
    return true;
}

bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place)
{
    object->type = type;
    object->rules = type->object;
    object->is_check = tenon_is_check(type);
    object->place = object->is_check ? NULL : place;
    object->key_bits = object->shared_bits = 0;
    object->missing_count = type->object->required_count;
    object->count = object->entry_count = object->key_count = 0;
    object->high = object->top = walk->judgement->memory.high;
    object->few_unseen =
        type->object->member_count < 64 ? last_unseen(type->object->member_count) : UINT64_MAX;
    object->unseen = &object->few_unseen;
    return type->object->member_count <= 64 || push_unseen(walk, object);
}

bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot)
{
    return finish_object(walk, object, spot);
}

char *tenon_walk_properties(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                            struct tenon_spot spot)
{
    bool takes_shortcut = TENON_FOR_SPEED && !(object->type->constraints & TENON_ON_EACH_KEY);

    while (at && *at != '}')
        at = tenon_advance(&walk->reader,
                           takes_shortcut ? take_property(walk, object, at, spot.path)
                                          : walk_property(walk, object, at, spot.path),
                           '}');
    at = tenon_leave(&walk->reader, at);
    return at && finish_object(walk, object, spot) ? at : NULL;
}

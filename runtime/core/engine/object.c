#include "engine/object.h"

#include "engine/violation.h"
#include "tenon/gen/shape.h"
#include "json/sort.h"

/* False if it had been seen. */
static inline bool mark_seen(struct tenon_object_walk *object, uint32_t index)
{
    uint64_t bit = UINT64_C(1) << index % 64;

    if (!(object->unseen[index / 64] & bit))
        return false;
    object->unseen[index / 64] &= ~bit;
    object->next_member = index + 1;
    object->missing_count -= !(object->rules->members[index].flags & TENON_MEMBER_OPTIONAL);
    return true;
}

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

TENON_INLINE void leave_absent(struct tenon_walk *walk, const struct tenon_object_walk *object,
                               const struct tenon_member *member)
{
    /* A number or a boolean is blank as it is. */
    if (object->place && (member->fallback || member->type->storage >= TENON_STORE_STRING)) {
        object->rules->flag_reader->make_absent(member, object->place);
        walk->defaults_filled += member->fallback != NULL;
    }
}

TENON_INLINE char *walk_member_value(struct tenon_walk *walk, struct tenon_object_walk *object,
                                     const struct tenon_member *member, struct tenon_spot value)
{
    if (!member->flags)
        return tenon_walk_value(walk, value, member->type,
                                object->place ? (unsigned char *)object->place + member->offset : NULL);
    if (*value.at != 'n' || !tenon_comes_as_null(walk->shapes, member))
        return object->rules->flag_reader->walk(walk, value.at, value.path, member, object->place);
    object->count--;
    leave_absent(walk, object, member);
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
    if (member && !mark_seen(object, (uint32_t)(member - rules->members)) && !object->is_check)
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

/* The shortcut for such a key, if it has no escapes. */
TENON_INLINE char *take_other_key(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                                  size_t size, const struct tenon_path *parent)
{
    struct tenon_string key = {at + 1, size};
    struct tenon_path path = {parent, key.data, size, true};
    char *value = tenon_skip_colon(&walk->reader, at + size + 2);

    if (!value)
        return NULL;
    at[1 + size] = '\0';
    walk->reader.reach = at + size + 2;
    object->count++;
    if (object->is_check)
        return tenon_walk_other_value(walk, value, &path, object->rules->classes->type, NULL);
    return tenon_walk_entry(walk, object, 0, key, tenon_spot_at(value, &path));
}

/* Takes keys for as long as they are no member's. Returns the next key or the brace, and its member's index.
 */
TENON_OUT_OF_LINE static char *take_other_keys(struct tenon_walk *walk, struct tenon_object_walk *object,
                                               char *at, const struct tenon_path *parent, uint32_t *index)
{
    const struct tenon_object_rules *rules = object->rules;

    do {
        struct tenon_string key = tenon_plain_text_at(&walk->reader, at);

        *index = key.data ? tenon_index_of_key(rules, key) : rules->member_count;
        if (*index < rules->member_count || !key.data || key.size > walk->plain_text_bytes ||
            !type_of_others(rules) || walk->shapes)
            return at;
        at = tenon_advance(&walk->reader, take_other_key(walk, object, at, key.size, parent), '}');
    } while (at && *at != '}');
    return at;
}

TENON_OUT_OF_LINE static char *walk_member_generally(struct tenon_walk *walk,
                                                     struct tenon_object_walk *object,
                                                     const struct tenon_member *member, char *at,
                                                     const struct tenon_path *parent)
{
    struct tenon_path path = {parent, member->key.data, member->key.size, false};

    if (member->type)
        return walk_member_value(walk, object, member, tenon_spot_at(at, &path));
    return tenon_walk_other_value(walk, at, &path, type_of_others(object->rules), NULL);
}

/* The path is the member's, once it is filled in. */
TENON_INLINE char *take_member(struct tenon_walk *walk, struct tenon_object_walk *object,
                               const struct tenon_member *member, char *at, struct tenon_path *path)
{
    const struct tenon_type *type = member->type;
    unsigned char *holder = (unsigned char *)object->place, *place = holder ? holder + member->offset : NULL;
    char *end;

    if (!type || member->flags & TENON_MEMBER_POINTER)
        return walk_member_generally(walk, object, member, at, path->parent);
    if (member->flags) {
        if (*at == 'n' ||
            (member->flags & TENON_MEMBER_NULLABLE && !(type->json_types & tenon_json_types_of(*at))))
            return walk_member_generally(walk, object, member, at, path->parent);
        if (holder)
            holder[member->has_offset] = true;
    }
    if ((end = tenon_take_scalar(walk, at, type, place)))
        return walk->reader.reach = end;
    path->key = member->key.data;
    path->size = member->key.size;
    return tenon_take_other(walk, at, path, type, place);
}

/*
 * The shortcut through an object whose keys have no more to meet than being equal, and mostly come in the
 * members' order. It keeps to one word of the unseen, and returns the key that it leaves, or the brace.
 */
TENON_INLINE char *take_properties(struct tenon_walk *walk, struct tenon_object_walk *object, char *at,
                                   const struct tenon_path *parent)
{
    uint32_t index = object->next_member < object->rules->member_count ? object->next_member : 0;
    const size_t word = index / 64;
    uint64_t unseen = object->unseen[word], bit = UINT64_C(1) << index % 64;
    const struct tenon_member *member = index ? &object->rules->members[index] : object->rules->members;
    struct tenon_path path = {parent, NULL, 0, false};

    do {
        /* A few optional members may have been left out. */
        for (unsigned left = 4;
             left && unseen & bit && member->flags & TENON_MEMBER_OPTIONAL && at[1] != member->key.data[0];
             left--) {
            member++;
            bit <<= 1;
        }
        if (!TENON_LIKELY(unseen & bit && tenon_is_key_at(at, member->key))) {
            at = take_other_keys(walk, object, at, parent, &index);
            bit = UINT64_C(1) << index % 64;
            if (!at || index / 64 != word || !(unseen & bit))
                break;
            member = &object->rules->members[index];
        }
        if (!member->type && !type_of_others(object->rules))
            break;
        unseen &= ~bit;
        object->missing_count -= !(member->flags & TENON_MEMBER_OPTIONAL);
        object->count++;
        if ((at = tenon_skip_colon(&walk->reader, at + member->key.size + 2)))
            at = take_member(walk, object, member, at, &path);
        member++;
        bit <<= 1;
    } while (tenon_next_key_follows(&walk->reader, &at));
    object->unseen[word] = unseen;
    return at;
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
                leave_absent(walk, object, member);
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

TENON_INLINE bool begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                               const struct tenon_type *type, void *place)
{
    object->type = type;
    object->rules = type->object;
    object->is_check = tenon_is_check(type);
    object->place = object->is_check ? NULL : place;
    object->key_bits = object->shared_bits = object->next_member = 0;
    object->missing_count = type->object->required_count;
    object->count = object->entry_count = object->key_count = 0;
    object->high = object->top = walk->judgement->memory.high;
    object->few_unseen =
        type->object->member_count < 64 ? last_unseen(type->object->member_count) : UINT64_MAX;
    object->unseen = &object->few_unseen;
    return type->object->member_count <= 64 || push_unseen(walk, object);
}

bool tenon_begin_object(struct tenon_walk *walk, struct tenon_object_walk *object,
                        const struct tenon_type *type, void *place)
{
    return begin_object(walk, object, type, place);
}

bool tenon_finish_object(struct tenon_walk *walk, const struct tenon_object_walk *object,
                         struct tenon_spot spot)
{
    return finish_object(walk, object, spot);
}

/* Reads on from a key or the brace. So many of the first members have been read, and nothing else. */
TENON_OUT_OF_LINE static char *walk_rest(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                                         const struct tenon_type *type, void *place, char *at,
                                         uint32_t read_count)
{
    const tenon_constraint_set on_keys = TENON_HAS(PROPERTY_NAMES) | TENON_HAS(PATTERN_PROPERTIES);
    struct tenon_object_walk object;

    if (!begin_object(walk, &object, type, place))
        return NULL;
    if (read_count) {
        memset(object.unseen, 0, read_count / 64 * sizeof(uint64_t));
        if (read_count % 64)
            object.unseen[read_count / 64] &= ~last_unseen(read_count);
        object.count = object.next_member = read_count;
        for (uint32_t i = 0; i < read_count; i++)
            object.missing_count -= !object.rules->members[i].flags;
    }
    while (at && *at != '}') {
        if (TENON_FOR_SPEED && object.rules->has_plain_keys && !(type->constraints & on_keys) &&
            (!(at = take_properties(walk, &object, at, path)) || *at == '}'))
            break;
        at = tenon_advance(&walk->reader, walk_property(walk, &object, at, path), '}');
    }
    at = tenon_leave(&walk->reader, at);
    return at && finish_object(walk, &object, tenon_spot_at(start, path)) ? at : NULL;
}

/* Steps through the members for as long as all come, in their order and not null, and returns the next one.
 */
TENON_INLINE const struct tenon_member *take_in_order(struct tenon_walk *walk, char **at,
                                                      const struct tenon_path *parent,
                                                      const struct tenon_member *member,
                                                      const struct tenon_member *last, unsigned char *holder)
{
    while (member->flags <= TENON_MEMBER_OPTIONAL && tenon_is_key_at(*at, member->key)) {
        char *value = tenon_skip_colon(&walk->reader, *at + member->key.size + 2);
        void *place = holder ? holder + member->offset : NULL;

        if (member->flags && value && *value == 'n')
            break;
        if (member->flags && holder)
            holder[member->has_offset] = true;
        *at = value;
        if (value && !(*at = tenon_take_scalar(walk, value, member->type, place))) {
            struct tenon_path path = {parent, member->key.data, member->key.size, false};

            *at = tenon_take_other(walk, value, &path, member->type, place);
        }
        if (!tenon_next_key_follows(&walk->reader, at) || member == last)
            return member + 1;
        member++;
    }
    return member;
}

char *tenon_walk_object(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    char *at = tenon_enter(&walk->reader, start);

    if (!TENON_FOR_SPEED || !at || !type->object->member_count || !type->object->has_plain_keys ||
        type->constraints || tenon_is_check(type))
        return walk_rest(walk, start, path, type, place, at, 0);

    const struct tenon_object_rules *rules = type->object;
    const struct tenon_member *last = &rules->members[rules->member_count - 1], *next;

    next = take_in_order(walk, &at, path, rules->members, last, (unsigned char *)place);
    if (!at || (next > last && *at == '}'))
        return tenon_leave(&walk->reader, at);
    walk->reader.reach = at;
    return walk_rest(walk, start, path, type, place, at, (uint32_t)(next - rules->members));
}

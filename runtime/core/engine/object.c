#include "engine/trial.h"
#include "engine/violation.h"
#include "tenon/gen/pattern.h"
#include "value/constraints.h"
#include "value/stored.h"
#include "json/sort.h"

#define DUPLICATE_KEY_MESSAGE "expected each key only once"

/* The keys that are not members lie on the scratch below top: first whole entries, then keys alone. */
struct object_walk {
    const struct tenon_object_rules *rules;
    bool is_check;
    void *place;
    uint64_t *seen; /* a bit for each member */
    uint64_t few_seen;
    uint32_t next_member;    /* the likeliest */
    uint32_t expected_count; /* of the members, or 0 if their keys have more to meet than being equal */
    size_t count, member_count, entry_count, key_count;
    unsigned char *top;
};

const struct tenon_member *tenon_find_member(const struct tenon_object_rules *rules, struct tenon_string key)
{
    uint32_t index = tenon_search_strings(rules->members, rules->member_order, rules->member_count,
                                          sizeof *rules->members, key);

    return index < rules->member_count ? &rules->members[index] : NULL;
}

/* False if it had been seen. */
static inline bool mark_seen(struct object_walk *object, uint32_t index)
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

static char *walk_entry(struct tenon_walk *walk, struct object_walk *object, uint32_t class_index,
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

static char *walk_other_key(struct tenon_walk *walk, struct object_walk *object, struct tenon_spot key_spot,
                            char *at)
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

TENON_OUT_OF_LINE static char *walk_property(struct tenon_walk *walk, struct object_walk *object,
                                             char *key_at, const struct tenon_path *parent)
{
    const struct tenon_object_rules *rules = object->rules;
    enum tenon_fit name =
        rules->names && *key_at == '"' ? tenon_try(walk, key_at, rules->names) : TENON_FIT_WHOLE;
    struct tenon_string key;
    char *at = name == TENON_FIT_UNKNOWN ? NULL : tenon_read_key(&walk->reader, key_at, &key);

    if (!at)
        return NULL;

    const struct tenon_member *member = tenon_find_member(rules, key);
    struct tenon_path path = {parent, key.data, key.size, !member};
    struct tenon_spot key_spot = {key_at, &path}, value = {at, &path};

    object->count++;
    if (member && !mark_seen(object, (uint32_t)(member - rules->members)) && !object->is_check)
        return skip_unwanted(walk, key_spot, at, "duplicate_key", DUPLICATE_KEY_MESSAGE);
    if (name != TENON_FIT_WHOLE)
        return skip_unwanted(walk, key_spot, at, "propertyNames",
                             "expected a key that fits \"propertyNames\"");
    if (!member || !member->type)
        return walk_other_key(walk, object, key_spot, at);
    if (walk->reader.has_nul && !object->is_check && !tenon_refuse_nul(walk, key_spot, key))
        return NULL;
    if (rules->class_count && !recheck_classes(walk, rules, 0, value))
        return NULL;
    return tenon_walk_member(walk, value, member, object->place);
}

/* Steps over the key if it is the next member's, spelt without escapes, and has not been seen. */
static inline const struct tenon_member *take_expected_key(const struct tenon_reader *reader,
                                                           struct object_walk *object, char **at)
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

static inline char *walk_next_property(struct tenon_walk *walk, struct object_walk *object, char *at,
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
        return tenon_walk_member(walk, value, member, object->place);
    return tenon_walk_value(walk, value, member->type, (unsigned char *)object->place + member->offset);
}

static bool settle_absent_members(struct tenon_walk *walk, const struct object_walk *object,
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
        } else if (object->place) {
            tenon_make_absent(member, object->place);
            walk->defaults_filled += member->fallback != NULL;
        }
    }
    return true;
}

static bool store_entries(struct tenon_walk *walk, const struct object_walk *object)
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
static bool check_repeated_keys(struct tenon_walk *walk, const struct object_walk *object,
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
                          DUPLICATE_KEY_MESSAGE);
}

static bool finish_object(struct tenon_walk *walk, const struct object_walk *object, struct tenon_spot spot)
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
    return true;
}

static void begin_object(struct object_walk *object, const struct tenon_type *type, void *place)
{
    const struct tenon_object_rules *rules = type->object;
    bool keys_have_rules = rules->names || (rules->class_count && rules->classes->pattern);

    object->rules = rules;
    object->is_check = tenon_is_check(type);
    object->place = object->is_check ? NULL : place;
    object->few_seen = object->next_member = 0;
    object->expected_count = keys_have_rules ? 0 : rules->member_count;
    object->count = object->member_count = object->entry_count = object->key_count = 0;
}

char *tenon_walk_object(struct tenon_walk *walk, char *start, const struct tenon_path *path,
                        const struct tenon_type *type, void *place)
{
    struct tenon_reader *reader = &walk->reader;
    struct tenon_memory *memory = &walk->judgement->memory;
    struct object_walk object;
    size_t words = ((size_t)type->object->member_count + 63) / 64;
    unsigned char *high = memory->high;
    char *at;

    begin_object(&object, type, place);
    object.seen =
        words <= 1 ? &object.few_seen : (uint64_t *)tenon_push_zeroed(walk, words * sizeof(uint64_t));
    if (!object.seen)
        return NULL;
    object.top = memory->high;
    for (at = tenon_enter(reader, start); at && *at != '}';)
        at = tenon_advance(reader, walk_next_property(walk, &object, at, path), '}');
    if (!(at = tenon_leave(reader, at)) || !finish_object(walk, &object, tenon_spot_at(start, path)))
        return NULL;
    memory->high = high;
    return at;
}

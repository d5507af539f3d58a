/*
 * Alternatives often differ in one constant member, or in the keys that they require and allow. Looking at
 * those first spares the trial of all but one.
 */
#include "engine/plain.h"
#include "engine/trial.h"
#include "json/sort.h"

/* How far a tag is looked for through allOf. */
#define TAG_SEARCH_DEPTH 3

static const struct tenon_member *likely_tag(const struct tenon_type *type)
{
    for (uint32_t i = 0; type->object && i < type->object->member_count; i++) {
        const struct tenon_member *member = &type->object->members[i];
        const struct tenon_allowed *allowed = member->type ? member->type->allowed : NULL;

        if (allowed && (allowed->string_count == 1 || !(member->flags & TENON_MEMBER_OPTIONAL)))
            return member;
    }
    return NULL;
}

/* Its data is NULL unless the key's value is a string without escapes. Any other is left to the trial. */
static struct tenon_string read_plain_tag(struct tenon_walk *walk, char *object, struct tenon_string key)
{
    struct tenon_string tag = {NULL, 0};
    char *at;

    if (tenon_find_value(walk, object, key, &at) && at && *at == '"') {
        tag.size = (size_t)(tenon_next_stop(walk->reader.text, walk->reader.bitmap, at + 1) - at - 1);
        if (tenon_spend_work(walk->judgement, tag.size) && at[1 + tag.size] == '"')
            tag.data = tenon_input_at(walk, at + 1);
    }
    return tag;
}

static struct tenon_string find_tag_once(struct tenon_walk *walk, char *object, struct tenon_string key)
{
    struct tenon_found_tag *last = &walk->last_tag;

    if (last->object != object || tenon_compare_strings(last->key, key) != 0) {
        last->object = object;
        last->key = key;
        last->value = read_plain_tag(walk, object, key);
    }
    return last->value;
}

static bool tag_is_unlisted(struct tenon_string tag, const struct tenon_allowed *allowed)
{
    return tag.data && tenon_index_of_string(allowed, tag) == allowed->string_count;
}

static bool contradicts_tag(struct tenon_walk *walk, char *object, const struct tenon_type *type,
                            unsigned depth)
{
    const struct tenon_member *tag = likely_tag(type);

    if (tenon_is_halted(walk) || !tenon_spend_work(walk->judgement, 1))
        return false;
    if (tag && tag_is_unlisted(find_tag_once(walk, object, tag->key), tag->type->allowed))
        return true;
    for (uint32_t i = 0; depth && i < type->assertion_count; i++) {
        const struct tenon_assertion *assertion = &type->assertions[i];

        for (uint32_t j = 0; assertion->kind == TENON_ASSERT_ALL_OF && j < assertion->operand_count; j++)
            if (contradicts_tag(walk, object, assertion->operands[j], depth - 1))
                return true;
    }
    return false;
}

TENON_OUT_OF_LINE bool tenon_has_wrong_tag(struct tenon_walk *walk, char *at, const struct tenon_type *type)
{
    return *at == '{' && (tenon_is_check(type) || type->assertion_count) &&
           !tenon_is_edition_1(walk->judgement) && contradicts_tag(walk, at, type, TAG_SEARCH_DEPTH);
}

/* TENON_UNKNOWN_KEYS, too, if the walk has been halted. */
static uint64_t list_keys(struct tenon_walk *walk, char *object)
{
    struct tenon_reader *reader = &walk->reader;
    size_t depth_left = reader->depth_left;
    char *at = tenon_enter(reader, object);
    uint64_t bits = 0;

    for (struct tenon_string key; at && *at != '}' && (key = tenon_plain_text_at(reader, at)).data;) {
        bits |= tenon_bit_of(key);
        at = tenon_skip_colon(reader, at + key.size + 2);
        at = at ? tenon_advance(reader, tenon_skip_value(reader, at), '}') : NULL;
    }
    reader->depth_left = depth_left;
    reader->reach = object;
    return at && tenon_spend_work(walk->judgement, (size_t)(at - object)) && *at == '}' ? bits
                                                                                        : TENON_UNKNOWN_KEYS;
}

uint64_t tenon_key_bits(struct tenon_walk *walk, char *at)
{
    if (*at != '{' || tenon_is_edition_1(walk->judgement))
        return TENON_UNKNOWN_KEYS;
    if (walk->last_keyed != at) {
        walk->last_keyed = at;
        walk->last_key_bits = list_keys(walk, at);
    }
    return walk->last_key_bits;
}

static bool is_closed(const struct tenon_object_rules *rules)
{
    return !rules->class_count || (!rules->classes->pattern && !rules->classes->type->json_types);
}

bool tenon_has_wrong_first_key(const struct tenon_walk *walk, char *at, const struct tenon_type *type)
{
    struct tenon_string key;

    if (*at != '{' || !type->object || !is_closed(type->object) || tenon_is_edition_1(walk->judgement))
        return false;
    key = tenon_plain_text_at(&walk->reader, tenon_skip_space(at + 1));
    return key.data && tenon_index_of_key(type, key) == type->object->member_count;
}

struct tenon_key_demands tenon_demands_of(const struct tenon_object_rules *rules)
{
    struct tenon_key_demands demands = {0, is_closed(rules) ? 0 : UINT64_MAX};

    for (uint32_t i = 0; i < rules->member_count; i++) {
        const struct tenon_member *member = &rules->members[i];

        demands.allowed |= tenon_bit_of(member->key);
        demands.required |= member->flags & TENON_MEMBER_OPTIONAL ? 0 : tenon_bit_of(member->key);
    }
    return demands;
}

bool tenon_has_wrong_keys(uint64_t key_bits, const struct tenon_type *type)
{
    struct tenon_key_demands demands;

    if (key_bits == TENON_UNKNOWN_KEYS || !type->object)
        return false;
    demands = type->table ? type->table->keys : tenon_demands_of(type->object);
    return demands.required & ~key_bits || key_bits & ~demands.allowed;
}

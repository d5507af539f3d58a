/* Alternatives often differ in one constant member. Looking at that first spares the trial of all but one. */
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
    return tag.data && tenon_search_strings(allowed->strings, allowed->string_order, allowed->string_count,
                                            sizeof tag, tag) == allowed->string_count;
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

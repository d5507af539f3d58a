#include "guide/words.h"

#include "guide/level.h"
#include "rules/rules.h"
#include "tenon/gen/shape.h"

const char *tenon_key_to_add(const struct tenon_course *course, const struct tenon_reading *record)
{
    if (!course->shapes || record->as.holder.object != record->type->object || record->as.holder.has_added)
        return NULL;
    return tenon_added_key(course->shapes, record->type);
}

static uint32_t count_aliases(const struct tenon_course *course, const struct tenon_reading *record)
{
    return record->as.holder.object->alias_count
               ? tenon_aliases_in_force(course->shapes, course->definition->root, record->type)
               : 0;
}

bool tenon_takes_null(const struct tenon_course *course, const struct tenon_reading *holder,
                      const struct tenon_member *member)
{
    return member->flags & TENON_MEMBER_NULLABLE ||
           (holder->role == TENON_ROLE_RECORD && tenon_comes_as_null(course->shapes, member));
}

struct tenon_words_on_offer tenon_keys_on_offer(const struct tenon_course *course,
                                                const struct tenon_level *level,
                                                const struct tenon_reading *record)
{
    uint32_t count = record->as.holder.object->member_count + count_aliases(course, record) + 1;
    struct tenon_words_on_offer words = {NULL, 0, count, false, level, record, course};

    return words;
}

static struct tenon_words_on_offer words_in_array(const void *items, size_t item_size, size_t count,
                                                  bool is_sorted)
{
    struct tenon_words_on_offer words = {items, item_size, (uint32_t)count, is_sorted, NULL, NULL, NULL};

    return words;
}

struct tenon_words_on_offer tenon_values_on_offer(const struct tenon_allowed *allowed)
{
    return words_in_array(allowed->strings, sizeof *allowed->strings, allowed->string_count, false);
}

struct tenon_words_on_offer tenon_listed_on_offer(const struct tenon_course *course,
                                                  const struct tenon_rule *rule)
{
    const struct tenon_manifest *manifest = course->parser->evidence;
    const struct tenon_setting *setting;

    if (rule->kind == TENON_RULE_CITES)
        return words_in_array(manifest->entries, sizeof *manifest->entries, manifest->count,
                              manifest->known_sorted);
    setting = tenon_find_setting(course->parser->settings, rule->setting);
    return words_in_array((const void *)setting->values, sizeof *setting->values, setting->count, false);
}

static bool member_can_come(const struct tenon_words_on_offer *keys, uint32_t index)
{
    const struct tenon_member *member = &keys->record->as.holder.object->members[index];

    return !tenon_has_seen(keys->level, keys->record, index) &&
           (member->type->json_types || tenon_takes_null(keys->course, keys->record, member));
}

static const char *key_on_offer(const struct tenon_words_on_offer *keys, uint32_t index)
{
    const struct tenon_object_rules *rules = keys->record->as.holder.object;
    const struct tenon_key_alias *alias;

    if (index < rules->member_count)
        return member_can_come(keys, index) ? rules->members[index].key.data : NULL;
    if (index == keys->count - 1)
        return tenon_key_to_add(keys->course, keys->record);
    alias = &rules->aliases[index - rules->member_count];
    return member_can_come(keys, alias->member) ? alias->name.data : NULL;
}

const char *tenon_word_on_offer(const struct tenon_words_on_offer *words, uint32_t index)
{
    if (words->record)
        return key_on_offer(words, index);
    return *(const char *const *)(const void *)((const char *)words->items + index * words->item_size);
}

static int compare_with_prefix(const char *word, struct tenon_string shared, struct tenon_string next)
{
    int order = strncmp(word, shared.data, shared.size);

    return order ? order : strncmp(word + shared.size, next.data, next.size);
}

static bool search_sorted_words(const struct tenon_words_on_offer *words, uint32_t *index,
                                struct tenon_string shared, struct tenon_string next)
{
    for (uint32_t low = 0, high = words->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_with_prefix(tenon_word_on_offer(words, middle), shared, next);

        if (order == 0) {
            *index = middle;
            return true;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static bool scan_words(const struct tenon_words_on_offer *words, uint32_t *index, struct tenon_string shared,
                       struct tenon_string next)
{
    for (uint32_t left = words->count, at = *index; left > 0;
         left--, at = at + 1 < words->count ? at + 1 : 0) {
        const char *word = tenon_word_on_offer(words, at);

        if (word && compare_with_prefix(word, shared, next) == 0) {
            *index = at;
            return true;
        }
    }
    return false;
}

bool tenon_find_any_word(const struct tenon_words_on_offer *words, uint32_t *index)
{
    struct tenon_string nothing = {"", 0};

    return scan_words(words, index, nothing, nothing);
}

bool tenon_find_word(const struct tenon_words_on_offer *words, uint32_t *index, size_t shared,
                     struct tenon_string next)
{
    struct tenon_string prefix = {tenon_word_on_offer(words, *index), shared};

    if (!prefix.data)
        return false;
    if (next.size == 1 && prefix.data[shared] == *next.data)
        return true;
    return (words->is_sorted ? search_sorted_words : scan_words)(words, index, prefix, next);
}

#include "value/constraints.h"

/* Unicode's Cc but for tab and line ends. U+0080 to U+009F are 0xc2 and a byte below 0xa0. */
bool tenon_has_control_character(struct tenon_string text)
{
    const unsigned char *bytes = (const unsigned char *)text.data;

    for (size_t i = 0; i < text.size; i++)
        if (bytes[i] < ' '
                ? !tenon_is_space(text.data[i])
                : bytes[i] == 0x7f || (bytes[i] == 0xc2 && i + 1 < text.size && bytes[i + 1] < 0xa0))
            return true;
    return false;
}

const struct tenon_member *tenon_find_member(const struct tenon_object_rules *rules, struct tenon_string key)
{
    uint32_t index = tenon_search_strings(rules->members, rules->member_order, rules->member_count,
                                          sizeof *rules->members, key);

    return index < rules->member_count ? &rules->members[index] : NULL;
}

const struct tenon_tag *tenon_find_tag(const struct tenon_choice *choice, struct tenon_string value)
{
    uint32_t index = tenon_search_strings(choice->tags, NULL, choice->tag_count, sizeof *choice->tags, value);

    return index < choice->tag_count ? &choice->tags[index] : NULL;
}

uint32_t tenon_class_of_key(const struct tenon_object_rules *rules, struct tenon_string key)
{
    for (uint32_t i = 0; i < rules->class_count; i++) {
        const struct tenon_key_class *key_class = &rules->classes[i];

        if (key_class->pattern ? tenon_pattern_matches(key_class->pattern, key.data, key.size)
                               : key_class->type->json_types != 0)
            return i;
    }
    return rules->class_count;
}

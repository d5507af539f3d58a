#include "portrait.h"

#include <math.h>
#include <string.h>

#include "tenon/gen/scan.h"
#include "value/stored.h"

/* What an absent or null member holds is read too, but need not keep its schema's bounds. */
static void add_value(struct text *portrait, const struct tenon_type *type, const char *value, bool is_given);

static struct tenon_string add_string(struct text *portrait, const char *place)
{
    struct tenon_string string;

    memcpy(&string, place, sizeof string);
    REQUIRE(string.data && strlen(string.data) == string.size && is_utf8(string));
    text_printf(portrait, "%zu'%s", string.size, string.data);
    return string;
}

static bool add_flag(struct text *portrait, const char *place)
{
    REQUIRE(*place == 0 || *place == 1);
    text_add_char(portrait, *place ? 'T' : 'F');
    return *place;
}

static void add_member(struct text *portrait, const struct tenon_member *member, const char *holder,
                       bool is_given)
{
    const uint32_t both = TENON_MEMBER_OPTIONAL | TENON_MEMBER_NULLABLE;
    const char *value = holder + member->offset;

    if (member->flags & both)
        is_given &= add_flag(portrait, holder + member->has_offset);
    if ((member->flags & both) == both)
        is_given &= !add_flag(portrait, holder + member->null_offset);
    if (member->flags & TENON_MEMBER_POINTER)
        memcpy(&value, holder + member->offset, sizeof value);
    REQUIRE(value || !is_given);
    if (value)
        add_value(portrait, member->type, value, is_given);
    text_add_char(portrait, ',');
}

/* The items are entries if their value has an offset. */
static size_t add_list(struct text *portrait, const struct tenon_type *type, size_t size, size_t offset,
                       const char *place)
{
    struct tenon_list list;

    memcpy(&list, place, sizeof list);
    text_printf(portrait, "%zu*", list.count);
    for (size_t i = 0; i < list.count; i++) {
        const char *item = (const char *)list.items + i * size;

        if (offset)
            add_string(portrait, item);
        add_value(portrait, type, item + offset, true);
    }
    return list.count;
}

static void add_object(struct text *portrait, const struct tenon_object_rules *rules, const char *value,
                       bool is_given)
{
    for (size_t i = 0; i < rules->member_count; i++)
        add_member(portrait, &rules->members[i], value, is_given);
    if (rules->entry_value)
        REQUIRE(add_list(portrait, rules->entry_value, rules->entry_size, rules->entry_value_offset,
                         value + rules->entries_offset) <= rules->max_count);
}

static void add_array(struct text *portrait, const struct tenon_array_rules *rules, const char *value,
                      bool is_given)
{
    size_t count = rules->prefix_count;

    for (size_t i = 0; i < rules->prefix_count; i++)
        add_member(portrait, &rules->prefix[i], value, is_given);
    if (rules->items)
        count += add_list(portrait, rules->items, rules->items->size, 0, value + rules->items_offset);
    REQUIRE(!is_given ||
            (count >= rules->min_count && (count <= rules->max_count || count == rules->prefix_count)));
}

static uint64_t add_tag(struct text *portrait, uint64_t tag, uint64_t count, bool is_given)
{
    REQUIRE(tag <= count && (tag > 0 || !is_given));
    text_printf(portrait, "#%" PRIu64, tag);
    return tag;
}

static void add_branch(struct text *portrait, const struct tenon_choice *choice, const char *value,
                       bool is_given)
{
    uint64_t tag = choice->tag_size ? tenon_load_unsigned(value, choice->tag_size) : 1;

    if (add_tag(portrait, tag, choice->branch_count, is_given))
        add_member(portrait, &choice->branches[tag - 1], value, is_given);
}

static void add_number(struct text *portrait, const struct tenon_type *type, const char *value, bool is_given)
{
    const struct tenon_number_rules *rules = type->number;

    if (type->storage == TENON_STORE_DOUBLE) {
        double number;

        memcpy(&number, value, sizeof number);
        REQUIRE(isfinite(number) && (!is_given || (number >= rules->lowest && number <= rules->highest)));
        text_printf(portrait, "%a", number + 0.0); /* both zeros are written as 0 */
    } else {
        uint64_t bits = type->storage == TENON_STORE_SIGNED ? (uint64_t)tenon_load_signed(value, type->size)
                                                            : tenon_load_unsigned(value, type->size);

        REQUIRE(!is_given || bits - rules->lowest_integer <= rules->highest_integer - rules->lowest_integer);
        text_printf(portrait, "%" PRIu64, bits);
    }
}

static void add_bounded_string(struct text *portrait, const struct tenon_string_rules *rules,
                               const char *value, bool is_given)
{
    struct tenon_string string = add_string(portrait, value);
    size_t length = tenon_utf8_length(string.data, string.size);

    REQUIRE(!is_given || (length >= rules->min_length && length <= rules->max_length));
}

static void add_value(struct text *portrait, const struct tenon_type *type, const char *value, bool is_given)
{
    text_add_char(portrait, '(');
    if (type->storage == TENON_STORE_BOOL)
        add_flag(portrait, value);
    else if (type->storage == TENON_STORE_ENUM)
        add_tag(portrait, tenon_load_unsigned(value, type->size), type->allowed->string_count, is_given);
    else if (type->storage == TENON_STORE_RAW)
        add_string(portrait, value);
    else if (type->storage == TENON_STORE_STRING)
        add_bounded_string(portrait, type->string, value, is_given);
    else if (type->choice)
        add_branch(portrait, type->choice, value, is_given);
    else if (type->object)
        add_object(portrait, type->object, value, is_given);
    else if (type->array)
        add_array(portrait, type->array, value, is_given);
    else if (type->number)
        add_number(portrait, type, value, is_given);
    text_add_char(portrait, ')');
}

void add_portrait(struct text *portrait, const struct tenon_type *type, const void *value)
{
    add_value(portrait, type, value, true);
}

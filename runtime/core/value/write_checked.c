/*
 * Holds a value that the program built to the constraints of its type, and then writes it. What is broken,
 * such as a bad tag, passes here: the writer refuses that.
 */
#include "tenon/gen/format.h"
#include "tenon/gen/normal.h"
#include "tenon/gen/number.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"
#include "tenon/gen/write.h"
#include "value/constraints.h"
#include "value/value.h"
#include "json/sort.h"

/*
 * Repeats are found by sorting indexes in the output buffer, before it is written. The text of more items
 * than this, all distinct, is larger than their indexes; up to this many, pairs can be compared.
 */
#define TENON_MOST_PAIRED 2048

/* A value with any other constraint is not written. Assertions are left to whoever reads the text. */
#define TENON_WRITER_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS_PREDICATES | TENON_HAS(EACH))

struct inspection {
    const struct tenon_definition *definition;
    char *scratch;
    size_t scratch_size;
    bool lacked_scratch;
};

static int order_of_sizes(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static struct tenon_string key_at(const struct tenon_children *children, size_t index)
{
    struct tenon_path step;

    (void)tenon_child(children, index, &step);

    struct tenon_string key = {step.key, step.size};

    return key;
}

static int order_of_values(struct tenon_value a, struct tenon_value b);

static int order_of_children(const struct tenon_children *a, const struct tenon_children *b)
{
    int order = order_of_sizes(a->count, b->count);
    struct tenon_path step;

    for (size_t i = 0; !order && i < a->count; i++) {
        if (a->keyed && i >= a->member_count)
            order = tenon_compare_strings(key_at(a, i), key_at(b, i));
        if (!order)
            order = order_of_values(tenon_child(a, i, &step), tenon_child(b, i, &step));
    }
    return order;
}

/* Of two values that have passed their own checks. Zero if they are written alike. */
static int order_of_values(struct tenon_value a, struct tenon_value b)
{
    struct tenon_children a_children, b_children;
    double x, y;

    a = tenon_resolve(a);
    b = tenon_resolve(b);
    if (a.presence != TENON_IS_HELD || b.presence != TENON_IS_HELD)
        return order_of_sizes(a.presence, b.presence);
    if (a.type != b.type)
        return order_of_sizes((uintptr_t)a.type, (uintptr_t)b.type);
    if (a.type->storage == TENON_STORE_STRING || a.type->storage == TENON_STORE_RAW)
        return tenon_compare_strings(tenon_text_of(a), tenon_text_of(b));
    if (tenon_children_of(a, &a_children) && tenon_children_of(b, &b_children))
        return order_of_children(&a_children, &b_children);
    if (a.type->storage != TENON_STORE_DOUBLE)
        return memcmp(a.bytes, b.bytes, a.type->size);
    memcpy(&x, a.bytes, sizeof x);
    memcpy(&y, b.bytes, sizeof y);
    return (x > y) - (x < y);
}

/* An object's children differ by their keys, and a list's by their values. */
static int order_of_siblings(const struct tenon_children *children, size_t a, size_t b)
{
    struct tenon_path step;

    if (children->keyed)
        return tenon_compare_strings(key_at(children, a), key_at(children, b));
    return order_of_values(tenon_child(children, a, &step), tenon_child(children, b, &step));
}

static int order_of_indexed(const void *a, const void *b, void *children)
{
    uint32_t x, y;

    memcpy(&x, a, sizeof x);
    memcpy(&y, b, sizeof y);
    return order_of_siblings((const struct tenon_children *)children, x, y);
}

static bool are_distinct(struct inspection *inspection, struct tenon_children *children, size_t count)
{
    const size_t width = sizeof(uint32_t);

    if (count > 8 && count <= inspection->scratch_size / width) {
        for (uint32_t i = 0; i < count; i++)
            memcpy(inspection->scratch + i * width, &i, width);
        tenon_sort(inspection->scratch, count, width, order_of_indexed, children);
        for (size_t i = 1; i < count; i++)
            if (!order_of_indexed(inspection->scratch + (i - 1) * width, inspection->scratch + i * width,
                                  children))
                return false;
        return true;
    }
    inspection->lacked_scratch |= count > TENON_MOST_PAIRED;
    for (size_t i = 1; count <= TENON_MOST_PAIRED && i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (!order_of_siblings(children, i, j))
                return false;
    return true;
}

static bool text_meets_rules(const struct tenon_string_rules *rules, struct tenon_string text)
{
    if (!tenon_needs_no_counting(text.size, rules->min_length, rules->max_length)) {
        size_t length = tenon_utf8_length(text.data, text.size);

        if (length < rules->min_length || length > rules->max_length)
            return false;
    }
    if (rules->pattern_count | rules->format_count &&
        tenon_utf8_valid_size(text.data, text.size) != text.size)
        return false;
    for (uint32_t i = 0; i < rules->pattern_count; i++)
        if (!tenon_pattern_matches(rules->patterns[i], text.data, text.size))
            return false;
    for (uint32_t i = 0; i < rules->format_count; i++)
        if (!rules->formats[i]->matches(text.data, text.size))
            return false;
    return true;
}

static bool text_suits(const struct tenon_type *type, struct tenon_string text)
{
    const struct tenon_allowed *allowed = type->allowed;

    return (!type->string || text_meets_rules(type->string, text)) &&
           (!allowed || tenon_search_strings(allowed->strings, allowed->string_order, allowed->string_count,
                                             sizeof text, text) < allowed->string_count);
}

static bool text_is_within_limits(const struct tenon_definition *definition, struct tenon_string text)
{
    return text.data && (!definition->max_text_bytes || text.size <= definition->max_text_bytes) &&
           !(definition->rejects_control_characters && tenon_has_control_character(text));
}

/* Of a number or a boolean, as it will be written. */
static bool token_suits(const struct tenon_type *type, const char *text, size_t size)
{
    const struct tenon_number_rules *rules = type->number;
    unsigned char bytes[TENON_NORMAL_FIXED + TENON_NORMAL_PER_BYTE * TENON_NUMBER_TEXT_MAX + 16];
    struct tenon_memory memory = {bytes, bytes + sizeof bytes};
    struct tenon_string normal;

    for (uint32_t i = 0; rules && i < rules->predicate_count; i++)
        if (!rules->predicates[i].test(text, size, rules->predicates[i].argument))
            return false;
    return !type->allowed || (tenon_normalize(&memory, text, size, &normal) &&
                              tenon_search_strings(type->allowed->others, NULL, type->allowed->other_count,
                                                   sizeof normal, normal) < type->allowed->other_count);
}

static bool integer_suits(struct tenon_value value)
{
    const struct tenon_number_rules *rules = value.type->number;
    char text[TENON_NUMBER_TEXT_MAX];
    bool negative;
    uint64_t magnitude = tenon_magnitude_of(value, &negative), bits = negative ? 0 - magnitude : magnitude;
    uint64_t flip = (uint64_t)(value.type->storage == TENON_STORE_SIGNED) << 63;

    if ((bits ^ flip) < (rules->lowest_integer ^ flip) || (bits ^ flip) > (rules->highest_integer ^ flip))
        return false;
    return (!rules->predicate_count && !value.type->allowed) ||
           token_suits(value.type, text, tenon_integer_to_text(magnitude, negative, text));
}

static bool double_suits(struct tenon_value value)
{
    const struct tenon_number_rules *rules = value.type->number;
    char text[TENON_NUMBER_TEXT_MAX];
    double number;

    memcpy(&number, value.bytes, sizeof number);
    if (!(rules->minimum.exclusive ? number > rules->lowest : number >= rules->lowest) ||
        !(rules->maximum.exclusive ? number < rules->highest : number <= rules->highest))
        return false;
    return (!rules->predicate_count && !value.type->allowed) ||
           token_suits(value.type, text, tenon_double_to_text(number, text));
}

/* The entry must lie in the class that the parser would store it in. */
static bool entry_key_suits(const struct inspection *inspection, const struct tenon_object_rules *rules,
                            struct tenon_string key, struct tenon_value value)
{
    const struct tenon_member *branch = rules->class_count > 1 ? tenon_branch_of(value) : NULL;

    key.data = key.size ? key.data : "";
    return text_is_within_limits(inspection->definition, key) &&
           tenon_utf8_valid_size(key.data, key.size) == key.size &&
           (!rules->names || text_suits(rules->names, key)) &&
           tenon_class_of_key(rules, key) == (branch ? (uint32_t)(branch - value.type->choice->branches) : 0);
}

static bool value_suits(struct inspection *inspection, struct tenon_value value, uint32_t depth_left);

static bool container_suits(struct inspection *inspection, struct tenon_value value, uint32_t depth_left)
{
    const struct tenon_object_rules *object = value.type->object;
    const struct tenon_array_rules *array = value.type->array;
    struct tenon_children children;
    size_t count = 0;

    if (depth_left == 0 || !tenon_children_of(value, &children))
        return false;
    for (size_t i = 0; i < children.count; i++) {
        struct tenon_path step;
        struct tenon_value child = tenon_child(&children, i, &step);

        count += child.presence != TENON_IS_ABSENT;
        if (!value_suits(inspection, child, depth_left - 1) ||
            (step.chosen && !entry_key_suits(inspection, object, key_at(&children, i), child)))
            return false;
    }
    if (children.keyed)
        return count >= object->min_count && count <= object->max_count &&
               (children.count == children.member_count ||
                are_distinct(inspection, &children, children.count));
    return count >= array->min_count && count <= array->max_count &&
           (!array->unique || are_distinct(inspection, &children, count));
}

static bool value_suits(struct inspection *inspection, struct tenon_value value, uint32_t depth_left)
{
    struct tenon_string text;

    value = tenon_resolve(value);
    if (value.presence != TENON_IS_HELD || tenon_is_unset_constant(value))
        return true;
    if (value.type->constraints & ~TENON_WRITER_HANDLES)
        return false;
    switch (value.type->storage) {
    case TENON_STORE_BOOL:
        return token_suits(value.type, *value.bytes ? "true" : "false", *value.bytes ? 4 : 5);
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        return integer_suits(value);
    case TENON_STORE_DOUBLE:
        return double_suits(value);
    case TENON_STORE_STRING:
        text = tenon_text_of(value);
        return text_is_within_limits(inspection->definition, text) && text_suits(value.type, text);
    case TENON_STORE_RAW:
        text = tenon_text_of(value);
        return text.data &&
               value.type->json_types & tenon_json_types_of(text.data[strspn(text.data, " \t\r\n")]);
    case TENON_STORE_ENUM:
        return true;
    default:
        return container_suits(inspection, value, depth_left);
    }
}

enum tenon_write_status tenon_write_checked(const struct tenon_definition *definition, const void *value,
                                            unsigned indent, char *buffer, size_t capacity, size_t *size)
{
    struct inspection inspection = {definition, buffer, buffer ? capacity : 0, false};
    bool suits =
        value && value_suits(&inspection, tenon_held(definition->root, value), definition->max_depth);
    enum tenon_write_status status =
        tenon_write_indented(definition->root, suits ? value : NULL, indent, buffer, capacity, size);

    if (status == TENON_WRITTEN && inspection.lacked_scratch) /* a text that short has repeats */
        return tenon_write(definition->root, NULL, buffer, capacity, size);
    return status;
}

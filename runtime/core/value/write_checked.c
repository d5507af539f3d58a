/* Holds each part of a value that the program built to the constraints of its type, as it is written. */
#include "tenon/gen/normal.h"
#include "tenon/gen/number.h"
#include "tenon/gen/read.h"
#include "tenon/gen/scan.h"
#include "value/constraints.h"
#include "value/order.h"
#include "value/value.h"
#include "value/write.h"
#include "json/sort.h"

/*
 * Repeats are found by sorting indexes in the output buffer, before their container is written. The text of
 * more items than this, all distinct, is larger than their indexes; up to this many, pairs can be compared.
 */
#define TENON_MOST_PAIRED 2048

/* A value with any other constraint is not written. Assertions are left to whoever reads the text. */
#define TENON_WRITER_HANDLES (TENON_HAS_DRAFT_2020 | TENON_HAS_PREDICATES | TENON_HAS(EACH))

struct inspection {
    struct tenon_writer writer; /* first, since the writer hands that back */
    const struct tenon_definition *definition;
    char *scratch;
    size_t scratch_size;
    bool lacked_scratch;
};

static struct tenon_string key_at(const struct tenon_children *children, size_t index)
{
    struct tenon_path step;

    (void)tenon_child(children, index, &step);

    struct tenon_string key = {step.key, step.size};

    return key;
}

static bool are_distinct(struct inspection *inspection, const struct tenon_children *children, size_t count)
{
    if (count > 8 && count <= inspection->scratch_size / TENON_INDEX_SIZE)
        return !tenon_children_repeat(NULL, children, count, inspection->scratch);
    inspection->lacked_scratch |= count > TENON_MOST_PAIRED;
    return count > TENON_MOST_PAIRED || !tenon_children_repeat(NULL, children, count, NULL);
}

static bool text_meets_rules(const struct tenon_string_rules *rules, struct tenon_string text)
{
    return !tenon_broken_lengths(rules, text) &&
           tenon_next_broken_pattern(rules, 0, text) == rules->pattern_count &&
           tenon_next_broken_format(rules, 0, text, TENON_EDITION_LATEST) == rules->format_count;
}

static bool text_suits(const struct tenon_type *type, struct tenon_string text)
{
    return (!type->string || text_meets_rules(type->string, text)) &&
           (!type->allowed || tenon_index_of_string(type->allowed, text) < type->allowed->string_count);
}

static bool text_is_within_limits(const struct tenon_definition *definition, struct tenon_string text)
{
    return text.data && (!definition->max_text_bytes || text.size <= definition->max_text_bytes) &&
           !(definition->rejects_control_characters && tenon_has_control_character(text));
}

/* Of a number or a boolean, as it will be written. */
TENON_OUT_OF_LINE static bool token_suits(const struct tenon_type *type, const char *text, size_t size)
{
    const struct tenon_number_rules *rules = type->number;
    unsigned char bytes[TENON_NORMAL_FIXED + TENON_NORMAL_PER_BYTE * TENON_NUMBER_TEXT_MAX + 16];
    struct tenon_memory memory = {bytes, bytes + sizeof bytes};
    struct tenon_string normal;

    for (uint32_t i = 0; rules && i < rules->predicate_count; i++)
        if (!rules->predicates[i].test(text, size, rules->predicates[i].argument))
            return false;
    return !type->allowed ||
           (tenon_normalize(&memory, text, size, &normal) && tenon_lists_other(type->allowed, normal));
}

static bool integer_suits(struct tenon_value value)
{
    char text[TENON_NUMBER_TEXT_MAX];
    bool negative;
    uint64_t magnitude = tenon_magnitude_of(value, &negative), bits = negative ? 0 - magnitude : magnitude;

    if (tenon_integer_side(value.type, bits))
        return false;
    return (!value.type->number->predicate_count && !value.type->allowed) ||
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
static bool entry_suits(const struct inspection *inspection, const struct tenon_object_rules *rules,
                        struct tenon_string key, struct tenon_value value)
{
    const struct tenon_member *branch = rules->class_count > 1 ? tenon_branch_of(value) : NULL;

    key.data = key.size ? key.data : "";
    if (!text_is_within_limits(inspection->definition, key) ||
        (rules->member_count && tenon_find_member(rules, key)))
        return false;
    return (!rules->names && !rules->classes->pattern) ||
           (tenon_utf8_valid_size(key.data, key.size) == key.size &&
            (!rules->names || text_suits(rules->names, key)) &&
            tenon_class_of_key(rules, key) ==
                (branch ? (uint32_t)(branch - value.type->choice->branches) : 0));
}

static bool entries_suit(struct inspection *inspection, const struct tenon_object_rules *rules,
                         struct tenon_children *children)
{
    size_t count = children->count - children->member_count;
    struct tenon_path step;

    for (size_t i = children->member_count; i < children->count; i++)
        if (!entry_suits(inspection, rules, key_at(children, i), tenon_child(children, i, &step)))
            return false;
    if (count > TENON_FEW_STRINGS)
        return are_distinct(inspection, children, children->count);
    return !tenon_find_repeat((void *)children->items, count,
                              children->item_size); /* it reorders only more */
}

TENON_OUT_OF_LINE static bool container_suits(struct inspection *inspection, struct tenon_value value)
{
    const struct tenon_object_rules *object = value.type->object;
    const struct tenon_array_rules *array = value.type->array;
    struct tenon_children children;

    if (!tenon_children_of(value, &children))
        return false;

    size_t count = tenon_count_present(&children);

    if (children.keyed)
        return count >= object->min_count && count <= object->max_count &&
               entries_suit(inspection, object, &children);
    return count >= array->min_count && count <= array->max_count &&
           (!array->unique || are_distinct(inspection, &children, count));
}

static bool value_suits(struct tenon_writer *writer, const struct tenon_type *type,
                        const unsigned char *bytes, char *at)
{
    struct inspection *inspection = (struct inspection *)writer;
    struct tenon_value value = tenon_held(type, bytes);
    struct tenon_string text;

    if (type->constraints & ~TENON_WRITER_HANDLES)
        return false;
    switch (type->storage) {
    case TENON_STORE_BOOL:
        return token_suits(type, *bytes ? "true" : "false", *bytes ? 4 : 5);
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        return integer_suits(value);
    case TENON_STORE_DOUBLE:
        return double_suits(value);
    case TENON_STORE_STRING:
        text = tenon_text_of(value);
        return text_is_within_limits(inspection->definition, text) && text_suits(type, text);
    case TENON_STORE_RAW:
        text = tenon_text_of(value);
        return type->json_types & tenon_json_types_of(text.data[strspn(text.data, " \t\r\n")]);
    case TENON_STORE_ENUM:
        return true;
    default:
        inspection->scratch = at;
        inspection->scratch_size = (size_t)(writer->out.end - at);
        return container_suits(inspection, value);
    }
}

static enum tenon_write_status write_inspected(tenon_part_writer *write,
                                               const struct tenon_definition *definition, const void *value,
                                               unsigned indent, char *buffer, size_t capacity, size_t *size)
{
    struct inspection inspection;
    struct tenon_writer *writer = &inspection.writer;

    writer->indent = indent;
    writer->max_depth = definition->max_depth;
    writer->suits = value_suits;
    writer->plain_text_bytes = definition->rejects_control_characters ? 0
                               : definition->max_text_bytes           ? definition->max_text_bytes
                                                                      : SIZE_MAX;
    inspection.definition = definition;
    inspection.lacked_scratch = false;

    enum tenon_write_status status =
        tenon_run_writer(writer, write, definition->root, value, buffer, capacity, size);

    if (status == TENON_WRITTEN && inspection.lacked_scratch) /* a text that short has repeats */
        return tenon_run_writer(writer, write, definition->root, NULL, buffer, capacity, size);
    return status;
}

enum tenon_write_status tenon_write_checked(const struct tenon_definition *definition, const void *value,
                                            unsigned indent, char *buffer, size_t capacity, size_t *size)
{
    return write_inspected(tenon_write_any, definition, value, indent, buffer, capacity, size);
}

enum tenon_write_status tenon_write_with(tenon_part_writer *write, const struct tenon_definition *definition,
                                         const void *value, char *buffer, size_t capacity, size_t *size)
{
    return write_inspected(write, definition, value, 0, buffer, capacity, size);
}

#include "value/write.h"

#include "number/digits.h"
#include "tenon/gen/number.h"
#include "value/constraints.h"
#include "value/stored.h"
#include "json/syntax.h"

/* Each function takes the cursor and returns where it goes on; NULL for a value that cannot be written. */
static char *write_other(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth);
static char *write_object(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                          const unsigned char *bytes, uint32_t depth);

TENON_INLINE bool may_write(struct tenon_writer *writer, char *at, struct tenon_value value, bool is_plain)
{
    return TENON_LIKELY(is_plain) || !writer->suits || writer->suits(writer, value.type, value.bytes, at);
}

TENON_INLINE bool has_only(const struct tenon_type *type, tenon_constraint_set constraints)
{
    return !(type->constraints & ~constraints);
}

TENON_INLINE char *write_word(struct tenon_writer *writer, char *at, const char *word, size_t size)
{
    return (char *)memcpy(tenon_make_room(&writer->out, at, size), word, size) + size;
}

TENON_OUT_OF_LINE static char *write_line(struct tenon_writer *writer, char *at, uint32_t depth)
{
    at = write_word(writer, at, "\n", 1);
    for (size_t spaces = (size_t)writer->indent * depth; spaces > 0; spaces--)
        at = write_word(writer, at, " ", 1);
    return at;
}

TENON_INLINE char *write_string(struct tenon_writer *writer, char *at, struct tenon_value value)
{
    const struct tenon_string_rules *rules = value.type->string;
    struct tenon_string text;

    memcpy(&text, value.bytes, sizeof text);
    if ((!TENON_LIKELY(text.data) && text.size) || !(at = tenon_output_string(&writer->out, at, text)))
        return NULL;

    bool is_plain = has_only(value.type, TENON_HAS_LENGTHS) && text.size <= writer->plain_text_bytes &&
                    tenon_needs_no_counting(text.size, rules ? rules->min_length : 0,
                                            rules ? rules->max_length : SIZE_MAX);

    return may_write(writer, at, value, is_plain) ? at : NULL;
}

TENON_INLINE char *write_enum(struct tenon_writer *writer, char *at, struct tenon_value value)
{
    struct tenon_string text = tenon_text_of_enum(value.type, value.bytes);

    if (!text.data || !may_write(writer, at, value, has_only(value.type, TENON_HAS_VALUES)))
        return NULL;
    return tenon_output_string(&writer->out, at, text);
}

TENON_INLINE char *write_boolean(struct tenon_writer *writer, char *at, bool truth)
{
    return (char *)memcpy(tenon_make_room(&writer->out, at, 5), truth ? "true" : "false", 5) + 5 - truth;
}

TENON_INLINE char *write_magnitude(struct tenon_writer *writer, char *at, uint64_t magnitude, bool negative)
{
    at = tenon_make_room(&writer->out, at, TENON_NUMBER_TEXT_MAX);
    if (!TENON_FOR_SPEED || magnitude >= 10000 || negative)
        return at + tenon_integer_to_text(magnitude, negative, at);
    return at + tenon_write_few_digits((uint32_t)magnitude, at);
}

/* Its normal form is a literal's first letter, or a number and a byte that ends it. */
TENON_OUT_OF_LINE static char *write_constant(struct tenon_writer *writer, char *at,
                                              const struct tenon_type *type)
{
    struct tenon_string normal = type->allowed->others[0];
    uint64_t magnitude;
    bool negative;

    if (type->storage == TENON_STORE_BOOL)
        return write_boolean(writer, at, *normal.data == 't');
    if (tenon_number_to_integer(normal.data, normal.size - 1, &magnitude, &negative))
        return write_magnitude(writer, at, magnitude, negative);
    return tenon_output_bytes(&writer->out, at, normal.data, normal.size - 1);
}

TENON_INLINE char *write_integer(struct tenon_writer *writer, char *at, struct tenon_value value)
{
    bool negative;
    uint64_t magnitude = tenon_magnitude_of(value, &negative);
    bool is_plain = has_only(value.type, TENON_HAS_BOUNDS) &&
                    !tenon_integer_side(value.type, negative ? 0 - magnitude : magnitude);

    return may_write(writer, at, value, is_plain) ? write_magnitude(writer, at, magnitude, negative) : NULL;
}

TENON_INLINE char *write_double(struct tenon_writer *writer, char *at, struct tenon_value value)
{
    const struct tenon_number_rules *rules = value.type->number;
    double number;
    uint64_t bits;

    memcpy(&number, value.bytes, sizeof number);
    memcpy(&bits, value.bytes, sizeof bits);
    if ((bits >> 52 & 0x7ff) == 0x7ff || !may_write(writer, at, value,
                                                    has_only(value.type, TENON_HAS_BOUNDS) &&
                                                        number > rules->lowest && number < rules->highest))
        return NULL;
    if (bits == UINT64_C(1) << 63)
        return write_word(writer, at, "-0", 2); /* ECMAScript's layout would lose the sign */
    at = tenon_make_room(&writer->out, at, TENON_NUMBER_TEXT_MAX);
    return at + tenon_double_to_text(number, at);
}

static char *write_raw(struct tenon_writer *writer, char *at, struct tenon_value value, uint32_t depth)
{
    struct tenon_string text = tenon_text_of(value);
    struct tenon_json raw = {text.data, text.size};

    if (!tenon_is_json(raw, writer->max_depth - depth) || !may_write(writer, at, value, false))
        return NULL;
    return tenon_output_bytes(&writer->out, at, raw.data, raw.size);
}

/* Inline, and with no struct among the arguments of its calls, as those would pass through memory. */
TENON_INLINE char *write_value(struct tenon_writer *writer, char *at, struct tenon_value value,
                               uint32_t depth)
{
    if (!TENON_LIKELY(value.presence == TENON_IS_HELD))
        return value.presence == TENON_IS_NULL ? write_word(writer, at, "null", 4) : NULL;
    if (value.type->storage == TENON_STORE_STRING)
        return write_string(writer, at, value);
    if (TENON_FOR_SPEED && value.type->storage == TENON_STORE_OBJECT)
        return write_object(writer, at, value.type, value.bytes, depth);
    if (TENON_FOR_SPEED && value.type->storage == TENON_STORE_SIGNED && !value.type->allowed)
        return write_integer(writer, at, value);
    if (TENON_FOR_SPEED && value.type->storage == TENON_STORE_DOUBLE && !value.type->allowed)
        return write_double(writer, at, value);
    if (TENON_FOR_SPEED && value.type->storage == TENON_STORE_ENUM)
        return write_enum(writer, at, value);
    return write_other(writer, at, value.type, value.bytes, depth);
}

/* Writes what comes before a child: the bracket or a comma, and its key if it has one. */
TENON_INLINE char *write_lead(struct tenon_writer *writer, char *at, char mark,
                              const struct tenon_string *key, uint32_t depth)
{
    at = write_word(writer, at, &mark, 1);
    if (!TENON_LIKELY(!writer->indent))
        at = write_line(writer, at, depth);
    if (!key)
        return at;
    if ((!key->data && key->size) || !(at = tenon_output_string(&writer->out, at, *key)))
        return NULL;
    *at++ = ':';
    *at = ' ';
    return at + (writer->indent != 0);
}

/* The same in compact text, for a key that needs no escape. */
TENON_INLINE char *write_plain_lead(struct tenon_writer *writer, char *at, char mark, struct tenon_string key)
{
    at = tenon_make_room(&writer->out, at, TENON_LONGEST_PLAIN_KEY + 4);
    at[0] = mark;
    at[1] = '"';
    tenon_copy_key(at + 2, key.data, key.size);
    at[2 + key.size] = '"';
    at[3 + key.size] = ':';
    return at + 4 + key.size;
}

TENON_INLINE char *write_end(struct tenon_writer *writer, char *at, const char brackets[2], bool is_empty,
                             uint32_t depth)
{
    if (is_empty)
        return write_word(writer, at, brackets, 2);
    return write_word(writer, writer->indent ? write_line(writer, at, depth) : at, brackets + 1, 1);
}

TENON_INLINE bool is_plain_container(const struct tenon_type *type, bool keyed, size_t list_count)
{
    const struct tenon_array_rules *array = type->array;

    if (keyed)
        return list_count == 0 && has_only(type, 0);
    return has_only(type, TENON_HAS_ITEM_COUNTS) && !array->prefix_count && list_count >= array->min_count &&
           list_count <= array->max_count;
}

TENON_INLINE char *write_container(struct tenon_writer *writer, char *at, struct tenon_value value,
                                   bool keyed, uint32_t depth)
{
    const char *brackets = keyed ? "{}" : "[]";
    struct tenon_children children;
    bool has_gap = false,
         has_plain_leads = TENON_FOR_SPEED && keyed && value.type->object->has_plain_keys && !writer->indent;
    char mark = brackets[0];

    if (depth++ == writer->max_depth || !tenon_children_of(value, &children) ||
        !may_write(writer, at, value,
                   is_plain_container(value.type, keyed, children.count - children.member_count)))
        return NULL;
    for (size_t i = 0; i < children.member_count; i++) {
        const struct tenon_member *member = &children.members[i];
        struct tenon_value child = tenon_member_value(member, value.bytes);

        if (child.presence == TENON_IS_ABSENT) {
            has_gap = !keyed;
            continue;
        }
        at = has_plain_leads ? write_plain_lead(writer, at, mark, member->key)
                             : write_lead(writer, at, mark, keyed ? &member->key : NULL, depth);
        if (has_gap || !at || !(at = write_value(writer, at, child, depth)))
            return NULL;
        mark = ',';
    }
    for (size_t i = 0; i < children.count - children.member_count; i++, mark = ',') {
        const unsigned char *item = children.items + i * children.item_size;

        if (has_gap ||
            !(at = write_lead(writer, at, mark,
                              keyed ? (const struct tenon_string *)(const void *)item : NULL, depth)) ||
            !(at = write_value(writer, at, tenon_held(children.item_type, item + children.value_offset),
                               depth)))
            return NULL;
    }
    return write_end(writer, at, brackets, mark != ',', depth - 1);
}

/* These two are out of line, so that a scalar does not pay for their registers. */
TENON_OUT_OF_LINE static char *write_object(struct tenon_writer *writer, char *at,
                                            const struct tenon_type *type, const unsigned char *bytes,
                                            uint32_t depth)
{
    return write_container(writer, at, tenon_held(type, bytes), true, depth);
}

TENON_OUT_OF_LINE static char *write_array(struct tenon_writer *writer, char *at,
                                           const struct tenon_type *type, const unsigned char *bytes,
                                           uint32_t depth)
{
    return write_container(writer, at, tenon_held(type, bytes), false, depth);
}

TENON_OUT_OF_LINE static char *write_choice(struct tenon_writer *writer, char *at,
                                            const struct tenon_type *type, const unsigned char *bytes,
                                            uint32_t depth)
{
    const struct tenon_member *branch = tenon_branch_of(tenon_held(type, bytes));

    return branch ? write_value(writer, at, tenon_member_value(branch, bytes), depth) : NULL;
}

static char *write_other(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth)
{
    struct tenon_value value = tenon_held(type, bytes);

    if (tenon_is_unset_constant(value))
        return write_constant(writer, at, type);
    switch (type->storage) {
    case TENON_STORE_BOOL:
        return may_write(writer, at, value, has_only(type, 0)) ? write_boolean(writer, at, *bytes != 0)
                                                               : NULL;
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        return write_integer(writer, at, value);
    case TENON_STORE_DOUBLE:
        return write_double(writer, at, value);
    case TENON_STORE_ENUM:
        return write_enum(writer, at, value);
    case TENON_STORE_RAW:
        return write_raw(writer, at, value, depth);
    case TENON_STORE_OBJECT:
        return write_object(writer, at, type, bytes, depth);
    case TENON_STORE_ARRAY:
    case TENON_STORE_TUPLE:
        return write_array(writer, at, type, bytes, depth);
    case TENON_STORE_NOTHING:
        return type->json_types & TENON_JSON_NULL ? write_word(writer, at, "null", 4) : NULL;
    default:
        return write_choice(writer, at, type, bytes, depth);
    }
}

enum tenon_write_status tenon_run_writer(struct tenon_writer *writer, const struct tenon_type *type,
                                         const void *value, char *buffer, size_t capacity, size_t *size)
{
    struct tenon_output *out = &writer->out;
    char *at = tenon_open_output(out, buffer, capacity);

    at = value ? write_value(writer, at, tenon_held(type, value), 0) : NULL;
    if (at)
        (void)tenon_flush_output(out, at);

    bool is_whole = at && out->size <= out->capacity;

    if (size)
        *size = at ? out->size : 0;
    if (buffer && capacity)
        buffer[is_whole ? out->size : 0] = '\0'; /* half a text must not pass for a whole one */
    return is_whole ? TENON_WRITTEN : at ? TENON_WRITE_TOO_SMALL : TENON_WRITE_INVALID;
}

enum tenon_write_status tenon_write(const struct tenon_type *type, const void *value, char *buffer,
                                    size_t capacity, size_t *size)
{
    struct tenon_writer writer;

    writer.indent = 0;
    writer.max_depth = TENON_MOST_VALUE_DEPTH;
    writer.suits = NULL;
    writer.plain_text_bytes = SIZE_MAX;
    return tenon_run_writer(&writer, type, value, buffer, capacity, size);
}

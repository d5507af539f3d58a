#include "value/write_scalar.h"

#include "number/digits.h"
#include "tenon/gen/number.h"
#include "value/constraints.h"
#include "value/output.h"
#include "json/syntax.h"

/* What is unusual is out of line, so that the usual needs no frame. */

TENON_OUT_OF_LINE static char *judge_written(struct tenon_writer *writer, char *end,
                                             const struct tenon_type *type, const unsigned char *bytes)
{
    return end && tenon_may_write(writer, end, tenon_held(type, bytes), false) ? end : NULL;
}

TENON_OUT_OF_LINE static char *write_any_string(struct tenon_writer *writer, char *at,
                                                const struct tenon_type *type, const unsigned char *bytes)
{
    struct tenon_string text = tenon_text_of(tenon_held(type, bytes));

    return judge_written(writer, tenon_output_any_string(&writer->out, at, text), type, bytes);
}

char *tenon_write_string(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth)
{
    const struct tenon_string_rules *rules = type->string;
    struct tenon_string text;

    (void)depth;
    memcpy(&text, bytes, sizeof text);

    char *end = tenon_output_plain_string(&writer->out, at, text);

    if (!TENON_LIKELY(end))
        return write_any_string(writer, at, type, bytes);
    /* In ASCII, a string's size is its length. */
    if (TENON_LIKELY(tenon_has_only(type, TENON_HAS_LENGTHS) && text.size <= writer->plain_text_bytes &&
                     (!rules || (text.size >= rules->min_length && text.size <= rules->max_length))))
        return end;
    return judge_written(writer, end, type, bytes);
}

char *tenon_write_enum(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                       const unsigned char *bytes, uint32_t depth)
{
    struct tenon_string text = tenon_text_of_enum(type, bytes);
    char *end = tenon_output_plain_string(&writer->out, at, text);

    (void)depth;
    if (TENON_LIKELY(end && tenon_has_only(type, TENON_HAS_VALUES)))
        return end;
    return text.data ? write_any_string(writer, at, type, bytes) : NULL;
}

TENON_INLINE char *write_truth(struct tenon_writer *writer, char *at, bool truth)
{
    return (char *)memcpy(tenon_make_room(&writer->out, at, 5), truth ? "true" : "false", 5) + 5 - truth;
}

static char *write_magnitude(struct tenon_writer *writer, char *at, uint64_t magnitude, bool negative)
{
    at = tenon_make_room(&writer->out, at, TENON_NUMBER_TEXT_MAX);
    return at + tenon_integer_to_text(magnitude, negative, at);
}

/* Its normal form is a literal's first letter, or a number and a byte that ends it. */
TENON_OUT_OF_LINE static char *write_constant(struct tenon_writer *writer, char *at,
                                              const struct tenon_type *type)
{
    struct tenon_string normal = type->allowed->others[0];
    uint64_t magnitude;
    bool negative;

    if (type->storage == TENON_STORE_BOOL)
        return write_truth(writer, at, *normal.data == 't');
    if (tenon_number_to_integer(normal.data, normal.size - 1, &magnitude, &negative))
        return write_magnitude(writer, at, magnitude, negative);
    return tenon_output_bytes(&writer->out, at, normal.data, normal.size - 1);
}

TENON_OUT_OF_LINE static char *write_any_integer(struct tenon_writer *writer, char *at,
                                                 const struct tenon_type *type, const unsigned char *bytes)
{
    bool negative;
    uint64_t magnitude = tenon_magnitude_of(tenon_held(type, bytes), &negative);
    bool is_plain = tenon_has_only(type, TENON_HAS_BOUNDS) &&
                    !tenon_integer_side(type, negative ? 0 - magnitude : magnitude);

    return tenon_may_write(writer, at, tenon_held(type, bytes), is_plain)
               ? write_magnitude(writer, at, magnitude, negative)
               : NULL;
}

char *tenon_write_integer(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                          const unsigned char *bytes, uint32_t depth)
{
    (void)depth;
    if (!TENON_FOR_SPEED)
        return write_any_integer(writer, at, type, bytes);

    uint64_t bits = type->storage == TENON_STORE_SIGNED ? (uint64_t)tenon_load_signed(bytes, type->size)
                                                        : tenon_load_unsigned(bytes, type->size);

    if (TENON_LIKELY(bits <= TENON_MOST_IN_FEW_DIGITS && writer->out.end - at >= 8 &&
                     tenon_has_only(type, TENON_HAS_BOUNDS) && !tenon_integer_side(type, bits)))
        return at + tenon_write_few_digits((uint32_t)bits, at);
    return write_any_integer(writer, at, type, bytes);
}

char *tenon_write_double(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth)
{
    const struct tenon_number_rules *rules = type->number;
    double number;
    uint64_t bits;

    (void)depth;
    memcpy(&number, bytes, sizeof number);
    memcpy(&bits, bytes, sizeof bits);
    if ((bits >> 52 & 0x7ff) == 0x7ff ||
        !tenon_may_write(writer, at, tenon_held(type, bytes),
                         tenon_has_only(type, TENON_HAS_BOUNDS) && number > rules->lowest &&
                             number < rules->highest))
        return NULL;
    if (bits == UINT64_C(1) << 63)
        return tenon_write_word(writer, at, "-0", 2); /* ECMAScript's layout would lose the sign */
    at = tenon_make_room(&writer->out, at, TENON_NUMBER_TEXT_MAX);
    return at + tenon_double_to_text(number, at);
}

char *tenon_write_boolean(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                          const unsigned char *bytes, uint32_t depth)
{
    (void)depth;
    if (!tenon_may_write(writer, at, tenon_held(type, bytes), tenon_has_only(type, 0)))
        return NULL;
    return write_truth(writer, at, *bytes != 0);
}

TENON_OUT_OF_LINE static char *write_raw(struct tenon_writer *writer, char *at, struct tenon_value value,
                                         uint32_t depth)
{
    struct tenon_string text = tenon_text_of(value);
    struct tenon_json raw = {text.data, text.size};

    if (!tenon_is_json(raw, writer->max_depth - depth) || !tenon_may_write(writer, at, value, false))
        return NULL;
    return tenon_output_bytes(&writer->out, at, raw.data, raw.size);
}

char *tenon_write_scalar(struct tenon_writer *writer, char *at, const struct tenon_type *type,
                         const unsigned char *bytes, uint32_t depth)
{
    if (tenon_is_unset_constant(tenon_held(type, bytes)))
        return write_constant(writer, at, type);
    switch (type->storage) {
    case TENON_STORE_BOOL:
        return tenon_write_boolean(writer, at, type, bytes, depth);
    case TENON_STORE_SIGNED:
    case TENON_STORE_UNSIGNED:
        return tenon_write_integer(writer, at, type, bytes, depth);
    case TENON_STORE_DOUBLE:
        return tenon_write_double(writer, at, type, bytes, depth);
    case TENON_STORE_RAW:
        return write_raw(writer, at, tenon_held(type, bytes), depth);
    default:
        return type->json_types & TENON_JSON_NULL ? tenon_write_word(writer, at, "null", 4) : NULL;
    }
}

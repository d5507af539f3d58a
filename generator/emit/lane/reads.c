#include "emit/lane/reads.h"

#include <float.h>
#include <string.h>

#include "tenon/gen/number.h"

const char *lane_name(const struct lane_emitter *e, const struct type *type)
{
    const char *own = type->c_name + strlen(e->model->name);

    return arena_printf(e->arena, "%s_lane_%zu%s%s", e->model->name, type->index,
                        *own && *own != '_' ? "_" : "", own);
}

const char *descriptor_address(const struct lane_emitter *e, const struct type *type)
{
    return arena_printf(e->arena, "&%s_types[%zu]", e->model->name, type->index);
}

const char *count_literal(const struct lane_emitter *e, uint64_t count)
{
    return count < UINT32_MAX ? arena_printf(e->arena, "%" PRIu64 "%s", count, count > INT32_MAX ? "u" : "")
                              : "SIZE_MAX";
}

static const char *integer_literal(const struct lane_emitter *e, const struct type *type, uint64_t bits)
{
    bool negative = !type->number.is_unsigned && bits > INT64_MAX;
    uint64_t magnitude = negative ? 0 - bits : bits;

    if (magnitude >= INT64_MAX)
        return negative ? "-INT64_MAX" : "INT64_MAX";
    return arena_printf(e->arena, "%s%" PRIu64, negative ? "-" : "", magnitude);
}

static const char *double_literal(const struct lane_emitter *e, double value)
{
    char text[TENON_NUMBER_TEXT_MAX];

    if (value == DBL_MAX || value == -DBL_MAX)
        return value < 0 ? "-DBL_MAX" : "DBL_MAX";
    tenon_double_to_text(value, text);
    return arena_printf(e->arena, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

static const char *string_call(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const struct string_facet *string = &type->string;

    if (string->patterns.count || string->formats.count)
        return arena_printf(e->arena, "tenon_lane_matching(lane, at, %s, %s)", place,
                            descriptor_address(e, type));
    return arena_printf(e->arena, "tenon_lane_string(lane, at, %s, %s, %s, %s)", place,
                        count_literal(e, string->length.min), count_literal(e, string->length.max),
                        descriptor_address(e, type));
}

static const char *size_of_place(const struct lane_emitter *e, const char *place)
{
    return arena_printf(e->arena, "sizeof %s%s", *place == '&' ? "" : "*", place + (*place == '&'));
}

static const char *enum_call(const struct lane_emitter *e, const struct type *type, const char *place)
{
    if (type->values->children.count == 1)
        return arena_printf(e->arena, "TENON_LANE_CONSTANT(lane, at, %s, %s, %s)", place,
                            c_string(e->w, type->values->children.items[0].value->text),
                            descriptor_address(e, type));
    return arena_printf(e->arena, "tenon_lane_enum(lane, at, %s, %s,\n    &%s_table, %s)", place,
                        size_of_place(e, place), lane_name(e, type), descriptor_address(e, type));
}

static const char *number_call(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const struct tenon_number_rules *rules = descriptor_of(e->model, type)->number;

    if (type->kind == TYPE_NUMBER)
        return arena_printf(e->arena, "tenon_lane_double(lane, at, %s, %s, %s, %s)", place,
                            double_literal(e, rules->lowest), double_literal(e, rules->highest),
                            descriptor_address(e, type));
    return arena_printf(e->arena, "tenon_lane_integer(lane, at, %s, %s,\n    %s, %s, %s)", place,
                        size_of_place(e, place), integer_literal(e, type, rules->lowest_integer),
                        integer_literal(e, type, rules->highest_integer), descriptor_address(e, type));
}

static const char *out_of_line_call(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const char *kind = type->kind == TYPE_STRING    ? "string"
                       : type->kind == TYPE_INTEGER ? "integer"
                                                    : "double";

    if (type->kind == TYPE_ENUM)
        return arena_printf(e->arena, "tenon_lane_call_enum(lane, at, %s,\n    &%s_table, %s)", place,
                            lane_name(e, type), descriptor_address(e, type));
    return arena_printf(e->arena, "tenon_lane_call_%s(lane, at, %s, %s)", kind, place,
                        descriptor_address(e, type));
}

const char *read_call(const struct lane_emitter *e, const struct type *type, const char *place,
                      const char *depth)
{
    if (!e->steps[type->index].is_covered)
        return arena_printf(e->arena, "tenon_lane_value(lane, at, %s, %s, %s)", depth, place,
                            descriptor_address(e, type));
    if (e->makes_calls && type->kind >= TYPE_INTEGER && type->kind <= TYPE_ENUM &&
        (type->kind != TYPE_ENUM || e->steps[type->index].table.word_count))
        return out_of_line_call(e, type, place);
    switch (type->kind) {
    case TYPE_BOOLEAN:
        return arena_printf(e->arena, "tenon_lane_bool(lane, at, %s)", place);
    case TYPE_INTEGER:
    case TYPE_NUMBER:
        return number_call(e, type, place);
    case TYPE_STRING:
        return string_call(e, type, place);
    case TYPE_ENUM:
        return enum_call(e, type, place);
    default:
        return arena_printf(e->arena, "%s(lane, at, %s, %s)", lane_name(e, type), depth, place);
    }
}

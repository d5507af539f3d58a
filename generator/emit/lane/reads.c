#include "emit/lane/reads.h"

#include <float.h>
#include <string.h>

#include "emit/c/descriptors.h"
#include "names/names.h"
#include "tenon/gen/number.h"

#define LINE_WIDTH 110

const char *lane_name(const struct lane_emitter *e, const char *role, const struct type *type)
{
    return arena_printf(e->arena, "lane_%s_%s", role, e->steps[type->index].name);
}

const char *descriptor_address(const struct lane_emitter *e, const struct type *type)
{
    return descriptor_reference(e->model, descriptor_of(e->model, type));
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

const char *member_of(const struct lane_emitter *e, const char *c_struct, const char *pointer,
                      const char *c_type, const char *member)
{
    return e->is_shared ? arena_printf(e->arena, "TENON_LANE_MEMBER(%s, %s, %s, %s)", c_type, c_struct,
                                       pointer, member)
                        : arena_printf(e->arena, "%s->%s", pointer, member);
}

const char *out_member(const struct lane_emitter *e, const char *c_type, const char *member)
{
    return member_of(e, c_type_name(e->arena, e->type), "out", c_type, member);
}

const char *out_place(const struct lane_emitter *e, const struct type *type, const char *member)
{
    return arena_printf(e->arena, "&%s", out_member(e, c_type_name(e->arena, type), member));
}

static const char *size_of_place(const struct lane_emitter *e, const char *place)
{
    return arena_printf(e->arena, "sizeof %s%s", *place == '&' ? "" : "*", place + (*place == '&'));
}

/* Each step takes the cursor, the place, any further arguments, and the type. */
static void emit_step(const struct lane_emitter *e, const char *step, const char *place,
                      const char *arguments, const struct type *type)
{
    const char *head = arena_printf(e->arena, "tenon_lane_%s(in, %s,%s%s", step, place, arguments ? " " : "",
                                    arguments ? arguments : "");
    const char *descriptor = descriptor_address(e, type);
    bool fits = (size_t)4 * e->w->depth + strlen(head) + strlen(descriptor) < LINE_WIDTH - sizeof ", );";

    write_line(e->w, "%s%s%s%s);", head, arguments ? "," : "", fits ? " " : "\n    ", descriptor);
}

static bool must_match(const struct type *string)
{
    return string->constraints & (TENON_HAS(PATTERN) | TENON_HAS(FORMAT));
}

static void emit_string(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const struct count_range *length = &type->string.length;

    if (must_match(type))
        emit_step(e, "matching", place, NULL, type);
    else
        emit_step(
            e, "string", place,
            arena_printf(e->arena, "%s, %s", count_literal(e, length->min), count_literal(e, length->max)),
            type);
}

static void emit_enum(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const struct word_table *table = &e->steps[type->index].table;
    const char *size = size_of_place(e, place), *values = lane_name(e, "table", type);

    if (!table->words.count)
        emit_step(e, "constant", place,
                  arena_printf(e->arena, "%s, TENON_QUOTED(%s)", size,
                               c_string(e->w, type->values->children.items[0].value->text)),
                  type);
    else if (table->is_short)
        emit_step(e, "short_enum", place, arena_printf(e->arena, "%s, &%s", size, values), type);
    else
        emit_step(e, "enum", place, arena_printf(e->arena, "&%s", values), type);
}

static void emit_number(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const struct tenon_number_rules *rules = descriptor_of(e->model, type)->number;

    if (type->kind == TYPE_NUMBER)
        emit_step(e, "double", place,
                  arena_printf(e->arena, "%s, %s", double_literal(e, rules->lowest),
                               double_literal(e, rules->highest)),
                  type);
    else
        emit_step(e, "integer", place,
                  arena_printf(e->arena, "%s, %s, %s", size_of_place(e, place),
                               integer_literal(e, type, rules->lowest_integer),
                               integer_literal(e, type, rules->highest_integer)),
                  type);
}

static void emit_call(const struct lane_emitter *e, const struct type *type, const char *place)
{
    const char *kind = type->kind == TYPE_BOOLEAN   ? "bool"
                       : type->kind == TYPE_INTEGER ? "integer"
                       : type->kind == TYPE_NUMBER  ? "double"
                       : must_match(type)           ? "matching"
                                                    : "string";

    emit_step(e, "call", arena_printf(e->arena, "tenon_lane_any_%s, %s", kind, place), NULL, type);
}

void emit_read(const struct lane_emitter *e, const struct type *type, const char *place)
{
    if (!e->steps[type->index].is_covered)
        emit_step(e, "by_engine", place, NULL, type);
    else if (has_lane_function(e->steps, type) && type->delegate)
        write_line(e->w, "%s(in, (%s *)%s);", lane_name(e, "read", type),
                   c_type_name(e->arena, type->delegate), place);
    else if (has_lane_function(e->steps, type))
        write_line(e->w, "%s(in, %s);", lane_name(e, "read", type), place);
    else if (type->kind == TYPE_ENUM)
        emit_enum(e, type, place);
    else if (!e->is_inline)
        emit_call(e, type, place);
    else if (type->kind == TYPE_BOOLEAN)
        emit_step(e, "bool", place, NULL, type);
    else if (type->kind == TYPE_STRING)
        emit_string(e, type, place);
    else
        emit_number(e, type, place);
}

void open_steps(const struct lane_emitter *e, const char *role, const struct type *type)
{
    open_function(e->w, "TENON_INLINE void %s(struct tenon_cursor *in,\n    %s *out)",
                  lane_name(e, role, type), c_type_name(e->arena, type));
}

void close_function(const struct lane_emitter *e)
{
    close_block(e->w, "");
    write_blank_line(e->w);
}

#include "emit/c_bounds.h"

#include <math.h>
#include <string.h>

#include "emit/c_initialiser.h"
#include "model/names_spelling.h"
#include "tenon/number.h"

struct subject {
    struct writer *w;
    struct scope *macros;
    const char *tag;
    const struct member *member;
};

static void define_bound(const struct subject *subject, const char *noun, const char *value, const char *unit)
{
    struct arena *arena = subject->w->text.arena;
    struct tenon_string member = string_of(subject->member->c_name);
    const char *wanted = arena_printf(arena, "%s_%s_%s", subject->tag, spell_snake_case(arena, member), noun);
    const char *name = claim_name(subject->macros, (struct claim){.name = upper_case(arena, wanted)}, member);

    write_line(subject->w, value[0] == '-' ? "#define %s (%s)%s" : "#define %s %s%s", name, value, unit);
}

static void define_counts(const struct subject *subject, struct count_range range, const char *noun,
                          const char *unit)
{
    struct arena *arena = subject->w->text.arena;

    if (range.min)
        define_bound(subject, arena_printf(arena, "min_%s", noun), c_unsigned(arena, range.min), unit);
    if (range.max != UNBOUNDED)
        define_bound(subject, arena_printf(arena, "max_%s", noun), c_unsigned(arena, range.max), unit);
}

/* NULL if no C number can say it. */
static const char *number_literal(struct arena *arena, const struct type *type, const char *text)
{
    uint64_t magnitude;
    bool negative;

    if (type->kind == TYPE_INTEGER && tenon_number_to_integer(text, strlen(text), &magnitude, &negative))
        return negative ? c_signed(arena, (int64_t)(0 - magnitude)) : c_unsigned(arena, magnitude);

    double value = tenon_number_to_double(text, strlen(text));

    return isfinite(value) ? c_double(arena, value) : NULL;
}

static void define_limit(const struct subject *subject, const struct bound *bound, const char *noun)
{
    struct arena *arena = subject->w->text.arena;
    const char *value =
        bound->at.source ? number_literal(arena, member_value_type(subject->member), bound->text) : NULL;

    if (value)
        define_bound(subject, arena_printf(arena, "%s%s", bound->exclusive ? "exclusive_" : "", noun), value,
                     "");
}

void emit_bounds(struct writer *w, struct scope *macros, const char *tag, const member_list *members)
{
    for (size_t i = 0; i < members->count; i++) {
        struct subject subject = {w, macros, tag, &members->items[i]};
        const struct type *type = member_value_type(subject.member);

        if (type->kind == TYPE_STRING) {
            define_counts(&subject, type->string.length, "length", " /* code points */");
        } else if (type->kind == TYPE_ARRAY) {
            define_counts(&subject, type->array.count, "items", "");
        } else if (type->kind == TYPE_INTEGER || type->kind == TYPE_NUMBER) {
            define_limit(&subject, &type->number.minimum, "minimum");
            define_limit(&subject, &type->number.maximum, "maximum");
        }
    }
    write_blank_line(w);
}

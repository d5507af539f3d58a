/* A schema's numbers as macros: bounds, such as TICKET_TITLE_MAX_LENGTH, and the named values of integers. */
#include "emit/c/parts.h"

#include <math.h>

#include "emit/c/initialiser.h"

/* NULL if no C number can say it. */
static const char *number_literal(struct arena *arena, const struct type *type, const char *text)
{
    uint64_t magnitude;
    bool negative;

    if (type->kind != TYPE_NUMBER && tenon_number_to_integer(text, strlen(text), &magnitude, &negative))
        return negative ? c_signed(arena, (int64_t)(0 - magnitude)) : c_unsigned(arena, magnitude);

    double value = tenon_number_to_double(text, strlen(text));

    return isfinite(value) ? c_double(arena, value) : NULL;
}

void emit_macros(struct writer *w, struct table *defined, const struct type *type)
{
    struct arena *arena = w->text.arena;

    for (size_t i = 0; i < type->macros.count; i++) {
        const struct macro *macro = type->macros.items[i];
        const char *value = number_literal(arena, macro->type, macro->number);

        if (value && table_add(arena, defined, macro->c_name, strlen(macro->c_name)))
            write_line(w, value[0] == '-' ? "#define %s (%s)%s" : "#define %s %s%s", macro->c_name, value,
                       macro->type->kind == TYPE_STRING ? " /* code points */" : "");
    }
    write_blank_line(w);
}

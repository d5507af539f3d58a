#include "model/constraints.h"

static enum tenon_constraint constraint_of_assertion(enum tenon_assertion_kind kind)
{
    static const enum tenon_constraint constraints[] = {
        [TENON_ASSERT_ALL_OF] = TENON_CONSTRAINT_ALL_OF,
        [TENON_ASSERT_ANY_OF] = TENON_CONSTRAINT_ANY_OF,
        [TENON_ASSERT_ONE_OF] = TENON_CONSTRAINT_ONE_OF,
        [TENON_ASSERT_NOT] = TENON_CONSTRAINT_NOT,
        [TENON_ASSERT_IF] = TENON_CONSTRAINT_IF,
        [TENON_ASSERT_DEPENDENT] = TENON_CONSTRAINT_DEPENDENT_SCHEMAS,
        [TENON_ASSERT_CONTAINS] = TENON_CONSTRAINT_CONTAINS,
        [TENON_ASSERT_UNEVALUATED_PROPERTIES] = TENON_CONSTRAINT_UNEVALUATED_PROPERTIES,
        [TENON_ASSERT_UNEVALUATED_ITEMS] = TENON_CONSTRAINT_UNEVALUATED_ITEMS,
    };

    return constraints[kind];
}

const char *assertion_keyword(enum tenon_assertion_kind kind)
{
    return keyword_of(constraint_of_assertion(kind));
}

const char *take_keyword(tenon_constraint_set *set)
{
    for (enum tenon_constraint i = 0; *set; i++) {
        if (*set & TENON_SET_OF(i)) {
            *set &= ~TENON_SET_OF(i);
            return keyword_of(i);
        }
    }
    return NULL;
}

static tenon_constraint_set set_if(bool condition, tenon_constraint_set set)
{
    return condition ? set : 0;
}

static tenon_constraint_set of_range(struct count_range range, tenon_constraint_set min,
                                     tenon_constraint_set max)
{
    return set_if(range.min > 0, min) | set_if(range.max != UNBOUNDED, max);
}

static tenon_constraint_set of_number(const struct number_facet *number)
{
    tenon_constraint_set set = 0;

    if (number->minimum.text)
        set |= number->minimum.exclusive ? TENON_HAS(EXCLUSIVE_MINIMUM) : TENON_HAS(MINIMUM);
    if (number->maximum.text)
        set |= number->maximum.exclusive ? TENON_HAS(EXCLUSIVE_MAXIMUM) : TENON_HAS(MAXIMUM);
    for (size_t i = 0; i < number->predicates.count; i++)
        set |= TENON_SET_OF(number->predicates.items[i].constraint);
    return set;
}

static tenon_constraint_set of_string(const struct string_facet *string)
{
    return of_range(string->length, TENON_HAS(MIN_LENGTH), TENON_HAS(MAX_LENGTH)) |
           set_if(string->patterns.count, TENON_HAS(PATTERN)) |
           set_if(string->formats.count, TENON_HAS(FORMAT));
}

static tenon_constraint_set of_array(const struct array_facet *array)
{
    return of_range(array->count, TENON_HAS(MIN_ITEMS), TENON_HAS(MAX_ITEMS)) |
           set_if(array->unique, TENON_HAS(UNIQUE_ITEMS));
}

static tenon_constraint_set of_object(const struct object_facet *object)
{
    return of_range(object->count, TENON_HAS(MIN_PROPERTIES), TENON_HAS(MAX_PROPERTIES)) |
           set_if(object->names, TENON_HAS(PROPERTY_NAMES)) |
           set_if(object->classes.count && object->classes.items[0].pattern, TENON_HAS(PATTERN_PROPERTIES));
}

static tenon_constraint_set of_assertion(const struct assertion *assertion)
{
    return TENON_SET_OF(constraint_of_assertion(assertion->kind)) |
           set_if(assertion->kind == TENON_ASSERT_CONTAINS && assertion->count.min != 1,
                  TENON_HAS(MIN_CONTAINS)) |
           set_if(assertion->count.max != UNBOUNDED, TENON_HAS(MAX_CONTAINS));
}

void note_constraints(struct diagnostics *diagnostics, const type_list *types)
{
    for (size_t i = 0; i < types->count; i++) {
        struct type *type = types->items[i];

        type->constraints |= set_if(type->values, type->is_const ? TENON_HAS(CONST) : TENON_HAS(ENUM)) |
                             of_number(&type->number) | of_string(&type->string) | of_array(&type->array) |
                             of_object(&type->object);
        for (size_t j = 0; j < type->assertions.count; j++)
            type->constraints |= of_assertion(&type->assertions.items[j]);

        tenon_constraint_set unenforced = type->constraints & ~TENON_ENGINE_HANDLES;

        if (unenforced)
            report_error(diagnostics, type->origin->at, "unsupported-keyword",
                         "the parser cannot enforce '%s'; remove it, and check the value in a hook",
                         take_keyword(&unenforced));
    }
}

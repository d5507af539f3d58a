#include <string.h>

#include "tenon/gen/constraint.h"
#include "tenon/gen/number.h"

bool tenon_meets_multiple_of(const char *number, size_t size, const char *argument)
{
    return tenon_number_is_multiple(number, size, argument, strlen(argument));
}

tenon_predicate_test *const tenon_predicate_tests[TENON_PREDICATE_COUNT] = {tenon_meets_multiple_of};

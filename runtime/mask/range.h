/* The numbers of one sign that a type has, by magnitude, and whether any of them starts with some digits. */
#ifndef TENON_MASK_RANGE_H
#define TENON_MASK_RANGE_H

#include "facts.h"
#include "number/decimal.h"

#define MOST_DIGITS 40 /* from the first that is not zero */

/* The first digits of a number. None is a leading zero. */
struct digits {
    char text[MOST_DIGITS];
    uint32_t count;
};

struct limit {
    struct tenon_string text; /* without a sign; NULL for none */
    int64_t point;            /* as in struct tenon_decimal */
    bool is_exclusive;
};

struct range {
    bool is_empty;
    struct limit low, high;

    /* If the step is not 0: the multiples of it from first to last, all in units of 10^scale. */
    uint64_t step, first, last;
    int64_t scale;
};

/* Zero is in neither range. NULL without memory. */
const struct range *tenon_range_of(struct ground *ground, const struct tenon_type *type, bool is_negative);

/* Whether it has such a number. If it has steps, that must also pass the test, unless that is NULL. */
bool tenon_range_has_start(const struct range *range, const struct digits *digits, word_test *test,
                           void *context);

/* How many digits can be added, whichever they are. */
uint32_t tenon_range_free_digits(const struct range *range, const struct digits *digits);

#endif

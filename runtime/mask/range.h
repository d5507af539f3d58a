/* The numbers of one sign that a type has, by magnitude, and whether any of them starts with some digits. */
#ifndef TENON_MASK_RANGE_H
#define TENON_MASK_RANGE_H

#include "facts.h"
#include "number/decimal.h"

#define MOST_DIGITS 40 /* from the first that is not zero */
#define MOST_LEADING_ZEROS 24
#define LARGEST_EXPONENT 999

/* Where the decimal point can stand, counted as in struct tenon_decimal. */
struct points {
    int64_t least, most;
};

/* Those that need no exponent. */
#define POSITIONAL_POINTS ((struct points){1 - MOST_LEADING_ZEROS, MOST_DIGITS})
#define ALL_POINTS ((struct points){1 - LARGEST_EXPONENT, 1 + LARGEST_EXPONENT})

static inline bool has_point(struct points points, int64_t point)
{
    return point >= points.least && point <= points.most;
}

/* The first digits of a number. None is a leading zero. */
struct digits {
    char text[MOST_DIGITS];
    uint32_t count;
    struct points points;
};

struct limit {
    struct tenon_string text; /* without a sign; NULL for none */
    int64_t point;            /* as in struct tenon_decimal */
    bool is_exclusive;
};

struct range {
    bool is_empty;
    bool needs_exponent; /* for every number that it has */
    struct limit low, high;

    /* If the step is not 0: the multiples of it from first to last, all in units of 10^scale. */
    uint64_t step, first, last;
    int64_t scale;
};

/* Zero is in neither range. NULL without memory. */
const struct range *tenon_range_of(struct ground *ground, const struct tenon_type *type, bool is_negative);

/*
 * Whether it has a number that starts that way; there may be no digits yet. If it has steps, the number must
 * also pass the test, unless that is NULL.
 */
bool tenon_range_has_start(const struct range *range, const struct digits *digits, word_test *test,
                           void *context);

/* How many digits can be added, whichever they are, before the point or after it. It may say too few. */
uint32_t tenon_range_free_whole_digits(const struct range *range, const struct digits *digits);
uint32_t tenon_range_free_decimals(const struct range *range, const struct digits *digits, int64_t point);

#endif

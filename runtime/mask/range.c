/* Digits D stand for all of [D, D + 1), times the power of ten of each point that they can still have. */
#include "range.h"

#include <stdlib.h>

#define LARGEST_DOUBLE "1.7976931348623157e308"
#define MOST_STEP_DIGITS 18
#define LAST_EXACT_DOUBLE UINT64_C(999999999999999)

static struct tenon_decimal decimal_of(const char *text)
{
    struct tenon_decimal decimal;

    tenon_decimal_split(&decimal, text, strlen(text));
    return decimal;
}

/* Returns the bound's sign, as seen from the range's side of zero. */
static int take_bound(struct limit *limit, struct tenon_bound bound, bool is_negative)
{
    struct tenon_decimal decimal = decimal_of(bound.text);
    const char *magnitude = bound.text + (*bound.text == '-');
    int sign = !decimal.count ? 0 : decimal.negative == is_negative ? 1 : -1;

    if (sign > 0)
        *limit = (struct limit){{magnitude, strlen(magnitude)}, decimal.point, bound.exclusive};
    return sign;
}

static bool append_digit(uint64_t *number, unsigned digit)
{
    if (*number > (UINT64_MAX - digit) / 10)
        return false;
    *number = *number * 10 + digit;
    return true;
}

/* Rounds down. False if it has more than 64 bits. */
static bool units_in(const struct limit *limit, int64_t scale, uint64_t *units, bool *is_exact)
{
    struct tenon_decimal decimal = decimal_of(limit->text.data);
    int64_t whole = decimal.point - scale;

    *units = 0;
    *is_exact = (int64_t)decimal.count <= whole;
    for (int64_t i = 0; i < whole; i++)
        if (!append_digit(units, i < (int64_t)decimal.count ? tenon_next_digit(&decimal.digits) : 0))
            return false;
    return true;
}

static void find_step(struct range *range, const struct tenon_type *type)
{
    bool is_whole = !(type->json_types & TENON_JSON_FRACTION);

    range->step = is_whole;
    for (uint32_t i = 0; type->number && i < type->number->predicate_count; i++) {
        const struct tenon_predicate *predicate = &type->number->predicates[i];
        struct tenon_decimal divisor = decimal_of(predicate->argument);

        if (predicate->constraint == TENON_CONSTRAINT_MULTIPLE_OF && divisor.count <= MOST_STEP_DIGITS) {
            range->step = tenon_leading_digits(&divisor, divisor.count);
            range->scale = divisor.point - (int64_t)divisor.count;
        }
    }
    for (; is_whole && range->scale < 0; range->scale++)
        range->step /= range->step % 2 == 0 ? 2 : range->step % 5 == 0 ? 5 : 1;
}

static void count_in_units(struct range *range, const struct tenon_type *type)
{
    uint64_t units;
    bool is_exact;

    range->first = 1;
    /* A double that has lost digits may no longer be a multiple. */
    range->last = type->storage == TENON_STORE_DOUBLE && range->step > 1 ? LAST_EXACT_DOUBLE : UINT64_MAX;
    if (range->low.text.data) {
        range->is_empty |= !units_in(&range->low, range->scale, &units, &is_exact);
        range->first = units + (!is_exact || range->low.is_exclusive);
        range->is_empty |= !range->first;
    }
    if (range->high.text.data && units_in(&range->high, range->scale, &units, &is_exact) &&
        units <= range->last)
        range->last = units - (is_exact && range->high.is_exclusive);
}

static void measure(struct range *range, const struct tenon_type *type, bool is_negative)
{
    static const struct tenon_number_rules none;
    const struct tenon_number_rules *rules = type->number ? type->number : &none;
    struct tenon_bound near = is_negative ? rules->maximum : rules->minimum;
    struct tenon_bound far = is_negative ? rules->minimum : rules->maximum;

    if (near.text)
        take_bound(&range->low, near, is_negative);
    if (far.text)
        range->is_empty = take_bound(&range->high, far, is_negative) <= 0;
    else if (type->storage == TENON_STORE_DOUBLE)
        take_bound(&range->high, (struct tenon_bound){LARGEST_DOUBLE, false}, false);
    find_step(range, type);
    if (range->step)
        count_in_units(range, type);
    range->needs_exponent =
        !tenon_range_has_start(range, &(struct digits){.points = POSITIONAL_POINTS}, NULL, NULL);
}

const struct range *tenon_range_of(struct ground *ground, const struct tenon_type *type, bool is_negative)
{
    const struct memo_entry *known = tenon_look_up(&ground->memo, type, MEMO_RANGES);
    struct range *ranges = known ? known->block : calloc(2, sizeof *ranges);

    if (!known &&
        (!ranges || !tenon_memorize(&ground->memo, (struct memo_entry){type, MEMO_RANGES, 0, ranges}))) {
        ground->lacks_memory = true;
        return NULL;
    }
    if (!known) {
        measure(&ranges[false], type, false);
        measure(&ranges[true], type, true);
    }
    return &ranges[is_negative];
}

static size_t write_exponent(char *text, int64_t exponent)
{
    *text = 'e';
    return 1 + tenon_integer_to_text((uint64_t)(exponent < 0 ? -exponent : exponent), exponent < 0, text + 1);
}

/* Whether the digits, filled up with this one and given that point, lie on the right side of the limit. */
static bool respects(const struct limit *limit, int side, const struct digits *digits, char filler,
                     int64_t point)
{
    char text[MOST_DIGITS + 1 + TENON_NUMBER_TEXT_MAX];
    int order = limit->text.data ? (point > limit->point) - (point < limit->point) : side;

    if (!order) {
        memset(text, filler, MOST_DIGITS);
        memcpy(text, digits->text, digits->count);
        order =
            tenon_number_compare(text, MOST_DIGITS + write_exponent(text + MOST_DIGITS, point - MOST_DIGITS),
                                 limit->text.data, limit->text.size);
    }
    return order ? order == side : !limit->is_exclusive;
}

/* Those of the points that the limits leave. */
static struct points points_within(const struct range *range, struct points points)
{
    if (range->low.text.data && range->low.point > points.least)
        points.least = range->low.point;
    if (range->high.text.data && range->high.point < points.most)
        points.most = range->high.point;
    return points;
}

static bool has_real_start(const struct range *range, const struct digits *digits)
{
    struct points points = points_within(range, digits->points);

    for (int64_t point = points.least; point <= points.most; point++)
        if (respects(&range->high, -1, digits, '0', point) && respects(&range->low, 1, digits, '9', point))
            return true;
    return false;
}

static bool has_multiple(const struct range *range, uint64_t from, uint64_t more, word_test *test,
                         void *context)
{
    uint64_t to = more > range->last - from ? range->last : from + more;
    uint64_t at = from > range->first ? from : range->first;
    uint64_t gap = range->step == 1 ? 0 : (range->step - at % range->step) % range->step;

    for (; at <= to && gap <= to - at; gap = range->step) {
        char text[2 * TENON_NUMBER_TEXT_MAX];
        size_t size;

        if (!test)
            return true;
        size = tenon_integer_to_text(at += gap, false, text);
        if (test(context, (struct word){'0', {text, size + write_exponent(text + size, range->scale)}}))
            return true;
    }
    return false;
}

static bool value_of(const struct digits *digits, uint32_t count, uint64_t *value)
{
    *value = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!append_digit(value, (unsigned)(digits->text[i] - '0')))
            return false;
    return true;
}

static bool has_stepped_start(const struct range *range, const struct digits *digits, word_test *test,
                              void *context)
{
    uint32_t count = digits->count;
    uint64_t from, more = 0;

    while (digits->text[count - 1] == '0')
        count--;
    for (bool fits = value_of(digits, count, &from); fits && from <= range->last;
         fits = append_digit(&from, 0)) {
        if (has_point(digits->points, count + range->scale) && has_multiple(range, from, more, test, context))
            return true;
        if (++count > digits->count)
            append_digit(&more, 9);
    }
    return false;
}

bool tenon_range_has_start(const struct range *range, const struct digits *digits, word_test *test,
                           void *context)
{
    if (range->is_empty)
        return false;
    if (digits->count)
        return range->step ? has_stepped_start(range, digits, test, context) : has_real_start(range, digits);
    for (struct digits first = {"1", 1, digits->points}; *first.text <= '9'; ++*first.text)
        if (tenon_range_has_start(range, &first, test, context))
            return true;
    return false;
}

/* Whether it has every number with that start and point, as far as its steps allow one. */
static bool has_all(const struct range *range, const struct digits *digits, int64_t point)
{
    return !range->is_empty && range->step <= 1 && respects(&range->low, 1, digits, '0', point) &&
           respects(&range->high, -1, digits, '9', point);
}

/* The most digits of a number with that point, such that none is too fine a step, or too many steps. */
static int64_t most_digits(const struct range *range, int64_t point)
{
    if (!range->step)
        return MOST_DIGITS;
    return point - range->scale <= MOST_STEP_DIGITS ? point - range->scale : 0;
}

uint32_t tenon_range_free_whole_digits(const struct range *range, const struct digits *digits)
{
    int64_t point = points_within(range, digits->points).most;

    if (range->step && point > range->scale + MOST_STEP_DIGITS)
        point = range->scale + MOST_STEP_DIGITS;
    point -= !has_all(range, digits, point);
    return point >= digits->points.least
               ? least_of(tenon_range_free_decimals(range, digits, point), (uint32_t)point - digits->count)
               : 0;
}

uint32_t tenon_range_free_decimals(const struct range *range, const struct digits *digits, int64_t point)
{
    int64_t count = most_digits(range, point) - digits->count;

    return count > 0 && has_all(range, digits, point) ? (uint32_t)count : 0;
}

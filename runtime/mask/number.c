/*
 * An exponent could bring almost any digits within bounds: 9000 would go on as 900000e-5, which is 9. So the
 * digits before it must already be the start of an accepted number, written out or in scientific notation.
 */
#include "number.h"

#include "range.h"

#define MOST_EXPONENT_DIGITS 3
#define LONGEST_NUMBER (MOST_LEADING_ZEROS + MOST_DIGITS + MOST_EXPONENT_DIGITS + sizeof "-.e-")

#define MOST_EXPONENTS_TRIED 80
#define LONGEST_ENDING 24 /* stands for any more bytes too, and for an ending that was not found */
#define MOST_TEXTS_TRIED 4000
#define TEXTS_TRIED_BLINDLY 12 /* where an assertion may reject what the range has */

/* The start of a number, taken apart. */
struct numeral {
    const struct number_task *task;
    struct tenon_string text;
    bool is_negative, has_point;
    uint32_t zeros; /* that lead */
    struct digits digits;
    int64_t point;        /* without the exponent */
    size_t mantissa_size; /* 0 until the exponent starts */
    uint32_t most_bytes;  /* that can be added; it need not be heeded */
};

/* False if it has too many digits. */
static bool take_apart(struct numeral *n, const struct number_task *task, struct tenon_string text)
{
    *n = (struct numeral){.task = task, .text = text, .most_bytes = MOST_DIGITS};
    for (size_t i = 0; i < text.size && !n->mantissa_size; i++) {
        char byte = text.data[i];

        if (tenon_is_exponent(byte)) {
            n->mantissa_size = i;
        } else if (byte == '-') {
            n->is_negative = true;
        } else if (byte == '0' && !n->digits.count) {
            n->zeros++;
            n->point -= n->has_point;
        } else if (n->digits.count == MOST_DIGITS) {
            return false;
        } else if (byte == '.') {
            n->has_point = true;
        } else {
            n->digits.text[n->digits.count++] = byte;
            n->point += !n->has_point;
        }
    }
    return n->zeros <= MOST_LEADING_ZEROS;
}

/* Whether it is to be written in digits alone. */
static bool is_bare(const struct number_task *task)
{
    return task->cursor->ground->plain_spelling && !(task->type->json_types & TENON_JSON_FRACTION);
}

/* The points of the numbers that it can be the start of. */
static struct points points_of(const struct numeral *n, bool needs_exponent)
{
    struct points points = POSITIONAL_POINTS;
    bool is_scientific = !n->zeros && n->point <= 1;

    if (is_scientific && (needs_exponent || !n->task->cursor->ground->plain_spelling))
        return ALL_POINTS;
    if (is_bare(n->task) && (n->has_point || n->mantissa_size))
        return (struct points){1, 0};
    if (n->digits.count)
        points.least = n->point;
    if (n->has_point || n->zeros)
        points.most = n->point;
    else if (is_bare(n->task) && n->point + n->most_bytes < points.most)
        points.most = n->point + n->most_bytes;
    return points;
}

static bool is_accepted(const struct number_task *task, struct tenon_string text)
{
    return tenon_admits_word(task->cursor, task->type, &task->site, (struct word){'0', text});
}

/* Whether the exponent so far can become this one, and the number is then accepted. */
static bool works_with(const struct numeral *n, int64_t exponent, uint32_t *tries)
{
    const char *at = n->text.data + n->mantissa_size + 1, *end = n->text.data + n->text.size;
    char text[LONGEST_NUMBER + TENON_NUMBER_TEXT_MAX], *digits = text + n->mantissa_size + 2;
    size_t count = tenon_integer_to_text((uint64_t)(exponent < 0 ? -exponent : exponent), false, digits);
    size_t zeros = 0;

    if (at < end && exponent && (*at == '-') != (exponent < 0))
        return false;
    for (at += at < end && !tenon_is_digit(*at); at < end && *at == '0'; at++)
        zeros++;
    if (zeros + (exponent ? count : 0) > MOST_EXPONENT_DIGITS || (size_t)(end - at) > count ||
        memcmp(at, digits, (size_t)(end - at)) != 0)
        return false;
    memcpy(text, n->text.data, n->mantissa_size + 1);
    digits[-1] = exponent < 0 ? '-' : '+';
    ++*tries;
    return is_accepted(n->task, (struct tenon_string){text, n->mantissa_size + 2 + count});
}

/* The exponent that is spelt so far is tried first, since it mostly works. */
static int64_t exponent_so_far(const struct numeral *n)
{
    int64_t exponent = 0, sign = 1;

    for (size_t i = n->mantissa_size + 1; i < n->text.size && exponent <= LARGEST_EXPONENT; i++)
        if (tenon_is_digit(n->text.data[i]))
            exponent = exponent * 10 + (n->text.data[i] - '0');
        else if (n->text.data[i] == '-')
            sign = -1;
    return sign * exponent;
}

static bool has_exponent(const struct numeral *n, const struct range *range)
{
    int64_t low = range->low.text.data ? range->low.point - n->point : -LARGEST_EXPONENT;
    int64_t high = range->high.text.data ? range->high.point - n->point : LARGEST_EXPONENT;
    int64_t spelt = exponent_so_far(n);
    uint32_t tries = 0;

    if (!n->digits.count)
        return works_with(n, spelt, &tries);
    if (range->step && range->scale - n->point >= low)
        low = range->scale - n->point + 1;
    low = low < -LARGEST_EXPONENT ? -LARGEST_EXPONENT : low;
    high = high > LARGEST_EXPONENT ? LARGEST_EXPONENT : high;
    if (spelt >= low && spelt <= high && works_with(n, spelt, &tries))
        return true;
    /* Its digits can only go on away from zero. */
    for (int64_t e = low > 10 * spelt ? low : 10 * spelt;
         spelt >= 0 && e <= high && tries < MOST_EXPONENTS_TRIED; e++)
        if (works_with(n, e, &tries))
            return true;
    tries = 0;
    for (int64_t e = high < 10 * spelt ? high : 10 * spelt;
         spelt <= 0 && e >= low && tries < MOST_EXPONENTS_TRIED; e--)
        if (works_with(n, e, &tries))
            return true;
    return false;
}

static bool can_become_word(void *context, struct word word)
{
    const struct numeral *n = context;
    struct tenon_decimal decimal;
    struct points points;
    uint32_t tries = 0;

    if (word.kind != '0')
        return false;
    tenon_decimal_split(&decimal, word.text.data, word.text.size);
    points = points_of(n, decimal.count && !has_point(POSITIONAL_POINTS, decimal.point));
    if (points.least > points.most ||
        (decimal.count ? decimal.negative != n->is_negative : n->digits.count > 0))
        return false;
    for (uint32_t i = 0; i < n->digits.count; i++)
        if ((i < decimal.count ? tenon_next_digit(&decimal.digits) : 0) !=
            (unsigned)(n->digits.text[i] - '0'))
            return false;
    if (!n->mantissa_size)
        return (!decimal.count || has_point(points, decimal.point)) && is_accepted(n->task, word.text);
    return works_with(n, decimal.count ? decimal.point - n->point : exponent_so_far(n), &tries);
}

static bool is_fresh_magnitude(void *context, struct word word)
{
    const struct numeral *n = context;
    char text[1 + 2 * TENON_NUMBER_TEXT_MAX] = "-";

    memcpy(text + 1, word.text.data, word.text.size);
    word.text = (struct tenon_string){text + !n->is_negative, word.text.size + n->is_negative};
    return tenon_site_admits(n->task->cursor, &n->task->site, word);
}

static bool is_watched(const struct number_task *task)
{
    return task->site.trails || task->site.peers;
}

static bool has_mantissa(struct numeral *n, const struct range *range)
{
    return tenon_range_has_start(range, &n->digits, is_watched(n->task) ? is_fresh_magnitude : NULL, n) ||
           (!n->digits.count && is_accepted(n->task, (struct tenon_string){"0", 1}));
}

/* Also gives its digits their points. NULL if they can have none, or without memory. */
static const struct range *range_for(struct numeral *n)
{
    const struct range *range = tenon_range_of(n->task->cursor->ground, n->task->type, n->is_negative);

    if (!range)
        return NULL;
    n->digits.points = points_of(n, range->needs_exponent);
    return n->digits.points.least <= n->digits.points.most ? range : NULL;
}

static bool can_go_on(const struct number_task *task, struct tenon_string text, uint32_t most_bytes)
{
    const struct range *range;
    struct numeral n;

    if (!text.size && can_go_on(task, (struct tenon_string){"-", 1}, most_bytes))
        return true;
    if (!take_apart(&n, task, text))
        return false;
    n.most_bytes = most_bytes;
    if (tenon_is_listed(task->cursor, task->type, &task->site))
        return tenon_any_listed(task->cursor, task->type, &task->site, can_become_word, &n);
    if (!(range = range_for(&n)))
        return false;
    return n.mantissa_size ? has_exponent(&n, range) : has_mantissa(&n, range);
}

static uint32_t free_digits(const struct number_task *task, struct tenon_string text)
{
    const struct range *range;
    struct numeral n;

    if (tenon_is_listed(task->cursor, task->type, &task->site) || !take_apart(&n, task, text) ||
        n.mantissa_size || !(range = range_for(&n)))
        return 0;
    if (!n.digits.count) /* each of the digits to come may be the first that is not zero */
        return !range->is_empty && !range->step && !range->low.text.data && range->high.point > n.point
                   ? MOST_LEADING_ZEROS - n.zeros
                   : 0;
    if (n.has_point)
        return tenon_range_free_decimals(range, &n.digits, n.point);
    n.digits.points = (struct points){n.point, MOST_DIGITS}; /* one more digit ends scientific notation */
    return tenon_range_free_whole_digits(range, &n.digits);
}

/* What JSON allows next, in one spelling. */
static const char *number_bytes_after(const char *text, size_t size)
{
    char last = *(size ? text + size - 1 : "");
    bool has_exponent = memchr(text, 'e', size) || memchr(text, 'E', size);

    if (!size || tenon_is_exponent(last))
        return "0123456789-";
    if (has_exponent || !tenon_is_digit(last))
        return "0123456789";
    if (last == '0' && size == 1u + (*text == '-'))
        return ".e";
    return memchr(text, '.', size) ? "0123456789e" : "0123456789.e";
}

static bool ends_within(const struct number_task *task, char *text, size_t size, uint32_t more,
                        uint32_t *tries)
{
    if (!more)
        return size && tenon_is_digit(text[size - 1]) && is_accepted(task, (struct tenon_string){text, size});
    for (const char *next = number_bytes_after(text, size); *next && ++*tries < MOST_TEXTS_TRIED; next++) {
        text[size] = *next;
        if (can_go_on(task, (struct tenon_string){text, size + 1}, more - 1) &&
            ends_within(task, text, size + 1, more - 1, tries))
            return true;
    }
    return false;
}

/* Of a text that can go on. It looks no further than enough. */
static uint32_t shortest_ending(const struct number_task *task, struct tenon_string text, uint32_t enough)
{
    char trial[LONGEST_NUMBER + 1];
    uint32_t more = 0, tries = task->type->assertion_count ? MOST_TEXTS_TRIED - TEXTS_TRIED_BLINDLY : 0;

    memcpy(trial, text.data, text.size);
    while (more < enough && !ends_within(task, trial, text.size, more, &tries))
        more++;
    return more;
}

uint32_t tenon_bytes_to_end_number(const struct number_task *task, struct tenon_string text)
{
    return can_go_on(task, text, MOST_DIGITS) ? shortest_ending(task, text, LONGEST_ENDING) : NEVER;
}

bool tenon_number_can_end(const struct number_task *task, struct tenon_string text, uint32_t bytes)
{
    return can_go_on(task, text, MOST_DIGITS) &&
           (bytes >= LONGEST_ENDING || shortest_ending(task, text, bytes + 1) <= bytes);
}

uint32_t tenon_free_digits(const struct number_task *task, struct tenon_string text, uint32_t bytes)
{
    uint32_t count = bytes > LONGEST_ENDING ? free_digits(task, text) : 0, taken = 0;

    if (count)
        tenon_any_taken(task->cursor, &task->site, tenon_count_word, &taken);
    /* The last digits are kept back, to tell it from those. */
    for (; count && taken; taken /= 10)
        count--;
    return least_of(count, bytes - LONGEST_ENDING);
}

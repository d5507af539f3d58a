/* JSON numbers, exactly and without the locale. Every text here is a valid JSON number of any length. */
#ifndef TENON_NUMBER_H
#define TENON_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Enough for any double or 64-bit integer, and a NUL. */
#define TENON_NUMBER_TEXT_MAX 32

/* Enough for the normal form of a number of that size. */
#define TENON_NUMBER_NORMAL_MAX(size) ((size) + 24)

/* Negative, zero or positive as a is below, equal to or above b. */
int tenon_number_compare(const char *a, size_t a_size, const char *b, size_t b_size);

bool tenon_number_is_integer(const char *text, size_t size);

/* The most significant digits that a divisor may have. */
#define TENON_DIVISOR_MAX_DIGITS 64

/* The divisor is above zero. */
bool tenon_number_is_multiple(const char *text, size_t size, const char *divisor, size_t divisor_size);

/* False for a fraction, or a magnitude past 64 bits. Zero is never negative. */
bool tenon_number_to_integer(const char *text, size_t size, uint64_t *magnitude, bool *negative);

/* The nearest double, ties to even; infinite past the largest. */
double tenon_number_to_double(const char *text, size_t size);

/*
 * The nearest double to digits * 10^exponent, for a reader that has gathered the digits already. False, at or
 * very near a tie, if only tenon_number_to_double can decide. Neither depends on the floating-point unit.
 */
bool tenon_decimal_to_double(uint64_t digits, int64_t exponent, double *value);

/*
 * Writes a JSON number that is the same text for equal values, without a NUL, and returns its size. That is
 * never more than twice the size given: 100, 1.5, 1e+6.
 */
size_t tenon_number_normalize(const char *text, size_t size, char *normal);

/*
 * These two write a NUL after the text and return the size without it. A double, which must be finite, gets
 * the shortest text that reads back as it, laid out as ECMAScript does; both zeros are "0".
 */
size_t tenon_double_to_text(double value, char text[TENON_NUMBER_TEXT_MAX]);
size_t tenon_integer_to_text(uint64_t magnitude, bool negative, char text[TENON_NUMBER_TEXT_MAX]);

#ifdef __cplusplus
}
#endif

#endif

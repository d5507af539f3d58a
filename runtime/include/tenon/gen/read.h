/*
 * The inline readers that the engine and the fast lane share. They work on the padded copy of a payload, so
 * they may load a whole word anywhere in it and never mind its end.
 */
#ifndef TENON_READ_H
#define TENON_READ_H

#include <float.h>
#include <string.h>

#include "tenon/gen/memory.h"

#ifdef __GNUC__
#define TENON_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TENON_OUT_OF_LINE __attribute__((noinline))
#define TENON_COLD __attribute__((cold))
#define TENON_ASSUME(fact) ((fact) ? (void)0 : __builtin_unreachable())
#else
#define TENON_LIKELY(condition) (condition)
#define TENON_OUT_OF_LINE
#define TENON_COLD
#define TENON_ASSUME(fact) ((void)0)
#endif

/* A build for size, or for a debugger, leaves out what only saves time. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define TENON_FOR_SPEED 1
#else
#define TENON_FOR_SPEED 0
#endif

#if defined(__SANITIZE_ADDRESS__)
#define TENON_UNDER_ASAN 1
#elif defined(__has_feature)
#define TENON_UNDER_ASAN __has_feature(address_sanitizer)
#else
#define TENON_UNDER_ASAN 0
#endif

/* With a sanitizer's checks in every copy, forced inlining makes a parser eight times slower to compile. */
#if TENON_FOR_SPEED && !TENON_UNDER_ASAN
#define TENON_INLINE static inline __attribute__((always_inline))
#else
#define TENON_INLINE static inline
#endif

/* One division of two exact doubles rounds correctly, unless the compiler keeps more bits or fewer. */
#if (FLT_EVAL_METHOD == 0 || FLT_EVAL_METHOD == 1) && !defined(__FAST_MATH__)
#define TENON_DIVISION_IS_EXACT 1
#else
#define TENON_DIVISION_IS_EXACT 0
#endif

#define TENON_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

#ifdef __cplusplus
extern "C" {
#endif

/* Eight bytes, the first in the lowest bits. */
TENON_INLINE uint64_t tenon_word_at(const void *at)
{
    uint64_t word = 0;

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    memcpy(&word, at, sizeof word);
#else
    for (unsigned i = 0; i < sizeof word; i++)
        word |= (uint64_t)((const unsigned char *)at)[i] << 8 * i;
#endif
    return word;
}

/* The word is not zero. */
TENON_INLINE size_t tenon_lowest_bit(uint64_t word)
{
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__)
    /* GCC's builtin also extends the sign, a step more between each string and the next. */
    __asm__("rep bsf %0, %0" : "+r"(word) : : "cc");
    return (size_t)word;
#elif defined(__GNUC__)
    return (unsigned)__builtin_ctzll(word);
#else
    size_t bit = 0;

    while (!(word >> bit & 1))
        bit++;
    return bit;
#endif
}

/* As ?: does, but without a branch, for a condition that no processor can foresee. */
TENON_INLINE uint64_t tenon_choose(uint64_t condition, uint64_t if_set, uint64_t if_zero)
{
#if defined(__GNUC__) && defined(__x86_64__)
    /* Both compilers make a branch of any way to say this in C. */
    __asm__("test %1, %1; cmovz {%2, %0|%0, %2}" : "+r"(if_set) : "r"(condition), "r"(if_zero) : "cc");
    return if_set;
#else
    return condition ? if_set : if_zero;
#endif
}

TENON_INLINE bool tenon_is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

TENON_INLINE bool tenon_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

char *tenon_skip_any_space(char *at);

/* The same for padded text, with one space and a new line's indentation inline. */
TENON_INLINE char *tenon_skip_space(char *at)
{
    if ((unsigned char)*at > ' ')
        return at;
    if (*at == '\n') {
        for (at++; (uint32_t)tenon_word_at(at) == (uint32_t)TENON_EACH_BYTE(' ');)
            at += 4;
        if ((uint16_t)tenon_word_at(at) == (uint16_t)TENON_EACH_BYTE(' '))
            at += 2;
    } else if (*at == ' ') {
        at++;
    }
    return TENON_LIKELY((unsigned char)*at > ' ') ? at : tenon_skip_any_space(at);
}

/* A code point has one to four bytes, so the size alone shows that most strings have a length within bounds.
 */
TENON_INLINE bool tenon_needs_no_counting(size_t size, size_t min_length, size_t max_length)
{
    return size <= max_length && (size + 3) / 4 >= min_length;
}

/* How many bits of the bitmap are clear, from that bit of its first byte on. */
TENON_INLINE size_t tenon_run_size(const unsigned char *bitmap, size_t bit)
{
    uint64_t stops = tenon_word_at(bitmap) >> bit;
    size_t size = 64 - bit;

    if (TENON_LIKELY(stops))
        return tenon_lowest_bit(stops);
    while (!(stops = tenon_word_at(bitmap += 8)))
        size += 64;
    return size + tenon_lowest_bit(stops);
}

/* The same where runs are long. Prose ends in any of three words of the bitmap, which no branch foresees. */
TENON_INLINE size_t tenon_long_run_size(const unsigned char *bitmap, size_t bit)
{
    uint64_t first = tenon_word_at(bitmap) >> bit, second = tenon_word_at(bitmap + 8);
    uint64_t later = tenon_choose(second, second, tenon_word_at(bitmap + 16));
    uint64_t word = tenon_choose(first, first, later);

    if (!TENON_LIKELY(word))
        return tenon_run_size(bitmap, bit);
    return (size_t)tenon_choose(first, 0, tenon_choose(second, 64, 128) - bit) + tenon_lowest_bit(word);
}

/* An author who allows a string many characters expects prose in it. */
TENON_INLINE bool tenon_expects_prose(size_t max_length)
{
    return TENON_FOR_SPEED && max_length > 256 && max_length < SIZE_MAX;
}

/* The index of the next quote, backslash or control byte. */
TENON_INLINE size_t tenon_stop_index(const unsigned char *bitmap, size_t index)
{
    return index + tenon_run_size(bitmap + index / 8, index % 8);
}

TENON_INLINE char *tenon_next_stop(char *text, const unsigned char *bitmap, char *at)
{
    size_t index = (size_t)(at - text);

    return at + (tenon_stop_index(bitmap, index) - index);
}

/* Eight bytes in which each digit has become its value. */
TENON_INLINE uint64_t tenon_digits_at(const char *at)
{
    return tenon_word_at(at) ^ TENON_EACH_BYTE('0');
}

/* The top bit of each byte that was no digit. It is exact up to the first byte past ASCII. */
TENON_INLINE uint64_t tenon_non_digits(uint64_t digits)
{
    return ((digits + TENON_EACH_BYTE(0x76)) | digits) & TENON_EACH_BYTE(0x80);
}

/* The number that the first 1 to 8 digits spell. */
TENON_INLINE uint32_t tenon_digits_value(uint64_t digits, size_t count)
{
    digits <<= 64 - 8 * count;
    digits = (digits * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    digits = (digits * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    return (uint32_t)((digits * (UINT64_C(10000) << 32 | 1)) >> 32);
}

/* Whether JSON allows a number to start with these digits: there are some, and no zero leads others. */
TENON_INLINE bool tenon_starts_number(const char *at, size_t count)
{
    return count - 1 < (*at == '0' ? 1 : SIZE_MAX);
}

TENON_INLINE bool tenon_is_exponent(char byte)
{
    return (byte | 0x20) == 'e';
}

/* Reads an integer of up to 7 digits without sign, fraction or exponent. NULL for anything else. */
TENON_INLINE char *tenon_read_short_integer(char *at, uint32_t *value)
{
    uint64_t digits = tenon_digits_at(at), others = tenon_non_digits(digits);
    size_t count;

    if (!TENON_LIKELY(others))
        return NULL;
    count = tenon_lowest_bit(others) / 8;
    if (!TENON_LIKELY(tenon_starts_number(at, count) && at[count] != '.' && !tenon_is_exponent(at[count])))
        return NULL;
    *value = tenon_digits_value(digits, count);
    return at + count;
}

/* Reads a number of up to 7 characters with a point, and without sign or exponent. NULL for anything else. */
TENON_INLINE char *tenon_read_short_fraction(char *at, double *value)
{
    static const double scales[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5};
    uint64_t digits = tenon_digits_at(at), others = tenon_non_digits(digits);
    uint64_t later = others & (others - 1), whole = (others ^ (others - 1)) >> 8;
    size_t point, size;

    if (!TENON_LIKELY(TENON_DIVISION_IS_EXACT && later))
        return NULL;
    point = tenon_lowest_bit(others) / 8;
    size = tenon_lowest_bit(later) / 8;
    if (!TENON_LIKELY(at[point] == '.' && tenon_starts_number(at, point) && size > point + 1 &&
                      !tenon_is_exponent(at[size])))
        return NULL;
    *value =
        tenon_digits_value((digits & whole) | (digits >> 8 & ~whole), size - 1) / scales[size - point - 1];
    return at + size;
}

char *tenon_read_long_integer(char *at, int64_t *value);
char *tenon_read_long_magnitude(char *at, double *value);

/* Reads an integer of up to 18 digits without fraction or exponent. NULL for anything else. */
TENON_INLINE char *tenon_read_integer(char *at, int64_t *value)
{
    uint32_t small = 0;
    int64_t large;
    char *end = tenon_read_short_integer(at, &small);

    if (TENON_LIKELY(end))
        *value = small;
    else if ((end = tenon_read_long_integer(at, &large)))
        *value = large;
    return end;
}

/* Reads nearly any number of up to 19 digits, but one with a sign only if asked. NULL for anything else. */
TENON_INLINE char *tenon_read_double(char *at, double *value, bool takes_sign)
{
    static const double signs[] = {1, -1};
    size_t negative = takes_sign && *at == '-';
    double magnitude;
    char *end = tenon_read_short_fraction(at + negative, value);

    if (!TENON_LIKELY(end)) {
        if (!(end = tenon_read_long_magnitude(at + negative, &magnitude)))
            return NULL;
        *value = magnitude;
    }
    *value *= signs[negative];
    return end;
}

/* NULL, too, at a bound: a double that equals a bound's may come from a decimal on either side of it. */
TENON_INLINE char *tenon_read_double_between(char *at, double *value, double above, double below)
{
    double read = 0;
    char *end = tenon_read_double(at, &read, above < 0);

    if (!TENON_LIKELY(end && read > above && read < below))
        return NULL;
    *value = read;
    return end;
}

/* An integer, enum or tag of 1, 2, 4 or 8 bytes. A negative value is stored as its two's complement. */
TENON_INLINE void tenon_store_integer(void *place, size_t size, uint64_t value)
{
    uint8_t one = (uint8_t)value;
    uint16_t two = (uint16_t)value;
    uint32_t four = (uint32_t)value;

    if (size == sizeof value)
        memcpy(place, &value, sizeof value);
    else if (size == sizeof four)
        memcpy(place, &four, sizeof four);
    else if (size == sizeof two)
        memcpy(place, &two, sizeof two);
    else
        memcpy(place, &one, sizeof one);
}

/* Copies items that were pushed on the scratch below top, in the order of their coming. NULL without memory.
 */
TENON_INLINE void *tenon_gather(struct tenon_memory *memory, const unsigned char *top, size_t count,
                                size_t item_size)
{
    unsigned char *items = (unsigned char *)tenon_keep(memory, count * item_size);

    for (size_t i = 0; items && i < count; i++)
        memcpy(items + i * item_size, top -= tenon_aligned(item_size), item_size);
    return items;
}

#ifdef __cplusplus
}
#endif

#endif

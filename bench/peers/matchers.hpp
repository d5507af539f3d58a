// The patterns and formats of the orders workload, by hand. Each text is followed by a NUL.
#ifndef BENCH_PEERS_MATCHERS_HPP
#define BENCH_PEERS_MATCHERS_HPP

#include "common.hpp"

ALWAYS_INLINE bool within(char byte, char low, char high)
{
    return static_cast<unsigned char>(byte - low) <= high - low;
}

ALWAYS_INLINE bool is_digit(char byte)
{
    return within(byte, '0', '9');
}

// Above 99 unless both are digits.
ALWAYS_INLINE unsigned two_digits(const char *text)
{
    return (is_digit(text[0]) & is_digit(text[1])) ? unsigned(text[0] - '0') * 10 + unsigned(text[1] - '0')
                                                   : 100;
}

inline bool is_uuid(tenon_string text)
{
    unsigned char digits = 0;

    if (text.size != 36)
        return false;
    for (size_t i = 0; i < 36; i++)
        digits += is_digit(text.data[i]) | within(char(text.data[i] | 0x20), 'a', 'f');
    return digits == 32 && text.data[8] == '-' && text.data[13] == '-' && text.data[18] == '-' &&
           text.data[23] == '-';
}

inline bool starts_with_date(const char *text)
{
    static constexpr unsigned char days[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    unsigned century = two_digits(text), year = two_digits(text + 2);
    unsigned month = two_digits(text + 5), day = two_digits(text + 8);

    if (century > 99 || year > 99 || text[4] != '-' || text[7] != '-' || month - 1 >= 12 ||
        day - 1 >= days[month - 1])
        return false;
    return day != 29 || month != 2 || (year ? year : century) % 4 == 0;
}

inline bool is_date(tenon_string text)
{
    return text.size == 10 && starts_with_date(text.data);
}

// Minutes after midnight, or -1.
ALWAYS_INLINE int clock_minutes(const char *text)
{
    unsigned hour = two_digits(text), minute = two_digits(text + 3);

    return hour < 24 && text[2] == ':' && minute < 60 ? int(hour * 60 + minute) : -1;
}

inline bool is_date_time(tenon_string text)
{
    if (text.size < 20 || !starts_with_date(text.data) || (text.data[10] | 0x20) != 't' ||
        text.data[16] != ':')
        return false;

    const char *zone = text.data + 19, *end = text.data + text.size;
    int minutes = clock_minutes(text.data + 11), offset = 0;
    unsigned second = two_digits(text.data + 17);

    if (*zone == '.' && is_digit(zone[1])) {
        for (zone++; is_digit(*zone);)
            zone++;
    }
    if (end - zone == 6 && (*zone == '+' || *zone == '-'))
        offset = clock_minutes(zone + 1);
    else if (end - zone != 1 || (*zone | 0x20) != 'z')
        return false;
    if (minutes < 0 || offset < 0)
        return false;
    return second < 60 ||
           (second == 60 && (minutes + (*zone == '-' ? offset : 1440 - offset)) % 1440 == 1439);
}

inline bool is_ipv4(tenon_string text)
{
    const char *cursor = text.data;

    for (int part = 0; part < 4; part++) {
        if (!is_digit(*cursor))
            return false;

        int value = *cursor++ - '0';

        for (int more = 0; more < 2 && value != 0 && is_digit(*cursor); more++)
            value = value * 10 + *cursor++ - '0';
        if (value > 255 || *cursor++ != (part < 3 ? '.' : '\0'))
            return false;
    }
    return true;
}

// ^[A-Z]{3}-[0-9]{4,6}$
inline bool is_sku(tenon_string text)
{
    const char *bytes = text.data;

    return text.size >= 8 && text.size <= 10 && within(bytes[0], 'A', 'Z') && within(bytes[1], 'A', 'Z') &&
           within(bytes[2], 'A', 'Z') && bytes[3] == '-' && two_digits(bytes + 4) < 100 &&
           two_digits(bytes + 6) < 100 && two_digits(bytes + text.size - 2) < 100;
}

// ^[a-z0-9]+(-[a-z0-9]+)*$
inline bool is_slug(tenon_string text)
{
    bool valid = true, after_dash = true;

    for (char byte : view(text)) {
        valid &= is_digit(byte) | within(byte, 'a', 'z') | ((byte == '-') & !after_dash);
        after_dash = byte == '-';
    }
    return valid && !after_dash;
}

#endif

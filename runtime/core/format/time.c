/* Dates, times and durations, as in RFC 3339. */
#include "format/text.h"

enum {
    FORMAT_DATE_SIZE = 10,
    FORMAT_NOT_DIGITS = 100,
    FORMAT_DAY_MINUTES = 24 * 60
};

static unsigned format_two_digits(const char *text)
{
    unsigned tens = (unsigned)(text[0] - '0'), ones = (unsigned)(text[1] - '0');

    return tens <= 9 && ones <= 9 ? tens * 10 + ones : (unsigned)FORMAT_NOT_DIGITS;
}

static bool format_is_date(const char *text, size_t size)
{
    static const unsigned char month_days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    if (size != FORMAT_DATE_SIZE || text[4] != '-' || text[7] != '-')
        return false;

    unsigned century = format_two_digits(text), year = format_two_digits(text + 2);
    unsigned month = format_two_digits(text + 5), day = format_two_digits(text + 8);

    if (century > 99 || year > 99 || month - 1 >= 12)
        return false;
    return day - 1 < month_days[month - 1] || (month == 2 && day == 29 && (year ? year : century) % 4 == 0);
}

/* The minutes in "hh:mm", or -1. */
static int format_minutes(const char *text)
{
    unsigned hour = format_two_digits(text), minute = format_two_digits(text + 3);

    return hour < 24 && text[2] == ':' && minute < 60 ? (int)(hour * 60 + minute) : -1;
}

static bool format_is_time(const char *text, size_t size)
{
    if (size < sizeof "hh:mm:ssZ" - 1 || text[5] != ':')
        return false;

    const char *end = text + size, *zone = text[8] == '.' ? format_skip_digits(text + 9, end) : text + 8;
    int minutes = format_minutes(text), offset = -1;
    unsigned second = format_two_digits(text + 6);

    if (end - zone == 1 && (*zone | 0x20) == 'z')
        offset = 0;
    else if (end - zone == sizeof "+hh:mm" - 1 && (*zone == '+' || *zone == '-'))
        offset = format_minutes(zone + 1);
    if (minutes < 0 || offset < 0 || zone == text + 9)
        return false;
    /* A leap second ends a day in UTC. */
    return second < 60 ||
           (second == 60 && (minutes + 1 + (*zone == '-' ? offset : -offset)) % FORMAT_DAY_MINUTES == 0);
}

static bool format_is_date_time(const char *text, size_t size)
{
    return size > FORMAT_DATE_SIZE && (text[FORMAT_DATE_SIZE] | 0x20) == 't' &&
           format_is_date(text, FORMAT_DATE_SIZE) &&
           format_is_time(text + FORMAT_DATE_SIZE + 1, size - FORMAT_DATE_SIZE - 1);
}

/* One or more amounts, whose units follow each other in the list with none left out. */
static bool format_is_amounts(const char *at, const char *end, const char *units)
{
    bool first = true;

    do {
        const char *unit = format_skip_digits(at, end);

        if (unit == at || unit == end)
            return false;
        while (first && *units && *units != *unit)
            units++;
        if (!*units || *units++ != *unit)
            return false;
        first = false;
        at = unit + 1;
    } while (at < end);
    return true;
}

static bool format_is_duration(const char *text, size_t size)
{
    if (!size || *text != 'P')
        return false;

    const char *end = text + size, *time = format_find(++text, end, 'T');

    if (time == end)
        return format_is_amounts(text, end, end[-1] == 'W' ? "W" : "YMD");
    return (time == text || format_is_amounts(text, time, "YMD")) && format_is_amounts(time + 1, end, "HMS");
}

const struct tenon_format tenon_format_date_time =
    TENON_FORMAT("date-time", format_is_date_time, "2024-05-17T09:30:00Z",
                 "a real date, T, a time with seconds, and then Z or an offset like +02:00");
const struct tenon_format tenon_format_date =
    TENON_FORMAT("date", format_is_date, "2024-05-17", "a real year, month and day, and no time");
const struct tenon_format tenon_format_time =
    TENON_FORMAT("time", format_is_time, "09:30:00Z",
                 "hours to 23, minutes, seconds, and then Z or an offset like +02:00");
const struct tenon_format tenon_format_duration =
    TENON_FORMAT("duration", format_is_duration, "P1DT2H30M",
                 "whole amounts in order, no unit skipped between two, T before hours, and weeks alone");

/* What the checks of formats share. Locales change <ctype.h>, so it is not used. */
#ifndef TENON_FORMAT_TEXT_H
#define TENON_FORMAT_TEXT_H

#include <stdint.h>
#include <string.h>

#include "tenon/gen/format.h"

#define TENON_FORMAT_FIELDS(name, matches, example, needs) \
    name, matches, example, name ", such as " example ", with " needs
#define TENON_FORMAT(...)                      \
    {                                          \
        TENON_FORMAT_FIELDS(__VA_ARGS__), NULL \
    }

static inline bool format_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool format_is_letter(char character)
{
    return (unsigned)((character | 0x20) - 'a') < 26;
}

static inline bool format_is_alphanumeric(char character)
{
    return format_is_letter(character) || format_is_digit(character);
}

static inline bool format_is_hex(char character)
{
    return ((unsigned char)(character - '0') < 10) | ((unsigned char)((character | 0x20) - 'a') < 6);
}

static inline bool format_is_among(char character, const char *list)
{
    while (*list && *list != character)
        list++;
    return *list != '\0';
}

static inline const char *format_skip_digits(const char *at, const char *end)
{
    while (at < end && format_is_digit(*at))
        at++;
    return at;
}

/* The end, if the character is absent. */
static inline const char *format_find(const char *at, const char *end, char character)
{
    while (at < end && *at != character)
        at++;
    return at;
}

enum format_reading {
    FORMAT_ASCII,
    FORMAT_ASCII_OF_EDITION_1,
    FORMAT_WIDE /* characters past ASCII may stand as they are */
};

/* What the labels of a host name have shown so far. */
struct format_host {
    enum format_reading reading;
    bool has_right_to_left, mixes_directions; /* only the two together are a fault */
};

/* Whether what follows "xn--" in a label of at most 63 characters spells an internationalised name. */
bool tenon_is_punycode_name(const char *text, size_t size, struct format_host *host);

/* The size that a label with characters past ASCII has in Punycode; 0 if IDNA does not allow it. */
size_t tenon_wide_label_size(const char *at, const char *end, struct format_host *host);

#endif

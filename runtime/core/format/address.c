/* IP addresses, host names (RFC 1123 and 5890) and mailboxes (RFC 5321 and 6531). */
#include "format/text.h"
#include "tenon/gen/read.h"

enum {
    FORMAT_MAX_HOSTNAME = 253,
    FORMAT_MAX_LABEL = 63,
    FORMAT_MAX_LOCAL_PART = 64
};

/* Four bytes from that offset on, the first in the lowest bits, and zeros past the end. */
static uint32_t format_four_at(const char *text, size_t size, size_t offset)
{
    size_t from = offset < size - 4 ? offset : size - 4;
    const unsigned char *bytes = (const unsigned char *)text + from;
    uint32_t four = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;

    return four >> 8 * (offset - from);
}

/* No branch depends on how many digits a part has. */
static bool format_is_ipv4(const char *text, size_t size)
{
    static const uint8_t least[] = {0, 10, 100};
    size_t offset = 0;

    if (size < sizeof "0.0.0.0" - 1)
        return false;
    for (int part = 0; part < 4; part++) {
        if (offset >= size)
            return false;

        uint32_t four = format_four_at(text, size, offset), digits = four ^ 0x30303030u;
        size_t count = tenon_lowest_bit(tenon_non_digits(digits) | 0x80000000u) / 8;

        if (!count || (part < 3 && (char)(four >> 8 * count) != '.'))
            return false;
        digits <<= 32 - 8 * count;

        uint32_t value = (digits >> 8 & 0xff) * 100 + (digits >> 16 & 0xff) * 10 + (digits >> 24);

        if (value > 255 || value < least[count - 1])
            return false;
        offset += count + 1;
    }
    return offset == size + 1;
}

static bool format_is_ipv6(const char *text, size_t size)
{
    const char *end = text + size;
    bool has_gap = size >= 2 && text[0] == ':' && text[1] == ':';
    size_t groups = 0;

    for (text += has_gap ? 2 : 0; text < end; groups++) {
        const char *first = text;

        while (text < end && format_is_hex(*text))
            text++;
        if (text < end && *text == '.')
            return (has_gap ? groups < 6 : groups == 6) && format_is_ipv4(first, (size_t)(end - first));
        if (text == first || text - first > 4 || (text < end && (*text++ != ':' || text == end)))
            return false;
        if (text < end && *text == ':' && !has_gap) {
            has_gap = true;
            text++;
        }
    }
    return has_gap ? groups < 8 : groups == 8;
}

static bool format_is_label(const char *label, size_t size, struct format_host *host)
{
    if (!size || label[0] == '-' || label[size - 1] == '-' || size > FORMAT_MAX_LABEL)
        return false;
    /* RFC 5890 reserves dashes in the third and fourth places. */
    if (size >= 4 && label[2] == '-' && label[3] == '-')
        return label[0] == 'x' && label[1] == 'n' && tenon_is_punycode_name(label + 4, size - 4, host);
    host->mixes_directions |= format_is_digit(*label);
    return true;
}

/* The size of the dot that stands there, or 0. RFC 3490 adds three from East Asia. */
static size_t format_dot_size(const char *at, const char *end, enum format_reading reading)
{
    if (reading == FORMAT_WIDE && end - at >= 3 &&
        (!memcmp(at, "\xe3\x80\x82", 3) || !memcmp(at, "\xef\xbc\x8e", 3) || !memcmp(at, "\xef\xbd\xa1", 3)))
        return 3;
    return at < end && *at == '.';
}

/* Moves past a label, and returns its size in ASCII; 0 if it is malformed. */
static size_t format_take_label(const char **cursor, const char *end, struct format_host *host)
{
    const char *label = *cursor, *at = label;

    while (at < end && (format_is_alphanumeric(*at) || *at == '-'))
        at++;
    *cursor = at;
    while (host->reading == FORMAT_WIDE && *cursor < end && !format_dot_size(*cursor, end, FORMAT_WIDE))
        ++*cursor;
    if (*cursor != at)
        return tenon_wide_label_size(label, *cursor, host);
    return format_is_label(label, (size_t)(at - label), host) ? (size_t)(at - label) : 0;
}

static bool format_is_host(const char *at, const char *end, enum format_reading reading)
{
    struct format_host host = {reading, false, false};

    for (size_t size = 0, dot_size;; size++, at += dot_size) {
        size_t label_size = format_take_label(&at, end, &host);

        size += label_size;
        if (!label_size || label_size > FORMAT_MAX_LABEL || size > FORMAT_MAX_HOSTNAME)
            return false;
        dot_size = format_dot_size(at, end, reading);
        if (!dot_size)
            return at == end && !(host.has_right_to_left && host.mixes_directions);
    }
}

static bool format_is_wide(char byte, enum format_reading reading)
{
    return reading == FORMAT_WIDE && byte & 0x80;
}

/* These two return the end of a mailbox's local part, or NULL. */
static const char *format_skip_quoted(const char *at, const char *end, enum format_reading reading)
{
    for (at++; at < end && *at != '"'; at++) {
        bool escaped = *at == '\\';

        at += escaped;
        if (at == end ||
            ((*at < (escaped ? '!' : ' ') || *at > '~') && (escaped || !format_is_wide(*at, reading))))
            return NULL;
    }
    return at < end ? at + 1 : NULL;
}

static const char *format_skip_atoms(const char *at, const char *end, enum format_reading reading)
{
    for (;; at++) {
        const char *atom = at;

        while (at < end && (format_is_alphanumeric(*at) || format_is_among(*at, "_-+'!#$%&*/=?^`{|}~") ||
                            format_is_wide(*at, reading)))
            at++;
        if (at == atom)
            return NULL;
        if (at == end || *at != '.')
            return at;
    }
}

static bool format_is_address_literal(const char *text, size_t size)
{
    if (size > 5 && (text[0] | 0x20) == 'i' && (text[1] | 0x20) == 'p' && (text[2] | 0x20) == 'v' &&
        text[3] == '6' && text[4] == ':')
        return format_is_ipv6(text + 5, size - 5);
    return format_is_ipv4(text, size);
}

static bool format_is_mailbox(const char *text, const char *end, enum format_reading reading)
{
    const char *at = text < end && *text == '"' ? format_skip_quoted(text, end, reading)
                                                : format_skip_atoms(text, end, reading);

    if (!at || at - text > FORMAT_MAX_LOCAL_PART || end - at < 2 || *at++ != '@')
        return false;
    if (*at == '[' && end[-1] == ']')
        return format_is_address_literal(at + 1, (size_t)(end - at) - 2);
    return format_is_host(at, end, reading);
}

static bool format_is_hostname(const char *text, size_t size)
{
    return format_is_host(text, text + size, FORMAT_ASCII);
}

static bool format_was_hostname(const char *text, size_t size)
{
    return format_is_host(text, text + size, FORMAT_ASCII_OF_EDITION_1);
}

static bool format_is_idn_hostname(const char *text, size_t size)
{
    return format_is_host(text, text + size, FORMAT_WIDE);
}

static bool format_is_email(const char *text, size_t size)
{
    return format_is_mailbox(text, text + size, FORMAT_ASCII);
}

static bool format_was_email(const char *text, size_t size)
{
    return format_is_mailbox(text, text + size, FORMAT_ASCII_OF_EDITION_1);
}

static bool format_is_idn_email(const char *text, size_t size)
{
    return format_is_mailbox(text, text + size, FORMAT_WIDE);
}

const struct tenon_format tenon_format_ipv4 = TENON_FORMAT(
    "ipv4", format_is_ipv4, "192.0.2.1", "four numbers up to 255, no leading zeros and no prefix length");
const struct tenon_format tenon_format_ipv6 =
    TENON_FORMAT("ipv6", format_is_ipv6, "2001:db8::1",
                 "eight groups of hex digits or one ::, and no brackets, zone or prefix length");
const struct tenon_format tenon_format_hostname = {
    TENON_FORMAT_FIELDS("hostname", format_is_hostname, "www.example.com",
                        "only ASCII letters, digits and inner hyphens between dots, and no scheme or port"),
    format_was_hostname};
const struct tenon_format tenon_format_email = {
    TENON_FORMAT_FIELDS("email", format_is_email, "ada@example.com",
                        "only ASCII, one @ before a host name, and no spaces or display name"),
    format_was_email};
const struct tenon_format tenon_format_idn_hostname =
    TENON_FORMAT("idn-hostname", format_is_idn_hostname, "www.example.com",
                 "only small letters, digits and inner hyphens between dots, and no scheme or port");
const struct tenon_format tenon_format_idn_email =
    TENON_FORMAT("idn-email", format_is_idn_email, "ada@example.com",
                 "one @ before a host name, and no spaces or display name");

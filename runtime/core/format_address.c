/* IP addresses, host names (RFC 1123) and mailboxes (RFC 5321). */
#include "format_text.h"

enum {
    FORMAT_MAX_HOSTNAME = 253,
    FORMAT_MAX_LABEL = 63,
    FORMAT_MAX_LOCAL_PART = 64
};

static bool format_is_ipv4(const char *text, size_t size)
{
    const char *end = text + size;

    for (int part = 0; part < 4; part++) {
        if (part && (text == end || *text++ != '.'))
            return false;

        const char *first = text;
        int value = 0;

        for (; text < end && format_is_digit(*text) && value <= 255; text++)
            value = value * 10 + (*text - '0');
        if (text == first || value > 255 || (*first == '0' && text - first > 1))
            return false;
    }
    return text == end;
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

static bool format_is_label(const char *label, size_t size)
{
    if (!size || size > FORMAT_MAX_LABEL || label[0] == '-' || label[size - 1] == '-')
        return false;
    /* RFC 5890 reserves dashes in the third and fourth places. */
    if (size < 4 || label[2] != '-' || label[3] != '-')
        return true;
    return label[0] == 'x' && label[1] == 'n' && tenon_is_punycode_name(label + 4, size - 4);
}

static bool format_is_hostname(const char *text, size_t size)
{
    const char *end = text + size;

    for (; size <= FORMAT_MAX_HOSTNAME; text++) {
        const char *label = text;

        while (text < end && (format_is_alphanumeric(*text) || *text == '-'))
            text++;
        if (!format_is_label(label, (size_t)(text - label)))
            return false;
        if (text == end || *text != '.')
            return text == end;
    }
    return false;
}

/* These two return the end of a mailbox's local part, or NULL. */
static const char *format_skip_quoted(const char *at, const char *end)
{
    for (at++; at < end && *at != '"'; at++) {
        bool escaped = *at == '\\';

        at += escaped;
        if (at == end || *at < (escaped ? '!' : ' ') || *at > '~')
            return NULL;
    }
    return at < end ? at + 1 : NULL;
}

static const char *format_skip_atoms(const char *at, const char *end)
{
    for (;; at++) {
        const char *atom = at;

        while (at < end && (format_is_alphanumeric(*at) || format_is_among(*at, "_-+'!#$%&*/=?^`{|}~")))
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

static bool format_is_email(const char *text, size_t size)
{
    const char *end = text + size;
    const char *at = size && *text == '"' ? format_skip_quoted(text, end) : format_skip_atoms(text, end);

    if (!at || at - text > FORMAT_MAX_LOCAL_PART || end - at < 2 || *at++ != '@')
        return false;
    if (*at == '[' && end[-1] == ']')
        return format_is_address_literal(at + 1, (size_t)(end - at) - 2);
    return format_is_hostname(at, (size_t)(end - at));
}

const struct tenon_format tenon_format_ipv4 = TENON_FORMAT(
    "ipv4", format_is_ipv4, "192.0.2.1", "four numbers up to 255, no leading zeros and no prefix length");
const struct tenon_format tenon_format_ipv6 =
    TENON_FORMAT("ipv6", format_is_ipv6, "2001:db8::1",
                 "eight groups of hex digits or one ::, and no brackets, zone or prefix length");
const struct tenon_format tenon_format_hostname =
    TENON_FORMAT("hostname", format_is_hostname, "www.example.com",
                 "only ASCII letters, digits and inner hyphens between dots, and no scheme or port");
const struct tenon_format tenon_format_email =
    TENON_FORMAT("email", format_is_email, "ada@example.com",
                 "only ASCII, one @ before a host name, and no spaces or display name");

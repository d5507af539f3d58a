/* URIs (RFC 3986), IRIs (RFC 3987) and URI templates (RFC 6570). */
#include "format/text.h"
#include "tenon/gen/scan.h"

/* Each part of a URI allows all that the one before it does. */
enum uri_part {
    URI_NOWHERE,
    URI_HOST,
    URI_USER,
    URI_PATH,
    URI_FRAGMENT,
    URI_QUERY /* in an IRI, private-use characters too */
};

/* For each character from the space on, the first part that allows it. */
static const char uri_first_parts[] = "0100101111111113" /*  !"#$%&'()*+,-./ */
                                      "1111111111210104" /* 0123456789:;<=>? */
                                      "3111111111111111" /* @ABCDEFGHIJKLMNO */
                                      "1111111111100001" /* PQRSTUVWXYZ[\]^_ */
                                      "0111111111111111" /* `abcdefghijklmno */
                                      "1111111111100010" /* pqrstuvwxyz{|}~  */;

static bool uri_allows_ascii(char character, enum uri_part part)
{
    unsigned index = (unsigned)(character - ' ');

    return index < 0x60 && (unsigned)(uri_first_parts[index] - '1') < (unsigned)part;
}

static bool uri_allows_wide(uint32_t code_point, enum uri_part part)
{
    if (code_point >= 0xf0000 || (code_point >= 0xe000 && code_point < 0xf900))
        return part == URI_QUERY && (code_point & 0xffff) < 0xfffe;
    if (code_point > 0xffff)
        return (code_point & 0xffff) < 0xfffe && code_point >> 12 != 0xe0;
    return code_point >= 0xa0 && code_point < 0xfff0 && (code_point < 0xfdd0 || code_point >= 0xfdf0);
}

static bool uri_is_escape(const char *at, const char *end)
{
    return end - at >= 3 && *at == '%' && format_is_hex(at[1]) && format_is_hex(at[2]);
}

static const char *uri_skip(const char *at, const char *end, enum uri_part part, bool is_iri)
{
    for (;;) {
        while (at < end && uri_allows_ascii(*at, part))
            at++;

        const char *next = at;

        if (uri_is_escape(at, end))
            next += 3;
        else if (!is_iri || at == end || !uri_allows_wide(tenon_utf8_decode(&next), part))
            return at;
        at = next;
    }
}

static bool uri_is_ip_literal(const char *at, const char *end)
{
    if (at == end || (*at | 0x20) != 'v')
        return tenon_format_ipv6.matches(at, (size_t)(end - at));

    const char *version = ++at;

    while (at < end && format_is_hex(*at))
        at++;
    if (at == version || end - at < 2 || *at != '.')
        return false;
    while (at < end && uri_allows_ascii(*at, URI_USER))
        at++;
    return at == end;
}

/* NULL if it is malformed. */
static const char *uri_skip_authority(const char *at, const char *end, bool is_iri)
{
    const char *host_end = uri_skip(at, end, URI_HOST, is_iri);
    const char *user_end = uri_skip(host_end, end, URI_USER, is_iri);

    if (user_end < end && *user_end == '@') {
        at = user_end + 1;
        host_end = uri_skip(at, end, URI_HOST, is_iri);
    }
    if (at < end && *at == '[') {
        host_end = format_find(at, end, ']');
        if (host_end == end || !uri_is_ip_literal(at + 1, host_end++))
            return NULL;
    }
    at = host_end < end && *host_end == ':' ? format_skip_digits(host_end + 1, end) : host_end;
    return at == end || format_is_among(*at, "/?#") ? at : NULL;
}

/* NULL if there is none, and there must be one: a relative path's first segment holds no colon. */
static const char *uri_skip_scheme(const char *text, const char *end, bool may_be_relative)
{
    const char *at = text;

    while (at < end && (format_is_alphanumeric(*at) || format_is_among(*at, "+-.")))
        at++;
    if (at < end && *at == ':' && format_is_letter(*text))
        return at + 1;
    while (at < end && !format_is_among(*at, ":/?#"))
        at++;
    return may_be_relative && (at == end || *at != ':') ? text : NULL;
}

static bool uri_matches(const char *text, size_t size, bool may_be_relative, bool is_iri)
{
    const char *end = text + size, *at = uri_skip_scheme(text, end, may_be_relative);

    if (at && end - at >= 2 && at[0] == '/' && at[1] == '/')
        at = uri_skip_authority(at + 2, end, is_iri);
    if (!at)
        return false;
    at = uri_skip(at, end, URI_PATH, is_iri);
    if (at < end && *at == '?')
        at = uri_skip(at, end, URI_QUERY, is_iri);
    if (at < end && *at == '#')
        at = uri_skip(at + 1, end, URI_FRAGMENT, is_iri);
    return at == end;
}

static bool format_is_uri(const char *text, size_t size)
{
    return uri_matches(text, size, false, false);
}

static bool format_is_uri_reference(const char *text, size_t size)
{
    return uri_matches(text, size, true, false);
}

static bool format_is_iri(const char *text, size_t size)
{
    return uri_matches(text, size, false, true);
}

static bool format_is_iri_reference(const char *text, size_t size)
{
    return uri_matches(text, size, true, true);
}

/* A name of one or more dotted words, and its modifier. NULL if it is malformed. */
static const char *uri_skip_variable(const char *at, const char *end)
{
    for (;; at++) {
        const char *word = at;

        while (at < end && (format_is_alphanumeric(*at) || *at == '_' || uri_is_escape(at, end)))
            at++;
        if (at == word || at == end)
            return NULL;
        if (*at != '.')
            break;
    }
    if (*at != ':')
        return at + (*at == '*');

    const char *digits = at + 1;

    at = format_skip_digits(digits, end);
    return at > digits && at - digits <= 4 && *digits != '0' ? at : NULL;
}

static bool format_is_uri_template(const char *text, size_t size)
{
    const char *end = text + size, *at = text;

    while ((at = uri_skip(at, end, URI_QUERY, true)) < end) {
        if (format_is_among(*at++, "#[]"))
            continue;
        if (at[-1] != '{' || at == end)
            return false;
        at += format_is_among(*at, "+#./;?&=,!@|");
        do
            at = uri_skip_variable(at, end);
        while (at && at < end && *at++ == ',');
        if (!at || at[-1] != '}')
            return false;
    }
    return true;
}

const struct tenon_format tenon_format_uri =
    TENON_FORMAT("uri", format_is_uri, "https://example.com/a%20b",
                 "a scheme, and with spaces and all but ASCII percent-encoded");
const struct tenon_format tenon_format_uri_reference =
    TENON_FORMAT("uri-reference", format_is_uri_reference, "../a%20b?page=2",
                 "spaces, backslashes and all but ASCII percent-encoded");
const struct tenon_format tenon_format_iri = TENON_FORMAT("iri", format_is_iri, "https://example.com/a%20b",
                                                          "a scheme, and with spaces percent-encoded");
const struct tenon_format tenon_format_iri_reference = TENON_FORMAT(
    "iri-reference", format_is_iri_reference, "../a%20b?page=2", "spaces and backslashes percent-encoded");
const struct tenon_format tenon_format_uri_template =
    TENON_FORMAT("uri-template", format_is_uri_template, "/users/{id}{?page}",
                 "a variable's name in each pair of braces, and no spaces");

/* UUIDs (RFC 4122) and JSON Pointers (RFC 6901). */
#include "format/text.h"

/* Counts without branching, the first 32 apart so that compilers use vectors for them. */
static bool format_is_uuid(const char *text, size_t size)
{
    unsigned char hex_count = 0;

    if (size != 36 || text[8] != '-' || text[13] != '-' || text[18] != '-' || text[23] != '-')
        return false;
    for (size_t i = 0; i < 32; i++)
        hex_count = (unsigned char)(hex_count + format_is_hex(text[i]));
    for (size_t i = 32; i < 36; i++)
        hex_count = (unsigned char)(hex_count + format_is_hex(text[i]));
    return hex_count == 32;
}

static bool format_is_json_pointer(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (text[i] == '~' && (i + 1 == size || (text[i + 1] != '0' && text[i + 1] != '1')))
            return false;
    return !size || *text == '/';
}

static bool format_is_relative_json_pointer(const char *text, size_t size)
{
    size_t digits = (size_t)(format_skip_digits(text, text + size) - text);

    if (!digits || (*text == '0' && digits > 1))
        return false;
    return (size == digits + 1 && text[digits] == '#') ||
           format_is_json_pointer(text + digits, size - digits);
}

const struct tenon_format tenon_format_uuid = TENON_FORMAT(
    "uuid", format_is_uuid, "3f2b8c1e-9d4a-4b6f-8a21-5c7e0d9f1b34", "32 hex digits in those five groups");
const struct tenon_format tenon_format_json_pointer =
    TENON_FORMAT("json-pointer", format_is_json_pointer, "/items/0/name",
                 "a slash before each step, and ~ only in ~0 or ~1");
const struct tenon_format tenon_format_relative_json_pointer =
    TENON_FORMAT("relative-json-pointer", format_is_relative_json_pointer, "1/name",
                 "a count of levels first, then # or a JSON Pointer");

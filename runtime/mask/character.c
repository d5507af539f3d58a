#include "character.h"

#include <string.h>

#include "tenon/gen/scan.h"
#include "value/constraints.h"
#include "json/text.h"

#define FIRST_LEADING 0xd800
#define FIRST_TRAILING 0xdc00
#define LAST_TRAILING 0xdfff
#define ESCAPE_SIZE 6

static uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t greater(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool read_sequence(const char *at, const char *end, struct character *c)
{
    static const uint32_t firsts[] = {0, ' ', 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)*at, size = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    uint32_t bits = size == 1 ? lead : lead & 0x7fu >> size, open;

    if (lead == '"' || (lead >= 0x80 && lead < 0xc2) || lead > 0xf4)
        return false;
    for (c->size = 1; c->size < size && at + c->size < end; c->size++) {
        if ((at[c->size] & 0xc0) != 0x80)
            return false;
        bits = bits << 6 | ((unsigned char)at[c->size] & 0x3fu);
    }
    open = 6 * (size - c->size);
    c->low = greater(bits << open, firsts[size]);
    c->high = lesser(((bits + 1) << open) - 1, LAST_CODE_POINT);
    c->is_whole = !open;
    return c->low <= c->high && (c->low < FIRST_LEADING || c->high > LAST_TRAILING);
}

/* Takes what there is of \uXXXX, and sets the range to the units that it could be. */
static bool read_unit(const char *at, const char *end, struct character *c)
{
    static const char digits[] = "0123456789abcdef";
    size_t size = lesser((uint32_t)(end - at), ESCAPE_SIZE), open = 16;
    uint32_t bits = 0;

    if (memcmp(at, "\\u", size < 2 ? size : 2) != 0)
        return false;
    for (size_t i = 2; i < size; i++, open -= 4) {
        const char *digit = at[i] >= '0' ? strchr(digits, at[i] | 0x20) : NULL;

        if (!digit)
            return false;
        bits = bits << 4 | (uint32_t)(digit - digits);
    }
    c->low = bits << open;
    c->high = ((bits + 1) << open) - 1;
    c->size += (uint8_t)size;
    c->is_whole = !open;
    return true;
}

static uint32_t joined(uint32_t leading, uint32_t trailing)
{
    return 0x10000 + ((leading - FIRST_LEADING) << 10) + (trailing - FIRST_TRAILING);
}

static bool read_escape(const char *at, const char *end, struct character *c)
{
    uint32_t low, high;

    c->is_escape = true;
    if (end - at > 1 && at[1] != 'u') {
        c->low = c->high = (unsigned char)tenon_short_escape(at[1]);
        c->size = 2;
        return c->is_whole = c->low != 0;
    }
    if (!read_unit(at, end, c) || (c->low >= FIRST_TRAILING && c->high <= LAST_TRAILING))
        return false;
    c->may_be_pair = c->low < FIRST_LEADING && c->high > FIRST_LEADING;
    if (c->low < FIRST_LEADING || c->low > LAST_TRAILING)
        return true;
    low = c->low;
    high = c->high;
    if (!read_unit(at + c->size, end, c) || c->high < FIRST_TRAILING || c->low > LAST_TRAILING)
        return false;
    c->low = joined(low, greater(c->low, FIRST_TRAILING));
    c->high = joined(high, lesser(c->high, LAST_TRAILING));
    return true;
}

bool tenon_read_character(const char *at, const char *end, struct character *character)
{
    *character = (struct character){0};
    return (*at == '\\' ? read_escape : read_sequence)(at, end, character);
}

bool tenon_is_sayable(const struct character *character, uint32_t code_point, unsigned bans)
{
    char bytes[4];

    if (bans & BAN_NEEDLESS_ESCAPES && character->is_escape && is_plain(code_point))
        return false;
    if (!(bans & BAN_CONTROLS) || code_point > UINT8_MAX)
        return code_point && (code_point < FIRST_LEADING || code_point > LAST_TRAILING);
    return !tenon_has_control_character((struct tenon_string){bytes, tenon_utf8_encode(code_point, bytes)});
}

uint32_t tenon_first_sayable(const struct character *character, uint32_t low, uint32_t high, unsigned bans)
{
    for (uint32_t at = greater(low, character->low); at <= lesser(high, character->high); at++) {
        if (tenon_is_sayable(character, at, bans))
            return at;
        if (at >= FIRST_LEADING)
            at = LAST_TRAILING;
    }
    return character->may_be_pair && high > 0xffff ? greater(low, 0x10000) : 0;
}

static const struct {
    uint32_t low, high;
} ordinary[] = {
    {0x3001, 0xfefe}, {0xa1, 0x167f}, {0x1681, 0x1fff}, {0x2060, 0x2fff}, {0xff00, LAST_CODE_POINT}};

bool tenon_any_is_ordinary(uint32_t low, uint32_t high)
{
    for (size_t i = 0; i < sizeof ordinary / sizeof *ordinary; i++)
        if (low <= ordinary[i].high && high >= ordinary[i].low)
            return true;
    return false;
}

bool tenon_all_are_ordinary(uint32_t low, uint32_t high)
{
    for (size_t i = 0; i < sizeof ordinary / sizeof *ordinary; i++)
        if (low >= ordinary[i].low && high <= ordinary[i].high)
            return true;
    return false;
}

char tenon_escape_letter(uint32_t code_point)
{
    static const char letters[] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['\b'] = 'b',
                                   ['\f'] = 'f', ['\n'] = 'n',  ['\r'] = 'r', ['\t'] = 't'};

    return letters[code_point < sizeof letters ? code_point : 0];
}

uint32_t tenon_spelt_size(const struct character *character, uint32_t code_point)
{
    if (character ? !character->is_escape : code_point >= 0x7f || is_plain(code_point))
        return utf8_size(code_point);
    if (character && character->is_whole)
        return character->size;
    if ((!character || character->size == 1) && tenon_escape_letter(code_point))
        return 2;
    return code_point > 0xffff ? 2 * ESCAPE_SIZE : ESCAPE_SIZE;
}

uint32_t tenon_size_as_json(struct tenon_string text)
{
    uint32_t size = 0;

    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];

        if (!byte)
            return NEVER;
        size += byte >= 0x7f || is_plain(byte) ? 1 : tenon_spelt_size(NULL, byte);
    }
    return size;
}

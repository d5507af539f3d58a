/* One character of a JSON string, or the start of one. */
#ifndef TENON_MASK_CHARACTER_H
#define TENON_MASK_CHARACTER_H

#include "tenon/parser.h"

#define NEVER (UINT32_MAX / 4) /* a size or length that is too large for anything; three can be added */

#define LAST_CODE_POINT 0x10ffff
#define LONGEST_SEQUENCE 4   /* of UTF-8 */
#define LONGEST_CHARACTER 12 /* a pair of escapes */

struct character {
    uint32_t low, high; /* of the code points that it could be; see can_become */
    uint8_t size;       /* of its text so far */
    bool is_whole, is_escape;
    bool may_be_pair; /* it could also be any code point past U+FFFF */
};

/* Reads up to the end at most. False if no character starts that way; an unescaped quote is none. */
bool tenon_read_character(const char *at, const char *end, struct character *character);

/* What a text may not have, as a set. NUL and lone surrogates are always banned. */
enum {
    BAN_CONTROLS = 1,
    BAN_NEEDLESS_ESCAPES = 2, /* of plain characters */
    BAN_SETS = 4
};

/* Whether the character may be that code point, if it can become it. */
bool tenon_is_sayable(const struct character *character, uint32_t code_point, unsigned bans);

/* The first such code point from low to high, or 0. */
uint32_t tenon_first_sayable(const struct character *character, uint32_t low, uint32_t high, unsigned bans);

/*
 * Whether any or all of these code points are ordinary wide ones. Those leave out ASCII, and the controls,
 * spaces and line ends that "." and \s tell from the rest.
 */
bool tenon_any_is_ordinary(uint32_t low, uint32_t high);
bool tenon_all_are_ordinary(uint32_t low, uint32_t high);

/* The letter of its two-byte escape, or NUL. */
char tenon_escape_letter(uint32_t code_point);

/* The size of the shortest text for the code point that goes on from the character, which may be NULL. */
uint32_t tenon_spelt_size(const struct character *character, uint32_t code_point);

/* Likewise for a whole string, without its quotes. NEVER if it has a NUL. */
uint32_t tenon_size_as_json(struct tenon_string text);

static inline uint32_t utf8_size(uint32_t code_point)
{
    return 1u + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

static inline bool can_become(const struct character *character, uint32_t code_point)
{
    return (code_point >= character->low && code_point <= character->high) ||
           (character->may_be_pair && code_point > 0xffff);
}

static inline bool is_plain(unsigned byte)
{
    return byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
}

#endif

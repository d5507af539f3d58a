/* Internationalised labels: what IDNA allows in one (RFC 5891 to 5893), and their Punycode (RFC 3492). */
#include "format/text.h"
#include "tenon/gen/scan.h"

/* An entry of the table is the first code point of a range, over these bits. No bits: not allowed. */
enum {
    IDNA_DIRECTION = 7,
    IDNA_JOINS_NEXT = 1 << 3,
    IDNA_JOINS_PREVIOUS = 1 << 4,
    IDNA_TRANSPARENT = 1 << 5,
    IDNA_KIND = 7 << 6,
    IDNA_EVERY_SECOND = 1 << 9, /* capitals stand between the small letters */
    IDNA_TRAIT_BITS = 11
};

enum idna_direction {
    IDNA_LEFT_TO_RIGHT = 1,
    IDNA_RIGHT_TO_LEFT,
    IDNA_ARABIC_NUMBER,
    IDNA_EUROPEAN_NUMBER,
    IDNA_INHERITED
};

enum idna_kind {
    IDNA_MARK = 1 << 6,
    IDNA_VIRAMA = 2 << 6,
    IDNA_GREEK = 3 << 6,
    IDNA_HEBREW = 4 << 6,
    IDNA_JAPANESE = 5 << 6
};

enum {
    IDNA_MAX_LENGTH = 63,
    IDNA_BASE = 36,
    IDNA_MOST_THRESHOLD = 26,
    IDNA_LAST_CODE_POINT = 0x10ffff
};

static const uint32_t idna_table[] = {
#include "format/idna.inc"
};

/* Zeros stand before and after the name, so that every character has neighbours. */
struct idna_name {
    uint32_t characters[IDNA_MAX_LENGTH + 2];
    uint32_t length;
};

static uint32_t idna_traits(uint32_t character)
{
    size_t low = 0, high = sizeof idna_table / sizeof *idna_table;

    while (high - low > 1) {
        size_t middle = (low + high) / 2;

        *(idna_table[middle] >> IDNA_TRAIT_BITS <= character ? &low : &high) = middle;
    }
    if (idna_table[low] & IDNA_EVERY_SECOND && (character - (idna_table[low] >> IDNA_TRAIT_BITS)) % 2)
        return 0;
    return idna_table[low] % IDNA_EVERY_SECOND;
}

static bool idna_is(uint32_t character, enum idna_kind kind)
{
    return (idna_traits(character) & IDNA_KIND) == kind;
}

static bool idna_neighbour_joins(const uint32_t *at, int step, uint32_t joining)
{
    do
        at += step;
    while (idna_traits(*at) & IDNA_TRANSPARENT);
    return idna_traits(*at) & joining;
}

static bool idna_has_japanese(const struct idna_name *name)
{
    for (uint32_t i = 1; i <= name->length; i++)
        if (idna_is(name->characters[i], IDNA_JAPANESE))
            return true;
    return false;
}

static bool idna_fits(const struct idna_name *name, const uint32_t *at)
{
    switch (*at) {
    case 0xb7: /* middle dot */
        return at[-1] == 'l' && at[1] == 'l';
    case 0x375: /* keraia */
        return idna_is(at[1], IDNA_GREEK);
    case 0x5f3: /* geresh and gershayim */
    case 0x5f4:
        return idna_is(at[-1], IDNA_HEBREW);
    case 0x200c: /* zero width non-joiner and joiner */
        return idna_is(at[-1], IDNA_VIRAMA) || (idna_neighbour_joins(at, -1, IDNA_JOINS_NEXT) &&
                                                idna_neighbour_joins(at, 1, IDNA_JOINS_PREVIOUS));
    case 0x200d:
        return idna_is(at[-1], IDNA_VIRAMA);
    case 0x30fb: /* katakana middle dot */
        return idna_has_japanese(name);
    case '-':
        return at[-1] && at[1];
    default:
        return idna_traits(*at) && (at[-1] || !(idna_is(*at, IDNA_MARK) || idna_is(*at, IDNA_VIRAMA)));
    }
}

/* The rule on directions also keeps the two kinds of Arabic digits apart. */
static void idna_note_directions(const struct idna_name *name, struct format_host *host)
{
    const unsigned rightwards = 1u << IDNA_LEFT_TO_RIGHT, leftwards = 1u << IDNA_RIGHT_TO_LEFT;
    const unsigned arabic = 1u << IDNA_ARABIC_NUMBER, european = 1u << IDNA_EUROPEAN_NUMBER;
    unsigned first = 1u << (idna_traits(name->characters[1]) & IDNA_DIRECTION), last = 0, all = 0;

    for (uint32_t i = 1; i <= name->length; i++) {
        unsigned direction = idna_traits(name->characters[i]) & IDNA_DIRECTION;

        last = direction == IDNA_INHERITED ? last : 1u << direction;
        all |= last;
    }
    host->has_right_to_left |= (all & (leftwards | arabic)) != 0;
    if (first == leftwards)
        host->mixes_directions |=
            all & rightwards || (all & arabic && all & european) || !(last & (leftwards | arabic | european));
    else
        host->mixes_directions |=
            first != rightwards || all & (leftwards | arabic) || !(last & (rightwards | european));
}

/* Edition 1 knew only these letters, and had no rule on directions. */
static bool idna_fits_edition_1(const struct idna_name *name)
{
    static const uint16_t ends[] = {
        0x2d,   0x17e,  0x1a1,  0x1a5,  0x1b0,  0x1b0,  0x1ce,  0x1dc,  0x1f9,  0x233,  0x250,  0x2af,
        0x375,  0x375,  0x390,  0x3ce,  0x430,  0x45f,  0x48b,  0x4bf,  0x4cf,  0x586,  0x5d0,  0x5ea,
        0x5f3,  0x5f4,  0x621,  0x64a,  0x660,  0x669,  0x679,  0x6d3,  0x6f0,  0x6f9,  0x6fd,  0x6fe,
        0x901,  0x903,  0x905,  0x939,  0x93e,  0x94d,  0x966,  0x96f,  0xe01,  0xe4e,  0xf0b,  0xf0b,
        0x10d0, 0x10fa, 0x1e01, 0x1e95, 0x1ea1, 0x1eff, 0x200c, 0x200d, 0x3005, 0x3007, 0x3041, 0x3096,
        0x30a1, 0x30fe, 0x3400, 0x4db5, 0x4e00, 0x9fa5, 0xac00, 0xd7a3};
    bool has_arabic_digit = false, has_persian_digit = false;

    for (uint32_t i = 1; i <= name->length; i++) {
        uint32_t character = name->characters[i];
        size_t range = 0;

        while (range < sizeof ends / sizeof *ends && (character < ends[range] || character > ends[range + 1]))
            range += 2;
        if (range == sizeof ends / sizeof *ends)
            return false;
        has_arabic_digit |= character >> 4 == 0x66;
        has_persian_digit |= character - 0x6f0 < 10;
    }
    return !has_arabic_digit || !has_persian_digit;
}

static bool idna_allows(const struct idna_name *name, struct format_host *host)
{
    if (name->characters[3] == '-' && name->characters[4] == '-')
        return false;
    for (uint32_t i = 1; i <= name->length; i++)
        if (!idna_fits(name, name->characters + i))
            return false;
    if (host->reading == FORMAT_ASCII_OF_EDITION_1)
        return idna_fits_edition_1(name);
    idna_note_directions(name, host);
    return true;
}

static uint32_t idna_adapt_bias(uint32_t delta, uint32_t length, bool is_first)
{
    uint32_t bias = 0;

    delta /= is_first ? 700 : 2;
    for (delta += delta / length; delta > (IDNA_BASE - 1) * IDNA_MOST_THRESHOLD / 2; bias += IDNA_BASE)
        delta /= IDNA_BASE - 1;
    return bias + IDNA_BASE * delta / (delta + 38);
}

static uint32_t idna_threshold(uint32_t place, uint32_t bias)
{
    return place <= bias                        ? 1
           : place - bias < IDNA_MOST_THRESHOLD ? place - bias
                                                : (uint32_t)IDNA_MOST_THRESHOLD;
}

/* NULL if the number is cut short, or too large for any character. */
static const char *idna_read_delta(const char *at, const char *end, uint32_t bias, uint32_t *delta)
{
    *delta = 0;
    for (uint32_t place = IDNA_BASE, weight = 1; at < end && weight < 1u << 26; place += IDNA_BASE) {
        uint32_t digit = (uint32_t)(format_is_digit(*at) ? *at - '0' + 26 : (*at | 0x20) - 'a');
        uint32_t threshold = idna_threshold(place, bias);

        *delta += digit * weight;
        at++;
        if (digit < threshold)
            return at;
        weight *= IDNA_BASE - threshold;
    }
    return NULL;
}

static bool idna_decode(const char *text, const char *end, struct idna_name *name)
{
    const char *at = end;
    uint32_t *characters = name->characters + 1;
    uint32_t character = 0x80, place = 0, bias = 72, delta;

    while (at > text && at[-1] != '-')
        at--;
    if (at == text + 1)
        return false;
    for (; text + 1 < at; text++)
        characters[name->length++] = (uint32_t)(*text | 0x20);
    for (; at < end; place++) {
        at = idna_read_delta(at, end, bias, &delta);
        bias = idna_adapt_bias(delta, ++name->length, place == 0);
        character += (place + delta) / name->length;
        place = (place + delta) % name->length;
        if (!at || character > IDNA_LAST_CODE_POINT)
            return false;
        memmove(characters + place + 1, characters + place, (name->length - 1 - place) * sizeof *characters);
        characters[place] = character;
    }
    return true;
}

static size_t idna_delta_size(uint32_t delta, uint32_t bias)
{
    size_t size = 1;

    for (uint32_t place = IDNA_BASE, threshold; delta >= (threshold = idna_threshold(place, bias));
         place += IDNA_BASE) {
        delta = (delta - threshold) / (IDNA_BASE - threshold);
        size++;
    }
    return size;
}

static uint32_t idna_least_from(const struct idna_name *name, uint32_t from)
{
    uint32_t least = UINT32_MAX;

    for (uint32_t i = 1; i <= name->length; i++)
        if (name->characters[i] >= from && name->characters[i] < least)
            least = name->characters[i];
    return least;
}

/* Of the label that stands for the name in ASCII. */
static size_t idna_encoded_size(const struct idna_name *name)
{
    uint32_t ascii = 0, delta = 0, bias = 72;

    for (uint32_t i = 1; i <= name->length; i++)
        ascii += name->characters[i] < 0x80;

    size_t size = sizeof "xn--" - 1 + ascii + (ascii > 0);

    for (uint32_t done = ascii, from = 0x80, least; done < name->length; from = least + 1, delta++) {
        least = idna_least_from(name, from);
        delta += (least - from) * (done + 1);
        for (uint32_t i = 1; i <= name->length; i++) {
            delta += name->characters[i] < least;
            if (name->characters[i] == least) {
                size += idna_delta_size(delta, bias);
                bias = idna_adapt_bias(delta, done + 1, done == ascii);
                delta = 0;
                done++;
            }
        }
    }
    return size;
}

bool tenon_is_punycode_name(const char *text, size_t size, struct format_host *host)
{
    struct idna_name name = {{0}, 0};

    return idna_decode(text, text + size, &name) && idna_allows(&name, host);
}

size_t tenon_wide_label_size(const char *at, const char *end, struct format_host *host)
{
    struct idna_name name = {{0}, 0};

    while (at < end && name.length < IDNA_MAX_LENGTH)
        name.characters[++name.length] = tenon_utf8_decode(&at);
    return at == end && idna_allows(&name, host) ? idna_encoded_size(&name) : 0;
}

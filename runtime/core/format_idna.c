/*
 * Labels that start with "xn--": Punycode (RFC 3492) for a name that IDNA allows (RFC 5891 and 5892). The
 * whole IDNA table is larger than all the formats together, so this knows the main scripts, and rejects the
 * rest.
 */
#include "format_text.h"

enum idna_kind {
    IDNA_UNKNOWN,
    IDNA_OTHER,
    IDNA_SMALL, /* every second code point: capitals stand between them */
    IDNA_MARK,
    IDNA_GREEK,
    IDNA_HEBREW,
    IDNA_ARABIC,         /* joins the letter before it */
    IDNA_ARABIC_JOINING, /* and the one after it */
    IDNA_ARABIC_DIGIT,
    IDNA_PERSIAN_DIGIT,
    IDNA_JAPANESE
};

enum {
    IDNA_MAX_LENGTH = 63,
    IDNA_BASE = 36,
    IDNA_MOST_THRESHOLD = 26,
    IDNA_VIRAMA = 0x94d
};

static const struct {
    uint16_t first, last;
    uint8_t kind;
} idna_ranges[] = {{'-', '-', IDNA_OTHER},
                   {'0', '9', IDNA_OTHER},
                   {'a', 'z', IDNA_OTHER},
                   {0xdf, 0xf6, IDNA_OTHER},
                   {0xf8, 0xff, IDNA_OTHER},
                   {0x101, 0x131, IDNA_SMALL},
                   {0x135, 0x137, IDNA_SMALL},
                   {0x138, 0x13e, IDNA_SMALL},
                   {0x142, 0x148, IDNA_SMALL},
                   {0x14b, 0x177, IDNA_SMALL},
                   {0x17a, 0x17e, IDNA_SMALL},
                   {0x1a1, 0x1a5, IDNA_SMALL},
                   {0x1b0, 0x1b0, IDNA_OTHER},
                   {0x1ce, 0x1dc, IDNA_SMALL},
                   {0x1f9, 0x233, IDNA_SMALL},
                   {0x250, 0x2af, IDNA_OTHER},
                   {0x390, 0x390, IDNA_GREEK},
                   {0x3ac, 0x3ce, IDNA_GREEK},
                   {0x430, 0x45f, IDNA_OTHER},
                   {0x48b, 0x4bf, IDNA_SMALL},
                   {0x4cf, 0x52f, IDNA_SMALL},
                   {0x561, 0x586, IDNA_OTHER},
                   {0x5d0, 0x5ea, IDNA_HEBREW},
                   {0x621, 0x621, IDNA_OTHER},
                   {0x622, 0x625, IDNA_ARABIC},
                   {0x626, 0x626, IDNA_ARABIC_JOINING},
                   {0x627, 0x627, IDNA_ARABIC},
                   {0x628, 0x628, IDNA_ARABIC_JOINING},
                   {0x629, 0x629, IDNA_ARABIC},
                   {0x62a, 0x62e, IDNA_ARABIC_JOINING},
                   {0x62f, 0x632, IDNA_ARABIC},
                   {0x633, 0x63f, IDNA_ARABIC_JOINING},
                   {0x641, 0x647, IDNA_ARABIC_JOINING},
                   {0x648, 0x648, IDNA_ARABIC},
                   {0x649, 0x64a, IDNA_ARABIC_JOINING},
                   {0x660, 0x669, IDNA_ARABIC_DIGIT},
                   {0x679, 0x687, IDNA_ARABIC_JOINING},
                   {0x688, 0x699, IDNA_ARABIC},
                   {0x69a, 0x6bf, IDNA_ARABIC_JOINING},
                   {0x6c0, 0x6cb, IDNA_ARABIC},
                   {0x6cc, 0x6cc, IDNA_ARABIC_JOINING},
                   {0x6cd, 0x6d3, IDNA_ARABIC},
                   {0x6f0, 0x6f9, IDNA_PERSIAN_DIGIT},
                   {0x6fd, 0x6fe, IDNA_OTHER},
                   {0x901, 0x903, IDNA_MARK},
                   {0x905, 0x939, IDNA_OTHER},
                   {0x93e, 0x94d, IDNA_MARK},
                   {0x966, 0x96f, IDNA_OTHER},
                   {0xe01, 0xe30, IDNA_OTHER},
                   {0xe31, 0xe31, IDNA_MARK},
                   {0xe32, 0xe32, IDNA_OTHER},
                   {0xe34, 0xe3a, IDNA_MARK},
                   {0xe40, 0xe46, IDNA_OTHER},
                   {0xe47, 0xe4e, IDNA_MARK},
                   {0xf0b, 0xf0b, IDNA_OTHER},
                   {0x10d0, 0x10fa, IDNA_OTHER},
                   {0x1e01, 0x1e95, IDNA_SMALL},
                   {0x1ea1, 0x1eff, IDNA_SMALL},
                   {0x3005, 0x3007, IDNA_OTHER},
                   {0x3041, 0x3096, IDNA_JAPANESE},
                   {0x30a1, 0x30fa, IDNA_JAPANESE},
                   {0x30fc, 0x30fe, IDNA_OTHER},
                   {0x3400, 0x4db5, IDNA_OTHER},
                   {0x4e00, 0x9fa5, IDNA_JAPANESE},
                   {0xac00, 0xd7a3, IDNA_OTHER}};

/* Zeros stand before and after the name, so that every character has neighbours. */
struct idna_name {
    uint16_t characters[IDNA_MAX_LENGTH + 2];
    uint32_t length;
};

static enum idna_kind idna_kind_of(uint32_t character)
{
    for (size_t i = 0; i < sizeof idna_ranges / sizeof *idna_ranges; i++)
        if (character >= idna_ranges[i].first && character <= idna_ranges[i].last &&
            (idna_ranges[i].kind != IDNA_SMALL || (character - idna_ranges[i].first) % 2 == 0))
            return (enum idna_kind)idna_ranges[i].kind;
    return IDNA_UNKNOWN;
}

static bool idna_fits(const uint16_t *at, unsigned kinds_in_name)
{
    enum idna_kind before = idna_kind_of(at[-1]), kind = idna_kind_of(*at), after = idna_kind_of(at[1]);

    switch (*at) {
    case 0xb7: /* middle dot */
        return at[-1] == 'l' && at[1] == 'l';
    case 0x375: /* keraia */
        return after == IDNA_GREEK;
    case 0x5f3: /* geresh and gershayim */
    case 0x5f4:
        return before == IDNA_HEBREW;
    case 0x200c: /* zero width non-joiner and joiner */
        return at[-1] == IDNA_VIRAMA ||
               (before == IDNA_ARABIC_JOINING && (after == IDNA_ARABIC || after == IDNA_ARABIC_JOINING));
    case 0x200d:
        return at[-1] == IDNA_VIRAMA;
    case 0x30fb: /* katakana middle dot */
        return kinds_in_name >> IDNA_JAPANESE & 1;
    case '-':
        return at[-1] && at[1];
    default:
        return kind == IDNA_MARK           ? at[-1] != 0
               : kind == IDNA_ARABIC_DIGIT ? !(kinds_in_name >> IDNA_PERSIAN_DIGIT & 1)
                                           : kind != IDNA_UNKNOWN;
    }
}

static uint32_t idna_adapt_bias(uint32_t delta, uint32_t length, bool is_first)
{
    uint32_t bias = 0;

    delta /= is_first ? 700 : 2;
    for (delta += delta / length; delta > (IDNA_BASE - 1) * IDNA_MOST_THRESHOLD / 2; bias += IDNA_BASE)
        delta /= IDNA_BASE - 1;
    return bias + IDNA_BASE * delta / (delta + 38);
}

/* NULL if the number is cut short, or too large for any character that is known here. */
static const char *idna_read_delta(const char *at, const char *end, uint32_t bias, uint32_t *delta)
{
    *delta = 0;
    for (uint32_t place = IDNA_BASE, weight = 1; at < end && weight < 1u << 23; place += IDNA_BASE) {
        uint32_t digit = (uint32_t)(format_is_digit(*at) ? *at - '0' + 26 : (*at | 0x20) - 'a');
        uint32_t threshold = place <= bias ? 1 : place - bias;

        threshold = threshold < IDNA_MOST_THRESHOLD ? threshold : (uint32_t)IDNA_MOST_THRESHOLD;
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
    uint16_t *characters = name->characters + 1;
    uint32_t character = 0x80, place = 0, bias = 72, delta;

    while (at > text && at[-1] != '-')
        at--;
    if (at == text + 1)
        return false;
    for (; text + 1 < at; text++)
        characters[name->length++] = (uint16_t)(*text | 0x20);
    for (; at < end; place++) {
        at = idna_read_delta(at, end, bias, &delta);
        bias = idna_adapt_bias(delta, ++name->length, place == 0);
        character += (place + delta) / name->length;
        place = (place + delta) % name->length;
        if (!at || character > UINT16_MAX)
            return false;
        memmove(characters + place + 1, characters + place, (name->length - 1 - place) * sizeof *characters);
        characters[place] = (uint16_t)character;
    }
    return true;
}

bool tenon_is_punycode_name(const char *text, size_t size)
{
    struct idna_name name = {{0}, 0};
    unsigned kinds = 0;

    if (!idna_decode(text, text + size, &name) || (name.characters[3] == '-' && name.characters[4] == '-'))
        return false;
    for (uint32_t i = 1; i <= name.length; i++)
        kinds |= 1u << idna_kind_of(name.characters[i]);
    for (uint32_t i = 1; i <= name.length; i++)
        if (!idna_fits(name.characters + i, kinds))
            return false;
    return true;
}

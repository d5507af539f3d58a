#include "engine/rounding.h"

#include "json/text.h"

bool tenon_loses_digits(struct tenon_string text, double nearest)
{
    char written[TENON_NUMBER_TEXT_MAX];

    if (tenon_plainly_keeps_digits(text.size, nearest))
        return false;
    return tenon_number_compare(text.data, text.size, written, tenon_double_to_text(nearest, written)) != 0;
}

void tenon_mark_rounded(struct tenon_walk *walk, const char *at)
{
    size_t offset = (size_t)(at - walk->reader.text);

    if (walk->rounding == TENON_ROUNDING_APPLIED)
        return;
    walk->rounding = TENON_ROUNDING_MARKED;
    ((unsigned char *)walk->reader.bitmap)[offset / 8] |= (unsigned char)(1u << offset % 8);
}

void tenon_unmark_rounded(struct tenon_walk *walk, const char *from)
{
    const struct tenon_reader *reader = &walk->reader;

    if (walk->rounding != TENON_ROUNDING_MARKED)
        return;
    for (size_t i = (size_t)(from - reader->text); reader->text + i < reader->reach; i++)
        if (reader->input[i] == '-' || tenon_is_digit(reader->input[i]))
            ((unsigned char *)reader->bitmap)[i / 8] &= (unsigned char)~(1u << i % 8);
}

struct tenon_string tenon_number_as_read(const struct tenon_walk *walk, struct tenon_string number,
                                         char buffer[TENON_NUMBER_TEXT_MAX])
{
    size_t offset = (size_t)(number.data - walk->reader.input);

    if (walk->rounding == TENON_ROUNDING_APPLIED && walk->reader.bitmap[offset / 8] >> offset % 8 & 1) {
        number.size = tenon_double_to_text(tenon_number_to_double(number.data, number.size), buffer);
        number.data = buffer;
    }
    return number;
}

static struct tenon_string read_number_for(const void *walk, struct tenon_string number, char *buffer)
{
    return tenon_number_as_read((const struct tenon_walk *)walk, number, buffer);
}

bool tenon_normalize_as_read(const struct tenon_walk *walk, struct tenon_memory *memory, const char *json,
                             size_t size, struct tenon_string *normal)
{
    struct tenon_number_reader numbers = {read_number_for, walk};

    return tenon_normalize_with(walk->rounding == TENON_ROUNDING_APPLIED ? &numbers : NULL, memory, json,
                                size, normal);
}

/* Whether the start of a number can still become one that is accepted. */
#ifndef TENON_MASK_NUMBER_H
#define TENON_MASK_NUMBER_H

#include "bits.h"
#include "facts.h"

/* A number to come, or one under way. */
struct number_task {
    const struct cursor *cursor;
    const struct tenon_type *type;
    struct site site;
};

/* The text is the start of a JSON number, perhaps empty. So many bytes can be added. */
bool tenon_number_can_end(const struct number_task *task, struct tenon_string text, uint32_t bytes);

/* The fewest more bytes that it takes, or NEVER. */
uint32_t tenon_bytes_to_end_number(const struct number_task *task, struct tenon_string text);

/* How many more digits can follow the digit that ends the text, whichever they are. It may say too few. */
uint32_t tenon_free_digits(const struct number_task *task, struct tenon_string text, uint32_t bytes);

#endif

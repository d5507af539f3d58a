/* The normal form of a value whose numbers are not all taken as they are written. */
#ifndef TENON_NORMALIZER_H
#define TENON_NORMALIZER_H

#include "tenon/gen/normal.h"

struct tenon_number_reader {
    /* Returns the number, or one with no more digits in the buffer of TENON_NUMBER_TEXT_MAX bytes. */
    struct tenon_string (*read)(const void *context, struct tenon_string number, char *buffer);
    const void *context;
};

/* With a NULL reader, this is tenon_normalize. */
bool tenon_normalize_with(const struct tenon_number_reader *numbers, struct tenon_memory *memory,
                          const char *json, size_t size, struct tenon_string *normal);

#endif

/*
 * Records in a temporary file, read back in order or by key. It does the work of a list and a table where
 * memory must not grow with the number of records.
 */
#ifndef GENERATOR_SHELF_H
#define GENERATOR_SHELF_H

#include "buffer.h"
#include "support/diagnostics.h"

#define SHELF_PARTS 5

struct shelved {
    uint64_t number;
    struct tenon_string parts[SHELF_PARTS]; /* the first is the key; once read, a NUL follows each */
};

/* Zeroed, it may be closed. The first error is reported, and every function fails from then on. */
struct shelf {
    struct diagnostics *diagnostics;
    FILE *records, *index;
    uint64_t count, size, position, next;
    struct tenon_bytes last_read;
    bool failed;
};

bool open_shelf(struct diagnostics *diagnostics, struct shelf *shelf);
bool shelve(struct shelf *shelf, const struct shelved *record);

/* The first record whose key an earlier one has. */
struct repeat {
    const char *key; /* NULL if there is none */
    uint64_t number, earlier_number;
};

/* Call it once, after the last record. Of several with one key, the last is the one that is found. */
bool index_shelf(struct shelf *shelf, struct repeat *repeat);

/* False if there is none, or after an error. The parts live until the next of these calls. */
bool next_shelved(struct shelf *shelf, struct shelved *record);
bool find_shelved(struct shelf *shelf, struct tenon_string key, struct shelved *record);

void close_shelf(struct shelf *shelf);

#endif

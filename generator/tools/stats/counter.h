/* How often each key occurred, in memory that grows with the distinct keys alone. */
#ifndef GENERATOR_COUNTER_H
#define GENERATOR_COUNTER_H

#include "support/table.h"
#include "support/text.h"

struct counted {
    struct tenon_string key;
    uint64_t count;
};

/* A zeroed counter is empty. Its keys are all text, or all numbers. */
struct counter {
    struct table index;
    LIST(struct counted *) entries;
};

void count_key(struct arena *arena, struct counter *counter, struct tenon_string key, uint64_t count);
uint64_t count_of(const struct counter *counter, struct tenon_string key);
void merge_counter(struct arena *arena, struct counter *into, const struct counter *from);

/* The most frequent first, and ties by their bytes. */
void sort_by_count(struct counter *counter);

void count_number(struct arena *arena, struct counter *counter, uint64_t number);
uint64_t counted_number(const struct counted *entry);
void sort_by_number(struct counter *counter);

uint64_t counted_in_all(const struct counter *counter);

/* The smallest number that this share of them does not exceed. The counter is sorted by number. */
uint64_t percentile(const struct counter *counter, unsigned percent);

#endif

#include "tools/stats/counter.h"

#include <stdlib.h>
#include <string.h>

void count_key(struct arena *arena, struct counter *counter, struct tenon_string key, uint64_t count)
{
    struct counted *entry = table_get(&counter->index, key.data, key.size);

    if (!entry) {
        entry = NEW(arena, struct counted);
        entry->key = (struct tenon_string){arena_copy(arena, key.data, key.size), key.size};
        table_put(arena, &counter->index, key.data, key.size, entry);
        LIST_PUSH(arena, counter->entries, entry);
    }
    entry->count += count;
}

uint64_t count_of(const struct counter *counter, struct tenon_string key)
{
    const struct counted *entry = table_get(&counter->index, key.data, key.size);

    return entry ? entry->count : 0;
}

void merge_counter(struct arena *arena, struct counter *into, const struct counter *from)
{
    for (size_t i = 0; i < from->entries.count; i++)
        count_key(arena, into, from->entries.items[i]->key, from->entries.items[i]->count);
}

static void sort(struct counter *counter, int (*compare)(const void *, const void *))
{
    if (counter->entries.count > 1)
        qsort(counter->entries.items, counter->entries.count, sizeof *counter->entries.items, compare);
}

static int compare_counts(const void *first, const void *second)
{
    const struct counted *a = *(struct counted *const *)first, *b = *(struct counted *const *)second;

    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;

    int order = memcmp(a->key.data, b->key.data, a->key.size < b->key.size ? a->key.size : b->key.size);

    return order ? order : (a->key.size > b->key.size) - (a->key.size < b->key.size);
}

void sort_by_count(struct counter *counter)
{
    sort(counter, compare_counts);
}

void count_number(struct arena *arena, struct counter *counter, uint64_t number)
{
    count_key(arena, counter, (struct tenon_string){(const char *)&number, sizeof number}, 1);
}

uint64_t counted_number(const struct counted *entry)
{
    uint64_t number;

    memcpy(&number, entry->key.data, sizeof number);
    return number;
}

static int compare_numbers(const void *first, const void *second)
{
    uint64_t a = counted_number(*(struct counted *const *)first);
    uint64_t b = counted_number(*(struct counted *const *)second);

    return (a > b) - (a < b);
}

void sort_by_number(struct counter *counter)
{
    sort(counter, compare_numbers);
}

uint64_t counted_in_all(const struct counter *counter)
{
    uint64_t total = 0;

    for (size_t i = 0; i < counter->entries.count; i++)
        total += counter->entries.items[i]->count;
    return total;
}

uint64_t percentile(const struct counter *counter, unsigned percent)
{
    uint64_t total = counted_in_all(counter), passed = 0;

    for (size_t i = 0; i < counter->entries.count; i++) {
        passed += counter->entries.items[i]->count;
        if (passed * 100 >= total * percent)
            return counted_number(counter->entries.items[i]);
    }
    return 0;
}

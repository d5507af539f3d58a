#include "json/sort.h"

#include "tenon/gen/read.h"

struct heap {
    unsigned char *items;
    size_t item_size;
    int (*compare)(const void *a, const void *b, void *context);
    void *context;
};

static bool heap_is_below(const struct heap *heap, size_t a, size_t b)
{
    return heap->compare(heap->items + a * heap->item_size, heap->items + b * heap->item_size,
                         heap->context) < 0;
}

static void heap_swap(const struct heap *heap, size_t a, size_t b)
{
    unsigned char *first = heap->items + a * heap->item_size, *second = heap->items + b * heap->item_size;
    size_t done = 0;

    for (uint64_t word; heap->item_size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, first + done, sizeof word);
        memcpy(first + done, second + done, sizeof word);
        memcpy(second + done, &word, sizeof word);
    }
    for (; done < heap->item_size; done++) {
        unsigned char byte = first[done];

        first[done] = second[done];
        second[done] = byte;
    }
}

static void heap_sink(const struct heap *heap, size_t parent, size_t count)
{
    while (parent < count / 2) {
        size_t child = 2 * parent + 1;

        if (child + 1 < count && heap_is_below(heap, child, child + 1))
            child++;
        if (!heap_is_below(heap, parent, child))
            return;
        heap_swap(heap, parent, child);
        parent = child;
    }
}

void tenon_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *a, const void *b, void *context), void *context)
{
    struct heap heap = {(unsigned char *)items, item_size, compare, context};

    for (size_t parent = count / 2; parent-- > 0;)
        heap_sink(&heap, parent, count);
    while (count-- > 1) {
        heap_swap(&heap, 0, count);
        heap_sink(&heap, 0, count);
    }
}

static const struct tenon_string *leading_string(const void *items, size_t index, size_t item_size)
{
    return (const struct tenon_string *)(const void *)((const unsigned char *)items + index * item_size);
}

static int compare_leading_strings(const void *a, const void *b, void *context)
{
    (void)context;
    return tenon_compare_strings(*(const struct tenon_string *)a, *(const struct tenon_string *)b);
}

void tenon_sort_strings(void *items, size_t count, size_t item_size)
{
    tenon_sort(items, count, item_size, compare_leading_strings, NULL);
}

static uint32_t difference_at(const char *a, const char *b, size_t offset)
{
    uint32_t x, y;

    memcpy(&x, a + offset, sizeof x);
    memcpy(&y, b + offset, sizeof y);
    return x ^ y;
}

/* tenon_same_bytes where the size cannot be foreseen: four overlapping words cover any from 4 to 16. */
static bool are_same_bytes(const char *a, const char *b, size_t size)
{
    size_t step = size / 8 * 4 - size / 16 * 4;

    if (size - 4 > 12)
        return tenon_same_bytes(a, b, size);
    return !(difference_at(a, b, 0) | difference_at(a, b, step) | difference_at(a, b, size - 4 - step) |
             difference_at(a, b, size - 4));
}

/* Few strings mostly differ in size, and finding those of the right size takes no branch that can surprise.
 */
static uint32_t search_few_strings(const void *items, uint32_t count, size_t item_size,
                                   struct tenon_string wanted)
{
    uint32_t candidates = 0;

    for (uint32_t i = count; i-- > 0;)
        candidates = 2 * candidates + (leading_string(items, i, item_size)->size == wanted.size);
    for (; candidates; candidates &= candidates - 1) {
        size_t index = tenon_lowest_bit(candidates);

        if (are_same_bytes(leading_string(items, index, item_size)->data, wanted.data, wanted.size))
            return (uint32_t)index;
    }
    return count;
}

uint32_t tenon_search_strings(const void *items, const uint32_t *order, uint32_t count, size_t item_size,
                              struct tenon_string wanted)
{
    uint32_t low = 0, high = count;

    if (TENON_FOR_SPEED && count <= 16)
        return search_few_strings(items, count, item_size, wanted);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, index = order ? order[middle] : middle;
        int side = tenon_compare_strings(wanted, *leading_string(items, index, item_size));

        if (side == 0)
            return index;
        if (side < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return count;
}

/* Looks at the two ends alone, where keys and ids mostly differ. */
static uint8_t hash_of_ends(struct tenon_string string)
{
    uint32_t head = 0, tail = 0;

    if (string.size >= sizeof head) {
        memcpy(&head, string.data, sizeof head);
        memcpy(&tail, string.data + string.size - sizeof tail, sizeof tail);
    } else {
        for (size_t i = 0; i < string.size; i++)
            tail = tail << 8 | (unsigned char)string.data[i];
    }
    return (uint8_t)((((uint64_t)head << 32 | tail) + string.size) * UINT64_C(0x9e3779b97f4a7c15) >> 56);
}

/* With so few strings, even ones chosen to collide cost no more than a constant factor. */
static const struct tenon_string *find_repeat_by_hash(const void *items, size_t count, size_t item_size)
{
    uint8_t slots[UINT8_MAX + 1] = {0};

    for (size_t i = 0; i < count; i++) {
        const struct tenon_string *string = leading_string(items, i, item_size);
        uint8_t slot = hash_of_ends(*string);

        for (; slots[slot]; slot++)
            if (tenon_compare_strings(*string, *leading_string(items, slots[slot] - 1u, item_size)) == 0)
                return string;
        slots[slot] = (uint8_t)(i + 1);
    }
    return NULL;
}

const struct tenon_string *tenon_find_repeat(void *items, size_t count, size_t item_size)
{
    if (count < 2)
        return NULL;
    if (count <= TENON_FEW_STRINGS)
        return find_repeat_by_hash(items, count, item_size);
    tenon_sort_strings(items, count, item_size);
    for (size_t i = 1; i < count; i++) {
        const struct tenon_string *string = leading_string(items, i, item_size);

        if (tenon_compare_strings(*string, *leading_string(items, i - 1, item_size)) == 0)
            return string;
    }
    return NULL;
}

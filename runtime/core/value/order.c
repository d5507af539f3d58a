#include "value/order.h"

#include "json/sort.h"

#define TENON_ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

/* Values of one family can be equal although their C types differ. */
static enum tenon_storage storage_family(const struct tenon_type *type)
{
    if (type->storage == TENON_STORE_SIGNED || type->storage == TENON_STORE_UNSIGNED)
        return TENON_STORE_DOUBLE;
    return type->storage == TENON_STORE_ENUM ? TENON_STORE_STRING : type->storage;
}

/* The nearest double, with the magnitude that tells apart integers which share one. */
static double number_sort_key(struct tenon_value value, uint64_t *magnitude)
{
    double number, absolute;
    bool negative;

    if (value.type->storage != TENON_STORE_DOUBLE) {
        *magnitude = tenon_magnitude_of(value, &negative);
        return negative ? -(double)*magnitude : (double)*magnitude;
    }
    memcpy(&number, value.bytes, sizeof number);
    absolute = number < 0 ? -number : number;
    *magnitude = absolute < 18446744073709551616.0 ? (uint64_t)absolute : 0;
    return number;
}

static int order_stored_numbers(struct tenon_value a, struct tenon_value b)
{
    uint64_t a_magnitude, b_magnitude;
    double a_near = number_sort_key(a, &a_magnitude), b_near = number_sort_key(b, &b_magnitude);
    int order = TENON_ORDER_OF(a_near, b_near);

    return order ? order : TENON_ORDER_OF(a_magnitude, b_magnitude);
}

static int order_stored_containers(struct tenon_judgement *judgement, struct tenon_value a,
                                   struct tenon_value b)
{
    struct tenon_children left, right;
    int order = TENON_ORDER_OF((uintptr_t)a.type, (uintptr_t)b.type);

    if (order || !tenon_children_of(a, &left) || !tenon_children_of(b, &right))
        return order;
    order = TENON_ORDER_OF(left.count, right.count);
    for (size_t i = 0; !order && i < left.count; i++) {
        struct tenon_path a_step, b_step;

        a = tenon_judged_child(judgement, &left, i, &a_step);
        b = tenon_judged_child(judgement, &right, i, &b_step);
        if (a_step.chosen)
            order = strcmp(a_step.key, b_step.key);
        /* Two copies of one default point at the same contents. */
        if (!order && (a.bytes != b.bytes || a.presence != b.presence))
            order = tenon_order_values(judgement, a, b);
    }
    return order;
}

int tenon_order_values(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b)
{
    enum tenon_storage family;

    a = tenon_resolve(a);
    b = tenon_resolve(b);
    if (a.presence != TENON_IS_HELD || b.presence != TENON_IS_HELD)
        return TENON_ORDER_OF(a.presence, b.presence);
    family = storage_family(a.type);
    if (family != storage_family(b.type))
        return family < storage_family(b.type) ? -1 : 1;
    if (family == TENON_STORE_STRING || family == TENON_STORE_RAW)
        return tenon_compare_strings(tenon_text_of(a), tenon_text_of(b));
    if (family == TENON_STORE_DOUBLE)
        return order_stored_numbers(a, b);
    return family == TENON_STORE_BOOL ? *a.bytes - *b.bytes : order_stored_containers(judgement, a, b);
}

struct item_sorter {
    struct tenon_judgement *judgement;
    struct tenon_children items;
};

static int order_items_by_index(const void *a, const void *b, void *context)
{
    const struct item_sorter *sorter = (const struct item_sorter *)context;
    struct tenon_path step;

    return tenon_order_values(sorter->judgement, tenon_child(&sorter->items, *(const size_t *)a, &step),
                              tenon_child(&sorter->items, *(const size_t *)b, &step));
}

bool tenon_holds_repeat(struct tenon_judgement *judgement, struct tenon_value array, size_t count)
{
    struct tenon_memory memory = judgement->memory;
    size_t *indexes = (size_t *)tenon_scratch(&memory, count * sizeof *indexes);
    struct item_sorter sorter;

    sorter.judgement = judgement;
    judgement->out_of_memory |= !indexes;
    if (!indexes || !tenon_children_of(array, &sorter.items))
        return false;
    for (size_t i = 0; i < count; i++)
        indexes[i] = i;
    tenon_sort(indexes, count, sizeof *indexes, order_items_by_index, &sorter);
    for (size_t i = 1; i < count; i++)
        if (order_items_by_index(&indexes[i - 1], &indexes[i], &sorter) == 0)
            return true;
    return false;
}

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

/* A string that the program built may lack its data. */
static int order_texts(struct tenon_string a, struct tenon_string b)
{
    return a.data && b.data ? tenon_compare_strings(a, b) : TENON_ORDER_OF(a.size, b.size);
}

static int order_keys(const struct tenon_path *a, const struct tenon_path *b)
{
    struct tenon_string first = {a->key, a->size}, second = {b->key, b->size};

    return order_texts(first, second);
}

static struct tenon_value child_to_order(struct tenon_judgement *judgement,
                                         const struct tenon_children *children, size_t index,
                                         struct tenon_path *step)
{
    return judgement ? tenon_judged_child(judgement, children, index, step)
                     : tenon_child(children, index, step);
}

static int order_within(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b,
                        size_t depth_left);

static int order_stored_containers(struct tenon_judgement *judgement, struct tenon_value a,
                                   struct tenon_value b, size_t depth_left)
{
    struct tenon_children left, right;
    int order = TENON_ORDER_OF((uintptr_t)a.type, (uintptr_t)b.type);

    if (order || !tenon_children_of(a, &left) || !tenon_children_of(b, &right))
        return order;
    order = depth_left ? TENON_ORDER_OF(left.count, right.count) : 1;
    for (size_t i = 0; !order && i < left.count; i++) {
        struct tenon_path a_step, b_step;

        a = child_to_order(judgement, &left, i, &a_step);
        b = child_to_order(judgement, &right, i, &b_step);
        if (a_step.chosen)
            order = order_keys(&a_step, &b_step);
        /* Two copies of one default point at the same contents. */
        if (!order && (a.bytes != b.bytes || a.presence != b.presence))
            order = order_within(judgement, a, b, depth_left - 1);
    }
    return order;
}

static int order_within(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b,
                        size_t depth_left)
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
        return order_texts(tenon_text_of(a), tenon_text_of(b));
    if (family == TENON_STORE_DOUBLE)
        return order_stored_numbers(a, b);
    return family == TENON_STORE_BOOL ? *a.bytes - *b.bytes
                                      : order_stored_containers(judgement, a, b, depth_left);
}

int tenon_order_values(struct tenon_judgement *judgement, struct tenon_value a, struct tenon_value b)
{
    /* A value that the program built may hold itself. */
    return order_within(judgement, a, b, judgement ? SIZE_MAX : TENON_MOST_VALUE_DEPTH);
}

struct siblings {
    struct tenon_judgement *judgement;
    const struct tenon_children *children;
};

static int order_siblings(const struct siblings *siblings, size_t a, size_t b)
{
    struct tenon_path a_step, b_step;
    struct tenon_value first = tenon_child(siblings->children, a, &a_step),
                       second = tenon_child(siblings->children, b, &b_step);

    return siblings->children->keyed ? order_keys(&a_step, &b_step)
                                     : tenon_order_values(siblings->judgement, first, second);
}

static int order_indexed_siblings(const void *a, const void *b, void *siblings)
{
    uint32_t first, second;

    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return order_siblings((const struct siblings *)siblings, first, second);
}

static bool repeat_by_sorting(struct siblings *siblings, size_t count, char *indexes)
{
    for (uint32_t i = 0; i < count; i++)
        memcpy(indexes + i * TENON_INDEX_SIZE, &i, TENON_INDEX_SIZE);
    tenon_sort(indexes, count, TENON_INDEX_SIZE, order_indexed_siblings, siblings);
    for (size_t i = 1; i < count; i++)
        if (!order_indexed_siblings(indexes + (i - 1) * TENON_INDEX_SIZE, indexes + i * TENON_INDEX_SIZE,
                                    siblings))
            return true;
    return false;
}

bool tenon_children_repeat(struct tenon_judgement *judgement, const struct tenon_children *children,
                           size_t count, void *indexes)
{
    struct siblings siblings = {judgement, children};

    if (indexes)
        return repeat_by_sorting(&siblings, count, (char *)indexes);
    for (size_t i = 1; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (!order_siblings(&siblings, i, j))
                return true;
    return false;
}

bool tenon_holds_repeat(struct tenon_judgement *judgement, struct tenon_value array, size_t count)
{
    struct tenon_memory memory = judgement->memory;
    void *indexes = tenon_scratch(&memory, count * TENON_INDEX_SIZE);
    struct tenon_children items;

    judgement->out_of_memory |= !indexes;
    return indexes && tenon_children_of(array, &items) &&
           tenon_children_repeat(judgement, &items, count, indexes);
}

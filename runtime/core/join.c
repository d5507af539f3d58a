/* unique and each/in: sort one side in scratch memory, then look up each value of the other. */
#include "select.h"
#include "sort.h"

#define TENON_ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

struct join_entry {
    const struct tenon_type *type;
    const unsigned char *bytes;
    bool seen;
};

struct join_table {
    struct join_entry *entries; /* NULL while they are being counted */
    size_t count;
};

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

static int order_stored_values(struct tenon_value a, struct tenon_value b);

/* The generator has seen to it that equal containers have one type, and hold no map. */
static int order_stored_containers(struct tenon_value a, struct tenon_value b)
{
    struct tenon_children left, right;
    struct tenon_path step;
    int order = TENON_ORDER_OF((uintptr_t)a.type, (uintptr_t)b.type);

    if (order || !tenon_children_of(a, &left) || !tenon_children_of(b, &right))
        return order;
    order = TENON_ORDER_OF(left.count, right.count);
    for (size_t i = 0; !order && i < left.count; i++)
        order = order_stored_values(tenon_child(&left, i, &step), tenon_child(&right, i, &step));
    return order;
}

static int order_stored_values(struct tenon_value a, struct tenon_value b)
{
    enum tenon_storage family;

    a = tenon_resolve(a);
    b = tenon_resolve(b);
    if (a.presence != TENON_IS_HELD || b.presence != TENON_IS_HELD)
        return TENON_ORDER_OF(a.presence, b.presence);
    family = storage_family(a.type);
    if (family != storage_family(b.type))
        return family < storage_family(b.type) ? -1 : 1;
    if (family == TENON_STORE_STRING)
        return tenon_compare_strings(tenon_text_of(a), tenon_text_of(b));
    if (family == TENON_STORE_DOUBLE)
        return order_stored_numbers(a, b);
    return family == TENON_STORE_BOOL ? *a.bytes - *b.bytes : order_stored_containers(a, b);
}

static inline int order_join_entry(const struct join_entry *entry, struct tenon_value value)
{
    struct tenon_value held = tenon_held(entry->type, entry->bytes);

    /* Nearly every join is of ids. */
    if (held.type->storage == TENON_STORE_STRING && value.type->storage == TENON_STORE_STRING)
        return tenon_compare_strings(tenon_text_of(held), tenon_text_of(value));
    return order_stored_values(held, value);
}

static int order_join_entries(const void *a, const void *b, void *context)
{
    const struct join_entry *other = (const struct join_entry *)b;

    (void)context;
    return order_join_entry((const struct join_entry *)a, tenon_held(other->type, other->bytes));
}

/* The first of the equal entries, or NULL. */
static struct join_entry *find_join_entry(const struct join_table *table, struct tenon_value value)
{
    struct join_entry *found = NULL;

    for (size_t low = 0, high = table->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = order_join_entry(&table->entries[middle], value);

        if (order == 0)
            found = &table->entries[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}

static void gather_join_entry(struct tenon_rule_run *run, struct tenon_value value,
                              const struct tenon_path *path)
{
    struct join_table *table = (struct join_table *)run->state;
    struct join_entry entry = {value.type, value.bytes, false};

    (void)path;
    if (table->entries)
        table->entries[table->count] = entry;
    table->count++;
}

static void visit_unique(struct tenon_rule_run *run, struct tenon_value value, const struct tenon_path *path)
{
    struct join_entry *entry = find_join_entry((const struct join_table *)run->state, value);

    if (entry && !entry->seen)
        entry->seen = true;
    else
        tenon_report_rule(run, path, "unique");
}

static void visit_reference(struct tenon_rule_run *run, struct tenon_value value,
                            const struct tenon_path *path)
{
    if (!find_join_entry((const struct join_table *)run->state, value))
        tenon_report_rule(run, path, "each");
}

void tenon_run_join(struct tenon_rule_run *run)
{
    struct tenon_memory *memory = &run->judgement->memory;
    unsigned char *high = memory->high;
    bool unique = run->rule->kind == TENON_RULE_UNIQUE;
    tenon_steps sorted_side = unique ? run->rule->at : run->rule->operands[0];
    struct join_table table = {NULL, 0};
    struct tenon_rule_run join = {run->judgement, run->rule, &table};

    tenon_select_from_root(&join, sorted_side, gather_join_entry);
    if (table.count <= SIZE_MAX / sizeof *table.entries)
        table.entries = (struct join_entry *)tenon_scratch(memory, table.count * sizeof *table.entries);
    if (!table.entries) {
        run->judgement->out_of_memory = true;
        return;
    }
    table.count = 0;
    tenon_select_from_root(&join, sorted_side, gather_join_entry);
    tenon_sort(table.entries, table.count, sizeof *table.entries, order_join_entries, NULL);
    tenon_select_from_root(&join, run->rule->at, unique ? visit_unique : visit_reference);
    memory->high = high;
}

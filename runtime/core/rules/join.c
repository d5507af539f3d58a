/* unique and each/in: sort one side in scratch memory, then look up each value of the other. */
#include "rules/select.h"
#include "value/order.h"
#include "json/sort.h"

struct join_entry {
    const struct tenon_type *type;
    const unsigned char *bytes;
    bool seen;
};

struct join_table {
    struct join_entry *entries; /* NULL while they are being counted */
    size_t count;
};

static inline int order_join_entry(struct tenon_judgement *judgement, const struct join_entry *entry,
                                   struct tenon_value value)
{
    struct tenon_value held = tenon_held(entry->type, entry->bytes);

    /* Nearly every join is of ids. */
    if (held.type->storage == TENON_STORE_STRING && value.type->storage == TENON_STORE_STRING)
        return tenon_compare_strings(tenon_text_of(held), tenon_text_of(value));
    return tenon_order_values(judgement, held, value);
}

static int order_join_entries(const void *a, const void *b, void *context)
{
    const struct join_entry *other = (const struct join_entry *)b;

    return order_join_entry((struct tenon_judgement *)context, (const struct join_entry *)a,
                            tenon_held(other->type, other->bytes));
}

/* The first of the equal entries, or NULL. */
static struct join_entry *find_join_entry(const struct tenon_rule_run *run, struct tenon_value value)
{
    const struct join_table *table = (const struct join_table *)run->state;
    struct join_entry *found = NULL;

    for (size_t low = 0, high = table->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        int order = order_join_entry(run->judgement, &table->entries[middle], value);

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
    struct join_entry *entry = find_join_entry(run, value);

    if (entry && !entry->seen)
        entry->seen = true;
    else
        tenon_report_rule(run, path, "unique");
}

static void visit_reference(struct tenon_rule_run *run, struct tenon_value value,
                            const struct tenon_path *path)
{
    if (!find_join_entry(run, value))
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
    tenon_sort(table.entries, table.count, sizeof *table.entries, order_join_entries, run->judgement);
    tenon_select_from_root(&join, run->rule->at, unique ? visit_unique : visit_reference);
    memory->high = high;
}

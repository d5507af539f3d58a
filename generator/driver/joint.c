#include "driver/joint.h"

#include "driver/compile.h"
#include "emit/gbnf/gbnf.h"
#include "load/joint.h"
#include "model/build.h"
#include "names/names.h"

/* Any other grammar has the C names that its entry has alone. Such an entry reaches little, and so is cheap.
 */
static entry_list build_served(struct joint_work *work, const definition_list *copies)
{
    struct diagnostics found = {.arena = work->found.arena};
    definition_list served = {0};

    for (size_t i = 0; i < copies->count; i++)
        if (copies->items[i])
            LIST_PUSH(found.arena, served, copies->items[i]);

    entry_list entries = build_jointly(&found, &served, shares_rules);

    adopt_diagnostics(found.error_count ? &work->failure : &work->found, &found);
    return entries;
}

/* The entries have a place for each of the definitions. */
static void compile_document(struct joint_work *work, const definition_list *definitions,
                             const struct entry **entries)
{
    struct arena *arena = work->found.arena;
    definition_list copies = read_jointly(&work->found, definitions);
    entry_list built = build_served(work, &copies);
    struct memo *memo = new_memo(arena);

    for (size_t i = 0, next = 0; next < built.count; i++) {
        struct entry *entry = built.items[next];

        if (!copies.items[i] || entry->definition != copies.items[i])
            continue;
        entry->name = model_name_from(arena, entry->definition->name);
        complete_entry(entry, memo);
        entries[i] = built.items[next++];
    }
    clear_memo(memo);
}

/* A tool's schema is a root for its own references, and so reaches no other. */
static bool are_of_one_document(const struct definition *a, const struct definition *b)
{
    return a->holder && a->holder == b->holder && !a->tool;
}

struct joint_work compile_jointly(struct arena *arena, const definition_list *definitions)
{
    struct joint_work work = {
        NEW_ARRAY(arena, const struct entry *, definitions->count), {.arena = arena}, {.arena = arena}};

    for (size_t first = 0, count; first < definitions->count; first += count) {
        struct definition **items = definitions->items + first;

        for (count = 1; first + count < definitions->count && are_of_one_document(items[0], items[count]);)
            count++;
        if (count > 1)
            compile_document(&work, &(definition_list){items, count, count}, work.entries + first);
    }
    return work;
}

#include "tools/diff/diff.h"

#include "support/printable.h"

enum {
    MAX_SHOWN_WITNESS = 2000
};

static const char *const kind_names[] = {"narrowed", "widened", "undecided", "version", "c-interface",
                                         "route",    "prompt",  "added",     "removed"};

static const struct {
    const char *name, *phrase;
} broken[] = {{"answers", "stored answers"},
              {"readers", "old readers"},
              {"callers", "C callers"},
              {"routes", "a route"}};

static void print_change(struct arena *arena, const struct change *change, FILE *stream)
{
    const char *lead = change->kind == CHANGE_UNDECIDED ? "; may break " : "; breaks ";

    if (change->entry)
        fprintf(stream, "%s ", printable(arena, change->entry));
    fprintf(stream, "%s: %s: %s", change->path[0] ? printable(arena, change->path) : "(root)",
            kind_names[change->kind], printable(arena, change->message));
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        if (change->breaks & (1u << i)) {
            fprintf(stream, "%s%s", lead, broken[i].phrase);
            lead = " and ";
        }
    }
    fputc('\n', stream);
    if (change->witness.size > MAX_SHOWN_WITNESS)
        fprintf(stream, "    witness: %zu bytes, which --json prints\n", change->witness.size);
    else if (change->witness.data)
        fprintf(stream, "    witness: %s\n", printable(arena, change->witness.data));
}

void print_changes(struct arena *arena, const change_list *changes, FILE *stream)
{
    for (size_t i = 0; i < changes->count; i++)
        print_change(arena, &changes->items[i], stream);
    if (!changes_acceptance(changes))
        fputs(changes->count ? "both accept the same payloads\n" : "no change\n", stream);
}

void print_changes_as_json(struct arena *arena, const change_list *changes, FILE *stream)
{
    struct node *report = node_object(arena), *list = node_array(arena);

    for (size_t i = 0; i < changes->count; i++) {
        const struct change *change = &changes->items[i];
        struct node *item = node_object(arena), *breaks = node_array(arena);

        for (size_t j = 0; j < COUNT_OF(broken); j++)
            if (change->breaks & (1u << j))
                node_push(arena, breaks, node_text(arena, broken[j].name));
        if (change->entry)
            node_add(arena, item, "entry", node_text(arena, change->entry));
        node_add(arena, item, "path", node_text(arena, change->path));
        node_add(arena, item, "kind", node_text(arena, kind_names[change->kind]));
        node_add(arena, item, "breaks", breaks);
        node_add(arena, item, "witness",
                 change->witness.data ? node_string(arena, change->witness) : node_null(arena));
        node_add(arena, item, "message", node_text(arena, change->message));
        node_push(arena, list, item);
    }
    node_add(arena, report, "changes", list);
    fprintf(stream, "%s\n", node_compact(arena, report).data);
}

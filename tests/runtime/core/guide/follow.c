/*
 * Usage: follow DEF open|closed DRAWS < LINES. Each line is a route's name or "-", a space, and a payload.
 * Prints for each "accepted", "rejected" or "stopped", and the bytes taken; or "FAILED" and why. Then does
 * the same for so many answers that it draws in the shapes of random routes, but prints only their failures.
 */
#include <stdlib.h>
#include <string.h>

#include "driver/compile.h"
#include "runtime/core/guide/oracle.h"
#include "support/documents.h"
#include "support/file.h"
#include "support/random.h"

static void follow(const struct tenon_definition *definition, enum tenon_route route,
                   struct tenon_string json, uint64_t *random, bool is_quiet)
{
    struct arena arena = {0};
    struct stream_findings found =
        check_stream(&arena, definition, &(struct tenon_parser){.route = route}, json, random);

    if (found.failure)
        printf("FAILED under %s: %s: %.*s\n", route ? tenon_route_name(route) : "-", found.failure,
               (int)json.size, json.data);
    else if (!is_quiet)
        printf("%s %zu\n",
               found.is_accepted   ? "accepted"
               : found.has_stopped ? "stopped"
                                   : "rejected",
               found.taken);
    arena_free(&arena);
}

static void follow_drawn(const struct tenon_definition *definition, uint64_t *random)
{
    struct arena arena = {0};
    enum tenon_route route = (enum tenon_route)random_below(random, TENON_ROUTE_COUNT);
    struct tenon_string json = draw_document(&arena, random, definition->root, tenon_route_shapes(route));

    follow(definition, route, random_below(random, 4) ? json : mutate_document(&arena, random, json), random,
           true);
    arena_free(&arena);
}

int main(int argc, char **argv)
{
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    const struct entry *entry =
        argc == 4 ? compile(&diagnostics, argv[1], &(struct load_options){.open = !strcmp(argv[2], "open")},
                            "sample")
                  : NULL;
    struct line_reader *reader = entry ? open_lines(&diagnostics, "-", 1 << 24) : NULL;
    uint64_t random = 1;

    for (struct line line; reader && read_line(reader, &line);) {
        size_t size = strcspn(line.text.data, " ");

        follow(entry->parser, tenon_route_named(arena_printf(&arena, "%.*s", (int)size, line.text.data)),
               (struct tenon_string){line.text.data + size + 1, line.text.size - size - 1}, &random, false);
    }
    for (long left = reader ? strtol(argv[3], NULL, 10) : 0; left > 0; left--)
        follow_drawn(entry->parser, &random);

    bool is_whole = reader && close_lines(reader);

    arena_free(&arena);
    return is_whole ? 0 : 2;
}

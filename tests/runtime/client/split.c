/*
 * split ROUTE STATUS whole|stream [turn] < BODY prints the generation, or the assistant's turn, if every way
 * of cutting the body gives it.
 */
#include <stdlib.h>
#include <string.h>

#include "runtime/client/samples.h"

static bool print_generation(const struct tenon_exchange *exchange, unsigned status, struct tenon_string body)
{
    struct tenon_generation *generation = decode_at_every_cut(exchange, status, body);
    bool printed = generation && puts(generation->record.json.data) >= 0;

    tenon_generation_free(generation);
    return printed;
}

static bool print_turn(const struct tenon_exchange *exchange, struct tenon_string body)
{
    struct arena arena = {0};
    const char *turn = turn_at_every_cut(&arena, exchange, body);
    bool printed = turn && printf("[%s]\n", turn) >= 0;

    arena_free(&arena);
    return printed;
}

int main(int argc, char **argv)
{
    static char bytes[1 << 20];

    if (argc != 4 && argc != 5)
        return 2;

    struct tenon_exchange exchange = {.route = tenon_route_named(argv[1]),
                                      .stream = strcmp(argv[3], "stream") == 0};
    struct tenon_string body = {bytes, fread(bytes, 1, sizeof bytes, stdin)};

    return !(argc == 5 ? print_turn(&exchange, body)
                       : print_generation(&exchange, (unsigned)strtoul(argv[2], NULL, 10), body));
}

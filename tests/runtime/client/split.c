/* split ROUTE STATUS whole|stream < BODY prints the generation if every way of cutting the body gives it. */
#include <stdlib.h>
#include <string.h>

#include "runtime/client/samples.h"

int main(int argc, char **argv)
{
    static char body[1 << 20];

    if (argc != 4)
        return 2;

    struct tenon_exchange exchange = {.route = tenon_route_named(argv[1]),
                                      .stream = strcmp(argv[3], "stream") == 0};
    struct tenon_generation *generation =
        decode_at_every_cut(&exchange, (unsigned)strtoul(argv[2], NULL, 10),
                            (struct tenon_string){body, fread(body, 1, sizeof body, stdin)});

    if (!generation)
        return 1;
    puts(generation->record.json.data);
    tenon_generation_free(generation);
    return 0;
}

/*
 * Draws a packing list while the model writes it: a row as each item closes, and on a terminal the name that
 * is under way.
 *
 *     main URL ROUTE MODEL TRIP
 */
#include <time.h>
#include <unistd.h>

#include "packing.h"
#include "tenon/client.h"

struct board {
    bool on_terminal;
    size_t rows;
    struct timespec start;
};

static double seconds_since(struct timespec start)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)(now.tv_sec - start.tv_sec) + (double)(now.tv_nsec - start.tv_nsec) / 1e9;
}

static void begin_line(const struct board *board)
{
    printf("%s%6.2f s  ", board->on_terminal ? "\r\033[K" : "", seconds_since(board->start));
}

/* A terminal would obey the control characters, C0 or C1, that a model can write. */
static void print_name(const char *name)
{
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        bool is_c1 = at[0] == 0xc2 && at[1] < 0xa0;

        putchar(is_c1 || *at < 0x20 || *at == 0x7f ? '?' : *at);
        at += is_c1;
    }
}

static void draw_name_so_far(const struct tenon_partial *so_far, void *context)
{
    const struct packing *packing = so_far->value;
    const struct board *board = context;

    if (packing->items.count <= board->rows)
        return;
    begin_line(board);
    printf("   x ");
    print_name(packing->items.items[board->rows].name.data);
}

/* The piece's list holds just the item that has closed. */
static void draw_row(const struct tenon_partial *piece, void *context)
{
    const struct packing *packing = piece->value;
    struct board *board = context;

    begin_line(board);
    printf("%2d x ", (int)packing->items.items[0].count);
    print_name(packing->items.items[0].name.data);
    putchar('\n');
    board->rows++;
}

static void strike_out(const struct tenon_partial *partial, void *context)
{
    struct board *board = context;

    (void)partial;
    begin_line(board);
    puts("that list is withdrawn");
    board->rows = 0;
}

int main(int argc, char **argv)
{
    struct board board = {.on_terminal = isatty(STDOUT_FILENO)};
    struct tenon_client client;
    struct packing packing;

    if (argc != 5) {
        fputs("usage: main URL ROUTE MODEL TRIP\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    clock_gettime(CLOCK_MONOTONIC, &board.start);
    tenon_client_init(&client);
    client.url = argv[1];
    client.request.system = "List the things to pack for the user's trip.";
    client.stop_early = true;
    client.viewer = (struct tenon_viewer){.show = board.on_terminal ? draw_name_so_far : NULL,
                                          .hear = draw_row,
                                          .at = "/items/*",
                                          .withdraw = strike_out,
                                          .context = &board};

    enum tenon_status status = packing_ask(&client, tenon_route_named(argv[2]), argv[3], argv[4], &packing);

    if (status == TENON_ACCEPTED) {
        begin_line(&board);
        printf("accepted: %zu items\n", packing.items.count);
    } else {
        fprintf(stderr, "%s\n", client.error.message);
    }
    tenon_client_free(&client);
    return status == TENON_ACCEPTED ? 0 : 1;
}

/* Judges the answer in its argument. */
#include <string.h>

#include "ticket.h"

int main(int count, char **arguments)
{
    static unsigned char memory[64 * 1024];
    struct tenon_parser parser;
    struct ticket ticket;

    if (count != 2) {
        fputs("Usage: triage JSON\n", stderr);
        return 2;
    }
    tenon_parser_init(&parser, memory, sizeof memory);
    if (ticket_parse(&parser, arguments[1], strlen(arguments[1]), &ticket) != TENON_ACCEPTED) {
        tenon_print_violations(&parser, stderr);
        return 1;
    }
    printf("%s: %s\n", ticket_priority_to_text(ticket.priority), ticket.title.data);
    return 0;
}

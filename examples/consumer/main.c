/* Judges the answer in its argument. */
#include <string.h>

#include "ticket.h"

int main(int count, char **arguments)
{
    static unsigned char memory[TICKET_MEMORY_MAX];
    struct tenon_parser parser;
    struct ticket ticket;

    if (count != 2) {
        fputs("Usage: triage JSON\n", stderr);
        return 2;
    }
    tenon_parser_init(&parser, memory, sizeof memory);

    enum tenon_status status = ticket_parse(&parser, arguments[1], strlen(arguments[1]), &ticket);

    if (status != TENON_ACCEPTED) {
        fprintf(stderr, "%s\n", tenon_status_name(status));
        tenon_print_violations(&parser, stderr);
        return status == TENON_REJECTED ? 1 : 2;
    }
    printf("%s: %s\n", ticket_priority_to_text(ticket.priority), ticket.title.data);
    return 0;
}

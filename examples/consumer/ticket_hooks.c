/* It lives with the sources, so that cleaning a build never removes it. */
#include "ticket.h"

void ticket_check(const struct ticket *ticket, struct tenon_check *check)
{
    if (ticket->priority == TICKET_PRIORITY_URGENT && ticket->due_days > 1)
        TENON_REJECT(check, ticket->due_days, "too_late", "an urgent ticket is due in one day");
}

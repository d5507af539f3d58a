/* It lives with the sources, so that cleaning a build never removes it. */
#include "ticket.h"

void ticket_check(const struct ticket *value, struct tenon_check *check)
{
    if (value->priority == TICKET_PRIORITY_URGENT && value->due_days > 1)
        TENON_REJECT(check, value->due_days, "too_late", "an urgent ticket is due in one day");
}

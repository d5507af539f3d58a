#include "incident.h"

/* The declared rules say all that there is to say. */
void incident_check(const struct incident *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}

/* Neither version needs more than its declared rules. */
#include "incident_v1.h"
#include "incident_v2.h"

void incident_v1_check(const struct incident_v1 *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}

void incident_v2_check(const struct incident_v2 *value, struct tenon_check *check)
{
    (void)value;
    (void)check;
}

/* Turns a version 1 assessment into version 2. */
#ifndef UPGRADE_H
#define UPGRADE_H

#include "incident_v1.h"
#include "incident_v2.h"

/* The lists of one result. Its text still lives in the memory of the parser that read version 1. */
struct upgrade_room {
    struct incident_v2_claim claims[INCIDENT_V1_CLAIMS_MAX_ITEMS];
    struct incident_v2_citation citations[INCIDENT_V1_CLAIMS_MAX_ITEMS]
                                         [INCIDENT_V1_CLAIM_CITATIONS_MAX_ITEMS];
    struct incident_v2_unknown unknowns[INCIDENT_V1_UNKNOWNS_MAX_ITEMS];
};

/* Takes what incident_v1_parse accepted. */
struct incident_v2 upgrade_incident(const struct incident_v1 *old, struct upgrade_room *room);

#endif

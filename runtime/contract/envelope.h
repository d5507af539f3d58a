/* The first stage: all that can be judged without reading the payload. */
#ifndef TENON_ENVELOPE_H
#define TENON_ENVELOPE_H

#include "tenon/contract.h"

/* The first fault, which is a constant; NULL if there is none. */
const struct tenon_violation *tenon_envelope_fault(const struct tenon_definition *definition,
                                                   const struct tenon_contract *contract,
                                                   const struct tenon_envelope *envelope);

#endif

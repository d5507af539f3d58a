/* The generated headers. */
#ifndef BENCH_SCHEMAS_H
#define BENCH_SCHEMAS_H

#include "contacts.h"
#include "detections.h"
#include "embedding.h"
#include "incident.h"
#include "invoice.h"
#include "orders.h"
#include "patch.h"
#include "plan.h"
#include "tallies.h"
#include "wide.h"

#endif

/* All that a generated source needs. */
#ifndef TENON_GENERATED_H
#define TENON_GENERATED_H

#include "tenon/gen/call.h"
#include "tenon/gen/descriptor.h"
#include "tenon/gen/format.h"
#include "tenon/gen/lane.h"
#include "tenon/gen/pattern.h"
#include "tenon/gen/rules.h"
#include "tenon/gen/tables.h"
#include "tenon/gen/write.h"

#endif

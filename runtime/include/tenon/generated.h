/* All that a generated source needs. */
#ifndef TENON_GENERATED_H
#define TENON_GENERATED_H

#include "tenon/descriptor.h"
#include "tenon/format.h"
#include "tenon/lane.h"
#include "tenon/pattern.h"
#include "tenon/rules.h"
#include "tenon/tables.h"
#include "tenon/write.h"

#endif

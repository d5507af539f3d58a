/* The core runtime: what a program needs to call a generated parser. It depends on libc alone. */
#ifndef TENON_H
#define TENON_H

#define TENON_VERSION "0.2.0"

/* Changes whenever generated code and the runtime must be rebuilt together. */
#define TENON_ABI_VERSION 2

#include "tenon/builders.h"
#include "tenon/hooks.h"
#include "tenon/layers.h"
#include "tenon/parser.h"
#include "tenon/route.h"
#include "tenon/stream.h"

#endif

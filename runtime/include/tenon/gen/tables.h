/* What the constant tables of a generated source need. */
#ifndef TENON_TABLES_H
#define TENON_TABLES_H

#include <float.h>

#include "tenon/gen/lookup.h"
#include "tenon/gen/readers.h"
#include "tenon/gen/shortcut.h"

/* The tables name only the fields that matter. Before C++20 that is an extension of gcc and clang. */
#define TENON_PRAGMA(text) _Pragma(#text)
#define TENON_ALLOW(warning) TENON_PRAGMA(GCC diagnostic ignored warning)

#if defined(__cplusplus) && defined(__GNUC__)
#define TENON_BEGIN_TABLES                  \
    TENON_PRAGMA(GCC diagnostic push)       \
    TENON_ALLOW("-Wpragmas")                \
    TENON_ALLOW("-Wunknown-warning-option") \
    TENON_ALLOW("-Wpedantic")               \
    TENON_ALLOW("-Wc++20-extensions")       \
    TENON_ALLOW("-Wmissing-field-initializers")
#define TENON_END_TABLES TENON_PRAGMA(GCC diagnostic pop)
#else
#define TENON_BEGIN_TABLES
#define TENON_END_TABLES
#endif

/* Starts both the declaration and the definition of a descriptor that is pointed at before it is defined. */
#ifdef __cplusplus
#define TENON_FORWARD extern
#else
#define TENON_FORWARD static
#endif

#endif

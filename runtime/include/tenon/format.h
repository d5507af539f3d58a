/* The formats that are asserted. Each is its own object, so a program links only those that it uses. */
#ifndef TENON_FORMAT_H
#define TENON_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The format "date-time" is the object tenon_format_date_time, and so on. */
struct tenon_format {
    const char *name;
    bool (*matches)(const char *text, size_t size);
};

/* NULL if that format is not asserted. */
const struct tenon_format *tenon_format_named(const char *name);

#ifdef __cplusplus
}
#endif

#endif

/* The formats that are asserted. Each is its own object, so a program links only those that it uses. */
#ifndef TENON_FORMAT_H
#define TENON_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * The format "date-time" is the object tenon_format_date_time, and so on. Its texts lie within it, since a
 * linker keeps or drops all the strings that a file's tables point at together.
 */
struct tenon_format {
    char name[24];
    bool (*matches)(const char *text, size_t size); /* the text is valid UTF-8 */
    char example[48];
    char explanation[160]; /* the name, the example and what texts mostly get wrong, for a violation */
    bool (*matched_in_edition_1)(const char *text, size_t size); /* NULL if nothing has changed since */
};

extern const struct tenon_format tenon_format_date_time;
extern const struct tenon_format tenon_format_date;
extern const struct tenon_format tenon_format_time;
extern const struct tenon_format tenon_format_duration;
extern const struct tenon_format tenon_format_email;
extern const struct tenon_format tenon_format_hostname;
extern const struct tenon_format tenon_format_idn_email;
extern const struct tenon_format tenon_format_idn_hostname;
extern const struct tenon_format tenon_format_regex;
extern const struct tenon_format tenon_format_ipv4;
extern const struct tenon_format tenon_format_ipv6;
extern const struct tenon_format tenon_format_uri;
extern const struct tenon_format tenon_format_uri_reference;
extern const struct tenon_format tenon_format_iri;
extern const struct tenon_format tenon_format_iri_reference;
extern const struct tenon_format tenon_format_uri_template;
extern const struct tenon_format tenon_format_uuid;
extern const struct tenon_format tenon_format_json_pointer;
extern const struct tenon_format tenon_format_relative_json_pointer;

/* NULL if that format is not asserted. */
const struct tenon_format *tenon_format_named(const char *name);

#ifdef __cplusplus
}
#endif

#endif

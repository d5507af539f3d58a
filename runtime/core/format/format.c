#include "tenon/gen/format.h"

#include <string.h>

const struct tenon_format *tenon_format_named(const char *name)
{
    static const struct tenon_format *const formats[] = {
        &tenon_format_date_time,    &tenon_format_date,
        &tenon_format_time,         &tenon_format_duration,
        &tenon_format_email,        &tenon_format_hostname,
        &tenon_format_ipv4,         &tenon_format_ipv6,
        &tenon_format_uri,          &tenon_format_uri_reference,
        &tenon_format_iri,          &tenon_format_iri_reference,
        &tenon_format_uri_template, &tenon_format_uuid,
        &tenon_format_json_pointer, &tenon_format_relative_json_pointer,
        &tenon_format_idn_email,    &tenon_format_idn_hostname,
        &tenon_format_regex};

    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (!strcmp(formats[i]->name, name))
            return formats[i];
    return NULL;
}

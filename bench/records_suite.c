/* The workloads of workloads.py. */
#include "subjects.h"

static const struct row rows[] = {
    {"invoice", &invoice_subject},
    {"incident-small", &incident_subject},
    {"incident-medium", &incident_subject},
    {"incident-large", &incident_subject},
    {"incident-cjk", &incident_subject},
    {"incident-spaced", &incident_subject},
    {"incident-indented", &incident_subject},
    {"incident-tabs", &incident_subject},
    {"incident-sorted", &incident_subject},
    {"incident-shuffled", &incident_subject},
    {"detections", &detections_subject},
};

const struct suite records_suite = {"Parsing records",    rows,           COUNT(rows), parsing_sides,
                                    COUNT(parsing_sides), parsing_ratios, true};

/* The workloads of shapes.py. */
#include "subjects.h"

static const struct row rows[] = {
    {"contacts", &contacts_subject},               /* optional and nullable members */
    {"contacts-openai", &contacts_openai_subject}, /* the same, with null for absent */
    {"plan", &plan_subject},                       /* tagged unions */
    {"tallies", &tallies_subject},                 /* maps */
    {"orders", &orders_subject},                   /* patterns and formats */
    {"embedding", &embedding_subject},             /* 17-digit floats */
    {"patch", &patch_subject},                     /* text full of escapes */
    {"wide", &wide_subject},                       /* 200 members */
};

const struct suite shapes_suite = {"Parsing other shapes", rows,           COUNT(rows), parsing_sides,
                                   COUNT(parsing_sides),   parsing_ratios, true};

/* The files of providers' batch jobs: many requests, and later their results. */
#ifndef GENERATOR_BATCH_H
#define GENERATOR_BATCH_H

#include "tools/many/journal.h"

/* Prints a request for each task, in the route's form. The client need not have a contract. False after an
 * error. */
bool print_batch(struct diagnostics *diagnostics, const struct setup *setup, struct shelf *tasks);

/* Shelves each body of such a file, as the part after its id. False after an error. Close the shelf either
 * way. */
bool read_batch(struct diagnostics *diagnostics, const char *path, struct shelf *bodies);

#endif

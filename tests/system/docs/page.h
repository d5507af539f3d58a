/*
 * Follows a page of the manual from top to bottom, as a reader would. Each fenced block must be one of these:
 *
 *   console     Each "$ " line is run, and must succeed and print what stands below it.
 *   a file      Its lead-in ends in "`NAME`:". It is saved as that, and a later block must use it.
 *   an excerpt  Its lead-in ends in a link and a colon. It must stand in that example or test.
 *   sh          It builds tenon itself, so it may only export variables and make targets that exist.
 *   text        It is a diagram, and its lead-in says so.
 */
#ifndef TESTS_DOCS_PAGE_H
#define TESTS_DOCS_PAGE_H

#include "support/sandbox.h"

/* Prints each block that fails or that nothing tests, and returns their number. A model is at the URL. */
size_t follow_page(struct sandbox *box, const char *path, const char *text, const char *url);

#endif

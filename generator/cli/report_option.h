/* An option that names the file for a report in XML or HTML. */
#ifndef GENERATOR_REPORT_OPTION_H
#define GENERATOR_REPORT_OPTION_H

#include "cli/command.h"

/*
 * False, after a usage error, if the file is there and is no earlier report. Someone who takes the option
 * for a flag would otherwise lose the input that follows it.
 */
bool check_report_option(struct invocation *invocation, const char *name);

#endif

/* --header, which takes secrets from the environment or a file, since anyone can read an argument list. */
#ifndef GENERATOR_HEADER_OPTION_H
#define GENERATOR_HEADER_OPTION_H

#include "cli/command.h"
#include "tenon/client.h"

#define HEADER_OPTION                                                                             \
    {                                                                                             \
        .name = "--header", .value = "HEADER",                                                    \
        .help = "send 'Name: value', 'Name: ${VARIABLE}', or the lines of @FILE", .repeats = true \
    }

/* False after an error. */
bool read_header_options(struct invocation *invocation, struct tenon_client *client);

#endif

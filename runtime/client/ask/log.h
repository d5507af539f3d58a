/* Appends attempts to a log. schemas/log_line.yaml defines a line, and its generated parser reads one. */
#ifndef TENON_CLIENT_LOG_H
#define TENON_CLIENT_LOG_H

#include "ask/call.h"

struct tenon_log {
    int file; /* -1 if there is no log */
    char ask_id[33];
};

/* Creates the file, private to its owner, if there is none. The path may be NULL. */
bool tenon_log_open(struct tenon_log *log, const char *path, struct tenon_error *error);

/* Writes the client's last attempt, and never waits past the call's deadline. The stop is NULL if a repair
 * follows. */
bool tenon_log_append(const struct tenon_log *log, struct tenon_call *call, const char *stop,
                      struct tenon_error *error);

void tenon_log_close(struct tenon_log *log);

#endif

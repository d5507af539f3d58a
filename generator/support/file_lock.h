/* Makes runs that read a file and then replace it take turns, so that none undoes another's work. */
#ifndef GENERATOR_FILE_LOCK_H
#define GENERATOR_FILE_LOCK_H

#include "support/diagnostics.h"

struct file_lock {
    int descriptor;
};

/* Waits its turn. The file and its folders are created if need be. False after an error. */
bool lock_file(struct diagnostics *diagnostics, const char *path, struct file_lock *lock);

void unlock_file(struct file_lock *lock);

#endif

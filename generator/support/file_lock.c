#include "support/file_lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"

/* The run whose turn came before may have put a new file under the path. */
static bool is_current(int descriptor, const char *path)
{
    struct stat held, named;

    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

/* Returns 0 or an errno. */
static int wait_for_turn(const char *path, struct file_lock *lock)
{
    for (;;) {
        lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock->descriptor < 0)
            return errno;

        int error = flock(lock->descriptor, LOCK_EX) == 0 ? 0 : errno;

        if (!error && is_current(lock->descriptor, path))
            return 0;
        unlock_file(lock);
        if (error && error != EINTR)
            return error;
    }
}

bool lock_file(struct diagnostics *diagnostics, const char *path, struct file_lock *lock)
{
    int error = make_folders_for(diagnostics->arena, path);

    if (!error)
        error = wait_for_turn(path, lock);
    if (error)
        report_error(diagnostics, (struct span){0}, "unwritable-file", "cannot write '%s': %s", path,
                     strerror(error));
    return !error;
}

void unlock_file(struct file_lock *lock)
{
    close(lock->descriptor);
}

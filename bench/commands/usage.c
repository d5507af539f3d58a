/*
 * Runs a command, writes its seconds on the clock, its seconds of processor time and its peak memory in KiB
 * to a file, and exits as it did. Python cannot measure this itself: a child inherits its parent's peak.
 */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

enum {
    EXIT_NOT_MEASURED = 125
};

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    double start = now(), elapsed;
    struct rusage usage;
    FILE *report;
    pid_t child;
    int status;

    if (argc < 3) {
        fputs("usage: usage REPORT COMMAND...\n", stderr);
        return EXIT_NOT_MEASURED;
    }
    if (posix_spawnp(&child, argv[2], NULL, NULL, argv + 2, environ) != 0 || waitpid(child, &status, 0) < 0)
        return EXIT_NOT_MEASURED;
    elapsed = now() - start;
    if (getrusage(RUSAGE_CHILDREN, &usage) != 0 || !(report = fopen(argv[1], "w")))
        return EXIT_NOT_MEASURED;
    fprintf(report, "%f %f %ld\n", elapsed, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
            usage.ru_maxrss);
    return fclose(report) == 0 && WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_NOT_MEASURED;
}

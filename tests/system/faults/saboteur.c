/*
 * Preloaded into tenon, this spoils one call, its libraries' included: the FAULT_TURN-th of a kind. FAULT is
 * "memory" or "disk" for a call that fails, or the number of a signal that arrives among the calls on files.
 */
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum kind {
    MEMORY,
    DISK
};

/* libc's functions have no context to keep these in. */
static enum kind spoiled_kind;
static long countdown;
static int signal_number;

__attribute__((constructor)) static void read_orders(void)
{
    const char *fault = getenv("FAULT"), *turn = getenv("FAULT_TURN");

    if (!fault || !turn)
        abort();
    spoiled_kind = strcmp(fault, "memory") == 0 ? MEMORY : DISK;
    signal_number = (int)strtol(fault, NULL, 10);
    countdown = strtol(turn, NULL, 10);
}

/* libcrypto allocates thousands of times as it starts, which is too often to give each a turn. */
static bool is_in_libcrypto(const void *code)
{
    Dl_info found;

    return dladdr(code, &found) && strstr(found.dli_fname, "libcrypto");
}

static bool must_fail(enum kind kind, const void *caller)
{
    if (kind != spoiled_kind || is_in_libcrypto(caller) || --countdown != 0)
        return false;
    fputs("sabotaged\n", stderr);
    if (signal_number)
        raise(signal_number);
    errno = kind == DISK ? ENOSPC : ENOMEM;
    return !signal_number;
}

#define SPOIL(type, name, parameters, arguments, kind, failure)                           \
    type spoiled_##name parameters __asm__(#name);                                        \
    type spoiled_##name parameters                                                        \
    {                                                                                     \
        static __typeof__(name) *real;                                                    \
                                                                                          \
        if (!real)                                                                        \
            *(void **)&real = dlsym(RTLD_NEXT, #name);                                    \
        return must_fail(kind, __builtin_return_address(0)) ? (failure) : real arguments; \
    }

SPOIL(void *, malloc, (size_t size), (size), MEMORY, NULL)
SPOIL(void *, calloc, (size_t count, size_t size), (count, size), MEMORY, NULL)
SPOIL(void *, realloc, (void *block, size_t size), (block, size), MEMORY, NULL)
SPOIL(int, mkdir, (const char *path, mode_t mode), (path, mode), DISK, -1)
SPOIL(int, mkstemp64, (char *path), (path), DISK, -1)
SPOIL(ssize_t, write, (int descriptor, const void *bytes, size_t size), (descriptor, bytes, size), DISK, -1)
SPOIL(int, rename, (const char *from, const char *to), (from, to), DISK, -1)

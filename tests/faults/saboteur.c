/*
 * Preloaded into tenon, this spoils one call, its libraries' included: the FAULT_TURN-th of a kind. FAULT is
 * "memory", "libcrypto" (its memory) or "disk" for a call that fails, or the number of a signal that arrives
 * among the calls on files.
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

#include <openssl/crypto.h>

enum kind {
    MEMORY,
    LIBCRYPTO,
    DISK
};

/* libc's functions have no context to keep these in. */
static enum kind spoiled_kind, allocating_for;
static long countdown;
static int signal_number;

static void *realloc_for_libcrypto(void *block, size_t size, const char *file, int line)
{
    (void)file, (void)line;
    allocating_for = LIBCRYPTO;
    block = realloc(block, size);
    allocating_for = MEMORY;
    return block;
}

static void *malloc_for_libcrypto(size_t size, const char *file, int line)
{
    return realloc_for_libcrypto(NULL, size, file, line);
}

__attribute__((constructor)) static void read_orders(void)
{
    const char *fault = getenv("FAULT"), *turn = getenv("FAULT_TURN");

    if (!fault || !turn || !CRYPTO_set_mem_functions(malloc_for_libcrypto, realloc_for_libcrypto, NULL))
        abort();
    spoiled_kind = strcmp(fault, "memory") == 0 ? MEMORY : strcmp(fault, "libcrypto") == 0 ? LIBCRYPTO : DISK;
    signal_number = (int)strtol(fault, NULL, 10);
    countdown = strtol(turn, NULL, 10);
}

static bool must_fail(enum kind kind)
{
    if (kind != spoiled_kind || --countdown != 0)
        return false;
    fputs("sabotaged\n", stderr);
    if (signal_number)
        raise(signal_number);
    errno = kind == DISK ? ENOSPC : ENOMEM;
    return !signal_number;
}

#define SPOIL(type, name, parameters, arguments, kind, failure) \
    type spoiled_##name parameters __asm__(#name);              \
    type spoiled_##name parameters                              \
    {                                                           \
        static __typeof__(name) *real;                          \
                                                                \
        if (!real)                                              \
            *(void **)&real = dlsym(RTLD_NEXT, #name);          \
        return must_fail(kind) ? (failure) : real arguments;    \
    }

SPOIL(void *, malloc, (size_t size), (size), allocating_for, NULL)
SPOIL(void *, calloc, (size_t count, size_t size), (count, size), allocating_for, NULL)
SPOIL(void *, realloc, (void *block, size_t size), (block, size), allocating_for, NULL)
SPOIL(int, mkdir, (const char *path, mode_t mode), (path, mode), DISK, -1)
SPOIL(int, mkstemp64, (char *path), (path), DISK, -1)
SPOIL(ssize_t, write, (int descriptor, const void *bytes, size_t size), (descriptor, bytes, size), DISK, -1)
SPOIL(int, rename, (const char *from, const char *to), (from, to), DISK, -1)

#include "support/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 2 * 1024, /* many arenas are for a moment's work, and each block is zeroed */
    BLOCK_SIZE = 64 * 1024,
    USUAL_TEXT_SIZE = 256
};

struct arena_block {
    struct arena_block *next;
    max_align_t bytes[];
};

void exit_out_of_memory(void)
{
    fputs("tenon: error: out of memory\n", stderr);
    exit(2);
}

void arena_limit(struct arena *arena)
{
    arena->limit = (size_t)ARENA_LIMIT_MIB << 20;
}

struct arena arena_beside(const struct arena *arena)
{
    return (struct arena){.size = arena->size, .limit = arena->limit};
}

/* Every stage allocates as it works, so this also bounds the time that any definition can take. */
static void count_block(struct arena *arena, size_t size)
{
    arena->size += size;
    if (arena->limit && arena->size > arena->limit) {
        fprintf(stderr,
                "tenon: error: the definition needs over %d MiB of memory; split it, or name fewer routes or "
                "entries "
                "[definition-too-large]\n",
                ARENA_LIMIT_MIB);
        exit(2);
    }
}

static unsigned char *add_block(struct arena *arena, size_t size)
{
    count_block(arena, size);

    struct arena_block *block = calloc(1, sizeof *block + size);

    if (!block)
        exit_out_of_memory();
    block->next = arena->blocks;
    arena->blocks = block;
    return (unsigned char *)block->bytes;
}

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t total;

    if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 2)
        exit_out_of_memory();
#ifdef ARENA_SEPARATE_BLOCKS /* so that a sanitizer sees every overrun */
    return add_block(arena, total);
#endif
    total = (total + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (total > BLOCK_SIZE / 4)
        return add_block(arena, total);
    if (!arena->next || total > (size_t)(arena->end - arena->next)) {
        size_t wanted = arena->block_size ? 2 * arena->block_size : FIRST_BLOCK_SIZE;

        arena->block_size = wanted > BLOCK_SIZE ? BLOCK_SIZE : wanted > total ? wanted : total;
        arena->next = add_block(arena, arena->block_size);
        arena->end = arena->next + arena->block_size;
    }
    arena->next += total;
    return arena->next - total;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size + 1, 1);

    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    char usual[USUAL_TEXT_SIZE];
    va_list arguments;

    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(usual, sizeof usual, format, arguments) + 1;
    va_end(arguments);

    char *text = arena_alloc(arena, size, 1);

    if (size <= sizeof usual)
        return memcpy(text, usual, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;

        arena->blocks = block->next;
        free(block);
    }
    *arena = (struct arena){0};
}

void *arena_make_room(struct arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 4;

    void *larger = arena_alloc(arena, *capacity, size);

    return count ? memcpy(larger, items, count * size) : larger;
}

/* One arena holds all that a command builds, and frees it at once. */
#ifndef GENERATOR_ARENA_H
#define GENERATOR_ARENA_H

#include <stddef.h>

#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A zeroed arena is empty. */
struct arena {
    struct arena_block *blocks;
    unsigned char *next, *end;
    size_t block_size; /* of the one that next points into */
    size_t size;       /* of its blocks */
    size_t limit;      /* of that size while it holds a definition's work, or 0 */
};

/* Ends the program with status 2. No output file is open while the generator allocates. */
_Noreturn void exit_out_of_memory(void);

/* Zeroed, and never NULL. */
__attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t count, size_t size);
#define NEW(arena, type) ((type *)arena_alloc(arena, 1, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* A NUL follows the copy. */
__attribute__((returns_nonnull)) void *arena_copy(struct arena *arena, const void *bytes, size_t size);
__attribute__((returns_nonnull)) char *arena_printf(struct arena *arena, const char *format, ...)
    PRINTF_LIKE(2, 3);

/* From here on, passing ARENA_LIMIT_MIB ends the program with status 2, blaming the definition. */
#define ARENA_LIMIT_MIB 800
void arena_limit(struct arena *arena);

/* An empty arena for passing work, which may use what the other's limit leaves. */
struct arena arena_beside(const struct arena *arena);

void arena_free(struct arena *arena);

/* A growable array in an arena. A zeroed one is empty. */
#define LIST(type)               \
    struct {                     \
        __typeof__(type) *items; \
        size_t count, capacity;  \
    }

/* The value must not itself push to the list. */
#define LIST_PUSH(arena, list, ...)                                                                  \
    ((list).items =                                                                                  \
         arena_make_room(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* Gives the list items of its own, in the arena. */
#define LIST_UNSHARE(arena, list)                                                         \
    ((list).items = arena_copy(arena, (list).items, (list).count * sizeof *(list).items), \
     (list).capacity = (list).count)

__attribute__((returns_nonnull)) void *arena_make_room(struct arena *arena, void *items, size_t count,
                                                       size_t *capacity, size_t size);

#endif

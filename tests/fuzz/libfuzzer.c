/* Lets libFuzzer drive a target. Half of the mutations are the target's own, and half are libFuzzer's. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct arena arena = {0};
    struct fuzz_input input = unpack_input(&arena, bytes, size);

    fuzz_check(&arena, &input);
    arena_free(&arena);
    return 0;
}

/* One of the files that the pattern in FUZZ_SEEDS matches; empty if there is none. */
static struct tenon_string outside_seed(struct arena *arena, uint64_t *random)
{
    static glob_t files;
    const char *pattern = getenv("FUZZ_SEEDS");

    if (!pattern || !pattern[0])
        return string_of("");
    if (!files.gl_pathc)
        REQUIRE(glob(pattern, 0, NULL, &files) == 0);
    return contents_of(arena, files.gl_pathv[random_below(random, files.gl_pathc)]);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    struct arena arena = {0};
    struct fuzz_input input = unpack_input(&arena, bytes, size);
    uint64_t random = seed;

    if (input.text.size && one_in(&random, 2)) {
        arena_free(&arena);
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    if (!input.text.size || one_in(&random, 8)) {
        input = empty_input(&random);
        if (one_in(&random, 4))
            input.text = outside_seed(&arena, &random);
    }
    fuzz_vary(&arena, &random, &input);

    struct tenon_string packed = pack_input(&arena, &input);

    size = packed.size < capacity ? packed.size : capacity;
    memcpy(bytes, packed.data, size);
    arena_free(&arena);
    return size;
}

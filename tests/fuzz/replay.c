/*
 * Drives a target without libFuzzer.
 *
 *   replay COUNT FILE    checks COUNT seeded inputs; after a failure FILE holds the one at fault
 *   replay - FILE...     checks stored inputs
 */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "support/documents.h"

enum {
    VARIATIONS = 4,      /* of each input that is drawn */
    LEAST_DEEP_SHARE = 8 /* one input in so many must be sound, or the run proves little */
};

static bool check_and_keep(struct arena *arena, const struct fuzz_input *input, const char *path)
{
    struct tenon_string packed = pack_input(arena, input);
    FILE *file = fopen(path, "wb");

    REQUIRE(file && fwrite(packed.data, 1, packed.size, file) == packed.size && fclose(file) == 0);
    return fuzz_check(arena, input);
}

static int check_seeded(size_t count, const char *path)
{
    uint64_t random = 1;
    size_t deep = 0;

    for (size_t i = 0; i < count; i += VARIATIONS) {
        struct arena arena = {0};
        struct fuzz_input input = empty_input(&random);

        for (int variation = 0; variation < VARIATIONS; variation++) {
            if (variation + 1 < VARIATIONS)
                fuzz_vary(&arena, &random, &input);
            else
                input.text = mutate_document(&arena, &random, input.text);
            deep += check_and_keep(&arena, &input, path);
        }
        arena_free(&arena);
    }
    remove(path);
    printf("%zu inputs, of which %zu reached the deepest checks\n", count, deep);
    return deep < count / LEAST_DEEP_SHARE;
}

static int check_stored(char **paths)
{
    size_t count = 0, deep = 0;

    for (; paths[count]; count++) {
        struct arena arena = {0};
        struct tenon_string packed = contents_of(&arena, paths[count]);
        struct fuzz_input input = unpack_input(&arena, packed.data, packed.size);

        fprintf(stderr, "%s\n", paths[count]);
        deep += fuzz_check(&arena, &input);
        arena_free(&arena);
    }
    printf("%zu inputs, of which %zu reached the deepest checks\n", count, deep);
    return 0;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    return strcmp(argv[1], "-") == 0 ? check_stored(argv + 2)
                                     : check_seeded(strtoul(argv[1], NULL, 10), argv[2]);
}

#include "driver/joined_runtime.h"

#include "support/path.h"

/* The build makes these with packaging/join-runtime.sh. */
static const unsigned char header[] = {
#include "joined/tenon.h.inc"
};

static const unsigned char source[] = {
#include "joined/tenon.c.inc"
};

void list_runtime_files(struct arena *arena, const char *folder, struct output_file files[RUNTIME_FILE_COUNT])
{
    files[0] =
        (struct output_file){path_in(arena, folder, "tenon.h"), {(const char *)header, sizeof header}, false};
    files[1] =
        (struct output_file){path_in(arena, folder, "tenon.c"), {(const char *)source, sizeof source}, false};
}

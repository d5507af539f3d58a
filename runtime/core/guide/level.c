#include "guide/level.h"

#include "json/text.h"

TENON_BEGIN_TABLES
const struct tenon_type tenon_unknown_value = {
    .storage = TENON_STORE_NOTHING, .json_types = TENON_JSON_ANY, .walk = tenon_walk_any};
const struct tenon_reading tenon_zeroed_reading = {.type = NULL};
TENON_END_TABLES

bool tenon_thaw_level(struct tenon_guide *guide)
{
    struct tenon_memory memory = tenon_spare_memory(guide);
    size_t below = guide->level->below, size = below + sizeof *guide->level;
    unsigned char *copy = (unsigned char *)tenon_scratch(&memory, size);

    if (!copy)
        return tenon_halt(guide, TENON_STOP_MEMORY);
    memcpy(copy, (unsigned char *)guide->level - below, size);
    guide->level = (struct tenon_level *)(void *)(copy + below);
    return true;
}

uint64_t tenon_parents_of(const struct tenon_level *level, uint64_t readings)
{
    uint64_t parents = 0;

    for (; readings; readings &= readings - 1)
        parents |= tenon_first_reading(level, readings)->parents;
    return parents;
}

struct tenon_string tenon_decode_part(const char *quote, const char *end, struct tenon_memory *memory)
{
    char *decoded = (char *)tenon_keep(memory, (size_t)(end - quote));
    struct tenon_string string = {decoded, 0};

    if (!decoded)
        return string;
    for (const char *at = quote + 1; at < end;) {
        if (*at == '\\')
            string.size += tenon_decode_escape(&at, decoded + string.size);
        else
            decoded[string.size++] = *at++;
    }
    decoded[string.size] = '\0';
    return string;
}

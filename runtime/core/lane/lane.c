/* The engine's side of the fast lane. */
#include "tenon/gen/lane.h"

#include "engine/trial.h"
#include "lane/run.h"
#include "json/sort.h"

static char *lane_result(const struct tenon_lane *lane, char *end)
{
    return end && !lane->walk->violations && lane->walk->rounding == TENON_ROUNDING_NONE ? end
                                                                                         : lane->dead_end;
}

char *tenon_lane_value(struct tenon_lane *lane, char *at, size_t depth, void *out,
                       const struct tenon_type *type)
{
    if (at == lane->dead_end || tenon_lane_walk(lane)->violations)
        return lane->dead_end;
    at = tenon_skip_space(at);
    lane->walk->reader.depth_left = depth;
    return lane_result(
        lane, tenon_walk_value(lane->walk, tenon_spot_at(at, NULL), type, memset(out, 0, type->size)));
}

char *tenon_lane_unusual(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    return tenon_lane_value(lane, at, 0, out, type);
}

char *tenon_lane_text(struct tenon_lane *lane, char *at, struct tenon_string *out,
                      const struct tenon_type *type)
{
    if (*at != '"')
        return tenon_lane_unusual(lane, at, out, type);
    return lane_result(lane, tenon_walk_string(tenon_lane_walk(lane), at, NULL, type, out));
}

char *tenon_lane_key_text(struct tenon_lane *lane, char *at, struct tenon_string *out)
{
    struct tenon_reader *reader = &tenon_lane_walk(lane)->reader;
    char *end = *(at = tenon_skip_any_space(at)) == '"' ? tenon_read_string(reader, at, out) : NULL;

    return lane_result(lane, end && tenon_vet_text(lane->walk, tenon_spot_at(at, NULL), *out) ? end : NULL);
}

char *tenon_lane_find_tag(struct tenon_lane *lane, char *at, size_t depth, const struct tenon_type *type)
{
    char *tag = NULL;

    tenon_lane_walk(lane)->reader.depth_left = depth;
    if (!tenon_find_value(lane->walk, at, type->choice->discriminator, &tag))
        lane->walk->violations++;
    return lane_result(lane, tag);
}

void tenon_lane_fill(void *record, const struct tenon_type *type, uint32_t member)
{
    const struct tenon_member *field = &type->object->members[member];
    unsigned char *bytes = (unsigned char *)record;

    memset(bytes + field->offset, 0, tenon_member_size(field));
    if (*(const bool *)(bytes + field->has_offset))
        tenon_make_blank(field, record);
    else
        tenon_make_absent(field, record);
}

/* Compares the strings that the items start with, or their bytes. */
static bool copies_differ(struct tenon_memory memory, const char *items, size_t count, size_t item_size,
                          bool by_bytes)
{
    for (size_t i = 0; i < count; i++) {
        struct tenon_string string = {items + i * item_size, item_size};
        void *slot = tenon_scratch(&memory, sizeof string);

        if (!slot)
            return false;
        memcpy(slot, by_bytes ? (const void *)&string : string.data, sizeof string);
    }
    return !tenon_find_repeat(memory.high, count, sizeof(struct tenon_string));
}

bool tenon_lane_values_differ(struct tenon_lane *lane, const void *items, size_t count, size_t item_size)
{
    return copies_differ(*lane->memory, (const char *)items, count, item_size, true);
}

bool tenon_lane_strings_differ(struct tenon_lane *lane, const void *items, size_t count, size_t item_size)
{
    if (count <= TENON_FEW_STRINGS)
        return !tenon_find_repeat((void *)items, count, item_size);
    return copies_differ(*lane->memory, (const char *)items, count, item_size, false);
}

/* The engine's side of the fast lane. */
#include "tenon/gen/lane.h"

#include "engine/dialect.h"
#include "engine/trial.h"
#include "json/sort.h"

static char *lane_result(const struct tenon_lane *lane, char *end)
{
    return end && !lane->walk->violations && lane->walk->rounding == TENON_ROUNDING_NONE ? end
                                                                                         : lane->dead_end;
}

char *tenon_lane_value(struct tenon_lane *lane, char *at, size_t depth, void *out,
                       const struct tenon_type *type)
{
    if (at == lane->dead_end || lane->walk->violations)
        return lane->dead_end;
    lane->walk->reader.depth_left = depth;
    return lane_result(
        lane, tenon_walk_value(lane->walk, tenon_spot_at(at, NULL), type, memset(out, 0, type->size)));
}

char *tenon_lane_text(struct tenon_lane *lane, char *at, struct tenon_string *out,
                      const struct tenon_type *type)
{
    return lane_result(lane,
                       *at == '"' ? tenon_walk_string(lane->walk, tenon_spot_at(at, NULL), type, out) : NULL);
}

char *tenon_lane_entry_key_slowly(struct tenon_lane *lane, char *at, struct tenon_string *out)
{
    char *end = *at == '"' ? tenon_read_string(&lane->walk->reader, at, out) : NULL;

    return lane_result(lane, end && tenon_vet_text(lane->walk, tenon_spot_at(at, NULL), *out) ? end : NULL);
}

char *tenon_lane_call_string(struct tenon_lane *lane, char *at, struct tenon_string *out,
                             const struct tenon_type *type)
{
    return tenon_lane_matching(lane, at, out, type);
}

char *tenon_lane_call_integer(struct tenon_lane *lane, char *at, void *out, const struct tenon_type *type)
{
    const struct tenon_number_rules *rules = type->number;

    if (type->storage == TENON_STORE_UNSIGNED && rules->highest_integer > INT64_MAX)
        return tenon_lane_value(lane, at, 0, out, type);
    return tenon_lane_integer(lane, at, out, type->size, (int64_t)rules->lowest_integer,
                              (int64_t)rules->highest_integer, type);
}

char *tenon_lane_call_double(struct tenon_lane *lane, char *at, double *out, const struct tenon_type *type)
{
    return tenon_lane_double(lane, at, out, type->number->lowest, type->number->highest, type);
}

char *tenon_lane_call_enum(struct tenon_lane *lane, char *at, void *out, const struct tenon_words *values,
                           const struct tenon_type *type)
{
    return tenon_lane_enum(lane, at, out, type->size, values, type);
}

char *tenon_lane_spaced_colon(const struct tenon_lane *lane, char *at)
{
    return tenon_lane_colon(lane, at);
}

char *tenon_lane_spaced_comma(const struct tenon_lane *lane, char *at)
{
    bool has_comma = tenon_lane_comma(&at);

    return has_comma == (*at == '"') ? at : lane->dead_end;
}

char *tenon_lane_find_tag(struct tenon_lane *lane, char *at, size_t depth, const struct tenon_type *type)
{
    char *tag = NULL;

    lane->walk->reader.depth_left = depth;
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

bool tenon_run_lane(struct tenon_walk *walk, void *out)
{
    struct tenon_judgement *judgement = walk->judgement;
    struct tenon_reader *reader = &walk->reader;
    uint64_t spent = judgement->work.spent;
    char *at = walk->shapes ? tenon_open_answer(walk) : tenon_skip_space(reader->text);
    struct tenon_lane lane = {reader->text,
                              reader->bitmap,
                              &judgement->memory,
                              walk->plain_text_bytes,
                              reader->text + reader->size + 1,
                              walk->shapes,
                              walk};

    walk->quiet = true;
    if (at) {
        at = judgement->definition->lane(&lane, at, reader->depth_left, out);
        if (walk->shapes ? tenon_close_answer(walk, at) : tenon_skip_space(at) == reader->text + reader->size)
            return true;
    }
    /* The engine's verdict must not depend on whether there is a lane. */
    tenon_abandon_walk(walk, spent);
    return false;
}

/* Runs a definition's lane. It is inline, since a short payload takes less time to read than to set up for.
 */
#ifndef TENON_LANE_RUN_H
#define TENON_LANE_RUN_H

#include "engine/start.h"
#include "engine/wrapper.h"
#include "tenon/gen/cursor.h"
#include "tenon/gen/shape.h"

/* The engine's walk, which is made ready when the lane first needs it. */
TENON_INLINE struct tenon_walk *tenon_lane_walk(struct tenon_lane *lane)
{
    if (!lane->has_walked) {
        tenon_ready_walk(lane->walk);
        lane->walk->quiet = lane->has_walked = true;
    }
    return lane->walk;
}

/* By what follows the first bracket, or else the first string. A wrong guess costs only time. */
TENON_INLINE void tenon_foresee_layout(struct tenon_lane *lane, char *at)
{
    if (at[1] == '\n') {
        lane->indent_bytes = at[2] == '\t' ? TENON_EACH_BYTE('\t') : TENON_EACH_BYTE(' ');
        lane->indent_step =
            tenon_lowest_bit((tenon_word_at(at + 2) ^ lane->indent_bytes) | UINT64_C(1) << 63) / 8;
    } else if (lane->plain_text_bytes >= TENON_LANE_SHORT_TEXT) {
        struct tenon_cursor in = tenon_cursor_at(lane, at + 2, 0, TENON_LAYOUT_ANY);
        const char *quote = at + 3 + tenon_lane_run(&in);

        lane->layout = quote[2] == ' ' ? TENON_LAYOUT_SPACED : TENON_LAYOUT_COMPACT;
    }
}

/* Reads the whole copy, which starts there, in the dialect of the parser's route. */
static inline bool tenon_read_answer(struct tenon_lane *lane, const char *top, void *out)
{
    struct tenon_walk *walk = tenon_lane_walk(lane);
    const struct tenon_definition *definition = walk->judgement->definition;
    char *at;

    lane->shapes = walk->shapes = tenon_answer_shapes(definition, walk->judgement->parser->route);
    if (!(at = tenon_open_answer(walk)))
        return false;
    lane->top_depth += at != top;
    return tenon_close_answer(walk, definition->lane(lane, at, definition->max_depth, out));
}

enum tenon_lane_outcome {
    TENON_LANE_PASSED,      /* the payload's syntax and schema */
    TENON_LANE_HANDED_OVER, /* the walk's copy can be read again, once it has been abandoned */
    TENON_LANE_SPOILT       /* there is no copy in UTF-8 with a clean bitmap */
};

TENON_INLINE enum tenon_lane_outcome tenon_run_lane(struct tenon_walk *walk,
                                                    struct tenon_judgement *judgement, const char *json,
                                                    size_t size, void *out)
{
    const struct tenon_definition *definition = judgement->definition;
    const struct tenon_parser *parser = judgement->parser;
    unsigned char *high = judgement->memory.high;
    struct tenon_lane lane;
    char *at;
    bool is_read;

    if (!tenon_place_copy(walk, judgement, json, size))
        return TENON_LANE_SPOILT;
    at = walk->reader.text;
    memset(&lane, 0, sizeof lane);
    lane.bitmap = (uintptr_t)walk->reader.bitmap - (uintptr_t)at / 8;
    lane.memory = &judgement->memory;
    lane.plain_text_bytes = SIZE_MAX;
    lane.dead_end = at + size + 1;
    lane.layout = TENON_LAYOUT_INDENTED;
    lane.top_depth = definition->max_depth;
    lane.walk = walk;
    if (!tenon_make_copy(walk))
        return TENON_LANE_SPOILT;
    if (definition->max_text_bytes | parser->max_text_bytes || definition->rejects_control_characters)
        lane.plain_text_bytes = tenon_lane_walk(&lane)->plain_text_bytes;
    at = tenon_skip_space(at);
    if (TENON_FOR_SPEED)
        tenon_foresee_layout(&lane, at);
    if (parser->route) {
        is_read = tenon_read_answer(&lane, at, out);
    } else {
        at = definition->lane(&lane, at, definition->max_depth, out);
        is_read = TENON_LIKELY(at + 1 == lane.dead_end) || tenon_skip_any_space(at) + 1 == lane.dead_end;
    }
    judgement->memory.high = high;
    if (TENON_LIKELY(is_read))
        return TENON_LANE_PASSED;
    return lane.has_walked && walk->rounding != TENON_ROUNDING_NONE ? TENON_LANE_SPOILT
                                                                    : TENON_LANE_HANDED_OVER;
}

#endif

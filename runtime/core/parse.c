/* Offers a payload to the lane, and else to the engine. */
#include "engine/payload.h"
#include "judgement.h"
#include "lane/run.h"
#include "rules/order.h"

/*
 * The engine reads from the start, so no verdict depends on the lane. Only the scan is not repeated. False if
 * the work has run out.
 */
TENON_OUT_OF_LINE static bool take_over(struct tenon_walk *walk, void *out)
{
    struct tenon_judgement *judgement = walk->judgement;
    unsigned char *high = judgement->memory.high;

    if (judgement->too_complex)
        return false;
    tenon_abandon_walk(walk, 0);
    tenon_ready_walk(walk);
    if (tenon_read_copy(walk, walk->reader.input, out)) {
        judgement->memory.high = high;
        tenon_judge_value(judgement, !judgement->parser->violation_count);
    }
    return !judgement->too_complex;
}

/* Whether one copy has settled the verdict. Too little memory or work takes further judgements. */
TENON_INLINE bool settle_at_once(const struct tenon_definition *definition, struct tenon_parser *parser,
                                 const char *json, size_t size, void *out)
{
    struct tenon_judgement judgement = tenon_begin_judgement(definition, parser, json, size, out);
    struct tenon_walk walk;
    enum tenon_lane_outcome outcome;

    tenon_forget_findings(parser);
    outcome = tenon_run_lane(&walk, &judgement, json, size, out);
    if (TENON_LIKELY(outcome == TENON_LANE_PASSED))
        tenon_judge_value(&judgement, true);
    else if (outcome == TENON_LANE_SPOILT || !take_over(&walk, out))
        return false;
    if (judgement.out_of_memory)
        return false;
    parser->used = (size_t)(judgement.memory.low - parser->memory);
    return true;
}

enum tenon_status tenon_parse(const struct tenon_definition *definition, struct tenon_parser *parser,
                              const char *json, size_t size, void *out)
{
    if (!definition->lane || !parser || !json || tenon_find_misuse(definition, parser, json, size, out) ||
        tenon_is_too_large(definition, parser, size) || !settle_at_once(definition, parser, json, size, out))
        return tenon_parse_by_engine(definition, parser, json, size, out);
    if (TENON_LIKELY(!parser->violation_count))
        return TENON_ACCEPTED;
    memset(out, 0, definition->size);
    return TENON_REJECTED;
}

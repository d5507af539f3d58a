/* Offers a payload to the lane, and else to the engine. */
#include "judgement.h"
#include "lane/run.h"

/* Whether the lane has settled the verdict. What it has not, the engine judges afresh, so none depends on it.
 */
TENON_INLINE bool settle_by_lane(const struct tenon_definition *definition, struct tenon_parser *parser,
                                 const char *json, size_t size, void *out)
{
    struct tenon_judgement judgement = tenon_begin_judgement(definition, parser, json, size, out);

    tenon_forget_findings(parser);
    if (!tenon_run_lane(&judgement, json, size, out))
        return false;
    tenon_judge_value(&judgement, true);
    if (judgement.out_of_memory)
        return false;
    parser->used = (size_t)(judgement.memory.low - parser->memory);
    return true;
}

enum tenon_status tenon_parse(const struct tenon_definition *definition, struct tenon_parser *parser,
                              const char *json, size_t size, void *out)
{
    if (!definition->lane || !parser || !json || tenon_find_misuse(definition, parser, json, size, out) ||
        tenon_is_too_large(definition, parser, size) || !settle_by_lane(definition, parser, json, size, out))
        return tenon_parse_by_engine(definition, parser, json, size, out);
    if (TENON_LIKELY(!parser->violation_count))
        return TENON_ACCEPTED;
    memset(out, 0, definition->size);
    return TENON_REJECTED;
}

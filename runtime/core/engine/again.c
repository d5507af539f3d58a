/* Giving up once the work has run out, and the second attempt that follows. */
#include "engine/payload.h"
#include "json/text.h"

void tenon_report_too_complex(struct tenon_judgement *judgement)
{
    tenon_report(judgement, TENON_STAGE_STRUCTURE, NULL, TENON_NO_OFFSET, "too_complex", "",
                 "expected a value that takes less work to match against the schema's alternatives");
}

static void give_up_walk(struct tenon_walk *walk)
{
    tenon_restart_walk(walk);
    if (tenon_skip_text(&walk->reader))
        tenon_report_too_complex(walk->judgement);
}

static void place_in_original(const struct tenon_parser *parser, const char *json, size_t size)
{
    for (size_t i = 0; i < parser->violation_count; i++) {
        struct tenon_violation *violation = (struct tenon_violation *)&parser->violations[i];

        if (violation->offset != TENON_NO_OFFSET)
            violation->offset = tenon_offset_before_compacting(json, size, violation->offset);
        if (violation->stage == TENON_STAGE_SYNTAX)
            tenon_locate_violation(violation, json);
    }
}

/*
 * Takes valid JSON on which the work ran out. This attempt remembers its trials and reads no white space, so
 * it fails only for what the value is. The first does without the memory that those take.
 */
static bool read_compact_copy(struct tenon_judgement *judgement, const char *json, size_t size, void *out)
{
    char *compact = (char *)tenon_scratch(&judgement->memory, size);
    size_t compact_size = compact ? tenon_compact(json, size, compact) : 0;
    bool has_value;

    tenon_forget_findings(judgement->parser);
    judgement->too_complex = judgement->items_dropped = false;
    judgement->out_of_memory =
        !compact || !tenon_start_memo(&judgement->work, &judgement->memory, compact_size);
    if (judgement->out_of_memory)
        return false;
    has_value = tenon_read_payload(judgement, compact, compact_size, out);
    place_in_original(judgement->parser, json, size);
    return has_value;
}

static bool attempt_again(struct tenon_judgement *judgement, struct tenon_memory memory, const char *json,
                          size_t size, void *out)
{
    if (judgement->out_of_memory || tenon_is_edition_1(judgement) ||
        judgement->parser->violations->stage == TENON_STAGE_SYNTAX)
        return false;
    judgement->memory = memory;
    return read_compact_copy(judgement, json, size, out);
}

const struct tenon_second_attempt tenon_second_attempt = {give_up_walk, attempt_again};

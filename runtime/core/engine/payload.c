#include "engine/payload.h"

#include "engine/plain.h"
#include "tenon/gen/scan.h"
#include "tenon/gen/shape.h"

void tenon_locate_violation(struct tenon_violation *violation, const char *json)
{
    const char *line = json, *at = json + violation->offset, *feed;

    for (violation->line = 1; (feed = (const char *)memchr(line, '\n', (size_t)(at - line))); line = feed + 1)
        violation->line++;
    violation->column = tenon_utf8_length(line, (size_t)(at - line)) + 1;
}

static void report_syntax(const struct tenon_walk *walk, const char *json)
{
    struct tenon_judgement *judgement = walk->judgement;
    const struct tenon_reader *reader = &walk->reader;

    tenon_report(judgement, TENON_STAGE_SYNTAX, NULL, (size_t)(reader->malformed_at - reader->text),
                 reader->too_deep ? "too_deep" : "invalid_json", reader->too_deep ? "max_depth" : "",
                 reader->expected);
    if (!judgement->out_of_memory)
        tenon_locate_violation((struct tenon_violation *)judgement->parser->violations, json);
}

/* Returns whether it got to the end. */
TENON_INLINE bool walk_root(struct tenon_walk *walk, void *out)
{
    const struct tenon_definition *definition = walk->judgement->definition;
    char *at = tenon_take_other(walk, tenon_skip_space(walk->reader.text), NULL, definition->root,
                                tenon_root_place(definition, out));

    return at == walk->reader.text + walk->reader.size || tenon_ends_text(&walk->reader, at);
}

bool tenon_conclude(const struct tenon_walk *walk, const char *original)
{
    if (walk->reader.expected)
        report_syntax(walk, original);
    return !tenon_is_halted(walk) && !walk->has_mismatch;
}

/* Takes a walk that stopped short, found violations or marked rounded numbers. */
TENON_OUT_OF_LINE static bool follow_up(struct tenon_walk *walk, const char *original, void *out)
{
    struct tenon_judgement *judgement = walk->judgement;

    if (walk->rounding == TENON_ROUNDING_MARKED && !walk->violations && !tenon_is_halted(walk)) {
        tenon_abandon_walk(walk, judgement->work.spent);
        walk->rounding = TENON_ROUNDING_APPLIED;
        walk_root(walk, out);
    }
    if (judgement->too_complex)
        judgement->definition->second_attempt->give_up(walk);
    return tenon_conclude(walk, original);
}

bool tenon_run_engine(struct tenon_walk *walk, const char *original, void *out)
{
    if (!walk->reader.expected && walk_root(walk, out) && !walk->violations &&
        walk->rounding == TENON_ROUNDING_NONE)
        return true;
    return follow_up(walk, original, out);
}

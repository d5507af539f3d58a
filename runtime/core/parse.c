/* One payload's way through the stages. */
#include "engine/walk.h"
#include "reshape.h"
#include "rules.h"
#include "tenon/scan.h"

/* The bytes that may be reread before a payload counts as too complex. A large one gets fewer for each. */
static uint64_t work_budget(uint64_t size)
{
    uint64_t generous = 256 * size, capped = (UINT64_C(1) << 26) + 8 * size;

    return (UINT64_C(1) << 22) + (generous < capped ? generous : capped);
}

static const char *find_misuse(const struct tenon_definition *definition, const struct tenon_parser *parser,
                               const char *json, size_t size, const void *out)
{
    if (!out)
        return "the output is NULL";
    if (!json && size)
        return "the payload is NULL, but its size is not 0";
    if ((unsigned)parser->route >= TENON_ROUTE_COUNT)
        return "the parser's route is none of enum tenon_route";
    return definition->rules || parser->settings ? tenon_rules_misuse(definition, parser) : NULL;
}

/* A payload that lies in the parser's free memory is stepped over. */
static struct tenon_memory free_memory(const struct tenon_parser *parser, const char *json, size_t size)
{
    struct tenon_memory memory = {parser->memory, parser->memory};
    uintptr_t start = (uintptr_t)parser->memory, place = (uintptr_t)json - start;
    size_t low = parser->used, high = parser->capacity;

    if (place < high && place + size > low) {
        if (place > low && place - low + place + size > high)
            high = place;
        else
            low = place + size;
    }
    low += (0 - (start + low)) % TENON_ALIGNMENT;
    if (low < high) {
        memory.low += low;
        memory.high = memory.low + (high - low) / TENON_ALIGNMENT * TENON_ALIGNMENT;
    }
    return memory;
}

static void locate_violation(struct tenon_violation *violation, const char *json)
{
    const char *line = json, *fault = json + violation->offset, *feed;

    for (violation->line = 1; (feed = (const char *)memchr(line, '\n', (size_t)(fault - line)));
         line = feed + 1)
        violation->line++;
    violation->column = tenon_utf8_length(line, (size_t)(fault - line)) + 1;
}

static void report_syntax(const struct tenon_walk *walk, const char *json)
{
    struct tenon_judgement *judgement = walk->judgement;
    const struct tenon_reader *reader = &walk->reader;

    tenon_report(judgement, TENON_STAGE_SYNTAX, NULL, (size_t)(reader->fault - reader->text),
                 reader->too_deep ? "too_deep" : "invalid_json", reader->too_deep ? "max_depth" : "",
                 reader->expected);
    if (!judgement->out_of_memory)
        locate_violation((struct tenon_violation *)judgement->parser->violations, json);
}

static void report_too_complex(struct tenon_judgement *judgement)
{
    tenon_report(judgement, TENON_STAGE_STRUCTURE, NULL, TENON_NO_OFFSET, "too_complex", "",
                 "expected a value that takes less work to match against the schema's alternatives");
}

/* Returns whether the value passed syntax and structure. Faults of syntax are placed in the original. */
static bool run_engine(struct tenon_walk *walk, const char *original, void *out)
{
    struct tenon_judgement *judgement = walk->judgement;
    struct tenon_reader *reader = &walk->reader;

    memset(out, 0, judgement->definition->size);
    if (!reader->expected)
        tenon_ends_text(reader, tenon_walk_value(walk, tenon_spot_at(tenon_skip_space(reader->text), NULL),
                                                 judgement->definition->root, out));
    if (judgement->too_complex) {
        tenon_restart_walk(walk);
        if (tenon_skip_text(reader))
            report_too_complex(judgement);
    }
    if (reader->expected)
        report_syntax(walk, original);
    return !tenon_is_halted(walk) && !walk->has_misfit;
}

/* Takes a walk that is fresh on a dialect's text, and starts it again on the canonical text. */
static bool undo_shapes(struct tenon_walk *walk)
{
    struct tenon_judgement *judgement = walk->judgement;
    size_t size = walk->reader.size;
    char *canonical;

    walk->reader.depth_left = (size_t)TENON_DIALECT_DEPTH(judgement->definition->max_depth);
    if (walk->reader.expected || !tenon_skip_text(&walk->reader)) {
        report_syntax(walk, walk->reader.input);
        return false;
    }
    tenon_drop_copy(walk);
    canonical = (char *)tenon_scratch(&judgement->memory, size); /* the copy was larger */
    if (tenon_reshape(judgement, walk->reader.input, size, canonical))
        return tenon_start_walk(walk, judgement, canonical, size);
    if (judgement->too_complex)
        report_too_complex(judgement);
    return false;
}

static enum tenon_lane_outcome offer_to_lane(struct tenon_walk *walk, unsigned shapes, void *out)
{
    if (!walk->judgement->definition->lane || walk->reader.expected)
        return TENON_LANE_HANDED_OVER;
    return tenon_run_lane(walk, shapes, out);
}

TENON_INLINE bool read_payload(struct tenon_judgement *judgement, const char *json, size_t size, void *out)
{
    unsigned shapes = judgement->parser->route ? tenon_route_shapes(judgement->parser->route) : 0;
    enum tenon_lane_outcome outcome;
    struct tenon_walk walk;

    if (!tenon_start_walk(&walk, judgement, json, size))
        return false;
    outcome = offer_to_lane(&walk, shapes, out);
    if (shapes && outcome != TENON_LANE_ACCEPTED) {
        if (!undo_shapes(&walk))
            return false;
        if (outcome == TENON_LANE_NEEDS_CANONICAL)
            outcome = offer_to_lane(&walk, 0, out);
    }
    return outcome == TENON_LANE_ACCEPTED || run_engine(&walk, json, out);
}

TENON_INLINE enum tenon_status judge_stages(struct tenon_judgement *judgement, const char *json, size_t size,
                                            void *out)
{
    const struct tenon_parser *parser = judgement->parser;
    unsigned char *high = judgement->memory.high;

    if (size > judgement->definition->max_output_bytes ||
        (parser->max_output_bytes && size > parser->max_output_bytes)) {
        tenon_report(judgement, TENON_STAGE_ENVELOPE, NULL, TENON_NO_OFFSET, "output_too_large",
                     "max_output_bytes", "expected a payload within the limit on its size");
    } else if (read_payload(judgement, json, size, out)) {
        judgement->memory.high = high;
        tenon_judge_value(judgement, !parser->violation_count);
    }
    if (judgement->out_of_memory)
        return TENON_OUT_OF_MEMORY;
    return parser->violation_count ? TENON_REJECTED : TENON_ACCEPTED;
}

static void forget_findings(struct tenon_parser *parser)
{
    parser->violations = NULL;
    parser->violation_count = 0;
    parser->more_violations = false;
    parser->misuse = NULL;
    parser->hooks_release = NULL;
}

void tenon_parser_reset(struct tenon_parser *parser)
{
    forget_findings(parser);
    parser->used = 0;
}

enum tenon_status tenon_parse(const struct tenon_definition *definition, struct tenon_parser *parser,
                              const char *json, size_t size, void *out)
{
    enum tenon_status status = TENON_MISUSE;

    if (parser) {
        forget_findings(parser);
        parser->misuse = find_misuse(definition, parser, json, size, out);
    }
    if (parser && !parser->misuse) {
        struct tenon_judgement judgement = {
            definition, parser, free_memory(parser, json, size), out, false, false, false, work_budget(size)};

        status = judge_stages(&judgement, json ? json : "", size, out);
        if (status == TENON_OUT_OF_MEMORY)
            forget_findings(parser);
        else
            parser->used = (size_t)(judgement.memory.low - parser->memory);
    }
    if (status != TENON_ACCEPTED && out)
        memset(out, 0, definition->size);
    return status;
}

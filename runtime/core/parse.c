/* One payload's way through the stages. */
#include "engine/dialect.h"
#include "engine/plain.h"
#include "engine/reshape.h"
#include "lane/run.h"
#include "rules/rules.h"
#include "tenon/gen/scan.h"
#include "tenon/gen/shape.h"
#include "json/text.h"

TENON_INLINE const char *find_misuse(const struct tenon_definition *definition,
                                     const struct tenon_parser *parser, const char *json, size_t size,
                                     const void *out)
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
TENON_INLINE struct tenon_memory free_memory(const struct tenon_parser *parser, const char *json, size_t size)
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
        locate_violation((struct tenon_violation *)judgement->parser->violations, json);
}

static void report_too_complex(struct tenon_judgement *judgement)
{
    tenon_report(judgement, TENON_STAGE_STRUCTURE, NULL, TENON_NO_OFFSET, "too_complex", "",
                 "expected a value that takes less work to match against the schema's alternatives");
}

/* Returns whether it got to the end. */
TENON_INLINE bool walk_root(struct tenon_walk *walk, void *out)
{
    const struct tenon_definition *definition = walk->judgement->definition;
    char *at = walk->shapes ? tenon_open_answer(walk) : tenon_skip_space(walk->reader.text);

    memset(out, 0, definition->size);
    if (!at || !(at = tenon_take_other(walk, at, NULL, definition->root, definition->size ? out : NULL)))
        return false;
    return walk->shapes ? tenon_close_answer(walk, at)
                        : at == walk->reader.text + walk->reader.size || tenon_ends_text(&walk->reader, at);
}

/* Returns whether the value passed syntax and structure. A violation of syntax is placed in the original. */
static bool conclude(const struct tenon_walk *walk, const char *original)
{
    if (walk->reader.expected)
        report_syntax(walk, original);
    return !tenon_is_halted(walk) && !walk->has_mismatch;
}

/* Takes a walk that stopped short, found violations or marked rounded numbers. */
TENON_OUT_OF_LINE static bool follow_up(struct tenon_walk *walk, const char *original, void *out)
{
    struct tenon_judgement *judgement = walk->judgement;
    struct tenon_reader *reader = &walk->reader;

    if (walk->rounding == TENON_ROUNDING_MARKED && !walk->violations && !tenon_is_halted(walk)) {
        tenon_abandon_walk(walk, judgement->work.spent);
        walk->rounding = TENON_ROUNDING_APPLIED;
        walk_root(walk, out);
    }
    if (judgement->too_complex) {
        tenon_restart_walk(walk);
        if (tenon_skip_text(reader))
            report_too_complex(judgement);
    }
    return conclude(walk, original);
}

TENON_INLINE bool run_engine(struct tenon_walk *walk, const char *original, void *out)
{
    if (!walk->reader.expected && walk_root(walk, out) && !walk->violations &&
        walk->rounding == TENON_ROUNDING_NONE)
        return true;
    return follow_up(walk, original, out);
}

/*
 * Reads a dialect's text where it stands, and returns whether that settled the verdict. Limits and a second
 * reading of rounded numbers hold for the canonical text, so they settle nothing; the walk is then fresh
 * again.
 */
static bool settle_in_place(struct tenon_walk *walk, void *out)
{
    uint64_t spent = walk->judgement->work.spent;
    bool is_settled = walk_root(walk, out) ? walk->rounding == TENON_ROUNDING_NONE || walk->violations
                                           : walk->reader.expected && !walk->reader.too_deep;

    if (is_settled && !walk->judgement->out_of_memory)
        return true;
    tenon_abandon_walk(walk, spent);
    return false;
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

TENON_INLINE bool read_payload(struct tenon_judgement *judgement, const char *json, size_t size, void *out)
{
    enum tenon_route route = judgement->parser->route;
    struct tenon_walk walk;

    if (!tenon_start_walk(&walk, judgement, json, size))
        return false;
    walk.shapes = route ? tenon_answer_shapes(judgement->definition, route) : 0;
    if (walk.shapes && !walk.reader.expected && !judgement->work.memo && settle_in_place(&walk, out))
        return conclude(&walk, json);
    return (!walk.shapes || undo_shapes(&walk)) && run_engine(&walk, json, out);
}

static void forget_findings(struct tenon_parser *parser)
{
    tenon_forget_violations(parser);
    parser->misuse = NULL;
    parser->hooks_release = NULL;
}

static void place_in_original(const struct tenon_parser *parser, const char *json, size_t size)
{
    for (size_t i = 0; i < parser->violation_count; i++) {
        struct tenon_violation *violation = (struct tenon_violation *)&parser->violations[i];

        if (violation->offset != TENON_NO_OFFSET)
            violation->offset = tenon_offset_before_compacting(json, size, violation->offset);
        if (violation->stage == TENON_STAGE_SYNTAX)
            locate_violation(violation, json);
    }
}

/*
 * Takes valid JSON on which the work ran out. This attempt remembers its trials and reads no white space, so
 * it fails only for what the value is. The first does without the memory that those take.
 */
TENON_OUT_OF_LINE static bool read_payload_again(struct tenon_judgement *judgement, const char *json,
                                                 size_t size, void *out)
{
    char *compact = (char *)tenon_scratch(&judgement->memory, size);
    size_t compact_size = compact ? tenon_compact(json, size, compact) : 0;
    bool has_value;

    forget_findings(judgement->parser);
    judgement->too_complex = judgement->items_dropped = false;
    judgement->out_of_memory =
        !compact || !tenon_start_memo(&judgement->work, &judgement->memory, compact_size);
    if (judgement->out_of_memory)
        return false;
    has_value = read_payload(judgement, compact, compact_size, out);
    place_in_original(judgement->parser, json, size);
    return has_value;
}

static bool deserves_second_attempt(const struct tenon_judgement *judgement)
{
    return judgement->too_complex && !judgement->out_of_memory && !tenon_is_edition_1(judgement) &&
           judgement->parser->violations->stage != TENON_STAGE_SYNTAX;
}

TENON_INLINE bool read_value(struct tenon_judgement *judgement, const char *json, size_t size, void *out)
{
    struct tenon_memory memory = judgement->memory;
    bool has_value = read_payload(judgement, json, size, out);

    if (!has_value && deserves_second_attempt(judgement)) {
        judgement->memory = memory;
        has_value = read_payload_again(judgement, json, size, out);
    }
    judgement->memory.high = memory.high;
    return has_value;
}

static bool is_too_large(const struct tenon_definition *definition, const struct tenon_parser *parser,
                         size_t size)
{
    return size > definition->max_output_bytes ||
           (parser->max_output_bytes && size > parser->max_output_bytes);
}

TENON_INLINE enum tenon_status judge_stages(struct tenon_judgement *judgement, const char *json, size_t size,
                                            void *out)
{
    const struct tenon_parser *parser = judgement->parser;

    if (is_too_large(judgement->definition, parser, size)) {
        tenon_report(judgement, TENON_STAGE_ENVELOPE, NULL, TENON_NO_OFFSET, "output_too_large",
                     "max_output_bytes", "expected a payload within the limit on its size");
    } else if (read_value(judgement, json, size, out)) {
        tenon_judge_value(judgement, !parser->violation_count);
    }
    if (judgement->out_of_memory)
        return TENON_OUT_OF_MEMORY;
    return parser->violation_count ? TENON_REJECTED : TENON_ACCEPTED;
}

TENON_INLINE struct tenon_judgement begin_judgement(const struct tenon_definition *definition,
                                                    struct tenon_parser *parser, const char *json,
                                                    size_t size, const void *out)
{
    struct tenon_work work = {0, TENON_LEAST_WORK, {json, size}, NULL, 0, 0, 0, 0};
    struct tenon_judgement judgement = {
        definition, parser, free_memory(parser, json, size), out, false, false, false, true, false, work};

    if (tenon_is_edition_1(&judgement)) {
        judgement.sees_defaults = false;
        judgement.work.budget = tenon_work_budget(size);
        judgement.work.uncounted.data = NULL;
    }
    return judgement;
}

void tenon_parser_reset(struct tenon_parser *parser)
{
    forget_findings(parser);
    parser->used = 0;
}

TENON_OUT_OF_LINE static enum tenon_status parse_by_engine(const struct tenon_definition *definition,
                                                           struct tenon_parser *parser, const char *json,
                                                           size_t size, void *out)
{
    enum tenon_status status = TENON_MISUSE;

    if (parser) {
        forget_findings(parser);
        parser->misuse = find_misuse(definition, parser, json, size, out);
    }
    if (parser && !parser->misuse) {
        struct tenon_judgement judgement = begin_judgement(definition, parser, json, size, out);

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

/* Whether the lane has settled the verdict. What it has not, the engine judges afresh, so none depends on it.
 */
TENON_INLINE bool settle_by_lane(const struct tenon_definition *definition, struct tenon_parser *parser,
                                 const char *json, size_t size, void *out)
{
    struct tenon_judgement judgement = begin_judgement(definition, parser, json, size, out);

    forget_findings(parser);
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
    if (!definition->lane || !parser || !json || find_misuse(definition, parser, json, size, out) ||
        is_too_large(definition, parser, size) || !settle_by_lane(definition, parser, json, size, out))
        return parse_by_engine(definition, parser, json, size, out);
    if (TENON_LIKELY(!parser->violation_count))
        return TENON_ACCEPTED;
    memset(out, 0, definition->size);
    return TENON_REJECTED;
}

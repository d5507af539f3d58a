#include "engine/start.h"

#include "engine/trial.h"

size_t tenon_text_limit(const struct tenon_definition *definition, const struct tenon_parser *parser)
{
    /* Zero, which is no limit, wraps round to the largest. */
    size_t defined = definition->max_text_bytes - 1, asked = parser->max_text_bytes - 1;
    size_t least = asked < defined ? asked : defined;

    return least + (least < SIZE_MAX);
}

void tenon_blame_encoding(struct tenon_reader *reader)
{
    const char *invalid = reader->text + tenon_utf8_valid_size(reader->text, reader->size);

    if (tenon_skip_text(reader) || reader->malformed_at >= invalid) {
        reader->too_deep = false;
        tenon_malformed(reader, invalid, "expected text in UTF-8");
    }
}

/* Whether a control character can stand in a string without an escape, as U+007F to U+009F may. */
static bool has_bare_control(const char *text, size_t size)
{
    const char *end = text + size;

    for (const char *at = text; (at = (const char *)memchr(at, 0xc2, (size_t)(end - at)));)
        if ((unsigned char)*++at < 0xa0)
            return true;
    return memchr(text, 0x7f, size) != NULL;
}

static void begin_walk(struct tenon_walk *walk)
{
    walk->reader.reach = walk->reader.text;
    walk->reader.depth_left = walk->judgement->definition->max_depth;
    walk->reader.expected = walk->required_keyword = NULL;
    walk->reader.has_nul = walk->reader.too_deep = walk->quiet = walk->has_mismatch = false;
    walk->violations = walk->defaults_filled = walk->watchers = 0;
    walk->rounding = TENON_ROUNDING_NONE;
    walk->has_choice = 0;
    walk->last_tag.object = walk->last_keyed = NULL;
    walk->judgement->work.walk_start = walk->judgement->work.walk_end;
    walk->judgement->work.walk_end += walk->reader.size;
}

void tenon_ready_walk(struct tenon_walk *walk)
{
    const struct tenon_definition *definition = walk->judgement->definition;

    walk->start = walk->reader.text;
    walk->shapes = 0;
    walk->reader.kernel = walk->judgement->parser->kernel;
    walk->plain_text_bytes = walk->max_text_bytes = tenon_text_limit(definition, walk->judgement->parser);
    if (definition->rejects_control_characters && has_bare_control(walk->reader.text, walk->reader.size))
        walk->plain_text_bytes = 0;
    begin_walk(walk);
}

bool tenon_start_walk(struct tenon_walk *walk, struct tenon_judgement *judgement, const char *input,
                      size_t size)
{
    return tenon_start_walk_inline(walk, judgement, input, size);
}

void tenon_restart_walk(struct tenon_walk *walk)
{
    memcpy(walk->reader.text, walk->reader.input, walk->reader.size);
    begin_walk(walk);
}

void tenon_abandon_walk(struct tenon_walk *walk, uint64_t spent)
{
    struct tenon_judgement *judgement = walk->judgement;

    judgement->memory.low = (unsigned char *)walk->reader.text + TENON_SCAN_COPY_SIZE(walk->reader.size);
    judgement->memory.high = (unsigned char *)walk->reader.bitmap;
    judgement->work.spent = spent;
    judgement->out_of_memory = judgement->too_complex = judgement->items_dropped = false;
    tenon_forget_violations(judgement->parser);
    tenon_restart_walk(walk);
}

void tenon_drop_copy(const struct tenon_walk *walk)
{
    walk->judgement->memory.low = (unsigned char *)walk->reader.text;
    walk->judgement->memory.high =
        (unsigned char *)walk->reader.bitmap + TENON_SCAN_BITMAP_SIZE(walk->reader.size);
}

enum tenon_fit tenon_fit_text(struct tenon_judgement *judgement, const struct tenon_type *type,
                              const char *text, size_t size)
{
    struct tenon_memory memory = judgement->memory;
    enum tenon_fit fit = TENON_FIT_NONE;
    struct tenon_walk walk;

    if (tenon_spend_work(judgement, TENON_SCAN_COPY_SIZE(size) / 4) &&
        tenon_start_walk(&walk, judgement, text, size) && !walk.reader.expected)
        fit = tenon_try(&walk, tenon_skip_space(walk.reader.text), type);
    judgement->memory = memory;
    if (judgement->out_of_memory || judgement->too_complex)
        return TENON_FIT_UNKNOWN;
    return fit == TENON_FIT_UNKNOWN ? TENON_FIT_NONE : fit;
}

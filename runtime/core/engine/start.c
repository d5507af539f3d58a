#include "engine/trial.h"
#include "tenon/scan.h"

static size_t narrowed_text_limit(const struct tenon_judgement *judgement)
{
    /* Zero, which is no limit, wraps round to the largest. */
    size_t defined = judgement->definition->max_text_bytes - 1, asked = judgement->parser->max_text_bytes - 1;
    size_t least = asked < defined ? asked : defined;

    return least + (least < SIZE_MAX);
}

/* The first fault in the text is reported, whichever kind it is. */
static void blame_encoding(struct tenon_reader *reader)
{
    const char *invalid = reader->text + tenon_utf8_valid_size(reader->text, reader->size);

    if (tenon_skip_text(reader) || reader->fault >= invalid) {
        reader->too_deep = false;
        tenon_malformed(reader, invalid, "expected text in UTF-8");
    }
}

bool tenon_start_walk(struct tenon_walk *walk, struct tenon_judgement *judgement, const char *input,
                      size_t size)
{
    struct tenon_memory *memory = &judgement->memory;
    char *text = size < SIZE_MAX / 2 ? (char *)tenon_keep(memory, TENON_SCAN_COPY_SIZE(size)) : NULL;
    unsigned char *bitmap =
        text ? (unsigned char *)tenon_scratch(memory, TENON_SCAN_BITMAP_SIZE(size)) : NULL;
    size_t max_text_bytes = narrowed_text_limit(judgement);
    struct tenon_walk fresh = {
        {text, bitmap, size, text, judgement->definition->max_depth, false, false, NULL, NULL},
        judgement,
        input,
        max_text_bytes,
        judgement->definition->rejects_control_characters ? 0 : max_text_bytes,
        0,
        NULL,
        false,
        false};

    *walk = fresh;
    if (!bitmap) {
        judgement->out_of_memory = true;
        return false;
    }
    if (!tenon_scan(judgement->parser->kernel, input, size, text, bitmap))
        blame_encoding(&walk->reader);
    return true;
}

void tenon_restart_walk(struct tenon_walk *walk)
{
    struct tenon_reader *reader = &walk->reader;

    memcpy(reader->text, walk->input, reader->size);
    reader->reach = reader->text;
    reader->depth_left = walk->judgement->definition->max_depth;
    reader->too_deep = false;
    reader->expected = NULL;
    walk->faults = 0;
    walk->quiet = false;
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

/* Collects an answer from the pieces that a family finds. */
#include "envelope/decoder.h"

static void keep_first(struct tenon_decoder *decoder, const struct tenon_span *body, const char *path,
                       struct tenon_bytes *kept)
{
    if (path && kept->size == 0)
        tenon_span_decode(tenon_value_at(decoder, body, path), kept);
}

/* An event of a stream replaces the counts that it has, unless they are all 0, which is a placeholder. */
static void note_counts(struct tenon_decoder *decoder, const struct tenon_span *usage,
                        const char *const *paths, uint64_t *counts, uint64_t *total)
{
    uint64_t latest[TENON_MAX_COUNTS], given = 0, sum = 0;

    memcpy(latest, counts, sizeof latest);
    for (size_t i = 0; i < TENON_MAX_COUNTS && paths[i]; i++) {
        if (tenon_span_count(tenon_value_at(decoder, usage, paths[i]), &latest[i])) {
            decoder->envelope.has_usage = true;
            given += latest[i];
        }
        sum += latest[i];
    }
    if (given > 0) {
        memcpy(counts, latest, sizeof latest);
        *total = sum;
    }
}

void tenon_note_identity(struct tenon_decoder *decoder, const struct tenon_span *body)
{
    const struct tenon_family *family = decoder->family;
    const struct tenon_span *usage = family->usage ? tenon_value_at(decoder, body, family->usage) : body;
    struct tenon_envelope *envelope = &decoder->envelope;

    keep_first(decoder, body, family->id, &decoder->id);
    keep_first(decoder, body, family->model, &decoder->model);
    if (!usage)
        return;
    note_counts(decoder, usage, family->input_tokens, decoder->input_counts, &envelope->input_tokens);
    note_counts(decoder, usage, family->output_tokens, decoder->output_counts, &envelope->output_tokens);
}

static bool is_still_open(struct tenon_decoder *decoder)
{
    if (decoder->ended)
        tenon_note_malformed(decoder, "the stream goes on after its end mark");
    return !decoder->failure;
}

void tenon_note_finish(struct tenon_decoder *decoder, const struct tenon_span *word,
                       enum tenon_finish_reason finish)
{
    /* Nothing that follows turns a cut-off or filtered answer into a finished one. */
    if (!is_still_open(decoder) || (decoder->finish && finish == TENON_FINISH_STOP))
        return;
    decoder->finish = finish;
    decoder->reason.size = 0;
    tenon_span_decode(word, &decoder->reason);
}

void tenon_note_reason(struct tenon_decoder *decoder, const struct tenon_span *word)
{
    const struct tenon_reason *reason = decoder->family->reasons;

    if (!word || tenon_span_is(word, ""))
        return;
    while (reason->word && !tenon_span_is(word, reason->word))
        reason++;
    if (!reason->word && !decoder->failure)
        tenon_advise_by_kind(&decoder->advice, word);
    if (decoder->sent.forces_tool && tenon_span_is(word, "tool_use"))
        tenon_note_finish(decoder, word, TENON_FINISH_STOP);
    else
        tenon_note_finish(decoder, word, reason->word ? reason->finish : TENON_FINISH_PROVIDER_ERROR);
}

static void add_piece(struct tenon_decoder *decoder, struct tenon_bytes *text,
                      const struct tenon_span *string)
{
    if (!string || string->size == 2 || !is_still_open(decoder))
        return;
    tenon_bytes_append(text, string->text + 1, string->size - 2);
    /* A stop vouches only for the text before it. */
    if (decoder->finish == TENON_FINISH_STOP && text == &decoder->text)
        decoder->finish = 0;
}

void tenon_note_text(struct tenon_decoder *decoder, const struct tenon_span *string)
{
    if (!decoder->sent.forces_tool)
        add_piece(decoder, &decoder->text, string);
}

void tenon_note_refusal(struct tenon_decoder *decoder, const struct tenon_span *string)
{
    add_piece(decoder, &decoder->refusal, string);
}

void tenon_note_tool_use(struct tenon_decoder *decoder)
{
    if (!decoder->sent.forces_tool)
        decoder->text.size = 0;
}

bool tenon_note_tool_call(struct tenon_decoder *decoder, const struct tenon_span *name)
{
    const struct tenon_bytes *forced = &decoder->sent.tool;

    tenon_note_tool_use(decoder);
    if (!decoder->sent.forces_tool)
        return false;
    if (forced->size > 0 && !tenon_span_is(name, tenon_bytes_text(forced))) {
        decoder->has_other_call = true;
        return false;
    }
    if (decoder->has_tool_input)
        tenon_note_malformed(decoder, "the response has more than one call that could be the answer");
    decoder->has_tool_input = true;
    return is_still_open(decoder);
}

void tenon_note_tool_input(struct tenon_decoder *decoder, const struct tenon_span *input)
{
    decoder->text_is_decoded = true;
    if (input)
        tenon_bytes_append(&decoder->text, input->text, input->size);
}

void tenon_note_tool_piece(struct tenon_decoder *decoder, const struct tenon_span *block,
                           const struct tenon_span *string)
{
    uint64_t index = 0;

    tenon_span_count(block, &index);
    if (!decoder->has_tool_input || index != decoder->tool_block)
        return;
    /* Pieces replace any input that the block started with. */
    if (decoder->text_is_decoded && string && string->size > 2) {
        decoder->text_is_decoded = false;
        decoder->text.size = 0;
    }
    add_piece(decoder, &decoder->text, string);
}

const struct tenon_span *tenon_first_choice(struct tenon_decoder *decoder, const struct tenon_span *body,
                                            const char *path)
{
    const struct tenon_span *choices = tenon_array_at(decoder, body, path), *first = NULL;

    for (const struct tenon_span *choice = NULL; (choice = tenon_next_item(choices, choice));) {
        const struct tenon_span *index = tenon_value_at(decoder, choice, "index");

        if (index ? index->size != 1 || index->text[0] != '0' : first != NULL)
            continue;
        if (first)
            tenon_note_malformed(decoder, "two choices claim to be the first");
        first = choice;
    }
    return first;
}
